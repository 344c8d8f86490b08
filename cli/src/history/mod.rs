//! `counterfoil history`: the periods that `audit --history` has kept.

pub mod folder;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::History;
use counterfoil::audit::AuditedPeriod;
use counterfoil_presentation::counted;

use crate::args::MAX_STATE_BYTES;
use crate::audit::state_file::StateFile;
use crate::destinations;
use crate::output::{self, Safe};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List each period: when it was audited, its span, its counts, its verdict and its inputs
    List {
        /// The history's folder
        dir: PathBuf,
        /// Print one JSON object for each period
        #[arg(long)]
        json: bool,
    },
    /// Take back the newest period. At least seven can be taken back
    Undo {
        /// The history's folder
        dir: PathBuf,
    },
    /// Write the history as one state file, for the page or a colleague
    Export {
        /// The history's folder
        dir: PathBuf,
        /// The state file to write
        file: PathBuf,
        /// The size limit for a state file, in bytes
        #[arg(long, value_name = "BYTES", default_value_t = MAX_STATE_BYTES)]
        max_state_bytes: usize,
    },
}

pub fn run(command: &Command) -> anyhow::Result<bool> {
    match command {
        Command::List { dir, json } => list(dir, *json),
        Command::Undo { dir } => undo(dir),
        Command::Export { dir, file, max_state_bytes } => export(dir, &StateFile::at(file, *max_state_bytes)),
    }?;
    Ok(true)
}

fn with_periods(dir: &Path) -> anyhow::Result<History> {
    let history = folder::open_to_read(dir)?;
    ensure!(!history.is_empty(), "{} holds no period of a history", dir.display());
    Ok(history)
}

fn list(dir: &Path, as_json: bool) -> anyhow::Result<()> {
    let history = folder::open_to_read(dir)?;
    let periods = history.periods().with_context(|| dir.display().to_string())?;
    let unlisted = history.state().periods() as usize - periods.len();
    if unlisted > 0 {
        output::complain(format_args!(
            "{} came from a state file, which lists nothing of them",
            counted(unlisted, "period")
        ));
    } else if periods.is_empty() {
        output::complain(format_args!("{} holds no period", dir.display()));
    }
    if as_json {
        let mut out = output::for_programs();
        periods.iter().try_for_each(|period| output::write_json(&mut out, period, false))?;
        Ok(out.flush()?)
    } else {
        let mut out = output::for_people();
        periods.iter().try_for_each(|period| write_period(&mut out, period))?;
        Ok(out.flush()?)
    }
}

fn write_period(out: &mut impl Write, period: &AuditedPeriod) -> io::Result<()> {
    let AuditedPeriod { period: number, audited_at, counts, .. } = period;
    writeln!(out, "Period {number}  {}  audited at {audited_at}", output::headline(period.verdict))?;
    if let Some(times) = &period.transaction_times {
        writeln!(out, "  Transactions from {} to {}", times.first, times.last)?;
    }
    writeln!(out, "  Items: {} valid, {} invalid, {} unverifiable", counts.valid, counts.invalid, counts.unverifiable)?;
    period.inputs.iter().try_for_each(|input| writeln!(out, "  {}  {}", input.sha256, Safe(&input.file)))
}

fn undo(dir: &Path) -> anyhow::Result<()> {
    with_periods(dir)?;
    let period = folder::open_to_change(dir)?.undo().with_context(|| dir.display().to_string())?;
    Ok(writeln!(io::stdout(), "Period {period} was taken back.")?)
}

fn export(dir: &Path, file: &StateFile<'_>) -> anyhow::Result<()> {
    let history = with_periods(dir)?;
    ensure!(!file.destination().is_in(dir), "the state may not be written into the history's own folder");
    destinations::check(&[file.destination()], |_| false)?;
    file.write(&history.state())
}
