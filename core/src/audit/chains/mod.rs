//! The chains that state their positions: those of callers, of authorizations and of the approval log.

pub(super) mod check;
pub(super) mod entry;
pub(super) mod faults;
mod gaps;
mod removals;
mod rewrites;
pub(super) mod unchained;
