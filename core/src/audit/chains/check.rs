//! Gaps, forks, broken links, missing starts and saved heads.

use crate::audit::chains::entry::{ChainEntry, Predecessor, head, places};
use crate::audit::chains::history;
use crate::audit::chains::tally::{ChainFaults, ChainTally, Positions};
use crate::audit::fault::FaultId;
use crate::audit::register::Register;
use crate::code::Code;
use crate::crypto::digest::Digest;

/// Checks one chain, whose entries are sorted and without copies, and leaves in them what the next period needs.
pub(crate) fn check_chain<T>(
    mut chain: ChainFaults,
    entries: &mut Vec<ChainEntry<T>>,
    tally: &mut ChainTally<'_>,
    register: &mut Register<'_>,
) {
    history::compare_with_earlier(&mut chain, entries, tally, register);
    let saved = tally.saved_heads.and_then(|heads| heads.position_and_hash(&chain.id));
    check_start(&mut chain, entries, saved, tally, register);
    if let Some(saved) = saved {
        check_saved_head(&mut chain, entries, saved, register);
    }
    check_succession(&mut chain, entries, register);
    let (Some(first), Some(last), Some(head)) = (entries.first(), entries.last(), head(entries)) else { return };
    let extent = places(entries).next().map(|_| Positions { from: first.position, to: last.position });
    tally.conclude(chain, extent, (head.position, head.hash));
}

fn check_start<T>(
    chain: &mut ChainFaults,
    entries: &mut [ChainEntry<T>],
    saved: Option<(u64, Digest)>,
    tally: &ChainTally<'_>,
    register: &mut Register<'_>,
) {
    let options = tally.options;
    if options.complete {
        // The whole history needs no excuse for its start.
        let supplied = entries.iter_mut().filter(|entry| entry.seen.place.is_some());
        supplied
            .filter(|entry| entry.excuse != Predecessor::AcceptedLink)
            .for_each(|entry| entry.excuse = Predecessor::None);
    }
    let is_excused =
        entries.iter().any(|entry| matches!(entry.excuse, Predecessor::AcceptedStart | Predecessor::SavedHead));
    let Some(first) = entries.first_mut().filter(|first| first.position > 1 && !is_excused) else { return };
    if !options.complete && saved.is_some_and(|(position, _)| first.position == position + 1) {
        return;
    }
    let id = FaultId::of("chain_start_missing").chain(&chain.id).number(first.position).finish();
    let fault = chain.missing_start(options, id, first.position, first.seen.place);
    let claimed = register.claimed(&chain.id, 1, first.position - 1);
    match claimed.first() {
        Some(&(_, claimant)) if claimed.len() as u64 == first.position - 1 && !register.is_carried(id) => {
            register.attach(claimant, fault.findings);
        }
        _ => register.raise(fault),
    }
    if options.accepts_starts() {
        first.excuse = Predecessor::AcceptedStart;
    }
}

fn check_saved_head<T>(
    chain: &mut ChainFaults,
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
    register.raise(chain.missed_head((position, hash), last.hash, &cause, last.seen.place));
}

fn check_succession<T>(chain: &mut ChainFaults, entries: &[ChainEntry<T>], register: &mut Register<'_>) {
    let saved_head = entries.iter().rfind(|entry| entry.excuse == Predecessor::SavedHead);
    let present_until = saved_head.map_or(0, |entry| entry.position);
    let mut before: &[ChainEntry<T>] = &[];
    for group in entries.chunk_by(|one, other| one.position == other.position) {
        let position = group[0].position;
        // A rival's disagreement with the history is a fault of its own. Rivals must still agree with each other.
        for is_rival in [false, true] {
            let side = || group.iter().filter(move |entry| entry.is_rival == is_rival);
            if side().count() > 1 {
                register.raise(history::fork(chain, &side().collect::<Vec<_>>()));
            }
        }
        match before.last() {
            _ if group.iter().any(|entry| entry.excuse == Predecessor::UnreadRun) => {}
            Some(previous) if previous.position + 1 < position => {
                let missing = Positions { from: previous.position.max(present_until) + 1, to: position - 1 };
                if missing.from <= missing.to {
                    report_gap(chain, missing, [before, group], register);
                }
            }
            None if position > 1 => {}
            _ => {
                let begins_rivalry =
                    |entry: &ChainEntry<T>| entry.is_rival && !before.iter().any(|other| other.is_rival);
                for entry in group.iter().filter(|entry| !entry.follows(before) && !begins_rivalry(entry)) {
                    register.raise(history::broken_link(chain, entry));
                }
            }
        }
        before = group;
    }
}

/// A position that an item claims belongs to that item's fault, and the runs around it are gaps of their own.
fn report_gap<T>(
    chain: &mut ChainFaults,
    missing: Positions,
    neighbours: [&[ChainEntry<T>]; 2],
    register: &mut Register<'_>,
) {
    let chain_id = chain.id.clone();
    let id_of = |run: Positions| FaultId::of("chain_gap").chain(&chain_id).number(run.from).number(run.to).finish();
    let mut gap = |run: Positions| {
        let what = format!("lacks {run}, which was removed, not exported or not valid");
        chain.raised(id_of(run), Code::ChainGap, run, &what, neighbours.into_iter().flat_map(places))
    };
    if register.is_carried(id_of(missing)) {
        return register.raise(gap(missing));
    }
    let mut from = missing.from;
    for (position, claimant) in register.claimed(&chain_id, missing.from, missing.to) {
        if from < position {
            register.raise(gap(Positions { from, to: position - 1 }));
        }
        register.attach(claimant, gap(Positions::only(position)).findings);
        from = position + 1;
    }
    if from <= missing.to {
        register.raise(gap(Positions { from, to: missing.to }));
    }
}
