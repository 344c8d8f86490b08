//! The review of an orchestration export.

use counterfoil::export::ExportReview;
use counterfoil::{Code, ExportOptions, ExportReport, Payloads, Severity, Verdict, review_export_offline};
use counterfoil_presentation::export::{basis, details, extent, marks, stated, versions};
use counterfoil_presentation::view::FindingLine;
use counterfoil_presentation::words;
use serde::Deserialize;
use serde_json::{Value, json};

use super::evidence::Evidence;
use super::given::Given;
use super::keys;
use super::lists::list;
use super::search::filled;

/// What the reviewer expects, as it was typed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scope {
    application: String,
    orchestration: String,
    earlier_root: String,
    payloads: bool,
}

/// `file` is the name that the page shows, which may be that of an archive's member.
pub fn review(given: &Given, file: &str, scope: &Scope) -> Result<ExportReview, String> {
    let mut options = ExportOptions::default();
    options.earlier_root = filled(&scope.earlier_root)
        .map(|root| root.parse())
        .transpose()
        .map_err(|it: counterfoil::Error| it.to_string())?;
    let export = Evidence::find(given)?.read(file, options.limits.max_export_bytes + 1)?;
    if export.len() > options.limits.max_export_bytes {
        return Ok(ExportReport::oversized(&options.limits).into());
    }
    let keys = keys::pinned(given)?;
    let payloads = if scope.payloads { Payloads::Shown } else { Payloads::Hidden };
    review_export_offline(export, &keys, scope.application.trim(), scope.orchestration.trim(), &options, payloads)
        .map_err(|error| error.to_string())
}

pub fn view(review: &ExportReview, scope: &Scope) -> Value {
    let report = &review.report;
    let (headline, next_step) = conclusion(report);
    let content = match scope.payloads {
        true => {
            "This review holds the export's prompts, records, tool arguments and responses. Guard it as you do the export."
        }
        false => "Prompts, records, tool arguments and responses are left out.",
    };
    let facts = basis(review).into_iter().filter(|_| report.valid);
    json!({
        "kind": "export",
        "verdict": report.verdict,
        "headline": headline,
        "lines": Vec::from_iter([extent(report)].into_iter().chain(report.valid.then(|| content.to_owned()))),
        "nextStep": next_step,
        "facts": Vec::from_iter(facts.map(|(label, value)| (label, words::of_json(&value)))),
        "findings": list(&report.findings, FindingLine::of),
        "steps": list(&review.timeline, |step| json!({
            "revision": step.revision,
            "title": format!("{} by {}", stated(&step.event_type), stated(&step.actor)),
            "time": stated(&step.occurred_at),
            "marks": marks(step),
            "warnings": step.warnings,
            "details": details(step),
            "payload": step.payload.as_ref().map(words::of_json),
        })),
        "successions": list(&review.successions, |succession| json!([
            ["Succession", stated(&succession.id)],
            ["From context", stated(&succession.predecessor_context_id)],
            ["To context", stated(&succession.successor_context_id)],
            ["Record versions gained", versions(&succession.gained)],
            ["Record versions lost", versions(&succession.lost)],
        ])),
        "objects": list(&review.objects, |object| {
            json!([[object.collection, stated(&object.id)], ["content", words::of_json(&object.content)]])
        }),
        "notProved": review.not_shown,
    })
}

/// A headline, and what to do.
fn conclusion(report: &ExportReport) -> (&'static str, Option<&'static str>) {
    let errors = || report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    match report.verdict {
        Verdict::Valid => ("This export is genuine", None),
        Verdict::Invalid if errors().any(|error| matches!(error.code, Code::HashMismatch | Code::SignatureInvalid)) => {
            (
                "This export was altered",
                Some(
                    "Do not rely on it. Keep this copy, and ask whoever supplied it for the original and an explanation.",
                ),
            )
        }
        Verdict::Invalid if errors().all(|error| error.code == Code::ScopeMismatch) => (
            "This is not the export that you expect",
            Some("Check the two ids that you typed. If they are right, ask for the export of that orchestration."),
        ),
        Verdict::Invalid => (
            "This export is not valid",
            Some("Do not rely on it. Confirm the key's fingerprint, and send the findings to whoever supplied it."),
        ),
        Verdict::Unverifiable => (
            "Cannot tell whether this is genuine",
            Some("It could not be checked, which is no sign that it was altered. The findings say what is in the way."),
        ),
    }
}
