//! The receipts inside a Trust Record.

use crate::check::checker::{Checker, states_hash};
use crate::check::layout::View;
use crate::check::signature::CARRIER_MEMBERS;
use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::receipt::{KEY_ID, ReceiptKeys, check_hybrid, list_unsigned};

/// Each `receiptHash` is over the whole record, so reproducing them all would be quadratic.
const MAX_REPRODUCED: usize = 4;
/// Each hybrid signature that finds no key has been tried with every key that has no id. Past this many receipts with
/// one, the `signatures` of the rest are only listed as unsigned.
const MAX_UNVERIFIED_HYBRIDS: usize = 8;

/// Checks each receipt and lists what is left unsigned in it. False if any is left unchecked.
pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) -> bool {
    let Some(receipts) = record.get("receipts").filter(|receipts| receipts.is_array()) else { return false };
    let mut keys = ReceiptKeys::new(checker);
    let (mut unverified_hybrids, mut has_failed) = (0, false);
    for (index, receipt) in receipts.elements().enumerate() {
        // Anyone can pad the list, so checking ends at the first receipt that fails.
        if has_failed {
            return false;
        }
        let (path, findings_before) = (format!("/receipts/{index}"), checker.report.findings.len());
        let time = receipt.text("issuedAt").or_else(|| checker.signed_time.clone());
        let outcome = keys.verify(receipt, time.as_deref()).map(drop);
        if !checker.note_inner_signature(KEY_ID, &format!("{path}/signature"), outcome) {
            checker.list_unsigned(&path);
            has_failed = true;
            continue;
        }
        let entries = receipt.present("signatures").filter(|_| unverified_hybrids < MAX_UNVERIFIED_HYBRIDS);
        let has_verified_hybrid = entries.map(|entries| check_inner_hybrid(checker, receipt, entries, &path));
        unverified_hybrids += usize::from(has_verified_hybrid == Some(false));
        list_unsigned(checker, receipt, &path, has_verified_hybrid == Some(true));
        check_binding(checker, record, receipt, index);
        has_failed = checker.report.findings[findings_before..].iter().any(Finding::is_error);
    }
    true
}

fn check_inner_hybrid(checker: &mut Checker<'_>, receipt: Value<'_>, entries: Value<'_>, path: &str) -> bool {
    check_hybrid(checker, receipt, entries, path, |checker, entry, path, message| {
        checker.list_uncovered(entry, path, |name| name.is_in(CARRIER_MEMBERS));
        checker.check_inner_signature(entry, path, message, receipt.get("issuedAt"))
    })
}

fn check_binding(checker: &mut Checker<'_>, record: Value<'_>, receipt: Value<'_>, index: usize) {
    let path = format!("/receipts/{index}");
    if receipt.get("trustRecordHash") != record.get("trustRecordHash") {
        let message = "this receipt is genuine, but was issued for another record.";
        return checker.error(Code::BindingMismatch, &format!("{path}/trustRecordHash"), message);
    }
    let (stated, records) = (receipt.get("businessTransactionId"), record.get("businessTransactionId"));
    checker.check_agreement(&format!("{path}/businessTransactionId"), stated, records, "the record's");
    if index >= MAX_REPRODUCED || !states_hash(receipt, "receiptHash", record_before(record, receipt, index).hash()) {
        let message = "this hash is of the record as it was when the receipt was issued, and could not \
            be reproduced. That also happens with genuine records.";
        checker.add(Severity::Note, Code::HashNotReproduced, &format!("{path}/receiptHash"), message);
    }
}

/// The record as it stood just before the receipt at `index` was added.
fn record_before<'a>(record: Value<'a>, receipt: Value<'a>, index: usize) -> Object<'a> {
    let issued_at = receipt.text("issuedAt");
    let elements = |name| record.get(name).into_iter().flat_map(Value::elements);
    let to_array = |kept: Vec<String>| format!("[{}]", kept.join(","));
    // The server's timestamps sort as text.
    let verifications = elements("verifications").filter(|verification| verification.text("verifiedAt") <= issued_at);
    View::AllBut(&[])
        .of(record)
        .with_canonical("receipts", to_array(elements("receipts").take(index).map(Value::to_text).collect()))
        .with_canonical("verifications", to_array(verifications.map(Value::to_text).collect()))
}
