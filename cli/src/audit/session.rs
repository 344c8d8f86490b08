//! The files around an audit: read and checked before it, and saved after its result has been given.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use counterfoil::{AuditOptions, AuditReport, History, Ledger, Options, Verifier};

use super::accept::read_acceptances;
use super::args::AuditFlags;
use super::heads_file::{HeadsFile, read_heads};
use super::page;
use super::state_file::{StateFile, read_state};
use crate::destinations::{self, Destination};
use crate::evidence::Evidence;
use crate::history::folder;
use crate::{config, output, policies};

/// A command's own files, beside those of the audit's flags.
#[derive(Default)]
pub struct OtherFiles<'a> {
    /// Where to write the audit's page.
    pub page: Option<&'a Path>,
    /// Where the command writes a page of its own.
    pub own_page: Option<&'a Path>,
    pub output: Option<Destination<'a>>,
    pub inputs: &'a [PathBuf],
    /// A folder for someone who may not see the whole audit.
    pub handed_over: Option<&'a Path>,
    /// Otherwise a history is only read.
    pub adds_to_history: bool,
}

pub struct Session<'a> {
    pub evidence: Evidence,
    verifier: Verifier,
    pub options: AuditOptions,
    page: Option<&'a Path>,
    new_heads: Option<HeadsFile<'a>>,
    new_state: Option<StateFile<'a>>,
    /// The history to which this period is to be added.
    history: Option<(&'a Path, History)>,
}

impl<'a> Session<'a> {
    pub fn open(args: &'a AuditFlags, others: OtherFiles<'a>) -> anyhow::Result<Self> {
        let mut options = options(args)?;
        let limits = args.evidence.limits();
        let loaded =
            args.policies.as_deref().map(|path| policies::load(path, &limits)).transpose()?.unwrap_or_default();
        options.policies = loaded.policies;
        options.keep_detail = others.page.is_some();

        let new_heads = args.save_heads.as_deref().map(|path| HeadsFile::at(path, args.max_heads_bytes));
        let new_state = args.save_state.as_deref().map(|path| StateFile::at(path, args.max_state_bytes));
        let outputs = [
            others.page.or(others.own_page).map(Destination::page),
            others.output,
            new_heads.as_ref().map(HeadsFile::destination),
            new_state.as_ref().map(StateFile::destination),
        ];
        let outputs: Vec<Destination> = outputs.into_iter().flatten().collect();
        if let Some(output) = outputs.iter().find(|output| others.handed_over.is_some_and(|it| output.is_in(it))) {
            anyhow::bail!(
                "{} covers every transaction, so it may not be written into the sample's folder",
                output.flag
            );
        }
        if let Some(output) = outputs.iter().find(|output| args.history.as_deref().is_some_and(|it| output.is_in(it))) {
            anyhow::bail!("{} may not be written into the history's folder", output.flag);
        }
        let is_witness = |output: &&Destination| args.evidence.witness.iter().any(|witness| output.is(witness));
        if let Some(output) = outputs.iter().find(is_witness) {
            anyhow::bail!("{} would replace a witness, which can never be made again", output.flag);
        }
        let history =
            args.history.as_deref().map(|dir| open_history(dir, others.adds_to_history, &mut options)).transpose()?;
        let history_files: Vec<PathBuf> =
            args.history.iter().flat_map(|dir| dir.read_dir()).flatten().flatten().map(|file| file.path()).collect();
        let side_files =
            [&args.heads, &args.state, &args.accepted].into_iter().flatten().chain(&loaded.files).chain(&history_files);
        let earlier_outputs = outputs.iter().filter_map(Destination::earlier_output);
        let own_files: Vec<&Path> =
            side_files.chain(others.inputs).map(PathBuf::as_path).chain(earlier_outputs).collect();
        let (verifier, evidence) = args.evidence.open(Options::default(), &own_files)?;
        destinations::check(&outputs, |file| evidence.reads(file))?;
        let history = args.history.as_deref().zip(history).filter(|_| others.adds_to_history);
        Ok(Self { evidence, verifier, options, page: others.page, new_heads, new_state, history })
    }

    pub fn audit(&self) -> anyhow::Result<AuditReport> {
        let mut report = self.verifier.audit_inputs(self.evidence.digested_inputs(), &self.options)?;
        self.evidence.progress.finish_and_clear();
        report.skipped = self.evidence.skipped();
        Ok(report)
    }

    /// Also writes the audit's page, if one was asked for.
    pub fn ledger(&self) -> anyhow::Result<Ledger> {
        let mut ledger = self.verifier.ledger_inputs(self.evidence.digested_inputs(), &self.options)?;
        self.evidence.progress.finish_and_clear();
        ledger.set_skipped(self.evidence.skipped());
        if let Some(path) = self.page {
            output::write_file(path, |file| page::write(file, &ledger))?;
        }
        Ok(ledger)
    }

    /// Call it last, so that no state or heads move on past a result that nobody received. Gives whether the audit passed.
    pub fn close(self, report: &AuditReport) -> anyhow::Result<bool> {
        if let Some((dir, mut history)) = self.history {
            if report.state.is_some() {
                let now = jiff::Timestamp::try_from(SystemTime::now())?;
                history.add(report, &now.to_string()).with_context(|| dir.display().to_string())?;
            } else {
                output::complain(format_args!("nothing was valid, so no period was added to {}", dir.display()));
            }
        }
        self.new_state.map_or(Ok(()), |file| file.save(report))?;
        self.new_heads.map_or(Ok(()), |file| file.save(report))?;
        Ok(report.valid)
    }
}

/// Makes the history the audit's state. It stays locked for as long as that is held.
fn open_history(dir: &Path, adds_period: bool, options: &mut AuditOptions) -> anyhow::Result<History> {
    let mut history = if adds_period { folder::open_to_change(dir) } else { folder::open_to_read(dir) }?;
    if let Some(state) = options.state.take() {
        history.start_from(state).with_context(|| format!("--state cannot be used with {}", dir.display()))?;
    }
    ensure!(adds_period || !history.is_empty(), "{} holds no period of a history", dir.display());
    if adds_period {
        output::will_save(dir);
    }
    (options.state, options.save_state) = (Some(history.state()), adds_period);
    Ok(history)
}

fn options(args: &AuditFlags) -> anyhow::Result<AuditOptions> {
    let mut options = AuditOptions::default();
    options.complete = args.complete;
    options.requires_approved_policies = true;
    options.accept_starts = args.accept_starts;
    options.allow_unsigned = args.allow_unsigned;
    options.fail_on = args.fail_on.clone();
    options.keep_heads = args.save_heads.is_some();
    options.save_state = args.save_state.is_some();
    options.grace = args.grace;
    options.config_sha256 = config::sha256();
    options.heads = args.heads.as_deref().map(|path| read_heads(path, args.max_heads_bytes)).transpose()?;
    options.state = args.state.as_deref().map(|path| read_state(path, args.max_state_bytes)).transpose()?;
    options.accepted = args.accepted.as_deref().map(read_acceptances).transpose()?.unwrap_or_default();
    Ok(options)
}
