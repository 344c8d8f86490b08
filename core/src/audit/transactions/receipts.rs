//! Receipts that were joined apart, against the Trust Records that they name.

use std::collections::HashSet;

use crate::audit::coverage::Trail;
use crate::audit::found_fault::{Claim, Clearing, FoundFault};
use crate::audit::register::Register;
use crate::audit::transactions::entry::Transaction;
use crate::audit::transactions::pending::{Absence, AbsenceRule};
use crate::code::Code;
use crate::finding::Severity;
use crate::kinds::facts::Attestation;

/// Gives whether a receipt or the like was left with nothing to be compared with.
pub(super) fn check_receipts(
    transaction: &Transaction<'_>,
    is_whole_history: bool,
    rule: &mut AbsenceRule,
    register: &mut Register<'_>,
) -> bool {
    if transaction.attestations.is_empty() {
        return false;
    }
    let records = transaction.records.iter().map(|record| record.facts);
    let hashes: HashSet<_> =
        records.flat_map(|record| [record.identity].into_iter().chain(record.other_hash)).collect();
    let mut is_unjudged = false;
    for receipt in &transaction.attestations {
        let Attestation::Receipt { record_hash } = *receipt.facts else {
            is_unjudged |= transaction.records.is_empty() && transaction.intents.is_empty();
            continue;
        };
        if hashes.contains(&record_hash) {
            continue;
        }
        let absence = match rule.judge(transaction, &[Trail::TrustRecords], receipt.time) {
            _ if !hashes.is_empty() => Absence::Fault,
            Absence::Uncovered | Absence::NeverSupplied if is_whole_history => Absence::Fault,
            absence => absence,
        };
        if matches!(absence, Absence::Uncovered | Absence::NeverSupplied) {
            is_unjudged = true;
            continue;
        }
        let label = transaction.label();
        let message = format!(
            "a receipt shows that {label} had a Trust Record, and none here has that hash. It was removed or not exported."
        );
        let id = transaction.fault_id("receipt").digests([record_hash]).finish();
        let fault = FoundFault::new(id, transaction.about(receipt.time), Clearing::EvidenceArrives);
        let fault = fault.with(Severity::Error, Code::TrustRecordMissing, message, receipt.presence.place);
        let claim = Claim::Record(transaction.any_id().clone());
        register.raise_unless_claimed(fault.pending_if(absence == Absence::Pending), &[claim]);
    }
    is_unjudged
}
