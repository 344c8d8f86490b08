//! Telling a file of keys from evidence, without loading the keys.

use crate::json::value::{Document, Value};
use crate::trust::der;

/// Members that hold the key in an answer, a trust file's entry, an approver's entry, a JWK or AWS KMS's answer.
const KEY_MEMBERS: &[&str] = &["pem", "publicKeyPem", "public_key_pem", "kty", "PublicKey"];
/// Every kind of evidence has a member named with one of these, or holds another object.
const EVIDENCE_WORDS: &[&str] = &["signature", "hash", "occurred"];

pub(super) fn is_key_text(text: &str) -> bool {
    if !text.trim_start().starts_with(['{', '[']) {
        return is_encoded_key(text);
    }
    Document::parse_rounding(text, 32).is_ok_and(|document| is_key_json(document.root()))
}

/// An object of nothing but keys is a map, whatever its ids are called.
pub(super) fn is_map(file: Value<'_>) -> bool {
    let mut values = file.members().flat_map(|(_, value)| one_or_many(value)).peekable();
    values.peek().is_some() && values.all(|value| value.as_str().is_some_and(|text| is_encoded_key(&text)))
}

/// An array's elements, or any other value by itself.
pub(super) fn one_or_many(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    value.elements().chain(Some(value).filter(|value| !value.is_array()))
}

/// A PEM or bare base64. A table or JSON that merely quotes a PEM is neither.
fn is_encoded_key(text: &str) -> bool {
    match text.split_once("-----BEGIN ") {
        Some((before, rest)) => {
            let start_of_line = before.rsplit('\n').next().unwrap_or_default();
            let is_in_cell = start_of_line.trim_start().contains([',', ';', '\t']);
            !is_in_cell && !text.contains('{') && rest.contains("KEY-----")
        }
        None => der::from_base64(text).is_some(),
    }
}

pub(crate) fn is_key_json(file: Value<'_>) -> bool {
    let is_list = |list: Value<'_>| list.is_array() && list.elements().all(is_key_entry);
    if file.is_array() {
        return file.elements().len() > 0 && is_list(file);
    }
    let list_name = ["keys", "issuers"].into_iter().find(|name| file.get(name).is_some_and(is_list));
    is_map(file) || is_key_entry(file) || list_name.is_some_and(|name| holds_no_evidence(file, name))
}

fn is_key_entry(entry: Value<'_>) -> bool {
    KEY_MEMBERS.iter().any(|name| entry.text(name).is_some()) && holds_no_evidence(entry, "jwk")
}

/// Adding a key's members to evidence must not make it pass for keys. Only `nested` may hold objects.
fn holds_no_evidence(object: Value<'_>, nested: &str) -> bool {
    object.members().all(|(name, value)| {
        let name = name.text().to_ascii_lowercase();
        let is_flat = !one_or_many(value).any(|inner| inner.is_object() || inner.is_array());
        name == nested || is_flat && !EVIDENCE_WORDS.iter().any(|word| name.contains(word))
    })
}
