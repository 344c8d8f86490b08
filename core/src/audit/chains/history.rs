//! A chain against what earlier periods saw of it: entries that were removed, and a history that was rewritten.
//!
//! The chain keeps its old head through either, until the fault is accepted.

use crate::audit::chains::entry::{ChainEntry, Predecessor, head, places};
use crate::audit::chains::tally::{ChainFaults, ChainTally, Positions};
use crate::audit::fault::FaultId;
use crate::audit::raised::{Clearing, Raised};
use crate::audit::register::Register;
use crate::code::Code;
use crate::finding::Severity;

pub(super) fn compare_with_earlier<T>(
    chain: &mut ChainFaults,
    entries: &mut Vec<ChainEntry<T>>,
    tally: &ChainTally<'_>,
    register: &mut Register<'_>,
) {
    if entries.iter().all(|entry| entry.seen.is_new()) {
        return;
    }
    // What was accepted since the last period comes first, since this period's entries may build on it.
    adopt_if_accepted(chain, entries, register);
    drop_accepted_tail(chain, entries, register);

    if let Some(fault) = find_rewrite(chain, entries) {
        register.raise(fault);
    }
    if tally.options.complete {
        let rewritten_from = entries.iter().find(|entry| entry.is_rival).map_or(u64::MAX, |rival| rival.position);
        let expected = entries.iter_mut().filter(|entry| entry.position < rewritten_from);
        expected.for_each(|entry| entry.seen.expect_in(tally.period));
    }
    adopt_if_accepted(chain, entries, register);
    drop_accepted_tail(chain, entries, register);
    for run in removed_runs(entries) {
        register.raise(removal(chain, entries, run));
    }
}

pub(super) fn fork<T>(chain: &mut ChainFaults, entries: &[&ChainEntry<T>]) -> Raised {
    let position = entries.first().map_or(0, |entry| entry.position);
    let id =
        FaultId::of("chain_fork").chain(&chain.id).digests(entries.iter().map(|entry| entry.hash.short())).finish();
    let what = format!("has {} different entries at position {position}", entries.len());
    let places = entries.iter().filter_map(|entry| entry.seen.place);
    Raised { clearing: Clearing::Never, ..chain.raised(id, Code::ChainFork, Positions::only(position), &what, places) }
}

pub(super) fn broken_link<T>(chain: &mut ChainFaults, entry: &ChainEntry<T>) -> Raised {
    let id = FaultId::of("chain_broken").chain(&chain.id).digests([entry.hash.short()]).finish();
    let what = format!("is broken at position {}, which does not hold the hash of the entry before it", entry.position);
    chain.raised(id, Code::ChainBroken, Positions::only(entry.position), &what, entry.seen.place)
}

/// Marks the new entries that contradict the earlier ones, or follow a rival. Gives the fault if any contradicts.
fn find_rewrite<T>(chain: &mut ChainFaults, entries: &mut [ChainEntry<T>]) -> Option<Raised> {
    let is_history = |entry: &ChainEntry<T>| entry.seen.is_from_earlier && !entry.is_rival;
    let old_head = entries.iter().rfind(|entry| is_history(entry)).map(|entry| (entry.position, entry.hash))?;
    let mut evidence = Vec::new();
    let mut before: &[ChainEntry<T>] = &[];
    for group in entries.chunk_by_mut(|one, other| one.position == other.position) {
        let position = group[0].position;
        let parents = if before.first().is_some_and(|entry| entry.position + 1 == position) { before } else { &[] };
        let is_taken = group.iter().any(is_history);
        let has_known_rival = group.iter().any(|entry| entry.seen.is_from_earlier && entry.is_rival);
        let mut has_new_rival = false;
        for entry in group.iter_mut().filter(|entry| entry.seen.is_new()) {
            let parent = entry.previous.and_then(|hash| parents.binary_search_by_key(&hash, |p| p.hash.short()).ok());
            let parent = parent.map(|index| &parents[index]);
            let breaks_from_head = position == old_head.0 + 1 && parent.is_none();
            entry.is_rival = is_taken || breaks_from_head || parent.is_some_and(|parent| parent.is_rival);
            // One that only lengthens a known rival is no news.
            let extends_known = parent.is_some_and(|parent| parent.is_rival) && evidence.is_empty() && !has_known_rival;
            has_new_rival |= is_taken && !extends_known;
            if breaks_from_head && !is_taken {
                evidence.extend(broken_link(chain, entry).findings);
            }
        }
        if has_new_rival {
            evidence.extend(fork(chain, &group.iter().collect::<Vec<_>>()).findings);
        }
        before = group;
    }
    let newest =
        entries.iter().rfind(|entry| entry.is_rival && entry.seen.is_new()).filter(|_| !evidence.is_empty())?;
    let mut fault = chain.missed_head(old_head, newest.hash, "Its history was rewritten", newest.seen.place);
    fault.findings.extend(evidence);
    Some(Raised { clearing: Clearing::Never, ..fault })
}

/// Lets the rivals replace the entries that they contradict, once every rewrite of the chain is accepted.
fn adopt_if_accepted<T>(chain: &ChainFaults, entries: &mut Vec<ChainEntry<T>>, register: &Register<'_>) {
    let Some(first_rival) = entries.iter().find(|entry| entry.is_rival).map(|entry| entry.position) else { return };
    if !register.accepts_rewrites_of(&chain.id) {
        return;
    }
    // What this input adds is judged against the adopted history next.
    entries.retain(|entry| entry.is_rival || entry.position < first_rival || entry.seen.is_new());
    for entry in entries.iter_mut().filter(|entry| entry.is_rival) {
        entry.is_rival = false;
        if entry.position == first_rival {
            entry.excuse = Predecessor::AcceptedLink;
        }
    }
}

/// The runs of entries that one period found removed, as ranges of `entries`.
fn removed_runs<T>(entries: &[ChainEntry<T>]) -> Vec<std::ops::Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in entries.chunk_by(|one, other| one.seen.removed_in == other.seen.removed_in) {
        if run[0].seen.removed_in.is_some() {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

/// The id covers the last entry of the run and the one before the run. For a removed tail, those are the two heads.
fn removal_id<T>(chain: &ChainFaults, entries: &[ChainEntry<T>], run: &std::ops::Range<usize>) -> FaultId {
    let ends = [entries[..run.start].last(), entries[run.clone()].last()];
    FaultId::of("removed").chain(&chain.id).digests(ends.into_iter().flatten().map(|entry| entry.hash.short())).finish()
}

fn removal<T>(chain: &mut ChainFaults, entries: &[ChainEntry<T>], run: std::ops::Range<usize>) -> Raised {
    let id = removal_id(chain, entries, &run);
    let removed = Positions { from: entries[run.start].position, to: entries[run.end - 1].position };
    let lacks = format!("no longer has {removed}, which an earlier period had");
    let is_tail = entries[run.end..].iter().all(|entry| entry.seen.removed_in.is_some());
    let place = places(&entries[run.start.saturating_sub(1)..run.start]).next();
    if !is_tail || run.start == 0 && entries[0].excuse != Predecessor::SavedHead {
        return chain.raised(id, Code::EvidenceRemoved, removed, &lacks, place);
    }
    let what =
        format!("ends before position {}, which an earlier audit saw, so its newest entries were removed", removed.to);
    let fault = chain.raised(id, Code::HeadMismatch, removed, &what, place);
    fault.with(Severity::Error, Code::EvidenceRemoved, format!("the chain of {} {lacks}.", chain.id), place)
}

/// Moves the head back past a removed tail whose fault is accepted. This input's entries may go on from there.
fn drop_accepted_tail<T>(chain: &mut ChainFaults, entries: &mut Vec<ChainEntry<T>>, register: &mut Register<'_>) {
    if entries.iter().all(|entry| entry.seen.removed_in.is_none()) {
        return;
    }
    let (mut earlier, new): (Vec<_>, Vec<_>) = entries.drain(..).partition(|entry| entry.seen.is_from_earlier);
    let head_hash = head(&earlier).map(|entry| entry.hash.short());
    let goes_on_from_old_head = new.iter().any(|entry| entry.previous == head_hash);
    for run in removed_runs(&earlier).into_iter().rev() {
        let is_tail = run.end == earlier.len() && !goes_on_from_old_head;
        let is_restarted = run.start > 0 || new.first().is_some_and(|entry| entry.position == 1);
        if !(is_tail && is_restarted && register.is_accepted(removal_id(chain, &earlier, &run))) {
            break;
        }
        register.raise(Raised { clearing: Clearing::Never, ..removal(chain, &earlier, run.clone()) });
        earlier.truncate(run.start);
    }
    entries.extend(earlier.into_iter().chain(new));
    entries.sort_by_key(ChainEntry::key);
}
