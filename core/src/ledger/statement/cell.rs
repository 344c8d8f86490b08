//! One cell of a statement: its text, and its name in a message.

use std::fmt;

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::statement::file::StatementValue;

/// A row's number from 1, and its cells with their columns from 0.
pub(super) type Row = (u64, Vec<(usize, StatementValue)>);

/// A cell, and where it is.
pub(crate) struct StatementCell<'a> {
    pub(super) sheet: Option<&'a str>,
    pub(super) row: u64,
    pub(super) column: usize,
    pub(crate) value: StatementValue,
}

impl StatementValue {
    /// Without the spaces around it, or the `="…"` with which exports keep a spreadsheet from rounding an id.
    pub(crate) fn text(&self) -> String {
        match self {
            // A spreadsheet shows 15 digits, and a formula's result is noise beyond them.
            Self::Number(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
            Self::Text(text) => {
                let text = text.trim();
                text.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"')).unwrap_or(text).to_owned()
            }
        }
    }
}

impl StatementCell<'_> {
    /// `problem` completes a sentence about this cell.
    pub(crate) fn fault(&self, problem: &str) -> Error {
        Error::InvalidOption(format!("cell {self} of the statement, {}, {problem}", quoted(&self.value.text())))
    }

    pub(super) fn require_legible(&self) -> Result<(), Error> {
        match self.value.text().contains(char::REPLACEMENT_CHARACTER) {
            true => Err(self.fault("is not UTF-8. Save the file as CSV UTF-8")),
            false => Ok(()),
        }
    }
}

/// As a spreadsheet names it, such as `B7` or `Refunds!B7`.
impl fmt::Display for StatementCell<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = std::iter::successors(Some(self.column), |column| (column / 26).checked_sub(1));
        let mut letters: Vec<char> = places.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
        letters.reverse();
        self.sheet.map_or(Ok(()), |sheet| write!(formatter, "{sheet}!"))?;
        write!(formatter, "{}{}", String::from_iter(letters), self.row)
    }
}
