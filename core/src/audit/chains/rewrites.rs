//! New entries that contradict what earlier periods saw of a chain.

use crate::audit::chains::entry::{ChainEntry, Predecessor};
use crate::audit::chains::faults::Chain;
use crate::audit::register::Register;

/// Marks the new entries that are part of a rewrite, and raises one fault if a rewrite begins in this input.
pub(super) fn find<T>(chain: &mut Chain, entries: &mut [ChainEntry<T>], register: &mut Register<'_>) {
    let is_original = |entry: &ChainEntry<T>| entry.presence.is_from_earlier() && !entry.is_rewritten;
    let Some(old_head) = entries.iter().rfind(|entry| is_original(entry)) else { return };
    let old_head = (old_head.position, old_head.hash);

    // The forks and broken links by which the input leaves the original.
    let mut departures = Vec::new();
    let mut before: &[ChainEntry<T>] = &[];
    for at_position in entries.chunk_by_mut(|one, other| one.position == other.position) {
        let position = at_position[0].position;
        let is_adjacent = before.first().is_some_and(|entry| entry.position + 1 == position);
        let has_original = at_position.iter().any(is_original);
        let has_known_rewrite = at_position.iter().any(|entry| entry.presence.is_from_earlier() && entry.is_rewritten);
        let mut is_new_fork = false;
        for entry in at_position.iter_mut().filter(|entry| entry.presence.is_new()) {
            let parent = entry.parent(before).filter(|_| is_adjacent);
            let follows_rewrite = parent.is_some_and(|parent| parent.is_rewritten);
            let breaks_from_head = position == old_head.0 + 1 && parent.is_none();
            entry.is_rewritten = has_original || breaks_from_head || follows_rewrite;

            let only_lengthens_known_rewrite = follows_rewrite && departures.is_empty() && !has_known_rewrite;
            if has_original {
                is_new_fork |= !only_lengthens_known_rewrite;
            } else if breaks_from_head {
                departures.extend(chain.broken_link(entry).findings);
            }
        }
        if is_new_fork {
            departures.extend(chain.fork(&at_position.iter().collect::<Vec<_>>()).findings);
        }
        before = at_position;
    }

    let newest = entries.iter().rfind(|entry| entry.is_rewritten && entry.presence.is_new());
    if let Some(newest) = newest.filter(|_| !departures.is_empty()) {
        let mut fault = chain.missed_head(old_head, newest.hash, "Its history was rewritten", newest.presence.place);
        fault.findings.extend(departures);
        register.raise(fault.never_cleared());
    }
}

/// Lets the rewritten entries replace the original ones, once every rewrite of the chain is accepted.
pub(super) fn adopt_if_accepted<T>(chain: &Chain, entries: &mut Vec<ChainEntry<T>>, register: &Register<'_>) {
    let Some(rewritten_from) = first_rewritten(entries).filter(|_| register.accepts_rewrites_of(&chain.id)) else {
        return;
    };
    // What this input adds stays, and is then judged against the adopted entries.
    entries.retain(|entry| entry.is_rewritten || entry.position < rewritten_from || entry.presence.is_new());
    for entry in entries.iter_mut().filter(|entry| entry.is_rewritten) {
        entry.is_rewritten = false;
        if entry.position == rewritten_from {
            entry.predecessor = Predecessor::RewriteAccepted;
        }
    }
}

pub(super) fn first_rewritten<T>(entries: &[ChainEntry<T>]) -> Option<u64> {
    entries.iter().find(|entry| entry.is_rewritten).map(|entry| entry.position)
}
