//! The crate's feature `state`.

use crate::error::Error;

/// Whether this build can read and save a state. Each way into that code asks, so that the compiler can drop it.
pub(crate) const HAS_STATE: bool = cfg!(feature = "state");

pub(crate) fn needs_state_feature() -> Error {
    Error::InvalidOption("reading or saving a state needs the crate's feature `state`".into())
}
