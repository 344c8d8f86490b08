//! A transaction in plain sentences, for someone who has never heard of a gateway.

pub(super) mod paragraphs;
mod phrases;
mod problems;
