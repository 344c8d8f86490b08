//! Trust Records, and the signed evidence inside them.

use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::receipt;
use crate::kinds::trust_record::anchor::derive_anchor;
use crate::kinds::trust_record::execution;
use crate::kinds::trust_record::generation::{Generation, HASH, LAYOUT, WHOLE_RECORD, at_version_2, without_overrides};
use crate::sign::body::{hash_before, malformed, read, required_text, signed_time};
use crate::sign::key::SigningKey;

/// The primary key, of one or of two for different algorithms.
fn primary<'k>(keys: &[&'k SigningKey]) -> Result<&'k SigningKey, Error> {
    match keys {
        [only] => Ok(only),
        [first, second] if first.algorithm() != second.algorithm() => Ok(first),
        _ => Err(Error::InvalidKey("expected one key, or one for each of the two algorithms".into())),
    }
}

fn entries(keys: &[&SigningKey], message: &str) -> Result<String, Error> {
    let entries = keys.iter().map(|key| Ok(key.entry(message)?.to_text())).collect::<Result<Vec<_>, Error>>()?;
    Ok(format!("[{}]", entries.join(",")))
}

/// Sets a Trust Record's hash, version and signatures, in place of any earlier ones. A body without an
/// `evidenceAnchor` gets the one that its content gives.
///
/// `keys` is the primary key and then, for a hybrid record, one of the other algorithm. Generation A takes one key, and
/// B two.
pub fn seal_trust_record(
    body: impl AsRef<[u8]>,
    generation: Generation,
    keys: &[&SigningKey],
) -> Result<String, Error> {
    use Generation::{A, B, C, E};
    let key = primary(keys)?;
    if let (A, 2) | (B, 1) = (generation, keys.len()) {
        return Err(Error::InvalidKey("generation A is signed with one key, and generation B with two".into()));
    }
    let record = read(body, |body| {
        let time = signed_time(&LAYOUT, body)?;
        let hashed = if generation == E { without_overrides(body) } else { LAYOUT.view.of(body) };
        let message = hashed.to_text();
        let mut record = Object::select(body, |name| !name.is_in(&["schemaVersion", "signature", "signatures"]))
            .with_string(HASH, &Digest::of(&message).to_string());
        if let Some(anchor) = derive_anchor(body).filter(|_| body.get("evidenceAnchor").is_none()) {
            record = record.with_canonical("evidenceAnchor", anchor);
        }
        if matches!(generation, A | B | C) {
            record = record.with_canonical("signature", key.single(&message, &time)?);
        }
        let record = match generation {
            A => record,
            B => at_version_2(record).with_canonical("signatures", entries(keys, &at_version_2(hashed).to_text())?),
            _ => record.with_canonical("schemaVersion", "3"),
        };
        Ok(record.to_text())
    })?;
    if matches!(generation, A | B) {
        return Ok(record);
    }
    read(record, |record| {
        let signatures = entries(keys, &WHOLE_RECORD.of(record).to_text())?;
        Ok(Object::select(record, |_| true).with_canonical("signatures", signatures).to_text())
    })
}

/// An authorization, by itself or as a Trust Record's `authorization`: the payload, signed as it is.
pub fn seal_authorization(payload: impl AsRef<[u8]>, key: &SigningKey) -> Result<String, Error> {
    read(payload, |payload| {
        required_text(payload, "authorizationId")?;
        Ok(key.entry(&payload.to_text())?.with("payload", payload).to_text())
    })
}

/// Sets an execution's `previousChainHash`, `chainHash` and `chainSignature`, after the `previous` execution of its
/// record or as the first.
pub fn link_execution(execution: impl AsRef<[u8]>, previous: Option<&str>, key: &SigningKey) -> Result<String, Error> {
    let link = hash_before(previous, "chainHash")?;
    let placed = read(execution, |execution| {
        Ok(Object::select(execution, |_| true).with_canonical("previousChainHash", link).to_text())
    })?;
    read(placed, |placed| {
        let started_at = required_text(placed, "startedAt")?;
        let message = execution::link_view(placed).to_text();
        let signature = key.single(&message, &placed.text("completedAt").unwrap_or(started_at))?;
        let linked = Object::select(placed, |_| true).with_string("chainHash", &Digest::of(&message).to_string());
        Ok(linked.with_canonical("chainSignature", signature).to_text())
    })
}

/// Appends a signed receipt to a sealed record, which has the arrays `receipts` and `verifications`. The receipt needs
/// `receiptId` and `issuedAt`; its hashes come from the record. Two keys make it hybrid.
pub fn add_receipt(record: impl AsRef<[u8]>, receipt: impl AsRef<[u8]>, keys: &[&SigningKey]) -> Result<String, Error> {
    read(record, |record| {
        let list =
            |name| record.get(name).filter(|list| list.is_array()).ok_or_else(|| malformed(name, "expected an array"));
        list("verifications")?;
        let mut receipts: Vec<String> = list("receipts")?.elements().map(Value::to_text).collect();
        receipts.push(read(receipt, |receipt| sign_receipt(record, receipt, keys))?);
        Ok(Object::select(record, |_| true).with_canonical("receipts", format!("[{}]", receipts.join(","))).to_text())
    })
}

/// The receipt that [`add_receipt`] would append, by itself.
pub fn seal_receipt(
    record: impl AsRef<[u8]>,
    receipt: impl AsRef<[u8]>,
    keys: &[&SigningKey],
) -> Result<String, Error> {
    read(record, |record| read(receipt, |receipt| sign_receipt(record, receipt, keys)))
}

fn sign_receipt(record: Value<'_>, receipt: Value<'_>, keys: &[&SigningKey]) -> Result<String, Error> {
    let key = primary(keys)?;
    required_text(receipt, "receiptId")?;
    required_text(receipt, "issuedAt")?;
    let view = receipt::LAYOUT
        .view
        .of(receipt)
        .with("businessTransactionId", record.get("businessTransactionId"))
        .with_string(HASH, &required_text(record, HASH)?)
        .with_string("receiptHash", &record.hash().to_string())
        .with_string("algorithm", key.algorithm().as_str());
    let signature = key.sign(&view.to_text())?;
    if keys.len() == 1 {
        return Ok(view.with_string("signature", &signature).to_text());
    }
    let view = at_version_2(view);
    let signatures = entries(keys, &view.to_text())?;
    Ok(view.with_string("signature", &signature).with_canonical("signatures", signatures).to_text())
}
