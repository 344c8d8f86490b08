//! An audit, as `audit --html` and the web page both show it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use counterfoil::{AuditReport, Fault, Ledger, Outcome, Verdict};
use serde::Serialize;

use super::fault::{FaultLine, FindingLine};
use super::list::List;
use crate::activity_chart::ActivityChart;
use crate::chain_picture::ChainPicture;
use crate::{audit as wording, labels, words};

/// Every execution has a short chain of its own, so only the longest are drawn.
const MAX_INTACT_CHAINS: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AuditView<'a> {
    pub verdict: Verdict,
    pub headline: &'static str,
    pub lines: Vec<String>,
    pub figures: [(&'static str, u64); 6],
    pub fault_groups: Vec<FaultGroupView<'a>>,
    pub chart: Option<Chart>,
    pub damaged_chains: List<ChainPicture>,
    pub intact_chains: List<ChainPicture>,
    pub open_intents: List<OpenIntentLine<'a>>,
    pub resolved_intents: List<ResolvedIntentLine<'a>>,
    pub findings: List<FindingLine<'a>>,
    pub inputs: List<InputLine<'a>>,
    pub skipped: List<&'a str>,
    pub states: Vec<String>,
    pub rules: Vec<(String, String)>,
    pub not_proved: &'static [&'static str],
}

#[derive(Serialize)]
pub struct FaultGroupView<'a> {
    pub title: &'static str,
    pub meaning: &'static str,
    pub faults: List<FaultLine<'a>>,
}

#[derive(Serialize)]
pub struct Chart {
    legend: Vec<LegendEntry>,
    pub geometry: ActivityChart,
}

#[derive(Serialize)]
struct LegendEntry {
    outcome: Outcome,
    label: String,
    count: u64,
}

#[derive(Serialize)]
pub struct OpenIntentLine<'a> {
    pub transaction: &'a str,
    pub time: Option<&'a str>,
    pub action: String,
    pub state: &'static str,
    pub advice: &'static str,
    pub request: &'a str,
}

#[derive(Serialize)]
pub struct ResolvedIntentLine<'a> {
    pub transaction: &'a str,
    pub time: Option<&'a str>,
    pub action: String,
    pub statement: String,
}

#[derive(Serialize)]
pub struct InputLine<'a> {
    pub file: &'a str,
    pub items: u64,
    pub sha256: &'a str,
    pub stamp: Option<String>,
}

impl<'a> AuditView<'a> {
    /// Each list has at most `most` rows.
    pub fn of(ledger: &'a Ledger, most: usize) -> Self {
        let report = ledger.audit();
        let chains = report.detail.iter().flat_map(|detail| &detail.chains);
        let (mut intact, damaged): (Vec<_>, Vec<_>) = chains.partition(|chain| chain.breaks.is_empty());
        intact.sort_by_key(|chain| Reverse(chain.last - chain.first));
        Self {
            verdict: report.verdict,
            headline: headline(report),
            lines: [vec![wording::scope(report)], wording::overview(report)].concat(),
            figures: [
                ("Transactions", ledger.rows().len() as u64),
                ("Valid items", report.counts.valid),
                ("Invalid items", report.counts.invalid),
                ("Unverifiable items", report.counts.unverifiable),
                ("Faults", report.faults.len() as u64),
                ("Open intents", report.open_intents.len() as u64),
            ],
            fault_groups: fault_groups(ledger, most),
            chart: ActivityChart::of(&ledger.activity()).map(chart),
            damaged_chains: List::of(damaged, most, ChainPicture::of),
            intact_chains: List::of(intact, MAX_INTACT_CHAINS, ChainPicture::of),
            open_intents: List::of(&report.open_intents, most, |intent| OpenIntentLine {
                transaction: &intent.business_transaction_id,
                time: intent.created_at.as_deref(),
                action: wording::action(&intent.action, &intent.target),
                state: intent.state.map_or("no status", |state| state.as_str()),
                advice: intent.next_step.advice(),
                request: &intent.request,
            }),
            resolved_intents: List::of(&report.resolved_intents, most, |intent| ResolvedIntentLine {
                transaction: &intent.business_transaction_id,
                time: intent.resolved_at.as_deref(),
                action: wording::action(&intent.action, &intent.target),
                statement: wording::statement(intent),
            }),
            findings: List::of(&report.findings, most, FindingLine::in_audit),
            inputs: List::of(&report.inputs, most, |input| InputLine {
                file: &input.file,
                items: input.items,
                sha256: &input.sha256,
                stamp: wording::stamp(input),
            }),
            skipped: List::of(&report.skipped, most, String::as_str),
            states: wording::states(report),
            rules: words::of_rules(&report.options),
            not_proved: AuditReport::NOT_PROVED,
        }
    }
}

fn headline(report: &AuditReport) -> &'static str {
    match report.verdict {
        Verdict::Valid if report.faults.is_empty() => "The audit passed",
        Verdict::Valid => "The audit passed, with warnings",
        Verdict::Invalid => "The audit failed",
        Verdict::Unverifiable => "Cannot tell whether all is genuine",
    }
}

fn fault_groups<'a>(ledger: &'a Ledger, most: usize) -> Vec<FaultGroupView<'a>> {
    let report = ledger.audit();
    let cleared: HashSet<&str> = report.cleared.iter().map(|fault| fault.id.as_str()).collect();
    let positions = positions_of_faulty_transactions(ledger);
    let line = |fault: &'a Fault| FaultLine {
        is_open: fault.acceptance.is_none() && !cleared.contains(fault.id.as_str()),
        story: fault.business_transaction_id.as_ref().and_then(|id| positions.get(id)).copied(),
        ..FaultLine::of(fault)
    };
    let view = |group: wording::FaultGroup<'a>| FaultGroupView {
        title: group.title,
        meaning: group.meaning,
        faults: List::of(group.faults, most, line),
    };
    wording::fault_groups(report).into_iter().map(view).collect()
}

fn positions_of_faulty_transactions(ledger: &Ledger) -> HashMap<String, usize> {
    let faults = ledger.audit().faults.iter().chain(&ledger.audit().cleared);
    let wanted: HashSet<&String> = faults.filter_map(|fault| fault.business_transaction_id.as_ref()).collect();
    if wanted.is_empty() {
        return HashMap::new();
    }
    let ids = ledger.rows().enumerate().filter_map(|(position, row)| Some((row.business_transaction_id?, position)));
    ids.filter(|(id, _)| wanted.contains(id)).collect()
}

fn chart(geometry: ActivityChart) -> Chart {
    let entry = |(&outcome, &count)| LegendEntry { outcome, label: labels::outcome(outcome), count };
    Chart { legend: geometry.totals.iter().map(entry).collect(), geometry }
}
