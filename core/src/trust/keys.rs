//! The set of keys that a caller trusts, with the rules of any trust files.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::trust_file::{RecordRules, Validity};
use super::{key_file, pem};
use crate::crypto::{Digest, PublicKey};
use crate::{Algorithm, Code, Error, json, time};

const MAX_KEY_FILE_BYTES: usize = 16 << 20;

/// Public keys by id. They only ever come from the caller, never from the evidence.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read_to_string(format!("../examples/evidence/{name}")).unwrap();
/// let by_id = Keys::from_pems([("default", read("default.pem"))])?;
/// let with_rules = Keys::parse(read("trust.json"))?;
/// assert!(with_rules.list().iter().any(|key| key.fingerprint == by_id.list()[0].fingerprint));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Keys {
    named: BTreeMap<String, Vec<Arc<PublicKey>>>,
    unnamed: Vec<Arc<PublicKey>>,
    /// By fingerprint, because a key id is not signed.
    pub(super) validity: BTreeMap<String, Vec<Validity>>,
    pub(crate) record_rules: RecordRules,
}

/// One loaded key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KeyInfo {
    /// `None` for a key that answers to any id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_id: Option<String>,
    /// The key's algorithm.
    pub algorithm: Algorithm,
    /// `sha256:` and the SHA-256 of the key's SPKI DER.
    pub fingerprint: String,
    /// The first instant at which trust files accept the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_from: Option<String>,
    /// The first instant at which they no longer do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_until: Option<String>,
    /// Whether a trust file voids the key at every date.
    pub compromised: bool,
}

impl Keys {
    /// Reads a PEM, which then answers to any id; a JSON map of id to one PEM or several; one of Parmana's key
    /// answers or its key list; or a trust file, whose rules are kept.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let mut keys = Self::default();
        keys.add(None, text)?;
        Ok(keys)
    }

    /// Reads pairs of key id and PEM. An id may be given more than once.
    pub fn from_pems(pems: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Result<Self, Error> {
        let mut keys = Self::default();
        pems.into_iter().try_for_each(|(id, pem)| keys.add(Some(id.as_ref()), pem))?;
        Ok(keys)
    }

    /// Reads a trust file, and refuses every other form, so that its rules cannot go missing unnoticed.
    pub fn from_trust_file(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Some(Self::parse(text)?).filter(|keys| keys.record_rules.from_trust_file).ok_or_else(|| {
            Error::InvalidKey("this is not a trust file: it needs `keys`, each with `publicKeyPem` and a window".into())
        })
    }

    /// Adds whatever [`Keys::parse`] reads. `id` names a PEM or a key answer; the other forms keep their own ids.
    pub fn add(&mut self, id: Option<&str>, text: impl AsRef<[u8]>) -> Result<(), Error> {
        let text = json::decode(text.as_ref(), MAX_KEY_FILE_BYTES).map_err(|fault| Error::InvalidKey(fault.message))?;
        if text.trim_start().starts_with('{') {
            self.merge(key_file::parse(id, &text).map_err(Error::InvalidKey)?);
            return Ok(());
        }
        self.add_pem(id, &text).map_err(Error::InvalidKey)
    }

    /// Adds another set. Where the rules of two trust files differ, the stricter wins.
    pub fn merge(&mut self, other: Self) {
        other.entries().for_each(|(id, key)| self.insert(id, Arc::clone(key)));
        for (fingerprint, validity) in other.validity {
            self.validity.entry(fingerprint).or_default().extend(validity);
        }
        self.record_rules.tighten(other.record_rules);
    }

    /// An error unless every key has one of these fingerprints.
    pub fn require_fingerprints(&self, fingerprints: &[impl AsRef<str>]) -> Result<(), Error> {
        let pins = fingerprints.iter().map(|pin| read_fingerprint(pin.as_ref())).collect::<Result<Vec<_>, _>>()?;
        match self.entries().find(|(_, key)| !pins.contains(&key.fingerprint)) {
            Some((_, key)) => {
                Err(Error::InvalidKey(format!("the key {} matches no pinned fingerprint", key.fingerprint)))
            }
            None => Ok(()),
        }
    }

    /// Every key, in order of id.
    pub fn list(&self) -> Vec<KeyInfo> {
        let describe = |(id, key): (Option<&str>, &Arc<PublicKey>)| KeyInfo {
            key_id: id.map(str::to_owned),
            algorithm: key.algorithm(),
            fingerprint: key.fingerprint.clone(),
            valid_from: self.validity_of(key).iter().map(|validity| validity.from).max().map(time::spell),
            valid_until: self.validity_of(key).iter().filter_map(|validity| validity.until).min().map(time::spell),
            compromised: self.validity_of(key).iter().any(|validity| validity.compromised),
        };
        self.entries().map(describe).collect()
    }

    /// Every key as a standard PEM, in the order of [`Keys::list`], without ids or rules.
    pub fn to_pems(&self) -> Vec<String> {
        self.entries().map(|(_, key)| pem::encode(&key.der)).collect()
    }

    pub(super) fn add_pem(&mut self, id: Option<&str>, text: &str) -> Result<(), String> {
        let keys = pem::parse(text).map_err(|fault| match id {
            Some(id) => format!("key {id:?}: {fault}"),
            None => fault,
        })?;
        keys.into_iter().for_each(|key| self.insert(id, key));
        Ok(())
    }

    pub(super) fn insert(&mut self, id: Option<&str>, key: Arc<PublicKey>) {
        let keys = match id {
            Some(id) => self.named.entry(id.to_owned()).or_default(),
            None => &mut self.unnamed,
        };
        if keys.iter().all(|known| known.fingerprint != key.fingerprint) {
            keys.push(key);
        }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Option<&str>, &Arc<PublicKey>)> {
        let named = self.named.iter().flat_map(|(id, keys)| keys.iter().map(move |key| (Some(id.as_str()), key)));
        named.chain(self.unnamed.iter().map(|key| (None, key)))
    }

    /// The one key of a set that must hold no other.
    pub(crate) fn only(&self) -> Result<&Arc<PublicKey>, Error> {
        let mut keys = self.entries().map(|(_, key)| key);
        let first = keys.next().filter(|first| keys.all(|key| key.fingerprint == first.fingerprint));
        first.ok_or_else(|| Error::InvalidKey("expected exactly one public key".into()))
    }

    pub(crate) fn named(&self, id: &str) -> &[Arc<PublicKey>] {
        self.named.get(id).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn unnamed(&self) -> &[Arc<PublicKey>] {
        &self.unnamed
    }

    fn validity_of(&self, key: &PublicKey) -> &[Validity] {
        self.validity.get(&key.fingerprint).map_or(&[], Vec::as_slice)
    }

    /// Why trust files refuse this key for something signed at that time, if they do.
    pub(crate) fn objection(&self, key: &PublicKey, signed_time: Option<&str>) -> Option<(Code, &'static str)> {
        let validity = Some(self.validity_of(key)).filter(|validity| !validity.is_empty())?;
        if validity.iter().any(|validity| validity.compromised) {
            return Some((
                Code::KeyCompromised,
                "is marked compromised in the trust file, so its signatures prove nothing",
            ));
        }
        let admits = |time: Timestamp| validity.iter().all(|v| v.from <= time && v.until.is_none_or(|end| time < end));
        match signed_time.and_then(time::parse) {
            Some(time) if admits(time) => None,
            Some(_) => {
                Some((Code::KeyOutsideWindow, "is not trusted at the signed time. Check its window in the trust file"))
            }
            None => Some((Code::KeyOutsideWindow, "has a window in the trust file, and the signed time is unreadable")),
        }
    }
}

/// A fingerprint that a person typed, in its one spelling.
pub(crate) fn read_fingerprint(text: &str) -> Result<String, Error> {
    let lowercase = text.trim().to_ascii_lowercase();
    let digest = Digest::from_hex(lowercase.strip_prefix("sha256:").unwrap_or(&lowercase));
    digest
        .map(Digest::labelled)
        .ok_or_else(|| Error::InvalidOption(format!("{text:?} is not `sha256:` and 64 hex digits")))
}
