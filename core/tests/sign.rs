//! What the `sign` feature signs must verify here, and in Node, which shares no code with it.
#![cfg(feature = "sign")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers")]

mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use counterfoil::sign::*;
use counterfoil::{Code, Error, Keys, Options, Verifier};
use serde_json::{Value, json};
use support::{checkout, example};

const TIME: &str = "2026-10-05T09:00:00.000Z";

fn classic() -> SigningKey {
    SigningKey::ed25519("ed25519", &[1; 32])
}

fn post_quantum() -> SigningKey {
    SigningKey::ml_dsa_65("dilithium3", &[2; 32])
}

fn parsed(json: impl AsRef<str>) -> Value {
    json.as_ref().parse().unwrap()
}

/// The sample record signed again throughout, with a second execution, and too long to be signed raw by AWS KMS.
fn record(generation: Generation, keys: &[&SigningKey]) -> Value {
    let mut body = parsed(example("trust-record.json"));
    body.as_object_mut().unwrap().remove("evidenceAnchor");
    body["transaction"]["note"] = json!({"10": "é😀\n".repeat(1000), "9": 1e21});
    body["authorization"] = parsed(seal_authorization(body["authorization"]["payload"].to_string(), keys[0]).unwrap());
    let first = link_execution(body["executions"][0].to_string(), None, keys[0]).unwrap();
    let second = json!({"executionId": "retry", "status": "PROCESSING", "startedAt": TIME});
    let second = link_execution(second.to_string(), Some(&first), keys[0]).unwrap();
    body["executions"] = json!([parsed(first), parsed(second)]);
    (body["receipts"], body["verifications"]) = (json!([]), json!([]));
    let sealed = seal_trust_record(body.to_string(), generation, keys).unwrap();
    parsed(add_receipt(sealed, json!({"receiptId": "r", "issuedAt": TIME}).to_string(), keys).unwrap())
}

/// Every kind but a hybrid record, under one key. They carry 29 signatures.
fn single_key_artifacts(key: &SigningKey) -> Vec<(&'static str, Value)> {
    let event = json!({"type": "caller.authenticated", "occurredAt": TIME, "route": "/execute", "callerId": "a"});
    let first_link = link_audit_event(event.to_string(), None, key).unwrap();
    let second_link = link_audit_event(event.to_string(), Some(&first_link), key).unwrap();
    let mut approval = parsed(example("approval.json"));
    approval.as_object_mut().unwrap().remove("previousRecordHash");
    let first_approval = seal_approval(approval.to_string(), None, key).unwrap();
    approval["policyChangeApprovalRecordId"] = json!("later");
    let second_approval = seal_approval(approval.to_string(), Some(&first_approval), key).unwrap();
    let first_line = approval_log_line(first_approval, None).unwrap();
    let second_line = approval_log_line(second_approval, Some(&first_line)).unwrap();
    let release = parsed(example("release.json"))["release"].to_string();
    let mut artifacts = vec![
        ("release", parsed(seal_release(release, key).unwrap())),
        ("intent", parsed(seal_intent(example("intent.json"), key).unwrap())),
        ("refusal", parsed(seal_refusal(example("refusal.json"), key).unwrap())),
        ("event", parsed(seal_audit_event(event.to_string(), key).unwrap())),
        ("chain", json!([parsed(first_link), parsed(second_link)])),
        ("log", json!([parsed(first_line), parsed(second_line)])),
    ];
    let generations = Generation::ALL.iter().filter(|&&generation| generation != Generation::B);
    artifacts.extend(generations.map(|&generation| (generation.as_str(), record(generation, &[key]))));
    artifacts
}

/// Generations B to E under both keys. They carry 34 signatures.
fn hybrid_records(keys: &[&SigningKey]) -> Vec<(&'static str, Value)> {
    Generation::ALL[1..].iter().map(|&generation| (generation.as_str(), record(generation, keys))).collect()
}

/// Node 24 if it is among the tools.
fn node() -> PathBuf {
    let tools = std::env::var_os("COUNTERFOIL_TOOLS").map_or(checkout().join(".tools"), PathBuf::from);
    Some(tools.join("node24/bin/node")).filter(|node| node.exists()).unwrap_or("node".into())
}

/// How many signatures Node verified, or its complaint.
fn verified_by_node(keys: &[&SigningKey], commits: bool, artifacts: &[(&str, Value)]) -> Result<usize, String> {
    let keys: Value = keys.iter().map(|key| (key.id(), key.public_key_pem())).collect();
    let mut command = Command::new(node());
    command.arg(checkout().join("core/tests/sign/verify.mjs"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let input = json!({"keys": keys, "commits": commits, "artifacts": artifacts});
    child.stdin.take().unwrap().write_all(input.to_string().as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().map_err(|_| String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn node_verifies_ed25519_raw_and_by_commitment_and_tells_them_apart() {
    for (key, commits) in [(classic(), false), (SigningKey::ed25519_by_commitment("ed25519", &[1; 32]), true)] {
        let artifacts = single_key_artifacts(&key);
        assert_eq!(verified_by_node(&[&key], commits, &artifacts), Ok(29));
        assert!(verified_by_node(&[&key], !commits, &artifacts).unwrap_err().contains("a signature does not verify"));
    }
}

#[test]
#[ignore = "needs Node 24"]
fn node_verifies_ml_dsa_alone_and_in_hybrids() {
    let keys = [&classic(), &post_quantum()];
    assert_eq!(verified_by_node(&keys, false, &single_key_artifacts(keys[1])), Ok(29));
    assert_eq!(verified_by_node(&keys, false, &hybrid_records(&keys)), Ok(34));
}

#[test]
#[cfg(feature = "export")]
fn node_verifies_a_recorded_export() {
    let id = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
    let mut recorder = Recorder::new(id, id, "null").unwrap();
    let event = json!({"type": "t", "actor": "system", "occurred_at": TIME, "payload": {"10": "é\"\n", "9": 1.0}});
    recorder.backfill(event.to_string()).unwrap();
    recorder.append(event.to_string()).unwrap();
    recorder.insert(counterfoil::Collection::Roles, r#"{"id": "r"}"#).unwrap();
    let export = parsed(recorder.seal(&classic(), TIME, Some("request")).unwrap());
    assert_eq!(verified_by_node(&[&classic()], false, &[("export", export)]), Ok(1));
}

#[test]
fn everything_signed_passes_a_deep_verification() {
    let keys = [&classic(), &post_quantum()];
    let sets = [
        (&keys[..1], single_key_artifacts(keys[0])),
        (&keys[1..], single_key_artifacts(keys[1])),
        (&keys[..], hybrid_records(&keys)),
    ];
    for (signers, (kind, artifact)) in sets.into_iter().flat_map(|(keys, set)| std::iter::repeat(keys).zip(set)) {
        let trusted = Keys::from_pems(signers.iter().map(|key| (key.id(), key.public_key_pem()))).unwrap();
        let verifier = Verifier::new(trusted, Options::default()).unwrap();
        for item in artifact.as_array().cloned().unwrap_or(vec![artifact]) {
            let report = verifier.verify(item.to_string());
            assert!(report.valid, "{kind}: {:?}", report.findings);
            assert!(report.findings.iter().all(|finding| finding.code != Code::HashNotReproduced), "{kind}");
        }
    }
}

#[test]
fn what_is_kept_apart_from_a_record_verifies_here_and_in_node() {
    let key = classic();
    let record = record(Generation::E, &[&key]);
    let receipt = json!({"receiptId": "apart", "issuedAt": TIME}).to_string();
    let terms = parsed(example("person-approval.json"))["payload"].to_string();
    let artifacts = [
        ("receipt", parsed(seal_receipt(record.to_string(), receipt, &[&key]).unwrap())),
        ("authorization", record["authorization"].clone()),
        ("person_approval", parsed(seal_person_approval(&terms, &key).unwrap())),
    ];
    assert_eq!(verified_by_node(&[&key], false, &artifacts), Ok(3));

    let trusted = Keys::parse(key.public_key_pem()).unwrap();
    let mut options = Options::default();
    options.approver_keys.insert("finance-lead".into(), trusted.clone());
    let verifier = Verifier::new(trusted, options).unwrap();
    for (kind, artifact) in artifacts {
        let report = verifier.verify(artifact.to_string());
        assert_eq!((report.valid, report.kind.as_str()), (true, kind), "{:?}", report.findings);
    }
    assert_eq!(seal_person_approval(terms, &post_quantum()).unwrap_err().code(), "invalid_key");
}

#[test]
fn what_could_not_verify_is_not_signed() {
    let (key, other, body) = (classic(), post_quantum(), example("trust-record.json"));
    for (generation, keys) in [
        (Generation::A, vec![&key, &other]),
        (Generation::B, vec![&key]),
        (Generation::E, vec![&key, &key]),
        (Generation::E, vec![]),
    ] {
        assert_eq!(seal_trust_record(&body, generation, &keys).unwrap_err().code(), "invalid_key");
    }
    let event = json!({"type": "t", "occurredAt": TIME, "route": "/"}).to_string();
    for (result, expected) in [
        (seal_intent(example("refusal.json"), &key), Code::MalformedRecord),
        (seal_refusal("[]", &key), Code::MalformedRecord),
        (seal_release(example("intent.json"), &key), Code::MalformedRecord),
        (seal_person_approval(example("intent.json"), &key), Code::MalformedRecord),
        (seal_audit_event(r#"{"type": "t"}"#, &key), Code::MalformedRecord),
        (link_audit_event(&event, Some(&event), &key), Code::MalformedRecord),
        (seal_authorization(r#"{"a": 1, "a": 2}"#, &key), Code::DuplicateKey),
        (seal_authorization(r#"{"a": 9007199254740993}"#, &key), Code::AmbiguousNumber),
    ] {
        assert!(matches!(result, Err(Error::InvalidJson { cause, .. }) if cause == expected), "{result:?}");
    }
}

#[test]
fn a_key_shows_nothing_secret() {
    let key = classic();
    assert_eq!(format!("{key:?}"), format!("SigningKey(\"ed25519\", ed25519 {})", key.fingerprint()));
}
