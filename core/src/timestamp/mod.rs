//! RFC 3161 timestamps: an authority's signed word that some bytes existed by a certain time.

mod algorithms;
mod certificate;
mod chain;
pub(crate) mod check;
mod failure;
mod fields;
pub(crate) mod roots;
mod token;
