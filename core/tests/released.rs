//! What release 39659cf stored still opens.
#![cfg(all(feature = "audit", feature = "export"))]
#![allow(clippy::unwrap_used, reason = "test helpers")]

use counterfoil::audit::InputDigest;
use counterfoil::*;

const APPLICATION: &str = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
const ORCHESTRATION: &str = "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352";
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
    options.complete = true;
    let report = verifier().audit_inputs(day(), &options)?;
    // That day has an execution whose intent was never finalized, and the whole history must have its record.
    let errors =
        report.findings.iter().filter(|it| it.severity == counterfoil::Severity::Error).map(|it| it.code.as_str());
    assert_eq!(errors.collect::<Vec<_>>(), ["trust_record_missing"]);
    assert_eq!((report.counts, report.chains_checked), (stored_audit().counts, 14));
    assert_eq!(report.policies[0].status, AnchorStatus::Verified);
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
    Ok(())
}
