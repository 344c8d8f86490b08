//! The commands that say what the agents did. Each runs an audit, gives its answer, and fails if the audit does.

mod args;
pub mod controls;
mod new_folder;
pub mod reconcile;
pub mod sample;
pub mod show;
pub mod transactions;
mod workbook;

use counterfoil_presentation::{basis, labels};
