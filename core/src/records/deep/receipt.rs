//! Receipts. They are added after the record is signed, so each has signatures of its own.

use crate::json::{Object, Value};
use crate::records::checker::{Checker, states_hash};
use crate::records::layout::View;
use crate::records::signature::{CARRIER_MEMBERS, verify_with_any};
use crate::records::trust_record::{at_version_2, check_entries};
use crate::{Code, Finding, Severity};

/// What the classic signature is over.
pub(crate) const RECEIPT: View = View::AllBut(&["signature", "signatures", "schemaVersion"]);
/// Each `receiptHash` is over the whole record, so reproducing them all would be quadratic.
const MAX_REPRODUCED: usize = 4;

/// Checks each receipt and lists what is left unsigned in it. False if any is left unchecked.
pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) -> bool {
    let Some(receipts) = record.get("receipts").filter(|receipts| receipts.is_array()) else { return false };
    let mut findings_seen = checker.report.findings.len();
    for (index, receipt) in receipts.elements().enumerate() {
        // Anyone can pad the list, so checking ends at the first receipt that fails.
        if checker.report.findings[findings_seen..].iter().any(Finding::is_error) {
            return false;
        }
        findings_seen = checker.report.findings.len();
        let path = format!("/receipts/{index}");
        if !check_classic_signature(checker, receipt, &path) {
            checker.list_unsigned(&path);
            continue;
        }
        let is_hybrid =
            receipt.present("signatures").is_some_and(|entries| check_hybrid(checker, receipt, entries, &path));
        let states_version_2 = receipt.get("schemaVersion").and_then(Value::as_u64) == Some(2);
        checker.list_uncovered(receipt, &path, |name| {
            RECEIPT.covers(name)
                || name.is_in(&["signature"])
                || is_hybrid && (name.is_in(&["signatures"]) || states_version_2)
        });
        if receipt.get("trustRecordHash") != record.get("trustRecordHash") {
            let message = "this receipt is genuine, but was issued for another record.";
            checker.error(Code::BindingMismatch, &format!("{path}/trustRecordHash"), message);
            continue;
        }
        let transaction = (receipt.get("businessTransactionId"), record.get("businessTransactionId"));
        checker.check_agreement(&format!("{path}/businessTransactionId"), transaction.0, transaction.1, "the record's");
        if index >= MAX_REPRODUCED || !states_hash(receipt, "receiptHash", record_before(record, receipt, index).hash())
        {
            let message = "this hash of the record as it once stood was not reproduced. Genuine records change as receipts are added.";
            checker.add(Severity::Note, Code::HashNotReproduced, &format!("{path}/receiptHash"), message);
        }
    }
    true
}

/// A classic receipt names no key, so every supplied one is tried.
fn check_classic_signature(checker: &mut Checker<'_>, receipt: Value<'_>, path: &str) -> bool {
    let path = format!("{path}/signature");
    let Some(signature) = receipt.text("signature") else {
        checker.error(Code::Unsigned, &path, "this receipt has no signature, so anyone could have added it.");
        return false;
    };
    let (keys, time) = (&checker.rules.keys, receipt.text("issuedAt").or_else(|| checker.signed_time.clone()));
    let candidates = keys.entries().map(|(_, key)| key);
    match verify_with_any(keys, candidates, &signature, &RECEIPT.of(receipt).to_text(), time.as_deref()) {
        Ok(Some(_)) => return true,
        Ok(None) => {
            let message =
                "no supplied key verifies this receipt. It was altered, or signed by a key that was not supplied.";
            checker.error(Code::SignatureInvalid, &path, message);
        }
        Err(failure) => checker.error(failure.code, &path, failure.message),
    }
    false
}

fn check_hybrid(checker: &mut Checker<'_>, receipt: Value<'_>, entries: Value<'_>, path: &str) -> bool {
    let (path, message) = (format!("{path}/signatures"), at_version_2(RECEIPT.of(receipt)).to_text());
    if entries.elements().len() == 1 {
        checker.error(Code::HybridRequired, &path, "a hybrid receipt has two entries, and one of these was removed.");
    }
    check_entries(checker, entries, &path, |checker, entry, path| {
        checker.list_uncovered(entry, path, |name| name.is_in(CARRIER_MEMBERS));
        checker.check_inner_signature(entry, path, &message, receipt.get("issuedAt"))
    })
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
