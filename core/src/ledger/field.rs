//! Dotted paths into a row, such as `parameters.amount`.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::json::string::quoted;
use crate::json::value::{Document, Value};
use crate::ledger::entry::LedgerEntry;
use crate::ledger::row::TransactionRow;
use crate::ledger::transactions::Ledger;

const MAX_FIELDS_SUGGESTED: usize = 30;

/// A member's name may itself hold dots, and a number picks an element of an array.
pub(super) fn value_at<'a>(parent: Value<'a>, path: &str) -> Option<Value<'a>> {
    let child = |name: &str| parent.get_any(name).or_else(|| parent.elements().nth(name.parse().ok()?));
    let mut splits = path.match_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    splits.find_map(|(name, rest)| value_at(child(name)?, rest)).or_else(|| child(path))
}

/// The field `currency` beside this one.
pub(super) fn currency_beside(path: &str) -> Option<String> {
    Some(format!("{}.currency", path.rsplit_once('.')?.0))
}

/// Hands `read` a row as the JSON that users see, so that a field means the same in every answer.
pub(super) fn as_json<T>(row: &TransactionRow, read: impl FnOnce(Value<'_>) -> T) -> Result<T, Error> {
    let unreadable = |cause: String| Error::Unreadable(format!("a row cannot be read: {cause}"));
    let text = serde_json::to_string(row).map_err(|error| unreadable(error.to_string()))?;
    let document = Document::parse(&text, usize::MAX).map_err(|fault| unreadable(fault.message))?;
    Ok(read(document.root()))
}

impl Ledger {
    /// A misspelled field would match nothing and sum to nothing, which looks like an answer.
    pub(super) fn require_field(&self, path: &str) -> Result<(), Error> {
        let blank = LedgerEntry::claimed(None);
        let mut others = BTreeSet::new();
        for entry in [&blank].into_iter().chain(&self.entries) {
            let is_there = as_json(&self.row(entry), |row| {
                others.extend(neighbours(row, path).take(MAX_FIELDS_SUGGESTED.saturating_sub(others.len())));
                value_at(row, path).is_some()
            })?;
            if is_there {
                return Ok(());
            }
        }
        let hint = match Vec::from_iter(others) {
            _ if !self.audit.valid => "The audit did not pass, so its evidence may be missing or not valid".to_owned(),
            others if others.is_empty() => "Check its spelling".to_owned(),
            others => format!("There are {}", others.join(", ")),
        };
        Err(Error::InvalidOption(format!("no row has the field {}. {hint}", quoted(path))))
    }
}

/// The fields beside the one at this path.
fn neighbours<'a>(row: Value<'a>, path: &'a str) -> impl Iterator<Item = String> + 'a {
    let (parent, prefix) = match path.rfind('.') {
        Some(dot) => (value_at(row, &path[..dot]), &path[..=dot]),
        None => (Some(row), ""),
    };
    parent.into_iter().flat_map(Value::members).map(move |(name, _)| quoted(&format!("{prefix}{}", name.text())))
}
