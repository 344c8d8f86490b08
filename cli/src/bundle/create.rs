//! `counterfoil bundle create`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use counterfoil::Keys;
use counterfoil::bundle::{KEY_STATEMENT, KeyStatement, MANIFEST, Manifest, PROCEDURE, PUBLIC_KEY, SCHEMA, digest};

use crate::key_args;
use crate::output::{self, Safe};
use crate::saving::folder;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    /// The PEM of the Ed25519 public key that verifies your exports
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let (folder, unusable) = (&args.dir, || key_args::unusable(&args.key));
    let keys = Keys::parse(key_args::read_key_file(&args.key)?).with_context(unusable)?;
    let key = KeyStatement::of(&keys).with_context(unusable)?;
    // Written afresh, so that nothing else in the key's file goes to the reviewer.
    let pem = keys.to_pems().concat();
    folder::fill(folder, || write_bundle(folder, &pem, &key))?;
    Ok(true)
}

fn write_bundle(folder: &Path, pem: &str, key: &KeyStatement) -> anyhow::Result<()> {
    let verifier = format!("counterfoil{EXE_SUFFIX}");
    let copied = std::env::current_exe().and_then(|executable| fs::copy(executable, folder.join(&verifier)));
    copied.with_context(|| format!("cannot copy this executable to {}", folder.display()))?;
    for (name, bytes) in [
        (PROCEDURE, include_bytes!("../../assets/PROCEDURE.md").as_slice()),
        (SCHEMA, include_bytes!("../../assets/export.schema.json")),
        (PUBLIC_KEY, pem.as_bytes()),
        (KEY_STATEMENT, &to_json(&key)?),
    ] {
        output::write_file(&folder.join(name), |file| file.write_all(bytes))?;
    }
    let names = [verifier.as_str(), PROCEDURE, SCHEMA, PUBLIC_KEY, KEY_STATEMENT];
    let files = names.iter().map(|name| Ok((name.to_string(), file_digest(&folder.join(name))?)));
    let files = files.collect::<anyhow::Result<_>>()?;
    let manifest = Manifest::new(verifier, env!("CARGO_PKG_VERSION").into(), format!("{OS}-{ARCH}"), files);
    let manifest_json = to_json(&manifest)?;

    let mut out = output::for_people();
    writeln!(out, "Created a bundle for {} in {}.", manifest.platform, Safe(folder.display()))?;
    writeln!(out, "  Manifest digest: {}", digest(manifest_json.as_slice())?)?;
    writeln!(out, "  Key fingerprint: {}", key.key_id)?;
    writeln!(out, "Send those two to the reviewer by another channel than the bundle and the export.")?;
    out.flush()?;
    // Last, so that a bundle has none if it is unfinished, or if nobody received its digest.
    output::write_file(&folder.join(MANIFEST), |file| file.write_all(&manifest_json))
}

fn to_json(value: &impl serde::Serialize) -> io::Result<Vec<u8>> {
    let mut json = Vec::new();
    output::write_json(&mut json, value, true).map(|()| json)
}

fn file_digest(path: &Path) -> anyhow::Result<String> {
    File::open(path).and_then(digest).with_context(|| format!("cannot read {}", path.display()))
}
