//! `counterfoil export`: verify one orchestration export, and review what it records.

mod page;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use counterfoil::{EarlierRoot, Error, ExportOptions, ExportReport, Keys, Payloads};

use crate::args::LimitArgs;
use crate::destinations::{self, Destination};
use crate::file_id::FileId;
use crate::key_args;
use crate::{files, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Verify an export against a trusted key and the ids that you expect, and print the result as JSON
    Verify(Subject),
    /// Verify an export, then show the workflow that it records and what needs explaining
    Review(ReviewArgs),
}

/// The export, and all that the reviewer holds it against.
#[derive(clap::Args)]
pub struct Subject {
    /// The export; - for standard input
    export: PathBuf,
    /// The trusted public key: a PEM, or a trust file that holds it
    key: PathBuf,
    /// The application that you expect. Never copy it from the export
    application_uuid: String,
    /// The orchestration that you expect
    orchestration_uuid: String,
    /// Refuse to run unless the key has this fingerprint
    #[arg(long, value_name = "sha256:HEX")]
    fingerprint: Option<String>,
    /// The through_revision and chain_root of an earlier export, which this one must continue
    #[arg(long, value_name = "REVISION:HASH")]
    earlier_root: Option<EarlierRoot>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// Print the review as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the review as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Include the content: prompts, records, tool arguments and responses, which may be sensitive
    #[arg(long)]
    payloads: bool,
    #[command(flatten)]
    subject: Subject,
}

pub fn run(command: &Command) -> anyhow::Result<bool> {
    match command {
        Command::Verify(subject) => {
            let report = subject.examine(counterfoil::verify_export_offline)?;
            print_json(&report)?;
            Ok(report.valid)
        }
        Command::Review(args) => review(args),
    }
}

fn review(args: &ReviewArgs) -> anyhow::Result<bool> {
    if let Some(path) = &args.html {
        let inputs = [&args.subject.export, &args.subject.key].map(|input| FileId::of_input(input));
        destinations::check(&[Destination::page(path)], |file| inputs.contains(&Some(file)))?;
    }
    let payloads = if args.payloads { Payloads::Shown } else { Payloads::Hidden };
    let review = args.subject.examine(|export, key, application, orchestration, options| {
        counterfoil::review_export_offline(export, key, application, orchestration, options, payloads)
    })?;
    if let Some(path) = &args.html {
        output::write_file(path, |file| page::write(file, &review, payloads))?;
    }
    if args.json {
        print_json(&review)?;
    } else {
        let mut out = output::for_people();
        summary::write(&mut out, &review, payloads)?;
        out.flush()?;
    }
    Ok(review.report.valid)
}

fn print_json(result: &impl serde::Serialize) -> io::Result<()> {
    let mut out = output::for_programs();
    output::write_json(&mut out, result, true)?;
    out.flush()
}

impl Subject {
    fn examine<T: From<ExportReport>>(
        &self,
        call: impl FnOnce(Vec<u8>, &Keys, &str, &str, &ExportOptions) -> Result<T, Error>,
    ) -> anyhow::Result<T> {
        let key = Keys::parse(key_args::read_key_file(&self.key)?).with_context(|| key_args::unusable(&self.key))?;
        let mut options = ExportOptions::default();
        options.fingerprint.clone_from(&self.fingerprint);
        options.earlier_root.clone_from(&self.earlier_root);
        options.limits = self.limits.limits();
        let export = files::read_within(&self.export, options.limits.max_export_bytes);
        Ok(match export.with_context(|| format!("cannot read {}", self.export.display()))? {
            Some(export) => call(export, &key, &self.application_uuid, &self.orchestration_uuid, &options)?,
            None => ExportReport::oversized(&options.limits).into(),
        })
    }
}
