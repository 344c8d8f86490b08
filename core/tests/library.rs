//! The parts of the library that the shared cases cannot state as data.
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use counterfoil::binding::canonicalize_within;
use counterfoil::*;
use serde_json::{Value, json};
use support::{case_file, codes, example, example_verifier};

fn edited(json: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut value = serde_json::from_str(json).unwrap();
    edit(&mut value);
    value.to_string()
}

#[test]
fn a_private_key_is_refused_in_every_form() {
    let private = example("default.pem").replace("PUBLIC", "PRIVATE");
    for text in [private.clone(), example("default.pem") + &private, json!({"default": private}).to_string()] {
        assert!(Keys::parse(text).unwrap_err().to_string().contains("private key"));
    }
}

#[test]
fn a_trust_file_is_never_read_without_its_rules() {
    let voided = edited(&example("trust.json"), |file| file["keys"][0]["compromised"] = json!(true));
    assert!(Keys::parse(format!("// production\n{voided}")).is_err());
    assert!(Keys::parse(voided.replace("publicKeyPem", "pem")).is_err());
    for (at, name) in [("", "compromised"), ("", "hybrid_required_from"), ("/keys/0", "valid_until")] {
        let slipped = edited(&example("trust.json"), |file| file.pointer_mut(at).unwrap()[name] = json!("2020-01-01"));
        assert!(Keys::parse(slipped).unwrap_err().to_string().contains("would be ignored"));
    }
    assert!(Keys::parse(json!({"any": voided}).to_string()).unwrap().list()[0].compromised);
    assert!(Keys::from_trust_file(example("keys.json")).is_err());
    let mut keys = Keys::parse(example("default.pem")).unwrap();
    keys.merge(Keys::from_pems([("any", voided)]).unwrap());
    let report = Verifier::new(keys, Options::default()).unwrap().verify(example("refusal.json"));
    assert_eq!(codes(&report.findings, Severity::Error), [Code::KeyCompromised]);
}

#[test]
fn a_key_is_written_in_its_standard_spelling() {
    let pem = example("default.pem");
    assert_eq!(Keys::parse(format!("a note\n{}", pem.replace('\n', "\\n"))).unwrap().to_pems(), [pem]);
}

#[test]
fn pins_apply_to_every_key() {
    let keys = Keys::parse(example("keys.json")).unwrap();
    let pins: Vec<String> = keys.list().into_iter().map(|key| key.fingerprint.to_uppercase()).collect();
    assert_eq!(keys.require_fingerprints(&pins), Ok(()));
    assert_eq!(keys.require_fingerprints(&pins[..1]).unwrap_err().code(), "invalid_key");
    assert_eq!(keys.require_fingerprints(&["sha256:12"]).unwrap_err().code(), "invalid_option");
    assert!(key_fingerprint(example("keys.json")).is_err());
}

#[test]
fn a_much_used_key_gives_the_same_reports() {
    let verifier = example_verifier(Options::default());
    let pair = [example("trust-record.json"), example("trust-record-tampered.json")];
    let first = verifier.verify_many(&pair);
    assert_eq!([first[0].valid, first[1].valid], [true, false]);
    assert!((0..200).all(|_| verifier.verify_many(&pair) == first));
}

#[test]
fn a_governance_anchor_takes_the_first_status_that_applies() {
    let (keys, policy) =
        (Keys::parse(example("keys.json")).unwrap(), example("policies/shop-refund/1.2.0/policy.json"));
    let (table, newest) = (example("day/policy-approvals.csv"), example("approval.json"));
    let resolve = |policy: &str, approvals: &[&str]| resolve_governance_anchor(policy, approvals, &keys);
    let status = |policy: &str, approvals: &[&str]| resolve(policy, approvals).unwrap().status;
    let changed_policy = edited(&policy, |policy| policy["note"] = json!(1));
    let forged = edited(&newest, |approval| approval["approvedBy"] = json!("policy-author"));
    let older_only = table.lines().take(2).collect::<Vec<_>>().join("\n");

    let anchor = resolve(&policy, &[&table]).unwrap();
    assert_eq!(anchor.status, AnchorStatus::Verified);
    assert_eq!(anchor.approval_record_id, example_verifier(Options::default()).verify(&newest).id);
    assert_eq!(status(&policy, &[&newest, &older_only]), AnchorStatus::Verified);
    assert_eq!(status(&policy, &[&older_only]), AnchorStatus::ContentMismatch);
    assert_eq!(status(&changed_policy, &[&table]), AnchorStatus::ContentMismatch);
    assert_eq!(status(&changed_policy, &[&older_only, &forged]), AnchorStatus::SignatureInvalid);
    assert_eq!(status(&policy, &[&forged, &newest]), AnchorStatus::SignatureInvalid);
    let other_version = edited(&policy, |policy| policy["policyVersion"] = json!("9"));
    assert_eq!(json!(resolve(&other_version, &[&table, &forged]).unwrap()), json!({"status": "NO_APPROVAL_RECORD"}));
    assert_eq!(resolve(&policy, &[&table, &newest[..90]]).unwrap_err().code(), "invalid_json");
    assert_eq!(resolve("{}", &[&table]).unwrap_err().code(), "invalid_json");
}

#[test]
fn an_evidence_anchor_comes_from_signed_members_alone() {
    let record = example("trust-record.json");
    let stated = serde_json::from_str::<Value>(&record).unwrap()["evidenceAnchor"].take();
    let rewritten = edited(&record, |record| record["evidenceAnchor"]["policyContentHash"] = json!("0"));
    assert_eq!(json!(evidence_anchor(rewritten).unwrap()), stated);
    assert_eq!(evidence_anchor(r#"{"trustRecordId": "1", "transaction": {}}"#), Ok(None));
    assert!(evidence_anchor(example("refusal.json")).is_err());
}

#[test]
fn a_report_that_is_not_valid_gives_nothing_away() {
    let mut options = Options::default();
    options.expect = Expect::default().value("/transaction/intent/target", r#""orders/1""#);
    for report in
        example_verifier(options).verify_many(&[example("trust-record.json"), example("trust-record-tampered.json")])
    {
        assert_eq!((report.get(""), &report.subject, &report.signed_content), (None, &None, &None));
        assert_eq!(report.require_valid().unwrap_err().code(), "not_valid");
        assert!(!json!(report).to_string().contains("orders/"));
    }
}

#[test]
fn depth_costs_no_stack() {
    let deep = format!("{}1{}", r#"{"a":["#.repeat(200_000), "]}".repeat(200_000));
    let run = move || {
        let (mut limits, keys) = (Limits::default(), Keys::parse(case_file("keys/keys.json")).unwrap());
        limits.max_depth = 400_000;
        assert!(canonicalize_within(&deep, &limits).unwrap() == deep);
        limits.max_depth -= 1;
        assert!(matches!(
            canonicalize_within(&deep, &limits),
            Err(Error::InvalidJson { cause: Code::LimitExceeded, .. })
        ));
        assert!(Verifier::new(keys, Options::default()).unwrap().verify(case_file("json/deepest-accepted.json")).valid);
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_lone_surrogate_in_host_text_keeps_its_meaning() {
    let quoted = |units: &[u16]| canonicalize(binding::text_from_utf16(&[&[0x22], units, &[0x22]].concat()));
    assert_eq!(quoted(&[0xd83d, 0x41]).unwrap(), r#""\ud83dA""#);
    assert_eq!(quoted(&[0x5c, 0x5c, 0xd83d]).unwrap(), r#""\\\ud83d""#);
    assert!(quoted(&[0x5c, 0xd83d]).is_err());
}

#[test]
fn the_manual_lists_every_code() {
    let manual = std::fs::read_to_string(support::checkout().join("docs/reports.md")).unwrap()
        + &std::fs::read_to_string(support::checkout().join("docs/exports.md")).unwrap();
    let unlisted: Vec<_> = Code::ALL.iter().filter(|code| !manual.contains(&format!("`{code}`"))).collect();
    assert!(unlisted.is_empty(), "{unlisted:?}");
}
