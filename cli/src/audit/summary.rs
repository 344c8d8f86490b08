//! The answer of `audit` for a person.

use std::io::{self, Write};

use counterfoil::audit::{AuditFinding, InputDigest};
use counterfoil::{AuditReport, Fault, Severity};

use super::wording;
use crate::output::{self, BOLD, Safe};
use counterfoil_presentation::omissions::Omissions;

const MAX_SHOWN: usize = 20;
const MAX_SOURCES_SHOWN: usize = 3;

pub fn write(out: &mut impl Write, report: &AuditReport) -> io::Result<()> {
    writeln!(out, "{}  {}", output::headline(report.verdict), Safe(wording::scope(report)))?;
    wording::overview(report).iter().try_for_each(|line| writeln!(out, "{line}"))?;

    let others = report.findings.iter().filter(|finding| !finding.leads_fault);
    let (mut notes, others): (Vec<_>, Vec<_>) = others.partition(|finding| finding.severity == Severity::Note);
    // Those about the whole audit come first, where the notes on single items cannot crowd them out.
    notes.sort_by_key(|note| !note.sources.is_empty());
    for group in wording::fault_groups(report) {
        let title = format!("{} faults: {}", group.title, group.meaning);
        // Whatever is excused is named, however much there is of it.
        let most = if group.faults.iter().any(|fault| fault.acceptance.is_some()) { usize::MAX } else { MAX_SHOWN };
        write_section(out, &title, &group.faults, most, |out, fault| write_fault(out, fault))?;
    }
    write_section(out, "Other findings", &others, MAX_SHOWN, write_finding)?;
    write_intents(out, report)?;
    write_section(out, "Notes", &notes, MAX_SHOWN, write_finding)?;
    output::write_paragraph(out, &Omissions { skipped: report.skipped.clone(), ..Omissions::default() }.lines())?;
    let stamp_of = |input: &InputDigest| Some(format!("Stamped: {}: {}", &input.file, wording::stamp(input)?));
    output::write_paragraph(out, &report.inputs.iter().filter_map(stamp_of).collect::<Vec<_>>())?;
    output::write_paragraph(out, &wording::states(report))?;
    if report.valid {
        writeln!(out, "\nA passing audit does not prove:")?;
        AuditReport::NOT_PROVED.iter().try_for_each(|limit| writeln!(out, "  - {limit}"))?;
    }
    Ok(())
}

pub fn write_fault(out: &mut impl Write, fault: &Fault) -> io::Result<()> {
    output::write_finding(out, fault.severity, fault.code, &fault.path, &fault.message)?;
    let subject = wording::subject(fault).map(|subject| format!(", {subject}")).unwrap_or_default();
    writeln!(out, "    fault {}{}", fault.id, Safe(subject))?;
    write_sources(out, &wording::sources_of_fault(fault, MAX_SOURCES_SHOWN))?;
    wording::acceptance(fault).map_or(Ok(()), |acceptance| writeln!(out, "    {}", Safe(acceptance)))
}

fn write_finding(out: &mut impl Write, finding: &&AuditFinding) -> io::Result<()> {
    output::write_finding(out, finding.severity, finding.code, &finding.path, &finding.message)?;
    write_sources(out, &wording::sources(&finding.sources, finding.source_count, MAX_SOURCES_SHOWN))
}

fn write_sources(out: &mut impl Write, sources: &str) -> io::Result<()> {
    if sources.is_empty() { Ok(()) } else { writeln!(out, "    in {}", Safe(sources)) }
}

fn write_intents(out: &mut impl Write, report: &AuditReport) -> io::Result<()> {
    write_section(out, "Open intents", &report.open_intents, MAX_SHOWN, |out, intent| {
        writeln!(out, "  {}", Safe(wording::open_intent(intent)))?;
        writeln!(out, "    {}\n    {}", intent.next_step.advice(), intent.request)
    })?;
    let title = "Resolved by a person's unsigned statement";
    write_section(out, title, &report.resolved_intents, MAX_SHOWN, |out, intent| {
        writeln!(out, "  {}", Safe(wording::resolved_intent(intent)))
    })
}

fn write_section<W: Write, T>(
    out: &mut W,
    title: &str,
    rows: &[T],
    most: usize,
    write: impl Fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    if !rows.is_empty() {
        writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    }
    rows.iter().take(most).try_for_each(|row| write(out, row))?;
    if rows.len() > most {
        writeln!(out, "  and {} more, which --json and --html list", rows.len() - most)?;
    }
    Ok(())
}

/// The first line of a ledger's answer for a person.
pub fn write_scope(out: &mut impl Write, audit: &AuditReport) -> io::Result<()> {
    writeln!(out, "{}  {}\n", output::headline(audit.verdict), Safe(wording::scope(audit)))
}
