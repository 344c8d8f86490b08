//! The gateway's one policy. It turns on a risk score, so that any request can be allowed or refused.

use serde_json::{Value, json};

use crate::error::Error;
use crate::sign::gateway::ids::Ids;
use crate::sign::gateway::values::hash;

pub(super) const NAME: &str = "test-policy";
pub(super) const VERSION: &str = "1.0.0";
/// Just before the oldest request that is allowed.
pub(super) const APPROVED_AT: &str = "1999-12-31T23:59:59.999Z";

/// The rule that decides a request.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub(super) id: &'static str,
    pub(super) reason: &'static str,
    pub(super) approves: bool,
    risk_score: u8,
}

pub(super) const LOW_RISK: Rule = Rule { id: "low-risk", reason: "The risk is low", approves: true, risk_score: 10 };
pub(super) const APPROVED: Rule =
    Rule { id: "approved", reason: "A person approved it", approves: true, risk_score: 90 };
pub(super) const HIGH_RISK: Rule =
    Rule { id: "high-risk", reason: "The risk is high, and nobody approved it", approves: false, risk_score: 90 };

impl Rule {
    /// Signals on which the policy comes to this rule.
    pub(super) fn signals(self, target: &str) -> Value {
        let is_approved = self.id == APPROVED.id;
        json!({"target": target, "region": "EU", "riskScore": self.risk_score, "managerApproved": is_approved})
    }

    fn when(self, condition: Value) -> Value {
        let action = if self.approves { "approve" } else { "reject" };
        json!({"id": self.id, "condition": condition, "outcome": {"action": action, "reason": self.reason}})
    }
}

pub(super) fn content() -> Value {
    let is_low_risk = json!({"all": [
        {"fact": "region", "operator": "matches", "value": "^[A-Z]{2}$"},
        {"fact": "riskScore", "operator": "gte", "value": 0},
        {"fact": "riskScore", "operator": "lte", "value": 70},
    ]});
    json!({
        "policyId": NAME, "policyVersion": VERSION, "schemaVersion": "1.0.0",
        "signalsSchema": {"target": "string", "region": "string", "riskScore": "number"},
        "boundSignals": {"target": "target"},
        "approvalSignals": {"managerApproved": {"resourceId": "target"}},
        "rules": [
            LOW_RISK.when(is_low_risk),
            APPROVED.when(json!({"fact": "managerApproved", "operator": "is_true"})),
            HIGH_RISK.when(json!({"always": true})),
        ],
    })
}

/// Not yet signed.
pub(super) fn approval() -> Result<Value, Error> {
    let mut ids = Ids::new(NAME);
    Ok(json!({
        "policyChangeApprovalRecordId": ids.draw(), "pendingPolicyChangeId": ids.draw(), "policyName": NAME,
        "policyVersion": VERSION, "proposedBy": "policy-author", "approvedBy": "risk-reviewer",
        "proposedAt": APPROVED_AT, "approvedAt": APPROVED_AT, "contentHashAfter": hash(&content())?,
    }))
}

/// The policy as a transaction names it.
pub(super) fn reference() -> Result<Value, Error> {
    let approval = approval()?;
    let anchor = json!({"status": "VERIFIED", "approvalRecordId": approval["policyChangeApprovalRecordId"]});
    let content_hash = &approval["contentHashAfter"];
    Ok(json!({"name": NAME, "version": VERSION, "contentHash": content_hash, "governanceAnchor": anchor}))
}
