//! Trust Records with one algorithm that follow a hybrid one. Whoever breaks one algorithm would write such records.

use serde::{Deserialize, Serialize};

use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, Clearing, FoundFault};
use crate::audit::presence::Place;
use crate::audit::register::Register;
use crate::audit::transactions::group::JoinKey;
use crate::code::Code;
use crate::crypto::digest::ShortDigest;
use crate::finding::Severity;
use crate::kinds::packed_id::PackedId;
use crate::time::{self, Millis};

/// How one Trust Record is signed. States keep the first and last of each run of records that are signed alike.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RecordSigning {
    pub(crate) time: Millis,
    pub(crate) identity: ShortDigest,
    pub(crate) transaction: PackedId,
    pub(crate) is_hybrid: bool,
    #[serde(skip)]
    pub(crate) place: Option<Place>,
}

/// Takes this input's records and those that the state kept, and leaves those for the next state.
pub(crate) fn check_downgrades(records: &mut Vec<RecordSigning>, register: &mut Register<'_>) {
    // A stripped copy beside a whole one does not count. One that replaces it does, and so does the whole one still.
    records.sort_unstable_by_key(|record| {
        (record.time, record.identity, record.place.is_none(), !record.is_hybrid, record.place)
    });
    records.dedup_by(|copy, kept| copy.identity == kept.identity && (kept.is_hybrid || !copy.is_hybrid));
    // A record of the same instant as a hybrid one is not after it.
    records.sort_by_key(|record| (record.time, record.is_hybrid));

    let mut ends_of_runs = Vec::new();
    for (index, run) in records.chunk_by(|one, other| one.is_hybrid == other.is_hybrid).enumerate() {
        let (first, rest) = (&run[0], &run[1..]);
        if index > 0 && !first.is_hybrid {
            register.raise(downgrade(first, rest));
        }
        ends_of_runs.extend([first].into_iter().chain(rest.last()).cloned());
    }
    *records = ends_of_runs;
}

fn downgrade(first: &RecordSigning, rest: &[RecordSigning]) -> FoundFault {
    let id = FaultId::of("hybrid_downgraded").digests([first.identity]).finish();
    let about = About { transaction: Some(first.transaction.clone()), chain: None, time: Some(first.time) };
    let message = format!(
        "Trust Records from {} on are signed with one algorithm, though the one before them is hybrid. Hybrid signing \
         was turned off, or signatures were stripped or forged. Accepting this covers them all, up to the next hybrid one.",
        time::spell_millis(first.time).unwrap_or_default()
    );
    let places = [first].into_iter().chain(rest).filter_map(|record| record.place);
    let others = rest.iter().map(|record| JoinKey::Transaction(record.transaction.clone()));
    FoundFault::new(id, about, Clearing::Never).touching(others).with(
        Severity::Error,
        Code::HybridDowngraded,
        message,
        places,
    )
}
