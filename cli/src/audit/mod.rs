//! `counterfoil audit`: a whole set of evidence, and a result to hand over.

mod chain_picture;
mod page;
mod summary;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::{AuditOptions, Heads, Options};

use crate::args::{self, EvidenceArgs};
use crate::{output, policies};

#[derive(clap::Args)]
pub struct Args {
    /// Compare every <name>/<version>/policy.json in this folder with its latest approval
    #[arg(long, value_name = "DIR")]
    policies: Option<PathBuf>,
    /// The chain heads that an earlier audit saved
    #[arg(long, value_name = "FILE")]
    heads: Option<PathBuf>,
    /// Save the chain heads, if the audit passes
    #[arg(long, value_name = "FILE")]
    save_heads: Option<PathBuf>,
    /// The input is the whole history, so a chain that has a saved head must be in it
    #[arg(long)]
    complete: bool,
    /// Only warn of a chain that lacks its start, for a first audit of recent rows
    #[arg(long)]
    accept_starts: bool,
    /// Only warn of unsigned audit events, except a caller's row that follows a signed one
    #[arg(long)]
    allow_unsigned: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the result as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    evidence: EvidenceArgs,
}

pub fn run(args: Args) -> anyhow::Result<bool> {
    let mut options = AuditOptions::default();
    options.complete = args.complete;
    options.accept_starts = args.accept_starts;
    options.allow_unsigned = args.allow_unsigned;
    options.keep_detail = args.html.is_some();
    if let Some(path) = &args.heads {
        options.heads =
            Some(Heads::parse(args::read_at_most(path, usize::MAX)?).with_context(|| path.display().to_string())?);
    }
    let limits = args.evidence.limits();
    let loaded = args.policies.as_deref().map(|path| policies::load(path, &limits)).transpose()?.unwrap_or_default();
    options.policies = loaded.policies;
    // A file that is merely about to be overwritten is still evidence, unless it is a heads file.
    let is_heads = |path: &&PathBuf| args::read_at_most(path, usize::MAX).is_ok_and(|json| Heads::parse(json).is_ok());
    let old_heads = args.save_heads.as_ref().filter(|path| path.is_file()).filter(is_heads);
    let own_files: Vec<&Path> = args.heads.iter().chain(old_heads).chain(&loaded.files).map(PathBuf::as_path).collect();
    let (verifier, evidence) = args.evidence.open(Options::default(), &own_files)?;
    ensure!(args.html.is_none() || args.html != args.save_heads, "--html and --save-heads name the same file");
    for path in args.html.iter().chain(args.save_heads.iter().filter(|_| old_heads.is_none())) {
        ensure!(!evidence.reads(path), "{} is an input, and will not be overwritten", path.display());
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "cannot write {}: there is no such folder", path.display());
    }

    let mut report = verifier.audit_inputs(evidence.inputs(), &options)?;
    evidence.progress.finish_and_clear();
    report.skipped = evidence.skipped;
    if let Some(path) = &args.html {
        output::write_file(path, |file| page::write(file, &report))?;
    }
    match (&args.save_heads, &report.heads) {
        (Some(path), Some(heads)) => output::write_file(path, |file| file.write_all(heads.to_json().as_bytes()))?,
        (Some(path), None) => {
            output::complain(format_args!("the audit did not pass, so {} was not written", path.display()))
        }
        (None, _) => {}
    }
    if args.json {
        let mut out = output::for_programs();
        output::write_json(&mut out, &report, true)?;
        out.flush()?;
    } else {
        let mut out = output::for_people();
        summary::write(&mut out, &report)?;
        out.flush()?;
    }
    Ok(report.valid)
}
