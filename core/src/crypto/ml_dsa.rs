//! Pure ML-DSA-65 with an empty context. The choice of library ends in this file.

use libcrux_ml_dsa::ml_dsa_65::{self, MLDSA65Signature, MLDSA65VerificationKey};

pub(super) struct Key(MLDSA65VerificationKey);

impl Key {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, &'static str> {
        let bytes = bytes.try_into().map_err(|_| "the ML-DSA-65 key is not 1952 bytes long")?;
        Ok(Self(MLDSA65VerificationKey::new(bytes)))
    }

    pub(super) fn verifies(&self, message: &[u8], signature: &[u8]) -> bool {
        let Ok(signature) = signature.try_into() else { return false };
        ml_dsa_65::verify(&self.0, message, &[], &MLDSA65Signature::new(signature)).is_ok()
    }
}

/// A private key and its public key.
#[cfg(feature = "sign")]
pub(crate) struct Pair(ml_dsa_65::MLDSA65KeyPair);

#[cfg(feature = "sign")]
impl Pair {
    pub(crate) fn from_seed(seed: &[u8; 32]) -> Self {
        Self(ml_dsa_65::generate_key_pair(*seed))
    }

    pub(crate) fn public_key(&self) -> &[u8] {
        self.0.verification_key.as_slice()
    }

    /// The deterministic variant of FIPS 204, which needs no randomness. It fails with negligible probability.
    pub(crate) fn sign(&self, message: &[u8]) -> Option<Vec<u8>> {
        Some(ml_dsa_65::sign(&self.0.signing_key, message, &[], [0; 32]).ok()?.as_slice().to_vec())
    }
}

#[cfg(test)]
mod tests {
    use ::ml_dsa::{MlDsa65, Signature, VerifyingKey};

    use super::*;

    #[test]
    fn verdicts_are_those_of_a_second_library() {
        let mut random = fastrand::Rng::with_seed(204);
        for _ in 0..4 {
            let pair = ml_dsa_65::generate_key_pair(std::array::from_fn(|_| random.u8(..)));
            let ours = Key::new(pair.verification_key.as_slice()).unwrap();
            let theirs = VerifyingKey::<MlDsa65>::decode(pair.verification_key.as_slice().try_into().unwrap());
            let message: Vec<u8> = (0..random.usize(..6000)).map(|_| random.u8(..)).collect();
            let genuine = ml_dsa_65::sign(&pair.signing_key, &message, &[], [7; 32]).unwrap();
            assert!(ours.verifies(&message, genuine.as_slice()));
            for round in 0..40 {
                let mut signature = genuine.as_slice().to_vec();
                // Half of the changes go to the hints in the last 61 bytes, where decoders have had bugs.
                let start = if round % 2 == 0 { 0 } else { signature.len() - 61 };
                let index = random.usize(start..signature.len());
                signature[index] ^= if round == 0 { 0 } else { random.u8(1..) };
                let second = Signature::<MlDsa65>::try_from(signature.as_slice())
                    .is_ok_and(|signature| theirs.verify_with_context(&message, &[], &signature));
                assert_eq!((ours.verifies(&message, &signature), second), (round == 0, round == 0));
            }
        }
    }
}
