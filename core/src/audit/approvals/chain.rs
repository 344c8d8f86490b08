//! The chain of one policy's approvals. They state no position, so they are numbered in order.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::audit::approvals::by_policy::{Approval, PolicyApprovals};
use crate::audit::chains::faults::{Chain, Positions};
use crate::audit::checks::Checks;
use crate::audit::fault::FaultId;
use crate::audit::heads::ChainId;
use crate::audit::register::Register;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::governance;
use crate::json::string::quoted;

/// 2026-09-08. Approvals made until the day before carry no link, even when they have a predecessor.
pub(super) const LINKED_FROM: Timestamp = Timestamp::constant(1_788_825_600, 0);

pub(crate) fn check_policy_chain(id: &ChainId, policy: &mut PolicyApprovals, checks: &mut Checks<'_>) {
    checks.seen_before += policy.put_in_order();
    let is_new = policy.saved_head.is_none() && policy.approvals.iter().all(|approval| approval.presence.is_new());
    let mut chain = Chain::new(id.clone(), is_new);
    check_removals(&mut chain, policy, checks);
    drop_accepted_tail(policy, &checks.register);

    let Some(start) = first_position(policy) else {
        if let Some(head) = policy.saved_head {
            chain.conclude_absent(head, checks);
        }
        return;
    };
    let extent = Positions { from: start, to: start + policy.approvals.len() as u64 - 1 };
    check_start(&mut chain, policy, start, checks);
    check_links(&mut chain, policy, start, &mut checks.register);
    let head = check_saved_head(&mut chain, policy, extent, checks);
    let is_supplied = policy.approvals.iter().any(|approval| approval.presence.is_supplied());
    chain.conclude(is_supplied.then_some(extent), head, checks);
}

fn resumes_from_saved_head(policy: &PolicyApprovals) -> bool {
    let link = policy.approvals.first().and_then(|first| first.facts.previous);
    policy.saved_head.is_some_and(|(_, hash)| link == Some(hash))
}

/// A missing start is counted as one approval.
fn first_position(policy: &PolicyApprovals) -> Option<u64> {
    let lacks_start = policy.approvals.first()?.facts.previous.is_some();
    Some(match policy.saved_head {
        Some((position, _)) if resumes_from_saved_head(policy) => position + 1,
        _ => 1 + u64::from(lacks_start),
    })
}

fn removal_id(approval: &Approval) -> FaultId {
    FaultId::of("removed").digests([approval.content]).finish()
}

/// The whole history should have every approval. Any other input should have those between its own first and last.
fn check_removals(chain: &mut Chain, policy: &mut PolicyApprovals, checks: &mut Checks<'_>) {
    let start = first_position(policy).unwrap_or(1);
    let is_supplied = |approval: &Approval| approval.presence.is_supplied();
    let supplied = policy.approvals.iter().position(is_supplied).zip(policy.approvals.iter().rposition(is_supplied));
    for (index, approval) in policy.approvals.iter_mut().enumerate() {
        if checks.options.complete || supplied.is_some_and(|(first, last)| (first..last).contains(&index)) {
            checks.expect(approval.content, &mut approval.presence);
        }
        if approval.presence.is_removed() {
            let id = removal_id(approval);
            let name = quoted(approval.facts.id.as_deref().unwrap_or_default());
            let what = format!("no longer has the approval {name}, which an earlier period had");
            let fault = chain.fault(id, Code::EvidenceRemoved, Positions::only(start + index as u64), &what, []);
            // An accepted one may leave the chain, after which no check would find it again.
            checks.register.raise(if checks.register.is_accepted(id) { fault.never_cleared() } else { fault });
        }
    }
}

/// The newest approval leaves the chain once its removal is accepted, so that the next may follow the one before it.
fn drop_accepted_tail(policy: &mut PolicyApprovals, register: &Register<'_>) {
    while let Some(index) = policy.approvals.iter().rposition(|approval| approval.presence.is_from_earlier()) {
        let (newest, later) = (&policy.approvals[index], &policy.approvals[index + 1..]);
        let links_to_it =
            |other: &Approval| other.facts.previous.is_some_and(|link| newest.facts.link_hashes.contains(&link));
        let may_leave = newest.presence.is_removed() && register.is_accepted(removal_id(newest));
        if !may_leave || later.iter().any(links_to_it) {
            return;
        }
        policy.approvals.remove(index);
    }
}

fn check_start(chain: &mut Chain, policy: &mut PolicyApprovals, start: u64, checks: &mut Checks<'_>) {
    let Some(first) = policy.approvals.first().filter(|first| first.facts.previous.is_some()) else { return };
    let has_excuse = policy.is_start_accepted || resumes_from_saved_head(policy);
    if has_excuse && !checks.options.complete {
        return;
    }
    let id = FaultId::of("chain_start_missing").digests([first.content]).finish();
    checks.register.raise(chain.missing_start(checks.options, id, start, first.presence.place));
    policy.is_start_accepted = checks.options.accepts_starts();
}

fn check_links(chain: &mut Chain, policy: &PolicyApprovals, start: u64, register: &mut Register<'_>) {
    let approvals = &policy.approvals;
    let parents = governance::parents(approvals.iter().map(|approval| &approval.facts));
    let mut followers: HashMap<Digest, &Approval> = HashMap::new();
    for (index, (approval, parent)) in approvals.iter().zip(parents).enumerate() {
        let (position, link) = (start + index as u64, approval.facts.previous);
        let mut raise = |code: Code, other: &Approval, what: &str| {
            let id = FaultId::of(code.as_str()).digests([other.content, approval.content]).finish();
            let places = other.presence.place.into_iter().chain(approval.presence.place);
            register.raise(chain.fault(id, code, Positions::only(position), what, places));
        };
        if let Some(sibling) = link.and_then(|link| followers.insert(link, approval)) {
            raise(
                Code::ChainFork,
                sibling,
                &format!("forks at position {position}: two approvals follow the same one"),
            );
            continue;
        }
        let Some(before) = approvals[..index].last() else { continue };
        let follows = parent == Some(index - 1);
        let predates_links = link.is_none() && approval.facts.time < LINKED_FROM;
        // An overlapping export may stop short of the saved head, and the next one go on from it.
        let follows_saved_head = parent.is_none()
            && before.presence.is_from_earlier()
            && policy.saved_head.is_some_and(|(_, hash)| link == Some(hash));
        if !(follows || predates_links || follows_saved_head) {
            let what = format!(
                "is broken at position {position}, which does not hold the hash of the approval before it. \
                 One was removed or is not valid, or its `signedAt` was changed"
            );
            raise(Code::ChainBroken, before, &what);
        }
    }
}

/// Gives the chain's head: its newest approval, or the saved head while the chain falls short of that.
fn check_saved_head(
    chain: &mut Chain,
    policy: &PolicyApprovals,
    extent: Positions,
    checks: &mut Checks<'_>,
) -> (u64, Digest) {
    let approvals = &policy.approvals;
    let last = &approvals[approvals.len() - 1];
    let newest = (extent.to, last.facts.link_hashes.first().copied().unwrap_or(Digest([0; 32])));
    let Some((position, hash)) = policy.saved_head else { return newest };

    let has_start = extent.from == 1;
    let index = approvals.iter().position(|approval| approval.facts.link_hashes.contains(&hash));
    // Old approvals have no links, so only their number shows that one before the head was removed.
    let holds_head = index.is_some_and(|index| !has_start || index as u64 + 1 >= position);
    let may_overlap = checks.options.uses_state() && !checks.options.complete;
    let goes_on_from_head = may_overlap && approvals.iter().any(|approval| approval.facts.previous == Some(hash));
    if holds_head || resumes_from_saved_head(policy) || goes_on_from_head {
        return newest;
    }
    let only_stops_short = may_overlap && has_start && extent.to < position;
    if !only_stops_short {
        let cause = "Approvals were removed or rewritten";
        checks.register.raise(chain.missed_head((position, hash), newest.1, cause, last.presence.place));
    }
    (position, hash)
}
