//! A review for a person, and the phrases that the page shares with it.

use std::io::{self, Write};

use counterfoil::Payloads;
use counterfoil::export::{ExportReview, ReviewedObject, Step, Succession};
pub use counterfoil_presentation::export::{basis, details, extent, marks, stated, versions};

use crate::output::{self, BOLD, Safe};

pub const HIDDEN: &str = "Prompts, records, tool arguments and responses are left out. --payloads includes them.";

pub fn write(out: &mut impl Write, review: &ExportReview, payloads: Payloads) -> io::Result<()> {
    let report = &review.report;
    writeln!(out, "{}  {}", output::headline(report.verdict), extent(report))?;
    basis(review).iter().try_for_each(|(name, value)| writeln!(out, "  {name}: {}", Safe(value)))?;
    if !report.findings.is_empty() {
        writeln!(out, "\n{BOLD}Findings{BOLD:#}")?;
    }
    for finding in &report.findings {
        output::write_finding(out, finding.severity, finding.code, &finding.path, &finding.message)?;
    }
    if !report.valid {
        return Ok(());
    }
    write_section(out, "Timeline", review.timeline.iter().map(step_lines))?;
    write_section(out, "Successions", review.successions.iter().map(succession_lines))?;
    write_section(out, "Collections", review.objects.iter().map(object_lines))?;
    if payloads == Payloads::Hidden {
        writeln!(out, "\n{HIDDEN}")?;
    }
    writeln!(out, "\nA verified export does not show:")?;
    review.not_shown.iter().try_for_each(|limit| writeln!(out, "  - {limit}"))
}

fn write_section(
    out: &mut impl Write,
    title: &str,
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) -> io::Result<()> {
    if rows.len() > 0 {
        writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    }
    rows.flatten().try_for_each(|line| writeln!(out, "  {}", Safe(line)))
}

pub fn step_lines(step: &Step) -> Vec<String> {
    let (time, event_type, actor) = (stated(&step.occurred_at), stated(&step.event_type), stated(&step.actor));
    let remarks = marks(step).into_iter().chain(step.warnings.iter().map(|code| format!("warning {code}")));
    let remarks: String = remarks.map(|remark| format!("  [{remark}]")).collect();
    let payload = step.payload.iter().map(|payload| ("payload", payload.to_string()));
    let details = details(step).into_iter().chain(payload).map(|(name, value)| format!("      {name}: {value}"));
    [format!("{:<3} {time}  {event_type} by {actor}{remarks}", step.revision)].into_iter().chain(details).collect()
}

pub fn succession_lines(succession: &Succession) -> Vec<String> {
    let (before, after) = (stated(&succession.predecessor_context_id), stated(&succession.successor_context_id));
    vec![
        stated(&succession.id).to_owned(),
        format!("    context {before} to {after}"),
        format!("    record versions gained: {}", versions(&succession.gained)),
        format!("    record versions lost: {}", versions(&succession.lost)),
    ]
}

pub fn object_lines(object: &ReviewedObject) -> Vec<String> {
    vec![format!("{} {}", object.collection, stated(&object.id)), format!("    {}", object.content)]
}
