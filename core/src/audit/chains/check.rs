//! Checks one chain: against earlier periods, and then from its start to its end.

use crate::audit::chains::entry::{ChainEntry, Predecessor, head, places};
use crate::audit::chains::faults::{Chain, Positions};
use crate::audit::chains::{gaps, removals, rewrites};
use crate::audit::checks::Checks;
use crate::audit::register::Register;
use crate::crypto::digest::Digest;

/// The entries are sorted and without copies. It leaves in them what the next period needs.
pub(crate) fn check_chain<T>(mut chain: Chain, entries: &mut Vec<ChainEntry<T>>, checks: &mut Checks<'_>) {
    match chain.required_head {
        Some(required) if entries.is_empty() => return chain.conclude_absent(required, checks),
        Some(required) => check_required_head(&mut chain, entries, required, &mut checks.register),
        None if !chain.is_new => compare_with_earlier(&mut chain, entries, checks),
        None => {}
    }
    gaps::check_start(&mut chain, entries, checks);
    check_succession(&mut chain, entries, &mut checks.register);
    gaps::check_end(&mut chain, entries, &mut checks.register);
    let (Some(first), Some(last), Some(head)) = (entries.first(), entries.last(), head(entries)) else { return };
    let extent = places(entries).next().map(|_| Positions { from: first.position, to: last.position });
    chain.conclude(extent, (head.position, head.hash), checks);
}

/// The chain keeps its old head through a rewrite or a removal, until that fault is accepted.
fn compare_with_earlier<T>(chain: &mut Chain, entries: &mut Vec<ChainEntry<T>>, checks: &mut Checks<'_>) {
    let apply_acceptances = |chain: &mut Chain, entries: &mut Vec<ChainEntry<T>>, register: &mut Register<'_>| {
        rewrites::adopt_if_accepted(chain, entries, register);
        removals::drop_accepted_tail(chain, entries, register);
    };
    // What was accepted since the last period comes first, since this period's entries may build on it.
    apply_acceptances(chain, entries, &mut checks.register);
    rewrites::find(chain, entries, &mut checks.register);
    removals::find(chain, entries, checks);
    // What was just found may be accepted already, as when a period is audited again.
    apply_acceptances(chain, entries, &mut checks.register);
    removals::raise_all(chain, entries, &mut checks.register);
}

fn check_required_head<T>(
    chain: &mut Chain,
    entries: &[ChainEntry<T>],
    (position, hash): (u64, Digest),
    register: &mut Register<'_>,
) {
    let is_head = |entry: &ChainEntry<T>| (entry.position, entry.hash) == (position, hash);
    let follows_head = |entry: &ChainEntry<T>| (entry.position, entry.previous) == (position + 1, Some(hash.short()));
    let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return };
    if entries.iter().any(|entry| is_head(entry) || follows_head(entry)) {
        return;
    }
    let cause = if last.position < position {
        format!("It ends at {}, so its newest entries were removed", last.position)
    } else if first.position > position + 1 {
        format!("It resumes at {}, so entries are missing", first.position)
    } else {
        "Its history was rewritten".to_owned()
    };
    register.raise(chain.missed_head((position, hash), last.hash, &cause, last.presence.place));
}

/// Finds forks, gaps and broken links.
fn check_succession<T>(chain: &mut Chain, entries: &[ChainEntry<T>], register: &mut Register<'_>) {
    let saved_head = entries.iter().rfind(|entry| entry.predecessor == Predecessor::InSavedHead);
    let present_until = saved_head.map_or(0, |entry| entry.position);
    let mut before: &[ChainEntry<T>] = &[];
    for at_position in entries.chunk_by(|one, other| one.position == other.position) {
        let position = at_position[0].position;
        check_fork(chain, at_position, register);
        match before.last() {
            _ if at_position.iter().any(|entry| entry.predecessor == Predecessor::NotRead) => {}
            Some(previous) if previous.position + 1 < position => {
                let missing = Positions { from: previous.position.max(present_until) + 1, to: position - 1 };
                let neighbours: Vec<_> = places(before).chain(places(at_position)).collect();
                gaps::raise_gap(chain, missing, &neighbours, register);
            }
            // A missing start is a fault already.
            None if position > 1 => {}
            _ => check_links(chain, before, at_position, register),
        }
        before = at_position;
    }
}

/// That a rewritten entry differs from the earlier one is a fault already. Each side must still agree with itself.
fn check_fork<T>(chain: &mut Chain, at_position: &[ChainEntry<T>], register: &mut Register<'_>) {
    for is_rewritten in [false, true] {
        let side = || at_position.iter().filter(move |entry| entry.is_rewritten == is_rewritten);
        if side().count() > 1 {
            register.raise(chain.fork(&side().collect::<Vec<_>>()));
        }
    }
}

fn check_links<T>(
    chain: &mut Chain,
    before: &[ChainEntry<T>],
    at_position: &[ChainEntry<T>],
    register: &mut Register<'_>,
) {
    for entry in at_position {
        let begins_rewrite = entry.is_rewritten && !before.iter().any(|other| other.is_rewritten);
        if !entry.follows(before) && !begins_rewrite {
            register.raise(chain.broken_link(entry));
        }
    }
}
