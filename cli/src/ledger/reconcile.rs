//! `counterfoil reconcile`: the completed transactions against a provider's statement.

use std::io::Write;
use std::path::PathBuf;

use counterfoil::{ProviderStatement, StatementOptions};
use counterfoil_presentation::reconciliation::{ALL_PAIRED, Reconciled, Statement};

use super::args::SelectionArgs;
use super::workbook;
use crate::audit::session::{OtherFiles, Session};
use crate::audit::summary;
use crate::output::{self, BOLD};
use crate::{files, table};

#[derive(clap::Args)]
pub struct Args {
    /// The target system's statement as it was downloaded: CSV, .xlsx, .xls or .ods. It may be repeated
    #[arg(long = "with", value_name = "STATEMENT", required = true)]
    statements: Vec<PathBuf>,
    /// The statement's column and the transaction's field by which to pair them, such as refund_id=response.refundId
    #[arg(long, value_name = "COLUMN=FIELD")]
    on: String,
    /// A column that must agree with a field, such as amount=parameters.amount. It may be repeated
    #[arg(long, value_name = "COLUMN=FIELD")]
    compare: Vec<String>,
    /// Print the result as one JSON object
    #[arg(long, conflicts_with = "xlsx")]
    json: bool,
    /// Also write a workbook
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(clap::Args)]
struct ReadingArgs {
    /// Compare only the statement's lines where this holds, such as type=refund. It may be repeated
    #[arg(long, value_name = "COLUMN OP VALUE", help_heading = "Statement")]
    only: Vec<String>,
    /// Multiply a column before it is compared: 0.01 for paise, -1 for refunds shown as negative. It may be repeated
    #[arg(long, value_name = "COLUMN=FACTOR", help_heading = "Statement")]
    scale: Vec<String>,
    /// The zone of its dates, and of times with no offset, such as +05:30 or Asia/Kolkata [default: UTC]
    #[arg(long, value_name = "ZONE", help_heading = "Statement", allow_hyphen_values = true)]
    timezone: Option<String>,
    /// How long after the signed time a line may be dated, such as 2d
    #[arg(long, value_name = "TIME", help_heading = "Statement")]
    lag: Option<String>,
    /// Whether the day or the month comes first in 02/11/2026, if the other dates do not show it
    #[arg(long, value_name = "dmy|mdy", help_heading = "Statement")]
    date_order: Option<String>,
    /// The encoding of CSV that is not UTF-8 and has no byte-order mark, such as windows-1252
    #[arg(long, value_name = "LABEL", help_heading = "Statement")]
    encoding: Option<String>,
}

impl ReadingArgs {
    fn options(&self) -> StatementOptions {
        let mut options = StatementOptions::default();
        (options.only, options.scale) = (self.only.clone(), self.scale.clone());
        (options.timezone, options.lag) = (self.timezone.clone(), self.lag.clone());
        (options.date_order, options.encoding) = (self.date_order.clone(), self.encoding.clone());
        options
    }
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let filter = args.selection.filter()?;
    let statement = read(args)?;
    let files = OtherFiles {
        own_page: args.selection.html.as_deref(),
        output: args.xlsx.as_deref().map(workbook::destination),
        inputs: &args.statements,
        ..OtherFiles::default()
    };
    let session = Session::open(&args.selection.audit, files)?;
    let ledger = session.ledger()?;
    let audit = ledger.audit();
    let reconciled = Reconciled::new(&ledger, &filter, &statement, &args.on, &args.compare)?;
    let Reconciled { result, headline, counts, remarks, basis, .. } = &reconciled;
    if let Some(path) = &args.xlsx {
        let remarks = result.remarks.iter().map(|remark| ("Remark", remark.clone()));
        workbook::save(path, vec![("Discrepancies", result.grid())], basis.iter().cloned().chain(remarks).collect())?;
    }
    if let Some(path) = &args.selection.html {
        output::write_file(path, |file| reconciled.write_page(file))?;
    }
    if args.json {
        let mut out = output::for_programs();
        output::write_json(&mut out, result, true)?;
        out.flush()?;
        remarks.iter().for_each(output::complain);
    } else {
        let mut out = output::for_people();
        writeln!(out, "{BOLD}{headline}{BOLD:#}  {counts}")?;
        write!(out, "The audit: ")?;
        summary::write_scope(&mut out, audit)?;
        match result.reconciled {
            true => writeln!(out, "{ALL_PAIRED}")?,
            false => table::write_grid(&mut out, result.grid())?,
        }
        output::write_paragraph(&mut out, remarks)?;
        out.flush()?;
    }
    Ok(session.close(audit)? && result.reconciled)
}

fn read(args: &Args) -> anyhow::Result<Statement> {
    let mut statement = Statement::new(args.reading.options())?;
    for path in &args.statements {
        statement.add(&path.to_string_lossy(), &files::read_at_most(path, ProviderStatement::MAX_BYTES)?)?;
    }
    Ok(statement)
}
