//! A review for a person, and the phrases that the page shares with it.

use std::io::{self, Write};

use counterfoil::{ExportReport, ExportReview, Payloads, ReviewedObject, Severity, Step, Succession};

use crate::output::{self, BOLD, Safe, counted};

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

/// What was reviewed, in one sentence.
pub fn extent(report: &ExportReport) -> String {
    let Some(events) = report.event_count else { return "The export did not verify, so it was not reviewed.".into() };
    let warnings = report.findings.iter().filter(|finding| finding.severity == Severity::Warning).count();
    format!("{} verified, with {} to explain.", counted(events, "event"), counted(warnings, "warning"))
}

/// What ties the review to one export and one key.
pub fn basis(review: &ExportReview) -> Vec<(&'static str, String)> {
    let report = &review.report;
    let root = report.through_revision.zip(report.chain_root.as_ref());
    let facts = [
        ("Application", report.application_id.clone()),
        ("Orchestration", report.orchestration_id.clone()),
        ("Exported at", review.exported_at.clone()),
        ("Key", report.key_id.clone()),
        ("Content digest", report.content_digest.clone()),
        ("Root to keep", root.map(|(revision, hash)| format!("{revision}:{hash}"))),
        ("Recording boundary", review.recording_boundary.as_ref().map(ToString::to_string)),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

pub fn stated(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or("(not stated)")
}

/// How a step stands among the others.
pub fn marks(step: &Step) -> Vec<String> {
    let paired = step.paired_revision.map(|revision| format!("pairs with {revision}"));
    let states = [(step.halted, "halted"), (step.backfilled, "backfilled")];
    paired.into_iter().chain(states.iter().filter(|(holds, _)| *holds).map(|(_, state)| state.to_string())).collect()
}

/// What a step names, as pairs of a name and its value.
pub fn details(step: &Step) -> Vec<(&str, String)> {
    let call = step.tool_call.iter().flat_map(|call| {
        [
            ("tool", &call.tool),
            ("authority", &call.authority_decision),
            ("principal", &call.principal),
            ("outcome", &call.outcome),
            ("observation", &call.observation),
            ("invocation", &call.invocation_id),
        ]
    });
    let references = step.references.iter().map(|reference| {
        let remark = if reference.found { reference.label.as_deref() } else { Some("missing") };
        let remark = remark.map(|remark| format!(" ({remark})")).unwrap_or_default();
        (reference.member.as_str(), format!("{}{remark}", reference.id))
    });
    let operator = [("operator", &step.operator_identity), ("request", &step.operator_request_id)];
    let own = call.chain(operator).filter_map(|(name, value)| Some((name, value.clone()?)));
    own.chain(references).collect()
}

pub fn step_lines(step: &Step) -> Vec<String> {
    let (time, event_type, actor) = (stated(&step.occurred_at), stated(&step.event_type), stated(&step.actor));
    let remarks = marks(step).into_iter().chain(step.warnings.iter().map(|code| format!("warning {code}")));
    let remarks: String = remarks.map(|remark| format!("  [{remark}]")).collect();
    let payload = step.payload.iter().map(|payload| ("payload", payload.to_string()));
    let details = details(step).into_iter().chain(payload).map(|(name, value)| format!("      {name}: {value}"));
    [format!("{:<3} {time}  {event_type} by {actor}{remarks}", step.revision)].into_iter().chain(details).collect()
}

/// The record versions that a successor gained or lost.
pub fn versions(ids: &Option<Vec<String>>) -> String {
    match ids.as_deref() {
        None => "unknown, since a context is missing or there are too many to compare".into(),
        Some([]) => "none".into(),
        Some(ids) => ids.join(", "),
    }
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
