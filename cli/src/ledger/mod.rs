//! The commands that say what the agents did. Each runs an audit, gives its answer, and fails if the audit does.

mod args;
mod basis;
pub mod reconcile;
pub mod sample;
pub mod show;
pub mod transactions;
mod workbook;

pub use counterfoil_presentation::labels;
