//! Parmana's policy language, and making a signed decision again. Nothing here knows of keys, reports or kinds.

mod binding;
pub(crate) mod budget;
mod condition;
mod datum;
mod pattern;
mod pattern_syntax;
pub(crate) mod reperform;
pub(crate) mod rulebook;
