//! Tests of every row against what the business promised, which a policy may get wrong.

mod approved;
pub(super) mod control;
pub(crate) mod file;
mod governed;
mod limit;
mod population;
mod require;
pub(super) mod result;
mod run;
mod shortfall;
mod tally;
