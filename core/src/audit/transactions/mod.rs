//! Every trail, joined by transaction and by authorization.

mod absences;
pub(super) mod check;
pub(crate) mod cluster;
mod conflicts;
pub(crate) mod entry;
pub(super) mod joins;
pub(super) mod pending;
mod receipts;
mod reuse;
mod statuses;
