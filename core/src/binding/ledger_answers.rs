//! A ledger's answers as the bindings give them: the command line's JSON, beside what it prints as remarks.

use serde::Serialize;

use crate::finding::Verdict;
use crate::ledger::row::TransactionRow;
use crate::ledger::sample::{Sample, SampledItem};
use crate::ledger::selection::BlindSpots;
use crate::ledger::show::TransactionStory;
use crate::ledger::totals::Totals;

/// What every answer rests on.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) struct Basis {
    /// The verdict of the audit. Unless it is `valid`, rows may be missing.
    pub(super) audit_verdict: Verdict,
    #[serde(flatten)]
    pub(super) blind_spots: BlindSpots,
}

/// The rows that a filter passes.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Rows"))]
pub struct RowsAnswer {
    /// Oldest first. Those with no signed time come last.
    pub(super) rows: Vec<TransactionRow>,
    #[serde(flatten)]
    pub(super) basis: Basis,
}

/// Counts and exact sums by group.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Totals"))]
pub struct TotalsAnswer {
    #[serde(flatten)]
    pub(super) totals: Totals,
    #[serde(flatten)]
    pub(super) basis: Basis,
}

/// One transaction in full. The counts are of it alone.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Shown"))]
pub struct ShowAnswer {
    /// Its row, story, timeline and faults.
    pub(super) transaction: TransactionStory,
    #[serde(flatten)]
    pub(super) basis: Basis,
}

/// Some transactions, drawn or chosen. The counts are of the population.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Sample"))]
pub struct SampleAnswer<'a> {
    /// What lets anyone redo the draw.
    pub(super) manifest: Sample<'a>,
    /// Their rows, in the manifest's order.
    pub(super) rows: Vec<TransactionRow>,
    /// Their items, valid or not. `None` unless the call was given the evidence.
    pub(super) items: Option<Vec<SampledItem>>,
    #[serde(flatten)]
    pub(super) basis: Basis,
}
