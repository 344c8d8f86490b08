//! `COLUMN OP VALUE`: which lines of a statement are compared.

use std::cmp::Ordering;

use bigdecimal::BigDecimal;
use jiff::civil::Date;

use crate::error::Error;
use crate::ledger::condition::{OPERATOR_CHARACTERS, OPERATORS, Operator};
use crate::ledger::decimal;
use crate::ledger::statement::cell::{StatementCell, same_words};

#[derive(Debug, Clone)]
pub(super) struct Only {
    pub(super) column: String,
    operator: Operator,
    value: String,
    operand: Operand,
}

#[derive(Debug, Clone)]
enum Operand {
    Number(BigDecimal),
    Date(Date),
    Text,
}

impl Only {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (column, rest) = text.split_at(text.find(OPERATOR_CHARACTERS)?);
        let &(spelling, operator) = OPERATORS.iter().find(|(spelling, _)| rest.starts_with(spelling))?;
        let (column, value) = (column.trim(), rest[spelling.len()..].trim());
        let date = || value.parse().ok().filter(|date: &Date| date.to_string() == value).map(Operand::Date);
        let operand = decimal::of_text(value).map(Operand::Number).or_else(date).unwrap_or(Operand::Text);
        let unquoted = value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value);
        let only = Self { column: column.to_owned(), operator, value: unquoted.to_owned(), operand };
        let orders_text = only.orders() && matches!(only.operand, Operand::Text);
        (!column.is_empty() && !value.starts_with(OPERATOR_CHARACTERS) && !orders_text).then_some(only)
    }

    /// Whether it is one of `<`, `<=`, `>` and `>=`.
    pub(super) fn orders(&self) -> bool {
        (self.operator)(Ordering::Less) != (self.operator)(Ordering::Greater)
    }

    /// A cell that cannot be put in order is an error, since leaving its line out could hide a payment.
    pub(super) fn holds_for(&self, cell: &StatementCell) -> Result<bool, Error> {
        let text = cell.value.text();
        let ordering = match &self.operand {
            Operand::Number(number) => cell.number()?.map(|stated| stated.cmp(number)),
            Operand::Date(date) => cell.moment()?.map(|stated| stated.date.cmp(date)),
            Operand::Text => None,
        };
        match ordering {
            Some(ordering) => Ok((self.operator)(ordering)),
            None if self.orders() && text.is_empty() => Ok(false),
            None if self.orders() => {
                Err(cell.fault(&format!("cannot be compared with {}, as --only asks", self.value)))
            }
            None => Ok(same_words(&text, &self.value) == (self.operator)(Ordering::Equal)),
        }
    }
}
