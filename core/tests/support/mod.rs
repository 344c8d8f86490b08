//! What the integration tests share.
#![allow(dead_code, reason = "each test program uses a part")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers")]

use std::path::{Path, PathBuf};

use counterfoil::{Code, Finding, Keys, Options, Severity, Verifier};

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub fn case_file(path: &str) -> Vec<u8> {
    std::fs::read(checkout().join("tests/cases").join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn example(name: &str) -> String {
    std::fs::read_to_string(checkout().join("examples/evidence").join(name)).unwrap()
}

pub fn example_verifier(options: Options) -> Verifier {
    Verifier::new(Keys::parse(example("keys.json")).unwrap(), options).unwrap()
}

/// The codes of one severity, each once, sorted by name.
pub fn codes<'a>(findings: impl IntoIterator<Item = &'a Finding>, severity: Severity) -> Vec<Code> {
    let mut codes: Vec<Code> = findings.into_iter().filter(|f| f.severity == severity).map(|f| f.code).collect();
    codes.sort_by_key(|code| code.as_str());
    codes.dedup();
    codes
}
