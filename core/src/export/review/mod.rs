//! Reconstructs the workflow that a verified export records.

mod catalogue;
mod model;
mod pairs;

pub use model::{ExportReview, JsonText, Payloads, Reference, ReviewedObject, Step, Succession, ToolCall};

use super::ExportReport;
use super::layout::{Actor, Event, Export, Meaning};
use super::options::Request;
use crate::json::Value;
use crate::{Code, Finding, Severity};
use catalogue::Catalogue;
use pairs::Pairs;

const MAX_WORD_BYTES: usize = 100;

pub(super) fn run(
    export: &Export<'_>,
    report: ExportReport,
    request: &Request<'_>,
    payloads: Payloads,
) -> ExportReview {
    let mut review = ExportReview::from(report);
    let catalogue = Catalogue::of(export, &mut review.report.findings);
    let mut timeline = Timeline::default();
    for (event, entry) in export.events().zip(export.entries()) {
        let step = Step { backfilled: entry.is_backfilled() == Some(true), ..describe(event, &catalogue, payloads) };
        timeline.add(step, event);
    }
    review.timeline = timeline.finish(export, &mut review.report.findings);
    review.successions = catalogue.successions(export, &mut review.report.findings);
    if payloads == Payloads::Shown {
        let objects = export.items().map(|item| ReviewedObject {
            collection: item.collection,
            id: item.id().map(shown),
            content: JsonText(item.value.to_text()),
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

/// A value that should be a label or an id. An object or array may hold content, so it stays in the payload.
fn shown(value: Value<'_>) -> String {
    match value.as_str() {
        Some(text) => text.into_owned(),
        None if value.is_object() => "{...}".to_owned(),
        None if value.is_array() => "[...]".to_owned(),
        None => value.to_text(),
    }
}

/// A tool call's name, decision or outcome. Anything but a short word, such as an error's text, may hold content.
fn shown_word(value: Value<'_>) -> String {
    let named = ["name", "decision", "id"].iter().find_map(|member| value.get(member));
    let is_word = |text: &String| text.len() <= MAX_WORD_BYTES && !text.contains(char::is_whitespace);
    Some(shown(named.unwrap_or(value))).filter(is_word).unwrap_or_else(|| "(in the payload)".to_owned())
}

/// What an event says by itself.
fn describe(event: Event<'_>, catalogue: &Catalogue<'_>, payloads: Payloads) -> Step {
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
        references: event.links().map(|link| catalogue.follow(link)).collect(),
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

/// The steps so far, and what is still open among them.
#[derive(Default)]
struct Timeline {
    steps: Vec<Step>,
    warnings: Vec<(usize, Code, String)>,
    requests: Pairs,
    calls: Pairs,
    halt: Option<usize>,
}

impl Timeline {
    fn add(&mut self, step: Step, event: Event<'_>) {
        let index = self.steps.len();
        for reference in step.references.iter().filter(|reference| !reference.found) {
            let message = format!("its `{}` names nothing in `{}`.", reference.member, reference.collection);
            self.warnings.push((index, Code::ReferenceMissing, message));
        }
        self.steps.push(step);
        match event.actor() {
            Some(Actor::Model | Actor::Tool) if !(event.has_role() && event.has_context()) => {
                self.warn(index, Code::ContextMissing, "a model or tool acted without a recorded role and context.");
            }
            Some(Actor::System) if event.has_context() => {
                self.warn(index, Code::ContextUnexpected, "a system event claims a context, which only models have.");
            }
            None => self.warn(index, Code::MalformedRecord, "its actor is not model, tool, operator or system."),
            _ => {}
        }
        match event.meaning() {
            Some(Meaning::RequestStarted) => self.requests.open(event.request_id(), index),
            Some(Meaning::RequestCompleted) => match self.requests.close(event.request_id()) {
                Some(started) => self.pair(started, index),
                None => self.warn(index, Code::RequestUnmatched, "a request completed without a started receipt."),
            },
            Some(Meaning::ToolIntent) => self.calls.open(event.call().invocation_id, index),
            Some(Meaning::ToolOutcome) => self.add_outcome(event, index),
            Some(Meaning::Halted) => self.halt = self.halt.or(Some(index)),
            Some(Meaning::Resumed) => self.halt.take().into_iter().for_each(|halt| self.pair(halt, index)),
            None => {}
        }
        self.steps[index].halted = self.halt.is_some();
    }

    fn add_outcome(&mut self, event: Event<'_>, index: usize) {
        let call = event.call();
        match self.calls.close(call.invocation_id) {
            Some(intent) => self.pair(intent, index),
            None => self.warn(index, Code::ToolIntentMissing, "no earlier tool intent was waiting for this outcome."),
        }
        if !call.was_observed() {
            let message = "no response is recorded as observed, so the call may or may not have taken effect. No \
                           later event settles that: check the target system.";
            self.warn(index, Code::OutcomeUncertain, message);
        }
        if call.is_partial() {
            self.warn(index, Code::ObservationPartial, "the tool's response was not recorded in full.");
        }
    }

    fn pair(&mut self, first: usize, second: usize) {
        self.steps[first].paired_revision = Some(self.steps[second].revision);
        self.steps[second].paired_revision = Some(self.steps[first].revision);
    }

    fn warn(&mut self, index: usize, code: Code, message: &str) {
        self.warnings.push((index, code, message.to_owned()));
    }

    fn finish(mut self, export: &Export<'_>, findings: &mut Vec<Finding>) -> Vec<Step> {
        for (index, event) in export.events().enumerate() {
            if event.request_id().is_some_and(|id| !self.requests.meet(id)) {
                self.warn(index, Code::RequestUnmatched, "its request has neither a started nor a completed receipt.");
            }
        }
        // An export is a snapshot taken before its own request completes.
        if let Some(id) = export.request_id() {
            self.requests.excuse(id);
        }
        for index in std::mem::take(&mut self.requests).unclosed() {
            let message = "this request has no completed receipt. Ask why, and do not take it to have succeeded.";
            self.warn(index, Code::RequestUnmatched, message);
        }
        for index in std::mem::take(&mut self.calls).unclosed() {
            let message =
                "this tool intent has no outcome, so the call may or may not have run. Check the target system.";
            self.warn(index, Code::ToolOutcomeMissing, message);
        }
        self.warnings.sort();
        self.warnings.dedup();
        for (index, code, message) in self.warnings {
            let step = &mut self.steps[index];
            if !step.warnings.contains(&code) {
                step.warnings.push(code);
            }
            let message = format!("revision {}: {message}", step.revision);
            findings.push(Finding::new(Severity::Warning, code, Event::path(index), message));
        }
        self.steps
    }
}
