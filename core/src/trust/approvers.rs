//! Approvers' keys, as Parmana publishes them or as rows of its `approval_issuers` table.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::error::Error;
use crate::json::value::{Document, Value};
use crate::time;
use crate::trust::key_file::decode_key_file;
use crate::trust::keys::Keys;
use crate::trust::recognise::one_or_many;
use crate::trust::validity::Validity;

/// Reads `{approverId, keyId, publicKeyPem}`, an array of those or `{issuers: [...]}`, for
/// [`Options::approver_keys`](crate::Options::approver_keys).
///
/// A revoked key is trusted only before its `revokedAt`, and never if that is not given. A key that lists
/// `capabilities` may approve only those actions.
pub fn parse_approver_keys(text: impl AsRef<[u8]>) -> Result<BTreeMap<String, Keys>, Error> {
    let text = decode_key_file(text.as_ref())?;
    let document = Document::parse_rounding(&text, 32).map_err(|fault| {
        Error::InvalidKey(format!("expected JSON that names each key's approver: {}", fault.message))
    })?;
    let file = document.root();
    let mut approvers = BTreeMap::new();
    for (index, issuer) in one_or_many(file.get("issuers").unwrap_or(file)).enumerate() {
        add_issuer(&mut approvers, issuer)
            .map_err(|fault| Error::InvalidKey(format!("approver's key {}: {fault}", index + 1)))?;
    }
    // With no approver's keys no approval is checked, which is not what the caller asked for.
    if approvers.is_empty() {
        return Err(Error::InvalidKey("the file lists no approver's key".into()));
    }
    Ok(approvers)
}

fn add_issuer(approvers: &mut BTreeMap<String, Keys>, issuer: Value<'_>) -> Result<(), String> {
    let text = |member: &str, column: &str| -> Result<Cow<'_, str>, String> {
        issuer.text(member).or_else(|| issuer.text(column)).ok_or_else(|| format!("`{member}` must be a string"))
    };
    let (approver, id) = (text("approverId", "approver_id")?, text("keyId", "key_id")?);
    if let Some(rule) = ["compromised", "compromisedFrom", "validUntil"].iter().find(|it| issuer.present(it).is_some())
    {
        return Err(format!("`{rule}` would be ignored here. Write `revokedAt`, or give that approver a trust file"));
    }
    let mut keys = Keys::default();
    keys.add_encoded(Some(&id), &text("publicKeyPem", "public_key_pem")?)?;
    if let Some(validity) = revocation(issuer)? {
        keys.list().into_iter().for_each(|key| keys.restrict(key.fingerprint, validity));
    }
    let actions = capabilities(issuer).ok_or("`capabilities` must be an array of strings")?;
    if !actions.is_empty() {
        keys.list().into_iter().for_each(|key| keys.limit_to(id.to_string(), key.fingerprint, actions.clone()));
    }
    let known = approvers.entry(approver.into_owned()).or_default();
    known.merge(keys);
    known.check_size().map_err(|error| error.to_string())
}

/// Empty for a key from before Parmana kept them, which may approve any action.
fn capabilities(issuer: Value<'_>) -> Option<BTreeSet<String>> {
    let Some(list) = issuer.present("capabilities") else { return Some(BTreeSet::new()) };
    list.is_array().then(|| list.elements().map(|action| action.as_str().map(Cow::into_owned)).collect())?
}

fn revocation(issuer: Value<'_>) -> Result<Option<Validity>, String> {
    let is_revoked = issuer.present("revoked").map_or(Some(false), Value::as_bool);
    let is_revoked = is_revoked.ok_or("`revoked` must be true or false")?;
    let Some(revoked_at) = issuer.present("revokedAt").or_else(|| issuer.present("revoked_at")) else {
        return Ok(is_revoked.then_some(Validity { compromised: true, revoked: true, ..Validity::default() }));
    };
    let until = revoked_at.as_str().as_deref().and_then(time::parse);
    let until = until.ok_or("`revokedAt` must be a time with its offset, such as 2026-11-21T00:00:00Z")?;
    Ok(Some(Validity { until: Some(until), revoked: true, ..Validity::default() }))
}
