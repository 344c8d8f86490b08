//! What signed evidence shows to have happened, and another trail lacks.

use std::collections::BTreeMap;

use crate::audit::coverage::Trail;
use crate::audit::found_fault::{Claim, Clearing, FoundFault};
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::intents::step_to_close;
use crate::audit::register::Register;
use crate::audit::transactions::entry::Transaction;
use crate::audit::transactions::group::Event;
use crate::audit::transactions::pending::{Absence, AbsenceRule};
use crate::code::Code;
use crate::finding::Severity;
use crate::kinds::facts::Stage;
use crate::kinds::packed_id::PackedId;

const INTENTS_AND_RECORDS: &[Trail] = &[Trail::Intents, Trail::TrustRecords];

/// The authorizations that have any event, and whether this input has one.
pub(super) type WithEvents<'a> = BTreeMap<&'a PackedId, bool>;

/// Gives whether an absence was left unjudged, because a trail does not cover its time.
pub(super) fn check_absences(
    transaction: &Transaction<'_>,
    with_events: &WithEvents<'_>,
    rule: &mut AbsenceRule,
    register: &mut Register<'_>,
) -> bool {
    check_finalized_intent(transaction, rule, register);
    let of_sessions = match transaction.completion() {
        Some(completion) => check_completed_session(transaction, completion, rule, register),
        None => check_unfinished_session(transaction, rule, register),
    };
    [of_sessions, check_events(transaction, with_events, rule, register)].contains(&Some(Absence::Uncovered))
}

fn check_finalized_intent(transaction: &Transaction<'_>, rule: &mut AbsenceRule, register: &mut Register<'_>) {
    let finalized = transaction.intents.iter().find(|intent| intent.facts.was_finalized);
    let Some(intent) = finalized.filter(|_| transaction.records.is_empty()) else { return };
    let fault = |cause, severity, message: &str| {
        let id = transaction.fault_id(cause).finish();
        let fault = FoundFault::new(id, transaction.about(intent.time), Clearing::EvidenceArrives);
        fault.with(severity, Code::TrustRecordMissing, message, intent.presence.place)
    };
    let absence = rule.judge(transaction, &[Trail::TrustRecords], intent.time);
    if absence == Absence::NeverSupplied {
        let message = "the intent is FINALIZED, and no Trust Record was supplied to compare it with.";
        let warning = fault("finalized_uncompared", Severity::Warning, message);
        return register.raise(warning.pending_if(rule.is_in_grace(transaction)));
    }
    // The status says that the record exists, so no cover is needed.
    let message =
        format!("{} is FINALIZED, but its Trust Record was removed, not exported or not valid.", transaction.label());
    let error = fault("finalized", Severity::Error, &message).pending_if(absence == Absence::Pending);
    register.raise_unless_claimed(error, &[Claim::Record(transaction.any_id().clone())]);
}

/// Only an invalid Trust Record explains the lack of one. An invalid intent does not.
fn check_completed_session(
    transaction: &Transaction<'_>,
    completion: &Event,
    rule: &mut AbsenceRule,
    register: &mut Register<'_>,
) -> Option<Absence> {
    // A closed intent is judged by its status. An open one is a warning, which the whole history makes too little.
    let is_open = |state, was_finalized: bool| !was_finalized && step_to_close(state, false).is_some();
    let intent_answers_for_it = transaction
        .intents
        .iter()
        .any(|intent| !(rule.expects_every_record && is_open(intent.facts.state, intent.facts.was_finalized)));
    if !transaction.records.is_empty() || intent_answers_for_it {
        return None;
    }
    let (id, label) = (transaction.any_id(), transaction.label());
    let needs_no_intents = rule.expects_every_record
        || register.claims.claimant(&Claim::Intent(id.clone())).is_some()
        || register.is_carried(transaction.fault_id("completed").finish());
    let trails = if needs_no_intents { &[Trail::TrustRecords] } else { INTENTS_AND_RECORDS };
    let fault = match rule.judge(transaction, trails, completion.facts.time) {
        absence @ (Absence::Fault | Absence::Pending) => {
            let lacks = if transaction.intents.is_empty() {
                "neither an intent nor a Trust Record. They were removed or not exported"
            } else {
                "no Trust Record. It was removed, or its intent was never finalized"
            };
            let message = format!("signed events show that {label} ran, but it has {lacks}.");
            session_fault(transaction, "completed", completion)
                .with(Severity::Error, Code::TrustRecordMissing, message, completion.presence.place)
                .pending_if(absence == Absence::Pending)
        }
        _ if transaction.id().is_some() && rule.spans.has(Trail::TrustRecords) => {
            let message =
                "this execution completed, and its transaction has neither a Trust Record nor an intent here.";
            session_fault(transaction, "completed_uncovered", completion)
                .with(Severity::Warning, Code::TrustRecordMissing, message, completion.presence.place)
                .pending_if(rule.is_in_grace(transaction))
        }
        absence => return Some(absence),
    };
    register.raise_unless_claimed(fault, &[Claim::Record(id.clone())]);
    None
}

/// A session that only began, or was rejected. A timeout is a rejection too, so the action may have run.
fn check_unfinished_session(
    transaction: &Transaction<'_>,
    rule: &mut AbsenceRule,
    register: &mut Register<'_>,
) -> Option<Absence> {
    if transaction.has_record_or_intent() {
        return None;
    }
    let sessions = transaction.sessions_at(Stage::Began).chain(transaction.sessions_at(Stage::Rejected));
    let event = sessions.min_by_key(|event| event.facts.time)?;
    let absence = rule.judge(transaction, INTENTS_AND_RECORDS, event.facts.time);
    if matches!(absence, Absence::Fault | Absence::Pending) {
        let how =
            if event.facts.stage == Stage::Began { "began to run" } else { "ended in an error, and may have run" };
        let message = format!(
            "signed events show that {} {how}, but it has neither an intent nor a Trust Record. \
             Its intent was removed or not exported.",
            transaction.label()
        );
        let fault = session_fault(transaction, "began", event)
            .with(Severity::Error, Code::IntentMissing, message, event.presence.place)
            .pending_if(absence == Absence::Pending);
        let id = transaction.any_id();
        register.raise_unless_claimed(fault, &[Claim::Record(id.clone()), Claim::Intent(id.clone())]);
    }
    Some(absence)
}

fn session_fault(transaction: &Transaction<'_>, cause: &str, event: &Event) -> FoundFault {
    FoundFault::new(
        transaction.fault_id(cause).finish(),
        transaction.about(event.facts.time),
        Clearing::EvidenceArrives,
    )
}

/// Where the Trust Record is altered or gone, what is left of it still calls for its events.
fn check_events(
    transaction: &Transaction<'_>,
    with_events: &WithEvents<'_>,
    rule: &mut AbsenceRule,
    register: &mut Register<'_>,
) -> Option<Absence> {
    let mut records = transaction.records.iter().chain(&transaction.invalid_records);
    let (authorization, authorized_at, time, presence) =
        match records.find(|record| record.facts.has_signed_authorization()) {
            Some(record) if !transaction.records.is_empty() || transaction.events.is_empty() => {
                (&record.facts.authorization, record.facts.authorized_at.or(record.time), record.time, record.presence)
            }
            None if transaction.records.is_empty() => {
                let intent = transaction.intents.iter().find(|intent| intent.facts.was_finalized)?;
                (&intent.facts.authorization, intent.time, intent.time, intent.presence)
            }
            _ => return None,
        };
    let authorization = authorization.as_ref()?;
    // Events that only a state has count, unless this input has the record and events from well before and after it.
    let should_be_supplied = || {
        let supplied = rule.supplied.span(Trail::ExecutionEvents).zip(authorized_at);
        let is_well_inside = supplied.is_some_and(|(span, at)| {
            span.first.saturating_add(rule.grace) < at && at < span.last.saturating_sub(rule.grace)
        });
        let are_not_known_removed = transaction.events.iter().any(|event| !event.presence.is_removed());
        presence.is_supplied() && is_well_inside && are_not_known_removed
    };
    if with_events.get(authorization).is_some_and(|&is_supplied| is_supplied || !should_be_supplied()) {
        return None;
    }
    let absence = rule.judge(transaction, &[Trail::ExecutionEvents], authorized_at);
    if matches!(absence, Absence::Fault | Absence::Pending) {
        let id = transaction.fault_id("events_missing").id(authorization).finish();
        let has = if transaction.records.is_empty() { "ran, and has" } else { "has a Trust Record and" };
        let message = format!("{} {has} no execution event. They were removed or not exported.", transaction.label());
        let fault = FoundFault::new(id, transaction.about(time), Clearing::NotFoundAgain)
            .with(Severity::Warning, Code::EventsMissing, message, presence.place)
            .pending_if(absence == Absence::Pending);
        let first_event = Claim::Position(ChainId::new(ChainKind::Authorization, authorization), 1);
        register.raise_unless_claimed(fault, &[first_event]);
    }
    Some(absence)
}
