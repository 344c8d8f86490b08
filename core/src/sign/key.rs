//! Private keys, and the shapes in which artifacts carry their signatures.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ed25519_dalek::Signer;

use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::crypto::ed25519::commitment;
use crate::crypto::ml_dsa;
use crate::crypto::public_key::{ED25519_SPKI, ML_DSA_65_SPKI};
use crate::error::Error;
use crate::json::write::Object;
use crate::trust::pem;

enum SecretMaterial {
    Ed25519 { key: Box<ed25519_dalek::SigningKey>, by_commitment: bool },
    MlDsa65(Box<ml_dsa::Pair>),
}

/// A private key, and the id that its signatures name. The seed is the secret: draw it from the system's randomness.
///
/// ```
/// # let seed = [7; 32];
/// let key = counterfoil::sign::SigningKey::ml_dsa_65("post-quantum", &seed);
/// assert_eq!(counterfoil::key_fingerprint(key.public_key_pem())?, key.fingerprint());
/// # Ok::<(), counterfoil::Error>(())
/// ```
pub struct SigningKey {
    id: String,
    material: SecretMaterial,
}

impl SigningKey {
    /// The Ed25519 key of this seed, which signs every message itself.
    pub fn ed25519(id: impl Into<String>, seed: &[u8; 32]) -> Self {
        Self { id: id.into(), material: SecretMaterial::Ed25519 { key: Box::new(seed.into()), by_commitment: false } }
    }

    /// The same key as Parmana uses it through AWS KMS: a message of over 4096 bytes is signed by its commitment.
    pub fn ed25519_by_commitment(id: impl Into<String>, seed: &[u8; 32]) -> Self {
        Self { id: id.into(), material: SecretMaterial::Ed25519 { key: Box::new(seed.into()), by_commitment: true } }
    }

    /// The ML-DSA-65 key of this seed, which signs deterministically.
    pub fn ml_dsa_65(id: impl Into<String>, seed: &[u8; 32]) -> Self {
        Self { id: id.into(), material: SecretMaterial::MlDsa65(Box::new(ml_dsa::Pair::from_seed(seed))) }
    }

    /// The id that signatures name. An export's seal names the fingerprint instead.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The key's algorithm.
    pub fn algorithm(&self) -> Algorithm {
        match self.material {
            SecretMaterial::Ed25519 { .. } => Algorithm::Ed25519,
            SecretMaterial::MlDsa65(_) => Algorithm::MlDsa65,
        }
    }

    /// The public key, for verifiers.
    pub fn public_key_pem(&self) -> String {
        pem::encode(&self.spki())
    }

    /// `sha256:` and the SHA-256 of the public key's SPKI DER.
    pub fn fingerprint(&self) -> String {
        Digest::of(self.spki()).labelled()
    }

    fn spki(&self) -> Vec<u8> {
        match &self.material {
            SecretMaterial::Ed25519 { key, .. } => [ED25519_SPKI, key.verifying_key().as_bytes()].concat(),
            SecretMaterial::MlDsa65(pair) => [ML_DSA_65_SPKI, pair.public_key()].concat(),
        }
    }

    /// The signature, in base64.
    pub(crate) fn sign(&self, message: &str) -> Result<String, Error> {
        let message = message.as_bytes();
        match &self.material {
            SecretMaterial::Ed25519 { key, by_commitment } => {
                let committed = by_commitment.then(|| commitment(message)).flatten();
                Ok(STANDARD.encode(key.sign(committed.as_deref().unwrap_or(message)).to_bytes()))
            }
            SecretMaterial::MlDsa65(pair) => {
                let signature = pair.sign(message).map(|signature| STANDARD.encode(signature));
                signature.ok_or_else(|| Error::InvalidKey("the ML-DSA-65 key could not sign this message".into()))
            }
        }
    }

    /// `{algorithm, keyId, value, signedAt}`: a single `signature` member.
    pub(super) fn single(&self, message: &str, signed_at: &str) -> Result<String, Error> {
        Ok(self.labels().with_string("value", &self.sign(message)?).with_string("signedAt", signed_at).to_text())
    }

    /// `{algorithm, keyId, signature}`: an entry of `signatures`, or most of an authorization.
    pub(super) fn entry(&self, message: &str) -> Result<Object<'static>, Error> {
        Ok(self.labels().with_string("signature", &self.sign(message)?))
    }

    pub(super) fn labels(&self) -> Object<'static> {
        Object::default().with_string("algorithm", self.algorithm().as_str()).with_string("keyId", &self.id)
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "SigningKey({:?}, {} {})", self.id, self.algorithm(), self.fingerprint())
    }
}
