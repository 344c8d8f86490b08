//! Parmana's trust file: pinned keys with windows, and rules for Trust Records.

use jiff::Timestamp;

use crate::crypto::algorithm::Algorithm;
use crate::json::value::Value;
use crate::time;
use crate::trust::keys::Keys;
use crate::trust::pem;
use crate::trust::record_rules::RecordRules;
use crate::trust::validity::Validity;

const FILE_RULES: &[&str] = &["hybridRequiredFrom", "allowLegacyOnly", "allowLegacyV2"];
const KEY_RULES: &[&str] = &["publicKeyPem", "validFrom", "validUntil", "compromised", "compromisedFrom"];
const KEY_LABELS: &[&str] = &["keyId", "algorithm", "fingerprint", "note", "comment", "description", "name"];

/// Any sign of rules makes it a trust file, so that a faulty one is refused and never read as plain keys.
pub(super) fn is_one(file: Value<'_>) -> bool {
    let has_trust_entries =
        |keys: Value<'_>| keys.is_array() && (keys.elements().len() == 0 || keys.elements().any(states_rules));
    FILE_RULES.iter().any(|rule| file.get(rule).is_some()) || file.get("keys").is_some_and(has_trust_entries)
}

pub(super) fn states_rules(entry: Value<'_>) -> bool {
    KEY_RULES.iter().any(|name| entry.get(name).is_some())
}

pub(super) fn parse(file: Value<'_>) -> Result<Keys, String> {
    let entries = file.get("keys").filter(|keys| keys.is_array()).ok_or("a trust file needs a `keys` array")?;
    refuse_near_misses(file, FILE_RULES)?;
    if let Some((name, _)) = file.members().find(|(name, _)| name.text().to_ascii_lowercase().starts_with("revo")) {
        return Err(format!(
            "{:?} would be ignored here. Give each such key `validUntil` or `compromised`",
            name.text()
        ));
    }
    let cutover = optional_time(file, "hybridRequiredFrom")?;
    if file.text("hybridRequiredFrom").is_some_and(|text| !text.ends_with('Z')) {
        return Err("`hybridRequiredFrom` must be in UTC, ending in Z".into());
    }
    let mut keys = Keys::default();
    keys.record_rules = RecordRules {
        from_trust_file: true,
        hybrid_required_from: cutover,
        refuses_before_version_3: !flag(file, "allowLegacyV2")?,
        refuses_single_signature: !flag(file, "allowLegacyOnly")? && cutover.is_none(),
    };
    for (index, entry) in entries.elements().enumerate() {
        add_entry(&mut keys, entry).map_err(|fault| format!("trust file, keys[{index}]: {fault}"))?;
    }
    Ok(keys)
}

fn add_entry(keys: &mut Keys, entry: Value<'_>) -> Result<(), String> {
    let text =
        |name: &str| entry.text(name).filter(|text| !text.is_empty()).ok_or(format!("`{name}` must be a string"));
    refuse_near_misses(entry, KEY_RULES)?;
    refuse_unknown_members(entry)?;
    let id = text("keyId")?;
    let algorithm: Algorithm = text("algorithm")?.parse().map_err(|fault| format!("`algorithm`: {fault}"))?;
    let [key] =
        <[_; 1]>::try_from(pem::parse(&text("publicKeyPem")?)?).map_err(|_| "`publicKeyPem` must hold one key")?;
    if text("fingerprint")? != key.fingerprint {
        return Err(format!("the key does not match its pinned `fingerprint`: it is {}", key.fingerprint));
    }
    if key.algorithm() != algorithm {
        return Err(format!("`algorithm` says {algorithm}, but the key is for {}", key.algorithm()));
    }
    let compromised_from = optional_time(entry, "compromisedFrom")?;
    let validity = Validity {
        from: Some(optional_time(entry, "validFrom")?.ok_or("`validFrom` is required")?),
        until: optional_time(entry, "validUntil")?,
        // Both are set for the sake of verifiers that know only the one.
        compromised: flag(entry, "compromised")? && compromised_from.is_none(),
        compromised_from,
        revoked: false,
    };
    keys.restrict(key.fingerprint.clone(), validity);
    let is_new = keys.insert(Some(&id), key);
    if !is_new {
        return Err(format!("the keyId {id:?} is listed twice with the same key. List it once, with one `validFrom`"));
    }
    Ok(())
}

/// A member such as `revoked` or `notAfter` is meant to limit the key, so ignoring it would trust the key too far.
fn refuse_unknown_members(entry: Value<'_>) -> Result<(), String> {
    match entry.members().find(|(name, _)| !name.is_in(KEY_RULES) && !name.is_in(KEY_LABELS)) {
        Some((name, _)) => Err(format!(
            "{:?} is not a member that a key may have. Write `validFrom` and `validUntil` for when it is trusted, \
             `\"compromised\": true` and `compromisedFrom` if it may have leaked, and `note` for a remark",
            name.text()
        )),
        None => Ok(()),
    }
}

/// The file's unknown members are ignored, but a rule in another spelling or place must not vanish with them.
fn refuse_near_misses(object: Value<'_>, allowed: &[&str]) -> Result<(), String> {
    for (name, _) in object.members().filter(|(name, _)| !name.is_in(allowed)) {
        let folded = name.text().replace(['_', '-'], "");
        if let Some(rule) = FILE_RULES.iter().chain(KEY_RULES).find(|rule| rule.eq_ignore_ascii_case(&folded)) {
            return Err(format!("{:?} would be ignored here. Check the spelling and place of `{rule}`", name.text()));
        }
    }
    Ok(())
}

fn optional_time(object: Value<'_>, name: &str) -> Result<Option<Timestamp>, String> {
    let read = |value: Value<'_>| value.as_str().as_deref().and_then(time::parse);
    let fault = || format!("`{name}` must be a date, or a time with its offset, such as 2026-11-21T00:00:00Z");
    object.present(name).map(|value| read(value).ok_or_else(fault)).transpose()
}

fn flag(object: Value<'_>, name: &str) -> Result<bool, String> {
    object.get(name).map_or(Some(false), Value::as_bool).ok_or_else(|| format!("`{name}` must be true or false"))
}
