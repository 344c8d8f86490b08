//! Public test data that is not ours to ship. `COUNTERFOIL_PUBLIC_DATA` names the folder that holds `vectors/`.
#![allow(clippy::unwrap_used, reason = "test helpers")]

use std::path::PathBuf;

use counterfoil::{Code, Error, canonicalize};
use serde_json::Value;

/// The JSON files of one folder of vectors.
fn vectors(folder: &str) -> Vec<PathBuf> {
    let root = std::env::var_os("COUNTERFOIL_PUBLIC_DATA").unwrap();
    let paths = PathBuf::from(root).join("vectors").join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect()
}

#[test]
#[ignore = "needs COUNTERFOIL_PUBLIC_DATA"]
fn json_test_suite_files_parse_unless_they_repeat_a_key() {
    let files = vectors("json-syntax");
    assert_eq!(files.len(), 95);
    for file in files {
        let result = canonicalize(std::fs::read(&file).unwrap());
        match file.to_string_lossy().contains("duplicated_key") {
            true => assert!(matches!(result, Err(Error::InvalidJson { cause: Code::DuplicateKey, .. }))),
            false => assert!(result.is_ok(), "{file:?}: {result:?}"),
        }
    }
}

#[test]
#[ignore = "needs COUNTERFOIL_PUBLIC_DATA"]
fn rfc_8785_samples_differ_only_in_the_place_of_index_keys() {
    let files = vectors("jcs/input");
    assert_eq!(files.len(), 6);
    for file in files {
        let name = file.file_name().unwrap();
        let ours = canonicalize(std::fs::read(&file).unwrap()).unwrap();
        let theirs = std::fs::read_to_string(file.with_file_name("../output").join(name)).unwrap();
        let has_index_keys = name == "structures.json" || name == "weird.json";
        assert_eq!(ours != theirs, has_index_keys, "{name:?}");
        assert_eq!(ours.starts_with(r#"{"1":"#), has_index_keys, "{name:?}");
        assert_eq!(ours.len(), theirs.len());
        assert_eq!(serde_json::from_str::<Value>(&ours).unwrap(), serde_json::from_str::<Value>(&theirs).unwrap());
    }
}
