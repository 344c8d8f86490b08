//! `counterfoil verify`: each item on its own, in a stream.

mod caveats;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::{Kind, Options, Reading, Report, Verifier};

use crate::args::EvidenceArgs;
use crate::evidence::Evidence;
use crate::{config, output, policies};
use counterfoil_presentation::omissions::Omissions;
use summary::Summary;

#[derive(clap::Args)]
pub struct Args {
    /// Check only each Trust Record's own hash and signatures, and not the authorization, executions, approvals,
    /// receipts and anchor inside it. It has no effect with --policies or --approver-key
    #[arg(long, overrides_with = "deep")]
    no_deep: bool,
    /// Undo an earlier --no-deep
    #[arg(long, overrides_with = "no_deep")]
    deep: bool,
    /// The policies, by which each decision is made again and its approvals are judged: a folder of
    /// <name>/<version>/policy.json, or the file that collect-script exports
    #[arg(long, value_name = "PATH")]
    policies: Option<PathBuf>,
    /// Require this signed value, such as /transaction/intent/target='"orders/1042"'
    #[arg(long, value_name = "POINTER=JSON")]
    expect: Vec<String>,
    /// Require this kind, such as trust_record
    #[arg(long, value_name = "KIND")]
    expect_kind: Option<Kind>,
    /// Treat findings with this code as errors. Give `warning` for all warnings
    #[arg(long, value_name = "warning|CODE")]
    fail_on: Vec<String>,
    /// Print one report a line, in input order
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    evidence: EvidenceArgs,
}

pub fn run(args: Args) -> anyhow::Result<bool> {
    let mut options = Options::default();
    options.no_deep = args.no_deep;
    options.fail_on = args.fail_on;
    options.expect.kind = args.expect_kind;
    for expectation in &args.expect {
        let (pointer, json) = expectation.split_once('=').context("--expect takes POINTER=JSON")?;
        options.expect.values.push((pointer.to_owned(), json.to_owned()));
    }
    let limits = args.evidence.limits();
    let loaded = args.policies.as_deref().map(|path| policies::load(path, &limits)).transpose()?.unwrap_or_default();
    options.policies = loaded.policies;
    let own_files: Vec<&Path> = loaded.files.iter().map(PathBuf::as_path).collect();
    let (verifier, mut evidence) = args.evidence.open(options, &own_files)?;
    let prints_while_reading = args.json || evidence.is_live();
    if prints_while_reading && io::stdout().is_terminal() {
        evidence.progress = indicatif::ProgressBar::hidden();
    }
    let tally = if args.json { print_lines(&verifier, &evidence)? } else { print_summary(&verifier, &evidence)? };
    ensure!(tally.unreadable == 0, "{} could not be read", output::counted(tally.unreadable, "file"));
    Ok(tally.all_valid)
}

fn print_lines(verifier: &Verifier, evidence: &Evidence) -> io::Result<Tally> {
    let (mut out, is_live) = (output::for_programs(), evidence.is_live());
    let tally = for_each_report(verifier, evidence, |report| {
        output::write_json(&mut out, &report, false)?;
        // Whoever feeds a pipe may be waiting for each answer.
        if is_live { out.flush() } else { Ok(()) }
    })?;
    out.flush()?;
    tally.omissions.lines().into_iter().chain(config::remark()).for_each(output::complain);
    Ok(tally)
}

fn print_summary(verifier: &Verifier, evidence: &Evidence) -> io::Result<Tally> {
    let (mut out, mut summary) = (output::for_people(), Summary::new(evidence.is_live()));
    let tally = for_each_report(verifier, evidence, |report| summary.add(&mut out, verifier, report))?;
    summary.write(&mut out, tally.unreadable, &tally.omissions)?;
    output::write_paragraph(&mut out, config::remark().as_slice())?;
    out.flush()?;
    Ok(tally)
}

struct Tally {
    all_valid: bool,
    unreadable: usize,
    omissions: Omissions,
}

/// Hands over at least one report, and goes on past a file that cannot be read.
fn for_each_report(
    verifier: &Verifier,
    evidence: &Evidence,
    mut each: impl FnMut(Report) -> io::Result<()>,
) -> io::Result<Tally> {
    let mut tally = Tally { all_valid: true, unreadable: 0, omissions: Omissions::default() };
    let (mut any, mut written) = (false, Ok(()));
    verifier.verify_inputs(evidence.inputs(), |reading| {
        match reading {
            Reading::Report(report) => {
                (any, tally.all_valid) = (true, tally.all_valid && report.valid);
                written = each(*report);
            }
            Reading::Empty(source) => tally.omissions.empty.push(source),
            Reading::Unreadable(error) => {
                tally.unreadable += 1;
                evidence.progress.suspend(|| output::complain(error));
            }
            _ => written = Err(io::Error::other("an input gave a result that this command does not know")),
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    evidence.progress.finish_and_clear();
    written?;
    if !any {
        tally.all_valid = false;
        each(Report::nothing_verified())?;
    }
    tally.omissions.skipped = evidence.skipped();
    Ok(tally)
}
