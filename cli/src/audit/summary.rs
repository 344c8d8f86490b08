//! The answer of `audit` for a person.

use std::collections::HashMap;
use std::io::{self, Write};

use counterfoil::audit::AuditFinding;
use counterfoil::{AuditReport, Code, Fault, Severity};

use super::wording;
use crate::omissions::Omissions;
use crate::output::{self, BOLD, Safe};

const MAX_SHOWN: usize = 20;
const MAX_SOURCES_SHOWN: usize = 3;

pub fn write(out: &mut impl Write, report: &AuditReport) -> io::Result<()> {
    writeln!(out, "{}  {}", output::headline(report.verdict), Safe(wording::scope(report)))?;
    wording::overview(report).iter().try_for_each(|line| writeln!(out, "{line}"))?;

    let findings = SortedFindings::of(report);
    for group in wording::fault_groups(report) {
        let title = format!("{} faults: {}", group.title, group.meaning);
        // Whatever is excused is named, however much there is of it.
        let most = if group.faults.iter().any(|fault| fault.acceptance.is_some()) { usize::MAX } else { MAX_SHOWN };
        write_section(out, &title, &group.faults, most, |out, fault| write_fault(out, fault, findings.path_of(fault)))?;
    }
    write_section(out, "Other findings", &findings.others, MAX_SHOWN, write_finding)?;
    write_intents(out, report)?;
    write_section(out, "Notes", &findings.notes, MAX_SHOWN, write_finding)?;
    output::write_paragraph(out, &Omissions { skipped: report.skipped.clone(), ..Omissions::default() }.lines())?;
    output::write_paragraph(out, &wording::states(report))?;
    if report.valid {
        writeln!(out, "\nA passing audit does not prove:")?;
        AuditReport::NOT_PROVED.iter().try_for_each(|limit| writeln!(out, "  - {limit}"))?;
    }
    Ok(())
}

/// The findings, apart from those that a fault repeats word for word.
struct SortedFindings<'a> {
    others: Vec<&'a AuditFinding>,
    notes: Vec<&'a AuditFinding>,
    /// The paths of the findings that faults repeat.
    paths: HashMap<(Code, &'a str), Vec<&'a str>>,
}

impl<'a> SortedFindings<'a> {
    fn of(report: &'a AuditReport) -> Self {
        let paths = report.faults.iter().map(|fault| ((fault.code, &*fault.message), Vec::new())).collect();
        let mut sorted = Self { others: Vec::new(), notes: Vec::new(), paths };
        for finding in &report.findings {
            match sorted.paths.get_mut(&(finding.code, &finding.message)) {
                Some(paths) => paths.push(&finding.path),
                None if finding.severity == Severity::Note => sorted.notes.push(finding),
                None => sorted.others.push(finding),
            }
        }
        // Those about the whole audit come first, where the notes on single items cannot crowd them out.
        sorted.notes.sort_by_key(|note| !note.sources.is_empty());
        sorted
    }

    /// Empty unless there is only one that it could be.
    fn path_of(&self, fault: &'a Fault) -> &str {
        match self.paths.get(&(fault.code, &fault.message)).map(Vec::as_slice) {
            Some([only]) => only,
            _ => "",
        }
    }
}

pub fn write_fault(out: &mut impl Write, fault: &Fault, path: &str) -> io::Result<()> {
    output::write_finding(out, fault.severity, fault.code, path, &fault.message)?;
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
