//! An audit, as the page shows it.

use std::collections::BTreeMap;

use counterfoil::results::Source;
use counterfoil::{AuditReport, Code, Ledger, Severity, Verdict};
use counterfoil_presentation::audit as wording;
use counterfoil_presentation::view::{AuditView, MAX_SOURCES};
use serde_json::{Value, json};

use super::lists::{MAX_ROWS, list};
use super::record_view::{ADD_APPROVERS_KEY, CONFIRM_APPROVERS_KEY, is_of_approval};

pub fn view(ledger: &Ledger) -> Value {
    let report = ledger.audit();
    let mut view = json!(AuditView::of(ledger, MAX_ROWS));
    view["kind"] = "audit".into();
    view["nextStep"] = next_step(report).into();
    view["policies"] = json!(list(&report.policies, |policy| policy));
    view["notes"] = json!(list(notes(report), |message| message));
    view
}

/// What was left unchecked, each said once, with the first place that it is about.
fn notes(report: &AuditReport) -> Vec<String> {
    let mut by_message: BTreeMap<&str, (&[Source], u64)> = BTreeMap::new();
    for finding in &report.findings {
        if finding.severity == Severity::Note && finding.code != Code::EmptyInput {
            by_message.entry(&finding.message).or_insert((&finding.sources, 0)).1 += finding.source_count;
        }
    }
    let spell = |(message, (sources, count)): (&str, (&[Source], u64))| match sources {
        [] => message.to_owned(),
        _ => format!("{message} See {}.", wording::sources(sources, count, 1)),
    };
    let empty = report.findings.iter().filter(|finding| finding.code == Code::EmptyInput);
    let empty = empty.map(|it| format!("No items: {}", wording::sources(&it.sources, it.source_count, MAX_SOURCES)));
    empty.chain(by_message.into_iter().map(spell)).collect()
}

fn next_step(report: &AuditReport) -> Option<&'static str> {
    let has = |code| report.faults.iter().any(|fault| fault.code == code);
    let errors = || report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let all_are_of_approvals = |code| has(code) && errors().all(|error| error.code == code && is_of_approval(error));
    Some(match report.verdict {
        Verdict::Valid if report.faults.is_empty() => return None,
        Verdict::Valid => "Read the faults below before you rely on it.",
        _ if all_are_of_approvals(Code::SignatureInvalid) => CONFIRM_APPROVERS_KEY,
        _ if all_are_of_approvals(Code::UnknownKey) => ADD_APPROVERS_KEY,
        Verdict::Invalid if report.leak.is_some_and(|leak| leak.unwitnessed_before > 0) => {
            "A key may have leaked. What it signed before then stands only if it is witnessed. In More inputs and rules, \
             add a state that you saved in time under Witnesses, or the roots of the files' timestamps."
        }
        Verdict::Invalid if report.signers.is_empty() && has(Code::SignatureInvalid) => {
            "No item fits your keys. Confirm their fingerprints with the gateway's operator before you conclude anything."
        }
        Verdict::Invalid if errors().all(|error| error.code == Code::ChainStartMissing) => {
            "Nothing was shown to be altered, but the oldest entries of a chain are not here. Add the earlier evidence, \
             or the state of its audit. If you meant to start with recent evidence, accept the missing starts below."
        }
        Verdict::Invalid => {
            "Evidence was altered, is missing, or breaks a rule. Ask whoever supplied it to explain each fault below."
        }
        Verdict::Unverifiable if has(Code::UnknownKey) => {
            "Nothing was shown to be altered, but a key is missing. Ask the gateway's operator for the public keys \
             that the faults name."
        }
        Verdict::Unverifiable if has(Code::ScopeRequired) => {
            "An orchestration export is reviewed by itself. Choose Review it beside its fault below."
        }
        Verdict::Unverifiable if report.faults.is_empty() => {
            "The files hold nothing to check. Give the evidence itself."
        }
        Verdict::Unverifiable => {
            "Nothing was shown to be altered, but not all could be checked. Each fault below says what is in the way."
        }
    })
}
