//! The table of transactions, searched and sorted here so that the page holds only the rows in sight.

use counterfoil::Ledger;
use counterfoil::ledger::TransactionRow;
use counterfoil_presentation::labels;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Column {
    Time,
    Verdict,
    Outcome,
    Caller,
    Action,
    Target,
}

#[derive(Deserialize)]
pub struct Query {
    search: String,
    sort: Column,
    descending: bool,
    from: usize,
    count: usize,
}

/// Each row, with all its text in lower case.
pub struct Table(Vec<(TransactionRow, String)>);

impl Table {
    pub fn of(ledger: &Ledger) -> Self {
        let with_text = |row| {
            let text = searchable_text(&row);
            (row, text)
        };
        Self(ledger.rows().map(with_text).collect())
    }

    pub fn position_of(&self, transaction: &str) -> Option<usize> {
        self.0.iter().position(|(row, _)| row.business_transaction_id.as_deref() == Some(transaction))
    }

    pub fn answer(&self, query: &Query) -> Value {
        let search = query.search.to_lowercase();
        let words = Vec::from_iter(search.split_whitespace());
        let matching = self.0.iter().enumerate().filter(|(_, (_, text))| words.iter().all(|word| has_word(text, word)));
        let mut rows = Vec::from_iter(matching.map(|(position, (row, _))| (position, row)));
        rows.sort_by_key(|&(_, row)| {
            let key = sort_key(row, query.sort);
            (key.is_none(), key)
        });
        if query.descending {
            let with_value = rows.partition_point(|(_, row)| sort_key(row, query.sort).is_some());
            rows[..with_value].reverse();
        }
        json!({ "total": rows.len(), "rows": Vec::from_iter(rows.iter().skip(query.from).take(query.count).map(cells)) })
    }
}

/// A search for "valid" must not find "invalid", nor "recorded" find "unrecorded". So a word must begin where it is found.
fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word)
        .any(|(at, _)| !word.starts_with(char::is_alphabetic) || !text[..at].ends_with(char::is_alphabetic))
}

fn sort_key(row: &TransactionRow, column: Column) -> Option<&str> {
    match column {
        Column::Time => row.time.as_deref(),
        Column::Verdict => Some(row.verdict.as_str()),
        Column::Outcome => Some(row.outcome.as_str()),
        Column::Caller => row.caller.as_deref(),
        Column::Action => row.action.as_deref(),
        Column::Target => row.target.as_deref(),
    }
}

fn searchable_text(row: &TransactionRow) -> String {
    let texts = [
        &row.business_transaction_id,
        &row.authorization_id,
        &row.time,
        &row.caller,
        &row.action,
        &row.target,
        &row.reason,
    ];
    let json = [&row.parameters, &row.response].into_iter().flatten().map(ToString::to_string);
    let names =
        [row.verdict.to_string(), row.outcome.to_string()].into_iter().chain(row.policy.as_ref().map(labels::policy));
    let all = texts.into_iter().flatten().chain(&row.approved_by).chain(&row.faults).cloned().chain(json).chain(names);
    Vec::from_iter(all).join("\n").to_lowercase()
}

fn cells(&(position, row): &(usize, &TransactionRow)) -> Value {
    json!({
        "position": position,
        "id": row.business_transaction_id.as_ref().or(row.authorization_id.as_ref()),
        "time": row.time,
        "verdict": row.verdict,
        "outcome": labels::outcome(row.outcome),
        "caller": row.caller,
        "action": row.action,
        "target": row.target,
        "parameters": row.parameters.as_ref().map(ToString::to_string),
    })
}
