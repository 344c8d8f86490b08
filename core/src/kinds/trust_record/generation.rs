//! What each generation of Trust Record hashes and signs.

use crate::check::checker::states_hash;
use crate::check::layout::{Layout, View};
use crate::crypto::digest::Digest;
use crate::json::value::Value;
use crate::json::write::Object;
use crate::names::named_enum;
use crate::report::Kind;

pub(crate) const HASH: &str = "trustRecordHash";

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

named_enum! {
    /// How a Trust Record is hashed and signed.
    #[non_exhaustive]
    pub enum Generation {
        /// One `signature` over seven members.
        A = "A",
        /// Version 2: also `signatures` over those, always hybrid.
        B = "B",
        /// Version 3: `signature`, and `signatures` over the whole record.
        C = "C",
        /// Version 3 without `signature`.
        D = "D",
        /// Version 3 without `signature`, and with `overrides` out of the hash.
        E = "E",
    }
}

impl Generation {
    /// That of a record of version 2 or 3. Only the hash tells D from E, so one that fits neither counts as D.
    pub(crate) fn of(record: Value<'_>) -> Option<Self> {
        match record.present("schemaVersion").map_or(Some(2), Value::as_u64)? {
            2 if signature_entries(record).is_some() => Some(Self::B),
            2 => Some(Self::A),
            3 if record.present("signature").is_some() => Some(Self::C),
            3 if has_hash_without_overrides(record) => Some(Self::E),
            3 => Some(Self::D),
            _ => None,
        }
    }

    /// Whether `signatures` covers the whole record, and not seven of its members.
    pub(crate) const fn is_version_3(self) -> bool {
        !matches!(self, Self::A | Self::B)
    }
}

pub(crate) fn has_hash_without_overrides(record: Value<'_>) -> bool {
    states_hash(record, HASH, Digest::of(without_overrides(record).to_text()))
}

/// The member `signatures`, unless it is absent or an empty list.
pub(crate) fn signature_entries(record: Value<'_>) -> Option<Value<'_>> {
    record.present("signatures").filter(|entries| !entries.is_array() || entries.elements().len() > 0)
}
