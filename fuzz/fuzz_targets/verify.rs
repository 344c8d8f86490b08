//! Nothing is valid unless the reference signer signed exactly its content, and an audit and its ledger survive anything.
#![no_main]

use std::collections::HashSet;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use counterfoil::{AuditOptions, Options, Verifier};
use counterfoil_fuzz::{case_file, cases, verifier};
use ed25519_dalek::{Digest, Sha512, Signature, VerifyingKey};

static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| verifier(Options::default()));
static SIGNED: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let cases = cases();
    let paths = cases.iter().flat_map(|case| case["inputs"].as_array().into_iter().flatten().chain(case.get("input")));
    paths
        .flat_map(|path| VERIFIER.verify_all(case_file(path.as_str().unwrap())))
        .filter_map(|r| r.signed_content)
        .collect()
});

/// Stripping a hybrid record leaves an older one, whose content no case shows but the reference signer did sign.
fn is_signed_in(bytes: &[u8], content: &str) -> bool {
    let der = STANDARD.decode(case_file("keys/default.pem").split(|&byte| byte == b'\n').nth(1).unwrap()).unwrap();
    let key = VerifyingKey::try_from(&der[12..]).unwrap();
    let commitment = [&b"PARMANA-ED25519-LARGE-MESSAGE-V1\0"[..], &Sha512::digest(content)].concat();
    let mut signatures =
        bytes.split(|&byte| byte == b'"').filter_map(|text| Signature::from_slice(&STANDARD.decode(text).ok()?).ok());
    signatures.any(|signature| {
        key.verify_strict(content.as_bytes(), &signature).is_ok()
            || content.len() > 4096 && key.verify_strict(&commitment, &signature).is_ok()
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for report in VERIFIER.verify_all(bytes).into_iter().chain([VERIFIER.verify(bytes)]) {
        assert_eq!(report.valid, report.errors.is_empty());
        assert_eq!(report.valid, report.signed_content.is_some());
        if let Some(content) = &report.signed_content {
            assert!(SIGNED.contains(content) || is_signed_in(bytes, content), "{content}");
        }
    }
    let mut options = AuditOptions::default();
    options.keep_detail = true;
    let ledger = VERIFIER.ledger(&[bytes], &options).unwrap();
    assert_eq!(ledger.stories().count(), ledger.rows().count());
    let audit = ledger.audit();
    assert!(!audit.valid || audit.counts.valid > 0 && audit.counts.invalid + audit.counts.unverifiable == 0);
});
