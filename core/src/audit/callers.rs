//! Callers' events: a chain for each caller, and those that name no caller and are in none.

use std::collections::BTreeMap;

use crate::audit::chains::check::check_chain;
use crate::audit::chains::entry::{ChainEntry, UNCHAINED, merge_copies};
use crate::audit::chains::tally::{ChainFaults, ChainTally};
use crate::audit::chains::unchained::check_unchained;
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::raised::About;
use crate::audit::register::Register;
use crate::audit::state::caller_chains::{StoredCallerChain, UnreadRuns};
use crate::audit::state::feature::HAS_STATE;
use crate::audit::state::section::{Section, SectionWriter};
use crate::error::Error;

#[derive(Default)]
pub(crate) struct CallerEvents {
    pub(crate) chains: BTreeMap<String, Vec<ChainEntry>>,
    pub(crate) unchained: Vec<ChainEntry>,
}

impl CallerEvents {
    pub(crate) fn add(&mut self, caller: String, entry: ChainEntry) {
        if entry.position == UNCHAINED {
            self.unchained.push(entry);
        } else {
            self.chains.entry(caller).or_insert_with(|| Vec::with_capacity(1)).push(entry);
        }
    }

    /// Checks each chain with what `earlier` has of it, and writes it to `next`. Gives back the unchained events.
    pub(crate) fn check(
        mut self,
        earlier: Section<'_>,
        next: &mut Option<SectionWriter>,
        tally: &mut ChainTally<'_>,
        register: &mut Register<'_>,
    ) -> Result<Vec<ChainEntry>, Error> {
        let is_complete = tally.options.complete;
        let mut check = |caller: String, mut entries: Vec<ChainEntry>, unread: UnreadRuns<'_>| {
            tally.seen_before += merge_copies(&mut entries);
            check_chain(
                ChainFaults::new(ChainId::new(ChainKind::Caller, &caller), None),
                &mut entries,
                tally,
                register,
            );
            let Some(next) = next.as_mut().filter(|_| HAS_STATE) else { return Ok(()) };
            next.write(&StoredCallerChain::of(caller, &entries, &unread))
        };
        for stored in earlier.read::<StoredCallerChain<'_>>() {
            let (stored, _) = stored?;
            let mut entries = self.chains.remove(&stored.caller).unwrap_or_default();
            let lowest_supplied = entries.iter().map(|entry| entry.position).min().unwrap_or(u64::MAX);
            let unread = stored.restore(if is_complete { 0 } else { lowest_supplied }, &mut entries)?;
            check(stored.caller.clone(), entries, unread)?;
        }
        for (caller, entries) in self.chains {
            check(caller, entries, UnreadRuns::default())?;
        }
        tally.seen_before += merge_copies(&mut self.unchained);
        check_unchained(&mut self.unchained, &About::default(), tally, register);
        Ok(self.unchained)
    }
}
