//! Policy approvals: their chains, the governance anchors that name them, and the policies that they approve.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;

use super::chains::Chains;
use super::facts::stated_hash;
use super::findings::{Findings, Place};
use super::{AuditOptions, ChainId, PolicyResult};
use crate::check::artifact::Artifact;
use crate::crypto::Digest;
use crate::json::quoted;
use crate::kinds::approval::{self, Recency};
use crate::policy::Policy;
use crate::{AnchorStatus, Code, Error, Kind, Limits, Severity, canonicalize_within};

/// 2026-09-08. Approvals made until the day before carry no link, even when they have a predecessor.
const LINKED_FROM: Timestamp = Timestamp::constant(1_788_825_600, 0);

pub(super) struct Approval {
    recency: Recency,
    content: Digest,
    /// What a successor may link to. The hash includes the unsigned `signedAt`, so copies can differ in it.
    link_hashes: Vec<Digest>,
    previous: Option<Digest>,
    approved_content: Option<Digest>,
    place: Place,
}

impl Approval {
    pub(super) fn of(artifact: &Artifact<'_>, content: Digest, place: Place) -> (ChainId, Self) {
        let record = artifact.value;
        let approval = Self {
            recency: Recency::of(artifact),
            content,
            link_hashes: vec![approval::link_view(record).hash()],
            previous: stated_hash(record.get("previousRecordHash")),
            approved_content: record.text("contentHashAfter").and_then(|hex| Digest::from_hex(&hex)),
            place,
        };
        (ChainId::of_policy(record.string_at("/policyName"), record.string_at("/policyVersion")), approval)
    }
}

/// What a Trust Record says about the approval of its policy.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Anchor {
    policy: ChainId,
    content: Option<Digest>,
    status: Option<AnchorStatus>,
    approval_id: Option<String>,
}

impl Anchor {
    pub(super) fn of(artifact: &Artifact<'_>) -> Option<Self> {
        let policy = artifact.value.pointer("/transaction/policy").filter(|_| artifact.kind == Kind::TrustRecord)?;
        let anchor = policy.present("governanceAnchor")?;
        Some(Self {
            policy: ChainId::of_policy(policy.string_at("/name"), policy.string_at("/version")),
            content: stated_hash(policy.get("contentHash")),
            status: anchor.text("status").and_then(|status| status.parse().ok()),
            approval_id: anchor.string_at("/approvalRecordId"),
        })
    }
}

#[derive(Default)]
pub(super) struct Approvals {
    /// After `check_chains`, each list is without copies and has its newest approval last.
    by_policy: BTreeMap<ChainId, Vec<Approval>>,
    anchors: HashMap<Anchor, Vec<Place>>,
}

impl Approvals {
    pub(super) fn add(&mut self, approval: Option<(ChainId, Approval)>, anchor: Option<(Anchor, Place)>) {
        if let Some((policy, approval)) = approval {
            self.by_policy.entry(policy).or_default().push(approval);
        }
        if let Some((anchor, place)) = anchor {
            self.anchors.entry(anchor).or_default().push(place);
        }
    }

    pub(super) fn check_chains(&mut self, chains: &mut Chains<'_>) {
        for (policy, approvals) in &mut self.by_policy {
            put_in_order(approvals);
            check_chain(policy, approvals, chains);
        }
    }

    pub(super) fn check_anchors(&self, were_supplied: bool, options: &AuditOptions, findings: &mut Findings) {
        let all = self.by_policy.iter().flat_map(|(policy, approvals)| approvals.iter().map(move |one| (policy, one)));
        let mut by_id: HashMap<&Option<String>, (&ChainId, &Approval)> = HashMap::new();
        for (policy, approval) in all {
            if let Some((_, other)) = by_id.insert(&approval.recency.id, (policy, approval)) {
                let message = format!(
                    "two different approvals have the id {}.",
                    quoted(approval.recency.id.as_deref().unwrap_or_default())
                );
                findings.add(Severity::Error, Code::ConflictingRecords, message, [other.place, approval.place]);
            }
        }
        for (anchor, places) in &self.anchors {
            let id = quoted(anchor.approval_id.as_deref().unwrap_or_default());
            let was_audited = options.heads.as_ref().is_some_and(|heads| heads.get(&anchor.policy).is_some());
            let oldest = self.by_policy.get(&anchor.policy).and_then(|approvals| approvals.first());
            let may_lack_older = !options.complete
                && (was_audited || options.accept_starts)
                && oldest.is_none_or(|oldest| oldest.previous.is_some() || oldest.recency.time < LINKED_FROM);
            let (severity, code, what) = match (anchor.status, by_id.get(&anchor.approval_id)) {
                (Some(AnchorStatus::Verified), _) if !were_supplied => (
                    Severity::Note,
                    Code::NotChecked,
                    "was not compared with its approval, since none was supplied".into(),
                ),
                (Some(AnchorStatus::Verified), Some((policy, approval))) if **policy == anchor.policy => {
                    if anchor.content.is_none() || anchor.content == approval.approved_content {
                        continue;
                    }
                    (
                        Severity::Error,
                        Code::PolicyContentMismatch,
                        format!("is not the content that the approval {id} approved"),
                    )
                }
                (Some(AnchorStatus::Verified), None) if may_lack_older => (
                    Severity::Warning,
                    Code::NotChecked,
                    format!("names the approval {id}, which may be older than this input"),
                ),
                (Some(AnchorStatus::Verified), _) => (
                    Severity::Error,
                    Code::PolicyNotApproved,
                    format!("names the approval {id}, which is not among its valid approvals"),
                ),
                (Some(AnchorStatus::ContentMismatch), _) => (
                    Severity::Warning,
                    Code::PolicyContentMismatch,
                    "was not the approved content, as the gateway itself recorded".into(),
                ),
                _ => (
                    Severity::Warning,
                    Code::PolicyNotApproved,
                    "had no valid approval, as the gateway itself recorded".into(),
                ),
            };
            findings.add(
                severity,
                code,
                format!("the {} that decided here {what}.", anchor.policy),
                places.iter().copied(),
            );
        }
    }

    pub(super) fn check_policies(
        &self,
        policies: &[Policy],
        limits: &Limits,
        findings: &mut Findings,
    ) -> Vec<PolicyResult> {
        let check = |policy: &Policy| {
            let id = ChainId::of_policy(Some(policy.name.clone()), Some(policy.version.clone()));
            let latest = self.by_policy.get(&id).and_then(|approvals| approvals.last());
            let mut report = |code, what: &str| {
                findings.add(Severity::Error, code, format!("the {id} {what}"), latest.map(|a| a.place))
            };
            let content = canonicalize_within(&policy.json, limits).map(Digest::of).inspect_err(|error| {
                let code = if let Error::InvalidJson { cause, .. } = error { *cause } else { Code::MalformedJson };
                report(code, &format!("cannot be read: {error}"));
            });
            let content = content.ok()?;
            let status = match latest {
                Some(latest) if latest.approved_content == Some(content) => AnchorStatus::Verified,
                Some(_) => {
                    report(Code::PolicyContentMismatch, "is not the content of its latest approval. It changed since.");
                    AnchorStatus::ContentMismatch
                }
                None => {
                    report(Code::PolicyNotApproved, "has no valid approval among the evidence.");
                    AnchorStatus::NoApprovalRecord
                }
            };
            let approval_record_id = latest.and_then(|latest| latest.recency.id.clone());
            Some(PolicyResult {
                name: policy.name.clone(),
                version: policy.version.clone(),
                content_hash: content.to_string(),
                status,
                approval_record_id,
            })
        };
        policies.iter().filter_map(check).collect()
    }
}

/// Merges copies, then sorts as the server does, except that links settle the order within one millisecond.
fn put_in_order(approvals: &mut Vec<Approval>) {
    approvals.sort_by(|one, other| (one.content, &other.recency).cmp(&(other.content, &one.recency)));
    approvals.dedup_by(|copy, kept| {
        let is_copy = copy.content == kept.content;
        if is_copy {
            kept.link_hashes.append(&mut copy.link_hashes);
        }
        is_copy
    });
    let parents = parents(approvals);
    let mut depths = vec![0_usize; approvals.len()];
    for start in 0..approvals.len() {
        // Hashes cannot form a cycle, and each entry is climbed once.
        let unknown =
            std::iter::successors(Some(start), |&index| parents[index]).take_while(|&index| depths[index] == 0);
        for index in unknown.collect::<Vec<_>>().into_iter().rev() {
            depths[index] = parents[index].map_or(0, |parent| depths[parent]) + 1;
        }
    }
    let depth_of: HashMap<Digest, usize> = approvals.iter().map(|approval| approval.content).zip(depths).collect();
    approvals.sort_by_cached_key(|approval| {
        (approval.recency.time, depth_of.get(&approval.content).copied(), approval.recency.clone())
    });
}

/// For each approval, the index of the one that it links to.
fn parents(approvals: &[Approval]) -> Vec<Option<usize>> {
    let hashes =
        approvals.iter().enumerate().flat_map(|(index, one)| one.link_hashes.iter().map(move |&hash| (hash, index)));
    let by_hash: HashMap<Digest, usize> = hashes.collect();
    approvals.iter().map(|approval| by_hash.get(&approval.previous?).copied()).collect()
}

fn check_chain(policy: &ChainId, approvals: &[Approval], chains: &mut Chains<'_>) {
    let (Some(first), Some(last)) = (approvals.first(), approvals.last()) else { return };
    let saved = chains.saved_head(policy);
    let resumed_from = saved.filter(|&(_, hash)| first.previous == Some(hash));
    // Approvals state no position. A missing start is counted as one.
    let start = resumed_from.map_or(1 + u64::from(first.previous.is_some()), |(at, _)| at + 1);
    if first.previous.is_some() {
        chains.check_start(policy, start, resumed_from.is_some(), first.place);
    }
    // Old approvals have no links, so only their number shows that one before the head was removed.
    let holds = |(at, hash): (u64, Digest)| {
        let index = approvals.iter().position(|approval| approval.link_hashes.contains(&hash));
        index.is_some_and(|index| first.previous.is_some() || start + index as u64 >= at)
    };
    if let Some((at, _)) = saved.filter(|&head| resumed_from.is_none() && !holds(head)) {
        chains.miss_head(policy, at, "Approvals were removed or rewritten", last.place);
    }
    let mut children = HashMap::new();
    for (index, (approval, parent)) in approvals.iter().zip(parents(approvals)).enumerate() {
        let position = start + index as u64;
        let sibling = approval.previous.and_then(|previous| children.insert(previous, approval.place));
        let is_linked = index == 0
            || parent == Some(index - 1)
            || approval.previous.is_none() && approval.recency.time < LINKED_FROM;
        if let Some(sibling) = sibling {
            let what = format!("forks at position {position}: two approvals follow the same one");
            chains.fault(policy, Code::ChainFork, (position, position), &what, [sibling, approval.place]);
        } else if !is_linked {
            let what = format!(
                "is broken at position {position}, whose link is not the hash of the approval before it. \
                 One was removed or is not valid, or its `signedAt` was changed"
            );
            chains.fault(
                policy,
                Code::ChainBroken,
                (position, position),
                &what,
                [approvals[index - 1].place, approval.place],
            );
        }
    }
    let head = last.link_hashes.iter().copied().min().unwrap_or(last.content);
    chains.conclude(policy.clone(), (start, start + approvals.len() as u64 - 1), head);
}
