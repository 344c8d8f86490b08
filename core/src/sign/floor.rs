//! The cryptography of verifying with nothing around it, which the benchmark times as the floor.

use crate::crypto::digest::Digest;
use crate::crypto::postponed::Postponer;
use crate::trust::keys::Keys;

/// A message, and a key id's signature over it.
pub struct Signed {
    /// The id of the key.
    pub key_id: String,
    /// The canonical bytes.
    pub message: String,
    /// The signature's own bytes.
    pub signature: Vec<u8>,
}

/// Hashes each text, and gives whether every signature verifies, by the code that a batch of evidence goes through.
pub fn hash_and_verify(keys: &Keys, hashed: &[String], signed: &[Signed]) -> bool {
    for text in hashed {
        std::hint::black_box(Digest::of(text));
    }
    Postponer::default().run(|postponed| {
        signed.iter().all(|Signed { key_id, message, signature }| {
            keys.named(key_id).iter().any(|key| key.verifies(message.as_bytes(), signature, postponed))
        })
    })
}
