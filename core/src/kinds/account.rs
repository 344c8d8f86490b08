//! What the signed members of an item say of its transaction. Each kind's file says how to read them.
#![cfg_attr(not(feature = "audit"), expect(dead_code))]

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::crypto::digest::ShortDigest;
use crate::json::value::Value;
use crate::kinds::facts::id_at;
use crate::kinds::packed_id::PackedId;
use crate::time::Millis;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Account {
    pub(crate) decided_at: Option<Millis>,
    pub(crate) caller: Option<String>,
    pub(crate) action: Option<String>,
    pub(crate) target: Option<String>,
    /// Canonical JSON.
    pub(crate) parameters: Option<String>,
    pub(crate) policy_name: Option<String>,
    pub(crate) policy_version: Option<String>,
    /// The hash of the content that decided, as a Trust Record signs it.
    pub(crate) policy_content: Option<ShortDigest>,
    pub(crate) decision: Option<Decision>,
    pub(crate) reason: Option<String>,
    /// Whether the decision follows from its policy. `None` if it was not made again.
    pub(crate) reperformed: Option<bool>,
    /// The policy's rule that decides, when the decision is made again.
    pub(crate) deciding_rule: Option<String>,
    /// Who overrode the policy, as old gateways allowed.
    pub(crate) overridden_by: Vec<String>,
    pub(crate) approvals: Approvals,
    pub(crate) ending: Option<Ending>,
    /// The gateway recorded an answer of the other system.
    pub(crate) was_answered: bool,
    /// Canonical JSON.
    pub(crate) response: Option<String>,
    /// Those that it can be looked up by, beside its transaction's and its authorization's.
    pub(crate) ids: Vec<PackedId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Decision {
    Approved,
    Rejected,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Completed,
    Failed,
    Refused,
}

/// The people's approvals that count for a Trust Record.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Approvals {
    pub(crate) given: Vec<GivenApproval>,
    /// The record's policy was not supplied, so nothing says which approvals it needed.
    pub(crate) lack_policy: bool,
    /// How many more it carries that only the policy could place.
    pub(crate) unread: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GivenApproval {
    pub(crate) approver: String,
    /// The same for each use of one approval.
    pub(crate) identity: ShortDigest,
    pub(crate) signature: SignatureCheck,
    /// Without the policy, an approval counts if its limit could be of any parameter. This says that it is of the amount.
    pub(crate) surely_fits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SignatureCheck {
    Verified,
    KeyNotSupplied,
    Failed,
}

impl Approvals {
    /// The approvers, each once and in order.
    pub(crate) fn by(&self) -> Vec<String> {
        Vec::from_iter(BTreeSet::from_iter(self.given.iter().map(|approval| approval.approver.clone())))
    }

    /// There is one at least, and every signature verified.
    pub(crate) fn are_verified(&self) -> bool {
        !self.given.is_empty() && self.given.iter().all(|approval| approval.signature == SignatureCheck::Verified)
    }
}

impl Account {
    pub(crate) fn known_by(signed: Value<'_>, pointers: &[&str]) -> Self {
        Self { ids: pointers.iter().filter_map(|pointer| id_at(signed, pointer)).collect(), ..Self::default() }
    }

    /// Takes from a lesser item of the same transaction what this one does not say of the request.
    pub(crate) fn fill_from(&mut self, other: Self) {
        self.caller = self.caller.take().or(other.caller);
        self.action = self.action.take().or(other.action);
        self.target = self.target.take().or(other.target);
        self.parameters = self.parameters.take().or(other.parameters);
        if self.policy_name.is_none() {
            (self.policy_name, self.policy_version) = (other.policy_name, other.policy_version);
        }
        self.ids.extend(other.ids);
    }
}

pub(crate) fn json_at(signed: Value<'_>, pointer: &str) -> Option<String> {
    signed.pointer(pointer).filter(|value| !value.is_null()).map(Value::to_text)
}
