//! The `signatures` array of a record or a receipt.

use crate::check::checker::Checker;
use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::json::value::Value;

/// The two algorithms that make a record hybrid.
const HYBRID: [Algorithm; 2] = [Algorithm::Ed25519, Algorithm::MlDsa65];

/// Checks a `signatures` array, which has an entry for one algorithm or for each.
pub(crate) fn check_entries<'a>(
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
    let mut all_verify = true;
    for (index, entry) in entries.elements().enumerate() {
        all_verify &= check_entry(checker, entry, &format!("{path}/{index}"));
    }
    all_verify
}

pub(crate) fn is_hybrid(entries: Value<'_>) -> bool {
    HYBRID.into_iter().all(|algorithm| has_entry_for(entries, algorithm))
}

pub(super) fn has_entry_for(entries: Value<'_>, algorithm: Algorithm) -> bool {
    entries.elements().any(|entry| entry.text("algorithm").as_deref() == Some(algorithm.as_str()))
}
