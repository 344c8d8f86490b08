//! Values as bytes, and what is said of bytes that are not what they should be.

use std::io;

use serde::{Deserialize, Serialize};

use crate::error::Error;

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_allocvec(value).map_err(|fault| Error::InvalidOption(format!("the state cannot be made: {fault}")))
}

pub(super) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|_| malformed())
}

pub(super) fn unusable(cause: &str) -> Error {
    Error::InvalidOption(format!("the state cannot be used: {cause}"))
}

/// For contents that have the right digest, and that no audit wrote.
pub(super) fn malformed() -> Error {
    unusable("its contents are not what an audit saves, so it was edited")
}

pub(super) fn unreadable(fault: io::Error) -> Error {
    Error::Unreadable(fault.to_string())
}
