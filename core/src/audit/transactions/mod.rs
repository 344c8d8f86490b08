//! Every trail, joined by transaction and by authorization.

mod absences;
pub(super) mod check;
pub(super) mod cluster;
mod conflicts;
mod entry;
pub(super) mod joins;
pub(super) mod pending;
mod receipts;
mod reuse;
mod statuses;
