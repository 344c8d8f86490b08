//! A transaction in plain sentences, for someone who has never heard of a gateway.

mod phrases;
mod problems;
pub(super) mod telling;
