//! What the agents did: one row for each transaction of an audit, from the signed content of valid items alone.

pub(crate) mod activity;
mod collector;
mod comparing;
mod condition;
mod decimal;
mod entry;
mod field;
pub(crate) mod grid;
pub(crate) mod particulars;
mod position;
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
