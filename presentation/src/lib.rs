//! The wording and geometry that the command line and the web page share. Nothing here decides a verdict.

#![forbid(unsafe_code)]
#![expect(missing_docs, reason = "only this workspace uses the crate")]

pub mod activity_chart;
pub mod audit;
pub mod chain_picture;
pub mod export;
mod json;
pub mod labels;
mod plural;

pub use json::write_json;
pub use plural::counted;
