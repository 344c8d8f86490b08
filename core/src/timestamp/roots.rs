//! The certificates that a caller trusts to vouch for timestamp authorities.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::timestamp::certificate::Certificate;

const BEGIN: &str = "-----BEGIN CERTIFICATE-----";
const END: &str = "-----END CERTIFICATE-----";

/// Trusted certificates. Each vouches for every authority below it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TimestampRoots {
    pub(super) certificates: Vec<Certificate>,
}

impl TimestampRoots {
    /// The largest file that [`TimestampRoots::parse`] takes.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads every certificate in a PEM file, or one certificate as DER.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let file = file.as_ref();
        if file.len() > Self::MAX_BYTES {
            return Err(Error::InvalidKey(format!("a file of roots may have at most {} bytes", Self::MAX_BYTES)));
        }
        if let Ok(only) = Certificate::parse(file) {
            return Ok(Self { certificates: vec![only] });
        }
        let text = encoding_rs::UTF_8.decode(file).0;
        let read = |(index, block)| {
            from_pem(block).ok_or_else(|| Error::InvalidKey(format!("certificate {} is damaged", index + 1)))
        };
        let certificates: Vec<_> = text.split(BEGIN).skip(1).enumerate().map(read).collect::<Result<_, _>>()?;
        if certificates.is_empty() {
            return Err(Error::InvalidKey(format!("expected certificates as PEM ({BEGIN}), or one as DER")));
        }
        Ok(Self { certificates })
    }

    /// Trusts those too.
    pub fn merge(&mut self, others: Self) {
        self.certificates.extend(others.certificates);
    }

    /// `sha256:` and the SHA-256 of each.
    pub fn fingerprints(&self) -> Vec<String> {
        self.certificates.iter().map(|root| Digest::of(&root.der).labelled()).collect()
    }

    /// Whether none is trusted, so that no stamp can be valid.
    pub fn is_empty(&self) -> bool {
        self.certificates.is_empty()
    }
}

fn from_pem(block: &str) -> Option<Certificate> {
    let base64: String = block.split_once(END)?.0.split_whitespace().collect();
    Certificate::parse(&STANDARD.decode(base64).ok()?).ok()
}
