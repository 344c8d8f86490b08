//! What a gateway would write while serving payments, as JSON Lines. Only the heads of chains stay in memory.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use counterfoil::policy_content_hash;
use counterfoil::sign::{self, Generation, SigningKey};
use serde_json::{Value, json};

use crate::support::{Invented, Outcome};

const FILES: [&str; 6] = ["approvals", "caller-events", "execution-events", "intents", "refusals", "trust-records"];
/// Two caller events, an intent, three execution events and a Trust Record.
pub const ITEMS_PER_PAYMENT: usize = 7;
const ACTION: &str = "payments.refund";
const POLICY: (&str, &str) = ("shop-refund", "1.2.0");

/// Policies are hashed as everything else is: by their canonical form.
fn hash(value: &Value) -> Outcome<String> {
    Ok(policy_content_hash(value.to_string())?)
}

fn policy_content() -> Value {
    let rule =
        |id, condition, action| json!({"id": id, "condition": condition, "outcome": {"action": action, "reason": id}});
    let within_limit = json!({"all": [
        {"fact": "accountVerified", "operator": "is_true"},
        {"fact": "currency", "operator": "matches", "value": "^[A-Z]{3}$"},
        {"fact": "amount", "operator": "lte", "value": 5000},
    ]});
    json!({
        "policyId": POLICY.0, "policyVersion": POLICY.1, "schemaVersion": "1.0.0",
        "signalsSchema": {"amount": "number", "currency": "string", "accountVerified": "boolean"},
        "boundSignals": {"amount": "parameters.amount", "currency": "parameters.currency"},
        "rules": [rule("within-limit", within_limit, "approve"), rule("over-limit", json!({"always": true}), "reject")],
    })
}

/// Writes the policy that decides every request into `policies/`.
pub fn write_policy(folder: &Path) -> Outcome {
    let folder = folder.join("policies").join(POLICY.0).join(POLICY.1);
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join("policy.json"), policy_content().to_string())?)
}

fn merged(mut base: Value, more: Value) -> Value {
    if let (Some(base), Value::Object(more)) = (base.as_object_mut(), more) {
        base.extend(more);
    }
    base
}

pub struct Gateway<'a> {
    key: &'a SigningKey,
    invented: Invented,
    files: HashMap<&'static str, BufWriter<File>>,
    left: usize,
    callers: HashMap<String, String>,
    policy: Option<Value>,
}

impl<'a> Gateway<'a> {
    pub fn new(key: &'a SigningKey) -> Outcome<Self> {
        let (files, callers) = (HashMap::new(), HashMap::new());
        Ok(Self { key, invented: Invented::new()?, files, left: 0, callers, policy: None })
    }

    /// Writes its next `count` items into `evidence/`, in place of any that are there. Gives the files.
    pub fn write_period(&mut self, count: usize, folder: &Path) -> Outcome<Vec<PathBuf>> {
        let folder = folder.join("evidence");
        fs::create_dir_all(&folder)?;
        let paths = FILES.map(|name| folder.join(format!("{name}.jsonl")));
        for (name, path) in FILES.into_iter().zip(&paths) {
            self.files.insert(name, BufWriter::new(File::create(path)?));
        }
        self.left = count;
        let policy = self.policy.take().map_or_else(|| self.approve_policy(), Ok)?;
        while self.left > 0 {
            let caller = format!("refund-agent-{}", self.invented.random.u8(..20));
            let is_served = self.left >= ITEMS_PER_PAYMENT;
            self.caller_event("caller.authenticated", &caller)?;
            // The last few items are bare sign-ins, so that no payment is cut short.
            if is_served {
                self.caller_event("caller.capability_granted", &caller)?;
                self.serve(&caller, &policy)?;
            }
        }
        self.policy = Some(policy);
        self.files.values_mut().try_for_each(Write::flush)?;
        Ok(paths.into())
    }

    fn write(&mut self, file: &str, item: &str) -> Outcome {
        self.left = self.left.checked_sub(1).ok_or("COUNT must be at least 1")?;
        Ok(writeln!(self.files.get_mut(file).ok_or("no such file")?, "{item}")?)
    }

    /// Gives the policy as a transaction names it.
    fn approve_policy(&mut self) -> Outcome<Value> {
        let (id, content) = (self.invented.id(), hash(&policy_content())?);
        let approval = json!({
            "policyChangeApprovalRecordId": id, "pendingPolicyChangeId": self.invented.id(), "policyName": POLICY.0,
            "policyVersion": POLICY.1, "proposedBy": "policy-author", "approvedBy": "risk-reviewer",
            "proposedAt": self.invented.time(), "approvedAt": self.invented.time(), "contentHashAfter": content,
        });
        self.write("approvals", &sign::seal_approval(approval.to_string(), None, self.key)?)?;
        let anchor = json!({"status": "VERIFIED", "approvalRecordId": id});
        Ok(json!({"name": POLICY.0, "version": POLICY.1, "contentHash": content, "governanceAnchor": anchor}))
    }

    fn caller_event(&mut self, kind: &str, caller: &str) -> Outcome {
        let event = json!({"type": kind, "occurredAt": self.invented.time(), "route": "/execute", "callerId": caller});
        let link = sign::link_audit_event(event.to_string(), self.callers.get(caller).map(String::as_str), self.key)?;
        self.write("caller-events", &link)?;
        self.callers.insert(caller.to_owned(), link);
        Ok(())
    }

    /// Pays a refund, or refuses the one in ten that is over the limit.
    fn serve(&mut self, caller: &str, policy: &Value) -> Outcome {
        let [id, intent_id, authority, mandate] = std::array::from_fn(|_| self.invented.id());
        let (amount, time) = (f64::from(self.invented.random.u16(..11_000)) / 2.0, self.invented.time());
        let request = json!({
            "action": ACTION, "target": format!("orders/{}", self.invented.random.u32(1000..100_000)),
            "parameters": {"amount": amount, "currency": "EUR", "reason": "item returned"},
        });
        let signals = json!({"amount": amount, "currency": "EUR", "accountVerified": true});
        let (outcome, rule) = if amount <= 5000.0 { ("APPROVED", "within-limit") } else { ("REJECTED", "over-limit") };
        let decision = json!({
            "decisionId": self.invented.id(), "intentId": intent_id, "policy": {"name": POLICY.0, "version": POLICY.1},
            "signals": signals, "outcome": outcome, "matchedRuleId": rule, "evaluatedAt": self.invented.time(),
        });
        if outcome == "REJECTED" {
            let refusal = json!({
                "refusalRecordId": self.invented.id(), "businessTransactionId": id, "decision": decision,
                "evaluatedIntent": request, "submittedBy": caller, "policyContentHash": policy["contentHash"],
                "createdAt": self.invented.time(),
            });
            return self.write("refusals", &sign::seal_refusal(refusal.to_string(), self.key)?);
        }
        let transaction = json!({
            "businessTransactionId": id,
            "metadata": {"businessTransactionId": id, "submittedBy": caller, "grantedCapability": ACTION},
            "authority": {"authorityId": authority, "authorityType": "SERVICE", "principalId": caller},
            "authorization": {"authorizationId": mandate, "authorityId": authority, "issuedAt": time},
            "intent": merged(request.clone(), json!({"intentId": intent_id, "createdAt": time})),
            "policy": policy, "signals": signals, "status": "RECEIVED", "createdAt": time,
        });
        self.pay(&transaction, &decision, &merged(request, json!({"businessTransactionId": id})))
    }

    fn pay(&mut self, transaction: &Value, decision: &Value, content: &Value) -> Outcome {
        let id = &transaction["businessTransactionId"];
        let bound = json!({
            "authorizationId": self.invented.id(), "businessTransactionId": id, "decisionId": decision["decisionId"],
            "policyName": POLICY.0, "policyVersion": POLICY.1,
            "policyContentHash": transaction["policy"]["contentHash"],
            "signalsHash": hash(&transaction["signals"])?, "businessTransactionHash": hash(content)?,
            "submittedBy": transaction["metadata"]["submittedBy"], "grantedCapability": ACTION,
        });
        let terms = json!({"version": 1, "nonce": self.invented.id(), "authorizedAt": self.invented.time()});
        let payload = merged(bound.clone(), terms);
        let intent = json!({
            "intentId": self.invented.id(), "action": ACTION, "target": content["target"],
            "createdAt": self.invented.time(),
        });
        let intent: Value = sign::seal_intent(merged(bound, intent).to_string(), self.key)?.parse()?;
        let execution = self.execute(&payload, decision, content)?;

        let (record_id, created_at) = (self.invented.id(), self.invented.time());
        let authorization: Value = sign::seal_authorization(payload.to_string(), self.key)?.parse()?;
        let body = json!({
            "trustRecordId": record_id, "businessTransactionId": id, "transaction": transaction,
            "authorization": authorization, "overrides": [], "executions": [execution], "verifications": [],
            "receipts": [], "createdAt": created_at, "updatedAt": created_at,
        });
        let record = sign::seal_trust_record(body.to_string(), Generation::E, &[self.key])?;
        let receipt = json!({"receiptId": self.invented.id(), "issuedAt": self.invented.time()});
        self.write("trust-records", &sign::add_receipt(record, receipt.to_string(), &[self.key])?)?;
        let status = json!({
            "state": "FINALIZED", "releasedAt": execution["completedAt"], "finalizedAt": self.invented.time(),
            "finalizationMode": "INLINE", "trustRecordId": record_id,
        });
        self.write("intents", &json!({"intent": intent, "status": status}).to_string())
    }

    /// Writes the authorization's chain of events, and gives the linked execution.
    fn execute(&mut self, payload: &Value, decision: &Value, content: &Value) -> Outcome<Value> {
        let (session, started_at) = (self.invented.id(), self.invented.time());
        let mut head = None;
        for (kind, layer) in [
            ("session.created", json!({"businessTransactionId": content["businessTransactionId"]})),
            ("execution.completed", json!({"gatewayId": "gateway.shop.example"})),
            ("execution.completed", json!({"businessTransactionId": content["businessTransactionId"]})),
        ] {
            let event = json!({
                "type": kind, "occurredAt": self.invented.time(), "connectorId": "payments-http", "sessionId": session,
                "authorizationId": payload["authorizationId"], "action": ACTION,
            });
            let link = sign::link_audit_event(merged(event, layer).to_string(), head.as_deref(), self.key)?;
            self.write("execution-events", &link)?;
            head = Some(link);
        }
        let completed_at = self.invented.time();
        let mut connector = json!({
            "connectorId": "payments-http", "capability": ACTION, "requestSummary": content,
            "sanitizedEndpoint": "https://payments.shop.example/v1/transfers",
            "responseSummary": {"success": true, "metadata": {"httpStatus": 201, "transferId": self.invented.id()}},
            "startedAt": started_at, "completedAt": completed_at,
        });
        connector["connectorEvidenceHash"] = json!(hash(&connector)?);
        let correspondence = json!({
            "schemaVersion": 1, "authorizationNonce": payload["nonce"], "dispatchedHashSource": "gateway",
            "authorizedContentHash": payload["businessTransactionHash"],
            "dispatchedContentHash": payload["businessTransactionHash"],
            "policyContentHash": payload["policyContentHash"],
        });
        let result = json!({"success": true, "attributes": {"connector": connector}, "correspondence": correspondence});
        let execution = json!({
            "executionId": self.invented.id(), "businessTransactionId": content["businessTransactionId"],
            "decision": decision, "status": "COMPLETED", "mode": "SYNC", "startedAt": started_at,
            "completedAt": completed_at, "evidence": merged(content.clone(), result),
            "metadata": {"authorizationId": payload["authorizationId"]},
        });
        Ok(sign::link_execution(execution.to_string(), None, self.key)?.parse()?)
    }
}
