//! `FIELD OP VALUE`: the whole of the query language.

use std::cmp::Ordering;
use std::fmt;

use bigdecimal::BigDecimal;
use jiff::Timestamp;

use crate::error::Error;
use crate::finding::Verdict;
use crate::json::string::quoted;
use crate::json::value::Document;
use crate::ledger::decimal;
use crate::ledger::field::{FieldValue, Fields, require_possible_field};
use crate::ledger::row::Outcome;
use crate::time;

pub(super) type Operator = fn(Ordering) -> bool;

/// The longer spellings come first.
pub(super) const OPERATORS: [(&str, Operator); 6] = [
    ("!=", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("=", Ordering::is_eq),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];
pub(super) const OPERATOR_CHARACTERS: [char; 4] = ['=', '!', '<', '>'];

const NOT_A_CONDITION: &str =
    "is not a condition. Write FIELD OP VALUE, such as parameters.amount>5000, with one of = != < <= > >=";
const MISTYPED_NUMBER: &str =
    "has a value that is not a plain number. Write one as 5000 or 1250.5, or put text in double quotes";
const SECOND_CONDITION: &str = "seems to hold two conditions. Give each by itself, or put the value in double quotes";
const OTHER_QUOTES: &str = "has quotes that would be part of the value. Leave them out, or use plain double quotes";
const FIELD_AS_TEXT: &str = "has a value that is a field's name. Put @ before a field, or put text in double quotes";

#[derive(Debug, Clone)]
enum Operand {
    Number(BigDecimal),
    Flag(bool),
    /// With the moment that it stands for. Times compare as moments, whatever their offsets.
    Text(String, Option<Timestamp>),
    /// `@FIELD`.
    Field(String),
}

#[derive(Debug, Clone)]
pub(super) struct Condition {
    written: String,
    field: String,
    operator: Operator,
    operand: Operand,
}

impl Condition {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let condition = Self::read(text).map_err(|fault| Error::InvalidOption(format!("{} {fault}", quoted(text))))?;
        condition.require_possible_value()?;
        Ok(condition)
    }

    fn read(text: &str) -> Result<Self, &'static str> {
        let (field, rest) = text.split_at(text.find(OPERATOR_CHARACTERS).ok_or(NOT_A_CONDITION)?);
        let &(spelling, operator) =
            OPERATORS.iter().find(|(spelling, _)| rest.starts_with(spelling)).ok_or(NOT_A_CONDITION)?;
        let (field, value) = (field.trim(), rest[spelling.len()..].trim());
        if field.is_empty() || matches!(value, "" | "@") || value.starts_with(OPERATOR_CHARACTERS) {
            return Err(NOT_A_CONDITION);
        }
        let operand = Operand::read(value).ok_or(NOT_A_CONDITION)?;
        if !value.starts_with('"') && holds_a_condition(value) {
            return Err(SECOND_CONDITION);
        }
        // A version, or the start of a time, is ordered as text.
        let orders_numbers = spelling.starts_with(['<', '>']) && !matches!(field, "time" | "policy.version");
        let is_bare_text = matches!(operand, Operand::Text(_, None)) && !value.starts_with('"');
        if is_bare_text && (is_decorated_number(value) || orders_numbers && starts_as_number(value)) {
            return Err(MISTYPED_NUMBER);
        }
        // With `!=`, either slip would hold for every row.
        if value.starts_with(['\'', '`', '‘', '’', '“', '”', '„']) {
            return Err(OTHER_QUOTES);
        }
        if spelling != "=" && require_possible_field(value).is_ok() {
            return Err(FIELD_AS_TEXT);
        }
        Ok(Self { written: text.trim().to_owned(), field: field.to_owned(), operator, operand })
    }

    /// A misspelled name would match nothing, which looks like an answer.
    fn require_possible_value(&self) -> Result<(), Error> {
        let names: Vec<&str> = match self.field.as_str() {
            "outcome" => Outcome::ALL.iter().map(|outcome| outcome.as_str()).collect(),
            "verdict" => Verdict::ALL.iter().map(|verdict| verdict.as_str()).collect(),
            _ => return Ok(()),
        };
        match &self.operand {
            Operand::Text(name, _) if !names.contains(&name.as_str()) => Err(Error::InvalidOption(format!(
                "no {} is called {}. There are {}",
                self.field,
                quoted(name),
                names.join(", ")
            ))),
            _ => Ok(()),
        }
    }

    /// The one or two fields that it reads.
    pub(super) fn fields(&self) -> impl Iterator<Item = &str> {
        let other = if let Operand::Field(other) = &self.operand { Some(other.as_str()) } else { None };
        [self.field.as_str()].into_iter().chain(other)
    }

    /// `None` where a value is null, absent or of another type.
    pub(super) fn holds_for<'a>(&self, row: &'a Fields<'a>) -> Option<bool> {
        let value = row.get(&self.field);
        let ordering = match (&value, &self.operand) {
            (_, Operand::Number(number)) => value.number()?.cmp(number),
            (FieldValue::Flag(signed), Operand::Flag(flag)) => signed.cmp(flag),
            (FieldValue::Text(signed), Operand::Text(text, moment)) => order_texts(signed, text, *moment),
            (_, Operand::Field(other)) => order_values(&value, &row.get(other))?,
            _ => return None,
        };
        Some((self.operator)(ordering))
    }
}

/// One false condition decides. Otherwise, the error is the first that cannot be told.
pub(super) fn all_hold<'a, 'c>(conditions: &'c [Condition], row: &'a Fields<'a>) -> Result<bool, &'c Condition> {
    let mut result = Ok(true);
    for condition in conditions {
        match condition.holds_for(row) {
            Some(true) => {}
            Some(false) => return Ok(false),
            None => result = result.and(Err(condition)),
        }
    }
    result
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.written)
    }
}

impl Operand {
    /// As JSON reads it, and otherwise as bare text. So `007` is text, and so is `"7"`.
    fn read(written: &str) -> Option<Self> {
        let text = |text: &str| Self::Text(text.to_owned(), time::parse(text));
        if let Some(field) = written.strip_prefix('@') {
            return Some(Self::Field(field.to_owned()));
        }
        let Ok(document) = Document::parse_rounding(written, 0) else {
            return (!written.starts_with('"')).then(|| text(written));
        };
        let value = document.root();
        Some(match (value.as_bool(), value.as_str(), value.as_f64()) {
            (Some(flag), ..) => Self::Flag(flag),
            (_, Some(string), _) => text(&string),
            (.., Some(_)) => Self::Number(decimal::parse(written)?),
            // A number too large for a double is spelled as null.
            _ if value.to_text() == "null" && written != "null" => return None,
            _ => text(written),
        })
    }
}

fn order_texts(one: &str, other: &str, others_moment: Option<Timestamp>) -> Ordering {
    others_moment.and_then(|moment| Some(time::parse(one)?.cmp(&moment))).unwrap_or_else(|| one.cmp(other))
}

fn order_values(one: &FieldValue<'_>, other: &FieldValue<'_>) -> Option<Ordering> {
    match (one.number().zip(other.number()), one, other) {
        (Some((one, other)), ..) => Some(one.cmp(&other)),
        (_, FieldValue::Flag(one), FieldValue::Flag(other)) => Some(one.cmp(other)),
        (_, FieldValue::Text(one), FieldValue::Text(other)) => Some(order_texts(one, other, time::parse(other))),
        _ => None,
    }
}

/// Such as `1 and b<2` or `INR,amount>5`, and unlike `find?page=2`.
fn holds_a_condition(value: &str) -> bool {
    let before_operator = value.rfind(['=', '<', '>']).map_or("", |at| &value[..at]);
    before_operator.contains([' ', ',', ';', '|']) || before_operator.contains("&&")
}

/// Such as `5,000`, `5 000`, `₹5000`, `+5` or `.5`, and unlike the id `007` or the version `1.2.0`.
fn is_decorated_number(value: &str) -> bool {
    let unsigned = value.trim_start_matches('-');
    let is_decoration = |character: char| ",_'+$€£¥₹%".contains(character) || character.is_whitespace();
    unsigned.contains(|character: char| character.is_ascii_digit())
        && unsigned.chars().all(|character| character.is_ascii_digit() || character == '.' || is_decoration(character))
        && (unsigned.contains(is_decoration) || unsigned.starts_with('.') || unsigned.ends_with('.'))
}

/// Such as `5k` or `5000 INR`, and unlike the month `2026-11`.
fn starts_as_number(value: &str) -> bool {
    let unsigned = value.trim_start_matches('-');
    unsigned.starts_with(|character: char| character.is_ascii_digit()) && !unsigned.contains('-')
}
