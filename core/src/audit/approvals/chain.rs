//! The chain of one policy's approvals. They state no position, so they are numbered in order.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::audit::approvals::history::{Approval, PolicyHistory};
use crate::audit::chains::tally::{ChainFaults, ChainTally, Positions};
use crate::audit::fault::FaultId;
use crate::audit::heads::ChainId;
use crate::audit::raised::{Clearing, Raised};
use crate::audit::register::Register;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::governance;
use crate::json::string::quoted;

/// 2026-09-08. Approvals made until the day before carry no link, even when they have a predecessor.
pub(super) const LINKED_FROM: Timestamp = Timestamp::constant(1_788_825_600, 0);

pub(crate) fn check_policy_chain(
    policy: &ChainId,
    history: &mut PolicyHistory,
    tally: &mut ChainTally<'_>,
    register: &mut Register<'_>,
) {
    let mut chain = ChainFaults::new(policy.clone(), None);
    history.saved_head = history.saved_head.or_else(|| tally.saved_heads?.position_and_hash(policy));
    tally.seen_before += history.put_in_order();
    check_removals(&mut chain, history, tally, register);

    let Some(start) = first_position(history) else {
        let Some((position, hash)) = history.saved_head else { return };
        if tally.options.complete {
            register.raise(chain.vanished(position, &hash.to_string()));
        }
        return tally.conclude(chain, None, (position, hash));
    };
    let extent = Positions { from: start, to: start + history.approvals.len() as u64 - 1 };
    check_start(&mut chain, history, start, tally, register);
    check_links(&mut chain, history, start, register);
    let head = check_saved_head(&mut chain, history, extent, tally, register);
    let is_supplied = history.approvals.iter().any(|approval| approval.seen.place.is_some());
    tally.conclude(chain, is_supplied.then_some(extent), head);
}

fn resumes_from_saved_head(history: &PolicyHistory) -> bool {
    let link = history.approvals.first().and_then(|first| first.facts.previous);
    history.saved_head.is_some_and(|(_, hash)| link == Some(hash))
}

/// A missing start is counted as one approval.
fn first_position(history: &PolicyHistory) -> Option<u64> {
    let lacks_start = history.approvals.first()?.facts.previous.is_some();
    Some(match history.saved_head {
        Some((position, _)) if resumes_from_saved_head(history) => position + 1,
        _ => 1 + u64::from(lacks_start),
    })
}

/// An approval whose removal is accepted leaves the history, so that the next one may follow the one before it.
fn check_removals(
    chain: &mut ChainFaults,
    history: &mut PolicyHistory,
    tally: &ChainTally<'_>,
    register: &mut Register<'_>,
) {
    let mut position = first_position(history).unwrap_or(1) - 1;
    let mut accepted_at_end = 0;
    for approval in &mut history.approvals {
        position += 1;
        if tally.options.complete {
            approval.seen.expect_in(tally.period);
        }
        if approval.seen.removed_in.is_none() {
            accepted_at_end = if approval.seen.is_new() { accepted_at_end } else { 0 };
            continue;
        }
        let id = FaultId::of("removed").digests([approval.content]).finish();
        let name = quoted(approval.facts.id.as_deref().unwrap_or_default());
        let what = format!("no longer has the approval {name}, which an earlier period had");
        let fault = chain.raised(id, Code::EvidenceRemoved, Positions::only(position), &what, []);
        let is_accepted = register.is_accepted(id);
        accepted_at_end = if is_accepted { accepted_at_end + 1 } else { 0 };
        register.raise(Raised { clearing: if is_accepted { Clearing::Never } else { Clearing::NotRaised }, ..fault });
    }
    for _ in 0..accepted_at_end {
        let Some(newest) = history.approvals.iter().rposition(|approval| approval.seen.removed_in.is_some()) else {
            break;
        };
        let hashes = &history.approvals[newest].facts.link_hashes;
        let is_followed = |later: &Approval| later.facts.previous.is_some_and(|link| hashes.contains(&link));
        if history.approvals[newest..].iter().any(is_followed) {
            break;
        }
        history.approvals.remove(newest);
    }
}

fn check_start(
    chain: &mut ChainFaults,
    history: &mut PolicyHistory,
    start: u64,
    tally: &ChainTally<'_>,
    register: &mut Register<'_>,
) {
    let Some(first) = history.approvals.first().filter(|first| first.facts.previous.is_some()) else { return };
    history.is_start_accepted &= !tally.options.complete;
    if history.is_start_accepted || resumes_from_saved_head(history) && !tally.options.complete {
        return;
    }
    let id = FaultId::of("chain_start_missing").digests([first.content]).finish();
    register.raise(chain.missing_start(tally.options, id, start, first.seen.place));
    history.is_start_accepted = tally.options.accepts_starts();
}

fn check_links(chain: &mut ChainFaults, history: &PolicyHistory, start: u64, register: &mut Register<'_>) {
    let approvals = &history.approvals;
    let parents = governance::parents(approvals.iter().map(|approval| &approval.facts));
    let mut children: HashMap<Digest, &Approval> = HashMap::new();
    for (index, (approval, parent)) in approvals.iter().zip(parents).enumerate() {
        let (position, link) = (start + index as u64, approval.facts.previous);
        let sibling = link.and_then(|link| children.insert(link, approval));
        let predates_links = link.is_none() && approval.facts.time < LINKED_FROM;
        // An overlapping export may stop short of the saved head, and the next one go on from it.
        let follows_unseen_head = parent.is_none()
            && history.saved_head.is_some_and(|(_, hash)| link == Some(hash))
            && approvals[..index].last().is_some_and(|before| before.seen.is_from_earlier);
        let (code, other, what) = match sibling {
            Some(sibling) => {
                (Code::ChainFork, sibling, format!("forks at position {position}: two approvals follow the same one"))
            }
            None if index == 0 || parent == Some(index - 1) || predates_links || follows_unseen_head => continue,
            None => {
                let what = format!(
                    "is broken at position {position}, which does not hold the hash of the approval before it. \
                     One was removed or is not valid, or its `signedAt` was changed"
                );
                (Code::ChainBroken, &approvals[index - 1], what)
            }
        };
        let id = FaultId::of(code.as_str()).digests([other.content, approval.content]).finish();
        let places = other.seen.place.into_iter().chain(approval.seen.place);
        register.raise(chain.raised(id, code, Positions::only(position), &what, places));
    }
}

/// Gives the chain's head: its newest approval, or the saved head while the chain falls short of that.
fn check_saved_head(
    chain: &mut ChainFaults,
    history: &PolicyHistory,
    extent: Positions,
    tally: &ChainTally<'_>,
    register: &mut Register<'_>,
) -> (u64, Digest) {
    let approvals = &history.approvals;
    let last = &approvals[approvals.len() - 1];
    let newest = (extent.to, last.facts.link_hashes.first().copied().unwrap_or(Digest([0; 32])));
    let Some((position, hash)) = history.saved_head else { return newest };
    // Old approvals have no links, so only their number shows that one before the head was removed.
    let index = approvals.iter().position(|approval| approval.facts.link_hashes.contains(&hash));
    let holds_head = index.is_some_and(|index| extent.from > 1 || extent.from + index as u64 >= position);
    let may_overlap = tally.options.uses_state() && !tally.options.complete;
    let goes_on_from_head = may_overlap && approvals.iter().any(|approval| approval.facts.previous == Some(hash));
    if holds_head || resumes_from_saved_head(history) || goes_on_from_head {
        return newest;
    }
    if !may_overlap || extent.from > 1 || extent.to >= position {
        let fault =
            chain.missed_head((position, hash), newest.1, "Approvals were removed or rewritten", last.seen.place);
        register.raise(fault);
    }
    (position, hash)
}
