//! What a ledger keeps of policy approvals, for the control `governed`.

use std::collections::HashMap;

use crate::code::Code;
use crate::crypto::digest::ShortDigest;
use crate::finding::Finding;
use crate::kinds::approval::APPROVER;
use crate::kinds::facts::ApprovalFacts;
use crate::time::Millis;

/// The input's policy approvals, by the content that they approve.
#[derive(Default)]
pub(super) struct PolicyApprovals(pub(super) HashMap<ShortDigest, ApprovalsOfContent>);

#[derive(Default)]
pub(super) struct ApprovalsOfContent {
    /// The earliest valid one.
    pub(super) first_at: Option<Millis>,
    /// One is genuine, and by its proposer.
    pub(super) is_self_approved: bool,
    /// One is genuine, and does not name both people.
    pub(super) lacks_names: bool,
    /// One fails in another way, so it is only a claim.
    pub(super) is_claimed: bool,
}

impl PolicyApprovals {
    pub(super) fn add(&mut self, approval: &ApprovalFacts, findings: &[Finding]) {
        let Some(content) = approval.approved_content else { return };
        let known = self.0.entry(content.short()).or_default();
        let mut errors = findings.iter().filter(|finding| finding.is_error()).peekable();
        if findings.iter().any(|finding| finding.code == Code::NotChecked && finding.path == APPROVER) {
            known.lacks_names = true;
        } else if errors.peek().is_none() {
            known.first_at = known.first_at.into_iter().chain([approval.time.as_millisecond()]).min();
        } else if errors.all(|error| error.code == Code::SelfApproved) {
            known.is_self_approved = true;
        } else {
            known.is_claimed = true;
        }
    }
}
