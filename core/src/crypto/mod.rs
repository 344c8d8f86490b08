//! SHA-256, and the public keys of the two signature algorithms.

pub(crate) mod algorithm;
#[cfg(feature = "comb")]
mod comb;
pub(crate) mod digest;
pub(crate) mod ed25519;
pub(crate) mod ml_dsa;
pub(crate) mod postponed;
pub(crate) mod public_key;
