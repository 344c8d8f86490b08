//! Records a synthetic orchestration, and writes its export and public key into a folder:
//!
//!     cargo run -p counterfoil --features sign --example sample_export -- DIR
//!
//! A support role looks up an order and escalates its refund. The owner halts the work, approves the refund and
//! resumes, and a new context takes over with the approved record.

mod support;

use std::fs;
use std::path::PathBuf;

use counterfoil::Collection;
use counterfoil::sign::Recorder;
use serde_json::{Value, json};
use support::{Invented, Outcome, fresh_key};

const APPLICATION: &str = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
const ORCHESTRATION: &str = "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352";
const OWNER: &str = "shop-owner-credential";

struct Session {
    recorder: Recorder,
    invented: Invented,
    request: Option<String>,
}

impl Session {
    /// Adds an object to a collection, and gives its new id.
    fn keep(&mut self, collection: Collection, mut object: Value) -> Outcome<String> {
        let id = self.invented.id();
        object["id"] = json!(id);
        self.recorder.insert(collection, object.to_string())?;
        Ok(id)
    }

    fn record(&mut self, kind: &str, actor: &str, payload: Value) -> Outcome {
        let mut event = json!({"type": kind, "actor": actor, "occurred_at": self.invented.time(), "payload": payload});
        if let Some(request) = &self.request {
            event["operator_identity"] = json!(OWNER);
            event["operator_request_id"] = json!(request);
        }
        self.recorder.append(event.to_string())?;
        Ok(())
    }

    /// Completes the request in progress, if there is one, and starts another.
    fn next_request(&mut self, route: &str) -> Outcome {
        if self.request.is_some() {
            self.record("request.completed", "operator", json!({"status": 200}))?;
        }
        self.request = Some(self.invented.id());
        self.record("request.started", "operator", json!({"route": route}))
    }
}

fn record_refund(session: &mut Session) -> Outcome {
    use Collection::*;
    let role = session.keep(Roles, json!({"name": "support"}))?;
    let version = session.keep(RoleVersions, json!({"role_id": role, "instructions": "Escalate refunds over 500."}))?;
    session.record("role.created", "system", json!({"role_id": role, "role_version_id": version}))?;

    session.next_request("POST /executions")?;
    let ticket = session.keep(Records, json!({"kind": "ticket"}))?;
    let opened = session.keep(RecordVersions, json!({"record_id": ticket, "content": "Order 1042 arrived broken."}))?;
    session.record("record.versioned", "operator", json!({"record_id": ticket, "record_version_id": opened}))?;
    let context = session.keep(Contexts, json!({"record_version_ids": [opened]}))?;
    let acting = |mut payload: Value| {
        payload["role_id"] = json!(role);
        payload["role_version_id"] = json!(version);
        payload["context_id"] = json!(context);
        payload
    };
    let execution = session.keep(Executions, json!({"role_id": role}))?;
    let prompt = session.keep(Artifacts, json!({"kind": "provider_request", "content": "Settle this ticket."}))?;
    let answer = session.keep(Artifacts, json!({"kind": "provider_response", "content": "I will look it up."}))?;
    let exchange = json!({"execution_id": execution, "artifact_ids": [prompt, answer]});
    session.record("model.responded", "model", acting(exchange))?;

    let invocation = session.invented.id();
    let intent = json!({
        "invocation_id": invocation,
        "tool": {"name": "orders.lookup", "version": "2"},
        "arguments": {"order": 1042},
        "authority_decision": "allowed",
        "principal": OWNER,
    });
    session.record("tool.intent", "tool", acting(intent))?;
    let response = json!({"total": 1250.5, "currency": "EUR"});
    let outcome =
        json!({"invocation_id": invocation, "outcome": "observed", "observation": "full", "response": response});
    session.record("tool.outcome", "tool", acting(outcome))?;

    let proposal = session.keep(Proposals, json!({"kind": "refund", "amount": 1250.5}))?;
    let message = session.keep(Messages, json!({"kind": "escalation", "content": "This refund is over my limit."}))?;
    session.record("message.sent", "model", acting(json!({"message_id": message, "proposal_id": proposal})))?;

    session.next_request("POST /halt")?;
    session.record("orchestration.halted", "operator", json!({"reason": "A refund awaits review."}))?;

    session.next_request("POST /reviews")?;
    let review = session.keep(Reviews, json!({"kind": "approval", "proposal_id": proposal}))?;
    session.record("proposal.approved", "operator", json!({"proposal_id": proposal, "review_id": review}))?;
    let approved = session.keep(RecordVersions, json!({"record_id": ticket, "content": "Refund approved."}))?;
    session.record("record.versioned", "operator", json!({"record_id": ticket, "record_version_id": approved}))?;

    session.next_request("POST /resume")?;
    session.record("orchestration.resumed", "operator", json!({}))?;
    let successor = session.keep(Contexts, json!({"record_version_ids": [opened, approved]}))?;
    let handover = json!({"predecessor_context_id": context, "successor_context_id": successor});
    let succession = session.keep(Successions, handover)?;
    session.record("context.succeeded", "operator", json!({"role_id": role, "succession_id": succession}))
}

fn main() -> Outcome {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: sample_export DIR")?);
    let boundary = json!({"synthetic": true, "excludes": ["calls that bypass the gateway"]});
    let recorder = Recorder::new(APPLICATION, ORCHESTRATION, boundary.to_string())?;
    let mut session = Session { recorder, invented: Invented::new()?, request: None };
    record_refund(&mut session)?;
    session.next_request("GET /export")?;

    let key = fresh_key()?;
    let export = session.recorder.seal(&key, &session.invented.time(), session.request.as_deref())?;
    fs::create_dir_all(&folder)?;
    // Indenting changes nothing that is signed.
    fs::write(folder.join("export.json"), format!("{:#}\n", export.parse::<Value>()?))?;
    fs::write(folder.join("key.pem"), key.public_key_pem())?;
    println!("{APPLICATION} {ORCHESTRATION}");
    Ok(())
}
