//! The result of comparing the ledger with a provider's statement.

use serde::Serialize;

use crate::finding::Verdict;
use crate::ledger::grid::{Grid, GridCell};
use crate::ledger::row::Outcome;
use crate::ledger::selection::BlindSpots;
use crate::ledger::statement::numbers::currencies_of;

/// How completed, valid rows and the lines of a statement pair up by key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[must_use = "the statement may not agree"]
pub struct Reconciliation {
    /// All four lists are empty.
    pub reconciled: bool,
    /// The verdict of the audit. Unless it is `valid`, rows may be missing.
    pub audit_verdict: Verdict,
    /// The keys that have one row and one line, which agree.
    pub matched: u64,
    /// Those that have one of each, which differ.
    pub differing: Vec<Discrepancy>,
    /// Those that have one row and no line, and each row that has no key.
    pub only_in_evidence: Vec<Discrepancy>,
    /// Those that have one line and no completed, valid row among the selected.
    pub only_in_statement: Vec<Discrepancy>,
    /// Those that have more than one row, or more than one line.
    pub repeated: Vec<Discrepancy>,
    /// Sentences on what was not read or not compared, and on a likely cause of the differences.
    pub remarks: Vec<String>,
    /// Those of the selection.
    #[serde(flatten)]
    pub blind_spots: BlindSpots,
}

/// A key that does not reconcile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Discrepancy {
    /// `None` for a row that lacks the field.
    pub key: Option<String>,
    /// Every row that has the key, even one that was not compared.
    pub transactions: Vec<Counterpart>,
    /// The statement's cells that hold it, such as `A7`.
    pub cells: Vec<String>,
    /// The values that differ. Where one side lacks the key, all those of the other side's first row or line.
    pub values: Vec<Comparison>,
}

/// A row that has a discrepancy's key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Counterpart {
    /// Its id.
    pub business_transaction_id: Option<String>,
    /// How it ended.
    pub outcome: Outcome,
    /// Its verdict.
    pub verdict: Verdict,
    /// It is completed and valid, and the filter passes it.
    pub compared: bool,
}

/// A column's value beside a field's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Comparison {
    /// The statement's column.
    pub column: String,
    /// The row's field.
    pub field: String,
    /// The cell, as it is written.
    pub statement: Option<String>,
    /// The signed value.
    pub evidence: Option<String>,
}

impl Reconciliation {
    /// A row for each value of each discrepancy.
    pub fn grid(&self) -> Grid<'_> {
        let lists = [
            ("differing", &self.differing),
            ("only in evidence", &self.only_in_evidence),
            ("only in statement", &self.only_in_statement),
            ("repeated", &self.repeated),
        ];
        let rows = lists.into_iter().flat_map(|(finding, list)| list.iter().flat_map(move |it| it.grid_rows(finding)));
        let columns = ["finding", "key", "cell", "column", "in statement", "in evidence", "transaction"];
        Grid { columns: columns.map(String::from).into(), rows: Box::new(Vec::from_iter(rows).into_iter().map(Ok)) }
    }
}

impl Discrepancy {
    fn grid_rows(&self, finding: &str) -> Vec<Vec<GridCell>> {
        let text = |text: Option<&str>| text.map_or(GridCell::Empty, |text| GridCell::Text(text.to_owned()));
        // As a number, it would lose the currency that may be the whole difference.
        let amount = |written: Option<&str>| match written.is_some_and(|it| !currencies_of(it).is_empty()) {
            true => text(written),
            false => GridCell::number_or_text(written),
        };
        let transactions = self.transactions.iter().map(Counterpart::describe).collect::<Vec<_>>().join(", ");
        let row = |value: Option<&Comparison>| {
            vec![
                text(Some(finding)),
                text(self.key.as_deref()),
                text(Some(&self.cells.join(", "))),
                text(value.map(|it| it.column.as_str())),
                amount(value.and_then(|it| it.statement.as_deref())),
                amount(value.and_then(|it| it.evidence.as_deref())),
                text(Some(&transactions)),
            ]
        };
        if self.values.is_empty() { vec![row(None)] } else { self.values.iter().map(Some).map(row).collect() }
    }
}

impl Counterpart {
    fn describe(&self) -> String {
        let id = self.business_transaction_id.as_deref().unwrap_or_default();
        match (self.compared, self.outcome, self.verdict) {
            (true, ..) => id.to_owned(),
            (false, Outcome::Completed, Verdict::Valid) => format!("{id} (outside the filter)"),
            (false, outcome, Verdict::Valid) if outcome.is_unsigned() => {
                format!("{id} ({outcome}, by an unsigned status)")
            }
            (false, outcome, Verdict::Valid) => format!("{id} ({outcome})"),
            (false, _, verdict) => format!("{id} ({verdict})"),
        }
    }
}
