//! Ed25519 with the verdicts of `verify_strict`, over a message or its large-message commitment.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use curve25519_dalek::edwards::CompressedEdwardsY;
use ed25519_dalek::{Signature, VerifyingKey};
use sha2::{Digest, Sha512};

#[cfg(feature = "comb")]
use crate::crypto::comb::LazyComb;
use crate::crypto::postponed::Postponed;

/// AWS KMS signs no longer message than this, so Parmana has it sign a commitment instead.
const RAW_MESSAGE_LIMIT: usize = 4096;
const COMMITMENT_PREFIX: &[u8] = b"PARMANA-ED25519-LARGE-MESSAGE-V1\0";

pub(super) struct Key {
    key: VerifyingKey,
    #[cfg(feature = "comb")]
    comb: LazyComb,
    /// Which form verified last, and so is tried first. The verdict is the same in either order.
    signs_commitments: AtomicBool,
}

impl Key {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, &'static str> {
        // A second spelling of one point would have a second fingerprint.
        let point = CompressedEdwardsY::from_slice(bytes).ok().and_then(|point| point.decompress_rfc8032());
        let key = VerifyingKey::from(point.ok_or("the Ed25519 key is not a point on the curve")?);
        if key.is_weak() {
            return Err("the Ed25519 key has small order, so anyone could sign for it");
        }
        Ok(Self {
            key,
            #[cfg(feature = "comb")]
            comb: LazyComb::default(),
            signs_commitments: AtomicBool::new(false),
        })
    }

    pub(super) fn verifies(&self, message: &[u8], signature: &[u8], postponed: Option<&Postponed>) -> bool {
        let Ok(signature) = Signature::from_slice(signature) else { return false };
        if message.len() <= RAW_MESSAGE_LIMIT {
            return self.verifies_raw(message, &signature, postponed);
        }
        let verifies_as = |by_commitment: bool| match by_commitment {
            true => commitment(message).is_some_and(|commitment| self.verifies_raw(&commitment, &signature, postponed)),
            false => self.verifies_raw(message, &signature, postponed),
        };
        let usual = self.signs_commitments.load(Relaxed);
        if verifies_as(usual) {
            return true;
        }
        let verified = verifies_as(!usual);
        if verified {
            self.signs_commitments.store(!usual, Relaxed);
        }
        verified
    }

    #[cfg_attr(not(feature = "comb"), expect(unused_variables))]
    pub(super) fn verifies_raw(&self, message: &[u8], signature: &Signature, postponed: Option<&Postponed>) -> bool {
        #[cfg(feature = "comb")]
        if let Some(comb) = self.comb.for_next_use(&self.key) {
            return comb.verifies(message, signature, postponed);
        }
        self.key.verify_strict(message, signature).is_ok()
    }
}

/// What AWS KMS signs in place of `message`, if it is too long to be signed itself.
pub(crate) fn commitment(message: &[u8]) -> Option<Vec<u8>> {
    (message.len() > RAW_MESSAGE_LIMIT).then(|| [COMMITMENT_PREFIX, &Sha512::digest(message)].concat())
}
