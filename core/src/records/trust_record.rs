//! Execution Trust Records of all five generations.
//!
//! A has one `signature` over seven members. B adds `signatures` over those and its version, 2. In C, D and E, version
//! 3, `signatures` covers the whole record. D drops `signature`, and E also takes `overrides` out of the hash.

use super::checker::{Checker, states_hash};
use super::layout::{Layout, View};
use super::{Artifact, deep};
use crate::crypto::Digest;
use crate::json::{Object, Value};
use crate::{Algorithm, Code, Kind, Subject};

const HASH: &str = "trustRecordHash";

pub(crate) const LAYOUT: Layout = Layout {
    kind: Kind::TrustRecord,
    marks: ["trustRecordId", HASH, "transaction"],
    required: &["trustRecordId"],
    id: "trustRecordId",
    time: "createdAt",
    hash: Some(HASH),
    view: View::Only(&[
        "trustRecordId",
        "businessTransactionId",
        "transaction",
        "authorization",
        "overrides",
        "executions",
        "createdAt",
    ]),
};

/// What each entry of `signatures` is over in version 3.
pub(crate) const WHOLE_RECORD: View = View::AllBut(&["signature", "signatures", "verifications", "receipts"]);

/// What generation E hashes.
pub(crate) fn without_overrides(record: Value<'_>) -> Object<'_> {
    Object::select(record, |name| LAYOUT.view.covers(name) && !name.is_in(&["overrides"]))
}

/// What each entry of `signatures` is over in a record or receipt of version 2.
pub(crate) fn at_version_2(view: Object<'_>) -> Object<'_> {
    view.with_canonical("schemaVersion", "2")
}

pub(super) fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let record = artifact.value;
    checker.identify(&LAYOUT, record);
    let version = record.present("schemaVersion").map_or(Some(2), Value::as_u64);
    let is_whole = version == Some(3);
    let single = record.present("signature");
    let entries = record.present("signatures").filter(|entries| !entries.is_array() || entries.elements().len() > 0);

    // The signatures of version 3 cover both `overrides` and the hash, so accepting either hash loses nothing.
    let has_newest_hash = || states_hash(record, HASH, Digest::of(without_overrides(record).to_text()));
    let is_newest = version != Some(2) && single.is_none() && has_newest_hash();
    let seven_members = if is_newest { String::new() } else { LAYOUT.view.of(record).to_text() };
    let fresh = Digest::of(&seven_members);
    checker.report.hash_valid =
        is_newest || states_hash(record, HASH, fresh) || (version != Some(2) && has_newest_hash());
    if !matches!(version, Some(2 | 3)) {
        let message = "`schemaVersion` is not the number 2 or 3. A newer verifier may know this version.";
        return checker.error(Code::UnsupportedVersion, "/schemaVersion", message);
    }
    if !checker.report.hash_valid {
        checker.check_hash(record, "", HASH, fresh);
    }

    checker.report.legacy_signature_valid = None;
    if single.is_some() || !is_whole {
        checker.check_single_signature(record, &seven_members);
    }
    let signed_content = match (is_whole, entries) {
        (true, _) => WHOLE_RECORD.of(record).to_text(),
        (false, Some(_)) => at_version_2(LAYOUT.view.of(record)).to_text(),
        (false, None) => seven_members,
    };
    if let Some(entries) = entries {
        let check_entry =
            |checker: &mut Checker<'_>, entry, path: &str| checker.check_signature(entry, path, &signed_content);
        checker.report.hybrid_signatures_valid = Some(check_entries(checker, entries, "/signatures", check_entry));
    } else if is_whole {
        checker.error(Code::Unsigned, "/signatures", "a version 3 record has `signatures`; this one's were removed.");
    }
    check_caller_rules(checker, is_whole, entries);

    let view = if is_whole { WHOLE_RECORD } else { LAYOUT.view };
    let mut accounted = vec![HASH];
    accounted.extend(single.map(|_| "signature"));
    accounted.extend(entries.map(|_| ["signatures", "schemaVersion"]).into_iter().flatten());
    if checker.rules.options.deep && checker.is_sound() {
        accounted.extend(deep::check(checker, record));
    }
    checker.list_uncovered(record, "", |name| view.covers(name) || name.is_in(&accounted));
    checker.report.signed_content = Some(signed_content);
    checker.report.subject = Some(subject(record));
    checker.check_wrapper(artifact, View::AllBut(&[]), &[]);
}

/// Checks a `signatures` array, which has an entry for one algorithm or for each.
pub(super) fn check_entries<'a>(
    checker: &mut Checker<'_>,
    entries: Value<'a>,
    path: &str,
    mut check_entry: impl FnMut(&mut Checker<'_>, Value<'a>, &str) -> bool,
) -> bool {
    let algorithm_of = |index| entries.elements().nth(index).and_then(|entry: Value<'a>| entry.get("algorithm"));
    let count = entries.elements().len();
    if !(count == 1 || count == 2 && algorithm_of(0) != algorithm_of(1)) {
        checker.error(
            Code::MalformedRecord,
            path,
            "`signatures` must list one entry, or one for each of two algorithms.",
        );
        return false;
    }
    let results =
        entries.elements().enumerate().map(|(index, entry)| check_entry(checker, entry, &format!("{path}/{index}")));
    results.filter(|&verified| verified).count() == count
}

fn names_both_algorithms(entries: Value<'_>) -> bool {
    let is_named =
        |algorithm: &Algorithm| entries.elements().any(|e| e.text("algorithm").as_deref() == Some(algorithm.as_str()));
    Algorithm::ALL.iter().all(is_named)
}

/// Nothing signed says that a record was hybrid or of version 3, so only these rules stop a downgrade.
fn check_caller_rules(checker: &mut Checker<'_>, is_whole: bool, entries: Option<Value<'_>>) {
    let always_hybrid = entries.filter(|entries| !is_whole && entries.elements().len() == 1);
    let rule =
        checker.hybrid_rule().or(always_hybrid.map(|_| "every version 2 record is signed as a hybrid".to_owned()));
    if let Some(rule) = rule.filter(|_| !entries.is_some_and(names_both_algorithms)) {
        let message = format!("{rule}, and `signatures` lacks ed25519 or dilithium3. One may have been removed.");
        checker.error(Code::HybridRequired, "/signatures", message);
    }
    if is_whole {
        return;
    }
    let file = checker.rules.keys.record_rules;
    let remedy = match (file.refuses_before_version_3, file.refuses_single_signature && entries.is_none()) {
        _ if checker.rules.options.require_full_coverage => "Full coverage was required.",
        (true, true) => "To accept it, set allowLegacyV2 and allowLegacyOnly in the trust file.",
        (true, false) => "To accept it, set allowLegacyV2 in the trust file.",
        (false, true) => "To accept it, set allowLegacyOnly in the trust file.",
        (false, false) => return,
    };
    let message = format!("the record is from before version 3, so its signatures leave members open. {remedy}");
    checker.error(Code::LegacyRefused, "", message);
}

fn subject(record: Value<'_>) -> Subject {
    let last_execution = record.get("executions").and_then(|executions| executions.elements().next_back());
    // An execution is COMPLETED once the connector has answered, even if the answer was a failure.
    let outcome =
        last_execution.and_then(|execution| match execution.pointer("/evidence/success").and_then(Value::as_bool) {
            Some(false) => Some("FAILED".to_owned()),
            _ => execution.string_at("/status"),
        });
    Subject {
        business_transaction_id: record.string_at("/businessTransactionId"),
        action: record.string_at("/transaction/intent/action"),
        target: record.string_at("/transaction/intent/target"),
        outcome,
        time: record.string_at("/createdAt"),
    }
}
