//! `counterfoil reconcile`: the completed transactions against a provider's statement.

use std::io::Write;
use std::path::PathBuf;

use askama::Template;
use counterfoil::{ProviderStatement, Reconciliation, StatementOptions, Verdict};
use sha2::{Digest, Sha256};

use super::args::SelectionArgs;
use super::basis::{self, Basis, FileNames};
use super::{labels, workbook};
use crate::audit::session::{OtherFiles, Session};
use crate::output::{self, BOLD, Safe};
use crate::page::Section;
use crate::{files, table};

const ALL_PAIRED: &str = "Every compared line of the statement has one completed transaction, valid or with its fault accepted, and the reverse.";
const MAX_ROWS_LAID_OUT: usize = 1000;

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

#[derive(Template)]
#[template(path = "reconciliation.html")]
struct Page<'a> {
    verdict: Verdict,
    headline: &'a str,
    counts: &'a str,
    remarks: &'a [String],
    columns: Vec<String>,
    differences: Section<Vec<String>>,
    basis: Basis,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let filter = args.selection.filter()?;
    let (statement, digests) = read(args)?;
    let files = OtherFiles {
        own_page: args.selection.html.as_deref(),
        output: args.xlsx.as_deref().map(workbook::destination),
        inputs: &args.statements,
        ..OtherFiles::default()
    };
    let session = Session::open(&args.selection.audit, files)?;
    let ledger = session.ledger()?;
    let audit = ledger.audit();
    let result = ledger.select(&filter)?.reconcile(&statement, &args.on, &args.compare)?;
    let ((verdict, headline), counts) = (conclusion(&result), labels::reconciliation_counts(&result));
    let remarks = [result.remarks.clone(), basis::remarks(audit, result.blind_spots)].concat();
    let of_selection = basis::of_selection(audit, &filter, result.blind_spots, FileNames::Given);
    let basis = [vec![("Result", format!("{headline}: {counts}"))], digests, flags(args), of_selection].concat();
    if let Some(path) = &args.xlsx {
        let remarks = result.remarks.iter().map(|remark| ("Remark", remark.clone()));
        workbook::save(path, vec![("Discrepancies", result.grid())], basis.iter().cloned().chain(remarks).collect())?;
    }
    if let Some(path) = &args.selection.html {
        let grid = result.grid();
        let rows = grid.rows.map(|row| Vec::from_iter(row.iter().flatten().map(|cell| cell.as_str().to_owned())));
        let differences = Section::new(rows, MAX_ROWS_LAID_OUT, |row| row, |row| vec![row.join("  ")]);
        let page =
            Page { verdict, headline, counts: &counts, remarks: &remarks, columns: grid.columns, differences, basis };
        output::write_file(path, |file| page.write_into(file))?;
    }
    if args.json {
        let mut out = output::for_programs();
        output::write_json(&mut out, &result, true)?;
        out.flush()?;
        remarks.iter().for_each(output::complain);
    } else {
        let mut out = output::for_people();
        writeln!(out, "{BOLD}{headline}{BOLD:#}  {counts}")?;
        write!(out, "The audit: ")?;
        basis::write_headline(&mut out, audit)?;
        match result.reconciled {
            true => writeln!(out, "{ALL_PAIRED}")?,
            false => table::write_grid(&mut out, result.grid())?,
        }
        output::write_paragraph(&mut out, &remarks)?;
        out.flush()?;
    }
    Ok(session.close(audit)? && result.reconciled)
}

/// The statement, and the digest of each of its files.
fn read(args: &Args) -> anyhow::Result<(ProviderStatement, Basis)> {
    let (mut statement, mut digests) = (ProviderStatement::new(&args.reading.options())?, Basis::new());
    for path in &args.statements {
        let (name, file) = (path.to_string_lossy(), files::read_at_most(path, ProviderStatement::MAX_BYTES)?);
        statement.add(&name, &file)?;
        let digest: String = Sha256::digest(&file).iter().map(|byte| format!("{byte:02x}")).collect();
        digests.push(("Statement (SHA-256)", format!("{digest}  {name}")));
    }
    Ok((statement, digests))
}

fn conclusion(result: &Reconciliation) -> (Verdict, &'static str) {
    match (result.reconciled, result.audit_verdict) {
        (true, Verdict::Valid) => (Verdict::Valid, "RECONCILED"),
        (true, _) => (Verdict::Unverifiable, "RECONCILED, BUT THE AUDIT DID NOT PASS"),
        (false, _) => (Verdict::Invalid, "NOT RECONCILED"),
    }
}

fn flags(Args { on, compare, reading, .. }: &Args) -> Basis {
    let flags = [
        ("Paired on", std::slice::from_ref(on)),
        ("Compared", compare),
        ("Only lines with", &reading.only),
        ("Scale", &reading.scale),
        ("Time zone", reading.timezone.as_slice()),
        ("Lag", reading.lag.as_slice()),
        ("Order of dates", reading.date_order.as_slice()),
        ("Encoding", reading.encoding.as_slice()),
    ];
    flags.into_iter().flat_map(|(label, values)| values.iter().map(move |value| (label, value.clone()))).collect()
}
