//! The flags that say whom to trust.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use counterfoil::{Keys, Options, parse_approver_keys};

use crate::files::read_at_most;

/// Past the core's limit for a key file, so that the core refuses a larger one without its being read whole.
const KEY_FILE_READ_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
pub struct KeyArgs {
    /// A file of the gateway's public keys: PEM, DER, JWK, AWS KMS, Parmana's JSON, a map of id to PEM, or a trust
    /// file. A key that has no id is tried for every signature, unless ID= gives it one
    #[arg(long, value_name = "[ID=]FILE", help_heading = "Keys")]
    key: Vec<PathBuf>,
    /// A trust file, which lists keys and the dates between which each is trusted
    #[arg(long, value_name = "FILE", help_heading = "Keys")]
    trust: Vec<PathBuf>,
    /// Refuse to run unless every key has one of these fingerprints
    #[arg(long, value_name = "sha256:HEX", help_heading = "Keys")]
    fingerprint: Vec<String>,
    /// The public keys of people who approve requests: Parmana's list of them, or one APPROVER's keys in any form
    /// that --key takes
    #[arg(long, value_name = "[APPROVER=]FILE", help_heading = "Keys")]
    approver_key: Vec<PathBuf>,
}

pub struct LoadedKeys<'a> {
    pub keys: Keys,
    /// Every file that was read, the approvers' included.
    pub files: Vec<&'a Path>,
}

impl KeyArgs {
    /// Loads the flags' keys and those of the `ID=FILE` operands. Approvers' keys go into `options`.
    pub fn load<'a>(
        &'a self,
        operands: &[(Option<&'a str>, &'a Path)],
        options: &mut Options,
    ) -> anyhow::Result<LoadedKeys<'a>> {
        let mut key_files = self.key.iter().map(|argument| split_id(argument)).collect::<Result<Vec<_>, _>>()?;
        key_files.extend(operands);
        let (mut keys, mut files) = (Keys::default(), Vec::new());
        for (id, path) in key_files {
            keys.add(id, read_key_file(path)?).with_context(|| unusable(path))?;
            files.push(path);
        }
        for path in &self.trust {
            keys.merge(Keys::from_trust_file(read_key_file(path)?).with_context(|| unusable(path))?);
            files.push(path);
        }
        if !self.fingerprint.is_empty() {
            keys.require_fingerprints(&self.fingerprint)?;
        }
        for argument in &self.approver_key {
            let (approver, path) = split_id(argument)?;
            add_approver_keys(options, approver, &read_key_file(path)?).with_context(|| unusable(path))?;
            files.push(path);
        }
        Ok(LoadedKeys { keys, files })
    }
}

fn add_approver_keys(options: &mut Options, approver: Option<&str>, file: &[u8]) -> anyhow::Result<()> {
    if let Some(approver) = approver {
        return Ok(options.approver_keys.entry(approver.to_owned()).or_default().add(None, file)?);
    }
    let published =
        parse_approver_keys(file).context("--approver-key takes APPROVER=FILE, or a FILE that names the approvers")?;
    for (approver, keys) in published {
        options.approver_keys.entry(approver).or_default().merge(keys);
    }
    Ok(())
}

/// Splits `ID=FILE`, unless the whole of it names a file, as `day=2026-10-05/records.json` may. Whoever supplied the
/// evidence chose its file names, so where both readings exist neither is taken: that could let them pick the key.
pub fn split_id(argument: &Path) -> anyhow::Result<(Option<&str>, &Path)> {
    match argument.to_str().and_then(|text| text.split_once('=')).map(|(id, path)| (id, Path::new(path))) {
        Some((id, path)) if argument.symlink_metadata().is_err() => Ok((Some(id), path)),
        Some((_, path)) if path.exists() && !path.is_dir() || path == "-" => {
            bail!("{} is both a path and ID=FILE. Rename that file, or run from another folder", argument.display())
        }
        _ => Ok((None, argument)),
    }
}

pub fn read_key_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_at_most(path, KEY_FILE_READ_BYTES)
}

pub fn unusable(path: &Path) -> String {
    format!("cannot use the keys in {}", path.display())
}
