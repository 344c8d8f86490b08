//! What the tests of controls found.

use serde::Serialize;

use crate::audit::fault::Acceptance;
use crate::finding::Verdict;
use crate::names::named_enum;

/// How a file of controls fared.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[must_use = "a control may not have held"]
pub struct ControlsReport {
    /// Every control held.
    pub held: bool,
    /// The verdict of the audit. Unless it is `valid`, rows may be missing.
    pub audit_verdict: Verdict,
    /// In the order of their file.
    pub controls: Vec<ControlResult>,
    /// A SHA-256 that is the same for the same controls, period, evidence and result, wherever the files lie.
    pub result_digest: String,
    /// The acceptances that match no entry, each in a sentence.
    pub remarks: Vec<String>,
}

named_enum! {
    /// How one control fared. Accepted entries do not count.
    #[non_exhaustive]
    pub enum ControlStatus {
        /// It has an exception.
        Failed = "failed",
        /// It has no exception, and either an untested row or no row at all.
        Incomplete = "incomplete",
        /// Every row passed.
        Held = "held",
    }
}

/// One control's result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ControlResult {
    /// The control's id.
    pub id: String,
    /// What it promises.
    pub title: String,
    /// How it fared.
    pub status: ControlStatus,
    /// The rows of the period that its `where` does not rule out, but for those that were refused.
    pub population: u64,
    /// Those of them that passed.
    pub passed: u64,
    /// What broke it, oldest first.
    pub exceptions: Vec<ControlEntry>,
    /// The rows that could not be placed or tested, oldest first.
    pub untested: Vec<ControlEntry>,
    /// What else a reader must know, such as that a span may reach before the oldest row.
    pub remarks: Vec<String>,
    /// The population, oldest first.
    #[serde(skip)]
    pub rows: Vec<TestedRow>,
}

/// An exception, or a row that was not tested.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ControlEntry {
    /// 32 hex digits, by which it can be accepted as a fault is.
    pub id: String,
    /// Its transactions, oldest first. One that has no id goes by its authorization's.
    pub business_transaction_ids: Vec<String>,
    /// What was found.
    pub message: String,
    /// Who accepted it, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub acceptance: Option<Acceptance>,
    /// Where its transactions are in [`Ledger::rows`](crate::Ledger::rows).
    #[serde(skip)]
    pub positions: Vec<usize>,
}

/// One row of a population.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestedRow {
    /// Where it is in [`Ledger::rows`](crate::Ledger::rows).
    pub position: usize,
    /// Its time, in milliseconds since 1970.
    pub time: Option<i64>,
    /// How it fared.
    pub result: RowResult,
}

named_enum! {
    /// How one row fared in one control.
    pub enum RowResult {
        /// It met the test.
        Passed = "passed",
        /// It is in an exception.
        Exception = "exception",
        /// It could not be placed or tested.
        Untested = "untested",
    }
}
