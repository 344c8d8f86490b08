//! Runs `tests/cases/cases.json`, whose expectations come from the reference signer, and keeps `reports.json`, with
//! which every binding compares whole reports, in step with the core. `UPDATE_REPORTS=1` rewrites that file.
#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers")]

mod support;

use std::collections::BTreeSet;

use counterfoil::*;
use serde_json::{Map, Value, json};
use support::case_file;

/// Members whose text may change freely. `reports.json` has [`ANY_TEXT`] in its place.
const UNPINNED: [&str; 3] = ["message", "errors", "toolVersion"];
const ANY_TEXT: &str = "<any text>";

fn file(path: &Value) -> Vec<u8> {
    case_file(path.as_str().unwrap())
}

fn limits(given: &Value) -> Limits {
    let mut limits = json!(Limits::default());
    for (name, limit) in limits.as_object_mut().unwrap() {
        *limit = given.get(name).unwrap_or(limit).clone();
    }
    serde_json::from_value(limits).unwrap()
}

fn policies(given: &Value) -> Vec<Policy> {
    let policy = |p: &Value| Policy::new(p["name"].as_str().unwrap(), p["version"].as_str().unwrap(), file(&p["file"]));
    list(&given["policies"]).iter().map(policy).collect()
}

fn options(given: &Value) -> Result<Options, Error> {
    let mut options = Options::default();
    options.deep = given["deep"] == true;
    options.no_deep = given["deep"] == false;
    options.require_hybrid = given["requireHybrid"] == true;
    options.require_full_coverage = given["requireFullCoverage"] == true;
    options.hybrid_required_from = given["hybridRequiredFrom"].as_str().map(String::from);
    options.expect.kind = given["expect"]["kind"].as_str().map(str::parse).transpose()?;
    let members = |value: &Value| value.as_object().cloned().unwrap_or_default();
    options.expect.values =
        members(&given["expect"]["values"]).into_iter().map(|(at, v)| (at, v.to_string())).collect();
    for (approver, path) in members(&given["approverKeys"]) {
        options.approver_keys.insert(approver, Keys::parse(file(&path))?);
    }
    options.policies = policies(given);
    options.limits = limits(given);
    Ok(options)
}

fn audit_options(given: &Value) -> Result<AuditOptions, Error> {
    let mut options = AuditOptions::default();
    options.heads = given.get("heads").map(|heads| Heads::parse(heads.to_string())).transpose()?;
    options.complete = given["complete"] == true;
    options.accept_starts = given["acceptStarts"] == true;
    options.allow_unsigned = given["allowUnsigned"] == true;
    options.policies = policies(given);
    Ok(options)
}

fn export(case: &Value, keys: &Keys) -> Result<ExportReport, Error> {
    let given = &case["options"];
    let mut options = ExportOptions::default();
    options.fingerprint = given["fingerprint"].as_str().map(String::from);
    options.earlier_root = given.get("earlierRoot").map(|root| EarlierRoot {
        revision: root["revision"].as_u64().unwrap(),
        hash: root["hash"].as_str().unwrap().into(),
    });
    options.limits = limits(given);
    let [application, orchestration] = ["applicationId", "orchestrationId"].map(|id| case[id].as_str().unwrap());
    verify_export_offline(file(&case["input"]), keys, application, orchestration, &options)
}

fn run(case: &Value) -> Result<Value, Error> {
    let (keys, options) = (Keys::parse(file(&case["keys"]))?, options(&case["options"])?);
    let input = || file(&case["input"]);
    let inputs: Vec<Vec<u8>> = list(&case["inputs"]).iter().map(file).collect();
    let audit = audit_options(&case["auditOptions"])?;
    Ok(match case["call"].as_str().unwrap() {
        "verify" => json!(Verifier::new(keys, options)?.verify(input())),
        "verify_all" => json!(Verifier::new(keys, options)?.verify_all(input())),
        "trust_record" => json!(verify_execution_trust_record_offline(input(), &keys, &options)?),
        "execution_intent" => json!(verify_execution_intent_offline(input(), &keys, &options)?),
        "refusal_record" => json!(verify_refusal_record_offline(input(), &keys, &options)?),
        "audit_event" => json!(verify_audit_event_offline(input(), &keys, &options)?),
        "policy_approval" => json!(verify_policy_approval_offline(input(), &keys, &options)?),
        "audit" => json!(Verifier::new(keys, options)?.audit(&inputs, &audit)?),
        "audit_chain" => json!(verify_audit_chain_offline(&inputs, &keys, &audit)?),
        "export" => json!(export(case, &keys)?),
        other => panic!("unknown call {other}"),
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn contains(actual: &Value, wanted: &Value) -> bool {
    match wanted {
        Value::Object(members) => members.iter().all(|(name, value)| contains(&actual[name], value)),
        Value::Array(values) => {
            list(actual).len() == values.len() && list(actual).iter().zip(values).all(|(a, w)| contains(a, w))
        }
        _ => actual == wanted,
    }
}

/// The members of `expect` that the result does not meet.
fn unmet(result: &Result<Value, Error>, expect: &Value) -> Vec<String> {
    let printed = result.clone().unwrap_or_default();
    let reports = if printed.is_array() { list(&printed) } else { std::slice::from_ref(&printed) };
    let findings = || reports.iter().flat_map(|report| list(&report["findings"]));
    let codes = |severity: &str| -> BTreeSet<_> {
        findings().filter(|finding| finding["severity"] == severity).map(|f| f["code"].as_str().unwrap()).collect()
    };
    let is_mentioned =
        |text: &Value| findings().any(|f| f["message"].as_str().unwrap().contains(text.as_str().unwrap()));
    let is_met = |name: &str, wanted: &Value| match name {
        "error" => result.as_ref().is_err_and(|error| error.code() == wanted),
        "verdict" => printed["verdict"] == *wanted && printed["valid"] == (wanted == "valid"),
        "verdicts" => reports.iter().map(|report| &report["verdict"]).eq(list(wanted)),
        "codes" => json!(codes("error")) == *wanted,
        "warnings" => json!(codes("warning")) == *wanted,
        "report" => contains(&printed, wanted),
        "unsigned" => list(wanted).iter().all(|pointer| list(&printed["unsigned"]).contains(pointer)),
        "covered" => !list(wanted).iter().any(|pointer| list(&printed["unsigned"]).contains(pointer)),
        "mentions" => list(wanted).iter().all(is_mentioned),
        "silent" => !list(wanted).iter().any(is_mentioned),
        other => panic!("unknown expectation {other}"),
    };
    let mut expect = expect.as_object().unwrap().clone();
    expect.entry("warnings").or_insert(json!([]));
    expect.into_iter().filter(|(name, wanted)| !is_met(name, wanted)).map(|(name, _)| name).collect()
}

/// A result as `reports.json` records it.
fn as_recorded(value: &Value, is_pinned: bool) -> Value {
    match value {
        Value::String(text) if !is_pinned && !text.is_empty() => ANY_TEXT.into(),
        Value::Array(values) => values.iter().map(|value| as_recorded(value, is_pinned)).collect(),
        Value::Object(members) => {
            members.iter().map(|(name, value)| (name, as_recorded(value, !UNPINNED.contains(&name.as_str())))).collect()
        }
        _ => value.clone(),
    }
}

#[test]
fn every_case_gives_its_expected_and_its_recorded_report() {
    let cases: Vec<Value> = serde_json::from_slice(&case_file("cases.json")).unwrap();
    let (mut reports, mut failures) = (Map::new(), Vec::new());
    for case in &cases {
        let (name, result) = (case["name"].as_str().unwrap(), run(case));
        let unmet = unmet(&result, &case["expect"]);
        if !unmet.is_empty() {
            failures.push(format!(
                "{name}: unmet {unmet:?}\n  wanted {}\n  got {:?}",
                case["expect"],
                result.as_ref().map(Value::to_string)
            ));
        }
        reports.extend(result.map(|report| (name.to_owned(), as_recorded(&report, true))));
    }
    if std::env::var_os("UPDATE_REPORTS").is_some() {
        let lines: Vec<String> = reports.iter().map(|(name, report)| format!("{}:{report}", json!(name))).collect();
        std::fs::write(
            support::checkout().join("tests/cases/reports.json"),
            format!("{{\n{}\n}}\n", lines.join(",\n")),
        )
        .unwrap();
    }
    assert!(failures.is_empty(), "{} of {} cases failed:\n{}", failures.len(), cases.len(), failures.join("\n"));

    let recorded: Map<String, Value> = serde_json::from_slice(&case_file("reports.json")).unwrap();
    let changed: BTreeSet<_> =
        reports.keys().chain(recorded.keys()).filter(|&name| reports.get(name) != recorded.get(name)).collect();
    assert!(changed.is_empty(), "these reports changed; if that is meant, run with UPDATE_REPORTS=1: {changed:?}");
}
