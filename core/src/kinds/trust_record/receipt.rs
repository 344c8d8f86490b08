//! Receipts. They are added after the record is signed, so each has signatures of its own.

use std::sync::Arc;

use crate::check::checker::{Checker, states_hash};
use crate::check::layout::View;
use crate::check::signature::{CARRIER_MEMBERS, verify_with_any};
use crate::code::Code;
use crate::crypto::public_key::PublicKey;
use crate::finding::{Finding, Severity};
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::trust_record::generation::at_version_2;
use crate::kinds::trust_record::signatures::check_entries;

/// What the classic signature is over.
pub(crate) const RECEIPT: View = View::AllBut(&["signature", "signatures", "schemaVersion"]);
/// Each `receiptHash` is over the whole record, so reproducing them all would be quadratic.
const MAX_REPRODUCED: usize = 4;
/// Each hybrid signature that finds no key has been tried with every key that has no id. Past this many receipts with
/// one, the `signatures` of the rest are only listed as unsigned.
const MAX_UNVERIFIED_HYBRIDS: usize = 8;

/// Checks each receipt and lists what is left unsigned in it. False if any is left unchecked.
pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) -> bool {
    let Some(receipts) = record.get("receipts").filter(|receipts| receipts.is_array()) else { return false };
    let mut findings_seen = checker.report.findings.len();
    let mut keys = likeliest_first(checker);
    let mut unverified_hybrids = 0;
    for (index, receipt) in receipts.elements().enumerate() {
        // Anyone can pad the list, so checking ends at the first receipt that fails.
        if checker.report.findings[findings_seen..].iter().any(Finding::is_error) {
            return false;
        }
        findings_seen = checker.report.findings.len();
        let path = format!("/receipts/{index}");
        let is_signed = check_classic_signature(checker, &mut keys, receipt, &path);
        if !is_signed {
            checker.list_unsigned(&path);
            continue;
        }
        let entries = receipt.present("signatures").filter(|_| unverified_hybrids < MAX_UNVERIFIED_HYBRIDS);
        let mut is_hybrid = false;
        if let Some(entries) = entries {
            is_hybrid = check_hybrid(checker, receipt, entries, &path);
            unverified_hybrids += usize::from(!is_hybrid);
        }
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
        let (stated, records) = (receipt.get("businessTransactionId"), record.get("businessTransactionId"));
        checker.check_agreement(&format!("{path}/businessTransactionId"), stated, records, "the record's");
        if index >= MAX_REPRODUCED || !states_hash(receipt, "receiptHash", record_before(record, receipt, index).hash())
        {
            let message = "this hash of the record as it once stood was not reproduced. Genuine records change as receipts are added.";
            checker.add(Severity::Note, Code::HashNotReproduced, &format!("{path}/receiptHash"), message);
        }
    }
    true
}

/// A classic receipt names no key, so any supplied one may have signed it. Most likely it is the record's, or `default`.
fn likeliest_first<'a>(checker: &Checker<'a>) -> Vec<&'a Arc<PublicKey>> {
    let signed_record = |key: &PublicKey| checker.report.signers.iter().any(|one| one.fingerprint == key.fingerprint);
    let mut keys: Vec<_> = checker.rules.keys.entries().collect();
    keys.sort_by_key(|&(id, key)| (!signed_record(key), id != Some("default")));
    keys.into_iter().map(|(_, key)| key).collect()
}

/// Moves the key that verifies to the front of `keys`, so that copies of a receipt cost one check each.
fn check_classic_signature(
    checker: &mut Checker<'_>,
    keys: &mut [&Arc<PublicKey>],
    receipt: Value<'_>,
    path: &str,
) -> bool {
    let path = format!("{path}/signature");
    let Some(signature) = receipt.text("signature") else {
        checker.error(Code::Unsigned, &path, "this receipt has no signature, so anyone could have added it.");
        return false;
    };
    let time = receipt.text("issuedAt").or_else(|| checker.signed_time.clone());
    let message = RECEIPT.of(receipt).to_text();
    match verify_with_any(&checker.rules.keys, keys.iter().copied(), &signature, &message, time.as_deref()) {
        Ok(Some(signer)) => {
            let index = keys.iter().position(|key| key.fingerprint == signer.fingerprint).unwrap_or(0);
            keys[..=index].rotate_right(1);
            return true;
        }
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
