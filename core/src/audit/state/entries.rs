//! The entries of chains, as a state keeps them.

use serde::{Deserialize, Serialize};

use crate::audit::chains::entry::{ChainEntry, Predecessor, UNCHAINED};
use crate::audit::presence::{Period, Presence};
use crate::audit::state::values::malformed;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::json::value::POSITIONS;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredEntry<Facts> {
    pub(super) position: u64,
    hash: ShortDigest,
    /// Only of an entry that is, or may become, its chain's head.
    rest_of_hash: Option<[u8; 16]>,
    link: StoredLink,
    marks: Option<StoredMarks>,
    facts: Facts,
}

#[derive(Serialize, Deserialize)]
enum StoredLink {
    None,
    ToEntryBefore,
    To(ShortDigest),
}

#[derive(Serialize, Deserialize)]
struct StoredMarks {
    is_rewritten: bool,
    predecessor: Predecessor,
    removed_in: Option<Period>,
}

pub(super) fn is_unmarked<T>(entry: &ChainEntry<T>) -> bool {
    marks(entry).is_none()
}

fn marks<T>(entry: &ChainEntry<T>) -> Option<StoredMarks> {
    let predecessor = if entry.predecessor == Predecessor::NotRead { Predecessor::Required } else { entry.predecessor };
    let (is_rewritten, removed_in) = (entry.is_rewritten, entry.presence.removed_in);
    (is_rewritten || predecessor != Predecessor::Required || removed_in.is_some()).then_some(StoredMarks {
        is_rewritten,
        predecessor,
        removed_in,
    })
}

/// Whether `entry` is the plain successor of `before`, so that its hash says all there is to say.
pub(super) fn is_plain_successor<T>(before: &ChainEntry<T>, entry: &ChainEntry<T>) -> bool {
    entry.position == before.position + 1 && entry.previous == Some(before.hash.short()) && is_unmarked(entry)
}

impl<Facts> StoredEntry<Facts> {
    /// Stores `entries[index]`.
    pub(super) fn of<T>(entries: &[ChainEntry<T>], index: usize, facts: Facts) -> Self {
        let entry = &entries[index];
        let is_followed = entries.get(index + 1).is_some_and(|next| is_plain_successor(entry, next));
        let link = match entry.previous {
            None => StoredLink::None,
            Some(link) if entries[..index].last().is_some_and(|before| before.hash.short() == link) => {
                StoredLink::ToEntryBefore
            }
            Some(link) => StoredLink::To(link),
        };
        let rest_of_hash = entry.hash.0.last_chunk().copied().filter(|_| !is_followed && entry.position != UNCHAINED);
        Self { position: entry.position, hash: entry.hash.short(), rest_of_hash, link, marks: marks(entry), facts }
    }

    pub(super) fn facts(&self) -> &Facts {
        &self.facts
    }

    /// `before` is the hash of the entry that was stored before it.
    pub(super) fn restore<T>(&self, before: Option<ShortDigest>, facts: T) -> Result<ChainEntry<T>, Error> {
        if self.position >= POSITIONS.end {
            return Err(malformed());
        }
        let previous = match self.link {
            StoredLink::None => None,
            StoredLink::ToEntryBefore => Some(before.ok_or_else(malformed)?),
            StoredLink::To(link) => Some(link),
        };
        let hash = Digest::from_halves(self.hash, self.rest_of_hash.unwrap_or_default());
        let mut entry = ChainEntry::new(self.position, hash, previous, Presence::earlier(None), facts);
        if let Some(marks) = &self.marks {
            (entry.is_rewritten, entry.predecessor, entry.presence.removed_in) =
                (marks.is_rewritten, marks.predecessor, marks.removed_in);
        }
        Ok(entry)
    }
}

pub(super) fn store_all<T: Copy>(entries: &[ChainEntry<T>]) -> Vec<StoredEntry<T>> {
    (0..entries.len()).map(|index| StoredEntry::of(entries, index, entries[index].facts)).collect()
}

pub(super) fn restore_all<T: Copy>(stored: &[StoredEntry<T>]) -> Result<Vec<ChainEntry<T>>, Error> {
    let hashes_before = [None].into_iter().chain(stored.iter().map(|entry| Some(entry.hash)));
    stored.iter().zip(hashes_before).map(|(entry, before)| entry.restore(before, entry.facts)).collect()
}

/// The period that first saw each of some items, as runs: how many in a row, and which period.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredPeriods(Vec<(usize, Period)>);

impl StoredPeriods {
    /// `period` is that of the items which no earlier one saw.
    pub(super) fn of(items: impl Iterator<Item = Presence>, period: Period) -> Self {
        let mut runs: Vec<(usize, Period)> = Vec::new();
        for first_seen in items.map(|item| item.first_seen_in.unwrap_or(period)) {
            match runs.last_mut() {
                Some((count, same)) if *same == first_seen => *count += 1,
                _ => runs.push((1, first_seen)),
            }
        }
        Self(runs)
    }

    pub(super) fn restore<'a>(&self, items: impl Iterator<Item = &'a mut Presence>) {
        let periods = self.0.iter().flat_map(|&(count, period)| std::iter::repeat_n(period, count));
        items.zip(periods).for_each(|(item, period)| item.first_seen_in = Some(period));
    }
}
