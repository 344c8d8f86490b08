//! The flags that the ledger's commands share.

use std::path::PathBuf;

use counterfoil::RowFilter;

use crate::audit::args::AuditFlags;

#[derive(clap::Args)]
pub struct PeriodArgs {
    /// Only transactions from this date or time on. A date is midnight UTC
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Only transactions before this date or time
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
}

#[derive(clap::Args)]
pub struct SelectionArgs {
    #[command(flatten)]
    period: PeriodArgs,
    /// Only rows where this holds, such as 'parameters.amount>5000'. OP is one of = != < <= > >=. It may be repeated
    #[arg(long = "where", value_name = "FIELD OP VALUE")]
    conditions: Vec<String>,
    /// Also write one self-contained page: of the reconciliation, or for other commands of the audit
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub audit: AuditFlags,
}

impl PeriodArgs {
    pub fn filter(&self, conditions: &[String]) -> anyhow::Result<RowFilter> {
        let mut filter = RowFilter::default();
        (filter.since, filter.until, filter.conditions) = (self.since.clone(), self.until.clone(), conditions.to_vec());
        filter.check()?;
        Ok(filter)
    }
}

impl SelectionArgs {
    pub fn filter(&self) -> anyhow::Result<RowFilter> {
        self.period.filter(&self.conditions)
    }
}
