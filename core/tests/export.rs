//! Exports, their recorder and their review, beyond the cases that every language runs.
#![cfg(all(feature = "export", feature = "sign"))]
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use base64::Engine;
use counterfoil::export::ExportReview;
use counterfoil::sign::{Recorder, SigningKey};
use counterfoil::*;
use ed25519_dalek::Signer;
use serde_json::{Value, json};
use sha2::Digest;

const ID: &str = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
const TIME: &str = "2026-10-05T09:00:00.000Z";
const SEED: [u8; 32] = [1; 32];

fn key() -> SigningKey {
    SigningKey::ed25519("exports", &SEED)
}

fn trusted() -> Keys {
    Keys::parse(key().public_key_pem()).unwrap()
}

fn event(kind: &str, actor: &str, payload: Value) -> Value {
    json!({"type": kind, "actor": actor, "occurred_at": TIME, "payload": payload})
}

fn in_request(kind: &str, request: &str) -> Value {
    let mut event = event(kind, "operator", json!({}));
    event["operator_request_id"] = json!(request);
    event
}

fn call(kind: &str, mut payload: Value) -> Value {
    (payload["role_id"], payload["context_id"]) = (json!("role"), json!("context"));
    event(kind, "tool", payload)
}

fn recorded(events: &[Value]) -> Recorder {
    let mut recorder = Recorder::new(ID, ID, "{}").unwrap();
    recorder.insert(Collection::Roles, r#"{"id": "role", "name": "support"}"#).unwrap();
    recorder.insert(Collection::Contexts, r#"{"id": "context"}"#).unwrap();
    for event in events {
        recorder.append(event.to_string()).unwrap();
    }
    recorder
}

fn sealed(recorder: &Recorder) -> String {
    recorder.seal(&key(), TIME, Some("exporting")).unwrap()
}

fn notes(count: usize) -> Recorder {
    recorded(&vec![event("note", "system", json!({})); count])
}

fn verify(export: &str, keys: &Keys) -> ExportReport {
    verify_export_offline(export, keys, ID, ID, &ExportOptions::default()).unwrap()
}

fn errors(report: &ExportReport) -> Vec<Code> {
    support::codes(&report.findings, Severity::Error)
}

fn review(recorder: &Recorder, payloads: Payloads) -> ExportReview {
    let review = review_export_offline(sealed(recorder), &trusted(), ID, ID, &ExportOptions::default(), payloads);
    review.ok().filter(|review| review.report.verified).unwrap()
}

/// The revision and code of each warning.
fn warnings(events: &[Value]) -> Vec<(u64, Code)> {
    let review = review(&recorded(events), Payloads::Hidden);
    let marked = review.timeline.iter().flat_map(|step| step.warnings.iter().map(|&code| (step.revision, code)));
    let marked: Vec<_> = marked.collect();
    assert!(review.report.findings.iter().map(|finding| finding.code).eq(marked.iter().map(|&(_, code)| code)));
    marked
}

fn sign(message: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(ed25519_dalek::SigningKey::from(SEED).sign(message).to_bytes())
}

fn sealed_message(digest: &str, root: &str) -> String {
    let key_id = key().fingerprint();
    json!({"format": "orchestration-export/1", "content_digest": digest, "event_root": root, "key_id": key_id})
        .to_string()
}

/// A properly sealed export of one event, from the exact JSON of the event's value and of its source's.
fn with_source(in_event: &str, in_source: &str) -> String {
    let hash = |members: &str| policy_content_hash(format!("{{{members}}}")).unwrap();
    let scope = format!(r#""application_id":"{ID}","orchestration_id":"{ID}""#);
    let source = format!(r#""{{\"revision\":1,\"value\":{in_source}}}""#);
    let entry = format!(r#""revision":1,"capture":"live","previous_hash":null,"source":{source}"#);
    let root = hash(&format!("{scope},{entry}"));
    let content = format!(
        r#""format":"orchestration-export/1",{scope},"through_revision":1,"exported_at":"{TIME}",
        "recording_boundary":null,"data":{{"events":[{{"revision":1,"value":{in_event}}}]}},
        "chain":{{"root":"{root}","entries":[{{{entry},"hash":"{root}"}}]}}"#
    );
    let digest = format!("sha256:{}", hash(&content));
    let signature = sign(canonicalize(sealed_message(&digest, &root)).unwrap().as_bytes());
    let seal = json!({
        "algorithm": "ed25519", "key_id": key().fingerprint(), "content_digest": digest, "signature": signature,
    });
    format!(r#"{{{content},"seal":{seal}}}"#)
}

#[test]
fn a_source_is_read_as_strictly_and_exactly_as_the_export() {
    for (in_event, in_source, expected) in [
        (r#""\ud800""#, r#"\"\ud800\""#, None),
        (r#""\ud800""#, r#"\"\\ud800\""#, None),
        (r#""😀""#, r#"\"\ud83d\\ude00\""#, None),
        (r#""\\\udc00é""#, r#"\"\\\\\udc00\u00e9\""#, None),
        ("[1,2]", r"[1,\n\t2.0]", None),
        (r#""\ufffd""#, r#"\"\ud800\""#, Some(Code::ProjectionMismatch)),
        (r#""\ud801""#, r#"\"\ud800\""#, Some(Code::ProjectionMismatch)),
        (r#""\\ud800""#, r#"\"\\\ud800\""#, Some(Code::ProjectionMismatch)),
        (r#""\u0001""#, r#"\"\u0001\""#, Some(Code::ProjectionMismatch)),
        ("1", "1,", Some(Code::ProjectionMismatch)),
        ("1", r#"2,\"value\":1"#, Some(Code::DuplicateKey)),
        ("9007199254740992", "9007199254740993", Some(Code::AmbiguousNumber)),
    ] {
        let report = verify(&with_source(in_event, in_source), &trusted());
        assert_eq!(errors(&report), Vec::from_iter(expected), "{in_source}");
    }
}

#[test]
fn a_seal_is_never_a_signature_over_a_commitment() {
    let mut export: Value = sealed(&notes(1)).parse().unwrap();
    let (digest, root) = (export["seal"]["content_digest"].clone(), "0".repeat(5000));
    export["chain"]["root"] = json!(root);
    let message = canonicalize(sealed_message(digest.as_str().unwrap(), &root)).unwrap();
    let commitment = [b"PARMANA-ED25519-LARGE-MESSAGE-V1\0".as_slice(), &sha2::Sha512::digest(&message)].concat();
    for (signed, is_refused) in [(message.as_bytes(), false), (&commitment, true)] {
        export["seal"]["signature"] = json!(sign(signed));
        assert_eq!(errors(&verify(&export.to_string(), &trusted())).contains(&Code::SignatureInvalid), is_refused);
    }
}

#[test]
fn no_changed_byte_goes_unnoticed() {
    let export = sealed(&notes(2));
    assert!(verify(&export, &trusted()).valid);
    for index in 0..export.len() {
        let mut changed = export.clone().into_bytes();
        changed[index] ^= 1;
        let report = verify(&String::from_utf8(changed).unwrap(), &trusted());
        assert!(!report.verified && report.chain_root.is_none(), "byte {index}");
    }
}

#[test]
fn respelled_timestamps_are_named_as_the_likely_cause() {
    let respelled = |time: &str| {
        let export =
            sealed(&notes(1)).replace(&format!(r#""occurred_at":"{TIME}""#), &format!(r#""occurred_at":"{time}""#));
        let report = verify(&export, &trusted());
        assert_eq!(errors(&report), [Code::HashMismatch, Code::ProjectionMismatch]);
        report.findings[1].message.contains("timestamp")
    };
    assert!(respelled("2026-10-05T14:30:00+05:30") && !respelled("2026-10-05T09:00:01.000Z"));
}

#[test]
fn a_badly_broken_chain_gives_few_findings() {
    let mut export: Value = sealed(&notes(500)).parse().unwrap();
    export["chain"]["entries"].as_array_mut().unwrap().reverse();
    let report = verify(&export.to_string(), &trusted());
    assert_eq!(errors(&report), [Code::ChainBroken, Code::ChainGap, Code::HashMismatch]);
    assert_eq!(report.findings.len(), 1 + 2 * 21);
    assert!(report.findings.last().unwrap().message.starts_with("501 findings"));
}

#[test]
fn a_trust_file_keeps_its_rules() {
    let export = sealed(&notes(1));
    let entry = |key: SigningKey| {
        json!({"keyId": key.id(), "algorithm": "ed25519", "publicKeyPem": key.public_key_pem(),
               "fingerprint": key.fingerprint(), "validFrom": "2026-01-01"})
    };
    for (name, value, expected) in [
        ("validUntil", json!("2026-10-06"), None),
        ("validUntil", json!(TIME), Some(Code::KeyOutsideWindow)),
        ("compromised", json!(true), Some(Code::KeyCompromised)),
    ] {
        let mut file = json!({"keys": [entry(key()), entry(SigningKey::ed25519("another", &[2; 32]))]});
        file["keys"][0][name] = value;
        let report = verify(&export, &Keys::from_trust_file(file.to_string()).unwrap());
        assert_eq!(errors(&report), Vec::from_iter(expected));
    }
    assert_eq!(errors(&verify(&export, &Keys::default())), [Code::UnknownKey]);
}

#[test]
fn a_reviewers_mistakes_are_errors() {
    let mistake = |id: &str, options| verify_export_offline("{}", &trusted(), ID, id, &options).unwrap_err().code();
    assert_eq!(mistake("key.pem", ExportOptions::default()), "invalid_option");
    let root = json!({"earlierRoot": {"revision": 0, "hash": "0".repeat(64)}});
    assert_eq!(mistake(ID, serde_json::from_value(root).unwrap()), "invalid_option");
    assert!(["4", "4:abc", ":"].iter().all(|text| text.parse::<EarlierRoot>().is_err()));
}

#[test]
fn a_later_export_continues_an_earlier_root_and_the_review_says_how_far() {
    let mut options = ExportOptions::default();
    options.earlier_root = notes(2).root();
    let last_limit = |count| {
        let review = review_export_offline(sealed(&notes(count)), &trusted(), ID, ID, &options, Payloads::Hidden);
        review.unwrap().not_shown.pop()
    };
    assert!(last_limit(3).unwrap().contains("the collections, or events after revision 2"));
    assert_eq!(last_limit(1), None);
}

#[test]
fn the_recorder_refuses_what_a_reviewer_could_not_read_and_stays_as_it_was() {
    let mut recorder = notes(1);
    let deep = (0..252).fold(json!(0), |inner, _| json!([inner]));
    let mut misnumbered = event("note", "system", json!({}));
    misnumbered["revision"] = json!(1);
    for bad in [event("note", "robot", json!({})), event("note", "system", json!(1)), misnumbered, json!([])] {
        assert!(recorder.append(bad.to_string()).is_err(), "{bad}");
    }
    assert!(recorder.append(event("note", "system", json!({"deep": deep})).to_string()).is_err());
    assert!(recorder.insert(Collection::Roles, "{}").is_err());
    assert_eq!(sealed(&recorder), sealed(&notes(1)));
    recorder.append(event("note", "system", json!({"deep": deep[0]})).to_string()).unwrap();
    assert!(verify(&sealed(&recorder), &trusted()).valid);
    assert!(recorder.seal(&SigningKey::ml_dsa_65("", &SEED), TIME, None).is_err());
    assert!(recorder.seal(&key(), "today", None).is_err() && notes(0).seal(&key(), TIME, None).is_err());
}

#[test]
fn each_request_needs_both_receipts_except_the_exports_own() {
    let (started, completed) = (|id| in_request("request.started", id), |id| in_request("request.completed", id));
    for (events, revisions) in [
        (vec![started("a"), started("b"), completed("a"), completed("b"), started("exporting")], vec![]),
        (vec![started("a"), started("exporting")], vec![1]),
        (vec![completed("exporting")], vec![1]),
        (vec![completed("a"), started("a")], vec![1, 2]),
        (vec![started("a"), completed("a"), started("a")], vec![3]),
        (vec![in_request("note", "exporting"), in_request("note", "exporting")], vec![1]),
        (vec![event("request.started", "operator", json!({}))], vec![1]),
    ] {
        assert_eq!(warnings(&events), Vec::from_iter(revisions.into_iter().map(|at| (at, Code::RequestUnmatched))));
    }
}

#[test]
fn tool_calls_pair_once_and_nothing_later_settles_an_uncertain_one() {
    let intent = |id| call("tool.intent", json!({"invocation_id": id}));
    let outcome = |id, outcome, observation| {
        call("tool.outcome", json!({"invocation_id": id, "outcome": outcome, "observation": observation}))
    };
    let events = [
        intent("a"),
        intent("b"),
        intent("c"),
        outcome("b", "observed", "digest_only"),
        outcome("a", "timeout", "full"),
        outcome("a", "observed", "full"),
    ];
    let expected =
        [Code::ToolOutcomeMissing, Code::ObservationPartial, Code::OutcomeUncertain, Code::ToolIntentMissing];
    assert_eq!(warnings(&events), Vec::from_iter((3..).zip(expected)));
    let timeline = review(&recorded(&events), Payloads::Hidden).timeline;
    assert!(timeline.iter().map(|step| step.paired_revision).eq([Some(5), Some(4), None, Some(2), Some(1), None]));
}

#[test]
fn identifiers_are_followed_and_contexts_belong_to_models() {
    let events = [
        event("unheard.of", "model", json!({"role_id": "role", "context_id": "context", "order_id": 1})),
        event("note", "model", json!({"role_id": "role", "context_id": null})),
        event("note", "system", json!({"context_id": "context"})),
        event("note", "operator", json!({"artifact_id": "role"})),
        event("note", "operator", json!({"role_ids": ["role", "gone", "lost"]})),
    ];
    let expected = [Code::ContextMissing, Code::ContextUnexpected, Code::ReferenceMissing, Code::ReferenceMissing];
    assert_eq!(warnings(&events), Vec::from_iter((2..).zip(expected)));
}

#[test]
fn halts_and_successions_are_shown() {
    let kinds = ["orchestration.halted", "note", "orchestration.resumed"];
    let mut recorder = recorded(&kinds.map(|kind| event(kind, "operator", json!({}))));
    for (collection, object) in [
        (Collection::RecordVersions, json!({"id": "kept"})),
        (Collection::RecordVersions, json!({"id": "old"})),
        (Collection::Contexts, json!({"id": "before", "record_version_ids": ["kept", "old"]})),
        (Collection::Contexts, json!({"id": "after", "record_version_ids": ["new", "kept"]})),
        (
            Collection::Successions,
            json!({"id": "s", "predecessor_context_id": "before", "successor_context_id": "after"}),
        ),
        (
            Collection::Successions,
            json!({"id": "t", "predecessor_context_id": "after", "successor_context_id": "gone"}),
        ),
    ] {
        recorder.insert(collection, object.to_string()).unwrap();
    }
    let review = review(&recorder, Payloads::Hidden);
    let halts = review.timeline.iter().map(|step| (step.halted, step.paired_revision));
    assert!(halts.eq([(true, Some(3)), (true, None), (false, Some(1))]));
    let changes: Vec<_> = review.successions.iter().map(|it| json!([it.gained, it.lost])).collect();
    assert_eq!(changes, [json!([["new"], ["old"]]), json!([null, null])]);
    let findings = review.report.findings.iter().map(|finding| (finding.code, finding.path.as_str()));
    assert!(findings.eq(["/data/contexts/2", "/data/successions/1"].map(|path| (Code::ReferenceMissing, path))));
}

#[test]
fn content_appears_only_when_asked_for() {
    let payload =
        json!({"tool": {"about": "SECRET"}, "arguments": "SECRET", "principal": ["SECRET"], "artifact_id": "a"});
    let mut recorder = recorded(&[call("tool.intent", payload)]);
    recorder.insert(Collection::Artifacts, r#"{"id": "a", "name": "SECRET", "content": "\ud800"}"#).unwrap();
    let printed = |payloads| serde_json::to_string(&review(&recorder, payloads)).unwrap();
    assert!(!printed(Payloads::Hidden).contains("SECRET"));
    assert_eq!(printed(Payloads::Shown).matches(r#""SECRET""#).count(), 4);
    assert!(printed(Payloads::Shown).contains(r#""content":"\ud800""#));
}

#[test]
fn a_tool_call_shows_words_and_hides_sentences() {
    let payload = json!({"tool": "sends SECRET", "authority_decision": {"decision": "denied", "why": "SECRET"}});
    let step = review(&recorded(&[call("tool.intent", payload)]), Payloads::Hidden).timeline.remove(0);
    assert_eq!(json!(step.tool_call), json!({"tool": "(in the payload)", "authority_decision": "denied"}));
}

#[test]
fn a_repeated_id_is_a_warning() {
    let mut recorder = notes(1);
    recorder.insert(Collection::Contexts, r#"{"id": "context"}"#).unwrap();
    let findings = review(&recorder, Payloads::Hidden).report.findings;
    assert!(findings.iter().map(|f| (f.code, f.path.as_str())).eq([(Code::MalformedRecord, "/data/contexts/1")]));
}

#[test]
fn a_pin_chooses_among_several_keys() {
    let other = SigningKey::ed25519("other", &[2; 32]);
    let keys = Keys::parse(key().public_key_pem() + &other.public_key_pem()).unwrap();
    let pinned = |key: &SigningKey| {
        let mut options = ExportOptions::default();
        options.fingerprint = Some(key.fingerprint());
        verify_export_offline(sealed(&notes(1)), &keys, ID, ID, &options).map(|report| errors(&report))
    };
    assert_eq!((pinned(&key()), pinned(&other)), (Ok(vec![]), Ok(vec![Code::UnknownKey])));
    assert!(pinned(&SigningKey::ed25519("absent", &[3; 32])).is_err());
}

fn with_artifacts(content: &str, count: usize) -> String {
    let mut recorder = notes(1);
    for id in 0..count {
        recorder.insert(Collection::Artifacts, format!(r#"{{"id": "{id}", "content": {content}}}"#)).unwrap();
    }
    sealed(&recorder)
}

#[test]
fn an_export_of_nothing_but_token_ids_or_log_probabilities_is_within_the_memory_limit() {
    let log_probability = r#"{"token":" the","logprob":-0.31725305,"bytes":[32,116,104,101],"top_logprobs":[]}"#;
    for values in [log_probability, "9906,11,1917,279,48126,13347"] {
        let content = format!("[{}]", vec![values; 100_000 / values.len()].join(","));
        // At 10 MB, the 16 MiB that any export may take would not be enough.
        assert_eq!(errors(&verify(&with_artifacts(&content, 100), &trusted())), []);
    }
}

#[test]
fn a_higher_size_limit_admits_an_export_of_tiny_values() {
    let export = with_artifacts(&format!("[{}0]", "0,".repeat(1_000_000)), 1);
    assert_eq!(errors(&verify(&export, &trusted())), [Code::LimitExceeded]);
    let mut options = ExportOptions::default();
    options.limits.max_export_bytes = 1 << 30;
    assert!(verify_export_offline(export, &trusted(), ID, ID, &options).unwrap().valid);
}
