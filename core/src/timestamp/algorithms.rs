//! The hashes and signatures that authorities use.

use der::asn1::UintRef;
use der::oid::db::rfc5912 as oid;
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::BoxedUint;
use sha2::digest::DynDigest;
use sha2::{Sha256, Sha384, Sha512};
use spki::{AlgorithmIdentifierRef, ObjectIdentifier, SubjectPublicKeyInfoOwned};

use crate::timestamp::failure::Failure;
use crate::timestamp::fields::{Fields, SEQUENCE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hash {
    Sha256,
    Sha384,
    Sha512,
}

impl Hash {
    /// Reads an algorithm identifier.
    pub(super) fn read(fields: &mut Fields<'_>) -> Result<Self, Failure> {
        match fields.decode::<AlgorithmIdentifierRef<'_>>()?.oid {
            oid::ID_SHA_256 => Ok(Self::Sha256),
            oid::ID_SHA_384 => Ok(Self::Sha384),
            oid::ID_SHA_512 => Ok(Self::Sha512),
            oid::ID_SHA_1 => Err(Failure::Unsupported("the weak hash SHA-1".into())),
            other => Err(Failure::Unsupported(format!("the hash {other}"))),
        }
    }

    pub(super) fn hasher(self) -> Box<dyn DynDigest + Send> {
        match self {
            Self::Sha256 => Box::new(Sha256::default()),
            Self::Sha384 => Box::new(Sha384::default()),
            Self::Sha512 => Box::new(Sha512::default()),
        }
    }

    pub(super) fn of(self, bytes: &[u8]) -> Box<[u8]> {
        let mut hasher = self.hasher();
        hasher.update(bytes);
        hasher.finalize()
    }
}

/// A way to sign: a type of key, and a hash.
#[derive(Clone, Copy)]
pub(super) struct Scheme {
    key_type: ObjectIdentifier,
    pub(super) hash: Hash,
}

impl Scheme {
    /// A token may name only the type of key here, and its hash elsewhere.
    pub(super) fn named(algorithm: ObjectIdentifier, hash_elsewhere: Option<Hash>) -> Result<Self, Failure> {
        let (key_type, hash) = match (algorithm, hash_elsewhere) {
            (oid::RSA_ENCRYPTION | oid::ID_EC_PUBLIC_KEY, Some(hash)) => (algorithm, hash),
            (oid::SHA_256_WITH_RSA_ENCRYPTION, _) => (oid::RSA_ENCRYPTION, Hash::Sha256),
            (oid::SHA_384_WITH_RSA_ENCRYPTION, _) => (oid::RSA_ENCRYPTION, Hash::Sha384),
            (oid::SHA_512_WITH_RSA_ENCRYPTION, _) => (oid::RSA_ENCRYPTION, Hash::Sha512),
            (oid::ECDSA_WITH_SHA_256, _) => (oid::ID_EC_PUBLIC_KEY, Hash::Sha256),
            (oid::ECDSA_WITH_SHA_384, _) => (oid::ID_EC_PUBLIC_KEY, Hash::Sha384),
            (oid::ECDSA_WITH_SHA_512, _) => (oid::ID_EC_PUBLIC_KEY, Hash::Sha512),
            _ => return Err(Failure::Unsupported(format!("the signature algorithm {algorithm}"))),
        };
        Ok(Self { key_type, hash })
    }

    pub(super) fn verifies(
        self,
        key: &SubjectPublicKeyInfoOwned,
        message: &[u8],
        signature: &[u8],
    ) -> Result<bool, Failure> {
        let Some(key_bytes) = key.subject_public_key.as_bytes().filter(|_| key.algorithm.oid == self.key_type) else {
            return Ok(false);
        };
        let digest = self.hash.of(message);
        if self.key_type == oid::RSA_ENCRYPTION {
            let key = rsa_key(key_bytes)?;
            let outcome = match self.hash {
                Hash::Sha256 => key.pkcs1v15_verify_prehash::<Sha256>(&digest, signature),
                Hash::Sha384 => key.pkcs1v15_verify_prehash::<Sha384>(&digest, signature),
                Hash::Sha512 => key.pkcs1v15_verify_prehash::<Sha512>(&digest, signature),
            };
            return Ok(outcome.is_ok());
        }
        let outcome = match key.algorithm.parameters.as_ref().and_then(|curve| curve.decode_as().ok()) {
            Some(oid::SECP_256_R_1) => p256::ecdsa::VerifyingKey::from_sec1_bytes(key_bytes)
                .and_then(|key| key.verify_prehash(&digest, &p256::ecdsa::Signature::from_der(signature)?)),
            Some(oid::SECP_384_R_1) => p384::ecdsa::VerifyingKey::from_sec1_bytes(key_bytes)
                .and_then(|key| key.verify_prehash(&digest, &p384::ecdsa::Signature::from_der(signature)?)),
            _ => return Err(Failure::Unsupported("a curve other than P-256 and P-384".into())),
        };
        Ok(outcome.is_ok())
    }
}

fn rsa_key(der: &[u8]) -> Result<rsa::PublicKey, Failure> {
    let mut fields = Fields::of(der, SEQUENCE)?;
    let mut number = || fields.decode().map(|number: UintRef<'_>| BoxedUint::from_be_slice_vartime(number.as_bytes()));
    rsa::PublicKey::new_with_size_limits(number()?, number()?, 2048..=8192)
        .map_err(|_| Failure::Unsupported("an RSA key that is unsound, or not of 2048 to 8192 bits".into()))
}
