//! The flags that say whom to trust.

use std::path::{Path, PathBuf};

use anyhow::Context;
use counterfoil::{Keys, Options, parse_approver_keys};

use crate::args::{read_key_file, split_id, unusable};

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
    /// that --key takes. Implies --deep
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
