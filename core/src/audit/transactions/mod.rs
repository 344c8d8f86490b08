//! Every trail, joined by transaction and by authorization.

mod absences;
pub(super) mod backdating;
pub(super) mod check;
mod conflicts;
pub(crate) mod entry;
pub(crate) mod group;
pub(super) mod joins;
pub(super) mod lookups;
pub(super) mod pending;
mod receipts;
mod removals;
mod reuse;
mod statuses;
