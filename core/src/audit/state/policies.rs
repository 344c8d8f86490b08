//! Policy approvals and the anchors that name them, as a state keeps them.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::audit::approvals::anchors::Anchors;
use crate::audit::approvals::by_policy::{Approval, Approvals, PolicyApprovals};
use crate::audit::heads::ChainId;
use crate::audit::presence::{Period, Presence};
use crate::audit::state::entries::{StoredEntry, restore_all, store_all};
use crate::audit::state::values::malformed;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::json::value::POSITIONS;
use crate::kinds::facts::{ApprovalFacts, PolicyAnchor};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPolicies {
    policies: Vec<StoredPolicy>,
    log: Vec<StoredEntry<ShortDigest>>,
    /// Records name them by index.
    anchors: Vec<PolicyAnchor>,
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

impl StoredPolicies {
    pub(super) fn of(approvals: Approvals, anchors: &Anchors) -> Self {
        Self {
            log: store_all(&approvals.log),
            policies: approvals.by_policy.into_iter().map(|(id, policy)| StoredPolicy::of(id, policy)).collect(),
            anchors: anchors.in_order().into_iter().cloned().collect(),
        }
    }

    pub(super) fn restore(self) -> Result<(Approvals, Anchors), Error> {
        let mut anchors = Anchors::default();
        for anchor in self.anchors {
            anchors.number(anchor);
        }
        let by_policy =
            self.policies.into_iter().map(StoredPolicy::restore).collect::<Option<_>>().ok_or_else(malformed)?;
        Ok((Approvals { by_policy, log: restore_all(&self.log)?, ..Approvals::default() }, anchors))
    }
}

impl StoredPolicy {
    fn of(id: ChainId, policy: PolicyApprovals) -> Self {
        let store = |Approval { facts, content, presence }| StoredApproval {
            content,
            removed_in: presence.removed_in,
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
            saved_head: policy.saved_head,
            is_start_accepted: policy.is_start_accepted,
            approvals: policy.approvals.into_iter().map(store).collect(),
        }
    }

    fn restore(self) -> Option<(ChainId, PolicyApprovals)> {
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
            Some(Approval { facts, content: stored.content, presence: Presence::earlier(stored.removed_in) })
        };
        let approvals = approvals.into_iter().map(restore).collect::<Option<_>>()?;
        Some((ChainId::of_policy(&name, &version), PolicyApprovals { approvals, saved_head, is_start_accepted }))
    }
}
