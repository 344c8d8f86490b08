//! The valid approvals of every period so far.

use std::collections::BTreeMap;

use crate::audit::chains::entry::ChainEntry;
use crate::audit::heads::ChainId;
use crate::audit::presence::Presence;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::governance;
use crate::kinds::facts::{ApprovalFacts, LogLine};

pub(crate) struct Approval {
    pub(crate) facts: ApprovalFacts,
    pub(crate) content: ShortDigest,
    pub(crate) presence: Presence,
}

/// The approvals of one version of a policy.
#[derive(Default)]
pub(crate) struct PolicyApprovals {
    /// Once in order, they are without copies and have the newest last.
    pub(crate) approvals: Vec<Approval>,
    /// The position and hash that saved heads gave.
    pub(crate) saved_head: Option<(u64, Digest)>,
    pub(crate) is_start_accepted: bool,
}

#[derive(Default)]
pub(crate) struct Approvals {
    pub(crate) by_policy: BTreeMap<ChainId, PolicyApprovals>,
    /// The lines of the public log, each with the content of its approval.
    pub(crate) log: Vec<ChainEntry<ShortDigest>>,
    /// Some period since the last whole history was told to accept missing starts.
    pub(crate) starts_were_accepted: bool,
}

impl Approvals {
    pub(crate) fn add(
        &mut self,
        facts: ApprovalFacts,
        line: Option<LogLine>,
        content: ShortDigest,
        presence: Presence,
    ) {
        self.log.extend(line.map(|line| ChainEntry::new(line.position, line.hash, line.previous, presence, content)));
        let policy = ChainId::of_policy(&facts.policy_name, &facts.policy_version);
        self.by_policy.entry(policy).or_default().approvals.push(Approval { facts, content, presence });
    }
}

impl PolicyApprovals {
    /// Makes one approval of each set of copies, and sorts them. Gives how many repeat an earlier period's.
    pub(super) fn put_in_order(&mut self) -> u64 {
        self.approvals.sort_by_key(|approval| (approval.content, !approval.presence.is_supplied()));
        self.approvals.dedup_by(|copy, kept| {
            let is_copy = copy.content == kept.content;
            if is_copy {
                kept.absorb(copy);
            }
            is_copy
        });
        for approval in &mut self.approvals {
            approval.facts.link_hashes.sort();
            approval.facts.link_hashes.dedup();
        }
        governance::sort_oldest_first(&mut self.approvals, |approval| &approval.facts);
        self.approvals.iter().filter(|approval| approval.presence.is_repeated()).count() as u64
    }
}

impl Approval {
    fn absorb(&mut self, copy: &mut Self) {
        // The sequence is unsigned, so this input's replaces an earlier period's.
        if copy.presence.is_supplied() || self.facts.sequence.is_none() {
            self.facts.sequence = self.facts.sequence.max(copy.facts.sequence);
        }
        self.facts.link_hashes.append(&mut copy.facts.link_hashes);
        self.presence.merge(copy.presence);
    }
}
