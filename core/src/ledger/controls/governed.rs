//! The test `governed`: the policy's content was approved before the decision, by someone other than its proposer.

use crate::json::string::quoted;
use crate::kinds::account::Account;
use crate::ledger::controls::shortfall::Shortfall;
use crate::ledger::policy_approvals::PolicyApprovals;
use crate::time;

impl PolicyApprovals {
    /// `may_be_elsewhere` says that an earlier period may have had approvals which this input lacks.
    pub(super) fn test(&self, account: &Account, may_be_elsewhere: bool) -> Result<(), Shortfall> {
        let Some((content, decided_at)) = account.policy_content.zip(account.decided_at) else {
            return Err(Shortfall::untested(
                "no-content",
                "nothing signed says which content of its policy decided, and when.",
            ));
        };
        let known = self.0.get(&content);
        let first_at = known.and_then(|known| known.first_at);
        if first_at.is_some_and(|time| time <= decided_at) {
            return Ok(());
        }
        let [name, version] =
            [&account.policy_name, &account.policy_version].map(|it| quoted(it.as_deref().unwrap_or("")));
        let policy = format!("the policy {name} version {version}");
        Err(if known.is_some_and(|known| known.is_claimed) {
            Shortfall::untested("invalid-approval", format!("an approval of {policy} is not valid."))
        } else if known.is_some_and(|known| known.lacks_names) {
            Shortfall::untested("no-names", format!("an approval of {policy} does not name its proposer and approver."))
        } else if known.is_some_and(|known| known.is_self_approved) {
            Shortfall::exception("self-approved", format!("{policy} had been approved only by its proposer."))
        } else if self.0.is_empty() || may_be_elsewhere {
            Shortfall::untested(
                "no-approvals",
                format!("no earlier approval of {policy} was supplied. Supply every policy approval."),
            )
        } else if let Some(time) = first_at.and_then(time::spell_millis) {
            Shortfall::exception("late", format!("{policy} was not approved until {time}, after the decision."))
        } else {
            Shortfall::exception("unapproved", format!("no approval is of the content of {policy} that decided."))
        })
    }
}
