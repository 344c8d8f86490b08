//! The steps from which every kind's checks are made. Nothing here knows any one kind.

pub(crate) mod artifact;
pub(crate) mod checker;
pub(crate) mod doubts;
mod inner;
pub(crate) mod layout;
pub(crate) mod signature;
