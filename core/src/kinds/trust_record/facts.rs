//! What an audit keeps of a Trust Record.

use crate::check::artifact::Artifact;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::json::value::Value;
use crate::kinds::facts::{Facts, ItemBody, PolicyAnchor, RecordFacts, id_at, stated_hash, time_at};
use crate::kinds::person_approval::nonce_of;
use crate::kinds::shared_terms::{MemberHash, Terms};
use crate::kinds::trust_record::approver::{approvals_used, rules_relied_on};
use crate::kinds::trust_record::generation::{HASH, LAYOUT, signature_entries};
use crate::trust::options::Rules;

pub(super) fn facts(artifact: &Artifact<'_>, rules: &Rules) -> Facts {
    let record = artifact.value;
    let payload = record.pointer("/authorization/payload");
    let is_version_3 = record.get("schemaVersion").and_then(Value::as_u64) == Some(3);
    let identity = identity(record, is_version_3);
    let facts = RecordFacts {
        authorization: id_at(record, "/authorization/payload/authorizationId")
            .or_else(|| id_at(record, "/executions/0/metadata/authorizationId")),
        authorized_at: time_at(record, "/authorization/payload/authorizedAt"),
        terms: terms(record, payload),
        record_id: MemberHash::of(&record.get("trustRecordId").map(Value::to_text).unwrap_or_default()),
        identity,
        other_hash: stated_hash(record.get(HASH)).map(Digest::short).filter(|&hash| hash != identity),
        strength: u8::from(signature_entries(record).is_some()) + u8::from(is_version_3),
        nonce: payload.and_then(nonce_of),
        approval_nonces: approvals_used(record, rules)
            .iter()
            .filter_map(|approval| nonce_of(approval.payload))
            .collect(),
        had_policy: rules_relied_on(record, rules).is_some(),
        anchor: None,
    };
    Facts::of_transaction(record, ItemBody::Record(facts), policy_anchor(record))
}

fn terms(record: Value<'_>, payload: Option<Value<'_>>) -> Terms {
    // Beware `transaction.intent.intentId` and `transaction.authorization`: the caller chooses those.
    let in_record = |name: &str| {
        record.pointer(match name {
            "action" => "/transaction/intent/action",
            "target" => "/transaction/intent/target",
            "decisionId" => "/executions/0/decision/decisionId",
            "authorizationId" => "/executions/0/metadata/authorizationId",
            "policyName" => "/transaction/policy/name",
            "policyVersion" => "/transaction/policy/version",
            "policyContentHash" => "/transaction/policy/contentHash",
            _ => return None,
        })
    };
    match payload {
        Some(payload) => {
            Terms::whole(|name| if matches!(name, "action" | "target") { in_record(name) } else { payload.get(name) })
        }
        None => Terms::partial(in_record),
    }
}

/// Only generation C may state another hash than the one that it would state if stripped to an earlier generation.
fn identity(record: Value<'_>, is_version_3: bool) -> ShortDigest {
    match record.present("signature").filter(|_| is_version_3) {
        Some(_) => LAYOUT.view.of(record).hash().short(),
        None => stated_hash(record.get(HASH)).map(Digest::short).unwrap_or_default(),
    }
}

fn policy_anchor(record: Value<'_>) -> Option<PolicyAnchor> {
    let policy = record.pointer("/transaction/policy")?;
    let anchor = policy.present("governanceAnchor")?;
    Some(PolicyAnchor {
        policy_name: policy.string_at("/name").unwrap_or_default(),
        policy_version: policy.string_at("/version").unwrap_or_default(),
        content: stated_hash(policy.get("contentHash")),
        status: anchor.string_at("/status"),
        approval_id: anchor.string_at("/approvalRecordId"),
    })
}
