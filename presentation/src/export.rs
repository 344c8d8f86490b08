//! The phrases of an export's review.

use counterfoil::export::{ExportReview, Step};
use counterfoil::{ExportReport, Severity};

use crate::counted;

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

/// The record versions that a successor gained or lost.
pub fn versions(ids: &Option<Vec<String>>) -> String {
    match ids.as_deref() {
        None => "unknown, since a context is missing or there are too many to compare".into(),
        Some([]) => "none".into(),
        Some(ids) => ids.join(", "),
    }
}
