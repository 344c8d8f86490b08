//! An intent's unsigned status, against what signed evidence shows.

use crate::audit::found_fault::{Claim, Clearing, FoundFault};
use crate::audit::intents::{ListedIntent, step_to_close};
use crate::audit::presence::Place;
use crate::audit::register::Register;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::audit::transactions::pending::AbsenceRule;
use crate::code::Code;
use crate::finding::{Severity, Verdict};
use crate::kinds::facts::IntentFacts;
use crate::kinds::intent_state::{IntentState, IntentStatus, NextStep, Resolution};
use crate::time;

/// Gives the intent if it is to be listed: an open one, or one that this input shows resolved.
pub(super) fn check_status(
    transaction: &Transaction<'_>,
    intent: &Signed<'_, IntentFacts>,
    rule: &mut AbsenceRule,
    register: &mut Register<'_>,
) -> Option<ListedIntent> {
    let has_trust_record = !transaction.records.is_empty();
    if let Some(step) = step_to_close(intent.facts.state, has_trust_record) {
        let cause = match (step, transaction.completion()) {
            (NextStep::Finalize, _) => "its result is known",
            (_, Some(_)) => "has no Trust Record, though signed events show that it ran",
            (_, None) => "its outcome is unknown",
        };
        let message = format!("the intent is open and {cause}. {}", step.advice());
        let fault = fault(transaction, intent, "intent_open", Clearing::NotFoundAgain);
        let fault = fault.with(Severity::Warning, Code::IntentOpen, message, intent.presence.place);
        register.raise(fault.pending_if(rule.is_in_grace(transaction)));
    } else {
        check_resolution(transaction, intent, rule, register);
        if intent.facts.state != Some(IntentState::Resolved) || intent.presence.place.is_none() {
            return None;
        }
    }
    let mut text = intent.facts.text.as_deref().cloned().unwrap_or_default();
    text.created_at = text.created_at.or_else(|| time::spell_millis(intent.time?));
    let earlier_status = |state| IntentStatus { state, resolution: intent.facts.resolution, ..IntentStatus::default() };
    text.status = text.status.or(intent.facts.state.map(earlier_status));
    Some(ListedIntent {
        transaction: transaction.any_id().to_string(),
        text,
        has_trust_record,
        verdict: Verdict::Valid,
    })
}

fn check_resolution(
    transaction: &Transaction<'_>,
    intent: &Signed<'_, IntentFacts>,
    rule: &AbsenceRule,
    register: &mut Register<'_>,
) {
    if intent.facts.state != Some(IntentState::Resolved) {
        return;
    }
    let beside = |proof: Option<Place>| intent.presence.place.into_iter().chain(proof);
    match (intent.facts.resolution, transaction.records.first(), transaction.completion()) {
        (Some(Resolution::NotExecuted), Some(record), _) => {
            let message =
                "a person stated that this intent's action did not run, and signed evidence says that it did.";
            let fault = fault(transaction, intent, "resolved_against_record", Clearing::NotFoundAgain);
            register.raise(fault.with(
                Severity::Warning,
                Code::StatusIrregular,
                message,
                beside(record.presence.place),
            ));
        }
        (Some(Resolution::NotExecuted) | None, None, Some(completion)) => {
            let message = format!(
                "signed events show that {} ran, but it has no Trust Record, and the person who \
                 resolved its intent did not state EXECUTED.",
                transaction.label()
            );
            let fault = fault(transaction, intent, "status_contradicted", Clearing::EvidenceArrives);
            register.raise(fault.with(
                Severity::Error,
                Code::StatusContradicted,
                message,
                beside(completion.presence.place),
            ));
        }
        (Some(Resolution::Executed), None, Some(completion)) => {
            let message =
                format!("{} ran and was resolved by a person. No Trust Record says what it did.", transaction.label());
            let fault = fault(transaction, intent, "resolved_unrecorded", Clearing::EvidenceArrives);
            let severity = if rule.expects_every_record { Severity::Error } else { Severity::Warning };
            let fault = fault.with(severity, Code::TrustRecordMissing, message, beside(completion.presence.place));
            register.raise_unless_claimed(fault, &[Claim::Record(transaction.any_id().clone())]);
        }
        _ => {}
    }
}

fn fault(
    transaction: &Transaction<'_>,
    intent: &Signed<'_, IntentFacts>,
    cause: &str,
    clearing: Clearing,
) -> FoundFault {
    FoundFault::new(
        transaction.fault_id(cause).digests([intent.content]).finish(),
        transaction.about(intent.time),
        clearing,
    )
}
