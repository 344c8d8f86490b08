//! `counterfoil transactions`: the rows, or their totals.

use std::io::Write;
use std::path::PathBuf;

use counterfoil::AuditReport;
use counterfoil::ledger::{Grid, SelectedRows, Totals, TransactionRow};

use super::args::SelectionArgs;
use super::basis::{self, FileNames};
use super::{labels, workbook};
use crate::audit::session::{OtherFiles, Session};
use crate::audit::summary;
use crate::output::{self, counted};
use crate::table;

#[derive(clap::Args)]
pub struct Args {
    /// Group the rows by these fields and count each group, such as caller,outcome
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    group_by: Vec<String>,
    /// Sum this field exactly, with a separate sum for each outcome, verdict and currency. It may be repeated
    #[arg(long, value_name = "FIELD")]
    sum: Vec<String>,
    /// Print one JSON object a line
    #[arg(long, group = "form")]
    json: bool,
    /// Print CSV, in which no text becomes a formula
    #[arg(long, group = "form")]
    csv: bool,
    /// Write a workbook
    #[arg(long, value_name = "FILE", group = "form")]
    xlsx: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
}

struct Answer<'a> {
    selected: SelectedRows<'a>,
    totals: Option<Totals>,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let filter = args.selection.filter()?;
    let output = args.xlsx.as_deref().map(workbook::destination);
    let files = OtherFiles { page: args.selection.html.as_deref(), output, ..OtherFiles::default() };
    let session = Session::open(&args.selection.audit, files)?;
    let ledger = session.ledger()?;
    let (audit, selected) = (ledger.audit(), ledger.select(&filter)?);
    let wants_totals = !args.group_by.is_empty() || !args.sum.is_empty();
    let totals = wants_totals.then(|| selected.totals(&args.group_by, &args.sum)).transpose()?;
    let answer = Answer { selected, totals };
    let blind_spots = answer.selected.blind_spots;
    if let Some(path) = &args.xlsx {
        let totals = answer.totals.as_ref().map(|totals| ("Totals", totals.grid()));
        let sheets = totals.into_iter().chain([("Transactions", answer.selected.grid()?)]).collect();
        workbook::save(path, sheets, basis::of_selection(audit, &filter, blind_spots, FileNames::Given))?;
    }
    let remarks = basis::remarks(audit, blind_spots);
    if args.json || args.csv {
        let mut out = output::for_programs();
        if args.json {
            answer.write_json(&mut out)?
        } else {
            answer.grid()?.write_csv(&mut out)?
        }
        out.flush()?;
        remarks.iter().for_each(output::complain);
    } else {
        let mut out = output::for_people();
        summary::write_scope(&mut out, audit)?;
        match &args.xlsx {
            Some(path) => writeln!(out, "Wrote {} to {}.", answer.count(), output::Safe(path.display()))?,
            None => answer.write_table(&mut out, audit)?,
        }
        output::write_paragraph(&mut out, &remarks)?;
        out.flush()?;
    }
    session.close(audit)
}

impl Answer<'_> {
    fn count(&self) -> String {
        counted(self.selected.rows().len(), "row")
    }

    fn grid(&self) -> Result<Grid<'_>, counterfoil::Error> {
        self.totals.as_ref().map_or_else(|| self.selected.grid(), |totals| Ok(totals.grid()))
    }

    fn write_json(&self, out: &mut impl Write) -> std::io::Result<()> {
        match &self.totals {
            Some(totals) => totals.totals.iter().try_for_each(|total| output::write_json(out, total, false)),
            None => self.selected.rows().try_for_each(|row| output::write_json(out, &row, false)),
        }
    }

    fn write_table(&self, out: &mut impl Write, audit: &AuditReport) -> anyhow::Result<()> {
        let headings =
            ["TIME", "TRANSACTION", "VERDICT", "OUTCOME", "CALLER", "ACTION", "TARGET", "APPROVED BY", "PARAMETERS"];
        match (&self.totals, self.selected.rows().len()) {
            (_, 0) if audit.valid => writeln!(out, "No rows.")?,
            (_, 0) => {
                writeln!(out, "No answer: evidence is missing, unread or not valid, and the rest has nothing to list.")?
            }
            (Some(totals), _) => table::write_grid(out, totals.grid())?,
            (None, _) => table::write(out, &headings, self.selected.rows().map(cells))?,
        }
        Ok(())
    }
}

fn cells(row: TransactionRow) -> Vec<String> {
    let cells = [
        row.time,
        row.business_transaction_id,
        Some(row.verdict.to_string()),
        Some(labels::outcome(row.outcome)),
        row.caller,
        row.action,
        row.target,
        labels::approvers(&row.approved_by, row.approval_checked),
        row.parameters.as_ref().map(ToString::to_string),
    ];
    cells.map(Option::unwrap_or_default).into()
}
