//! The policies that a caller supplies, against their latest approvals.

use crate::audit::approvals::history::Approvals;
use crate::audit::fault::FaultId;
use crate::audit::heads::ChainId;
use crate::audit::raised::{About, Clearing, Raised, Thoroughness};
use crate::audit::register::Register;
use crate::audit::report::PolicyResult;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::Severity;
use crate::governance;
use crate::json::canonical::canonicalize_within;
use crate::kinds::approval::AnchorStatus;
use crate::limits::Limits;
use crate::policy::Policy;

/// `None` for a policy that cannot be read.
pub(crate) fn check_policy(
    policy: &Policy,
    approvals: &Approvals,
    needs_approval: bool,
    limits: &Limits,
    register: &mut Register<'_>,
) -> Option<PolicyResult> {
    let chain = ChainId::of_policy(&policy.name, &policy.version);
    let latest = approvals.by_policy.get(&chain).and_then(|history| history.approvals.last());
    let id_of = |content: Digest| FaultId::of("policy").chain(&chain).digests([content.short()]).finish();
    let fault = |content, code, what: &str| {
        let about = About { chain: Some(chain.clone()), ..About::default() };
        let place = latest.and_then(|latest| latest.seen.place);
        Raised::new(id_of(content), about, Clearing::Verifies).with(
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
            register.raise(Raised { may_quote_evidence: true, ..unreadable });
            return None;
        }
    };
    let status =
        latest.map_or(AnchorStatus::NoApprovalRecord, |latest| governance::status_against(&latest.facts, content));
    match status {
        AnchorStatus::Verified => register.note_verified(id_of(content), Thoroughness::Full),
        AnchorStatus::ContentMismatch => {
            let what = "is not the content of its latest approval. It was changed after it was approved.";
            register.raise(fault(content, Code::PolicyContentMismatch, what));
        }
        AnchorStatus::NoApprovalRecord if !needs_approval => {}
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
