//! One signature against the caller's keys.

use std::borrow::Cow;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::crypto::postponed::Postponed;
use crate::crypto::public_key::PublicKey;
use crate::json::string::quoted;
use crate::json::value::Value;
use crate::trust::keys::Keys;

/// The members of a signature object that are used up in checking it.
pub(crate) const CARRIER_MEMBERS: &[&str] = &["algorithm", "keyId", "value", "signature"];

/// Why a signature did not verify.
pub(crate) struct SignatureFault {
    pub(crate) code: Code,
    pub(crate) message: String,
    /// It was tried only with keys that have no id, so the right key may not have been supplied.
    pub(crate) may_lack_key: bool,
}

pub(crate) fn failure(code: Code, message: impl Into<String>) -> SignatureFault {
    SignatureFault { code, message: message.into(), may_lack_key: false }
}

/// How every message of `unknown_key` starts. Callers match on it.
pub(crate) fn no_key_for(key_id: &str) -> String {
    format!("no public key supplied for keyId {}.", quoted(key_id))
}

pub(crate) struct Signature<'a> {
    pub(crate) algorithm: Algorithm,
    pub(crate) key_id: Cow<'a, str>,
    pub(crate) text: Cow<'a, str>,
}

impl<'a> Signature<'a> {
    /// Reads `{algorithm, keyId}` with the signature text in `value` or `signature`.
    pub(crate) fn read(carrier: Value<'a>) -> Result<Self, SignatureFault> {
        let text = match (carrier.present("value"), carrier.present("signature")) {
            (Some(one), Some(other)) if one != other => {
                return Err(failure(Code::MalformedRecord, "`value` and `signature` hold two different signatures."));
            }
            (one, other) => one.or(other).and_then(Value::as_str),
        };
        let (Some(algorithm), Some(key_id), Some(text)) = (carrier.text("algorithm"), carrier.text("keyId"), text)
        else {
            let message = "a signature needs the strings `algorithm`, `keyId` and `value` (or `signature`).";
            return Err(failure(Code::MalformedRecord, message));
        };
        let algorithm = algorithm.parse().map_err(|_| {
            let message =
                format!("the algorithm {} is not supported: only ed25519 and dilithium3 are.", quoted(&algorithm));
            failure(Code::UnsupportedAlgorithm, message)
        })?;
        Ok(Self { algorithm, key_id, text })
    }

    /// The key that made this signature over `message`, if it is trusted at `signed_time`.
    pub(crate) fn verify<'k>(
        &self,
        keys: &'k Keys,
        message: &str,
        signed_time: Option<&str>,
        postponed: Option<&Postponed>,
    ) -> Result<&'k PublicKey, SignatureFault> {
        let (algorithm, named) = (self.algorithm, keys.named(&self.key_id));
        let id = || quoted(&self.key_id);
        let mut candidates = named.iter().chain(keys.unnamed()).filter(|key| key.algorithm() == algorithm).peekable();
        if candidates.peek().is_none() {
            return Err(match named {
                [] => failure(
                    Code::UnknownKey,
                    format!("{} Get that {algorithm} key from its owner.", no_key_for(&self.key_id)),
                ),
                _ => failure(
                    Code::KeyAlgorithmMismatch,
                    format!("the key supplied for keyId {} is not for {algorithm}.", id()),
                ),
            });
        }
        verify_with_any(keys, candidates, &self.text, message, signed_time, postponed)?.ok_or_else(|| {
            let cause = match named {
                [] => "the key supplied without an id is the wrong key",
                _ => "another key signed it",
            };
            let message = format!(
                "the {algorithm} signature of keyId {} does not verify. The content changed after signing, or {cause}.",
                id()
            );
            SignatureFault { may_lack_key: named.is_empty(), ..failure(Code::SignatureInvalid, message) }
        })
    }
}

/// The first of `candidates` that made the signature, or why trust files refuse it.
pub(crate) fn verify_with_any<'k>(
    keys: &Keys,
    mut candidates: impl Iterator<Item = &'k Arc<PublicKey>>,
    signature_text: &str,
    message: &str,
    signed_time: Option<&str>,
    postponed: Option<&Postponed>,
) -> Result<Option<&'k PublicKey>, SignatureFault> {
    let signature = decode(signature_text)?;
    let Some(key) = candidates.find(|key| key.verifies(message.as_bytes(), &signature, postponed)) else {
        return Ok(None);
    };
    match keys.objection(key, signed_time) {
        Some((code, objection)) => Err(failure(code, format!("the key {} {objection}.", key.fingerprint))),
        None => Ok(Some(key)),
    }
}

/// Standard, padded and canonical base64, so that one signature has one spelling.
pub(crate) fn decode(text: &str) -> Result<Vec<u8>, SignatureFault> {
    STANDARD.decode(text).map_err(|_| {
        let cause = if text.contains(['-', '_']) {
            "It looks like base64url"
        } else if text.contains(char::is_whitespace) {
            "It holds whitespace, perhaps from line wrapping or URL decoding"
        } else if !text.len().is_multiple_of(4) {
            "It lost its padding, as base64url does, or was cut short"
        } else {
            "It was edited"
        };
        let message = format!("the signature is not standard, padded base64. {cause}. Keep the record as received.");
        failure(Code::SignatureEncoding, message)
    })
}
