//! Whether a statement's line says that the same money moved as a row does.

use bigdecimal::BigDecimal;

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::decimal;
use crate::ledger::field::{Fields, currency_beside};
use crate::ledger::grid::GridCell;
use crate::ledger::reconciliation::Comparison;
use crate::ledger::statement::cell::{StatementCell, same_words, unguarded};
use crate::ledger::statement::currency::Currency;
use crate::ledger::statement::numbers::is_padded;
use crate::ledger::statement::options::Settings;
use crate::ledger::statement::table::{Line, Stated};
use crate::ledger::statement::words::is_unsettled;
use crate::time;

const DATE_LENGTH: usize = "2026-11-24".len();
/// That of a field which has none beside it.
const USUAL_CURRENCY_FIELD: &str = "parameters.currency";

/// A statement's column, and the field that it stands for.
pub(super) struct Pairing<'a> {
    pub(super) column: &'a str,
    pub(super) field: &'a str,
    pub(super) scale: Option<&'a BigDecimal>,
    heading_currency: Option<Currency>,
}

/// A row's value in one pairing.
pub(super) struct SignedValue {
    pub(super) cell: GridCell,
    currency: Option<String>,
}

impl<'a> Pairing<'a> {
    /// The first is the pairing of the ids.
    pub(super) fn parse_all(texts: impl Iterator<Item = &'a str>, settings: &'a Settings) -> Result<Vec<Self>, Error> {
        let mut pairings = texts.map(Self::parse).collect::<Result<Vec<_>, _>>()?;
        for (column, factor) in &settings.scales {
            let mut scaled = pairings.iter_mut().skip(1).filter(|it| same_words(it.column, column)).peekable();
            if scaled.peek().is_none_or(|pairing| pairing.scale.is_some()) {
                let message =
                    format!("--scale names {}, which must be a compared column, and be scaled once", quoted(column));
                return Err(Error::InvalidOption(message));
            }
            scaled.for_each(|pairing| pairing.scale = Some(factor));
        }
        Ok(pairings)
    }

    fn parse(text: &'a str) -> Result<Self, Error> {
        match text.rsplit_once('=').map(|(column, field)| (column.trim(), field.trim())) {
            Some((column, field)) if !column.is_empty() && !field.is_empty() => {
                Ok(Self { column, field, scale: None, heading_currency: Currency::within(column) })
            }
            _ => Err(Error::InvalidOption(format!(
                "{} is not COLUMN=FIELD, such as amount=parameters.amount",
                quoted(text)
            ))),
        }
    }

    pub(super) fn value_in<'r>(&self, row: &'r Fields<'r>) -> SignedValue {
        let text = |field: &str| row.get(field).text().map(String::from);
        let currency =
            currency_beside(self.field).and_then(|field| text(&field)).or_else(|| text(USUAL_CURRENCY_FIELD));
        SignedValue { cell: GridCell::of(row, self.field), currency }
    }

    /// Those of an amount: in its heading, and in its cell or the cell's format.
    fn currencies(&self, cell: &StatementCell) -> impl Iterator<Item = Currency> + use<> {
        self.heading_currency.into_iter().chain(cell.currencies())
    }

    /// The two values side by side, with their currencies if those differ.
    pub(super) fn comparison(&self, signed: Option<&SignedValue>, cell: Option<&StatementCell>) -> Comparison {
        let mut statement = cell.map(|cell| cell.value.text().into_owned());
        let mut evidence = signed.filter(|it| it.cell != GridCell::Empty).map(|it| it.cell.as_str().to_owned());
        if let Some((stated, code)) = signed.zip(cell).and_then(|(signed, cell)| self.other_currency(signed, cell)) {
            let stated = stated.to_string();
            statement = statement.map(|text| if text.contains(&stated) { text } else { format!("{text} {stated}") });
            evidence = evidence.map(|text| format!("{text} {code}"));
        }
        Comparison { column: self.column.to_owned(), field: self.field.to_owned(), statement, evidence }
    }

    /// An amount's stated currency and its signed one, if they differ.
    fn other_currency<'s>(&self, signed: &'s SignedValue, cell: &StatementCell) -> Option<(Currency, &'s str)> {
        let code = signed.currency.as_deref().filter(|_| signed.is_number())?;
        self.currencies(cell).find(|stated| !stated.fits(code)).map(|stated| (stated, code))
    }
}

impl SignedValue {
    /// Some callers sign an amount as text.
    pub(super) fn number(&self) -> Option<BigDecimal> {
        match &self.cell {
            GridCell::Number(text) | GridCell::Text(text) => decimal::of_text(text),
            _ => None,
        }
    }

    pub(super) fn is_number(&self) -> bool {
        self.number().is_some()
    }

    pub(super) fn is_time(&self) -> bool {
        time::parse(self.cell.as_str()).is_some()
    }
}

pub(super) struct Comparer<'a> {
    pub(super) pairings: &'a [Pairing<'a>],
    /// The positions of the pairings that have numbers.
    pub(super) amounts: &'a [usize],
    pub(super) settings: &'a Settings,
}

impl Comparer<'_> {
    /// The positions of the pairings in which a line differs from its row.
    pub(super) fn differing_positions(&self, row: &[SignedValue], line: &Line) -> Result<Vec<usize>, Error> {
        let mut positions = Vec::new();
        for (position, pairing) in self.pairings.iter().enumerate().skip(1) {
            let (signed, cell) = (&row[position], &line.cells[position]);
            if !self.agrees(pairing, signed, cell)? || pairing.other_currency(signed, cell).is_some() {
                positions.push(position);
            }
        }
        Ok(positions)
    }

    /// What a line's own columns of currency and status say against it, whether or not those were asked for.
    pub(super) fn objections(&self, row: Option<&[SignedValue]>, line: &Line) -> Vec<Comparison> {
        let objection = |stated: &Stated, field: &str, evidence: Option<&str>| Comparison {
            column: stated.heading.to_string(),
            field: field.to_owned(),
            statement: Some(stated.text.clone()),
            evidence: evidence.map(String::from),
        };
        let code = row.and_then(|row| self.currency_of(row));
        let is_other =
            |stated: &&Stated| code.is_some_and(|code| !stated.text.is_empty() && !names(&stated.text, code));
        let currencies = line.currencies.iter().filter(is_other).map(|it| objection(it, "currency", code));
        let statuses = line
            .statuses
            .iter()
            .filter(|it| is_unsettled(&it.text))
            .map(|it| objection(it, "outcome", row.map(|_| "completed")));
        currencies.chain(statuses).collect()
    }

    /// Whether a line names a currency, and its row has none to compare that with.
    pub(super) fn has_uncompared_currency(&self, row: &[SignedValue], line: &Line) -> bool {
        let names_one = |&at: &usize| self.pairings[at].currencies(&line.cells[at]).next().is_some();
        self.currency_of(row).is_none()
            && (line.currencies.iter().any(|stated| !stated.text.is_empty()) || self.amounts.iter().any(names_one))
    }

    fn currency_of<'r>(&self, row: &'r [SignedValue]) -> Option<&'r str> {
        row[self.amounts.first().copied().unwrap_or(0)].currency.as_deref()
    }

    /// The signed value's type decides how the cell is read.
    fn agrees(&self, pairing: &Pairing<'_>, signed: &SignedValue, cell: &StatementCell) -> Result<bool, Error> {
        let text = cell.value.text();
        let is_same_number = || {
            let scaled = |number| if let Some(factor) = pairing.scale { number * factor } else { number };
            Ok::<_, Error>(cell.number()?.map(|number| Some(scaled(number)) == signed.number()))
        };
        match &signed.cell {
            other if text.is_empty() => Ok(other.as_str().trim().is_empty()),
            GridCell::Empty => Ok(false),
            GridCell::Flag(_) => Ok(text.eq_ignore_ascii_case(signed.cell.as_str())),
            GridCell::Number(_) => {
                is_same_number()?.ok_or_else(|| cell.fault("is not a number, and is compared with one"))
            }
            GridCell::Time(time) => {
                self.is_at(time, cell)?.ok_or_else(|| cell.fault("is not a date such as 2026-11-24"))
            }
            GridCell::Text(signed) if pairing.scale.is_none() && unguarded(signed) == text => Ok(true),
            GridCell::Text(_) if signed.is_number() && !is_padded(&text) => Ok(is_same_number()? == Some(true)),
            GridCell::Text(code) if signed.currency.as_ref() == Some(code) => Ok(names(&text, code)),
            GridCell::Text(signed) => Ok(self.is_at(signed, cell)? == Some(true)),
        }
    }

    /// `None` unless both are dates or times.
    fn is_at(&self, signed: &str, cell: &StatementCell) -> Result<Option<bool>, Error> {
        let Some(instant) = time::parse(signed) else { return Ok(None) };
        let Some(stated) = cell.moment()? else { return Ok(None) };
        let (zone, lag) = (&self.settings.zone, self.settings.lag);
        // A signed date is one day in every zone.
        if signed.len() == DATE_LENGTH {
            let later = signed.parse().map(|date| stated.date.duration_since(date));
            return Ok(Some(later.is_ok_and(|later| !later.is_negative() && later <= lag)));
        }
        let problem = "names a zone that is not the statement's. Give that with --timezone, such as Asia/Kolkata";
        stated.holds(instant, zone, lag).map(Some).ok_or_else(|| cell.fault(problem))
    }
}

/// Whether a cell of currencies names the one that was signed as `code`.
fn names(stated: &str, code: &str) -> bool {
    same_words(stated, code) || Currency::named(stated).is_some_and(|stated| stated.fits(code))
}
