//! The flags of `counterfoil audit`, most of which the ledger's commands share.

use std::path::PathBuf;
use std::time::Duration;

use crate::args::{EvidenceArgs, MAX_STATE_BYTES};

/// About three million chains.
const MAX_HEADS_BYTES: usize = 512 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// Also write the result as one self-contained page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Which errors make the exit status 1. The verdict is the same either way
    #[arg(long, value_name = "WHICH", help_heading = "Periods", default_value = "any")]
    pub(super) alert_on: AlertOn,
    #[command(flatten)]
    pub(super) audit: AuditFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum AlertOn {
    /// Every error
    Any,
    /// Only a new error, or an input with nothing new in it
    New,
}

/// What every command that runs an audit takes.
#[derive(clap::Args)]
pub struct AuditFlags {
    /// The policies, as a folder of <name>/<version>/policy.json or as the file that collect-script exports. Each is
    /// compared with its latest policy approval, and says which requests needed a person's approval
    #[arg(long, value_name = "PATH")]
    pub(super) policies: Option<PathBuf>,
    /// Treat the input as the whole history, so that it must hold everything that earlier audits saw
    #[arg(long)]
    pub(super) complete: bool,
    /// Only warn when a chain lacks its oldest entries, as in a first audit of recent rows
    #[arg(long)]
    pub(super) accept_starts: bool,
    /// Only warn of unsigned audit events. An unsigned caller event that follows a signed one still fails
    #[arg(long)]
    pub(super) allow_unsigned: bool,
    /// Treat findings with this code as errors. Give `warning` for all warnings
    #[arg(long, value_name = "warning|CODE")]
    pub(super) fail_on: Vec<String>,
    /// A folder that keeps what every audit saw. `audit` creates it if need be and adds this period, even if it fails
    #[arg(long, value_name = "DIR", help_heading = "Periods", conflicts_with_all = ["heads", "save_state"])]
    pub(super) history: Option<PathBuf>,
    /// The file that the previous audit wrote with --save-state or --save-heads. It can start an empty --history
    #[arg(long, value_name = "FILE", help_heading = "Periods", conflicts_with = "heads")]
    pub(super) state: Option<PathBuf>,
    /// Save what this audit saw, for the next audit's --state. It is saved even if this audit fails
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) save_state: Option<PathBuf>,
    /// The file that `counterfoil accept` wrote. The faults in it become warnings
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) accepted: Option<PathBuf>,
    /// Leave an incomplete transaction for the next audit if it is within this time of the newest item. Give
    /// minutes, or a time such as 90s or 2h [default: 10]
    #[arg(long, value_name = "TIME", help_heading = "Periods", value_parser = parse_grace)]
    pub(super) grace: Option<Duration>,
    /// The file that an earlier audit wrote with --save-heads, in place of --state
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) heads: Option<PathBuf>,
    /// Save the position and hash of each chain's newest entry, if the audit passes
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) save_heads: Option<PathBuf>,
    #[command(flatten)]
    pub(super) evidence: EvidenceArgs,
    /// The size limit for a file of saved heads, in bytes
    #[arg(long, value_name = "BYTES", help_heading = "Limits", default_value_t = MAX_HEADS_BYTES)]
    pub(super) max_heads_bytes: usize,
    /// The size limit for a state file, in bytes
    #[arg(long, value_name = "BYTES", help_heading = "Limits", default_value_t = MAX_STATE_BYTES)]
    pub(super) max_state_bytes: usize,
}

fn parse_grace(text: &str) -> Result<Duration, String> {
    let with_unit = if text.parse::<f64>().is_ok() { format!("{text}m") } else { text.to_owned() };
    let grace =
        with_unit.parse::<jiff::Span>().and_then(|span| span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()));
    grace.and_then(Duration::try_from).map_err(|_| "give minutes, or a length of time such as 90s, 2h or 1d".to_owned())
}
