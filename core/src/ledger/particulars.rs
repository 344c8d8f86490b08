//! What one verified item says of its request, beyond the report's `subject`.

use crate::json::value::Document;
use crate::json::verbatim::JsonText;
use crate::kinds::registry::describe;
use crate::ledger::row::PolicyVersion;
use crate::report::Report;
use crate::verifier::Verifier;

/// These members of a [`TransactionRow`](crate::ledger::TransactionRow), from one item alone.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Particulars {
    /// Who asked.
    pub caller: Option<String>,
    /// The request's parameters.
    pub parameters: Option<JsonText>,
    /// The policy that decided.
    pub policy: Option<PolicyVersion>,
    /// The reason that it gave.
    pub reason: Option<String>,
    /// Those whose approvals count.
    pub approved_by: Vec<String>,
    /// There is an approver, and every approver's signature verified.
    pub approval_checked: bool,
}

impl Verifier {
    /// `None` unless the report is valid.
    pub fn particulars(&self, report: &Report) -> Option<Particulars> {
        let signed = Document::parse(report.signed_content.as_deref()?, usize::MAX).ok()?;
        let account = (describe(report.kind)?.account)(signed.root(), &self.rules);
        Some(Particulars {
            caller: account.caller,
            parameters: account.parameters.map(JsonText),
            policy: account.policy_name.map(|name| PolicyVersion { name, version: account.policy_version }),
            reason: account.reason,
            approved_by: account.approvals.by(),
            approval_checked: account.approvals.are_verified(),
        })
    }
}
