//! What the agents did: one row for each transaction of an audit, from content whose signature verified.

pub(crate) mod activity;
mod collector;
mod comparing;
mod condition;
pub(crate) mod controls;
mod decimal;
mod entry;
mod field;
pub(crate) mod grid;
pub(crate) mod particulars;
mod policy_approvals;
mod reconcile;
pub(crate) mod reconciliation;
mod reconciliation_remarks;
pub(crate) mod row;
pub(crate) mod sample;
pub(crate) mod selection;
pub(crate) mod show;
pub(crate) mod statement;
mod story;
pub(crate) mod totals;
pub(crate) mod transactions;

pub use activity::{Activity, ActivityBar};
pub use controls::control::Control;
pub use controls::result::{ControlEntry, ControlResult, ControlStatus, ControlsReport, RowResult, TestedRow};
pub use grid::{Grid, GridCell};
pub use particulars::Particulars;
pub use reconciliation::{Counterpart, Discrepancy};
pub use row::{PolicyVersion, TransactionRow};
pub use sample::{Sample, SampledItem};
pub use selection::{BlindSpots, SelectedRows};
pub use show::{TimelineEntry, TransactionStory};
pub use totals::{Total, Totals};
