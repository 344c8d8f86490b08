//! The policies that a caller supplies, against their latest approvals.

use std::collections::BTreeSet;

use crate::audit::approvals::by_policy::Approvals;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, Clearing, FoundFault};
use crate::audit::heads::ChainId;
use crate::audit::register::Register;
use crate::audit::report::PolicyResult;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::Severity;
use crate::governance;
use crate::json::canonical::canonicalize_within;
use crate::kinds::approval::AnchorStatus;
use crate::kinds::facts::{PolicyUsed, policy_used};
use crate::limits::Limits;
use crate::policy::Policy;

/// `None` for a policy that cannot be read.
pub(crate) fn check_policy(
    policy: &Policy,
    approvals: &Approvals,
    needs_approval: bool,
    used: &BTreeSet<PolicyUsed>,
    limits: &Limits,
    register: &mut Register<'_>,
) -> Option<PolicyResult> {
    let chain = ChainId::of_policy(&policy.name, &policy.version);
    let latest = approvals.by_policy.get(&chain).and_then(|of_policy| of_policy.approvals.last());
    let id_of = |content: Digest| FaultId::of("policy").chain(&chain).digests([content.short()]).finish();
    let fault = |content, code, what: &str| {
        let place = latest.and_then(|latest| latest.presence.place);
        FoundFault::new(id_of(content), About::chain(&chain), Clearing::Verifies).with(
            Severity::Error,
            code,
            format!("the {chain} {what}"),
            place,
        )
    };
    let content = match canonicalize_within(&policy.json, limits) {
        Ok(canonical) => Digest::of(canonical),
        Err(error) => {
            let code = if let Error::InvalidJson { cause, .. } = error { cause } else { Code::MalformedJson };
            let unreadable = fault(Digest::of(&policy.json), code, &format!("cannot be read: {error}"));
            register.raise(FoundFault { may_quote_evidence: true, ..unreadable });
            return None;
        }
    };
    let status =
        latest.map_or(AnchorStatus::NoApprovalRecord, |latest| governance::status_against(&latest.facts, content));
    match status {
        AnchorStatus::Verified => register.note_verified(id_of(content), true),
        AnchorStatus::ContentMismatch => {
            let what = "is not the content of its latest approval. It was changed after it was approved.";
            register.raise(fault(content, Code::PolicyContentMismatch, what));
        }
        AnchorStatus::NoApprovalRecord if !needs_approval => {}
        // A new gateway stores the policies that it ships with, before anyone approves them.
        AnchorStatus::NoApprovalRecord
            if policy.is_collected && !used.contains(&policy_used(&policy.name, &policy.version)) =>
        {
            register.note_verified(id_of(content), true);
            // Under an id of its own, so that accepting this does not also accept its use.
            let unused_id = FaultId::of("unused_policy").chain(&chain).digests([content.short()]).finish();
            let id = if register.is_accepted(id_of(content)) { id_of(content) } else { unused_id };
            let message = format!("the {chain} has no valid approval, and none of the evidence used it.");
            let fault = FoundFault::new(id, About::chain(&chain), Clearing::NotFoundAgain);
            register.raise(fault.with(Severity::Warning, Code::PolicyNotApproved, message, []));
        }
        AnchorStatus::NoApprovalRecord | AnchorStatus::SignatureInvalid => {
            register.raise(fault(content, Code::PolicyNotApproved, "has no valid approval among the evidence."));
        }
    }
    Some(PolicyResult {
        name: policy.name.clone(),
        version: policy.version.clone(),
        content_hash: content.to_string(),
        status,
        approval_record_id: latest.and_then(|latest| latest.facts.id.clone()),
    })
}
