//! Any policy runs on any signals in bounded time, and never both approves and refuses.
//!
//! The input is a policy, and after its first line the signals. Text that is no JSON is tried as a pattern and a signal.
#![no_main]

use std::sync::LazyLock;

use counterfoil::sign::{SigningKey, seal_refusal};
use counterfoil::{Code, Keys, Options, Policy, Verifier, policy_content_hash};
use serde_json::{Value, json};

static KEY: LazyLock<SigningKey> = LazyLock::new(|| SigningKey::ed25519("default", &[7; 32]));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (policy, signals) = text.split_once('\n').unwrap_or((text, ""));
    let policy = serde_json::from_str::<Value>(policy).unwrap_or_else(|_| {
        let condition = json!({"fact": "text", "operator": "matches", "value": policy});
        json!({"rules": [{"id": "only", "condition": condition, "outcome": {"action": "approve"}}]})
    });
    let signals = serde_json::from_str::<Value>(signals).unwrap_or_else(|_| json!({"text": signals}));
    let Ok(hash) = policy_content_hash(policy.to_string()) else { return };
    let mut options = Options::default();
    options.policies = vec![Policy::new("fuzzed", "1", policy.to_string())];
    let verifier = Verifier::new(Keys::parse(KEY.public_key_pem()).unwrap(), options).unwrap();
    let codes_for = |outcome| {
        let method = json!({"id": "deterministic-rules", "version": "2"});
        let refusal = json!({
            "refusalRecordId": "r", "businessTransactionId": "t", "createdAt": "2026-11-24T00:00:00.000Z",
            "decision": {"outcome": outcome, "signals": signals, "evaluationMethod": method},
            "evaluatedIntent": {"parameters": signals}, "policyContentHash": hash,
        });
        let report = verifier.verify(seal_refusal(refusal.to_string(), &KEY).ok()?);
        Some(Vec::from_iter(report.findings.iter().map(|finding| finding.code)))
    };
    let (Some(approving), Some(refusing)) = (codes_for("APPROVED"), codes_for("REJECTED")) else { return };
    assert!(!approving.is_empty() || !refusing.is_empty(), "both outcomes agree");
    // A broken binding contradicts even a refusal that does not name it.
    let is_bound = policy.get("boundSignals").is_some();
    assert!(is_bound || approving != [Code::DecisionMismatch] || refusing != approving, "both outcomes differ");
});
