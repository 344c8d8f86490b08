//! SHA-256 digests, written as 64 lowercase hex digits.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(pub(crate) [u8; 32]);

impl Digest {
    pub(crate) fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// Reads exactly the spelling that `Display` writes.
    pub(crate) fn from_hex(hex: &str) -> Option<Self> {
        let hex: &[u8; 64] = hex.as_bytes().try_into().ok()?;
        // With no branch for each digit, since none could be predicted.
        let is_hex = hex.iter().fold(true, |all, digit| all & (digit.is_ascii_digit() | (b'a'..=b'f').contains(digit)));
        let nibble = |digit: u8| (digit & 0xf) + 9 * (digit >> 6);
        is_hex.then(|| Self(std::array::from_fn(|index| nibble(hex[2 * index]) << 4 | nibble(hex[2 * index + 1]))))
    }

    #[cfg(feature = "audit")]
    pub(crate) fn from_halves(first: ShortDigest, second: [u8; 16]) -> Self {
        Self(std::array::from_fn(|index| if index < 16 { first.0[index] } else { second[index - 16] }))
    }

    pub(crate) fn short(self) -> ShortDigest {
        ShortDigest(std::array::from_fn(|index| self.0[index]))
    }

    /// With the `sha256:` label of fingerprints and file digests.
    pub(crate) fn labelled(self) -> String {
        format!("sha256:{self}")
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

/// The first half of a digest, which is plenty to tell two contents apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ShortDigest(pub(crate) [u8; 16]);

/// A digest of bytes that arrive in pieces.
#[derive(Clone, Default)]
pub(crate) struct Hasher(Sha256);

impl Hasher {
    #[inline]
    pub(crate) fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub(crate) fn finish(self) -> Digest {
        Digest(self.0.finalize().into())
    }
}
