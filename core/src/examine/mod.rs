//! From one item of input to its reports: what it is, which reading of it was signed, and why it failed.

mod causes;
pub(crate) mod content;
pub(crate) mod examiner;
pub(crate) mod judge;
mod likeness;
pub(crate) mod shape;
mod spoilage;
pub(crate) mod witnessing;
