//! Dotted paths into a row, such as `parameters.amount`.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;

use bigdecimal::BigDecimal;

use crate::error::Error;
use crate::json::string::quoted;
use crate::json::value::{Document, Value};
use crate::json::verbatim::JsonText;
use crate::ledger::decimal;
use crate::ledger::entry::LedgerEntry;
use crate::ledger::row::{PolicyVersion, TransactionRow};
use crate::ledger::transactions::Ledger;

const MAX_FIELDS_SUGGESTED: usize = 30;

type Member = for<'a> fn(&'a Fields<'a>) -> FieldValue<'a>;

/// The members of a row, named as in its JSON.
const MEMBERS: [(&str, Member); 18] = [
    ("action", |fields| FieldValue::optional(&fields.row.action)),
    ("approvalChecked", |fields| FieldValue::Flag(fields.row.approval_checked)),
    ("approvedBy", |fields| FieldValue::List(&fields.row.approved_by)),
    ("authorizationId", |fields| FieldValue::optional(&fields.row.authorization_id)),
    ("businessTransactionId", |fields| FieldValue::optional(&fields.row.business_transaction_id)),
    ("caller", |fields| FieldValue::optional(&fields.row.caller)),
    ("faults", |fields| FieldValue::List(&fields.row.faults)),
    ("outcome", |fields| FieldValue::Text(fields.row.outcome.as_str().into())),
    ("outcomeUnsigned", |fields| FieldValue::Flag(fields.row.outcome_unsigned)),
    ("parameters", |fields| fields.parameters.value()),
    ("policy", |fields| fields.row.policy.as_ref().map_or(FieldValue::Null, FieldValue::Policy)),
    ("reason", |fields| FieldValue::optional(&fields.row.reason)),
    ("reperformed", |fields| fields.row.reperformed.map_or(FieldValue::Null, FieldValue::Flag)),
    ("response", |fields| fields.response.value()),
    ("seenBefore", |fields| FieldValue::Flag(fields.row.seen_before)),
    ("target", |fields| FieldValue::optional(&fields.row.target)),
    ("time", |fields| FieldValue::optional(&fields.row.time)),
    ("verdict", |fields| FieldValue::Text(fields.row.verdict.as_str().into())),
];

/// A row, read by the names of its fields.
pub(super) struct Fields<'a> {
    row: &'a TransactionRow,
    parameters: SignedJson<'a>,
    response: SignedJson<'a>,
}

/// It is parsed only if a field reaches into it.
struct SignedJson<'a> {
    text: Option<&'a JsonText>,
    document: OnceCell<Option<Document<'a>>>,
}

#[derive(Clone)]
pub(super) enum FieldValue<'a> {
    Null,
    Flag(bool),
    Text(Cow<'a, str>),
    List(&'a [String]),
    Policy(&'a PolicyVersion),
    /// A number, array or object among the parameters or in the response.
    Signed(Value<'a>),
}

impl<'a> Fields<'a> {
    pub(super) fn of(row: &'a TransactionRow) -> Self {
        let signed = |text: &'a Option<JsonText>| SignedJson { text: text.as_ref(), document: OnceCell::new() };
        Self { row, parameters: signed(&row.parameters), response: signed(&row.response) }
    }

    /// A field that the row lacks is null.
    pub(super) fn get(&'a self, path: &str) -> FieldValue<'a> {
        self.find(path).unwrap_or(FieldValue::Null)
    }

    fn find(&'a self, path: &str) -> Option<FieldValue<'a>> {
        let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        let (_, member) = MEMBERS.iter().find(|(known, _)| *known == name)?;
        match rest {
            Some(rest) => member(self).find(rest),
            None => Some(member(self)),
        }
    }

    /// The fields beside the one at this path.
    fn neighbours(&'a self, path: &str) -> Vec<String> {
        match path.rsplit_once('.') {
            Some((parent, _)) => {
                self.get(parent).member_names().iter().map(|name| format!("{parent}.{name}")).collect()
            }
            None => MEMBERS.iter().map(|&(name, _)| name.to_owned()).collect(),
        }
    }
}

impl SignedJson<'_> {
    fn value(&self) -> FieldValue<'_> {
        let document = self.document.get_or_init(|| Document::parse(self.text?.as_str(), usize::MAX).ok());
        document.as_ref().map_or(FieldValue::Null, |document| FieldValue::signed(document.root()))
    }
}

impl<'a> FieldValue<'a> {
    fn optional(text: &'a Option<String>) -> Self {
        text.as_deref().map_or(Self::Null, |text| Self::Text(text.into()))
    }

    pub(super) fn signed(value: Value<'a>) -> Self {
        match (value.as_str(), value.as_bool()) {
            (Some(text), _) => Self::Text(text),
            (_, Some(flag)) => Self::Flag(flag),
            _ if value.is_null() => Self::Null,
            _ => Self::Signed(value),
        }
    }

    fn find(self, path: &str) -> Option<Self> {
        match self {
            Self::List(texts) => Some(Self::Text(texts.get(path.parse::<usize>().ok()?)?.into())),
            Self::Policy(policy) if path == "name" => Some(Self::Text(policy.name.as_str().into())),
            Self::Policy(policy) if path == "version" => Some(Self::optional(&policy.version)),
            Self::Signed(value) => value_at(value, path).map(Self::signed),
            _ => None,
        }
    }

    pub(super) fn member_names(&self) -> Vec<Cow<'a, str>> {
        match self {
            Self::Policy(_) => vec!["name".into(), "version".into()],
            Self::Signed(value) => value.members().map(|(name, _)| name.text()).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A number, or text that is written as one.
    pub(super) fn number(&self) -> Option<BigDecimal> {
        match self {
            Self::Signed(value) => decimal::of(*value),
            Self::Text(text) => decimal::of_text(text),
            _ => None,
        }
    }

    /// As the row's JSON has it.
    pub(super) fn to_json(&self) -> String {
        // Strings always serialize.
        match self {
            Self::Null => "null".to_owned(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => serde_json::to_string(text).unwrap_or_default(),
            Self::List(texts) => serde_json::to_string(texts).unwrap_or_default(),
            Self::Policy(policy) => serde_json::to_string(policy).unwrap_or_default(),
            Self::Signed(value) => value.to_text(),
        }
    }
}

/// A member's name may itself hold dots, and a number picks an element of an array.
fn value_at<'a>(parent: Value<'a>, path: &str) -> Option<Value<'a>> {
    let child = |name: &str| parent.get_any(name).or_else(|| parent.elements().nth(name.parse().ok()?));
    let mut splits = path.match_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    splits.find_map(|(name, rest)| value_at(child(name)?, rest)).or_else(|| child(path))
}

/// The field `currency` beside this one.
pub(super) fn currency_beside(path: &str) -> Option<String> {
    Some(format!("{}.currency", path.rsplit_once('.')?.0))
}

/// Refuses a path that no row of any ledger could have.
pub(super) fn require_possible_field(path: &str) -> Result<(), Error> {
    let is_possible = match path.split_once('.') {
        None => MEMBERS.iter().any(|&(name, _)| name == path),
        Some(("parameters" | "response", rest)) => !rest.is_empty(),
        Some(("approvedBy" | "faults", index)) => index.parse::<usize>().is_ok(),
        Some((name, rest)) => name == "policy" && matches!(rest, "name" | "version"),
    };
    if is_possible {
        return Ok(());
    }
    let names = MEMBERS.map(|(name, _)| name).join(", ");
    Err(Error::InvalidOption(format!("no row can have the field {}. A row has {names}", quoted(path))))
}

impl Ledger {
    /// A misspelled field would match nothing and sum to nothing, which looks like an answer.
    pub(super) fn require_field(&self, path: &str) -> Result<(), Error> {
        let blank = LedgerEntry::claimed(None);
        let mut others = BTreeSet::new();
        for entry in [&blank].into_iter().chain(&self.entries) {
            let row = self.row(entry);
            let fields = Fields::of(&row);
            if fields.find(path).is_some() {
                return Ok(());
            }
            let room = MAX_FIELDS_SUGGESTED.saturating_sub(others.len());
            others.extend(fields.neighbours(path).iter().take(room).map(|field| quoted(field)));
        }
        let hint = match Vec::from_iter(others) {
            _ if !self.audit.valid => "The audit did not pass, so its evidence may be missing or not valid".to_owned(),
            others if others.is_empty() => "Check its spelling".to_owned(),
            others => format!("There are {}", others.join(", ")),
        };
        Err(Error::InvalidOption(format!("no row has the field {}. {hint}", quoted(path))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_are_the_members_of_a_rows_json() {
        let row = LedgerEntry::claimed(None).row(&[], |fault| fault.id.clone());
        let fields = Fields::of(&row);
        let members = MEMBERS.map(|(name, _)| format!("\"{name}\":{}", fields.get(name).to_json()));
        let read: Option<serde_json::Value> = serde_json::from_str(&format!("{{{}}}", members.join(","))).ok();
        assert!(read.is_some() && read == serde_json::to_value(&row).ok());
    }
}
