//! Whether a statement's cell says what a row's field does. The signed value's type decides how the cell is read.

use bigdecimal::BigDecimal;

use crate::error::Error;
use crate::ledger::decimal;
use crate::ledger::grid::GridCell;
use crate::ledger::statement::cell::StatementCell;
use crate::ledger::statement::file::StatementValue;
use crate::ledger::statement::numbers::{DecimalMark, Spelling, is_padded};
use crate::time;

const DATE_LENGTH: usize = "2026-11-24".len();

pub(super) fn agrees(signed: &GridCell, cell: &StatementCell<'_>, mark: Option<DecimalMark>) -> Result<bool, Error> {
    let text = cell.value.text();
    if text.is_empty() {
        return Ok(signed.as_str().trim().is_empty());
    }
    match signed {
        GridCell::Empty => Ok(false),
        GridCell::Flag(_) => Ok(text.eq_ignore_ascii_case(signed.as_str())),
        GridCell::Number(digits) => match number_in(cell, mark)? {
            Some(number) => Ok(decimal::spell(&number) == *digits),
            None => Err(cell.fault("is not a number, and is compared with one")),
        },
        GridCell::Time(time) => is_at(time, &text).ok_or_else(|| cell.fault("is not a date such as 2026-11-24")),
        // Some providers sign an amount as text.
        GridCell::Text(signed) => match decimal::parse(signed).filter(|_| !is_padded(signed) && !is_padded(&text)) {
            Some(amount) if *signed != text => Ok(number_in(cell, mark)? == Some(amount)),
            _ => Ok(signed.trim() == text || is_at(signed, &text) == Some(true)),
        },
    }
}

pub(super) fn number_in(cell: &StatementCell<'_>, mark: Option<DecimalMark>) -> Result<Option<BigDecimal>, Error> {
    let text = cell.value.text();
    if let StatementValue::Number(_) = cell.value {
        return Ok(decimal::parse(&text));
    }
    match (Spelling::of(&text), mark) {
        (Spelling::NotANumber, _) => Ok(None),
        (Spelling::Certain(number, _), _)
        | (Spelling::Ambiguous { with_point: number, .. }, Some(DecimalMark::Point))
        | (Spelling::Ambiguous { with_comma: number, .. }, Some(DecimalMark::Comma)) => Ok(Some(number)),
        (Spelling::Ambiguous { with_point, with_comma }, None) => Err(cell.fault(&format!(
            "could be {} or {}. Save the amounts with one decimal mark and no thousands separator",
            decimal::spell(&with_point),
            decimal::spell(&with_comma)
        ))),
    }
}

/// Whether a signed time is on this date, or at this time to its last digit. With no offset, that is in UTC.
/// `None` unless both are times.
fn is_at(signed: &str, stated: &str) -> Option<bool> {
    let signed = time::parse(signed)?;
    if let Some(instant) = time::parse_column(stated) {
        return Some(
            instant == signed || instant.subsec_nanosecond() == 0 && instant.as_second() == signed.as_second(),
        );
    }
    let stated = stated.replacen(' ', "T", 1);
    time::parse(&if stated.len() == DATE_LENGTH { stated.clone() } else { format!("{stated}Z") })?;
    Some(time::spell(signed).starts_with(&stated))
}
