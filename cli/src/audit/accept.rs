//! `counterfoil accept`, and the file that it keeps.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use counterfoil::Acceptances;

use crate::files;
use crate::output::{self, Safe, counted};
use crate::saving::kept::{Kept, Update};

#[derive(clap::Args)]
pub struct Args {
    /// The file of acceptances, which is created or added to
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The id of each fault, as an audit printed it
    #[arg(value_name = "FAULT_ID", required = true)]
    faults: Vec<String>,
    /// The person or team that accepts the faults
    #[arg(long, value_name = "NAME")]
    by: String,
    /// Why the faults are accepted
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let path = &args.file;
    ensure!(path != Path::new("-"), "acceptances are kept in a file. Name one");
    let update = Update::begin(path, &[Kept::Acceptances])?;
    let is_new = !path.exists() || path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
    let mut accepted = if is_new { Acceptances::default() } else { read_acceptances(path)? };
    let now = SystemTime::now();
    for fault in &args.faults {
        accepted.accept_at(fault, &args.by, &args.reason, now)?;
    }
    let json = accepted.to_file()?;
    update.finish(|file| file.write_all(json.as_bytes()))?;

    let mut out = output::for_people();
    let (name, total) = (Safe(path.display()), counted(accepted.list().count(), "acceptance"));
    writeln!(out, "{name} holds {total}. Give it to each audit with --accepted.")?;
    out.flush()?;
    Ok(true)
}

pub fn read_acceptances(path: &Path) -> anyhow::Result<Acceptances> {
    Acceptances::parse(files::read_at_most(path, Acceptances::MAX_BYTES)?).with_context(|| path.display().to_string())
}
