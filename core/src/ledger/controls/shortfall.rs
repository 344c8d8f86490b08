//! Why a row does not pass.

use crate::ledger::condition::Condition;
use crate::ledger::controls::result::RowResult;
use crate::ledger::field::{FieldValue, Fields};

const MAX_VALUE_BYTES: usize = 100;

pub(super) struct Shortfall {
    pub(super) result: RowResult,
    /// It goes into the entry's id, so that accepting one cause accepts no other. Acceptances hold those ids, so the
    /// spelling of a cause never changes.
    pub(super) cause: String,
    pub(super) message: String,
}

impl Shortfall {
    pub(super) fn exception(cause: impl Into<String>, message: impl Into<String>) -> Self {
        Self { result: RowResult::Exception, cause: cause.into(), message: message.into() }
    }

    pub(super) fn untested(cause: impl Into<String>, message: impl Into<String>) -> Self {
        Self { result: RowResult::Untested, cause: cause.into(), message: message.into() }
    }

    pub(super) fn cannot_tell<'a>(condition: &Condition, row: &'a Fields<'a>) -> Self {
        Self::untested(condition.to_string(), format!("{condition} cannot be told: {}.", values_in(condition, row)))
    }
}

/// Such as `parameters.amount is "9,000"`.
pub(super) fn value_in_words<'a>(field: &str, row: &'a Fields<'a>) -> String {
    let json = match row.get(field) {
        FieldValue::Null => return format!("{field} has no value"),
        value => value.to_json(),
    };
    let shown = &json[..json.floor_char_boundary(MAX_VALUE_BYTES)];
    format!("{field} is {shown}{}", if shown.len() < json.len() { "…" } else { "" })
}

pub(super) fn values_in<'a>(condition: &Condition, row: &'a Fields<'a>) -> String {
    condition.fields().map(|field| value_in_words(field, row)).collect::<Vec<_>>().join(" and ")
}
