//! The audit as one self-contained page. The template escapes all that it is given.

use std::collections::HashSet;
use std::io::{self, Write};

use askama::Template;
use counterfoil::{AuditFinding, AuditReport, InputDigest, Moment, OpenIntent, ResolvedIntent, Severity, Source};

use super::chain_picture::{self, ChainPicture};
use super::summary::{self, action, sources};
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
    findings: Section<&'a AuditFinding>,
    chains: Section<ChainPicture>,
    open_intents: Section<&'a OpenIntent>,
    resolved_intents: Section<&'a ResolvedIntent>,
    timelines: Section<&'a [Moment]>,
    inputs: Section<&'a InputDigest>,
    skipped: Section<&'a String>,
}

pub fn write(out: &mut dyn Write, report: &AuditReport) -> io::Result<()> {
    let no_detail = Default::default();
    let detail = report.detail.as_ref().unwrap_or(&no_detail);
    let mut chains: Vec<_> = detail.chains.iter().collect();
    chains.sort_by_key(|chain| (chain.breaks.is_empty(), chain.id.kind == counterfoil::ChainKind::Authorization));
    let flagged = report.findings.iter().filter(|finding| finding.severity != Severity::Note);
    let flagged: HashSet<&Source> = flagged.flat_map(|finding| &finding.sources).collect();
    let transactions = detail
        .timeline
        .chunk_by(|one, other| one.subject.business_transaction_id == other.subject.business_transaction_id);
    let mut timelines: Vec<_> = transactions.collect();
    timelines.sort_by_cached_key(|moments| {
        (!moments.iter().any(|moment| flagged.contains(&moment.source)), &moments[0].subject.time)
    });

    let finding_line = |f: &AuditFinding| {
        vec![format!("{} {} {} {}  {}", f.severity, f.code, f.path, f.message, sources(&f.sources, MAX_SOURCES))]
    };
    let chain_line = |chain: &counterfoil::ChainShape| {
        vec![format!(
            "{}  {}  {}",
            chain.id,
            chain_picture::range(chain.first, chain.last),
            chain_picture::faults(chain)
        )]
    };
    let page = Page {
        report,
        errors: report.findings.iter().filter(|finding| finding.severity == Severity::Error).count(),
        options: serde_json::to_string(&report.options)?.replace(',', ", "),
        findings: Section::new(&report.findings, MAX_ROWS, |row| row, finding_line),
        chains: Section::new(chains, MAX_ROWS / 2, ChainPicture::of, chain_line),
        open_intents: Section::new(
            &report.open_intents,
            MAX_ROWS,
            |row| row,
            |row| vec![format!("{}  {}", summary::open_intent(row), row.request)],
        ),
        resolved_intents: Section::new(
            &report.resolved_intents,
            MAX_ROWS,
            |row| row,
            |row| vec![summary::resolved_intent(row)],
        ),
        timelines: Section::new(timelines, MAX_TIMELINES, |row| row, timeline_lines),
        inputs: Section::new(
            &report.inputs,
            MAX_ROWS,
            |row| row,
            |input| vec![format!("{}  {}", input.sha256, input.file)],
        ),
        skipped: Section::new(&report.skipped, MAX_ROWS / 10, |row| row, |file| vec![file.clone()]),
    };
    page.write_into(out)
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
