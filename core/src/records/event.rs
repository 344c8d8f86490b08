//! Caller and execution audit events. The whole event is signed, with its two chain members if it is chained.

use super::Artifact;
use super::checker::Checker;
use super::layout::View;
use crate::crypto::Digest;
use crate::json::{Object, Value};
use crate::{Code, Severity, Subject};

const WHOLE_EVENT: View = View::AllBut(&[]);
pub(crate) const POSITION: &str = "chainPosition";
pub(crate) const PREVIOUS: &str = "previousChainHash";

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

pub(super) fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let (event, holder) = (artifact.value, artifact.wrapper.unwrap_or(artifact.value));
    if !fits(event) {
        let message = "an audit event has `type`, `occurredAt`, and `route` or `connectorId`. \
                       Without them, its signature may have been made for something else.";
        return checker.error(Code::MalformedRecord, "", message);
    }
    checker.root = "";
    checker.signed_time = event.text("occurredAt");
    let message = signed_view(artifact).to_text();
    let states_hash = artifact.beside("chainHash").is_some();
    checker.report.hash_valid = !states_hash || checker.check_hash(holder, "", "chainHash", Digest::of(&message));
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
