//! One transaction, as every answer gives it.

use serde::Serialize;

use crate::finding::Verdict;
use crate::json::verbatim::JsonText;
use crate::names::named_enum;

named_enum! {
    /// How a transaction ended.
    #[non_exhaustive]
    pub enum Outcome {
        /// Its Trust Record says that it ran and succeeded.
        Completed = "completed",
        /// Its Trust Record says that it failed, or that the other system declined it.
        Failed = "failed",
        /// A policy refused it.
        Refused = "refused",
        /// Signed events show that it ran, and no valid Trust Record says how it ended.
        Unrecorded = "unrecorded",
        /// Its intent is open, by an unsigned status.
        Open = "open",
        /// A person closed its intent, by an unsigned status.
        Resolved = "resolved",
        /// Nothing here says.
        Unknown = "unknown",
    }
}

impl Outcome {
    /// Whether it rests on an intent's status, which nobody signs.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Open | Self::Resolved)
    }
}

/// The policy that decided.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PolicyVersion {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: Option<String>,
}

/// One transaction. A member is `None` where nothing valid and signed says.
///
/// `F` is a fault's id, or the whole fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TransactionRow<F = String> {
    /// Its id. It is only a claim if no item of it is valid, and early execution events name none.
    pub business_transaction_id: Option<String>,
    /// The time of the decision, else of the intent, else of the earliest event, in UTC.
    pub time: Option<String>,
    /// Who asked.
    pub caller: Option<String>,
    /// What they asked for. A refusal does not say.
    pub action: Option<String>,
    /// What the action was aimed at.
    pub target: Option<String>,
    /// The request's parameters.
    pub parameters: Option<JsonText>,
    /// The policy that decided.
    pub policy: Option<PolicyVersion>,
    /// The reason that it gave.
    pub reason: Option<String>,
    /// Whether the decision follows from its policy and signed signals. `None` if it could not be made again.
    pub reperformed: Option<bool>,
    /// How it ended.
    pub outcome: Outcome,
    /// The outcome is `open` or `resolved`, and so rests on a status that nobody signs.
    pub outcome_unsigned: bool,
    /// Those whose approvals the policy reads, or without the policy, whose `approvalArtifact` fits the request.
    pub approved_by: Vec<String>,
    /// There is an approver, and every approver's signature verified.
    pub approval_checked: bool,
    /// The metadata of the other system's answer.
    pub response: Option<JsonText>,
    /// The gateway's authorization of it.
    pub authorization_id: Option<String>,
    /// An earlier period's audit had it already.
    pub seen_before: bool,
    /// `valid` unless an error touches it, accepted or not.
    pub verdict: Verdict,
    /// The faults that touch it.
    pub faults: Vec<F>,
}
