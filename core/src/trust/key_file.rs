//! The JSON forms in which keys come.

use std::sync::Arc;

use super::keys::Keys;
use super::{jwk, recognise, trust_file};
use crate::json::{Document, Value};

/// Reads any of them. `id` names a single key, and those of a JWK Set that have no `kid`.
pub(super) fn parse(id: Option<&str>, text: &str) -> Result<Keys, String> {
    let document = Document::parse_rounding(text, 32).map_err(|fault| fault.into_error().to_string())?;
    let file = document.root();
    let mut keys = Keys::default();
    if let Some(base64) = kms_public_key(file) {
        refuse_rules(file)?;
        // Its `KeyId` is an ARN, which no signature names.
        keys.add_encoded(id, &base64)?;
    } else if recognise::is_map(file) {
        add_map(&mut keys, file)?;
    } else if trust_file::is_one(file) {
        return trust_file::parse(file);
    } else if let Some(list) = file.get("keys").filter(|list| list.elements().any(Value::is_object)) {
        for entry in list.elements() {
            let has_own_id = entry.present("kid").or(entry.present("keyId")).is_some();
            add_single(&mut keys, id.filter(|_| !has_own_id), entry)?;
        }
    } else if file.get("approverId").is_some() || file.get("issuers").is_some() {
        return Err("these keys name their approvers. Supply them as approvers' keys, with no name before them".into());
    } else if file.get("keyId").is_some() || jwk::is_one(file) {
        add_single(&mut keys, id, file)?;
    } else {
        add_map(&mut keys, file)?;
    }
    Ok(keys)
}

/// The key in the answer of AWS KMS's `GetPublicKey`, as opposed to a map with the id `PublicKey`.
fn kms_public_key(file: Value<'_>) -> Option<String> {
    let key = file.text("PublicKey").filter(|key| !key.contains("-----BEGIN"))?;
    (file.members().len() == 1 || !recognise::is_map(file)).then(|| key.into_owned())
}

fn add_map(keys: &mut Keys, map: Value<'_>) -> Result<(), String> {
    for (name, pems) in map.members() {
        for pem in recognise::one_or_many(pems) {
            let pem = pem.as_str().ok_or("expected a trust file, a key answer, a key list or a map of id to PEM")?;
            keys.add(Some(&name.text()), pem.as_bytes()).map_err(|error| error.to_string())?;
        }
    }
    Ok(())
}

/// Adds the answer of `GET /keys/{keyId}`, or a JWK.
fn add_single(keys: &mut Keys, id: Option<&str>, entry: Value<'_>) -> Result<(), String> {
    refuse_rules(entry)?;
    if let (Some(own_id), Some(pem)) = (entry.text("keyId"), entry.text("pem")) {
        return keys.add_encoded(Some(id.unwrap_or(&own_id)), &pem);
    }
    if !jwk::is_one(entry) {
        return Err("a key answer needs `keyId` and `pem`".into());
    }
    let own_id = entry.present("kid").or(entry.present("keyId"));
    let own_id = own_id.map(|kid| kid.as_str().ok_or("a JWK's `kid` must be a string")).transpose()?;
    keys.insert(id.or(own_id.as_deref()), Arc::new(jwk::parse(entry)?));
    Ok(())
}

fn refuse_rules(entry: Value<'_>) -> Result<(), String> {
    match trust_file::states_rules(entry) {
        true => Err("a key answer or JWK carries no rules. Put windows and compromise in a trust file".into()),
        false => Ok(()),
    }
}
