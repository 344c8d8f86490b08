//! The decision inside a Trust Record or a refusal, made again by the policy whose hash it signed.

use crate::check::checker::Checker;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::decision::reperform::{Reperformed, Signed, reperform};
use crate::finding::Severity;
use crate::json::value::Value;
use crate::kinds::account::Account;
use crate::kinds::facts::stated_hash;
use crate::report::ForAudit;
use crate::trust::options::Rules;
use crate::trust::supplied_policies::SuppliedPolicy;

/// Where a kind signs its decision and what went into it.
pub(super) struct Decided {
    pub(super) decision: &'static str,
    /// The first that is there counts. The hash in the decision's own `policy` is the caller's text.
    policy_hashes: &'static [&'static str],
    request: &'static str,
    declared_signals: &'static str,
    conditions: Option<&'static str>,
    executions: Option<&'static str>,
}

pub(super) const IN_TRUST_RECORD: Decided = Decided {
    decision: "/executions/0/decision",
    policy_hashes: &["/authorization/payload/policyContentHash", "/transaction/policy/contentHash"],
    request: "/transaction/intent",
    declared_signals: "/transaction/signals",
    conditions: Some("/authorization/payload/businessConditions"),
    executions: Some("/executions"),
};

pub(super) const IN_REFUSAL: Decided = Decided {
    decision: "/decision",
    policy_hashes: &["/policyContentHash"],
    request: "/evaluatedIntent",
    declared_signals: "/decision/signals",
    conditions: None,
    executions: None,
};

impl Decided {
    pub(super) fn policy_hash(&self, record: Value<'_>) -> Option<Digest> {
        self.policy_hashes.iter().find_map(|pointer| stated_hash(record.pointer(pointer)))
    }

    pub(super) fn policy<'r>(&self, record: Value<'_>, rules: &'r Rules) -> Option<&'r SuppliedPolicy> {
        rules.policies.with_hash(self.policy_hash(record)?)
    }

    /// `None` if no policy at all was supplied.
    fn reperform(&self, record: Value<'_>, rules: &Rules) -> Option<Reperformed> {
        if rules.policies.is_empty() {
            return None;
        }
        let rulebook = self.policy(record, rules).map(|policy| policy.rulebook.as_ref());
        Some(match (rulebook, record.pointer(self.decision)) {
            (None, _) => Reperformed::NotChecked("the record signed the content hash of no supplied policy"),
            (Some(Err(&cause)), _) => Reperformed::NotChecked(cause),
            (_, None) => Reperformed::NotChecked("the record holds none"),
            (Some(Ok(rulebook)), Some(decision)) => {
                let signed = Signed {
                    decision,
                    request: record.pointer(self.request),
                    declared_signals: record.pointer(self.declared_signals),
                    conditions: self.conditions.and_then(|at| record.pointer(at)),
                };
                match reperform(rulebook, &signed) {
                    Reperformed::Agree { .. } if self.is_decided_again(record, decision) => {
                        Reperformed::NotChecked("the record's executions hold different ones")
                    }
                    reperformed => reperformed,
                }
            }
        })
    }

    pub(super) fn check(&self, checker: &mut Checker<'_>, record: Value<'_>) {
        let reperformed = self.reperform(record, checker.rules);
        match &reperformed {
            Some(Reperformed::Differ { how, .. }) => {
                let message = format!("the signed decision does not follow from its policy: {how}.");
                checker.error(Code::DecisionMismatch, self.decision, message);
            }
            Some(Reperformed::NotChecked(cause)) => {
                let message = format!("the decision was not made again, because {cause}.");
                checker.add(Severity::Note, Code::NotChecked, self.decision, message);
            }
            Some(Reperformed::Agree { .. }) | None => {}
        }
        checker.report.reperformed = ForAudit(reperformed);
    }

    pub(super) fn add_to(&self, account: Account, record: Value<'_>, rules: &Rules) -> Account {
        let (reperformed, deciding_rule) = match self.reperform(record, rules) {
            Some(Reperformed::Agree { rule }) => (Some(true), rule),
            Some(Reperformed::Differ { rule, .. }) => (Some(false), rule),
            Some(Reperformed::NotChecked(_)) | None => (None, None),
        };
        Account { reperformed, deciding_rule, ..account }
    }

    /// A gateway decides once for a transaction. If a later execution ran on another decision, the first shows nothing.
    fn is_decided_again(&self, record: Value<'_>, decision: Value<'_>) -> bool {
        let later = self.executions.and_then(|at| record.pointer(at)).into_iter().flat_map(Value::elements).skip(1);
        later.filter_map(|execution| execution.get("decision")).any(|other| other != decision)
    }
}
