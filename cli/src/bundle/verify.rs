//! `counterfoil bundle verify`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::Verdict;
use counterfoil::bundle::{self, BundleReport, Comparison, EntryKind, Expected, Folder};

use crate::output::{self, Safe};

#[derive(clap::Args)]
pub struct Args {
    /// The bundle's folder
    dir: PathBuf,
    /// The manifest's digest, which you got by another channel than the bundle
    #[arg(long, value_name = "sha256:HEX", value_parser = typed_digest)]
    manifest_digest: Option<String>,
    /// The key's fingerprint, which you got by another channel than the bundle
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
    let folder = OnDisk::list(&args.dir).with_context(|| format!("cannot read {}", args.dir.display()))?;
    let mut expected = Expected::default();
    expected.manifest_digest.clone_from(&args.manifest_digest);
    expected.fingerprint.clone_from(&args.fingerprint);
    let report = bundle::verify(&folder, &expected)?;

    let mut out = output::for_people();
    write_report(&mut out, &report)?;
    if report.is_valid() && args.manifest_digest.is_none() {
        writeln!(out, "A manifest cannot vouch for itself: whoever changed a file could have changed it too.")?;
    }
    out.flush()?;
    Ok(report.is_valid())
}

fn write_report(out: &mut impl Write, report: &BundleReport) -> io::Result<()> {
    let (mut facts, mut mismatches) = (Vec::new(), Vec::new());
    for (name, flag, comparison) in [
        ("Manifest digest", "--manifest-digest", &report.manifest_digest),
        ("Key fingerprint", "--fingerprint", &report.fingerprint),
    ] {
        let Some(Comparison { found, is_as_expected, .. }) = comparison else { continue };
        match is_as_expected {
            None => facts.push(format!("{name}: {found}, not compared: no {flag} was given")),
            Some(true) => facts.push(format!("{name}: {found}, as expected")),
            Some(false) => mismatches.push(format!("{name}: {found}, which is not the one given by {flag}")),
        }
    }
    if let Some(manifest) = &report.manifest {
        facts.push(format!("Verifier: version {} for {}", manifest.verifier_version, manifest.platform));
    }
    match report.is_valid() {
        true => writeln!(out, "{}  The bundle's files match its manifest.", output::headline(Verdict::Valid))?,
        false => writeln!(out, "{}  Do not use this bundle.", output::headline(Verdict::Invalid))?,
    }
    mismatches.iter().chain(&report.faults).try_for_each(|fault| writeln!(out, "  error: {}", Safe(fault)))?;
    facts.iter().try_for_each(|fact| writeln!(out, "  {}", Safe(fact)))
}

struct OnDisk<'a> {
    path: &'a Path,
    entries: BTreeMap<OsString, EntryKind>,
}

impl<'a> OnDisk<'a> {
    fn list(path: &'a Path) -> io::Result<Self> {
        let mut entries = BTreeMap::new();
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let kind = if entry.file_type()?.is_file() { EntryKind::File } else { EntryKind::Other };
            entries.insert(entry.file_name(), kind);
        }
        Ok(Self { path, entries })
    }
}

impl Folder for OnDisk<'_> {
    fn entries(&self) -> &BTreeMap<OsString, EntryKind> {
        &self.entries
    }

    fn open(&self, name: &str) -> io::Result<impl Read> {
        File::open(self.path.join(name))
    }

    fn location(&self, name: &str) -> String {
        self.path.join(name).display().to_string()
    }
}
