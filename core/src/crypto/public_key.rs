//! A public key of either signature algorithm.

use spki::{ObjectIdentifier, SubjectPublicKeyInfoRef};

use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::crypto::postponed::Postponed;
use crate::crypto::{ed25519, ml_dsa};

const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const ML_DSA_65: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.18");

/// What comes before the key's own bytes in a SubjectPublicKeyInfo.
pub(crate) const ED25519_SPKI: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00";
pub(crate) const ML_DSA_65_SPKI: &[u8] =
    b"\x30\x82\x07\xb2\x30\x0b\x06\x09\x60\x86\x48\x01\x65\x03\x04\x03\x12\x03\x82\x07\xa1\x00";

enum PublicMaterial {
    Ed25519(Box<ed25519::Key>),
    MlDsa65(Box<ml_dsa::Key>),
}

/// A parsed public key.
pub(crate) struct PublicKey {
    material: PublicMaterial,
    pub(crate) der: Box<[u8]>,
    pub(crate) fingerprint: String,
}

impl PublicKey {
    /// Reads a SubjectPublicKeyInfo, or says why it is of no use.
    pub(crate) fn from_der(der: &[u8]) -> Result<Self, String> {
        let info = SubjectPublicKeyInfoRef::try_from(der)
            .map_err(|_| "this is not a whole public key. Part of it may be missing")?;
        let bytes = info.subject_public_key.as_bytes().filter(|_| info.algorithm.parameters.is_none());
        let material = match (info.algorithm.oid, bytes) {
            (ED25519, Some(bytes)) => PublicMaterial::Ed25519(Box::new(ed25519::Key::new(bytes)?)),
            (ML_DSA_65, Some(bytes)) => PublicMaterial::MlDsa65(Box::new(ml_dsa::Key::new(bytes)?)),
            (other, _) => return Err(format!("the key is neither Ed25519 nor ML-DSA-65: its algorithm is {other}")),
        };
        Ok(Self { material, der: der.into(), fingerprint: Digest::of(der).labelled() })
    }

    pub(crate) fn algorithm(&self) -> Algorithm {
        match self.material {
            PublicMaterial::Ed25519(_) => Algorithm::Ed25519,
            PublicMaterial::MlDsa65(_) => Algorithm::MlDsa65,
        }
    }

    /// Whether `signature` is over `message`, or over the commitment that stands for a large Ed25519 message.
    pub(crate) fn verifies(&self, message: &[u8], signature: &[u8], postponed: Option<&Postponed>) -> bool {
        match &self.material {
            PublicMaterial::Ed25519(key) => key.verifies(message, signature, postponed),
            PublicMaterial::MlDsa65(key) => key.verifies(message, signature),
        }
    }

    /// Whether `signature` is Ed25519 over `message` itself, however long that is.
    #[cfg(feature = "export")]
    pub(crate) fn verifies_plain_ed25519(&self, message: &[u8], signature: &[u8]) -> bool {
        let PublicMaterial::Ed25519(key) = &self.material else { return false };
        signature.try_into().is_ok_and(|signature| key.verifies_raw(message, &signature, None))
    }
}

impl std::fmt::Debug for PublicKey {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {}", self.algorithm(), self.fingerprint)
    }
}
