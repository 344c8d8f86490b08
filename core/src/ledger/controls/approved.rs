//! The test `approved`: enough people, other than the caller, signed an approval of this very request.

use std::collections::{BTreeSet, HashMap};

use crate::audit::fault::Fault;
use crate::code::Code;
use crate::crypto::digest::ShortDigest;
use crate::json::string::quoted;
use crate::kinds::account::{Account, GivenApproval, SignatureCheck};
use crate::kinds::person_approval::person_of;
use crate::ledger::controls::control::Quorum;
use crate::ledger::controls::shortfall::Shortfall;
use crate::ledger::entry::LedgerEntry;

const MAX_REASONS_TOLD: usize = 5;
pub(super) const PASSED_WITHOUT_POLICY: &str = "Some transactions passed with no policy to say which parameter an approval \
    must name, so any parameter was allowed. Supply their policies, or read those approvals.";

/// The approvals of the rows so far, each with the first transaction that used it.
#[derive(Default)]
pub(super) struct UsedApprovals<'a>(HashMap<ShortDigest, &'a LedgerEntry>);

impl<'a> UsedApprovals<'a> {
    pub(super) fn add(&mut self, entry: &'a LedgerEntry, account: &Account) {
        for approval in &account.approvals.given {
            self.0.entry(approval.identity).or_insert(entry);
        }
    }
}

/// One row, as this test sees it.
pub(super) struct Request<'a> {
    pub(super) entry: &'a LedgerEntry,
    pub(super) account: &'a Account,
    pub(super) faults: &'a [Fault],
    pub(super) used: &'a UsedApprovals<'a>,
}

impl Request<'_> {
    pub(super) fn test(&self, quorum: &Quorum) -> Result<(), Shortfall> {
        let approvals = &self.account.approvals;
        let (mut counted, mut possible) = (BTreeSet::new(), BTreeSet::new());
        let (mut doubts, mut objections) = (Vec::new(), Vec::new());
        for approval in &approvals.given {
            let person = person_of(&approval.approver);
            if let Some(objection) = self.objection(approval, quorum) {
                objections.push(objection);
                continue;
            }
            possible.insert(person.clone());
            match self.doubt(approval) {
                Some(doubt) => doubts.push(doubt),
                None => drop(counted.insert(person)),
            }
        }
        if counted.len() >= quorum.at_least {
            return Ok(());
        }
        if approvals.unread > 0 {
            doubts.push(("unread", "it carries an approval that only its policy can place. Supply the policy.".into()));
        }
        if possible.len() + approvals.unread >= quorum.at_least {
            let (cause, message) = together(doubts);
            return Err(Shortfall::untested(cause, message));
        }
        if quorum.at_least > 1 {
            objections
                .push(("too-few", format!("it needs {} approvers, and has {}.", quorum.at_least, possible.len())));
        } else if objections.is_empty() {
            objections.push(("none", "it has no person's approval that fits the request.".into()));
        }
        let (cause, message) = together(objections);
        Err(Shortfall::exception(cause, message))
    }

    /// Why an approval does not count.
    fn objection(&self, approval: &GivenApproval, quorum: &Quorum) -> Option<(&'static str, String)> {
        let name = quoted(&approval.approver);
        let is_caller = self.account.caller.as_ref().is_some_and(|it| person_of(it) == person_of(&approval.approver));
        Some(if approval.signature == SignatureCheck::Failed {
            ("signature", format!("the signature of the approval in the name of {name} does not verify."))
        } else if is_caller {
            ("own", format!("{name} approved its own request."))
        } else if quorum.approvers.as_ref().is_some_and(|names| !names.contains(&approval.approver)) {
            ("not-listed", format!("it was approved by {name}, who is not among the control's approvers."))
        } else if self.entry.has_faulty_record() && self.has_fault(&[Code::ApprovalMismatch, Code::ApprovalExpired]) {
            ("misfit", format!("the approval by {name} had expired, or was not for this request."))
        } else {
            let first = self.used.0.get(&approval.identity)?;
            ("reused", format!("the approval by {name} was already used by the transaction {}.", quoted(&first.name())))
        })
    }

    /// Why there is no telling whether an approval counts.
    fn doubt(&self, approval: &GivenApproval) -> Option<(&'static str, String)> {
        let name = quoted(&approval.approver);
        Some(if approval.signature == SignatureCheck::KeyNotSupplied {
            ("no-key", format!("the key of {name} was not supplied, so the approval in that name was not verified."))
        } else if !approval.surely_fits {
            ("no-policy", format!("only its policy can say whether the approval by {name} fits. Supply the policy."))
        } else if self.account.caller.is_none() {
            ("no-caller", format!("nothing signed names the caller, who may be {name}."))
        } else if self.account.decided_at.is_none() {
            ("no-time", format!("nothing signed says when it was decided, so the approval by {name} may have expired."))
        } else if self.has_fault(&[Code::NonceReused]) {
            // The first use may be in an earlier period, which gives no row.
            (
                "nonce",
                format!("the audit found a nonce of it used before, which may be that of the approval by {name}."),
            )
        } else {
            return None;
        })
    }

    /// A replay touches both of its transactions, and is the fault of the later one.
    fn has_fault(&self, codes: &[Code]) -> bool {
        let mut faults = self.entry.faults.iter().map(|&position| &self.faults[position]);
        faults.any(|fault| codes.contains(&fault.code) && fault.business_transaction_id == Some(self.entry.name()))
    }
}

fn together(reasons: Vec<(&str, String)>) -> (String, String) {
    let causes: BTreeSet<&str> = reasons.iter().map(|&(cause, _)| cause).collect();
    let clauses: Vec<&str> = reasons.iter().take(MAX_REASONS_TOLD).map(|(_, it)| it.trim_end_matches('.')).collect();
    (Vec::from_iter(causes).join(" "), clauses.join("; ") + ".")
}
