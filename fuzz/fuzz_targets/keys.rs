//! The files that an auditor supplies: keys in every form, trust files, approvers' keys, saved heads, acceptances and
//! policies. Each is read or refused, what is read can be saved and read again, and a voided key stays void.
#![no_main]

use std::collections::BTreeSet;

use counterfoil::{Acceptances, Heads, Keys, Limits, Policy, key_fingerprint, parse_approver_keys};

fn check_keys(keys: &Keys, bytes: &[u8]) {
    let fingerprints: BTreeSet<String> = keys.list().into_iter().map(|key| key.fingerprint).collect();
    assert_eq!(fingerprints, keys.to_pems().iter().map(|pem| key_fingerprint(pem).unwrap()).collect());
    if let Ok(file) = serde_json::from_slice::<serde_json::Value>(bytes) {
        let voided = file["keys"].as_array().into_iter().flatten().filter(|entry| entry["compromised"] == true);
        assert!(keys.list().iter().filter(|key| key.compromised).count() >= voided.count());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::hint::black_box(Keys::is_key_file(bytes));
    if let Ok(keys) = Keys::parse(bytes) {
        check_keys(&keys, bytes);
    }
    if let Ok(approvers) = parse_approver_keys(bytes) {
        assert!(!approvers.is_empty() && approvers.values().all(|keys| !keys.list().is_empty()));
    }
    if let Ok(heads) = Heads::parse(bytes) {
        assert_eq!(Heads::parse(heads.to_json()), Ok(heads));
    }
    if let Ok(accepted) = Acceptances::parse(bytes) {
        assert_eq!(Acceptances::parse(accepted.to_json()), Ok(accepted));
    }
    std::hint::black_box(Policy::parse_all(bytes, &Limits::default()).is_ok());
});
