//! Caller and execution audit events. The whole event is signed, with its two chain members if it is chained.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::View;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::finding::{Finding, Severity};
use crate::json::value::{Document, Value};
use crate::json::write::Object;
use crate::kinds::account::Account;
use crate::kinds::description::{Description, OtherReading, Wrapping};
use crate::kinds::facts::{ChainPlace, ExecutionEvent, Facts, Stage, id_at, is_named_as_lookup, stated_hash, time_at};
use crate::kinds::packed_id::PackedId;
use crate::kinds::shared_terms::MemberHash;
use crate::kinds::table::Type::{Json, Text, Time};
use crate::kinds::table::{Table, needed, optional};
use crate::report::{Kind, Subject};

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::AuditEvent,
    called: "audit event",
    fits,
    wrapping: Wrapping::Always("/event"),
    tables: TABLES,
    check,
    has_hybrid_form: false,
    other_readings,
    spoiled_by,
    facts: |artifact, _| facts(artifact),
    account: |event, _| Account { action: event.string_at("/action"), ..Account::known_by(event, &["/sessionId"]) },
    does_not_prove: "that no other audit event was removed",
};

const WHOLE_EVENT: View = View::AllBut(&[]);
pub(crate) const POSITION: &str = "chainPosition";
pub(crate) const PREVIOUS: &str = "previousChainHash";

const TABLES: &[Table] = &[
    Table {
        name: "execution_audit_events",
        marks: &["connector_id", "session_id"],
        columns: &[
            needed("type", "/event/type", Text),
            needed("occurred_at", "/event/occurredAt", Time),
            needed("connector_id", "/event/connectorId", Text),
            needed("authorization_id", "/event/authorizationId", Text),
            needed("session_id", "/event/sessionId", Text),
            optional("action", "/event/action", Text),
            optional("reason", "/event/reason", Text),
            optional("credential_id", "/event/credentialId", Text),
            optional("gateway_id", "/event/gatewayId", Text),
            optional("business_transaction_id", "/event/businessTransactionId", Text),
            optional("previous_chain_hash", "/previousChainHash", Text),
            optional("chain_position", "/chainPosition", Json),
            optional("chain_hash", "/chainHash", Text),
            needed("signature_json", "/signature", Json),
        ],
    },
    Table {
        name: "caller_audit_events",
        marks: &["route", "caller_id"],
        columns: &[
            needed("type", "/event/type", Text),
            needed("occurred_at", "/event/occurredAt", Time),
            needed("route", "/event/route", Text),
            optional("caller_id", "/event/callerId", Text),
            optional("reason", "/event/reason", Text),
            optional("capability", "/event/capability", Text),
            optional("principal_id", "/event/principalId", Text),
            optional("severity", "/event/severity", Text),
            optional("business_transaction_id", "/event/businessTransactionId", Text),
            optional("previous_chain_hash", "/previousChainHash", Text),
            optional("chain_position", "/chainPosition", Json),
            optional("chain_hash", "/chainHash", Text),
            needed("signature_json", "/signature", Json),
        ],
    },
];

pub(crate) fn fits(event: Value<'_>) -> bool {
    let has = |name| event.get(name).is_some_and(Value::is_string);
    has("type") && has("occurredAt") && (has("route") || has("connectorId"))
}

/// A signed chain member, which may be inside the event or, for an event with a `chainHash`, beside it.
pub(crate) fn chain_member<'a>(artifact: &Artifact<'a>, name: &str) -> Option<Value<'a>> {
    artifact.value.get(name).or_else(|| artifact.beside(name).filter(|_| is_chained_beside(artifact)))
}

fn is_chained_beside(artifact: &Artifact<'_>) -> bool {
    artifact.beside("chainHash").is_some() && artifact.beside(POSITION).is_some()
}

/// What the signature and any `chainHash` are over.
pub(crate) fn signed_view<'a>(artifact: &Artifact<'a>) -> Object<'a> {
    let event = WHOLE_EVENT.of(artifact.value);
    if !is_chained_beside(artifact) {
        return event;
    }
    let with_links = event.with_canonical(PREVIOUS, "null").with(PREVIOUS, chain_member(artifact, PREVIOUS));
    with_links.with(POSITION, chain_member(artifact, POSITION))
}

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let (event, holder) = (artifact.value, artifact.wrapper.unwrap_or(artifact.value));
    if !fits(event) {
        let message = "an audit event has `type`, `occurredAt`, and `route` or `connectorId`. \
                       Without them, its signature may have been made for something else.";
        return checker.error(Code::MalformedRecord, artifact.root, message);
    }
    checker.signed_time = event.text("occurredAt");
    let message = signed_view(artifact).to_text();
    let states_hash = artifact.beside("chainHash").is_some();
    checker.report.hash_valid =
        if states_hash { checker.check_content_hash(holder, "chainHash", &message) } else { true };
    checker.check_single_signature(holder, &message);

    let mut used = vec!["signature", "chainHash"];
    used.extend(
        [POSITION, PREVIOUS].iter().filter(|name| is_chained_beside(artifact) || holder.get(name) == event.get(name)),
    );
    checker.check_wrapper(artifact, WHOLE_EVENT, &used);
    if chain_member(artifact, POSITION).is_some() {
        let message = "this event is part of a chain. Only an audit checks the links, and so notices a removed event.";
        checker.add(Severity::Note, Code::LinksUnchecked, "", message);
    }
    checker.report.signed_content = Some(message);
    checker.report.subject = Some(Subject {
        business_transaction_id: event.string_at("/businessTransactionId"),
        action: event.string_at("/action").or_else(|| event.string_at("/capability")),
        target: event.string_at("/route").or_else(|| event.string_at("/connectorId")),
        outcome: event.string_at("/type"),
        time: event.string_at("/occurredAt"),
    });
}

/// The gateway copies two members from the request unchecked, so a caller can have `null` or a number signed there.
/// Their columns are text, which keeps neither.
fn other_readings(artifact: &Artifact<'_>) -> Vec<OtherReading> {
    let event = artifact.value;
    if artifact.row.is_none() || event.get("route").is_none() {
        return Vec::new();
    }
    let mut readings = vec![WHOLE_EVENT.of(event)];
    for name in ["principalId", "capability"] {
        let Some(signed) = before_storage(event.get(name)) else { continue };
        let with_it: Vec<_> = readings.iter().map(|other| other.clone().with_canonical(name, signed.clone())).collect();
        readings.extend(with_it);
    }
    let other = |event: &Object<'_>| OtherReading { json: event.to_text(), note: None, set_aside: Vec::new() };
    readings[1..].iter().map(other).collect()
}

/// The JSON other than a string that a text column would have stored as this.
fn before_storage(stored: Option<Value<'_>>) -> Option<String> {
    let Some(stored) = stored else { return Some("null".to_owned()) };
    let text = stored.as_str()?;
    let document = Document::parse(&text, usize::MAX).ok()?;
    let (value, canonical) = (document.root(), document.root().to_text());
    let is_scalar_as_stored = canonical == text && !value.is_null() && !value.is_string() && !value.is_array();
    (value.is_object() || is_scalar_as_stored).then_some(canonical)
}

fn spoiled_by(artifact: &Artifact<'_>, _: &Finding) -> Option<&'static str> {
    let lost_its_link = artifact.value.get(POSITION).is_some() && artifact.value.get(PREVIOUS).is_none();
    lost_its_link.then_some("A `previousChainHash` of null is missing, so a program likely dropped nulls.")
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    let event = artifact.value;
    let previous = stated_hash(chain_member(artifact, PREVIOUS)).map(Digest::short);
    let place = match chain_member(artifact, POSITION).filter(|position| !position.is_null()).map(Value::as_position) {
        None => ChainPlace::Unchained,
        Some(Some(position)) => ChainPlace::At { position, previous },
        Some(None) => ChainPlace::Unreadable,
    };
    let time = time_at(event, "/occurredAt");
    if event.get("connectorId").is_none() {
        let caller = event.string_at("/callerId").unwrap_or_default();
        return Facts::CallerEvent { caller, place, time, row_id: artifact.row_number("id") };
    }
    let facts = ExecutionEvent {
        authorization: id_at(event, "/authorizationId").unwrap_or_else(|| PackedId::new("")),
        transaction: id_at(event, "/businessTransactionId"),
        session: event.get("sessionId").and_then(|id| id.hash().0.first_chunk().copied()).unwrap_or_default(),
        stage: match event.text("type").as_deref() {
            Some("session.created") => Stage::Began,
            Some("execution.completed") => Stage::Completed,
            Some("execution.rejected") => Stage::Rejected,
            _ => Stage::Other,
        },
        time,
        action: event.get("action").map_or(MemberHash::UNKNOWN, |action| MemberHash::of(&action.to_text())),
    };
    let is_lookup = facts.transaction.as_ref().is_some_and(is_named_as_lookup);
    Facts::ExecutionEvent(facts, place, is_lookup.then(|| event.string_at("/action")).flatten())
}
