//! Policy approvals and the anchors that name them, as a state keeps them.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::audit::approvals::anchors::Anchors;
use crate::audit::approvals::history::{Approval, Approvals, PolicyHistory};
use crate::audit::heads::ChainId;
use crate::audit::presence::{Period, Presence};
use crate::audit::state::entries::{StoredEntry, restore_all, store_all};
use crate::audit::state::section::malformed;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::json::value::POSITIONS;
use crate::kinds::facts::{ApprovalFacts, PolicyAnchor};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPolicies {
    policies: Vec<StoredPolicy>,
    log: Vec<StoredEntry<ShortDigest>>,
    /// Records name them by index.
    anchors: Vec<StoredAnchor>,
}

#[derive(Serialize, Deserialize)]
struct StoredPolicy {
    name: String,
    version: String,
    saved_head: Option<(u64, Digest)>,
    is_start_accepted: bool,
    approvals: Vec<StoredApproval>,
}

#[derive(Serialize, Deserialize)]
struct StoredApproval {
    content: ShortDigest,
    removed_in: Option<Period>,
    id: Option<String>,
    nanosecond: i128,
    sequence: Option<u64>,
    link_hashes: Vec<Digest>,
    previous: Option<Digest>,
    approved_content: Option<Digest>,
}

#[derive(Serialize, Deserialize)]
struct StoredAnchor {
    policy_name: String,
    policy_version: String,
    content: Option<Digest>,
    status: Option<String>,
    approval_id: Option<String>,
}

impl StoredPolicies {
    pub(super) fn of(approvals: Approvals, anchors: &Anchors) -> Self {
        let store_anchor = |anchor: &PolicyAnchor| {
            let PolicyAnchor { policy_name, policy_version, content, status, approval_id } = anchor.clone();
            StoredAnchor { policy_name, policy_version, content, status, approval_id }
        };
        Self {
            log: store_all(&approvals.log),
            policies: approvals.by_policy.into_iter().map(|(id, history)| StoredPolicy::of(id, history)).collect(),
            anchors: anchors.in_order().into_iter().map(store_anchor).collect(),
        }
    }

    pub(super) fn restore(self) -> Result<(Approvals, Anchors), Error> {
        let mut anchors = Anchors::default();
        for StoredAnchor { policy_name, policy_version, content, status, approval_id } in self.anchors {
            anchors.number(PolicyAnchor { policy_name, policy_version, content, status, approval_id });
        }
        let by_policy =
            self.policies.into_iter().map(StoredPolicy::restore).collect::<Option<_>>().ok_or_else(malformed)?;
        Ok((Approvals { by_policy, log: restore_all(&self.log)? }, anchors))
    }
}

impl StoredPolicy {
    fn of(id: ChainId, history: PolicyHistory) -> Self {
        let store = |Approval { facts, content, seen }| StoredApproval {
            content,
            removed_in: seen.removed_in,
            id: facts.id,
            nanosecond: facts.time.as_nanosecond(),
            sequence: facts.sequence,
            link_hashes: facts.link_hashes,
            previous: facts.previous,
            approved_content: facts.approved_content,
        };
        Self {
            name: id.name,
            version: id.version.unwrap_or_default(),
            saved_head: history.saved_head,
            is_start_accepted: history.is_start_accepted,
            approvals: history.approvals.into_iter().map(store).collect(),
        }
    }

    fn restore(self) -> Option<(ChainId, PolicyHistory)> {
        let Self { name, version, saved_head, is_start_accepted, approvals } = self;
        if saved_head.is_some_and(|(position, _)| !POSITIONS.contains(&position)) {
            return None;
        }
        let restore = |stored: StoredApproval| {
            let facts = ApprovalFacts {
                policy_name: name.clone(),
                policy_version: version.clone(),
                id: stored.id,
                time: Timestamp::from_nanosecond(stored.nanosecond).ok()?,
                sequence: stored.sequence,
                link_hashes: stored.link_hashes,
                previous: stored.previous,
                approved_content: stored.approved_content,
            };
            Some(Approval { facts, content: stored.content, seen: Presence::earlier(stored.removed_in) })
        };
        let approvals = approvals.into_iter().map(restore).collect::<Option<_>>()?;
        Some((ChainId::of_policy(&name, &version), PolicyHistory { approvals, saved_head, is_start_accepted }))
    }
}
