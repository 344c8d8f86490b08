//! The chains that state their positions: those of callers, of authorizations and of the approval log.

pub(super) mod check;
pub(super) mod entry;
mod history;
pub(super) mod tally;
pub(super) mod unchained;
