//! An intent's unsigned status, against what signed evidence shows.

use crate::audit::intents::{ListedIntent, step_to_close};
use crate::audit::presence::Place;
use crate::audit::raised::{Claim, Clearing, Raised};
use crate::audit::register::Register;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::audit::transactions::pending::Horizon;
use crate::code::Code;
use crate::finding::{Severity, Verdict};
use crate::kinds::facts::IntentFacts;
use crate::kinds::intent_state::{IntentState, IntentStatus, NextStep, Resolution};
use crate::time;

/// Gives the intent if it is to be listed: an open one, or one that this input shows resolved.
pub(super) fn check_status(
    transaction: &Transaction<'_>,
    intent: &Signed<'_, IntentFacts>,
    horizon: &mut Horizon,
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
        let fault = fault(transaction, intent, "intent_open", Clearing::NotRaised);
        let fault = fault.with(Severity::Warning, Code::IntentOpen, message, intent.seen.place);
        register.raise(Raised { is_pending: horizon.is_in_grace(transaction), ..fault });
    } else {
        check_resolution(transaction, intent, register);
        if intent.facts.state != Some(IntentState::Resolved) || intent.seen.place.is_none() {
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

fn check_resolution(transaction: &Transaction<'_>, intent: &Signed<'_, IntentFacts>, register: &mut Register<'_>) {
    if intent.facts.state != Some(IntentState::Resolved) {
        return;
    }
    let beside = |proof: Option<Place>| intent.seen.place.into_iter().chain(proof);
    match (intent.facts.resolution, transaction.records.first(), transaction.completion()) {
        (Some(Resolution::NotExecuted), Some(record), _) => {
            let message =
                "a person stated that this intent's action did not run, and signed evidence says that it did.";
            let fault = fault(transaction, intent, "resolved_against_record", Clearing::NotRaised);
            register.raise(fault.with(Severity::Warning, Code::StatusIrregular, message, beside(record.seen.place)));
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
                beside(completion.seen.place),
            ));
        }
        (Some(Resolution::Executed), None, Some(completion)) => {
            let message =
                format!("{} ran and was resolved by a person. No Trust Record says what it did.", transaction.label());
            let fault = fault(transaction, intent, "resolved_unrecorded", Clearing::EvidenceArrives);
            let fault = fault.with(Severity::Warning, Code::TrustRecordMissing, message, beside(completion.seen.place));
            register.raise_unless_claimed(fault, &[Claim::Record(transaction.any_id().clone())]);
        }
        _ => {}
    }
}

fn fault(transaction: &Transaction<'_>, intent: &Signed<'_, IntentFacts>, cause: &str, clearing: Clearing) -> Raised {
    Raised::new(
        transaction.fault_id(cause).digests([intent.content]).finish(),
        transaction.about(intent.time),
        clearing,
    )
}
