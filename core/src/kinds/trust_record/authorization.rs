//! The signed execution authorization, and the hashes that it binds.

use crate::check::checker::{Checker, states_hash};
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::finding::Severity;
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::authorization::check_terms;

const PAYLOAD: &str = "/authorization/payload";

/// Members of the payload, and where the record says the same.
const COPIES: &[(&str, &str)] = &[
    ("businessTransactionId", "/businessTransactionId"),
    ("policyName", "/transaction/policy/name"),
    ("policyVersion", "/transaction/policy/version"),
    ("policyContentHash", "/transaction/policy/contentHash"),
    ("decisionId", "/executions/0/decision/decisionId"),
    ("authorizationId", "/executions/0/metadata/authorizationId"),
];

pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) {
    let (Some(authorization), Some(payload)) = (record.get("authorization"), record.pointer(PAYLOAD)) else {
        let message = "the record holds no signed authorization, so none was checked. Older records have none.";
        return checker.add(Severity::Note, Code::NotChecked, "/authorization", message);
    };
    if !checker.require_version_1(payload, PAYLOAD, "authorization") {
        return;
    }
    checker.check_inner_signature(authorization, "/authorization", &payload.to_text(), payload.get("authorizedAt"));
    check_terms(checker, payload, PAYLOAD);
    for (name, source) in COPIES {
        checker.check_agreement(&format!("{PAYLOAD}/{name}"), payload.get(name), record.pointer(source), source);
    }

    let content =
        record.pointer("/transaction/intent").map(|intent| content_view(record.get("businessTransactionId"), intent));
    if !content.is_some_and(|content| states_hash(payload, "businessTransactionHash", content.hash())) {
        let message = "the transaction's action, target or parameters are not the ones that were authorized.";
        checker.error(Code::BindingMismatch, &format!("{PAYLOAD}/businessTransactionHash"), message);
    }
    let signals = record.pointer("/transaction/signals").filter(|signals| !signals.is_null());
    if payload.present("signalsHash").is_some()
        && !states_hash(payload, "signalsHash", signals.map_or(Digest::of("{}"), Value::hash))
    {
        let message =
            "this is not the hash of the transaction's signals. That also happens when the server adds signals.";
        checker.add(Severity::Warning, Code::HashNotReproduced, &format!("{PAYLOAD}/signalsHash"), message);
    }
}

/// What `businessTransactionHash` and the correspondence hashes are over.
pub(crate) fn content_view<'a>(transaction_id: Option<Value<'a>>, intent: Value<'a>) -> Object<'a> {
    Object::select(intent, |name| name.is_in(&["action", "target"]))
        .with("businessTransactionId", transaction_id)
        .with_canonical("parameters", "{}")
        .with("parameters", intent.present("parameters"))
}
