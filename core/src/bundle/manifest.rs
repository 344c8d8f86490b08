//! A bundle's files, and the two of them that describe the others.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};

use serde::{Deserialize, Serialize};

use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Hasher;
use crate::error::Error;
use crate::trust::keys::Keys;

pub(super) const FORMAT: &str = "reviewer-bundle/1";
/// The name of the [`Manifest`].
pub const MANIFEST: &str = "manifest.json";
/// The name of the reviewer's instructions.
pub const PROCEDURE: &str = "PROCEDURE.md";
/// The name of an export's JSON Schema.
pub const SCHEMA: &str = "export.schema.json";
/// The name of the key that verifies exports.
pub const PUBLIC_KEY: &str = "trusted-public-key.pem";
/// The name of the [`KeyStatement`].
pub const KEY_STATEMENT: &str = "verification-key.json";

/// The list of a bundle's other files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub(super) format: String,
    /// The name of the executable among the files.
    pub verifier: String,
    /// That executable's version.
    pub verifier_version: String,
    /// What it runs on, such as `linux-x86_64`.
    pub platform: String,
    /// The [`digest`] of each file, by name.
    pub files: BTreeMap<String, String>,
}

impl Manifest {
    /// One in the current format.
    pub fn new(verifier: String, verifier_version: String, platform: String, files: BTreeMap<String, String>) -> Self {
        Self { format: FORMAT.to_owned(), verifier, verifier_version, platform, files }
    }
}

/// Which key a bundle holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KeyStatement {
    /// Always Ed25519.
    pub algorithm: Algorithm,
    /// The key's fingerprint.
    pub key_id: String,
}

impl KeyStatement {
    /// A trust file is refused, since a bundle would drop its rules.
    pub fn of(keys: &Keys) -> Result<Self, Error> {
        match keys.list().as_slice() {
            [key] if key.key_id.is_none() && key.algorithm == Algorithm::Ed25519 => {
                Ok(Self { algorithm: key.algorithm, key_id: key.fingerprint.clone() })
            }
            _ => Err(Error::InvalidKey("a bundle takes the PEM of one Ed25519 public key".into())),
        }
    }
}

/// `sha256:` and the SHA-256 of all that `reader` gives.
pub fn digest(reader: impl Read) -> io::Result<String> {
    let (mut reader, mut hasher) = (BufReader::new(reader), Hasher::default());
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hasher.finish().labelled())
}
