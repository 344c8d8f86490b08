//! A caller's chain, as a state keeps it: in pages of positions, at 16 bytes for most events. An audit reads only some.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::audit::chains::entry::{ChainEntry, Predecessor};
use crate::audit::presence::{Period, Presence};
use crate::audit::state::entries::{StoredEntry, StoredPeriods, is_plain_successor};
use crate::audit::state::values::{decode, encode, malformed};
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;

const POSITIONS_IN_PAGE: u64 = 256;

pub(super) fn page_of(position: u64) -> u64 {
    position / POSITIONS_IN_PAGE
}

/// Which pages a chain has, and which of them its checks always need.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredCaller {
    pub(super) caller: String,
    pages: Vec<RangeInclusive<u64>>,
    /// The first and the last, and those on either side of every gap, fork or mark.
    always_needed: BTreeSet<u64>,
    /// Accepting a rewrite drops all that follows it.
    rewritten_from: Option<u64>,
}

/// What was read of a chain.
#[derive(Default)]
pub(crate) struct ReadPages {
    pub(super) stored: StoredCaller,
    /// Each page's number and digest.
    pub(super) digests: BTreeMap<u64, ShortDigest>,
}

impl StoredCaller {
    /// Of a chain that has `entries`, and the pages of `earlier` that were not read.
    pub(super) fn of(caller: &str, entries: &[ChainEntry], earlier: &ReadPages) -> Self {
        let unread = earlier.stored.pages().filter(|page| !earlier.digests.contains_key(page));
        let mut pages: Vec<RangeInclusive<u64>> = Vec::new();
        for page in unread.chain(entries.iter().map(|entry| page_of(entry.position))).collect::<BTreeSet<_>>() {
            let run = pages.pop_if(|last| last.end() + 1 == page);
            pages.push(run.map_or(page, |run| *run.start())..=page);
        }
        let is_irregular = |pair: &&[ChainEntry]| {
            pair[1].predecessor != Predecessor::NotRead && !is_plain_successor(&pair[0], &pair[1])
        };
        let needed = entries.windows(2).filter(is_irregular).flatten().chain(entries.first()).chain(entries.last());
        Self {
            caller: caller.to_owned(),
            pages,
            always_needed: needed.map(|entry| page_of(entry.position)).collect(),
            rewritten_from: entries.iter().find(|entry| entry.is_rewritten).map(|entry| entry.position),
        }
    }

    pub(super) fn pages(&self) -> impl Iterator<Item = u64> {
        self.pages.iter().cloned().flatten()
    }

    /// The pages that the checks need, if the input has entries from `lowest_supplied` on.
    pub(super) fn pages_needed(&self, lowest_supplied: u64) -> impl Iterator<Item = u64> {
        let from = page_of(lowest_supplied.min(self.rewritten_from.unwrap_or(u64::MAX)).saturating_sub(1));
        self.pages().filter(move |page| *page >= from || self.always_needed.contains(page))
    }
}

/// Entries that each plainly follow the one before. Only the last is kept in full.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredRun {
    hashes: Vec<u8>,
    last: StoredEntry<()>,
}

pub(super) fn encode_page(entries: &[ChainEntry], period: Period) -> Result<Vec<u8>, Error> {
    let (mut runs, mut hashes) = (Vec::new(), Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        let follows = entries[..index].last().is_some_and(|before| is_plain_successor(before, entry));
        if follows && entries.get(index + 1).is_some_and(|next| is_plain_successor(entry, next)) {
            hashes.extend(entry.hash.short().0);
        } else {
            runs.push(StoredRun { hashes: std::mem::take(&mut hashes), last: StoredEntry::of(entries, index, ()) });
        }
    }
    encode(&(runs, StoredPeriods::of(entries.iter().map(|entry| entry.presence), period)))
}

pub(super) fn decode_page(bytes: &[u8]) -> Result<Vec<ChainEntry>, Error> {
    let (runs, first_seen): (Vec<StoredRun>, StoredPeriods) = decode(bytes)?;
    let mut entries = restore_runs(&runs)?;
    first_seen.restore(entries.iter_mut().map(|entry| &mut entry.presence));
    Ok(entries)
}

pub(super) fn restore_runs(runs: &[StoredRun]) -> Result<Vec<ChainEntry>, Error> {
    let mut entries: Vec<ChainEntry> = Vec::new();
    let hash_before = |entries: &[ChainEntry]| entries.last().map(|entry| entry.hash.short());
    for run in runs {
        let (hashes, _) = run.hashes.as_chunks::<16>();
        let first_position = run.last.position.checked_sub(hashes.len() as u64).ok_or_else(malformed)?;
        for (position, &hash) in (first_position..run.last.position).zip(hashes) {
            let hash = Digest::from_halves(ShortDigest(hash), [0; 16]);
            entries.push(ChainEntry::new(position, hash, hash_before(&entries), Presence::earlier(None), ()));
        }
        entries.push(run.last.restore(hash_before(&entries), ())?);
    }
    Ok(entries)
}
