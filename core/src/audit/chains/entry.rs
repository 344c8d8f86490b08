//! The entries of a chain, from this input and from earlier periods.

use serde::{Deserialize, Serialize};

use crate::audit::presence::{Place, Presence};
use crate::crypto::digest::{Digest, ShortDigest};
use crate::kinds::facts::ChainPlace;

/// The position given to an event that is in no chain.
pub(crate) const UNCHAINED: u64 = 0;

/// Why what comes before an entry is not asked for. States keep it, so add variants last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Predecessor {
    None,
    /// An audit was told to accept that the chain starts here.
    AcceptedStart,
    /// It begins a rewritten history that was accepted, so its link is not checked.
    AcceptedLink,
    /// It is a saved head, and stands for all that came before it.
    SavedHead,
    /// It ends a run of entries that an earlier period found intact, and that were left in the state unread.
    UnreadRun,
}

pub(crate) struct ChainEntry<T = ()> {
    pub(crate) position: u64,
    /// A state keeps only the first half, except of an entry that may be a head.
    pub(crate) hash: Digest,
    pub(crate) previous: Option<ShortDigest>,
    pub(crate) seen: Presence,
    /// It contradicts what an earlier period saw, or follows an entry that does.
    pub(crate) is_rival: bool,
    pub(crate) excuse: Predecessor,
    /// What else is kept of the item.
    pub(crate) says: T,
}

impl<T> ChainEntry<T> {
    pub(crate) fn new(position: u64, hash: Digest, previous: Option<ShortDigest>, seen: Presence, says: T) -> Self {
        Self { position, hash, previous, seen, is_rival: false, excuse: Predecessor::None, says }
    }

    pub(crate) fn at(place: ChainPlace, hash: Digest, seen: Presence, says: T) -> Self {
        match place {
            ChainPlace::At { position, previous } => Self::new(position, hash, previous, seen, says),
            ChainPlace::Unchained | ChainPlace::Unreadable => Self::new(UNCHAINED, hash, None, seen, says),
        }
    }

    pub(crate) fn key(&self) -> (u64, ShortDigest) {
        (self.position, self.hash.short())
    }

    /// Whether its link is the hash of one of `before`, the entries at the position before it.
    pub(super) fn follows(&self, before: &[Self]) -> bool {
        match self.previous {
            _ if self.excuse >= Predecessor::AcceptedLink => true,
            Some(hash) => before.binary_search_by_key(&hash, |entry| entry.hash.short()).is_ok(),
            None => before.is_empty(),
        }
    }
}

/// Sorts entries by position and makes one of each set of copies. Gives how many repeat an earlier period's.
pub(crate) fn merge_copies<T>(entries: &mut Vec<ChainEntry<T>>) -> u64 {
    // Of a set of copies, one from this input comes first and is kept, since it has the whole hash.
    entries.sort_by_key(|entry| (entry.key(), entry.seen.place.is_none()));
    entries.dedup_by(|copy, kept| {
        let is_copy = copy.key() == kept.key();
        if is_copy {
            kept.seen.merge(copy.seen);
            kept.is_rival |= copy.is_rival;
            kept.excuse = kept.excuse.max(copy.excuse);
        }
        is_copy
    });
    entries.iter().filter(|entry| entry.seen.is_repeated()).count() as u64
}

/// The newest entry that the chain's history agrees with.
pub(crate) fn head<T>(entries: &[ChainEntry<T>]) -> Option<&ChainEntry<T>> {
    entries.iter().rfind(|entry| !entry.is_rival && entry.position != UNCHAINED)
}

pub(crate) fn places<T>(entries: &[ChainEntry<T>]) -> impl Iterator<Item = Place> {
    entries.iter().filter_map(|entry| entry.seen.place)
}
