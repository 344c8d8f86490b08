//! Nothing is valid unless the reference signer signed exactly its content, and an audit survives anything.
#![no_main]

use std::collections::HashSet;
use std::sync::LazyLock;

use counterfoil::{AuditOptions, Options, Verifier};
use counterfoil_fuzz::{case_file, cases, verifier};

static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| verifier(Options::default()));
static SIGNED: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let cases = cases();
    let paths = cases.iter().flat_map(|case| case["inputs"].as_array().into_iter().flatten().chain(case.get("input")));
    paths
        .flat_map(|path| VERIFIER.verify_all(case_file(path.as_str().unwrap())))
        .filter_map(|r| r.signed_content)
        .collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for report in VERIFIER.verify_all(bytes).into_iter().chain([VERIFIER.verify(bytes)]) {
        assert_eq!(report.valid, report.errors.is_empty());
        assert_eq!(report.valid, report.signed_content.is_some());
        if let Some(content) = &report.signed_content {
            assert!(SIGNED.contains(content), "{content}");
        }
    }
    let mut options = AuditOptions::default();
    options.keep_detail = true;
    let audit = VERIFIER.audit(&[bytes], &options).unwrap();
    assert!(!audit.valid || audit.counts.valid > 0 && audit.counts.invalid + audit.counts.unverifiable == 0);
});
