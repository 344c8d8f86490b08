//! `counterfoil bundle verify`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, FileType};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::{Keys, Verdict};
use serde::de::DeserializeOwned;

use super::{FORMAT, KEY_STATEMENT, KeyStatement, MANIFEST, Manifest, PROCEDURE, PUBLIC_KEY, SCHEMA};
use super::{digest, file_digest};
use crate::args;
use crate::output::{self, Safe};

/// For the manifest and the two key files.
const MAX_SMALL_FILE_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The bundle's folder
    dir: PathBuf,
    /// The manifest's digest, obtained apart from the bundle
    #[arg(long, value_name = "sha256:HEX", value_parser = typed_digest)]
    manifest_digest: Option<String>,
    /// The key's fingerprint, obtained apart from the bundle
    #[arg(long, value_name = "sha256:HEX", value_parser = typed_digest)]
    fingerprint: Option<String>,
}

fn typed_digest(text: &str) -> anyhow::Result<String> {
    let lowercase = text.trim().to_ascii_lowercase();
    let hex = lowercase.strip_prefix("sha256:").unwrap_or(&lowercase);
    ensure!(hex.len() == 64 && hex.bytes().all(|byte| byte.is_ascii_hexdigit()), "expected 64 hex digits");
    Ok(format!("sha256:{hex}"))
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let bundle = Bundle::list(&args.dir).with_context(|| format!("cannot read {}", args.dir.display()))?;
    let (mut facts, mut faults) = (Vec::new(), Vec::new());
    let mut compare =
        |name: &str, flag: &str, found: anyhow::Result<String>, expected: &Option<String>| match (found, expected) {
            (Err(fault), _) => faults.push(format!("{fault:#}")),
            (Ok(found), None) => facts.push(format!("{name}: {found}, not compared: no {flag} was given")),
            (Ok(found), Some(expected)) if found == *expected => facts.push(format!("{name}: {found}, as expected")),
            (Ok(found), Some(_)) => faults.push(format!("{name}: {found}, which is not the one given by {flag}")),
        };
    let manifest = bundle.read(MANIFEST);
    if let Ok(bytes) = &manifest {
        compare("Manifest digest", "--manifest-digest", Ok(digest(bytes.as_slice())?), &args.manifest_digest);
    }
    compare("Key fingerprint", "--fingerprint", bundle.fingerprint(), &args.fingerprint);
    match manifest.and_then(|bytes| read_manifest(&bytes)) {
        Ok(manifest) => {
            faults.extend(bundle.differences(&manifest)?);
            facts.push(format!("Verifier: version {} for {}", manifest.verifier_version, manifest.platform));
        }
        Err(fault) => faults.push(format!("{fault:#}")),
    }

    let mut out = output::for_people();
    match faults.is_empty() {
        true => writeln!(out, "{}  The bundle's files match its manifest.", output::headline(Verdict::Valid))?,
        false => writeln!(out, "{}  Do not use this bundle.", output::headline(Verdict::Invalid))?,
    }
    faults.iter().try_for_each(|fault| writeln!(out, "  error: {}", Safe(fault)))?;
    facts.iter().try_for_each(|fact| writeln!(out, "  {}", Safe(fact)))?;
    if faults.is_empty() && args.manifest_digest.is_none() {
        writeln!(out, "A manifest cannot vouch for itself: whoever changed a file could have changed it too.")?;
    }
    out.flush()?;
    Ok(faults.is_empty())
}

/// Through the core's parser first, which refuses a repeated name.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> anyhow::Result<T> {
    Ok(serde_json::from_str(&counterfoil::canonicalize(bytes)?)?)
}

fn read_manifest(bytes: &[u8]) -> anyhow::Result<Manifest> {
    let manifest: Manifest = parse(bytes).with_context(|| format!("{MANIFEST} is not in the format {FORMAT}"))?;
    ensure!(manifest.format == FORMAT, "{MANIFEST} is not in the format {FORMAT}. A newer verifier may know it");
    Ok(manifest)
}

/// Only the folder's own regular files are ever opened, so no name or link leads out of it.
struct Bundle<'a> {
    folder: &'a Path,
    entries: BTreeMap<OsString, FileType>,
}

impl<'a> Bundle<'a> {
    fn list(folder: &'a Path) -> io::Result<Self> {
        let entries = fs::read_dir(folder)?.map(|entry| entry.and_then(|it| Ok((it.file_name(), it.file_type()?))));
        Ok(Self { folder, entries: entries.collect::<io::Result<_>>()? })
    }

    fn path_of(&self, name: &str) -> anyhow::Result<PathBuf> {
        let file_type = self.entries.get(OsStr::new(name)).with_context(|| format!("{name} is not in the folder"))?;
        ensure!(file_type.is_file(), "{name} is a link, a folder or something else than a regular file");
        Ok(self.folder.join(name))
    }

    fn read(&self, name: &str) -> anyhow::Result<Vec<u8>> {
        args::read_at_most(&self.path_of(name)?, MAX_SMALL_FILE_BYTES)
    }

    /// That of the PEM itself, once the statement beside it agrees.
    fn fingerprint(&self) -> anyhow::Result<String> {
        let key = self.read(PUBLIC_KEY).and_then(|pem| KeyStatement::of(&Keys::parse(pem)?));
        let key = key.context("the key is unusable")?;
        let stated = self.read(KEY_STATEMENT).and_then(|json| parse::<KeyStatement>(&json));
        ensure!(stated.is_ok_and(|stated| stated == key), "{KEY_STATEMENT} does not name the key in {PUBLIC_KEY}");
        Ok(key.key_id)
    }

    fn differences(&self, manifest: &Manifest) -> anyhow::Result<Vec<String>> {
        let mut faults = Vec::new();
        for (name, listed) in &manifest.files {
            match self.path_of(name) {
                Ok(path) if file_digest(&path)? == *listed => {}
                Ok(_) => faults.push(format!("{name} differs from its digest in the manifest")),
                Err(fault) => faults.push(fault.to_string()),
            }
        }
        let is_listed = |name: &OsStr| name.to_str().is_some_and(|name| manifest.files.contains_key(name));
        for name in self.entries.keys().filter(|name| *name != MANIFEST && !is_listed(name)) {
            faults
                .push(format!("{} is not in the manifest. Keep exports and notes outside the bundle", name.display()));
        }
        for name in [manifest.verifier.as_str(), PROCEDURE, SCHEMA] {
            if !manifest.files.contains_key(name) && !self.entries.contains_key(OsStr::new(name)) {
                faults.push(format!("{name} belongs in every bundle, and this one lacks it"));
            }
        }
        Ok(faults)
    }
}
