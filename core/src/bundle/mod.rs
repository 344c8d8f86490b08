//! The bundle that lets a reviewer check exports with nothing installed: its files, and the rules that it must meet.
//!
//! The caller lists and opens the files, through [`Folder`].

mod manifest;
mod verify;

pub use manifest::{KEY_STATEMENT, KeyStatement, MANIFEST, Manifest, PROCEDURE, PUBLIC_KEY, SCHEMA, digest};
pub use verify::{BundleReport, Comparison, EntryKind, Expected, Folder, verify};
