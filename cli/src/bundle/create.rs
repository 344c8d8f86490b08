//! `counterfoil bundle create`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::Keys;

use super::{FORMAT, KEY_STATEMENT, KeyStatement, MANIFEST, Manifest, PROCEDURE, PUBLIC_KEY, SCHEMA, file_digest};
use crate::args;
use crate::output::{self, Safe};

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    /// The PEM of the Ed25519 public key that verifies your exports
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let (folder, unusable) = (&args.dir, || args::unusable(&args.key));
    let keys = Keys::parse(args::read_key_file(&args.key)?).with_context(unusable)?;
    let key = KeyStatement::of(&keys).with_context(unusable)?;
    // Written afresh, so that nothing else in the key's file goes to the reviewer.
    let pem = keys.to_pems().concat();
    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let is_empty = entries.with_context(|| format!("cannot write {}", folder.display()))?.next().is_none();
    ensure!(is_empty, "{} is not empty, and a bundle holds nothing but its own files", folder.display());

    let verifier = format!("counterfoil{EXE_SUFFIX}");
    let copied = std::env::current_exe().and_then(|executable| fs::copy(executable, folder.join(&verifier)));
    copied.with_context(|| format!("cannot copy this executable to {}", folder.display()))?;
    for (name, bytes) in [
        (PROCEDURE, include_bytes!("../../assets/PROCEDURE.md").as_slice()),
        (SCHEMA, include_bytes!("../../assets/export.schema.json")),
        (PUBLIC_KEY, pem.as_bytes()),
    ] {
        output::write_file(&folder.join(name), |file| file.write_all(bytes))?;
    }
    write_json(&folder.join(KEY_STATEMENT), &key)?;
    let names = [verifier.as_str(), PROCEDURE, SCHEMA, PUBLIC_KEY, KEY_STATEMENT];
    let files = names.iter().map(|name| Ok((name.to_string(), file_digest(&folder.join(name))?)));
    let manifest = Manifest {
        format: FORMAT.into(),
        files: files.collect::<anyhow::Result<_>>()?,
        verifier,
        verifier_version: env!("CARGO_PKG_VERSION").into(),
        platform: format!("{OS}-{ARCH}"),
    };
    // Last, so that an unfinished bundle has none.
    write_json(&folder.join(MANIFEST), &manifest)?;

    let mut out = output::for_people();
    writeln!(out, "Created a bundle for {} in {}.", manifest.platform, Safe(folder.display()))?;
    writeln!(out, "  Manifest digest: {}", file_digest(&folder.join(MANIFEST))?)?;
    writeln!(out, "  Key fingerprint: {}", key.key_id)?;
    writeln!(out, "Send those two to the reviewer by another channel than the bundle and the export.")?;
    out.flush()?;
    Ok(true)
}

fn write_json(path: &Path, value: &impl serde::Serialize) -> anyhow::Result<()> {
    output::write_file(path, |mut file| output::write_json(&mut file, value, true))
}
