//! The audit as one self-contained page. The template escapes all that it is given.

use std::collections::BTreeMap;
use std::io::{self, Write};

use askama::Template;
use counterfoil::ledger::TransactionStory;
use counterfoil::{AuditReport, ChainKind, Ledger};
use counterfoil_presentation::activity_chart::ActivityChart;
use counterfoil_presentation::chain_picture::ChainPicture;
use counterfoil_presentation::html::{Section, text};
use counterfoil_presentation::labels;
use counterfoil_presentation::view::{
    AuditView, FaultGroupView, FaultLine, FindingLine, InputLine, List, OpenIntentLine, ResolvedIntentLine,
};

use crate::output::Safe;

const MAX_ROWS: usize = 200;
const MAX_STORIES: usize = 50;

#[derive(Template)]
#[template(path = "audit.html")]
struct Page<'a> {
    report: &'a AuditReport,
    view: &'a AuditView<'a>,
    fault_groups: Vec<FaultSection<'a>>,
    findings: Section<&'a FindingLine<'a>>,
    damaged_chains: Section<&'a ChainPicture>,
    intact_chains: BTreeMap<ChainKind, ChainTotal>,
    open_intents: Section<&'a OpenIntentLine<'a>>,
    resolved_intents: Section<&'a ResolvedIntentLine<'a>>,
    chart: Option<&'a ActivityChart>,
    stories: Section<TransactionStory>,
    inputs: Section<&'a InputLine<'a>>,
    skipped: Section<&'a &'a str>,
}

struct FaultSection<'a> {
    title: &'static str,
    meaning: &'static str,
    faults: Section<&'a FaultLine<'a>>,
}

#[derive(Default)]
struct ChainTotal {
    chains: u64,
    positions: u64,
}

pub fn write(out: &mut dyn Write, ledger: &Ledger) -> io::Result<()> {
    let view = &AuditView::of(ledger, usize::MAX);
    let page = Page {
        report: ledger.audit(),
        view,
        fault_groups: view.fault_groups.iter().map(fault_section).collect(),
        findings: section(&view.findings, MAX_ROWS, |it| {
            format!("{} {} {}  {}", it.severity, it.code, it.message, it.place)
        }),
        damaged_chains: section(&view.damaged_chains, MAX_ROWS / 2, |it| {
            format!("{}  {}  {}", it.name, it.extent, it.faults)
        }),
        intact_chains: intact_chains_by_kind(ledger.audit()),
        open_intents: section(&view.open_intents, MAX_ROWS, |it| {
            format!("{}  {}  {}  {}", it.transaction, it.state, it.action, it.request)
        }),
        resolved_intents: section(&view.resolved_intents, MAX_ROWS, |it| {
            format!("{}  {}: {}", it.transaction, it.action, it.statement)
        }),
        chart: view.chart.as_ref().map(|chart| &chart.geometry),
        stories: Section::new(ledger.stories(), MAX_STORIES, |row| row, story_lines),
        inputs: section(&view.inputs, MAX_ROWS, |it| format!("{}  {}  {}", it.sha256, it.file, text(&it.stamp))),
        skipped: section(&view.skipped, MAX_ROWS / 10, ToString::to_string),
    };
    page.write_into(out)
}

fn section<Row>(list: &List<Row>, most: usize, line: impl Fn(&Row) -> String) -> Section<&Row> {
    Section::new(&list.rows, most, |row| row, |row| vec![line(row)])
}

fn fault_section<'a>(group: &'a FaultGroupView<'a>) -> FaultSection<'a> {
    let line = |FaultLine { id, subject, severity, code, message, place, acceptance, .. }: &FaultLine<'_>| {
        format!("{id}  {}  {severity} {code} {message}  {place}  {}", text(subject), text(acceptance))
    };
    FaultSection { title: group.title, meaning: group.meaning, faults: section(&group.faults, MAX_ROWS, line) }
}

fn intact_chains_by_kind(report: &AuditReport) -> BTreeMap<ChainKind, ChainTotal> {
    let mut totals: BTreeMap<ChainKind, ChainTotal> = BTreeMap::new();
    for chain in report.detail.iter().flat_map(|detail| &detail.chains).filter(|chain| chain.breaks.is_empty()) {
        let total = totals.entry(chain.id.kind).or_default();
        total.chains += 1;
        total.positions += chain.last - chain.first + 1;
    }
    totals
}

fn story_lines(told: TransactionStory) -> Vec<String> {
    let id = told.row.business_transaction_id.or(told.row.authorization_id).unwrap_or_default();
    let items = told.timeline.iter().map(|item| format!("  {}  {}  {}", text(&item.time), item.kind, item.source));
    let story = told.story.lines().map(|paragraph| format!("  {paragraph}"));
    [id].into_iter().chain(story).chain(items).collect()
}
