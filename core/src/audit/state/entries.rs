//! The entries of chains, as a state keeps them.

use serde::{Deserialize, Serialize};

use crate::audit::chains::entry::{ChainEntry, Predecessor, UNCHAINED};
use crate::audit::presence::{Period, Presence};
use crate::audit::state::section::malformed;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::json::value::POSITIONS;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredEntry<Says> {
    pub(super) position: u64,
    pub(super) hash: ShortDigest,
    /// Only of an entry that is, or may become, its chain's head.
    rest_of_hash: Option<[u8; 16]>,
    link: StoredLink,
    marks: Option<StoredMarks>,
    says: Says,
}

#[derive(Serialize, Deserialize)]
enum StoredLink {
    None,
    ToEntryBefore,
    To(ShortDigest),
}

#[derive(Serialize, Deserialize)]
struct StoredMarks {
    is_rival: bool,
    excuse: Predecessor,
    removed_in: Option<Period>,
}

fn marks<T>(entry: &ChainEntry<T>) -> Option<StoredMarks> {
    let excuse = if entry.excuse == Predecessor::UnreadRun { Predecessor::None } else { entry.excuse };
    let (is_rival, removed_in) = (entry.is_rival, entry.seen.removed_in);
    (is_rival || excuse != Predecessor::None || removed_in.is_some()).then_some(StoredMarks {
        is_rival,
        excuse,
        removed_in,
    })
}

/// Whether `entry` is the plain successor of `before`, so that its hash says all there is to say.
pub(super) fn is_plain_successor<T>(before: &ChainEntry<T>, entry: &ChainEntry<T>) -> bool {
    entry.position == before.position + 1 && entry.previous == Some(before.hash.short()) && marks(entry).is_none()
}

impl<Says> StoredEntry<Says> {
    /// Stores `entries[index]`.
    pub(super) fn of<T>(entries: &[ChainEntry<T>], index: usize, says: Says) -> Self {
        let entry = &entries[index];
        let is_followed = entries.get(index + 1).is_some_and(|next| is_plain_successor(entry, next));
        let link = match entry.previous {
            None => StoredLink::None,
            Some(link) if entries[..index].last().is_some_and(|before| before.hash.short() == link) => {
                StoredLink::ToEntryBefore
            }
            // The entry before it is the last of its unread run.
            Some(_) if entry.excuse == Predecessor::UnreadRun => StoredLink::ToEntryBefore,
            Some(link) => StoredLink::To(link),
        };
        let rest_of_hash = entry.hash.0.last_chunk().copied().filter(|_| !is_followed && entry.position != UNCHAINED);
        Self { position: entry.position, hash: entry.hash.short(), rest_of_hash, link, marks: marks(entry), says }
    }

    pub(super) fn says(&self) -> &Says {
        &self.says
    }

    /// Whether it contradicts the chain's history, or was found removed.
    pub(super) fn is_disputed(&self) -> bool {
        self.marks.as_ref().is_some_and(|marks| marks.is_rival || marks.removed_in.is_some())
    }

    /// `before` is the hash of the entry that was stored before it.
    pub(super) fn restore<T>(&self, before: Option<ShortDigest>, says: T) -> Result<ChainEntry<T>, Error> {
        if self.position >= POSITIONS.end {
            return Err(malformed());
        }
        let previous = match self.link {
            StoredLink::None => None,
            StoredLink::ToEntryBefore => Some(before.ok_or_else(malformed)?),
            StoredLink::To(link) => Some(link),
        };
        let hash = Digest::from_halves(self.hash, self.rest_of_hash.unwrap_or_default());
        let mut entry = ChainEntry::new(self.position, hash, previous, Presence::earlier(None), says);
        if let Some(marks) = &self.marks {
            (entry.is_rival, entry.excuse, entry.seen.removed_in) = (marks.is_rival, marks.excuse, marks.removed_in);
        }
        Ok(entry)
    }
}

pub(super) fn store_all<T: Copy>(entries: &[ChainEntry<T>]) -> Vec<StoredEntry<T>> {
    (0..entries.len()).map(|index| StoredEntry::of(entries, index, entries[index].says)).collect()
}

pub(super) fn restore_all<T: Copy>(stored: &[StoredEntry<T>]) -> Result<Vec<ChainEntry<T>>, Error> {
    let hashes_before = [None].into_iter().chain(stored.iter().map(|entry| Some(entry.hash)));
    stored.iter().zip(hashes_before).map(|(entry, before)| entry.restore(before, entry.says)).collect()
}
