//! The entries of a chain, from this input and from earlier periods.

use serde::{Deserialize, Serialize};

use crate::audit::presence::{Place, Presence};
use crate::crypto::digest::{Digest, ShortDigest};
use crate::kinds::facts::ChainPlace;

/// The position given to an event that is in no chain.
pub(crate) const UNCHAINED: u64 = 0;

/// Whether the entry before one is asked for, and why not. States keep it, so add variants last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Predecessor {
    Required,
    /// An audit was told to accept that the chain starts here.
    StartAccepted,
    /// A rewrite that begins here was accepted.
    RewriteAccepted,
    /// This entry is a saved head, and stands for all that came before it.
    InSavedHead,
    /// An earlier period found it intact, and it was left in the state unread.
    NotRead,
}

pub(crate) struct ChainEntry<T = ()> {
    pub(crate) position: u64,
    /// A state keeps only the first half, except of an entry that may be a head.
    pub(crate) hash: Digest,
    pub(crate) previous: Option<ShortDigest>,
    pub(crate) presence: Presence,
    /// It contradicts what an earlier period saw, or follows an entry that does.
    pub(crate) is_rewritten: bool,
    pub(crate) predecessor: Predecessor,
    /// What else is kept of the item.
    pub(crate) facts: T,
}

impl<T> ChainEntry<T> {
    pub(crate) fn new(
        position: u64,
        hash: Digest,
        previous: Option<ShortDigest>,
        presence: Presence,
        facts: T,
    ) -> Self {
        Self { position, hash, previous, presence, is_rewritten: false, predecessor: Predecessor::Required, facts }
    }

    pub(crate) fn at(place: ChainPlace, hash: Digest, presence: Presence, facts: T) -> Self {
        match place {
            ChainPlace::At { position, previous } => Self::new(position, hash, previous, presence, facts),
            ChainPlace::Unchained | ChainPlace::Unreadable => Self::new(UNCHAINED, hash, None, presence, facts),
        }
    }

    pub(crate) fn key(&self) -> (u64, ShortDigest) {
        (self.position, self.hash.short())
    }

    /// The one of `before`, the entries at the position before this, whose hash is its link.
    pub(super) fn parent<'a>(&self, before: &'a [Self]) -> Option<&'a Self> {
        let index = before.binary_search_by_key(&self.previous?, |entry| entry.hash.short()).ok()?;
        Some(&before[index])
    }

    /// Whether its link holds, or is not asked to.
    pub(super) fn follows(&self, before: &[Self]) -> bool {
        match self.predecessor {
            Predecessor::RewriteAccepted | Predecessor::InSavedHead | Predecessor::NotRead => true,
            Predecessor::Required | Predecessor::StartAccepted if self.previous.is_none() => before.is_empty(),
            Predecessor::Required | Predecessor::StartAccepted => self.parent(before).is_some(),
        }
    }
}

/// Sorts entries by position and makes one of each set of copies. Gives how many repeat an earlier period's.
pub(crate) fn merge_copies<T>(entries: &mut Vec<ChainEntry<T>>) -> u64 {
    // Of a set of copies, one from this input comes first and is kept, since it has the whole hash.
    entries.sort_by_key(|entry| (entry.key(), !entry.presence.is_supplied()));
    entries.dedup_by(|copy, kept| {
        let is_copy = copy.key() == kept.key();
        if is_copy {
            kept.presence.merge(copy.presence);
            kept.is_rewritten |= copy.is_rewritten;
            kept.predecessor = kept.predecessor.max(copy.predecessor);
        }
        is_copy
    });
    entries.iter().filter(|entry| entry.presence.is_repeated()).count() as u64
}

/// The newest entry that agrees with what earlier periods saw.
pub(crate) fn head<T>(entries: &[ChainEntry<T>]) -> Option<&ChainEntry<T>> {
    entries.iter().rfind(|entry| !entry.is_rewritten && entry.position != UNCHAINED)
}

pub(crate) fn places<T>(entries: &[ChainEntry<T>]) -> impl Iterator<Item = Place> {
    entries.iter().filter_map(|entry| entry.presence.place)
}
