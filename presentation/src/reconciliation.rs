//! A reconciliation with all that it rests on, and its page.

use std::io::{self, Write};

use askama::Template;
use counterfoil::{Error, Ledger, ProviderStatement, Reconciliation, RowFilter, StatementOptions, Verdict};

use crate::basis::{self, Basis, FileNames};
use crate::html::Section;
use crate::{Safe, labels};

pub const ALL_PAIRED: &str = "Every compared line of the statement has one completed transaction, valid or with its fault accepted, and the reverse.";
const MAX_ROWS_LAID_OUT: usize = 1000;

/// A statement, and what says how it was read.
pub struct Statement {
    pub content: ProviderStatement,
    options: StatementOptions,
    digests: Basis,
}

impl Statement {
    pub fn new(options: StatementOptions) -> Result<Self, Error> {
        Ok(Self { content: ProviderStatement::new(&options)?, options, digests: Basis::new() })
    }

    pub fn add(&mut self, name: &str, file: &[u8]) -> Result<(), Error> {
        self.content.add(name, file)?;
        self.digests.push(("Statement (SHA-256)", format!("{}  {name}", basis::sha256(file))));
        Ok(())
    }

    fn settings(&self, on: &str, compare: &[String]) -> Basis {
        let (on, reading) = ([on.to_owned()], &self.options);
        let settings = [
            ("Paired on", &on[..]),
            ("Compared", compare),
            ("Only lines with", &reading.only),
            ("Scale", &reading.scale),
            ("Time zone", reading.timezone.as_slice()),
            ("Lag", reading.lag.as_slice()),
            ("Order of dates", reading.date_order.as_slice()),
            ("Encoding", reading.encoding.as_slice()),
        ];
        settings.into_iter().flat_map(|(label, all)| all.iter().map(move |value| (label, value.clone()))).collect()
    }
}

pub struct Reconciled {
    pub result: Reconciliation,
    pub verdict: Verdict,
    pub headline: &'static str,
    pub counts: String,
    /// The result's own, and then those on its audit.
    pub remarks: Vec<String>,
    pub basis: Basis,
}

#[derive(Template)]
#[template(path = "reconciliation.html")]
struct Page<'a> {
    view: &'a Reconciled,
    columns: Vec<String>,
    differences: Section<Vec<String>>,
}

impl Reconciled {
    pub fn new(
        ledger: &Ledger,
        filter: &RowFilter,
        statement: &Statement,
        on: &str,
        compare: &[String],
    ) -> Result<Self, Error> {
        let (audit, result) = (ledger.audit(), ledger.select(filter)?.reconcile(&statement.content, on, compare)?);
        let (verdict, headline) = match (result.reconciled, result.audit_verdict) {
            (true, Verdict::Valid) => (Verdict::Valid, "RECONCILED"),
            (true, _) => (Verdict::Unverifiable, "RECONCILED, BUT THE AUDIT DID NOT PASS"),
            (false, _) => (Verdict::Invalid, "NOT RECONCILED"),
        };
        let counts = labels::reconciliation_counts(&result);
        let basis = [
            vec![("Result", format!("{headline}: {counts}"))],
            statement.digests.clone(),
            statement.settings(on, compare),
            basis::of_selection(audit, filter, result.blind_spots, FileNames::Given),
        ];
        let remarks = [result.remarks.clone(), basis::remarks(audit, result.blind_spots)].concat();
        Ok(Self { result, verdict, headline, counts, remarks, basis: basis.concat() })
    }

    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let grid = self.result.grid();
        let rows = grid.rows.map(labels::cells);
        let differences = Section::new(rows, MAX_ROWS_LAID_OUT, |row| row, |row| vec![row.join("  ")]);
        Page { view: self, columns: grid.columns, differences }.write_into(out)
    }
}
