//! What signed evidence shows to have happened, and another trail lacks.

use std::collections::BTreeSet;

use crate::audit::coverage::Trail;
use crate::audit::fault::FaultId;
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::raised::{Claim, Clearing, Raised};
use crate::audit::register::Register;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::audit::transactions::group::Event;
use crate::audit::transactions::pending::{Absence, Horizon};
use crate::code::Code;
use crate::finding::Severity;
use crate::kinds::facts::Stage;
use crate::kinds::packed_id::PackedId;

const STATEMENTS: &[Trail] = &[Trail::Intents, Trail::TrustRecords];

pub(super) struct Absences<'a, 'r> {
    pub(super) transaction: &'a Transaction<'a>,
    pub(super) horizon: &'a mut Horizon,
    pub(super) register: &'a mut Register<'r>,
}

impl Absences<'_, '_> {
    /// `with_events` are the authorizations that have any. Gives whether an absence was left unjudged for want of cover.
    pub(super) fn check(&mut self, with_events: &BTreeSet<&PackedId>) -> bool {
        self.check_removals();
        self.check_finalized_intents();
        let outcomes = [self.check_sessions(), self.check_events_of_record(with_events)];
        outcomes.contains(&Some(Absence::Uncovered))
    }

    fn check_removals(&mut self) {
        let (transaction, id) = (self.transaction, self.transaction.any_id());
        transaction
            .records
            .iter()
            .for_each(|one| self.check_removal(one, "Trust Record", Some(Claim::Record(id.clone()))));
        transaction.intents.iter().for_each(|one| self.check_removal(one, "intent", Some(Claim::Intent(id.clone()))));
        transaction.refusals.iter().for_each(|one| self.check_removal(one, "refusal", None));
    }

    fn check_removal<T>(&mut self, statement: &Signed<'_, T>, noun: &str, claim: Option<Claim>) {
        if statement.seen.place.is_some() {
            return claim.into_iter().for_each(|claim| self.register.refute(claim));
        }
        if statement.seen.removed_in.is_none() {
            return;
        }
        let id = FaultId::of("removed").digests([statement.content]).finish();
        let label = self.transaction.label();
        let message = format!("the whole history lacks the {noun} of {label}, which an earlier period had.");
        let fault = Raised::new(id, self.transaction.about(statement.time), Clearing::NotRaised);
        self.register
            .raise_unless_claimed(fault.with(Severity::Error, Code::EvidenceRemoved, message, []), claim.as_slice());
    }

    fn check_finalized_intents(&mut self) {
        let transaction = self.transaction;
        let finalized = transaction.intents.iter().find(|intent| intent.facts.was_finalized);
        let Some(intent) = finalized.filter(|_| transaction.records.is_empty()) else { return };
        let fault = |cause, severity, message: String| {
            let id = transaction.fault_id(cause).finish();
            let fault = Raised::new(id, transaction.about(intent.time), Clearing::EvidenceArrives);
            fault.with(severity, Code::TrustRecordMissing, message, intent.seen.place)
        };
        let absence = self.horizon.judge(transaction, &[Trail::TrustRecords], intent.time);
        if absence == Absence::NeverSupplied {
            let message = "the intent is FINALIZED, and no Trust Record was supplied to compare it with.";
            let warning = fault("finalized_uncompared", Severity::Warning, message.to_owned());
            return self.register.raise(Raised { is_pending: self.horizon.is_in_grace(transaction), ..warning });
        }
        // The status says that the record exists, so no cover is needed.
        let message = format!(
            "{} is FINALIZED, but its Trust Record was removed, not exported or not valid.",
            transaction.label()
        );
        let error = Raised { is_pending: absence == Absence::Pending, ..fault("finalized", Severity::Error, message) };
        self.register.raise_unless_claimed(error, &[Claim::Record(transaction.any_id().clone())]);
    }

    /// Sessions of a transaction that has neither an intent nor a Trust Record. A rejected one needs neither.
    fn check_sessions(&mut self) -> Option<Absence> {
        let transaction = self.transaction;
        if !transaction.records.is_empty() || !transaction.intents.is_empty() {
            return None;
        }
        let completion = transaction.completion();
        let event = completion.or_else(|| transaction.sessions_at(Stage::Began).min_by_key(|event| event.says.time))?;
        let absence = self.horizon.judge(transaction, STATEMENTS, event.says.time);
        let (label, lacks) = (transaction.label(), "has neither an intent nor a Trust Record");
        let fault = match (absence, completion) {
            (Absence::Fault | Absence::Pending, Some(_)) => {
                let message =
                    format!("signed events show that {label} ran, but it {lacks}. They were removed or not exported.");
                self.of_session("completed", event, Severity::Error, Code::TrustRecordMissing, message)
            }
            (Absence::Fault | Absence::Pending, None) => {
                let message = format!(
                    "signed events show that {label} began to run, but it {lacks}. \
                     Its intent was removed or not exported."
                );
                self.of_session("began", event, Severity::Error, Code::IntentMissing, message)
            }
            (_, Some(_)) if transaction.id().is_some() && self.horizon.coverage.has(Trail::TrustRecords) => {
                let message =
                    "this execution completed, and its transaction has neither a Trust Record nor an intent here.";
                let warning =
                    self.of_session("completed_uncovered", event, Severity::Warning, Code::TrustRecordMissing, message);
                Raised { is_pending: self.horizon.is_in_grace(transaction), ..warning }
            }
            _ => return Some(absence),
        };
        let id = transaction.any_id();
        let fault = Raised { is_pending: fault.is_pending || absence == Absence::Pending, ..fault };
        self.register.raise_unless_claimed(fault, &[Claim::Record(id.clone()), Claim::Intent(id.clone())]);
        None
    }

    fn of_session(
        &self,
        cause: &str,
        event: &Event,
        severity: Severity,
        code: Code,
        message: impl Into<String>,
    ) -> Raised {
        let id = self.transaction.fault_id(cause).finish();
        let fault = Raised::new(id, self.transaction.about(event.says.time), Clearing::EvidenceArrives);
        fault.with(severity, code, message, event.seen.place)
    }

    fn check_events_of_record(&mut self, with_events: &BTreeSet<&PackedId>) -> Option<Absence> {
        let transaction = self.transaction;
        let record = transaction.records.iter().find(|record| record.facts.has_signed_authorization())?;
        let authorization = record.facts.authorization.as_ref().filter(|id| !with_events.contains(id))?;
        let absence =
            self.horizon.judge(transaction, &[Trail::ExecutionEvents], record.facts.authorized_at.or(record.time));
        if matches!(absence, Absence::Fault | Absence::Pending) {
            let id = transaction.fault_id("events_missing").id(authorization).finish();
            let label = transaction.label();
            let message =
                format!("{label} has a Trust Record and no execution event. They were removed or not exported.");
            let fault = Raised::new(id, transaction.about(record.time), Clearing::NotRaised);
            let fault = fault.with(Severity::Warning, Code::EventsMissing, message, record.seen.place);
            let first_event = Claim::Position(ChainId::new(ChainKind::Authorization, authorization), 1);
            self.register
                .raise_unless_claimed(Raised { is_pending: absence == Absence::Pending, ..fault }, &[first_event]);
        }
        Some(absence)
    }
}
