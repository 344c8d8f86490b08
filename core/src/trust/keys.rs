//! The set of keys that a caller trusts, with the rules of any trust files.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::crypto::public_key::PublicKey;
use crate::error::Error;
use crate::time::{self, Millis};
use crate::trust::pem;
use crate::trust::record_rules::RecordRules;
use crate::trust::validity::Validity;

/// A signature is tried against every key of its id, and every key without one.
const MAX_KEYS_PER_ID: usize = 256;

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
    /// Each pair of id and fingerprint above, to find a repeat quickly.
    loaded: BTreeSet<(Option<String>, String)>,
    most_keys_per_id: usize,
    /// By fingerprint, because a key id is not signed.
    validity: BTreeMap<String, Validity>,
    /// The actions to which an approver's key is limited, by its id, which an approval signs, and its fingerprint.
    capabilities: BTreeMap<(String, String), BTreeSet<String>>,
    pub(crate) record_rules: RecordRules,
}

/// One loaded key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// The earliest time at which it may have leaked. What is witnessed from before then stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compromised_from: Option<String>,
    /// The only actions that an approver's key may approve, if it is limited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capabilities: Option<Vec<String>>,
}

impl Keys {
    /// Adds another set. Where the rules of two trust files differ, the stricter wins.
    pub fn merge(&mut self, other: Self) {
        for (id, key) in other.entries() {
            self.insert(id, Arc::clone(key));
        }
        for (fingerprint, validity) in other.validity {
            self.restrict(fingerprint, validity);
        }
        for ((id, fingerprint), actions) in other.capabilities {
            self.limit_to(id, fingerprint, actions);
        }
        self.record_rules.tighten(other.record_rules);
    }

    /// An error unless every key has one of these fingerprints.
    pub fn require_fingerprints(&self, fingerprints: &[impl AsRef<str>]) -> Result<(), Error> {
        let pins = fingerprints.iter().map(|pin| read_fingerprint(pin.as_ref())).collect::<Result<HashSet<_>, _>>()?;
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
            valid_from: self.validity_of(key).and_then(|validity| validity.from).map(time::spell),
            valid_until: self.validity_of(key).and_then(|validity| validity.until).map(time::spell),
            compromised: self.validity_of(key).is_some_and(|it| it.compromised || it.compromised_from.is_some()),
            compromised_from: self.validity_of(key).and_then(Validity::leak).map(time::spell),
            capabilities: id.and_then(|id| self.capabilities_of(id, key)).map(|all| all.iter().cloned().collect()),
        };
        self.entries().map(describe).collect()
    }

    /// Every key as a standard PEM, in the order of [`Keys::list`], without ids or rules.
    pub fn to_pems(&self) -> Vec<String> {
        self.entries().map(|(_, key)| pem::encode(&key.der)).collect()
    }

    /// Adds PEMs, or one key in bare base64.
    pub(super) fn add_encoded(&mut self, id: Option<&str>, text: &str) -> Result<(), String> {
        let keys = pem::parse(text).map_err(|fault| match id {
            Some(id) => format!("key {id:?}: {fault}"),
            None => fault,
        })?;
        for key in keys {
            self.insert(id, key);
        }
        Ok(())
    }

    /// Whether the key was new under that id.
    pub(super) fn insert(&mut self, id: Option<&str>, key: Arc<PublicKey>) -> bool {
        let is_new = self.loaded.insert((id.map(str::to_owned), key.fingerprint.clone()));
        if !is_new {
            return false;
        }
        let keys = match id {
            Some(id) => self.named.entry(id.to_owned()).or_default(),
            None => &mut self.unnamed,
        };
        keys.push(key);
        self.most_keys_per_id = self.most_keys_per_id.max(keys.len());
        true
    }

    pub(super) fn restrict(&mut self, fingerprint: String, validity: Validity) {
        self.validity.entry(fingerprint).or_default().tighten(validity);
    }

    pub(super) fn limit_to(&mut self, id: String, fingerprint: String, actions: BTreeSet<String>) {
        let allowed = self.capabilities.entry((id, fingerprint));
        allowed.and_modify(|allowed| allowed.retain(|action| actions.contains(action))).or_insert(actions);
    }

    pub(crate) fn may_approve(&self, id: &str, key: &PublicKey, action: Option<&str>) -> bool {
        self.capabilities_of(id, key).is_none_or(|allowed| action.is_some_and(|action| allowed.contains(action)))
    }

    fn capabilities_of(&self, id: &str, key: &PublicKey) -> Option<&BTreeSet<String>> {
        self.capabilities.get(&(id.to_owned(), key.fingerprint.clone()))
    }

    /// An error if checking one signature would try too many keys.
    pub(crate) fn check_size(&self) -> Result<(), Error> {
        if self.most_keys_per_id <= MAX_KEYS_PER_ID {
            return Ok(());
        }
        Err(Error::InvalidKey(format!(
            "the limit is {MAX_KEYS_PER_ID} keys that share an id or have none. Give each key its own id"
        )))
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

    fn validity_of(&self, key: &PublicKey) -> Option<&Validity> {
        self.validity.get(&key.fingerprint)
    }

    /// The times from which keys may have leaked.
    pub(crate) fn leaks(&self) -> impl Iterator<Item = Millis> {
        self.validity.values().filter_map(Validity::leak).map(|time| time.as_millisecond())
    }

    /// Trusts the keys that had not leaked before this time.
    pub(crate) fn forget_leaks_from(&mut self, time: Millis) {
        for validity in self.validity.values_mut() {
            validity.compromised_from.take_if(|leak| leak.as_millisecond() >= time);
        }
    }

    /// An unknown time is outside every window.
    pub(crate) fn is_in_window(&self, key: &PublicKey, time: Option<Timestamp>) -> bool {
        self.validity_of(key).is_none_or(|validity| time.is_some_and(|time| validity.admits(time)))
    }

    /// Why trust files refuse this key for something signed at that time, if they do.
    pub(crate) fn objection(&self, key: &PublicKey, signed_time: Option<&str>) -> Option<(Code, &'static str)> {
        self.validity_of(key)?.objection(signed_time)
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
