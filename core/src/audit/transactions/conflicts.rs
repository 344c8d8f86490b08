//! Items of one transaction that contradict each other.

use crate::audit::found_fault::{Clearing, FoundFault};
use crate::audit::register::Register;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::code::Code;
use crate::finding::Severity;
use crate::kinds::facts::{Attestation, IntentFacts, RecordFacts};
use crate::report::Kind;

pub(super) fn check_conflicts(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    check_only_one(transaction, Kind::TrustRecord, &transaction.records, register);
    check_only_one(transaction, Kind::ExecutionIntent, &transaction.intents, register);
    check_only_one(transaction, Kind::RefusalRecord, &transaction.refusals, register);
    check_refused_and_authorized(transaction, register);
    for intent in &transaction.intents {
        check_terms(transaction, intent, register);
        check_named_record(transaction, intent, register);
    }
    check_bindings(transaction, register);
}

fn check_only_one<T>(
    transaction: &Transaction<'_>,
    kind: Kind,
    of_kind: &[Signed<'_, T>],
    register: &mut Register<'_>,
) {
    if of_kind.len() < 2 {
        return;
    }
    let id = transaction.fault_id("conflicting_records").digests(of_kind.iter().map(|one| one.content)).finish();
    let time = of_kind.iter().filter_map(|one| one.time).max();
    let message = format!("{} has more than one {kind}, and they differ. A gateway writes one.", transaction.label());
    let places = of_kind.iter().filter_map(|one| one.presence.place);
    let fault = FoundFault::new(id, transaction.about(time), Clearing::Never);
    register.raise(fault.with(Severity::Error, Code::ConflictingRecords, message, places));
}

/// Old gateways let a person override a refusal, so this is only a warning.
fn check_refused_and_authorized(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    let Some(refusal) = transaction.refusals.first() else { return };
    if !transaction.has_record_or_intent() && transaction.attestations.is_empty() && transaction.completion().is_none()
    {
        return;
    }
    let id = transaction.fault_id("refused_and_authorized").finish();
    let message = format!("{} was both refused and authorized.", transaction.label());
    let fault = FoundFault::new(id, transaction.about(refusal.time), Clearing::Never);
    register.raise(fault.with(Severity::Warning, Code::ConflictingRecords, message, transaction.places.clone()));
}

/// Every pair is compared, so that a second record hides no difference from the first.
fn check_terms(transaction: &Transaction<'_>, intent: &Signed<'_, IntentFacts>, register: &mut Register<'_>) {
    for record in &transaction.records {
        let Some(names) = intent.facts.terms.differences(&record.facts.terms) else { continue };
        let names = if names.is_empty() { "the terms that they share".to_owned() } else { names.join(", ") };
        register.raise(mismatch(transaction, intent, record, "intent_mismatch", &names).never_cleared());
    }
}

/// A genuine export can put this right, since the status is unsigned.
fn check_named_record(transaction: &Transaction<'_>, intent: &Signed<'_, IntentFacts>, register: &mut Register<'_>) {
    let Some(record) = transaction.records.first() else { return };
    if transaction.records.iter().all(|record| intent.facts.named_record.differs_from(record.facts.record_id)) {
        register.raise(mismatch(transaction, intent, record, "status_mismatch", "status.trustRecordId"));
    }
}

fn mismatch(
    transaction: &Transaction<'_>,
    intent: &Signed<'_, IntentFacts>,
    record: &Signed<'_, RecordFacts>,
    cause: &str,
    members: &str,
) -> FoundFault {
    let message = format!("the intent and the Trust Record of {} differ in {members}.", transaction.label());
    let id = transaction.fault_id(cause).digests([intent.content, record.facts.identity]).finish();
    let places = intent.presence.place.into_iter().chain(record.presence.place);
    let fault = FoundFault::new(id, transaction.about(intent.time), Clearing::NotFoundAgain);
    fault.with(Severity::Error, Code::IntentMismatch, message, places)
}

fn check_bindings(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    let records = transaction.records.iter().map(|record| (record.facts.terms.binding, record.presence.place));
    let intents = transaction.intents.iter().map(|intent| (intent.facts.terms.binding, intent.presence.place));
    for attestation in &transaction.attestations {
        let (noun, binding) = match *attestation.facts {
            Attestation::Release(binding) => ("a release", binding),
            Attestation::Authorization(binding) => ("an authorization", binding),
            Attestation::Receipt { .. } => continue,
        };
        let mut items = records.clone().chain(intents.clone());
        let differing = items.find(|(stated, _)| stated.is_some_and(|stated| stated.differs_from(binding)));
        let Some((_, place)) = differing else { continue };
        let message = format!(
            "{} has {noun} whose authorization id, policy, action, target or parameters are not those of its Trust Record or intent.",
            transaction.label()
        );
        let id = transaction.fault_id("binding_mismatch").digests([attestation.content]).finish();
        let fault = FoundFault::new(id, transaction.about(attestation.time), Clearing::Never);
        register.raise(fault.with(
            Severity::Error,
            Code::BindingMismatch,
            message,
            attestation.presence.place.into_iter().chain(place),
        ));
    }
}
