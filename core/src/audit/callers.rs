//! Callers' events: a chain for each caller, and those that name no caller and are in none.

use std::collections::BTreeMap;

use crate::audit::chains::check::check_chain;
use crate::audit::chains::entry::{ChainEntry, UNCHAINED, merge_copies};
use crate::audit::chains::faults::Chain;
use crate::audit::chains::unchained::check_unchained;
use crate::audit::checks::Checks;
use crate::audit::found_fault::About;
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::state::update::StateUpdate;
use crate::error::Error;

#[derive(Default)]
pub(crate) struct CallerEvents {
    chains: BTreeMap<String, Vec<ChainEntry>>,
    unchained: Vec<ChainEntry>,
}

impl CallerEvents {
    pub(crate) fn add(&mut self, caller: String, entry: ChainEntry) {
        if entry.position == UNCHAINED {
            self.unchained.push(entry);
        } else {
            self.chains.entry(caller).or_insert_with(|| Vec::with_capacity(1)).push(entry);
        }
    }

    /// Checks each chain with as much of it as the state has and the checks need.
    pub(crate) fn check(mut self, state: &mut StateUpdate<'_>, checks: &mut Checks<'_>) -> Result<(), Error> {
        let options = checks.options;
        let mut earlier_pages =
            state.read_callers(&mut self.chains, options.complete || options.gives_heads(), options.complete)?;
        for (caller, mut entries) in self.chains {
            let chain = Chain::of(ChainId::new(ChainKind::Caller, &caller), &mut entries, options);
            checks.seen_before += merge_copies(&mut entries);
            let is_settled = checks.settles(|checks| check_chain(chain, &mut entries, checks));
            state.write_caller(&caller, &entries, earlier_pages.remove(&caller).unwrap_or_default(), is_settled)?;
        }

        state.read_unchained(&mut self.unchained, options.complete)?;
        checks.seen_before += merge_copies(&mut self.unchained);
        check_unchained(&mut self.unchained, &About::default(), checks);
        state.write_unchained(&self.unchained)
    }
}
