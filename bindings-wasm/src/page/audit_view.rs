//! An audit, as the page shows it.

use std::collections::BTreeMap;

use counterfoil::results::Source;
use counterfoil::{AuditReport, Code, Ledger, RowFilter, Severity, Verdict};
use counterfoil_presentation::activity_chart::ActivityChart;
use counterfoil_presentation::chain_picture::ChainPicture;
use counterfoil_presentation::{audit as wording, labels};
use serde_json::{Value, json};

use super::lists::list;
use super::story_view::{MAX_SOURCES, fault};

/// Every execution has a short chain of its own, so only the longest are drawn.
const MAX_INTACT_CHAINS: usize = 3;

pub fn view(ledger: &Ledger) -> Result<Value, String> {
    let report = ledger.audit();
    let (headline, next_step) = conclusion(report);
    let groups = wording::fault_groups(report)
        .into_iter()
        .map(|group| json!({ "title": group.title, "meaning": group.meaning, "faults": list(group.faults, fault) }));
    let chains = report.detail.iter().flat_map(|detail| &detail.chains);
    let (mut intact, damaged): (Vec<_>, Vec<_>) = chains.partition(|chain| chain.breaks.is_empty());
    intact.sort_by_key(|chain| std::cmp::Reverse(chain.last - chain.first));
    let blind_spots = ledger.select(&RowFilter::default()).map_err(|error| error.to_string())?.blind_spots;
    Ok(json!({
        "kind": "audit",
        "verdict": report.verdict,
        "headline": headline,
        "lines": ([vec![wording::scope(report)], wording::overview(report)].concat()),
        "nextStep": next_step,
        "figures": figures(ledger),
        "blindSpots": blind_spots.sentences(),
        "faultGroups": Vec::from_iter(groups),
        "chart": ActivityChart::of(&ledger.activity()).map(chart),
        "damagedChains": list(damaged, |chain| json!(ChainPicture::of(chain))),
        "intactChains": json!({
            "total": intact.len(),
            "rows": Vec::from_iter(intact.into_iter().take(MAX_INTACT_CHAINS).map(ChainPicture::of)),
        }),
        "openIntents": list(&report.open_intents, |intent| json!({
            "transaction": intent.business_transaction_id,
            "action": wording::action(&intent.action, &intent.target),
            "state": intent.state.map_or("no status", |state| state.as_str()),
            "advice": intent.next_step.advice(),
            "request": intent.request,
        })),
        "resolvedIntents": list(&report.resolved_intents, |intent| json!({
            "transaction": intent.business_transaction_id,
            "action": wording::action(&intent.action, &intent.target),
            "statement": wording::statement(intent),
        })),
        "policies": list(&report.policies, |policy| json!(policy)),
        "findings": list(&report.findings, |finding| json!({
            "severity": finding.severity,
            "code": finding.code,
            "message": finding.message,
            "place": format!("{} {}", wording::sources(&finding.sources, finding.source_count, MAX_SOURCES), finding.path),
        })),
        "notes": list(notes(report), |message| json!(message)),
        "inputs": list(&report.inputs, |input| json!(input)),
        "skipped": list(&report.skipped, |name| json!(name)),
        "states": wording::states(report),
        "rules": json!(report.options).to_string(),
        "hasState": report.state.is_some(),
        "notProved": AuditReport::NOT_PROVED,
    }))
}

fn figures(ledger: &Ledger) -> Value {
    let report = ledger.audit();
    json!([
        ["Transactions", ledger.rows().len()],
        ["Valid items", report.counts.valid],
        ["Invalid items", report.counts.invalid],
        ["Unverifiable items", report.counts.unverifiable],
        ["Faults", report.faults.len()],
        ["Open intents", report.open_intents.len()],
    ])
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

fn chart(chart: ActivityChart) -> Value {
    let totals = chart
        .totals
        .iter()
        .map(|(&outcome, count)| json!({ "outcome": outcome, "label": labels::outcome(outcome), "count": count }));
    json!({ "legend": Vec::from_iter(totals), "geometry": chart })
}

/// A headline, and what to do.
fn conclusion(report: &AuditReport) -> (&'static str, Option<&'static str>) {
    let has = |code| report.faults.iter().any(|fault| fault.code == code);
    let mut errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let next_step = match report.verdict {
        Verdict::Valid if report.faults.is_empty() => return ("The audit passed", None),
        Verdict::Valid => {
            return ("The audit passed, with warnings", Some("Read the faults below before you rely on it."));
        }
        Verdict::Invalid if report.signers.is_empty() && has(Code::SignatureInvalid) => {
            "No item fits your keys. Confirm their fingerprints with the gateway's operator before you conclude anything."
        }
        Verdict::Invalid if errors.all(|error| error.code == Code::ChainStartMissing) => {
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
            "An orchestration export is reviewed by itself. Give it as the only file, outside any archive."
        }
        Verdict::Unverifiable if report.faults.is_empty() => {
            "The files hold nothing to check. Give the evidence itself."
        }
        Verdict::Unverifiable => {
            "Nothing was shown to be altered, but not all could be checked. Each fault below says what is in the way."
        }
    };
    let headline =
        if report.verdict == Verdict::Invalid { "The audit failed" } else { "Cannot tell whether all is genuine" };
    (headline, Some(next_step))
}
