//! JSON as the JavaScript signer reads and writes it.
//!
//! Parsing leaves every scalar in its canonical spelling and every object in canonical order, so writing is copying.
//! Neither recurses: depth costs no stack.

pub(crate) mod build;
pub(crate) mod canonical;
mod containers;
mod number;
mod parse;
pub(crate) mod pointer;
pub(crate) mod string;
pub(crate) mod text;
pub(crate) mod value;
#[cfg(any(feature = "audit", feature = "export"))]
pub(crate) mod verbatim;
pub(crate) mod write;
