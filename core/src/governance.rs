//! Which approval of a policy is the newest, and how the policy stands against it.

use std::collections::HashMap;

use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::Finding;
use crate::input::named::Input;
use crate::json::canonical::canonicalize;
use crate::json::value::Document;
use crate::kinds::approval::{AnchorStatus, GovernanceAnchor};
use crate::kinds::facts::{ApprovalFacts, Facts};
use crate::kinds::registry::facts_of;
use crate::stream::{self, Examined};
use crate::trust::keys::Keys;
use crate::trust::options::{Options, Rules};

/// How a policy stands against the newest approval of its `policyId` and `policyVersion`, as the gateway decides it.
///
/// Each of `approvals` is a record, a log line, a table row or a whole file of them. One that cannot be read is an
/// error, since it might be the newest. To recheck an old Trust Record, pass only the approvals made before it.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let policy = read("policies/shop-refund/1.2.0/policy.json");
/// let anchor = resolve_governance_anchor(policy, &[read("approval.json")], &Keys::parse(read("keys.json"))?)?;
/// assert_eq!(anchor.status, AnchorStatus::Verified);
/// # Ok::<(), Error>(())
/// ```
pub fn resolve_governance_anchor(
    policy: impl AsRef<[u8]>,
    approvals: &[impl AsRef<[u8]> + Sync],
    public_keys: &Keys,
) -> Result<GovernanceAnchor, Error> {
    let policy = canonicalize(policy)?;
    let document = Document::parse(&policy, usize::MAX).map_err(Finding::into_error)?;
    let policy = document.root();
    let pair = [policy.present("policyId"), policy.present("policyVersion")];
    if pair.contains(&None) {
        return Err(
            Finding::error(Code::MalformedRecord, "", "a policy has `policyId` and `policyVersion`.").into_error()
        );
    }
    let content = policy.hash();
    // The gateway's anchor goes by the signature alone, and so does this one.
    let rules = Rules::of_sdk(public_keys, Options::default())?;
    let judge = |Examined { mut report, found, .. }: Examined<'_>| {
        let Some(artifact) = found.artifact() else {
            return report.findings.pop().map(|fault| Err(fault.into_error()));
        };
        let Facts::PolicyApproval(approval, _) = facts_of(artifact, &rules)? else { return None };
        let is_of_policy = pair == [artifact.value.get("policyName"), artifact.value.get("policyVersion")];
        let status = if report.valid { status_against(&approval, content) } else { AnchorStatus::SignatureInvalid };
        is_of_policy.then_some(Ok((approval, status)))
    };
    let mut results = Vec::new();
    let inputs = approvals.iter().map(|approval| Input::new("", approval.as_ref()));
    stream::examine_all(&rules, inputs, judge, |one| results.extend(one))?;
    let mut judged = results.into_iter().collect::<Result<Vec<_>, _>>()?;
    sort_oldest_first(&mut judged, |(approval, _)| approval);
    let Some((newest, status)) = judged.last() else {
        return Ok(GovernanceAnchor { status: AnchorStatus::NoApprovalRecord, approval_record_id: None });
    };
    // Between copies of one approval, the worse status counts.
    let copies = judged.iter().filter(|(approval, _)| (approval.time, &approval.id) == (newest.time, &newest.id));
    let status = copies.map(|&(_, status)| status).min().unwrap_or(*status);
    Ok(GovernanceAnchor { status, approval_record_id: newest.id.clone() })
}

/// How a policy with this content stands against a valid approval.
pub(crate) fn status_against(approval: &ApprovalFacts, content: Digest) -> AnchorStatus {
    if approval.approved_content == Some(content) { AnchorStatus::Verified } else { AnchorStatus::ContentMismatch }
}

/// Sorts one policy's approvals as the server does, by time, sequence and id, except that within one millisecond the
/// signed links come before the unsigned sequence.
pub(crate) fn sort_oldest_first<T>(approvals: &mut Vec<T>, facts: impl Fn(&T) -> &ApprovalFacts) {
    let parents = parents(approvals.iter().map(&facts));
    let mut depths = vec![0_usize; approvals.len()];
    for start in 0..approvals.len() {
        // Each approval is climbed once: the climb ends at one whose depth is known.
        let ancestors = std::iter::successors(Some(start), |&index| parents[index]).take(approvals.len());
        let unknown: Vec<usize> = ancestors.take_while(|&index| depths[index] == 0).collect();
        for index in unknown.into_iter().rev() {
            depths[index] = parents[index].map_or(0, |parent| depths[parent]) + 1;
        }
    }
    let mut with_depths: Vec<(T, usize)> = approvals.drain(..).zip(depths).collect();
    with_depths.sort_by_key(|(approval, depth)| {
        let approval = facts(approval);
        (approval.time, *depth, approval.sequence, approval.id.clone())
    });
    approvals.extend(with_depths.into_iter().map(|(approval, _)| approval));
}

/// For each approval, the index of the one that it links to.
pub(crate) fn parents<'a>(approvals: impl Iterator<Item = &'a ApprovalFacts> + Clone) -> Vec<Option<usize>> {
    let mut by_hash = HashMap::new();
    for (index, approval) in approvals.clone().enumerate() {
        by_hash.extend(approval.link_hashes.iter().map(|&hash| (hash, index)));
    }
    approvals.map(|approval| by_hash.get(&approval.previous?).copied()).collect()
}
