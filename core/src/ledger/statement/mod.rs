//! A provider's statement, as people really save one.

pub(crate) mod cell;
pub(crate) mod file;
pub(super) mod lines;
pub(super) mod numbers;
pub(crate) mod table;
