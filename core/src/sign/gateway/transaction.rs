//! The evidence of one request, in the shapes that Parmana writes.

use jiff::SignedDuration;
use serde_json::{Value, json};

use crate::error::Error;
use crate::kinds::trust_record::generation::Generation;
use crate::sign::gateway::ids::Ids;
use crate::sign::gateway::keyring::{APPROVER, Keyring, Signers};
use crate::sign::gateway::policy::{self, Rule};
use crate::sign::gateway::request::Request;
use crate::sign::gateway::values::{hash, merged, parsed};
use crate::sign::payloads::{seal_person_approval, seal_release};
use crate::sign::trails::{link_audit_event, seal_intent, seal_refusal};
use crate::sign::trust_record::{add_receipt, link_execution, seal_authorization, seal_trust_record};

const RELEASE_LIFE: SignedDuration = SignedDuration::from_secs(60);
const AUTHORIZATION_LIFE: SignedDuration = SignedDuration::from_secs(120);
const APPROVAL_LIFE: SignedDuration = SignedDuration::from_mins(15);
const CONNECTOR: &str = "test-connector";

pub(super) struct Transaction<'a> {
    request: &'a Request,
    keyring: &'a Keyring,
    signers: Signers,
    ids: Ids,
    id: String,
    time: String,
    /// The action, the target and the parameters.
    terms: Value,
    policy: Value,
}

/// What an allowed request leaves.
pub(super) struct CarriedOut {
    pub(super) intent: String,
    pub(super) events: Vec<String>,
    pub(super) record: String,
}

impl<'a> Transaction<'a> {
    pub(super) fn begin(request: &'a Request, keyring: &'a Keyring, serial: &str) -> Result<Self, Error> {
        let (time, terms, policy) = (request.spelled_time()?, request.terms()?, policy::reference()?);
        let signers = keyring.signers(request.rotated, request.hybrid);
        // Two gateways of one seed then give different requests different ids.
        let mut ids = Ids::new(&format!("{serial} {time} {terms} {}", request.caller));
        Ok(Self { request, keyring, signers, id: ids.draw(), ids, time, terms, policy })
    }

    pub(super) fn refuse(mut self) -> Result<String, Error> {
        let refusal = json!({
            "refusalRecordId": self.ids.draw(), "businessTransactionId": self.id,
            "decision": self.decide(policy::HIGH_RISK),
            "evaluatedIntent": {"target": self.request.target, "parameters": self.terms["parameters"]},
            "submittedBy": self.request.caller, "policyContentHash": self.policy["contentHash"], "createdAt": self.time,
        });
        self.tamper_if_asked(seal_refusal(refusal.to_string(), &self.signers.primary)?, "/evaluatedIntent/target")
    }

    pub(super) fn release(mut self, audience: &str) -> Result<String, Error> {
        let approver =
            || json!({"approverId": APPROVER, "keyId": self.keyring.approver().id(), "approvalId": self.ids.draw()});
        let approved_by = Vec::from_iter(self.request.approved.then(approver));
        let release = json!({
            "version": 1, "connectorId": format!("ext-{}", self.request.action), "audience": audience,
            "businessTransactionId": self.id, "authorizationId": self.ids.draw(), "capability": self.request.action,
            "target": self.request.target, "parameters": self.terms["parameters"], "approvedBy": approved_by,
            "policy": {"name": policy::NAME, "version": policy::VERSION, "contentHash": self.policy["contentHash"]},
            "issuedAt": self.time, "expiresAt": self.request.time_after(RELEASE_LIFE)?,
        });
        self.tamper_if_asked(seal_release(release.to_string(), &self.signers.primary)?, "/release/target")
    }

    pub(super) fn carry_out(mut self) -> Result<CarriedOut, Error> {
        let mut decision = self.decide(if self.request.approved { policy::APPROVED } else { policy::LOW_RISK });
        if self.request.approved {
            decision["signals"]["approvalArtifact"] = self.person_approval()?;
        }
        let content = merged(&self.terms, json!({"businessTransactionId": self.id}));
        // What the authorization and the intent both state.
        let bound = json!({
            "authorizationId": self.ids.draw(), "businessTransactionId": self.id, "decisionId": decision["decisionId"],
            "policyName": policy::NAME, "policyVersion": policy::VERSION,
            "policyContentHash": self.policy["contentHash"], "signalsHash": hash(&decision["signals"])?,
            "businessTransactionHash": hash(&content)?, "submittedBy": self.request.caller,
            "grantedCapability": self.request.action,
        });
        let life = json!({
            "version": 1, "nonce": self.ids.draw(), "authorizedAt": self.time,
            "expiresAt": self.request.time_after(AUTHORIZATION_LIFE)?,
        });
        let authorization = merged(&bound, life);
        let (record_id, execution) = (self.ids.draw(), self.execution(&authorization, &decision, &content)?);
        Ok(CarriedOut {
            intent: self.finalized_intent(&bound, &record_id)?,
            events: self.execution_events(&authorization)?,
            record: self.trust_record(&record_id, &authorization, &execution)?,
        })
    }

    fn decide(&mut self, rule: Rule) -> Value {
        json!({
            "decisionId": self.ids.draw(), "intentId": self.ids.draw(),
            "policy": {"name": policy::NAME, "version": policy::VERSION}, "signals": rule.signals(&self.request.target),
            "outcome": if rule.approves { "APPROVED" } else { "REJECTED" }, "matchedRuleId": rule.id,
            "reason": rule.reason, "evaluatedAt": self.time,
        })
    }

    fn person_approval(&mut self) -> Result<Value, Error> {
        let (key, target) = (self.keyring.approver(), &self.request.target);
        let payload = json!({
            "version": 1, "approvalId": self.ids.draw(), "issuer": {"approverId": APPROVER, "keyId": key.id()},
            "issuedAt": self.time, "expiresAt": self.request.time_after(APPROVAL_LIFE)?, "nonce": self.ids.draw(),
            "capability": self.request.action, "resourceId": target,
            "scope": {"field": "resourceId", "comparator": "eq", "value": target},
        });
        parsed(&seal_person_approval(payload.to_string(), &key)?)
    }

    fn finalized_intent(&mut self, bound: &Value, record_id: &str) -> Result<String, Error> {
        let own = json!({
            "intentId": self.ids.draw(), "action": self.request.action, "target": self.request.target,
            "createdAt": self.time,
        });
        let intent = parsed(&seal_intent(merged(bound, own).to_string(), &self.signers.primary)?)?;
        let status = json!({
            "state": "FINALIZED", "releasedAt": self.time, "finalizedAt": self.time, "finalizationMode": "INLINE",
            "trustRecordId": record_id,
        });
        Ok(json!({"intent": intent, "status": status}).to_string())
    }

    fn execution_events(&mut self, authorization: &Value) -> Result<Vec<String>, Error> {
        let shared = json!({
            "occurredAt": self.time, "connectorId": CONNECTOR, "sessionId": self.ids.draw(),
            "authorizationId": authorization["authorizationId"], "action": self.request.action,
        });
        let mut chain: Vec<String> = Vec::new();
        // Two layers of the gateway each report the completion.
        for own in [
            json!({"type": "session.created", "businessTransactionId": self.id}),
            json!({"type": "execution.completed", "gatewayId": "gateway.example"}),
            json!({"type": "execution.completed", "businessTransactionId": self.id}),
        ] {
            let (event, previous) = (merged(&shared, own).to_string(), chain.last().map(String::as_str));
            chain.push(link_audit_event(event, previous, &self.signers.primary)?);
        }
        Ok(chain)
    }

    fn execution(&mut self, authorization: &Value, decision: &Value, content: &Value) -> Result<Value, Error> {
        let mut connector = json!({
            "connectorId": CONNECTOR, "capability": self.request.action, "requestSummary": content,
            "sanitizedEndpoint": "https://provider.example/execute",
            "responseSummary": {"success": true, "metadata": {"httpStatus": 201, "transferId": self.ids.draw()}},
            "startedAt": self.time, "completedAt": self.time,
        });
        connector["connectorEvidenceHash"] = hash(&connector)?.into();
        let correspondence = json!({
            "schemaVersion": 1, "authorizationNonce": authorization["nonce"], "dispatchedHashSource": "gateway",
            "authorizedContentHash": authorization["businessTransactionHash"],
            "dispatchedContentHash": authorization["businessTransactionHash"],
            "policyContentHash": authorization["policyContentHash"],
        });
        let result = json!({"success": true, "attributes": {"connector": connector}, "correspondence": correspondence});
        let execution = json!({
            "executionId": self.ids.draw(), "businessTransactionId": self.id, "decision": decision,
            "status": "COMPLETED", "mode": "SYNC", "startedAt": self.time, "completedAt": self.time,
            "evidence": merged(content, result), "metadata": {"authorizationId": authorization["authorizationId"]},
        });
        parsed(&link_execution(execution.to_string(), None, &self.signers.primary)?)
    }

    fn trust_record(&mut self, record_id: &str, authorization: &Value, execution: &Value) -> Result<String, Error> {
        let (authority, caller, decision) = (self.ids.draw(), &self.request.caller, &execution["decision"]);
        let transaction = json!({
            "businessTransactionId": self.id,
            "metadata": {
                "businessTransactionId": self.id, "submittedBy": caller, "grantedCapability": self.request.action,
            },
            "authority": {"authorityId": authority, "authorityType": "SERVICE", "principalId": caller},
            "authorization": {"authorizationId": self.ids.draw(), "authorityId": authority, "issuedAt": self.time},
            "intent": merged(&self.terms, json!({"intentId": decision["intentId"], "createdAt": self.time})),
            "policy": self.policy, "signals": decision["signals"], "status": "RECEIVED", "createdAt": self.time,
        });
        let body = json!({
            "trustRecordId": record_id, "businessTransactionId": self.id, "transaction": transaction,
            "authorization": parsed(&seal_authorization(authorization.to_string(), &self.signers.primary)?)?,
            "overrides": [], "executions": [execution], "verifications": [], "receipts": [],
            "createdAt": self.time, "updatedAt": self.time,
        });
        let record = seal_trust_record(body.to_string(), Generation::E, &self.signers.all())?;
        let receipt = json!({"receiptId": self.ids.draw(), "issuedAt": self.time}).to_string();
        self.tamper_if_asked(add_receipt(record, receipt, &self.signers.all())?, "/transaction/intent/target")
    }

    fn tamper_if_asked(&self, sealed: String, target_at: &str) -> Result<String, Error> {
        if !self.request.tampered {
            return Ok(sealed);
        }
        let mut item = parsed(&sealed)?;
        if let Some(target) = item.pointer_mut(target_at) {
            *target = format!("{}-tampered", self.request.target).into();
        }
        Ok(item.to_string())
    }
}
