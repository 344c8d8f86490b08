//! Reads keys in every form in which they come.

use std::borrow::Cow;
use std::sync::Arc;

use crate::error::Error;
use crate::json::text::decode_text;
use crate::json::value::{Document, Value};
use crate::trust::keys::Keys;
use crate::trust::{der, jwk, recognise, trust_file};

pub(crate) const MAX_KEY_FILE_BYTES: usize = 16 << 20;

impl Keys {
    /// Reads a PEM, DER, base64 of DER or AWS KMS's `GetPublicKey` answer, which then answers to any id; a JWK or JWK
    /// Set; a JSON map of id to one PEM or several; one of Parmana's key answers or its key list; or a trust file,
    /// whose rules are kept. At most 256 keys may share an id, or have none.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let mut keys = Self::default();
        keys.add(None, text)?;
        Ok(keys)
    }

    /// Whether `bytes` are a file of keys in any form, usable or not: private keys and approvers' keys count too.
    /// Evidence never does, even if it quotes a key. No key is loaded to find out.
    pub fn is_key_file(bytes: impl AsRef<[u8]>) -> bool {
        let bytes = bytes.as_ref();
        der::is_key(bytes) || decode_key_file(bytes).is_ok_and(|text| recognise::is_key_text(&text))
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
            Error::InvalidKey(
                "this is not a trust file: it needs `keys`, each with `publicKeyPem` and `validFrom`".into(),
            )
        })
    }

    /// Adds whatever [`Keys::parse`] reads. `id` names a single key; maps, lists and trust files keep their own ids.
    pub fn add(&mut self, id: Option<&str>, text: impl AsRef<[u8]>) -> Result<(), Error> {
        let bytes = text.as_ref();
        if der::is_key(bytes) {
            self.insert(id, Arc::new(der::parse(bytes).map_err(Error::InvalidKey)?));
        } else {
            let text = decode_key_file(bytes)?;
            match text.trim_start().starts_with('{') {
                true => self.merge(parse_json(id, &text).map_err(Error::InvalidKey)?),
                false => self.add_encoded(id, &text).map_err(Error::InvalidKey)?,
            }
        }
        self.check_size()
    }
}

/// `sha256:` and the SHA-256 of a public key's SPKI DER, as trust files pin it.
///
/// ```
/// let pem = "-----BEGIN PUBLIC KEY-----
/// MCowBQYDK2VwAyEAWGZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmY=
/// -----END PUBLIC KEY-----";
/// let fingerprint = counterfoil::key_fingerprint(pem)?;
/// assert_eq!(fingerprint, "sha256:4ae255ce42a1d27516e3f646e675ef4ffea73a17967ee1f5495c01c28aeed460");
/// # Ok::<(), counterfoil::Error>(())
/// ```
pub fn key_fingerprint(pem: impl AsRef<[u8]>) -> Result<String, Error> {
    Ok(Keys::parse(pem)?.only()?.fingerprint.clone())
}

pub(super) fn decode_key_file(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    decode_text(bytes, MAX_KEY_FILE_BYTES).map_err(|fault| Error::InvalidKey(fault.message))
}

/// Reads any of the JSON forms. `id` names a single key, and those of a JWK Set that have no `kid`.
fn parse_json(id: Option<&str>, text: &str) -> Result<Keys, String> {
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
            let pem = pem
                .as_str()
                .ok_or("expected a trust file, a map of id to PEM, or the keys as Parmana's API gives them")?;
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
        return Err("a key from Parmana's API needs `keyId` and `pem`".into());
    }
    let own_id = entry.present("kid").or(entry.present("keyId"));
    let own_id = own_id.map(|kid| kid.as_str().ok_or("a JWK's `kid` must be a string")).transpose()?;
    keys.insert(id.or(own_id.as_deref()), Arc::new(jwk::parse(entry)?));
    Ok(())
}

fn refuse_rules(entry: Value<'_>) -> Result<(), String> {
    match trust_file::states_rules(entry) {
        true => {
            Err("this form of key carries no rules. To give a key dates or mark it compromised, use a trust file"
                .into())
        }
        false => Ok(()),
    }
}
