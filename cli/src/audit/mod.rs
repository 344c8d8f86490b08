//! `counterfoil audit`: a whole set of evidence, and a result to hand over.

pub mod accept;
pub mod args;
mod chain_picture;
mod heads_file;
mod page;
mod state_file;
mod summary;
mod wording;

use std::io::Write;
use std::path::{Path, PathBuf};

use counterfoil::{AuditOptions, AuditReport, Options};

use crate::destinations::{self, Destination};
use crate::{output, policies};
use accept::read_acceptances;
use args::Args;
use heads_file::{HeadsFile, read_heads};
use state_file::{StateFile, read_state};

pub fn run(args: Args) -> anyhow::Result<bool> {
    let mut options = options(&args)?;
    let limits = args.evidence.limits();
    let loaded = args.policies.as_deref().map(|path| policies::load(path, &limits)).transpose()?.unwrap_or_default();
    options.policies = loaded.policies;

    let new_heads = args.save_heads.as_deref().map(|path| HeadsFile::at(path, args.max_heads_bytes)).transpose()?;
    let previous_state = args.state.as_deref().zip(options.state.as_ref());
    let new_state = args.save_state.as_deref().map(|path| StateFile::at(path, previous_state)).transpose()?;
    let outputs = [
        args.html.as_deref().map(Destination::page),
        new_heads.as_ref().map(HeadsFile::destination),
        new_state.as_ref().map(StateFile::destination),
    ];
    let outputs: Vec<Destination> = outputs.into_iter().flatten().collect();
    let side_files = [&args.heads, &args.state, &args.accepted].into_iter().flatten().chain(&loaded.files);
    let earlier_outputs = outputs.iter().filter_map(Destination::earlier_output);
    let own_files: Vec<&Path> = side_files.map(PathBuf::as_path).chain(earlier_outputs).collect();
    let (verifier, evidence) = args.evidence.open(Options::default(), &own_files)?;
    destinations::check(&outputs, |file| evidence.reads(file))?;

    let mut report = verifier.audit_inputs(evidence.digested_inputs(), &options)?;
    evidence.progress.finish_and_clear();
    report.skipped = evidence.skipped();
    if let Some(path) = &args.html {
        output::write_file(path, |file| page::write(file, &report))?;
    }
    print(&report, args.json)?;
    // Last, so that neither moves on past a result that nobody received.
    if let Some(file) = new_heads {
        file.save(report.heads.as_ref())?;
    }
    if let Some((file, state)) = new_state.zip(report.state.as_ref()) {
        file.save(state)?;
    }
    Ok(report.valid)
}

fn options(args: &Args) -> anyhow::Result<AuditOptions> {
    let mut options = AuditOptions::default();
    options.complete = args.complete;
    options.accept_starts = args.accept_starts;
    options.allow_unsigned = args.allow_unsigned;
    options.fail_on = args.fail_on.clone();
    options.keep_detail = args.html.is_some();
    options.keep_heads = args.save_heads.is_some();
    options.save_state = args.save_state.is_some();
    options.grace = args.grace;
    options.heads = args.heads.as_deref().map(|path| read_heads(path, args.max_heads_bytes)).transpose()?;
    options.state = args.state.as_deref().map(|path| read_state(path, args.max_state_bytes)).transpose()?;
    options.accepted = args.accepted.as_deref().map(read_acceptances).transpose()?.unwrap_or_default();
    Ok(options)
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
