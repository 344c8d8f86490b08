//! Where `orchestration-export/1` keeps each thing, and which bytes it hashes and signs.
//!
//! The checks and the review reach an export's members through this module alone.

pub(crate) mod envelope;
pub(crate) mod workflow;
