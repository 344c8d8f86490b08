//! Keys as DER, or as base64 of it with no PEM lines around it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use spki::SubjectPublicKeyInfoRef;

use crate::crypto::public_key::PublicKey;

pub(super) const PRIVATE_KEY: &str = "this is a private key. Keep it secret, and supply its public key";
/// Several times the longest genuine key, which is ML-DSA-65's.
pub(super) const MAX_ENCODED_BYTES: usize = 16 << 10;

/// Whether `bytes` are a public or private key of any algorithm.
pub(super) fn is_key(bytes: &[u8]) -> bool {
    is_private(bytes) || SubjectPublicKeyInfoRef::try_from(bytes).is_ok()
}

/// A private key is a SEQUENCE that opens with its version, the INTEGER 0 or 1. So is a request for a timestamp,
/// but only that goes on with one SEQUENCE inside another.
fn is_private(bytes: &[u8]) -> bool {
    !matches!(bytes, [0x30, _, 2, 1, 1, 0x30, _, 0x30, ..])
        && matches!(
            bytes,
            [0x30, 0..=0x80, 2, 1, 0 | 1, ..] | [0x30, 0x81, _, 2, 1, 0 | 1, ..] | [0x30, 0x82, _, _, 2, 1, 0 | 1, ..]
        )
}

pub(super) fn parse(bytes: &[u8]) -> Result<PublicKey, String> {
    if is_private(bytes) { Err(PRIVATE_KEY.into()) } else { PublicKey::from_der(bytes) }
}

/// The key that `text` spells in base64, if it is one. Tools that pick it out of JSON leave its quotes on.
pub(super) fn from_base64(text: &str) -> Option<Vec<u8>> {
    if text.len() > MAX_ENCODED_BYTES {
        return None;
    }
    let base64: String = text.trim().trim_matches('"').split_whitespace().collect();
    STANDARD.decode(base64).ok().filter(|bytes| is_key(bytes))
}
