//! What Trust Records say about the approval of their policies, against the approvals themselves.

use std::collections::HashMap;

use crate::audit::approvals::by_policy::{Approval, Approvals};
use crate::audit::approvals::chain::LINKED_FROM;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, Clearing, FoundFault};
use crate::audit::heads::ChainId;
use crate::audit::register::Register;
use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::json::string::quoted;
use crate::kinds::approval::AnchorStatus;
use crate::kinds::facts::PolicyAnchor;

/// The different anchors, numbered as they were met. Many records share each.
#[derive(Default)]
pub(crate) struct Anchors(HashMap<PolicyAnchor, u32>);

impl Anchors {
    pub(crate) fn number(&mut self, anchor: PolicyAnchor) -> u32 {
        let next = u32::try_from(self.0.len()).unwrap_or(u32::MAX);
        *self.0.entry(anchor).or_insert(next)
    }

    pub(crate) fn in_order(&self) -> Vec<&PolicyAnchor> {
        let mut numbered: Vec<_> = self.0.iter().collect();
        numbered.sort_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(anchor, _)| anchor).collect()
    }
}

/// The approvals, as anchors name them.
pub(crate) struct ApprovalIndex<'a> {
    approvals: &'a Approvals,
    by_id: HashMap<&'a Option<String>, (&'a ChainId, &'a Approval)>,
}

impl<'a> ApprovalIndex<'a> {
    /// Raises a fault wherever two approvals have one id.
    pub(crate) fn new(approvals: &'a Approvals, register: &mut Register<'_>) -> Self {
        let mut by_id = HashMap::new();
        for (policy, of_policy) in &approvals.by_policy {
            for approval in &of_policy.approvals {
                let Some((_, other)) = by_id.insert(&approval.facts.id, (policy, approval)) else { continue };
                let id = FaultId::of("conflicting_records").digests([other.content, approval.content]).finish();
                let name = quoted(approval.facts.id.as_deref().unwrap_or_default());
                let message = format!("two different approvals have the id {name}.");
                let fault = FoundFault::new(id, About::chain(policy), Clearing::Never);
                let places = other.presence.place.into_iter().chain(approval.presence.place);
                register.raise(fault.with(Severity::Error, Code::ConflictingRecords, message, places));
            }
        }
        Self { approvals, by_id }
    }

    /// What to say of every record that has this anchor. `None` if it is sound.
    pub(crate) fn judge(
        &self,
        anchor: &PolicyAnchor,
        were_approvals_supplied: bool,
        is_whole_history: bool,
    ) -> Option<Finding> {
        let policy = ChainId::of_policy(&anchor.policy_name, &anchor.policy_version);
        let finding = |severity, code, what: &str| {
            Some(Finding::new(severity, code, "", format!("the {policy} that decided here {what}.")))
        };
        match anchor.status.as_deref().and_then(|status| status.parse().ok()) {
            Some(AnchorStatus::Verified) => {}
            Some(AnchorStatus::ContentMismatch) => {
                let what = "was not the approved content, as the gateway itself recorded";
                return finding(Severity::Warning, Code::PolicyContentMismatch, what);
            }
            _ => {
                let what = "had no valid approval, as the gateway itself recorded";
                return finding(Severity::Warning, Code::PolicyNotApproved, what);
            }
        }
        if !were_approvals_supplied {
            return finding(
                Severity::Note,
                Code::NotChecked,
                "was not compared with its approval, since none was supplied",
            );
        }
        let id = quoted(anchor.approval_id.as_deref().unwrap_or_default());
        match self.by_id.get(&anchor.approval_id) {
            Some(&(approved, approval)) if *approved == policy => {
                if anchor.content.is_none() || anchor.content == approval.facts.approved_content {
                    return None;
                }
                let what = format!("is not the content that the approval {id} approved");
                finding(Severity::Error, Code::PolicyContentMismatch, &what)
            }
            None if !is_whole_history && self.may_lack_older(&policy) => {
                let what = format!("names the approval {id}, which may be older than this input");
                finding(Severity::Warning, Code::NotChecked, &what)
            }
            _ => {
                let what = format!("names the approval {id}, which is not among its valid approvals");
                finding(Severity::Error, Code::PolicyNotApproved, &what)
            }
        }
    }

    fn may_lack_older(&self, policy: &ChainId) -> bool {
        let of_policy = self.approvals.by_policy.get(policy);
        let has_saved_head = of_policy.is_some_and(|of_policy| of_policy.saved_head.is_some());
        let oldest = of_policy.and_then(|of_policy| of_policy.approvals.first());
        let may_have_predecessor =
            oldest.is_none_or(|oldest| oldest.facts.previous.is_some() || oldest.facts.time < LINKED_FROM);
        (has_saved_head || self.approvals.starts_were_accepted) && may_have_predecessor
    }
}
