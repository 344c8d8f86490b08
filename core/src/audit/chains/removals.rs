//! Entries that an earlier period saw, and that an input lacks where it should have them.

use std::ops::Range;

use crate::audit::chains::entry::{ChainEntry, Predecessor, head};
use crate::audit::chains::faults::{Chain, Positions};
use crate::audit::chains::rewrites::first_rewritten;
use crate::audit::checks::Checks;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::{Claim, FoundFault};
use crate::audit::register::Register;
use crate::code::Code;
use crate::finding::Severity;

/// The whole history should have every entry. Any other input should have those between its own first and last.
pub(super) fn find<T>(chain: &Chain, entries: &mut [ChainEntry<T>], checks: &mut Checks<'_>) {
    let mut supplied = entries.iter().filter(|entry| entry.presence.is_supplied()).map(|entry| entry.position);
    let (first, last) = match (supplied.next(), supplied.next_back()) {
        _ if checks.options.complete => (1, u64::MAX),
        (Some(first), Some(last)) => (first, last),
        _ => return,
    };
    let claims = &mut checks.register.claims;
    for (position, _) in claims.positions(&chain.id, first, last) {
        claims.expect(Claim::Position(chain.id.clone(), position));
    }
    // From where a rewrite begins, that fault covers what is gone.
    let expected = first..first_rewritten(entries).unwrap_or(u64::MAX).min(last);
    for entry in entries.iter_mut().filter(|entry| !entry.presence.is_supplied() && expected.contains(&entry.position))
    {
        let is_altered = || checks.register.claims.is_in_input(&Claim::Position(chain.id.clone(), entry.position));
        if checks.options.complete || !is_altered() {
            checks.expect(entry.hash.short(), &mut entry.presence);
        }
    }
}

pub(super) fn raise_all<T>(chain: &mut Chain, entries: &[ChainEntry<T>], register: &mut Register<'_>) {
    for run in removed_runs(entries) {
        register.raise(removal(chain, entries, run));
    }
}

/// Moves the head back past a removed tail whose fault is accepted. This input's entries may go on from there.
pub(super) fn drop_accepted_tail<T>(chain: &mut Chain, entries: &mut Vec<ChainEntry<T>>, register: &mut Register<'_>) {
    if !entries.iter().any(|entry| entry.presence.is_removed()) {
        return;
    }
    let (mut earlier, new): (Vec<_>, Vec<_>) = entries.drain(..).partition(|entry| entry.presence.is_from_earlier());
    let head_hash = head(&earlier).map(|entry| entry.hash.short());
    let goes_on_from_old_head = new.iter().any(|entry| entry.previous == head_hash);
    let starts_again = new.first().is_some_and(|entry| entry.position == 1);
    for run in removed_runs(&earlier).into_iter().rev() {
        let is_tail = run.end == earlier.len() && !goes_on_from_old_head;
        let leaves_a_chain = run.start > 0 || starts_again;
        if !(is_tail && leaves_a_chain && register.is_accepted(removal_id(chain, &earlier, &run))) {
            break;
        }
        register.raise(removal(chain, &earlier, run.clone()).never_cleared());
        earlier.truncate(run.start);
    }
    entries.extend(earlier.into_iter().chain(new));
    entries.sort_by_key(ChainEntry::key);
}

/// The runs of entries that one period found removed, as ranges of `entries`.
fn removed_runs<T>(entries: &[ChainEntry<T>]) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in entries.chunk_by(|one, other| one.presence.removed_in == other.presence.removed_in) {
        if run[0].presence.is_removed() {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

/// The id covers the last entry of the run and the one before the run. For a removed tail, those are the two heads.
fn removal_id<T>(chain: &Chain, entries: &[ChainEntry<T>], run: &Range<usize>) -> FaultId {
    let ends = [entries[..run.start].last(), entries[run.clone()].last()];
    FaultId::of("removed").chain(&chain.id).digests(ends.into_iter().flatten().map(|entry| entry.hash.short())).finish()
}

fn removal<T>(chain: &mut Chain, entries: &[ChainEntry<T>], run: Range<usize>) -> FoundFault {
    let id = removal_id(chain, entries, &run);
    let removed = Positions { from: entries[run.start].position, to: entries[run.end - 1].position };
    let lacks = format!("no longer has {removed}, which an earlier period had");
    let place = entries[..run.start].last().and_then(|before| before.presence.place);

    let reaches_end = entries[run.end..].iter().all(|entry| entry.presence.is_removed());
    let reaches_start = run.start == 0 && entries[0].predecessor != Predecessor::InSavedHead;
    let is_tail = reaches_end && !reaches_start;
    if !is_tail {
        return chain.fault(id, Code::EvidenceRemoved, removed, &lacks, place);
    }
    let what =
        format!("ends before position {}, which an earlier audit saw, so its newest entries were removed", removed.to);
    let fault = chain.fault(id, Code::HeadMismatch, removed, &what, place);
    fault.with(Severity::Error, Code::EvidenceRemoved, format!("the chain of {} {lacks}.", chain.id), place)
}
