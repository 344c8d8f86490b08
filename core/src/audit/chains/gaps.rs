//! Positions that are missing from a chain. One that an invalid item claims belongs to that item's fault.

use std::cell::LazyCell;
use std::collections::HashSet;

use crate::audit::chains::entry::{ChainEntry, Predecessor};
use crate::audit::chains::faults::{Chain, Positions};
use crate::audit::checks::Checks;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::FoundFault;
use crate::audit::presence::Place;
use crate::audit::register::Register;
use crate::code::Code;

pub(super) fn check_start<T>(chain: &mut Chain, entries: &mut [ChainEntry<T>], checks: &mut Checks<'_>) {
    let options = checks.options;
    if options.complete {
        // The whole history must have its start, whatever was accepted before.
        for entry in entries.iter_mut().filter(|entry| entry.presence.is_supplied()) {
            if entry.predecessor != Predecessor::RewriteAccepted {
                entry.predecessor = Predecessor::Required;
            }
        }
    }
    let stands_for_start =
        |entry: &ChainEntry<T>| matches!(entry.predecessor, Predecessor::StartAccepted | Predecessor::InSavedHead);
    if entries.iter().any(stands_for_start) {
        return;
    }
    let Some(first) = entries.first_mut().filter(|first| first.position > 1) else { return };
    let resumes_after_head = chain.required_head.is_some_and(|(position, _)| first.position == position + 1);
    if resumes_after_head && !options.complete {
        return;
    }
    raise_missing_start(chain, first.position, first.presence.place, checks);
    if options.accepts_starts() {
        first.predecessor = Predecessor::StartAccepted;
    }
}

fn raise_missing_start(chain: &mut Chain, first_valid: u64, place: Option<Place>, checks: &mut Checks<'_>) {
    let Checks { options, register, .. } = checks;
    let id_of = |chain: &Chain, first| FaultId::of("chain_start_missing").chain(&chain.id).number(first).finish();
    let id = id_of(chain, first_valid);
    let claimed = register.claims.positions(&chain.id, 1, first_valid - 1);
    match claimed.first() {
        Some(&(_, item)) if claimed.len() as u64 == first_valid - 1 && !register.is_carried(id) => {
            register.attach(item, chain.missing_start(options, id, first_valid, place));
        }
        // The chain starts at the invalid item, so that removing it later is another fault.
        Some(&(first, _)) if !(register.is_carried(id) || register.is_accepted(id) || options.accepts_starts()) => {
            if first > 1 {
                register.raise(chain.missing_start(options, id_of(chain, first), first, place));
            }
            raise_gap(chain, Positions { from: first, to: first_valid - 1 }, place.as_slice(), register);
        }
        _ => register.raise(chain.missing_start(options, id, first_valid, place)),
    }
}

/// An invalid item after the last valid one still shows that the positions between them were there.
pub(super) fn check_end<T>(chain: &mut Chain, entries: &[ChainEntry<T>], register: &mut Register<'_>) {
    let Some(last) = entries.last() else { return };
    let hashes = LazyCell::new(|| entries.iter().map(|entry| entry.hash.short()).collect::<HashSet<_>>());
    let mut from = last.position + 1;
    for (position, _) in register.claims.positions(&chain.id, from, u64::MAX) {
        if from < position {
            let missing = Positions { from, to: position - 1 };
            // If it links to an entry that is here, then its position is what was altered.
            let links_to_absent =
                register.claims.link_at(&chain.id, position).is_some_and(|link| !hashes.contains(&link));
            if links_to_absent || register.is_carried(gap_id(chain, missing)) {
                register.raise(gap(chain, missing, last.presence.place.as_slice()));
            }
        }
        from = position + 1;
    }
}

/// The runs around each claimed position are gaps of their own. `neighbours` are the entries on either side.
pub(super) fn raise_gap(chain: &mut Chain, missing: Positions, neighbours: &[Place], register: &mut Register<'_>) {
    if register.is_carried(gap_id(chain, missing)) {
        return register.raise(gap(chain, missing, neighbours));
    }
    let mut from = missing.from;
    for (position, item) in register.claims.positions(&chain.id, missing.from, missing.to) {
        if from < position {
            register.raise(gap(chain, Positions { from, to: position - 1 }, neighbours));
        }
        register.attach(item, gap(chain, Positions::only(position), neighbours));
        from = position + 1;
    }
    if from <= missing.to {
        register.raise(gap(chain, Positions { from, to: missing.to }, neighbours));
    }
}

fn gap_id(chain: &Chain, missing: Positions) -> FaultId {
    FaultId::of("chain_gap").chain(&chain.id).number(missing.from).number(missing.to).finish()
}

fn gap(chain: &mut Chain, missing: Positions, neighbours: &[Place]) -> FoundFault {
    let what = format!("lacks {missing}, which was removed, not exported or not valid");
    chain.fault(gap_id(chain, missing), Code::ChainGap, missing, &what, neighbours.iter().copied())
}
