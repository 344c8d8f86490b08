//! What the fuzz targets share: the project's cases and examples, and the keys that signed them.

use std::path::Path;

use counterfoil::{Keys, Options, Verifier};

pub fn case_file(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases").join(path)).unwrap()
}

pub fn example_file(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(path)).unwrap()
}

pub fn cases() -> Vec<serde_json::Value> {
    serde_json::from_slice(&case_file("cases.json")).unwrap()
}

pub fn verifier(options: Options) -> Verifier {
    Verifier::new(Keys::parse(case_file("keys/keys.json")).unwrap(), options).unwrap()
}
