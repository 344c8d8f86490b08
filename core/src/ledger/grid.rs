//! An answer as columns and cells, for a terminal, a CSV file or a workbook.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::error::Error;
use crate::ledger::decimal;
use crate::ledger::entry::LedgerEntry;
use crate::ledger::field::{FieldValue, Fields};
use crate::ledger::row::TransactionRow;
use crate::ledger::selection::SelectedRows;
use crate::ledger::statement::numbers::{Spelling, is_padded};
use crate::ledger::transactions::Ledger;
use crate::plain_text::spreadsheet_text;

/// Callers choose their parameters' names. Past this many, they stay in one column of JSON.
const MAX_SPREAD_COLUMNS: usize = 100;

/// One value of a [`Grid`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GridCell {
    /// Nothing says.
    Empty,
    /// True or false.
    Flag(bool),
    /// Exact decimal digits, with no exponent.
    Number(String),
    /// A time in UTC, as `2026-11-24T06:52:48.169Z`.
    Time(String),
    /// Any other text, which may look like a formula.
    Text(String),
}

impl GridCell {
    /// The cell as text, just as it is.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Flag(true) => "true",
            Self::Flag(false) => "false",
            Self::Number(text) | Self::Time(text) | Self::Text(text) => text,
        }
    }

    pub(super) fn of<'a>(row: &'a Fields<'a>, field: &str) -> Self {
        match row.get(field) {
            FieldValue::Null => Self::Empty,
            FieldValue::Flag(flag) => Self::Flag(flag),
            FieldValue::Text(time) if field == "time" => Self::Time(time.into_owned()),
            FieldValue::Text(text) => Self::Text(text.into_owned()),
            FieldValue::List(texts) => Self::Text(texts.join(", ")),
            other => other.number().map_or_else(|| Self::Text(other.to_json()), |it| Self::Number(decimal::spell(&it))),
        }
    }

    /// A number only if every reader would take it for the same one, unlike `007` or `18.500`.
    pub(super) fn number_or_text(text: Option<&str>) -> Self {
        match text.map(|text| (text, Spelling::of(text))) {
            None => Self::Empty,
            Some((text, Spelling::Certain(number, _))) if !is_padded(text) => Self::Number(decimal::spell(&number)),
            Some((text, _)) => Self::Text(text.to_owned()),
        }
    }

    pub(super) fn count(count: u64) -> Self {
        Self::Number(count.to_string())
    }
}

impl TransactionRow {
    /// What a grid has for this row in the column of `field`.
    pub fn cell(&self, field: &str) -> GridCell {
        GridCell::of(&Fields::of(self), field)
    }
}

/// Named columns, and rows that are made as they are read.
pub struct Grid<'a> {
    /// The columns' names.
    pub columns: Vec<String>,
    /// Each has a cell for every column.
    pub rows: Box<dyn ExactSizeIterator<Item = Result<Vec<GridCell>, Error>> + 'a>,
}

impl Grid<'_> {
    /// No text in it becomes a formula.
    pub fn write_csv(self, out: &mut dyn Write) -> io::Result<()> {
        write_line(out, self.columns.iter().map(|name| spreadsheet_text(name)))?;
        for row in self.rows {
            let texts = row.map_err(io::Error::other)?.into_iter().map(|cell| match cell {
                GridCell::Text(text) => spreadsheet_text(&text),
                other => other.as_str().to_owned(),
            });
            write_line(out, texts)?;
        }
        Ok(())
    }
}

/// Every cell is quoted, so that a spreadsheet which splits at semicolons cannot cut a formula out of one.
fn write_line(out: &mut dyn Write, cells: impl Iterator<Item = String>) -> io::Result<()> {
    let quoted: Vec<String> = cells.map(|text| format!("\"{}\"", text.replace('"', "\"\""))).collect();
    writeln!(out, "{}", quoted.join(","))
}

impl SelectedRows<'_> {
    /// Every member of the rows, with a column for each parameter and each member of the responses.
    pub fn grid(&self) -> Result<Grid<'_>, Error> {
        Ok(grid_of(self.ledger, self.entries.clone()))
    }
}

pub(super) fn grid_of<'a>(ledger: &'a Ledger, entries: Vec<&'a LedgerEntry>) -> Grid<'a> {
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let rows = || entries.iter().map(|entry| ledger.row(entry));
    let columns: [Vec<String>; 5] = [
        owned(&[
            "time",
            "businessTransactionId",
            "verdict",
            "outcome",
            "outcomeUnsigned",
            "caller",
            "action",
            "target",
        ]),
        spread(rows(), "parameters"),
        owned(&["policy.name", "policy.version", "reason", "reperformed", "approvedBy", "approvalChecked"]),
        spread(rows(), "response"),
        owned(&["authorizationId", "seenBefore", "faults"]),
    ];
    let columns = columns.concat();
    let fields = columns.clone();
    let rows = entries.into_iter().map(move |entry| {
        let row = ledger.row(entry);
        let row = Fields::of(&row);
        Ok(fields.iter().map(|field| GridCell::of(&row, field)).collect())
    });
    Grid { columns, rows: Box::new(rows) }
}

/// A field for each member that this object has in any row.
fn spread(rows: impl Iterator<Item = TransactionRow>, object: &str) -> Vec<String> {
    let mut fields = BTreeSet::new();
    for row in rows {
        match Fields::of(&row).get(object) {
            FieldValue::Null => {}
            FieldValue::Signed(value) if value.is_object() => {
                fields.extend(value.members().map(|(name, _)| format!("{object}.{}", name.text())));
            }
            _ => drop(fields.insert(object.to_owned())),
        }
        if fields.len() > MAX_SPREAD_COLUMNS {
            return vec![object.to_owned()];
        }
    }
    Vec::from_iter(fields)
}
