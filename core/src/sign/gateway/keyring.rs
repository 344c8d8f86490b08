//! The keys that follow from a gateway's seed.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sign::key::SigningKey;

pub(super) const APPROVER: &str = "finance-lead";
const PRIMARY: &str = "default";
const SECONDARY: &str = "default-secondary";

#[derive(Debug)]
pub(super) struct Keyring {
    seed: String,
}

pub(super) struct Signers {
    pub(super) primary: SigningKey,
    secondary: Option<SigningKey>,
}

impl Signers {
    pub(super) fn all(&self) -> Vec<&SigningKey> {
        [&self.primary].into_iter().chain(&self.secondary).collect()
    }
}

impl Keyring {
    pub(super) fn new(seed: &str) -> Self {
        Self { seed: seed.to_owned() }
    }

    pub(super) fn signers(&self, rotated: bool, hybrid: bool) -> Signers {
        Signers { primary: self.primary(rotated), secondary: hybrid.then(|| self.secondary(rotated)) }
    }

    pub(super) fn approver(&self) -> SigningKey {
        SigningKey::ed25519("approvals", &self.seed_of(APPROVER, false))
    }

    pub(super) fn public_keys(&self) -> Value {
        json!({PRIMARY: self.primary(false).public_key_pem(), SECONDARY: self.secondary(false).public_key_pem()})
    }

    pub(super) fn public_keys_after_rotation(&self) -> Value {
        let primaries = [false, true].map(|rotated| self.primary(rotated).public_key_pem());
        let secondaries = [false, true].map(|rotated| self.secondary(rotated).public_key_pem());
        json!({PRIMARY: primaries, SECONDARY: secondaries})
    }

    pub(super) fn approver_keys(&self) -> Value {
        let key = self.approver();
        json!([{"approverId": APPROVER, "keyId": key.id(), "publicKeyPem": key.public_key_pem()}])
    }

    fn primary(&self, rotated: bool) -> SigningKey {
        SigningKey::ed25519(PRIMARY, &self.seed_of(PRIMARY, rotated))
    }

    fn secondary(&self, rotated: bool) -> SigningKey {
        SigningKey::ml_dsa_65(SECONDARY, &self.seed_of(SECONDARY, rotated))
    }

    fn seed_of(&self, holder: &str, rotated: bool) -> [u8; 32] {
        Sha256::digest(format!("{} {holder} {rotated}", self.seed)).into()
    }
}
