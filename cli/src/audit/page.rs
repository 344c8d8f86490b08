//! The audit as one self-contained page. The template escapes all that it is given.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use askama::Template;
use counterfoil::{
    AuditFinding, AuditReport, ChainKind, ChainShape, Fault, InputDigest, Moment, OpenIntent, ResolvedIntent, Severity,
    Source,
};

use super::chain_picture::{self, ChainPicture};
use super::wording::{self, FaultGroup, action};
use crate::output::Safe;
use crate::page::Section;

const MAX_ROWS: usize = 200;
const MAX_TIMELINES: usize = 50;
const MAX_SOURCES: usize = 10;

#[derive(Template)]
#[template(path = "audit.html")]
struct Page<'a> {
    report: &'a AuditReport,
    errors: usize,
    options: String,
    fault_groups: Vec<FaultSection<'a>>,
    findings: Section<&'a AuditFinding>,
    damaged_chains: Section<ChainPicture>,
    intact_chains: BTreeMap<ChainKind, ChainTotal>,
    open_intents: Section<&'a OpenIntent>,
    resolved_intents: Section<&'a ResolvedIntent>,
    timelines: Section<&'a [Moment]>,
    inputs: Section<&'a InputDigest>,
    skipped: Section<&'a String>,
}

struct FaultSection<'a> {
    title: &'static str,
    meaning: &'static str,
    faults: Section<&'a Fault>,
}

#[derive(Default)]
struct ChainTotal {
    chains: u64,
    positions: u64,
}

pub fn write(out: &mut dyn Write, report: &AuditReport) -> io::Result<()> {
    let no_detail = Default::default();
    let detail = report.detail.as_ref().unwrap_or(&no_detail);
    let (intact, damaged): (Vec<_>, Vec<_>) = detail.chains.iter().partition(|chain| chain.breaks.is_empty());
    let open_line = |row| vec![format!("{}  {}", wording::open_intent(row), row.request)];
    let resolved_line = |row| vec![wording::resolved_intent(row)];
    let input_line = |input: &InputDigest| vec![format!("{}  {}", input.sha256, input.file)];
    let page = Page {
        report,
        errors: report.faults.iter().filter(|fault| fault.severity == Severity::Error).count(),
        options: serde_json::to_string(&report.options)?.replace(',', ", "),
        fault_groups: wording::fault_groups(report).into_iter().map(fault_section).collect(),
        findings: Section::new(&report.findings, MAX_ROWS, |row| row, finding_line),
        damaged_chains: Section::new(damaged, MAX_ROWS / 2, ChainPicture::of, chain_line),
        intact_chains: totals_by_kind(&intact),
        open_intents: Section::new(&report.open_intents, MAX_ROWS, |row| row, open_line),
        resolved_intents: Section::new(&report.resolved_intents, MAX_ROWS, |row| row, resolved_line),
        timelines: Section::new(timelines(report, &detail.timeline), MAX_TIMELINES, |row| row, timeline_lines),
        inputs: Section::new(&report.inputs, MAX_ROWS, |row| row, input_line),
        skipped: Section::new(&report.skipped, MAX_ROWS / 10, |row| row, |file| vec![file.clone()]),
    };
    page.write_into(out)
}

fn fault_section(FaultGroup { title, meaning, faults }: FaultGroup<'_>) -> FaultSection<'_> {
    FaultSection { title, meaning, faults: Section::new(faults, MAX_ROWS, |row| row, fault_line) }
}

fn totals_by_kind(chains: &[&ChainShape]) -> BTreeMap<ChainKind, ChainTotal> {
    let mut totals: BTreeMap<ChainKind, ChainTotal> = BTreeMap::new();
    for chain in chains {
        let total = totals.entry(chain.id.kind).or_default();
        total.chains += 1;
        total.positions += chain.last - chain.first + 1;
    }
    totals
}

/// Each transaction's items. The transactions with faults come first.
fn timelines<'a>(report: &AuditReport, moments: &'a [Moment]) -> Vec<&'a [Moment]> {
    let faulty_items: HashSet<&Source> = report.faults.iter().flat_map(|fault| &fault.sources).collect();
    let faulty_ids: HashSet<_> = report.faults.iter().map(|fault| &fault.business_transaction_id).collect();
    let is_faulty = |moment: &Moment| {
        faulty_items.contains(&moment.source) || faulty_ids.contains(&moment.subject.business_transaction_id)
    };
    let is_same =
        |one: &Moment, other: &Moment| one.subject.business_transaction_id == other.subject.business_transaction_id;
    let mut timelines: Vec<_> = moments.chunk_by(is_same).collect();
    timelines.sort_by_cached_key(|moments| (!moments.iter().any(is_faulty), &moments[0].subject.time));
    timelines
}

fn fault_line(fault: &Fault) -> Vec<String> {
    let Fault { id, severity, code, message, .. } = fault;
    let (subject, acceptance) =
        (wording::subject(fault).unwrap_or_default(), wording::acceptance(fault).unwrap_or_default());
    let sources = wording::sources_of_fault(fault, MAX_SOURCES);
    vec![format!("{id}  {subject}  {severity} {code} {message}  {sources}  {acceptance}")]
}

fn finding_line(finding: &AuditFinding) -> Vec<String> {
    let counterfoil::Finding { severity, code, path, message, .. } = &finding.finding;
    vec![format!("{severity} {code} {path} {message}  {}", finding_sources(finding))]
}

fn finding_sources(finding: &AuditFinding) -> String {
    wording::sources(&finding.sources, finding.source_count, MAX_SOURCES)
}

fn chain_line(chain: &ChainShape) -> Vec<String> {
    let extent = chain_picture::range(chain.first, chain.last);
    vec![format!("{}  {extent}  {}", chain.id, chain_picture::faults(chain))]
}

fn timeline_lines(moments: &[Moment]) -> Vec<String> {
    let line = |Moment { kind, subject, source, .. }: &Moment| {
        let what = action(&subject.action, &subject.target);
        format!("  {}  {kind}  {}  {what}  {source}", text(&subject.time), text(&subject.outcome))
    };
    [text(&moments[0].subject.business_transaction_id).to_string()]
        .into_iter()
        .chain(moments.iter().map(line))
        .collect()
}

fn text(optional: &Option<String>) -> Safe<&str> {
    Safe(optional.as_deref().unwrap_or_default())
}
