//! A caller's chain, as a state keeps it: 16 bytes for most events. An audit unpacks only the part that it needs.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::audit::chains::entry::{ChainEntry, Predecessor};
use crate::audit::presence::Presence;
use crate::audit::state::entries::{StoredEntry, is_plain_successor};
use crate::audit::state::section::malformed;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCallerChain<'a> {
    pub(crate) caller: String,
    #[serde(borrow)]
    runs: Vec<StoredRun<'a>>,
}

/// Entries that each plainly follow the one before. Only the last is kept in full.
#[derive(Serialize, Deserialize)]
struct StoredRun<'a> {
    #[serde(borrow)]
    hashes: Cow<'a, [u8]>,
    last: StoredEntry<()>,
}

/// The hashes that were not unpacked, by the position of the entry that comes after them.
#[derive(Default)]
pub(crate) struct UnreadRuns<'a>(HashMap<u64, &'a [u8]>);

impl StoredCallerChain<'_> {
    pub(crate) fn of(caller: String, entries: &[ChainEntry], unread: &UnreadRuns<'_>) -> Self {
        let (mut runs, mut hashes) = (Vec::new(), Vec::new());
        for (index, entry) in entries.iter().enumerate() {
            let unread_before = unread.0.get(&entry.position).filter(|_| entry.excuse == Predecessor::UnreadRun);
            hashes.extend_from_slice(unread_before.copied().unwrap_or_default());
            let follows = unread_before.is_some()
                || entries[..index].last().is_some_and(|before| is_plain_successor(before, entry));
            if follows && entries.get(index + 1).is_some_and(|next| is_plain_successor(entry, next)) {
                hashes.extend(entry.hash.short().0);
            } else {
                let hashes = Cow::Owned(std::mem::take(&mut hashes));
                runs.push(StoredRun { hashes, last: StoredEntry::of(entries, index, ()) });
            }
        }
        Self { caller, runs }
    }

    /// Adds to `entries` the ends of each run, and all that an entry at `lowest_supplied` or later could meet.
    pub(crate) fn restore(&self, lowest_supplied: u64, entries: &mut Vec<ChainEntry>) -> Result<UnreadRuns<'_>, Error> {
        // Accepting a rewrite or a removal may cut the chain anywhere.
        let needed_from =
            if self.runs.iter().any(|run| run.last.is_disputed()) { 0 } else { lowest_supplied.saturating_sub(1) };
        let (mut unread, mut before) = (UnreadRuns::default(), None);
        for run in &self.runs {
            let (hashes, _) = run.hashes.as_chunks::<16>();
            let first_position = run.last.position.checked_sub(hashes.len() as u64).ok_or_else(malformed)?;
            let skipped =
                usize::try_from(needed_from.saturating_sub(first_position)).unwrap_or(usize::MAX).min(hashes.len());
            before = hashes[..skipped].last().map(|&hash| ShortDigest(hash)).or(before);
            let first_restored = entries.len();
            for (offset, &hash) in hashes.iter().enumerate().skip(skipped) {
                let (position, hash) = (first_position.saturating_add(offset as u64), ShortDigest(hash));
                entries.push(ChainEntry::new(
                    position,
                    Digest::from_halves(hash, [0; 16]),
                    before,
                    Presence::earlier(None),
                    (),
                ));
                before = Some(hash);
            }
            entries.push(run.last.restore(before, ())?);
            before = Some(run.last.hash);
            if skipped > 0 {
                entries[first_restored].excuse = Predecessor::UnreadRun;
                unread.0.insert(entries[first_restored].position, hashes[..skipped].as_flattened());
            }
        }
        Ok(unread)
    }
}
