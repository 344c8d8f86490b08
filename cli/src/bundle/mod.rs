//! `counterfoil bundle`: the folder that lets a reviewer check exports with nothing installed.

mod create;
mod verify;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, bail};
use counterfoil::{Algorithm, Keys};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const FORMAT: &str = "reviewer-bundle/1";
const MANIFEST: &str = "manifest.json";
const PROCEDURE: &str = "PROCEDURE.md";
const SCHEMA: &str = "export.schema.json";
const PUBLIC_KEY: &str = "trusted-public-key.pem";
const KEY_STATEMENT: &str = "verification-key.json";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the procedure, the schema, this executable, a public key and their manifest into a new folder
    Create(create::Args),
    /// Check a bundle's files against its manifest, and the manifest and key against what you were told
    Verify(verify::Args),
}

pub fn run(command: &Command) -> anyhow::Result<bool> {
    match command {
        Command::Create(args) => create::run(args),
        Command::Verify(args) => verify::run(args),
    }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: String,
    /// The name of the executable among the files.
    verifier: String,
    verifier_version: String,
    /// What the executable runs on, such as `linux-x86_64`.
    platform: String,
    files: BTreeMap<String, String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct KeyStatement {
    algorithm: Algorithm,
    key_id: String,
}

impl KeyStatement {
    /// A trust file is refused, since a bundle would drop its rules.
    fn of(keys: &Keys) -> anyhow::Result<Self> {
        match keys.list().as_slice() {
            [key] if key.key_id.is_none() && key.algorithm == Algorithm::Ed25519 => {
                Ok(Self { algorithm: key.algorithm, key_id: key.fingerprint.clone() })
            }
            _ => bail!("a bundle takes the PEM of one Ed25519 public key"),
        }
    }
}

/// `sha256:` and the SHA-256 of all that `reader` gives.
fn digest(reader: impl Read) -> io::Result<String> {
    let (mut reader, mut hasher) = (BufReader::new(reader), Sha256::new());
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hasher.finalize().iter().fold("sha256:".to_owned(), |hex, byte| hex + &format!("{byte:02x}")))
}

fn file_digest(path: &Path) -> anyhow::Result<String> {
    File::open(path).and_then(digest).with_context(|| format!("cannot read {}", path.display()))
}
