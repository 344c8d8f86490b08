//! The flags of `counterfoil audit`, most of which the ledger's commands share.

use std::path::PathBuf;
use std::time::Duration;

use crate::args::EvidenceArgs;

/// About three million chains.
const MAX_HEADS_BYTES: usize = 512 << 20;
/// Over three million transactions.
const MAX_STATE_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// Also write the result as one self-contained page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    #[command(flatten)]
    pub(super) audit: AuditFlags,
}

/// What every command that runs an audit takes.
#[derive(clap::Args)]
pub struct AuditFlags {
    /// Compare each policy with its latest approval, and judge people's approvals by it: a folder of <name>/<version>/policy.json, or the file that
    /// collect-script exports
    #[arg(long, value_name = "PATH")]
    pub(super) policies: Option<PathBuf>,
    /// The input is the whole history, so all that a state or saved heads know must be in it
    #[arg(long)]
    pub(super) complete: bool,
    /// Only warn of a chain that lacks its start, for a first audit of recent rows
    #[arg(long)]
    pub(super) accept_starts: bool,
    /// Only warn of unsigned audit events, except a caller's row that follows a signed one
    #[arg(long)]
    pub(super) allow_unsigned: bool,
    /// Make errors of every `warning`, or of the findings with this code
    #[arg(long, value_name = "warning|CODE")]
    pub(super) fail_on: Vec<String>,
    /// The state, or the heads, that the audit of the period before saved
    #[arg(long, value_name = "FILE", help_heading = "Periods", conflicts_with = "heads")]
    pub(super) state: Option<PathBuf>,
    /// Save a state for the next period, whether or not the audit passes
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) save_state: Option<PathBuf>,
    /// The faults that `counterfoil accept` has recorded, which are only warnings
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) accepted: Option<PathBuf>,
    /// An incomplete transaction this near to the newest item is pending: minutes, or such as 90s or 2h [default: 10]
    #[arg(long, value_name = "TIME", help_heading = "Periods", value_parser = parse_grace)]
    pub(super) grace: Option<Duration>,
    /// In place of a state, the chain heads that an earlier audit saved
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) heads: Option<PathBuf>,
    /// Save the chain heads, if the audit passes
    #[arg(long, value_name = "FILE", help_heading = "Periods")]
    pub(super) save_heads: Option<PathBuf>,
    #[command(flatten)]
    pub(super) evidence: EvidenceArgs,
    /// The most bytes in a file of saved heads
    #[arg(long, value_name = "BYTES", help_heading = "Limits", default_value_t = MAX_HEADS_BYTES)]
    pub(super) max_heads_bytes: usize,
    /// The most bytes in a state
    #[arg(long, value_name = "BYTES", help_heading = "Limits", default_value_t = MAX_STATE_BYTES)]
    pub(super) max_state_bytes: usize,
}

fn parse_grace(text: &str) -> Result<Duration, String> {
    let with_unit = if text.parse::<f64>().is_ok() { format!("{text}m") } else { text.to_owned() };
    let grace =
        with_unit.parse::<jiff::Span>().and_then(|span| span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()));
    grace.and_then(Duration::try_from).map_err(|_| "give minutes, or a length of time such as 90s, 2h or 1d".to_owned())
}
