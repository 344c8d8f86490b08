//! One cell of a statement: what it says, and its name in a message.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use bigdecimal::BigDecimal;

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::decimal;
use crate::ledger::statement::currency::Currency;
use crate::ledger::statement::dates::{DateOrder, Moment, WrittenMoment};
use crate::ledger::statement::numbers::{DecimalMark, Spelling, currencies_of};

/// In one file, or in a workbook once it is unpacked.
pub(super) const MAX_STATEMENT_BYTES: usize = 256 << 20;

/// A row's number from 1, and its cells with their columns from 0.
pub(super) type Row = (u64, Vec<(usize, Value)>);

/// One sheet of a workbook.
#[derive(Debug, Clone)]
pub(super) struct Sheet {
    pub(super) name: String,
    /// By their numbers.
    pub(super) rows: BTreeMap<u64, Vec<(usize, Value)>>,
}

/// What a cell holds. A workbook's date is text, such as `2026-11-24T06:52`.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "statements"), expect(dead_code))]
pub(crate) enum Value {
    Text(String),
    /// A workbook's number, and the currency that its format shows.
    Number(f64, Option<Currency>),
    /// A formula that has no saved value.
    Uncalculated,
}

/// What the other cells of its column show of how a cell is to be read.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) mark: Option<DecimalMark>,
    pub(super) date_order: Option<DateOrder>,
}

/// A cell, and where it is.
pub(crate) struct StatementCell {
    /// Its file and sheet, as far as they need naming, each followed by `!`.
    pub(super) place: Rc<str>,
    pub(super) row: u64,
    pub(super) column: usize,
    pub(super) style: Style,
    pub(crate) value: Value,
}

impl Value {
    pub(crate) fn text(&self) -> Cow<'_, str> {
        match self {
            // A spreadsheet shows 15 digits, and a formula's result is noise beyond them.
            Self::Number(number, _) => format!("{number:.14e}").parse().unwrap_or(*number).to_string().into(),
            Self::Text(text) => unguarded(text).into(),
            Self::Uncalculated => "=…".into(),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if unguarded(text).is_empty())
    }
}

/// Without the spaces around it, or the `'` or `="…"` with which exports keep a spreadsheet from rounding an id.
pub(crate) fn unguarded(text: &str) -> &str {
    let text = text.trim();
    let in_formula = text.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"'));
    in_formula.or(text.strip_prefix('\'')).unwrap_or(text)
}

/// In any letter case, and with any spaces between the words.
pub(crate) fn same_words(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.split_whitespace().flat_map(|word| word.chars().flat_map(char::to_lowercase).chain([' ']))
    }
    letters(one).eq(letters(other))
}

impl StatementCell {
    /// `problem` completes a sentence about this cell.
    pub(crate) fn fault(&self, problem: &str) -> Error {
        Error::InvalidOption(format!("cell {self} of the statement, {}, {problem}", quoted(&self.value.text())))
    }

    /// `None` if it is no number, and an error if it could be either of two.
    pub(crate) fn number(&self) -> Result<Option<BigDecimal>, Error> {
        let Value::Text(text) = &self.value else { return Ok(decimal::parse(&self.value.text())) };
        match (Spelling::of(unguarded(text)), self.style.mark) {
            (Spelling::NotANumber, _) => Ok(None),
            (Spelling::Certain(number, _), _)
            | (Spelling::Ambiguous { with_point: number, .. }, Some(DecimalMark::Point))
            | (Spelling::Ambiguous { with_comma: number, .. }, Some(DecimalMark::Comma)) => Ok(Some(number)),
            (Spelling::Ambiguous { with_point, with_comma }, None) => Err(self.fault(&format!(
                "could be {} or {}. Download the statement as a workbook, or with decimals in its amounts",
                decimal::spell(&with_point),
                decimal::spell(&with_comma)
            ))),
        }
    }

    /// Those that an amount is written or formatted with.
    pub(crate) fn currencies(&self) -> Vec<Currency> {
        match &self.value {
            Value::Number(_, currency) => Vec::from_iter(*currency),
            other => currencies_of(&other.text()),
        }
    }

    /// `None` if it is no date, and an error if it could be either of two.
    pub(crate) fn moment(&self) -> Result<Option<Moment>, Error> {
        let Some(written) = WrittenMoment::of(&self.value.text()) else { return Ok(None) };
        written.in_order(self.style.date_order).map(Some).ok_or_else(|| match self.style.date_order {
            None => self.fault("could have its day or its month first. Give --date-order dmy or mdy"),
            Some(order) => self.fault(&format!("is no date with {order}, as --date-order or an earlier date has it")),
        })
    }
}

/// As a spreadsheet names it, such as `B7` or `Refunds!B7`.
impl fmt::Display for StatementCell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = std::iter::successors(Some(self.column), |column| (column / 26).checked_sub(1));
        let mut letters: Vec<char> = places.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
        letters.reverse();
        write!(formatter, "{}{}{}", self.place, String::from_iter(letters), self.row)
    }
}
