//! `counterfoil audit`: a whole set of evidence, and a result to hand over.

mod chain_picture;
mod heads_file;
mod page;
mod summary;

use std::io::Write;
use std::path::{Path, PathBuf};

use counterfoil::{AuditOptions, AuditReport, Options};

use crate::args::EvidenceArgs;
use crate::destinations::{self, Destination};
use crate::{output, policies};
use heads_file::{HeadsFile, read_heads};

/// About three million chains.
const MAX_HEADS_BYTES: usize = 512 << 20;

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
    /// The most bytes in a file of saved heads
    #[arg(long, value_name = "BYTES", help_heading = "Limits", default_value_t = MAX_HEADS_BYTES)]
    max_heads_bytes: usize,
}

pub fn run(args: Args) -> anyhow::Result<bool> {
    let mut options = AuditOptions::default();
    options.complete = args.complete;
    options.accept_starts = args.accept_starts;
    options.allow_unsigned = args.allow_unsigned;
    options.keep_detail = args.html.is_some();
    options.heads = args.heads.as_deref().map(|path| read_heads(path, args.max_heads_bytes)).transpose()?;
    let limits = args.evidence.limits();
    let loaded = args.policies.as_deref().map(|path| policies::load(path, &limits)).transpose()?.unwrap_or_default();
    options.policies = loaded.policies;

    let page = args.html.as_deref().map(Destination::page);
    let new_heads = args.save_heads.as_deref().map(|path| HeadsFile::at(path, args.max_heads_bytes)).transpose()?;
    let outputs: Vec<Destination> = page.into_iter().chain(new_heads.as_ref().map(HeadsFile::destination)).collect();
    let side_files = args.heads.iter().chain(&loaded.files).map(PathBuf::as_path);
    let own_files: Vec<&Path> = side_files.chain(outputs.iter().filter_map(Destination::earlier_output)).collect();
    let (verifier, evidence) = args.evidence.open(Options::default(), &own_files)?;
    destinations::check(&outputs, |file| evidence.reads(file))?;

    let mut report = verifier.audit_inputs(evidence.digested_inputs(), &options)?;
    evidence.progress.finish_and_clear();
    report.skipped = evidence.skipped();
    if let Some(path) = &args.html {
        output::write_file(path, |file| page::write(file, &report))?;
    }
    print(&report, args.json)?;
    // Last, so that the heads never move on past a result that nobody received.
    if let Some(file) = new_heads {
        file.save(report.heads.as_ref())?;
    }
    Ok(report.valid)
}

fn print(report: &AuditReport, as_json: bool) -> std::io::Result<()> {
    if as_json {
        let mut out = output::for_programs();
        output::write_json(&mut out, report, true)?;
        out.flush()
    } else {
        let mut out = output::for_people();
        summary::write(&mut out, report)?;
        out.flush()
    }
}
