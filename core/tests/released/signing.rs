//! The `sign` feature of release 39659cf. This file is only ever added to.

use counterfoil::sign::*;
use counterfoil::{Algorithm, Collection, Error, ExportOptions, Keys, Options, Verifier, key_fingerprint};
use serde_json::Value;

use crate::{APPLICATION, ORCHESTRATION, read};

const TIME: &str = "2026-10-05T09:00:00.000Z";

fn part(file: &str, pointer: &str) -> String {
    let whole: Value = serde_json::from_slice(&read(&format!("evidence/{file}.json"))).unwrap();
    whole.pointer(pointer).unwrap().to_string()
}

#[test]
fn what_is_signed_verifies() -> Result<(), Error> {
    let (key, quantum) = (&SigningKey::ed25519("classic", &[1; 32]), &SigningKey::ml_dsa_65("quantum", &[2; 32]));
    assert_eq!((key.algorithm(), key.fingerprint()), (Algorithm::Ed25519, key_fingerprint(key.public_key_pem())?));
    let keys = Keys::from_pems([key, quantum].map(|key| (key.id(), key.public_key_pem())))?;
    let verifier = Verifier::new(keys, Options::default())?;

    let authorization = seal_authorization(part("trust-record", "/authorization/payload"), key)?;
    let execution = link_execution(part("trust-record", "/executions/0"), None, key)?;
    let body = format!(
        r#"{{"trustRecordId": "r1", "businessTransactionId": "t1", "transaction": {{}}, "createdAt": "{TIME}",
            "authorization": {authorization}, "executions": [{execution}],
            "overrides": [], "verifications": [], "receipts": []}}"#
    );
    let record = seal_trust_record(body, Generation::E, &[key, quantum])?;
    let receipt = format!(r#"{{"receiptId": "c1", "issuedAt": "{TIME}"}}"#);
    let event = format!(r#"{{"type": "caller.rejected", "occurredAt": "{TIME}", "route": "/execute"}}"#);
    let approval = seal_approval(part("approval", ""), None, key)?;
    for signed in [
        add_receipt(record, receipt, &[key, quantum])?,
        seal_intent(part("intent", ""), key)?,
        seal_refusal(part("refusal", ""), &SigningKey::ed25519_by_commitment("classic", &[1; 32]))?,
        seal_audit_event(&event, key)?,
        link_audit_event(&event, None, key)?,
        approval_log_line(&approval, None)?,
        approval,
    ] {
        verifier.verify(signed).require_valid()?;
    }
    Ok(())
}

#[test]
fn a_recorded_export_verifies() -> Result<(), Error> {
    let key = SigningKey::ed25519("exports", &[1; 32]);
    let event = format!(r#"{{"type": "role.created", "actor": "system", "occurred_at": "{TIME}", "payload": {{}}}}"#);
    let mut recorder = Recorder::new(APPLICATION, ORCHESTRATION, "{}")?;
    recorder.insert(Collection::Roles, r#"{"id": "role-1"}"#)?;
    assert_eq!((recorder.backfill(&event)?, recorder.append(&event)?), (1, 2));

    let mut options = ExportOptions::default();
    options.earlier_root = recorder.root();
    let (export, public_key) = (recorder.seal(&key, TIME, None)?, Keys::parse(key.public_key_pem())?);
    counterfoil::verify_export_offline(export, &public_key, APPLICATION, ORCHESTRATION, &options)?.require_valid()
}
