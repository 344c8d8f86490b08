//! The review of a verified export: its timeline, and what is missing from it.

mod catalogue;
pub(crate) mod model;
mod pairs;
pub(super) mod reconstruct;
mod shown;
mod steps;
