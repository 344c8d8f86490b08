//! Intents, refusals, policy approvals and audit events.

use crate::check::artifact::Artifact;
use crate::check::layout::Layout;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::{approval, event, intent, refusal};
use crate::report::Kind;
use crate::sign::body::{hash_before, malformed, position_after, read, read_within, required_text, signed_time};
use crate::sign::key::SigningKey;

/// Sets the hash, if the kind has one, and the signature.
fn seal(layout: &Layout, artifact: Value<'_>, key: &SigningKey) -> Result<String, Error> {
    let (time, message) = (signed_time(layout, artifact)?, layout.view.of(artifact).to_text());
    let mut sealed = Object::select(artifact, |_| true).with_canonical("signature", key.single(&message, &time)?);
    if let Some(name) = layout.hash {
        sealed = sealed.with_string(name, &Digest::of(&message).to_string());
    }
    Ok(sealed.to_text())
}

/// Sets an Execution Intent's `intentHash` and `signature`.
pub fn seal_intent(intent: impl AsRef<[u8]>, key: &SigningKey) -> Result<String, Error> {
    read(intent, |intent| seal(&intent::LAYOUT, intent, key))
}

/// Sets a Refusal Record's `refusalRecordHash` and `signature`.
pub fn seal_refusal(refusal: impl AsRef<[u8]>, key: &SigningKey) -> Result<String, Error> {
    read(refusal, |refusal| seal(&refusal::LAYOUT, refusal, key))
}

/// Sets a policy approval's `signature`. Given the sealed approval before it, of the same policy name and version, it
/// first sets `previousRecordHash` and `contentHashBefore`.
pub fn seal_approval(approval: impl AsRef<[u8]>, previous: Option<&str>, key: &SigningKey) -> Result<String, Error> {
    let link = |approval: Value<'_>, previous: Value<'_>| {
        Ok(Object::select(approval, |_| true)
            .with_string("previousRecordHash", &approval::link_view(previous).hash().to_string())
            .with_string("contentHashBefore", &required_text(previous, "contentHashAfter")?)
            .to_text())
    };
    let seal_it = |approval: Value<'_>| seal(&approval::LAYOUT, approval, key);
    let Some(previous) = previous else { return read(approval, seal_it) };
    let linked = read(approval, |approval| read(previous, |previous| link(approval, previous)))?;
    read(linked, seal_it)
}

/// The line of the approval log that holds a sealed approval, after the `previous` line or as the first.
pub fn approval_log_line(approval: impl AsRef<[u8]>, previous: Option<&str>) -> Result<String, Error> {
    let line = read(approval, |approval| {
        signed_time(&approval::LAYOUT, approval)?;
        Ok(Object::default()
            .with_canonical("seq", position_after(previous, "seq")?)
            .with_canonical("prevEntryHash", hash_before(previous, "entryHash")?)
            .with("record", approval)
            .to_text())
    })?;
    read(line, |line| {
        let hashed = approval::LOG_LINE.of(line);
        let hash = hashed.hash().to_string();
        Ok(hashed.with_string("entryHash", &hash).to_text())
    })
}

/// A caller or execution audit event outside any chain, as `{event, signature}`.
pub fn seal_audit_event(event: impl AsRef<[u8]>, key: &SigningKey) -> Result<String, Error> {
    seal_event(event.as_ref(), Object::default(), key)
}

/// An audit event as `{event, signature, chainHash, previousChainHash, chainPosition}`, after the `previous` link of
/// its caller or authorization, or as the first.
pub fn link_audit_event(event: impl AsRef<[u8]>, previous: Option<&str>, key: &SigningKey) -> Result<String, Error> {
    let place = Object::default()
        .with_canonical(event::POSITION, position_after(previous, event::POSITION)?)
        .with_canonical(event::PREVIOUS, hash_before(previous, "chainHash")?)
        // The signed view takes in the two members above only where there is a hash.
        .with_string("chainHash", "");
    seal_event(event.as_ref(), place, key)
}

fn seal_event(event: &[u8], beside: Object<'static>, key: &SigningKey) -> Result<String, Error> {
    let wrapped = read_within(event, 1, |event| {
        if !event::fits(event) {
            return Err(malformed("type", "an audit event has `type`, `occurredAt`, and `route` or `connectorId`"));
        }
        if let Some(name) = [event::POSITION, event::PREVIOUS].iter().find(|name| event.get(name).is_some()) {
            return Err(malformed(name, "an event's place in its chain comes from the previous link"));
        }
        Ok(beside.with("event", event).to_text())
    })?;
    read(wrapped, |wrapper| {
        let value = wrapper.get("event").unwrap_or(wrapper);
        let artifact = Artifact { kind: Kind::AuditEvent, value, wrapper: Some(wrapper), root: "/event", row: None };
        let message = event::signed_view(&artifact).to_text();
        let signature = key.single(&message, &required_text(value, "occurredAt")?)?;
        let mut sealed = Object::select(wrapper, |_| true).with_canonical("signature", signature);
        if wrapper.get("chainHash").is_some() {
            sealed = sealed.with_string("chainHash", &Digest::of(&message).to_string());
        }
        Ok(sealed.to_text())
    })
}
