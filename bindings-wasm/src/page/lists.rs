//! Lists of any length, of which the page gets a part that a person could read.

use serde_json::{Value, json};

/// The saved report has the rest.
const MAX_ROWS: usize = 1000;

/// The first rows, and how many there are in all.
pub fn list<T>(all: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>, row: impl Fn(T) -> Value) -> Value {
    let all = all.into_iter();
    json!({ "total": all.len(), "rows": Vec::from_iter(all.take(MAX_ROWS).map(row)) })
}

/// The labels that have a value.
pub fn stated<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<(&'a str, String)> {
    facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}
