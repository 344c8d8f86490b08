//! `counterfoil reconcile`: the completed transactions against a provider's statement.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use counterfoil::{ProviderStatement, Reconciliation, Verdict};
use sha2::{Digest, Sha256};

use super::args::SelectionArgs;
use super::basis::{self, Basis, FileNames};
use super::{labels, workbook};
use crate::audit::session::{OtherFiles, Session};
use crate::output::{self, BOLD};
use crate::{files, table};

#[derive(clap::Args)]
pub struct Args {
    /// The target system's statement, as CSV or .xlsx
    #[arg(long = "with", value_name = "STATEMENT")]
    statement: PathBuf,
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
    selection: SelectionArgs,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let filter = args.selection.filter()?;
    let (statement, digest) = read(&args.statement)?;
    let output = args.xlsx.as_deref().map(workbook::destination);
    let files = OtherFiles {
        page: args.selection.html.as_deref(),
        output,
        input: Some(&args.statement),
        ..OtherFiles::default()
    };
    let session = Session::open(&args.selection.audit, files)?;
    let ledger = session.ledger()?;
    let audit = ledger.audit();
    let result = ledger.select(&filter)?.reconcile(&statement, &args.on, &args.compare)?;
    if let Some(path) = &args.xlsx {
        let of_selection = basis::of_selection(audit, &filter, result.blind_spots, FileNames::Given);
        let basis = [own_basis(args, &result, &digest), of_selection].concat();
        workbook::save(path, vec![("Discrepancies", result.grid())], basis)?;
    }
    let remarks = [result.remarks.clone(), basis::remarks(audit, result.blind_spots)].concat();
    if args.json {
        let mut out = output::for_programs();
        output::write_json(&mut out, &result, true)?;
        out.flush()?;
        remarks.iter().for_each(output::complain);
    } else {
        let mut out = output::for_people();
        let (headline, counts) = conclusion(&result);
        writeln!(out, "{BOLD}{headline}{BOLD:#}  {counts}")?;
        write!(out, "The audit: ")?;
        basis::write_headline(&mut out, audit)?;
        match result.reconciled {
            true => {
                writeln!(out, "Every line of the statement has one completed, valid transaction, and the reverse.")?
            }
            false => table::write_grid(&mut out, result.grid())?,
        }
        output::write_paragraph(&mut out, &remarks)?;
        out.flush()?;
    }
    Ok(session.close(audit)? && result.reconciled)
}

/// The statement, and its SHA-256.
fn read(path: &Path) -> anyhow::Result<(ProviderStatement, String)> {
    let file = files::read_at_most(path, ProviderStatement::MAX_BYTES)?;
    let name = path.to_string_lossy();
    let statement = counterfoil_intake::read_statement(&name, &file).with_context(|| name.to_string())?;
    Ok((statement, Sha256::digest(&file).iter().map(|byte| format!("{byte:02x}")).collect()))
}

fn conclusion(result: &Reconciliation) -> (&'static str, String) {
    let headline = match (result.reconciled, result.audit_verdict) {
        (true, Verdict::Valid) => "RECONCILED",
        (true, _) => "RECONCILED, BUT THE AUDIT DID NOT PASS",
        (false, _) => "NOT RECONCILED",
    };
    (headline, labels::reconciliation_counts(result))
}

fn own_basis(args: &Args, result: &Reconciliation, digest: &str) -> Basis {
    let (headline, counts) = conclusion(result);
    let basis = [
        ("Result", format!("{headline}: {counts}")),
        ("Statement (SHA-256)", format!("{digest}  {}", args.statement.display())),
        ("Paired on", args.on.clone()),
    ];
    let compared = args.compare.iter().map(|pairing| ("Compared", pairing.clone()));
    basis.into_iter().chain(compared).chain(result.remarks.iter().map(|remark| ("Remark", remark.clone()))).collect()
}
