//! The flags that several commands share, and the verifier and files that they stand for.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use counterfoil::{Limits, Options, State, Verifier, Witness};
use counterfoil_intake::IntakeOptions;

use crate::evidence::{Evidence, Selection};
use crate::exclusions::Exclusions;
use crate::files::read_at_most;
use crate::key_args::{KeyArgs, LoadedKeys, split_id};
use crate::timestamp::load_roots;

/// Over three million transactions.
pub const MAX_STATE_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// The size limit for one record or table row, in bytes
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().max_record_bytes)]
    max_record_bytes: usize,
    /// The size limit for one orchestration export, in bytes
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().max_export_bytes)]
    max_export_bytes: usize,
    /// The limit on how deeply JSON may be nested
    #[arg(long, value_name = "LEVELS", default_value_t = Limits::default().max_depth)]
    max_depth: usize,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.max_record_bytes = self.max_record_bytes;
        limits.max_export_bytes = self.max_export_bytes;
        limits.max_depth = self.max_depth;
        limits
    }
}

/// What to read, whom to trust and on what terms.
#[derive(clap::Args)]
pub struct EvidenceArgs {
    /// The evidence: files, archives, folders, or - for standard input. ID=FILE gives a key, as --key does
    #[arg(value_name = "PATH", required = true)]
    operands: Vec<PathBuf>,
    /// A TOML file whose keys are these long flags, such as trust = "trust.json". Its paths are relative to it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Leave out the files, folders and archive members that match, such as '*.xz'. The result names them
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    #[command(flatten)]
    keys: KeyArgs,
    /// A state that you saved before a key's compromisedFrom. What it saw stays valid
    #[arg(long, value_name = "FILE", help_heading = "Keys")]
    pub witness: Vec<PathBuf>,
    /// Check the timestamp FILE.tsr beside each FILE, trusting every certificate in this one
    #[arg(long, value_name = "PEM", help_heading = "Keys")]
    timestamp_root: Vec<PathBuf>,
    /// Refuse a Trust Record unless it has valid signatures of both algorithms, Ed25519 and ML-DSA-65
    #[arg(long, help_heading = "Rules")]
    require_hybrid: bool,
    /// Require both algorithms only of Trust Records created at or after this date or time
    #[arg(long, value_name = "TIME", help_heading = "Rules")]
    hybrid_required_from: Option<String>,
    /// Refuse Trust Records before version 3, whose signatures cover only part of the record
    #[arg(long, help_heading = "Rules")]
    require_full_coverage: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "COUNT", help_heading = "Limits")]
    threads: Option<usize>,
    /// Stop after this many items that are not evidence
    #[arg(long, value_name = "COUNT", help_heading = "Limits", default_value_t = Limits::default().max_unreadable_items)]
    max_unreadable_items: usize,
    /// Fail if more than this many files and archive members are skipped
    #[arg(long, value_name = "COUNT", help_heading = "Limits", default_value_t = IntakeOptions::default().max_skipped_files)]
    max_skipped_files: usize,
    #[command(flatten)]
    limits: LimitArgs,
}

impl EvidenceArgs {
    pub fn limits(&self) -> Limits {
        let mut limits = self.limits.limits();
        limits.max_unreadable_items = self.max_unreadable_items;
        limits
    }

    /// Loads the keys and finds the evidence. `others` are the command's own files, which are never evidence.
    pub fn open(&self, mut options: Options, others: &[&Path]) -> anyhow::Result<(Verifier, Evidence)> {
        let operands = self.operands.iter().map(|operand| split_id(operand)).collect::<Result<Vec<_>, _>>()?;
        let key_operands: Vec<_> = operands.iter().copied().filter(|(id, _)| id.is_some()).collect();
        let paths: Vec<&Path> = operands.iter().filter(|(id, _)| id.is_none()).map(|&(_, path)| path).collect();
        if paths.is_empty() {
            bail!("no evidence was named: {} is not a file, so it was taken for ID=FILE", self.operands[0].display());
        }
        let LoadedKeys { keys, files: key_files } = self.keys.load(&key_operands, &mut options)?;
        options.witnesses = self.witness.iter().map(|path| read_witness(path)).collect::<Result<_, _>>()?;
        options.timestamp_roots = load_roots(&self.timestamp_root)?;
        let named_files = self.config.iter().chain(&self.witness).chain(&self.timestamp_root).map(PathBuf::as_path);
        let selection = Selection {
            own_files: named_files.chain(key_files).chain(others.iter().copied()).collect(),
            timestamp_roots: options.timestamp_roots.clone(),
            exclusions: Exclusions::new(&self.exclude)?,
            max_skipped_files: self.max_skipped_files,
        };
        options.limits = self.limits();
        options.require_hybrid = self.require_hybrid;
        options.hybrid_required_from = self.hybrid_required_from.clone();
        options.require_full_coverage = self.require_full_coverage;
        options.threads = self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        Ok((Verifier::new(keys, options)?, Evidence::find(&paths, selection)?))
    }
}

fn read_witness(path: &Path) -> anyhow::Result<Witness> {
    let witness = State::parse(read_at_most(path, MAX_STATE_BYTES)?).and_then(|state| state.to_witness());
    witness.with_context(|| format!("cannot use {} as a witness", path.display()))
}
