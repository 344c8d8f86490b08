//! The audit as one self-contained page. The template escapes all that it is given.

use std::collections::BTreeMap;
use std::io::{self, Write};

use askama::Template;
use counterfoil::audit::{AuditFinding, ChainShape, InputDigest, OpenIntent, ResolvedIntent};
use counterfoil::ledger::TransactionStory;
use counterfoil::{AuditReport, ChainKind, Fault, Ledger, Severity};

use super::activity_chart::ActivityChart;
use super::chain_picture::{self, ChainPicture};
use super::wording::{self, FaultGroup};
use crate::ledger::labels;
use crate::output::Safe;
use crate::page::{Section, text};

const MAX_ROWS: usize = 200;
const MAX_STORIES: usize = 50;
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
    chart: Option<ActivityChart>,
    stories: Section<TransactionStory>,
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

pub fn write(out: &mut dyn Write, ledger: &Ledger) -> io::Result<()> {
    let report = ledger.audit();
    let no_detail = Default::default();
    let detail = report.detail.as_ref().unwrap_or(&no_detail);
    let (intact, damaged): (Vec<_>, Vec<_>) = detail.chains.iter().partition(|chain| chain.breaks.is_empty());
    let open_line = |row| vec![format!("{}  {}", wording::open_intent(row), row.request)];
    let resolved_line = |row| vec![wording::resolved_intent(row)];
    let input_line = |input: &InputDigest| vec![wording::input(input)];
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
        chart: ActivityChart::of(&ledger.activity()),
        stories: Section::new(ledger.stories(), MAX_STORIES, |row| row, story_lines),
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

fn story_lines(told: TransactionStory) -> Vec<String> {
    let id = told.row.business_transaction_id.or(told.row.authorization_id).unwrap_or_default();
    let items = told.timeline.iter().map(|item| format!("  {}  {}  {}", text(&item.time), item.kind, item.source));
    let story = told.story.lines().map(|paragraph| format!("  {paragraph}"));
    [id].into_iter().chain(story).chain(items).collect()
}
