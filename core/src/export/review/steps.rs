//! Pairs up the steps of a review, and warns of what is left open.

use std::collections::HashSet;

use crate::code::Code;
use crate::export::layout::envelope::Export;
use crate::export::layout::workflow::{Actor, ExportedEvent, Meaning};
use crate::export::review::model::Step;
use crate::export::review::pairs::Pairs;
use crate::finding::{Finding, Severity};

/// Warnings sort by their step, so that findings come in the order of the timeline.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StepWarning {
    index: usize,
    code: Code,
    message: String,
}

/// The steps so far, and what is still open among them.
#[derive(Default)]
pub(super) struct StepsSoFar {
    steps: Vec<Step>,
    warnings: Vec<StepWarning>,
    requests: Pairs,
    calls: Pairs,
    halt: Option<usize>,
}

impl StepsSoFar {
    pub(super) fn add(&mut self, step: Step, event: ExportedEvent<'_>) {
        let index = self.steps.len();
        for reference in step.references.iter().filter(|reference| !reference.found) {
            let message = format!("its `{}` names nothing in `{}`.", reference.member, reference.collection);
            self.warn(index, Code::ReferenceMissing, &message);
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
                None => self.warn(
                    index,
                    Code::RequestUnmatched,
                    "this request completed, but has no `request.started` event.",
                ),
            },
            Some(Meaning::ToolIntent) => self.calls.open(event.call().invocation_id, index),
            Some(Meaning::ToolOutcome) => self.add_outcome(event, index),
            Some(Meaning::Halted) => self.halt = self.halt.or(Some(index)),
            Some(Meaning::Resumed) => {
                if let Some(halt) = self.halt.take() {
                    self.pair(halt, index);
                }
            }
            None => {}
        }
        self.steps[index].halted = self.halt.is_some();
    }

    fn add_outcome(&mut self, event: ExportedEvent<'_>, index: usize) {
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
        self.warnings.push(StepWarning { index, code, message: message.to_owned() });
    }

    /// Once for each request, at its first event.
    fn warn_of_requests_without_receipts(&mut self, export: &Export<'_>) {
        let mut warned = HashSet::new();
        for (index, event) in export.events().enumerate() {
            let Some(id) = event.request_id().filter(|&id| !self.requests.has_met(id)) else { continue };
            let is_first_event = warned.insert(id.to_text());
            if is_first_event {
                self.warn(
                    index,
                    Code::RequestUnmatched,
                    "its request has neither a `request.started` nor a `request.completed` event.",
                );
            }
        }
    }

    pub(super) fn finish(mut self, export: &Export<'_>, findings: &mut Vec<Finding>) -> Vec<Step> {
        self.warn_of_requests_without_receipts(export);
        // An export is a snapshot taken before its own request completes.
        if let Some(id) = export.request_id() {
            self.requests.excuse(id);
        }
        for index in std::mem::take(&mut self.requests).unclosed() {
            let message =
                "this request has no `request.completed` event. Ask why, and do not assume that it succeeded.";
            self.warn(index, Code::RequestUnmatched, message);
        }
        for index in std::mem::take(&mut self.calls).unclosed() {
            let message =
                "this tool intent has no outcome, so the call may or may not have run. Check the target system.";
            self.warn(index, Code::ToolOutcomeMissing, message);
        }
        self.warnings.sort();
        self.warnings.dedup();
        for StepWarning { index, code, message } in self.warnings {
            let step = &mut self.steps[index];
            if !step.warnings.contains(&code) {
                step.warnings.push(code);
            }
            let message = format!("revision {}: {message}", step.revision);
            findings.push(Finding::new(Severity::Warning, code, ExportedEvent::path(index), message));
        }
        self.steps
    }
}
