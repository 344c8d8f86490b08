//! `FIELD OP VALUE`: the whole of the query language.

use std::cmp::Ordering;

use bigdecimal::BigDecimal;
use jiff::Timestamp;

use crate::error::Error;
use crate::finding::Verdict;
use crate::json::string::quoted;
use crate::json::value::{Document, Value};
use crate::ledger::decimal;
use crate::ledger::field::value_at;
use crate::ledger::row::Outcome;
use crate::time;

type Operator = fn(Ordering) -> bool;

/// The longer spellings come first.
const OPERATORS: [(&str, Operator); 6] = [
    ("!=", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("=", Ordering::is_eq),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];
const OPERATOR_CHARACTERS: [char; 4] = ['=', '!', '<', '>'];

enum Operand {
    Number(BigDecimal),
    Flag(bool),
    Text(String),
}

pub(super) struct Condition {
    pub(super) field: String,
    operator: Operator,
    operand: Operand,
    /// The moment that a text stands for. Times compare as moments, whatever their offsets.
    moment: Option<Timestamp>,
}

impl Condition {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let condition = Self::read(text).ok_or_else(|| {
            Error::InvalidOption(format!(
                "{} is not a condition. Write FIELD OP VALUE, such as parameters.amount>5000, with one of = != < <= > >=",
                quoted(text)
            ))
        })?;
        condition.require_possible_value()?;
        Ok(condition)
    }

    /// A misspelled name would match nothing, which looks like an answer.
    fn require_possible_value(&self) -> Result<(), Error> {
        let names: Vec<&str> = match self.field.as_str() {
            "outcome" => Outcome::ALL.iter().map(|outcome| outcome.as_str()).collect(),
            "verdict" => Verdict::ALL.iter().map(|verdict| verdict.as_str()).collect(),
            _ => return Ok(()),
        };
        match &self.operand {
            Operand::Text(name) if !names.contains(&name.as_str()) => Err(Error::InvalidOption(format!(
                "no {} is called {}. There are {}",
                self.field,
                quoted(name),
                names.join(", ")
            ))),
            _ => Ok(()),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let (field, rest) = text.split_at(text.find(OPERATOR_CHARACTERS)?);
        let (value, operator) =
            OPERATORS.iter().find_map(|&(spelling, operator)| Some((rest.strip_prefix(spelling)?, operator)))?;
        let (field, value) = (field.trim(), value.trim());
        if field.is_empty() || value.is_empty() || value.starts_with(OPERATOR_CHARACTERS) {
            return None;
        }
        let operand = Operand::read(value)?;
        let moment = if let Operand::Text(text) = &operand { time::parse(text) } else { None };
        Some(Self { field: field.to_owned(), operator, operand, moment })
    }

    /// `None` where the row's value is null, absent or of another type.
    pub(super) fn holds_for(&self, row: Value<'_>) -> Option<bool> {
        let value = value_at(row, &self.field)?;
        let ordering = match &self.operand {
            Operand::Number(number) => decimal::of(value)?.cmp(number),
            Operand::Flag(flag) => value.as_bool()?.cmp(flag),
            Operand::Text(text) => {
                let signed = value.as_str()?;
                let in_time = self.moment.and_then(|moment| Some(time::parse(&signed)?.cmp(&moment)));
                in_time.unwrap_or_else(|| (*signed).cmp(text))
            }
        };
        Some((self.operator)(ordering))
    }
}

impl Operand {
    /// As JSON reads it, and otherwise as bare text. So `007` is text, and so is `"7"`.
    fn read(text: &str) -> Option<Self> {
        let Ok(document) = Document::parse_rounding(text, 0) else {
            return (!text.starts_with('"')).then(|| Self::Text(text.to_owned()));
        };
        let value = document.root();
        Some(match (value.as_bool(), value.as_str(), value.as_f64()) {
            (Some(flag), ..) => Self::Flag(flag),
            (_, Some(string), _) => Self::Text(string.into_owned()),
            (.., Some(_)) => Self::Number(decimal::parse(text)?),
            // A number too large for a double is spelled as null.
            _ if value.to_text() == "null" && text != "null" => return None,
            _ => Self::Text(text.to_owned()),
        })
    }
}
