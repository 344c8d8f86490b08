//! No export verifies unless the reference signer sealed exactly its content.
#![no_main]

use std::sync::LazyLock;

use counterfoil::{ExportOptions, Keys, canonicalize, verify_export_offline};
use counterfoil_fuzz::{case_file, cases};
use serde_json::Value;

static KEY: LazyLock<Keys> = LazyLock::new(|| Keys::parse(case_file("keys/default.pem")).unwrap());
static GENUINE: LazyLock<Vec<Value>> = LazyLock::new(|| {
    cases().into_iter().filter(|case| case["call"] == "export" && case["expect"]["verdict"] == "valid").collect()
});
static SEALED: LazyLock<Vec<String>> = LazyLock::new(|| {
    GENUINE.iter().map(|case| canonicalize(case_file(case["input"].as_str().unwrap())).unwrap()).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [application, orchestration] = ["applicationId", "orchestrationId"].map(|id| GENUINE[0][id].as_str().unwrap());
    if verify_export_offline(bytes, &KEY, application, orchestration, &ExportOptions::default()).unwrap().valid {
        assert!(SEALED.contains(&canonicalize(bytes).unwrap()));
    }
});
