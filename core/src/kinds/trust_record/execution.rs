//! Each execution's chain link, its correspondence with the authorization, and its connector evidence.

use crate::check::checker::{Checker, states_hash};
use crate::check::layout::View;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::finding::Severity;
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::facts::time_at;
use crate::kinds::trust_record::authorization::content_view;
use crate::time::Millis;

const LINK: View = View::Only(&["executionId", "businessTransactionId", "decision", "status", "mode", "startedAt"]);
/// The rest of a link, and the one place where an absent member is signed as `null`.
const NULL_WHEN_ABSENT: [&str; 4] = ["completedAt", "evidence", "metadata", "previousChainHash"];
/// The clocks of the signer and of the executor may differ.
const CLOCK_ALLOWANCE: Millis = 60_000;
const CONNECTOR: &str = "/evidence/attributes/connector";
const CONNECTOR_HASH: &str = "connectorEvidenceHash";

/// What `chainHash` and `chainSignature` are over.
pub(crate) fn link_view(execution: Value<'_>) -> Object<'_> {
    NULL_WHEN_ABSENT
        .into_iter()
        .fold(LINK.of(execution), |link, name| link.with_canonical(name, "null").with(name, execution.get(name)))
}

pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) {
    let Some(executions) = record.get("executions") else { return };
    let payload = record.pointer("/authorization/payload").filter(|payload| !payload.is_null());
    let mut previous_hash = None;
    for (index, execution) in executions.elements().enumerate() {
        let path = format!("/executions/{index}");
        check_link(checker, execution, &path, previous_hash);
        previous_hash = execution.present("chainHash").or(previous_hash);
        let (stated, records) = (execution.get("businessTransactionId"), record.get("businessTransactionId"));
        checker.check_agreement(&format!("{path}/businessTransactionId"), stated, records, "the record's");
        check_connector_hash(checker, execution, &path);
        check_permission(checker, record, execution, &path);
        let evidence = execution.present("evidence");
        match (payload, evidence, evidence.and_then(|evidence| evidence.present("correspondence"))) {
            (Some(payload), Some(evidence), Some(stated)) => {
                check_correspondence(checker, payload, evidence, stated, &path)
            }
            _ => {
                let message = "this execution does not say what was dispatched, so that was not compared with what was authorized.";
                checker.add(Severity::Note, Code::NotChecked, &path, message);
            }
        }
    }
}

fn check_link(checker: &mut Checker<'_>, execution: Value<'_>, path: &str, previous_hash: Option<Value<'_>>) {
    let stated_previous = execution.present("previousChainHash");
    match (execution.present("chainHash"), execution.present("chainSignature")) {
        // Executions are older than their chain.
        (None, None) if previous_hash.is_none() && stated_previous.is_none() => {}
        (Some(_), Some(signature)) => {
            let message = link_view(execution).to_text();
            checker.check_hash(execution, path, "chainHash", Digest::of(&message));
            let time = execution.present("completedAt").or(execution.get("startedAt"));
            checker.check_inner_signature(signature, &format!("{path}/chainSignature"), &message, time);
            if stated_previous != previous_hash {
                let message = "this is not the hash of the execution before it: one was removed, added or moved.";
                checker.error(Code::ChainBroken, &format!("{path}/previousChainHash"), message);
            }
        }
        _ => checker.error(
            Code::ChainBroken,
            path,
            "this execution is in a chain, but lacks `chainHash` or `chainSignature`.",
        ),
    }
}

fn check_permission(checker: &mut Checker<'_>, record: Value<'_>, execution: Value<'_>, path: &str) {
    let times = time_at(execution, "/startedAt").zip(time_at(record, "/authorization/payload/expiresAt"));
    if times.is_some_and(|(began, expired)| began - expired > CLOCK_ALLOWANCE) {
        let message = "the execution began more than a minute after its authorization had expired.";
        checker.add(Severity::Warning, Code::AuthorizationExpired, &format!("{path}/startedAt"), message);
    }
    let is = |pointer, text| execution.string_at(pointer).as_deref() == Some(text);
    let was_overridden = record.pointer("/overrides/0").is_some();
    if is("/status", "COMPLETED") && is("/decision/outcome", "REJECTED") && !was_overridden {
        let message = "the execution completed although its policy rejected it, and nobody overrode that.";
        checker.error(Code::BindingMismatch, &format!("{path}/decision/outcome"), message);
    }
}

fn check_connector_hash(checker: &mut Checker<'_>, execution: Value<'_>, path: &str) {
    let Some(connector) = execution.pointer(CONNECTOR).filter(|connector| connector.text(CONNECTOR_HASH).is_some())
    else {
        return;
    };
    if !states_hash(connector, CONNECTOR_HASH, View::AllBut(&[CONNECTOR_HASH]).of(connector).hash()) {
        let message =
            "this is not the hash of the connector's evidence, which changed after the connector reported it.";
        checker.error(Code::BindingMismatch, &format!("{path}{CONNECTOR}/{CONNECTOR_HASH}"), message);
    }
}

fn check_correspondence(
    checker: &mut Checker<'_>,
    payload: Value<'_>,
    evidence: Value<'_>,
    stated: Value<'_>,
    path: &str,
) {
    let equals = |name, source: Option<Value<'_>>| {
        stated.text(name).is_some_and(|text| !text.is_empty()) && stated.get(name) == source
    };
    let equals_if_any =
        |name, source: Option<Value<'_>>| source.is_none_or(|source| source.is_null() || equals(name, Some(source)));
    let source = stated.present("dispatchedHashSource").map(|source| source.as_str().unwrap_or_default());
    // The gateway hashes the four members that the evidence repeats. A connector hashes bytes that the record lacks.
    let is_recomputable = source.as_deref() == Some("gateway") && evidence.get("parameters").is_some();
    let dispatched = || content_view(evidence.get("businessTransactionId"), evidence).hash();
    let checks = [
        ("schemaVersion", stated.get("schemaVersion").and_then(Value::as_u64) == Some(1), "is not 1"),
        ("authorizationNonce", equals("authorizationNonce", payload.get("nonce")), "is not the authorization's nonce"),
        (
            "authorizedContentHash",
            equals("authorizedContentHash", payload.get("businessTransactionHash")),
            "is not the hash that the authorization signed",
        ),
        (
            "dispatchedContentHash",
            equals("dispatchedContentHash", stated.get("authorizedContentHash"))
                && (!is_recomputable || states_hash(stated, "dispatchedContentHash", dispatched())),
            "shows that what was dispatched is not what was authorized",
        ),
        (
            "dispatchedHashSource",
            matches!(source.as_deref(), None | Some("gateway" | "connector-wire")),
            "is not a known source",
        ),
        (
            "policyContentHash",
            equals_if_any("policyContentHash", payload.get("policyContentHash")),
            "is not the authorization's",
        ),
        (
            "authorityGrantId",
            equals_if_any("authorityGrantId", payload.pointer("/authorityGrant/grantId")),
            "is not the authorization's",
        ),
    ];
    for (name, _, fault) in checks.into_iter().filter(|(_, holds, _)| !holds) {
        let message = format!("the execution does not correspond to its authorization: `{name}` {fault}.");
        checker.error(Code::BindingMismatch, &format!("{path}/evidence/correspondence/{name}"), message);
    }
}
