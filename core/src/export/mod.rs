//! Orchestration exports: CarryFrame's review procedure, on a layout of our own.

pub(crate) mod calls;
mod checks;
mod findings;
pub(crate) mod layout;
pub(crate) mod options;
pub(crate) mod report;
pub(crate) mod review;

pub use review::model::{ExportReview, Reference, ReviewedObject, Step, Succession, ToolCall};
