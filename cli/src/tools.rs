//! The small commands: `fingerprint`, `canonical` and `completions`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use counterfoil::{Error, Keys};

use crate::args::LimitArgs;
use crate::output::{self, Safe};
use crate::{files, key_args};

#[derive(clap::Args)]
pub struct FingerprintArgs {
    /// Keys in any form that --key takes; - for standard input
    key: PathBuf,
}

/// A lone key's fingerprint is printed bare, so that it can be passed to `--fingerprint`.
pub fn fingerprint(args: &FingerprintArgs) -> anyhow::Result<bool> {
    let keys = Keys::parse(key_args::read_key_file(&args.key)?).with_context(|| key_args::unusable(&args.key))?.list();
    ensure!(!keys.is_empty(), "{} holds no key", args.key.display());
    let mut out = output::for_programs();
    for key in &keys {
        match key.key_id.as_ref().filter(|_| keys.len() > 1) {
            Some(id) => writeln!(out, "{}  {}", key.fingerprint, Safe(id))?,
            None => writeln!(out, "{}", key.fingerprint)?,
        }
    }
    out.flush()?;
    Ok(true)
}

#[derive(clap::Args)]
pub struct CanonicalArgs {
    /// One JSON value; - for standard input
    file: PathBuf,
    #[command(flatten)]
    limits: LimitArgs,
}

/// To a pipe or file it writes the exact bytes and no line break, so that they can be hashed.
pub fn canonical(args: &CanonicalArgs) -> anyhow::Result<bool> {
    let limits = args.limits.limits();
    let canonical = match counterfoil::binding::canonicalize_within(
        files::read_at_most(&args.file, limits.max_export_bytes)?,
        &limits,
    ) {
        Err(Error::InvalidJson { cause, message }) => {
            output::complain(format_args!("{}: {cause}: {message}", args.file.display()));
            return Ok(false);
        }
        result => result?,
    };
    let mut out = io::stdout().lock();
    match out.is_terminal() {
        true => writeln!(out, "{}", Safe(canonical))?,
        false => out.write_all(canonical.as_bytes())?,
    }
    out.flush()?;
    Ok(true)
}

#[derive(clap::Args)]
pub struct CompletionArgs {
    shell: clap_complete::Shell,
}

pub fn completions(args: &CompletionArgs, mut command: clap::Command) -> anyhow::Result<bool> {
    // The generator panics if a write fails, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "counterfoil", &mut script);
    io::stdout().write_all(&script)?;
    Ok(true)
}
