//! The public calls and stored files of release 39659cf. This file is only ever added to.
#![cfg(all(feature = "audit", feature = "export", feature = "sign"))]
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod signing;
mod types;

use std::ops::ControlFlow;

use counterfoil::*;

const APPLICATION: &str = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
const ORCHESTRATION: &str = "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352";
const TARGET: &str = "/transaction/intent/target";
const POLICY: &str = "evidence/policies/shop-refund/1.2.0/policy.json";

fn read(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/released/39659cf/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn keys() -> Keys {
    Keys::parse(read("evidence/keys.json")).unwrap()
}

fn verifier() -> Verifier {
    Verifier::new(keys(), Options::default()).unwrap()
}

fn stored_audit() -> AuditReport {
    serde_json::from_slice(&read("stored/audit.json")).unwrap()
}

fn day() -> Vec<Input<'static>> {
    let open = |input: &InputDigest| Input::new(&input.file, std::io::Cursor::new(read(&input.file)));
    stored_audit().inputs.iter().map(open).collect()
}

#[test]
fn each_kind_verifies() -> Result<(), Error> {
    type Call = fn(Vec<u8>, &Keys, &Options) -> Result<Report, Error>;
    let calls: [(Call, &str, Kind); 5] = [
        (verify_execution_trust_record_offline, "trust-record", Kind::TrustRecord),
        (verify_execution_intent_offline, "intent", Kind::ExecutionIntent),
        (verify_refusal_record_offline, "refusal", Kind::RefusalRecord),
        (verify_audit_event_offline, "audit-event", Kind::AuditEvent),
        (verify_policy_approval_offline, "approval", Kind::PolicyApproval),
    ];
    for (call, file, kind) in calls {
        let report = call(read(&format!("evidence/{file}.json")), &keys(), &Options::default())?;
        assert_eq!((report.verdict, report.kind), (Verdict::Valid, kind));
    }
    Ok(())
}

#[test]
fn a_verifier_takes_every_form_of_input() -> Result<(), Error> {
    let mut options = Options::default();
    options.expect = Expect::default().kind(Kind::TrustRecord).value(TARGET, r#""orders/1042""#);
    let verifier = Verifier::new(keys(), options)?;
    assert_eq!(verifier.limits(), Limits::default());

    let record = read("evidence/trust-record.json");
    let report: Report = verifier.verify(&record);
    report.require_valid()?;
    assert_eq!(report.get(TARGET).as_deref(), Some(r#""orders/1042""#));
    let signed = report.signed_content.as_deref().unwrap();
    assert_eq!(binding::signed_value(signed, &report.signed_root, TARGET), report.get(TARGET));

    let verdicts = |reports: Vec<Report>| reports.iter().map(|report| report.verdict).collect::<Vec<_>>();
    let other = read("evidence/trust-record-hybrid.json");
    assert_eq!(verdicts(verifier.verify_many(&[&record, &other])), [Verdict::Valid, Verdict::Invalid]);
    assert_eq!(verdicts(verifier.verify_all(&record)), [Verdict::Valid]);
    let mut streamed = Vec::new();
    verifier.verify_inputs([Input::new("pipe", record.as_slice()).live()], |report: Result<Report, Error>| {
        streamed.push(report.unwrap());
        ControlFlow::Continue(())
    });
    assert_eq!(streamed[0].source.as_ref().unwrap().to_string(), "pipe:1");
    assert_eq!(verdicts(streamed), [Verdict::Valid]);
    assert_eq!(Report::nothing_verified().verdict, Verdict::Unverifiable);
    assert_eq!(const { Code::HashMismatch.verdict() }, Verdict::Invalid);
    Ok(())
}

#[test]
fn stored_reports_open() {
    let audit = stored_audit();
    audit.require_valid().unwrap();
    assert_eq!((audit.counts.valid, audit.open_intents.len(), audit.findings[0].code), (77, 2, Code::IntentOpen));
    assert_eq!(audit.heads.unwrap().chains(), Heads::parse(read("stored/heads.json")).unwrap().chains());

    let printed = read("printed/verify.jsonl");
    let reports = serde_json::Deserializer::from_slice(&printed).into_iter::<Report>();
    assert_eq!(reports.map(|report| report.unwrap().verdict).collect::<Vec<_>>(), [Verdict::Valid; 6]);
}

#[test]
fn audits_take_stored_heads() -> Result<(), Error> {
    let heads = Heads::parse(read("stored/heads.json"))?;
    assert!(heads.format().starts_with("counterfoil-heads/"));
    assert_eq!(Heads::parse(heads.to_json())?.chains(), heads.chains());

    let mut options = AuditOptions::default();
    options.heads = Some(heads);
    options.policies = vec![Policy::new("shop-refund", "1.2.0", read(POLICY))];
    (options.complete, options.keep_detail) = (true, true);
    let report = verifier().audit_inputs(day(), &options)?;
    report.require_valid()?;
    assert_eq!((report.counts, report.chains_checked), (stored_audit().counts, 14));
    assert_eq!(report.policies[0].status, AnchorStatus::Verified);
    assert!(report.detail.is_some());
    let _: &[&str] = AuditReport::NOT_PROVED;

    let events = [read("evidence/day/caller-audit-events.csv")];
    verifier().audit(&events, &AuditOptions::default())?.require_valid()?;
    verify_audit_chain_offline(&events, &keys(), &AuditOptions::default())?.require_valid()
}

#[test]
fn queries_list_their_rows() -> Result<(), Error> {
    let refusals: Listing<RefusalRow> = verifier().refusals(day(), Some("shop-refund"), &Filter::default())?;
    let rejections: Listing<RejectionRow> = verifier().rejections(day(), None, &Filter::default())?;
    let intents: Listing<OpenIntent> = verifier().open_intents(day(), &Filter::default())?;
    assert_eq!((refusals.rows.len(), rejections.rows.len()), (1, 1));
    assert_eq!(intents.rows, stored_audit().open_intents);
    Ok(())
}

#[test]
fn the_stored_export_verifies() -> Result<(), Error> {
    let released: ExportReport = serde_json::from_slice(&read("printed/export-verify.json")).unwrap();
    let (export, key) = (read("stored/export.json"), Keys::parse(read("evidence/export-key.pem"))?);
    let root = EarlierRoot { revision: 20, hash: released.chain_root.clone().unwrap() };
    assert_eq!(format!("20:{}", root.hash).parse(), Ok(root.clone()));

    let mut options = ExportOptions::default();
    options.earlier_root = Some(root);
    options.fingerprint = released.key_id.clone();
    let report = verify_export_offline(&export, &key, APPLICATION, ORCHESTRATION, &options)?;
    report.require_valid()?;
    assert_eq!(report.content_digest, released.content_digest);
    let review = review_export_offline(&export, &key, APPLICATION, ORCHESTRATION, &options, Payloads::Shown)?;
    assert_eq!(review.timeline.len(), 20);
    assert!(review.objects[0].content.as_str().starts_with('{'));
    assert_eq!(ExportReview::from(ExportReport::oversized(&Limits::default())).report.verdict, Verdict::Unverifiable);
    Ok(())
}

#[test]
fn keys_and_hashes() -> Result<(), Error> {
    let (audit, pem) = (stored_audit(), read("evidence/default.pem"));
    assert_eq!(key_fingerprint(&pem)?, audit.keys[0].fingerprint);
    assert_eq!(Keys::from_trust_file(read("evidence/trust.json"))?.list().len(), 2);
    let mut added = Keys::default();
    added.add(Some("default"), &pem)?;
    added.merge(Keys::from_pems([("default", &pem)])?);
    added.require_fingerprints(&[&audit.keys[0].fingerprint])?;
    assert_eq!(added.to_pems()[0].as_bytes(), pem);

    assert_eq!(canonicalize(r#"{"b": 1.0, "a": []}"#)?, r#"{"a":[],"b":1}"#);
    assert_eq!(canonicalize_within("[ ]", &Limits::default())?, "[]");
    assert_eq!(policy_content_hash(read(POLICY))?, audit.policies[1].content_hash);
    let anchor: Option<EvidenceAnchor> = evidence_anchor(read("evidence/trust-record.json"))?;
    assert_eq!(anchor.unwrap().anchor_hash, "8a0622ece1f16e55a1b3040b1dbf60106331a31de15366ef10061e778ba38140");
    let governance = resolve_governance_anchor(read(POLICY), &[read("evidence/approval.json")], &keys())?;
    assert_eq!(governance.status, AnchorStatus::Verified);

    let mut json = String::new();
    binding::write_string(&mut json, &binding::text_from_utf16(&[0x61]));
    binding::write_utf16_string(&mut json, &[0x62]);
    assert_eq!(json, r#""a""b""#);
    Ok(())
}

#[test]
fn intent_states() -> Result<(), Error> {
    let released = IntentStatus::default().release("t1")?;
    assert_eq!(released, IntentStatus::parse(r#"{"state": "RELEASED", "releasedAt": "t1"}"#)?);
    assert_eq!(released.finalize("r1", "t2", false)?.finalization_mode, Some(FinalizationMode::Repaired));
    let errored = IntentStatus::default().fail("late")?;
    assert_eq!(errored.resolve(Resolution::Executed, "seen", Some("ops"), "t2", false)?.state, IntentState::Resolved);
    const { assert!(IntentState::Prepared.is_open() && IntentState::Prepared.can_become(IntentState::Released)) };
    assert_eq!(const { next_step(IntentState::Released, false) }, Some(NextStep::Finalize));
    assert_ne!(const { NextStep::Finalize.advice() }, "");
    Ok(())
}

#[test]
fn errors_keep_their_codes() {
    for (error, code) in [
        (Error::InvalidKey(String::new()), "invalid_key"),
        (Error::InvalidOption(String::new()), "invalid_option"),
        (Error::InvalidJson { cause: Code::MalformedJson, message: String::new() }, "invalid_json"),
        (Error::InvalidTransition(String::new()), "invalid_transition"),
        (Error::Unreadable(String::new()), "unreadable"),
        (Error::NotValid(String::new()), "not_valid"),
    ] {
        assert_eq!(error.code(), code);
    }
}
