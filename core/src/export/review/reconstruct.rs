//! Reconstructs the workflow that a verified export records.

use crate::export::layout::envelope::Export;
use crate::export::layout::workflow::{ExportedEvent, Meaning};
use crate::export::options::ExportRequest;
use crate::export::report::ExportReport;
use crate::export::review::catalogue::Catalogue;
use crate::export::review::model::{ExportReview, Payloads, ReviewedObject, Step, ToolCall};
use crate::export::review::shown::{shown, shown_word};
use crate::export::review::steps::StepsSoFar;
use crate::json::verbatim::JsonText;

pub(in crate::export) fn reconstruct(
    export: &Export<'_>,
    report: ExportReport,
    request: &ExportRequest<'_>,
    payloads: Payloads,
) -> ExportReview {
    let mut review = ExportReview::from(report);
    let catalogue = Catalogue::of(export, &mut review.report.findings);
    let mut timeline = StepsSoFar::default();
    for (event, entry) in export.events().zip(export.entries()) {
        let step = Step { backfilled: entry.is_backfilled() == Some(true), ..describe(event, &catalogue, payloads) };
        timeline.add(step, event);
    }
    review.timeline = timeline.finish(export, &mut review.report.findings);
    review.successions = catalogue.successions(export, &mut review.report.findings);
    if payloads == Payloads::Shown {
        let objects = export.objects().map(|object| ReviewedObject {
            collection: object.collection,
            id: object.id().map(shown),
            content: JsonText(object.value.to_text()),
        });
        review.objects = objects.collect();
    }
    review.exported_at = Some(export.exported_at.to_string());
    review.recording_boundary = Some(JsonText(export.recording_boundary.to_text()));
    review.not_shown = not_shown(request.earlier_root.map(|(revision, _)| revision));
    review
}

fn not_shown(kept_revision: Option<u64>) -> Vec<String> {
    let rewritten = match kept_revision {
        None => "history: no earlier root was checked".to_owned(),
        Some(kept) => format!("the collections, or events after revision {kept}: the earlier root covers neither"),
    };
    let history = [format!("that whoever holds the signing key did not rewrite {rewritten}")];
    let always = [
        "that it is complete or fresh: calls outside the recording path, and later events, leave no trace in it",
        "that an observed response had any effect, or that what a model or tool stated is true",
        "that a person, and not their delegated credential, approved anything",
    ];
    always.into_iter().map(String::from).chain(history).collect()
}

/// What an event says by itself.
fn describe(event: ExportedEvent<'_>, catalogue: &Catalogue<'_>, payloads: Payloads) -> Step {
    let [event_type, actor, occurred_at, operator_identity] = event.heading().map(|value| value.map(shown));
    let call = matches!(event.meaning(), Some(Meaning::ToolIntent | Meaning::ToolOutcome)).then(|| event.call());
    Step {
        revision: event.revision().unwrap_or_default(),
        event_type,
        actor,
        occurred_at,
        operator_identity,
        operator_request_id: event.request_id().map(shown),
        backfilled: false,
        halted: false,
        paired_revision: None,
        references: event.named_objects().map(|named| catalogue.follow(named)).collect(),
        tool_call: call.map(|call| ToolCall {
            invocation_id: call.invocation_id.map(shown),
            tool: call.tool.map(shown_word),
            authority_decision: call.authority_decision.map(shown_word),
            principal: call.principal.map(shown_word),
            outcome: call.outcome.map(shown_word),
            observation: call.observation.map(shown_word),
        }),
        warnings: Vec::new(),
        payload: event.payload().filter(|_| payloads == Payloads::Shown).map(|payload| JsonText(payload.to_text())),
    }
}
