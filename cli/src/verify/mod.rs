//! `counterfoil verify`: each item on its own, in a stream.

mod summary;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use anyhow::{Context, ensure};
use counterfoil::{Kind, Options, Report, Verifier};

use crate::args::EvidenceArgs;
use crate::files::Evidence;
use crate::output;
use summary::Summary;

#[derive(clap::Args)]
pub struct Args {
    /// Also check the evidence inside Trust Records: authorization, executions, receipts and anchor
    #[arg(long)]
    deep: bool,
    /// Require this signed value, such as /transaction/intent/target='"orders/1042"'
    #[arg(long, value_name = "POINTER=JSON")]
    expect: Vec<String>,
    /// Require this kind, such as trust_record
    #[arg(long, value_name = "KIND")]
    expect_kind: Option<Kind>,
    /// Print one report a line, in input order
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    evidence: EvidenceArgs,
}

pub fn run(args: Args) -> anyhow::Result<bool> {
    let mut options = Options::default();
    options.deep = args.deep;
    options.expect.kind = args.expect_kind;
    for expectation in &args.expect {
        let (pointer, json) = expectation.split_once('=').context("--expect takes POINTER=JSON")?;
        options.expect.values.push((pointer.to_owned(), json.to_owned()));
    }
    let (verifier, mut evidence) = args.evidence.open(options, &[])?;
    let tally = if args.json {
        if io::stdout().is_terminal() {
            evidence.progress = indicatif::ProgressBar::hidden();
        }
        // Whoever feeds a pipe may be waiting for each answer.
        let is_live = evidence.files.iter().any(|path| path == "-" || !path.is_file());
        let mut out = output::for_programs();
        let tally = for_each_report(&verifier, &evidence, |report| {
            output::write_json(&mut out, &report, false)?;
            if is_live { out.flush() } else { Ok(()) }
        })?;
        out.flush()?;
        tally
    } else {
        let mut summary = Summary::default();
        let tally = for_each_report(&verifier, &evidence, |report| {
            summary.add(report);
            Ok(())
        })?;
        let mut out = output::for_people();
        summary.write(&mut out, tally.unreadable, evidence.skipped.len())?;
        out.flush()?;
        tally
    };
    ensure!(tally.unreadable == 0, "{} could not be read", output::counted(tally.unreadable, "file"));
    Ok(tally.all_valid)
}

struct Tally {
    all_valid: bool,
    unreadable: usize,
}

/// Hands over at least one report, and goes on past a file that cannot be read.
fn for_each_report(
    verifier: &Verifier,
    evidence: &Evidence,
    mut each: impl FnMut(Report) -> io::Result<()>,
) -> io::Result<Tally> {
    let mut tally = Tally { all_valid: true, unreadable: 0 };
    let (mut any, mut written) = (false, Ok(()));
    verifier.verify_inputs(evidence.inputs(), |result| {
        match result {
            Ok(report) => {
                (any, tally.all_valid) = (true, tally.all_valid && report.valid);
                written = each(report);
            }
            Err(error) => {
                tally.unreadable += 1;
                evidence.progress.suspend(|| output::complain(error));
            }
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    evidence.progress.finish_and_clear();
    written?;
    if !any {
        tally.all_valid = false;
        each(Report::nothing_verified())?;
    }
    Ok(tally)
}
