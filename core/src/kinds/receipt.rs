//! Receipts. They are issued after their Trust Record is signed, so each has signatures of its own.

use std::sync::Arc;

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::{Layout, View};
use crate::check::signature::{SignatureFault, failure, no_key_for, verify_with_any};
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::crypto::postponed::Postponed;
use crate::crypto::public_key::PublicKey;
use crate::json::value::Value;
use crate::kinds::account::Account;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::facts::{Attestation, Facts, stated_hash, time_at};
use crate::kinds::trust_record::generation::{HASH, at_version_2};
use crate::kinds::trust_record::signatures::{check_entries, is_hybrid};
use crate::report::{Kind, Signer, Subject};
use crate::trust::keys::Keys;

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::Receipt,
    called: "receipt",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Never,
    tables: &[],
    check,
    has_hybrid_form: true,
    other_readings: |_| Vec::new(),
    spoiled_by: |_, _| None,
    facts: |artifact, _| facts(artifact),
    account: |receipt, _| Account::known_by(receipt, &["/receiptId"]),
    does_not_prove: "what a receipt's Trust Record says, or that its action succeeded",
};

pub(crate) const LAYOUT: Layout = Layout {
    kind: Kind::Receipt,
    marks: ["receiptId", "receiptHash", "issuedAt"],
    required: &["receiptId", "receiptHash", HASH],
    id: "receiptId",
    time: "issuedAt",
    hash: None,
    view: View::AllBut(&["signature", "signatures", "schemaVersion"]),
};

/// The id of the key that signs every receipt, whichever key signed the record.
pub(crate) const KEY_ID: &str = "default";

/// A classic receipt names no key, so every supplied one is tried: the one that last verified first.
pub(crate) struct ReceiptKeys<'k> {
    all: &'k Keys,
    in_order: Vec<&'k Arc<PublicKey>>,
    postponed: Option<&'k Postponed>,
}

impl<'k> ReceiptKeys<'k> {
    pub(crate) fn new(checker: &Checker<'k>) -> Self {
        let all = &checker.rules.keys;
        let mut keys: Vec<_> = all.entries().collect();
        keys.sort_by_key(|&(id, _)| id != Some(KEY_ID));
        Self { all, in_order: keys.into_iter().map(|(_, key)| key).collect(), postponed: checker.postponed }
    }

    /// The key that made a receipt's classic signature.
    pub(crate) fn verify(&mut self, receipt: Value<'_>, time: Option<&str>) -> Result<&'k PublicKey, SignatureFault> {
        let Some(signature) = receipt.text("signature") else {
            return Err(failure(Code::Unsigned, "this receipt has no signature, so anyone could have written it."));
        };
        let message = LAYOUT.view.of(receipt).to_text();
        let signer =
            verify_with_any(self.all, self.in_order.iter().copied(), &signature, &message, time, self.postponed)?;
        let signer = signer.ok_or_else(|| self.why_none_verifies())?;
        let index = self.in_order.iter().position(|key| key.fingerprint == signer.fingerprint).unwrap_or(0);
        self.in_order[..=index].rotate_right(1);
        Ok(signer)
    }

    fn why_none_verifies(&self) -> SignatureFault {
        let may_lack_key = self.all.named(KEY_ID).is_empty();
        if may_lack_key && self.all.unnamed().is_empty() {
            let message =
                format!("{} That key signs every receipt, and no other verifies this one.", no_key_for(KEY_ID));
            return failure(Code::UnknownKey, message);
        }
        let message =
            "no supplied key verifies this receipt. It was altered, or signed by a key that was not supplied.";
        SignatureFault { may_lack_key, ..failure(Code::SignatureInvalid, message) }
    }
}

/// Checks the `signatures` of the receipt at `path`. `check_entry` gets each entry, its path and what it is over.
pub(crate) fn check_hybrid(
    checker: &mut Checker<'_>,
    receipt: Value<'_>,
    entries: Value<'_>,
    path: &str,
    check_entry: impl Fn(&mut Checker<'_>, Value<'_>, &str, &str) -> bool,
) -> bool {
    let (path, message) = (format!("{path}/signatures"), at_version_2(LAYOUT.view.of(receipt)).to_text());
    if entries.elements().len() == 1 {
        checker.error(
            Code::HybridRequired,
            &path,
            "a hybrid receipt has two entries in `signatures`, and one of them was removed.",
        );
    }
    check_entries(checker, entries, &path, |checker, entry, path| check_entry(checker, entry, path, &message))
}

pub(crate) fn list_unsigned(checker: &mut Checker<'_>, receipt: Value<'_>, path: &str, has_verified_hybrid: bool) {
    let states_version_2 = receipt.get("schemaVersion").and_then(Value::as_u64) == Some(2);
    checker.list_uncovered(receipt, path, |name| {
        LAYOUT.view.covers(name)
            || name.is_in(&["signature"])
            || has_verified_hybrid && (name.is_in(&["signatures"]) || states_version_2)
    });
}

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let receipt = artifact.value;
    checker.identify(&LAYOUT, receipt);
    checker.report.hash_valid = true;
    check_classic_signature(checker, receipt);
    let entries = receipt.present("signatures");
    let check_entry = |checker: &mut Checker<'_>, entry: Value<'_>, path: &str, message: &str| {
        checker.check_signature(entry, path, message)
    };
    let has_verified_hybrid = entries.map(|entries| check_hybrid(checker, receipt, entries, "", check_entry));
    checker.report.hybrid_signatures_valid = has_verified_hybrid;
    if let Some(rule) = checker.hybrid_rule().filter(|_| !entries.is_some_and(is_hybrid)) {
        checker.error(Code::HybridRequired, "/signatures", format!("{rule}, and this receipt lacks them."));
    }
    list_unsigned(checker, receipt, "", has_verified_hybrid == Some(true));
    checker.report.signed_content = Some(LAYOUT.view.of(receipt).to_text());
    checker.report.subject = Some(Subject {
        business_transaction_id: receipt.string_at("/businessTransactionId"),
        time: receipt.string_at("/issuedAt"),
        ..Subject::default()
    });
}

fn check_classic_signature(checker: &mut Checker<'_>, receipt: Value<'_>) {
    match ReceiptKeys::new(checker).verify(receipt, checker.signed_time.as_deref()) {
        Ok(key) => {
            let (algorithm, fingerprint) = (key.algorithm(), key.fingerprint.clone());
            checker.report.legacy_signature_valid = Some(true);
            checker.report.algorithms_checked.push(algorithm);
            checker.report.signers.push(Signer { key_id: KEY_ID.to_owned(), algorithm, fingerprint });
        }
        Err(failure) => checker.error(failure.code, "/signature", failure.message),
    }
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    let receipt = artifact.value;
    let record_hash = stated_hash(receipt.get(HASH)).map(Digest::short).unwrap_or_default();
    Facts::attestation(receipt, time_at(receipt, "/issuedAt"), Attestation::Receipt { record_hash })
}
