//! The wording, views and documents that the command line and the web page share. Nothing here decides a verdict.

#![forbid(unsafe_code)]
#![expect(missing_docs, reason = "only this workspace uses the crate")]

pub mod activity_chart;
pub mod audit;
pub mod basis;
pub mod chain_picture;
pub mod controls;
pub mod export;
pub mod html;
mod json;
pub mod labels;
pub mod omissions;
mod plural;
pub mod reconciliation;
mod safe;
pub mod view;
pub mod words;
pub mod workbook;
pub mod workpaper;

pub use json::write_json;
pub use plural::counted;
pub use safe::Safe;
