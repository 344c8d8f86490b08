//! Statements of one transaction that contradict each other.

use crate::audit::raised::{Clearing, Raised};
use crate::audit::register::Register;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::code::Code;
use crate::finding::Severity;
use crate::kinds::facts::Attestation;
use crate::report::Kind;

pub(super) fn check_conflicts(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    check_only_one(transaction, Kind::TrustRecord, &transaction.records, register);
    check_only_one(transaction, Kind::ExecutionIntent, &transaction.intents, register);
    check_only_one(transaction, Kind::RefusalRecord, &transaction.refusals, register);
    check_refused_and_authorized(transaction, register);
    check_intents_against_record(transaction, register);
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
    let places = of_kind.iter().filter_map(|one| one.seen.place);
    let fault = Raised::new(id, transaction.about(time), Clearing::Never);
    register.raise(fault.with(Severity::Error, Code::ConflictingRecords, message, places));
}

/// Old gateways let a person override a refusal, so this is only a warning.
fn check_refused_and_authorized(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    let Some(refusal) = transaction.refusals.first() else { return };
    let has_statement = !transaction.records.is_empty() || !transaction.intents.is_empty();
    if !has_statement && transaction.attestations.is_empty() && transaction.completion().is_none() {
        return;
    }
    let id = transaction.fault_id("refused_and_authorized").finish();
    let message = format!("{} was both refused and authorized.", transaction.label());
    let fault = Raised::new(id, transaction.about(refusal.time), Clearing::Never);
    register.raise(fault.with(Severity::Warning, Code::ConflictingRecords, message, transaction.places.clone()));
}

fn check_intents_against_record(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    // Between conflicting records there is no telling which one an intent should match.
    let [record] = &transaction.records[..] else { return };
    for intent in &transaction.intents {
        let in_terms = intent.facts.terms.differences(&record.facts.terms);
        let in_status = intent.facts.named_record.differs_from(record.facts.record_id);
        // A genuine export can put an unsigned status right. Nothing puts signed terms right.
        let (cause, clearing) = match (&in_terms, in_status) {
            (Some(_), _) => ("intent_mismatch", Clearing::Never),
            (None, true) => ("status_mismatch", Clearing::NotRaised),
            (None, false) => continue,
        };
        let mut names = in_terms.unwrap_or_default();
        names.extend(in_status.then_some("status.trustRecordId"));
        let names = if names.is_empty() { "the terms that they share".to_owned() } else { names.join(", ") };
        let message = format!("the intent and the Trust Record of {} differ in {names}.", transaction.label());
        let id = transaction.fault_id(cause).digests([intent.content, record.facts.identity]).finish();
        let places = intent.seen.place.into_iter().chain(record.seen.place);
        let fault = Raised::new(id, transaction.about(intent.time), clearing);
        register.raise(fault.with(Severity::Error, Code::IntentMismatch, message, places));
    }
}

fn check_bindings(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    // A second record or intent is a fault already.
    let record = transaction.records.first().map(|record| (record.facts.terms.binding, record.seen.place));
    let intent = transaction.intents.first().map(|intent| (intent.facts.terms.binding, intent.seen.place));
    for attestation in &transaction.attestations {
        let (noun, binding) = match *attestation.facts {
            Attestation::Release(binding) => ("a release", binding),
            Attestation::Authorization(binding) => ("an authorization", binding),
            Attestation::Receipt { .. } => continue,
        };
        let mut statements = record.into_iter().chain(intent);
        let differing = statements.find(|(stated, _)| stated.is_some_and(|stated| stated.differs_from(binding)));
        let Some((_, place)) = differing else { continue };
        let message = format!(
            "{} has {noun} whose authorization id, policy, action, target or parameters are not those of its Trust Record or intent.",
            transaction.label()
        );
        let id = transaction.fault_id("binding_mismatch").digests([attestation.content]).finish();
        let fault = Raised::new(id, transaction.about(attestation.time), Clearing::Never);
        register.raise(fault.with(
            Severity::Error,
            Code::BindingMismatch,
            message,
            attestation.seen.place.into_iter().chain(place),
        ));
    }
}
