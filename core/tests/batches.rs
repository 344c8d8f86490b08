//! Items that are verified together share some arithmetic. Each must still get the report that it gets alone.

#![cfg(feature = "sign")]
#![allow(clippy::unwrap_used, reason = "test helpers")]

use counterfoil::sign::{self, SigningKey};
use counterfoil::{AuditOptions, Keys, Options, Report, Verifier};
use serde_json::json;

/// Far more than it takes for a key to get its table, and for a stream to be cut into batches.
const ITEMS: usize = 1500;

fn event(number: usize, key: &SigningKey, padding: usize) -> String {
    let route = format!("/{number}/{}", "x".repeat(padding));
    let event = json!({"type": "caller.rejected", "occurredAt": "2026-11-24T06:00:00.000Z", "route": route});
    sign::seal_audit_event(event.to_string(), key).unwrap()
}

fn verifier(keys: &[&SigningKey], threads: usize) -> Verifier {
    let mut options = Options::default();
    options.threads = threads;
    let pems = keys.iter().map(|key| (key.id(), key.public_key_pem()));
    Verifier::new(Keys::from_pems(pems).unwrap(), options).unwrap()
}

/// Gives the positions of the items that are not valid.
fn failures(verifier: &Verifier, items: &[String]) -> Vec<usize> {
    let alone: Vec<Report> = items.iter().map(|item| verifier.verify(item)).collect();
    let mut streamed = verifier.verify_all(items.join("\n"));
    streamed.iter_mut().for_each(|report| report.source = None);
    assert!(streamed == alone && verifier.verify_many(items) == alone);

    let failures: Vec<usize> = (0..items.len()).filter(|&index| !alone[index].valid).collect();
    let audit = verifier.audit(&[items.join("\n")], &AuditOptions::default()).unwrap();
    assert_eq!(audit.counts.invalid, failures.len() as u64);
    failures
}

#[test]
fn a_forged_signature_fails_wherever_it_stands() {
    let (genuine, forger) = (SigningKey::ed25519("default", &[1; 32]), SigningKey::ed25519("default", &[2; 32]));
    let honest: Vec<String> = (0..ITEMS).map(|number| event(number, &genuine, 0)).collect();
    let many: Vec<usize> = (300..ITEMS).step_by(7).collect();
    for (forged, threads) in [(&[][..], 1), (&[0], 2), (&[319], 1), (&[320], 2), (&[ITEMS - 1], 1), (&many, 2)] {
        let mut items = honest.clone();
        forged.iter().for_each(|&number| items[number] = event(number, &forger, 0));
        assert_eq!(failures(&verifier(&[&genuine], threads), &items), forged);
    }
}

#[test]
fn the_key_and_the_form_that_signed_are_found_among_others() {
    let older = SigningKey::ed25519("default", &[3; 32]);
    let newer = SigningKey::ed25519("default", &[4; 32]);
    let committing = SigningKey::ed25519_by_commitment("default", &[4; 32]);
    let signers = [&older, &newer, &committing];
    let items: Vec<String> = (0..ITEMS / 3).map(|number| event(number, signers[number % 3], 5000)).collect();
    assert_eq!(failures(&verifier(&[&older, &newer], 2), &items), [0; 0]);
}
