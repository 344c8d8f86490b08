//! The conclusions, in the words that the terminal, the web page and the workpaper share.

use counterfoil::Verdict;
use counterfoil::ledger::{ControlEntry, ControlResult, ControlStatus, ControlsReport, RowResult};

use crate::counted;

pub const AUDIT_FAILED: &str =
    "The audit of the evidence did not pass, so transactions may be missing from every population.";

pub fn headline(report: &ControlsReport) -> (Verdict, &'static str) {
    match (report.held, report.audit_verdict) {
        (true, Verdict::Valid) => (Verdict::Valid, "Every control held"),
        (true, _) => (Verdict::Invalid, "The controls held, but the audit did not pass"),
        (false, _) => (Verdict::Invalid, "Not every control held"),
    }
}

/// Such as `5 controls: 2 failed, 3 held.`
pub fn overall(report: &ControlsReport) -> String {
    let count = |status| report.controls.iter().filter(|control| control.status == status).count();
    let counts = ControlStatus::ALL.iter().map(|&status| (count(status), status)).filter(|&(count, _)| count > 0);
    let counts: Vec<String> = counts.map(|(count, status)| format!("{count} {status}")).collect();
    format!("{}: {}.", counted(report.controls.len(), "control"), counts.join(", "))
}

pub fn conclusion(control: &ControlResult) -> String {
    let standing = |entries: &[ControlEntry]| entries.iter().filter(|entry| entry.acceptance.is_none()).count();
    let (exceptions, untested) = (standing(&control.exceptions), standing(&control.untested));
    let accepted = control.exceptions.len() + control.untested.len() - exceptions - untested;
    let lead = match control.status {
        ControlStatus::Held if accepted > 0 => "The control held, apart from what was accepted.",
        ControlStatus::Held => "The control held.",
        ControlStatus::Failed => "The control failed.",
        _ => "No conclusion can be drawn yet.",
    };
    let sentences = [
        (true, lead.to_owned()),
        (true, format!("{} of {} passed.", control.passed, counted(control.population, "transaction"))),
        (exceptions > 0, format!("{} {} to be explained.", counted(exceptions, "exception"), is(exceptions))),
        (untested > 0, format!("{} could not be tested.", counted(untested, "transaction"))),
        (accepted > 0, format!("{} {} accepted.", counted(accepted, "item"), is(accepted))),
    ];
    sentences.into_iter().filter(|(applies, _)| *applies).map(|(_, it)| it).collect::<Vec<_>>().join(" ")
}

fn is(count: usize) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

/// The exceptions, and then the untested rows.
pub fn entries(control: &ControlResult) -> impl Iterator<Item = (RowResult, &ControlEntry)> {
    let exceptions = control.exceptions.iter().map(|entry| (RowResult::Exception, entry));
    exceptions.chain(control.untested.iter().map(|entry| (RowResult::Untested, entry)))
}

pub fn acceptance(entry: &ControlEntry) -> Option<String> {
    let acceptance = entry.acceptance.as_ref()?;
    let when = acceptance.at.as_ref().map(|time| format!(" ({time})")).unwrap_or_default();
    Some(format!("accepted by {}: {}{when}", acceptance.by, acceptance.reason))
}
