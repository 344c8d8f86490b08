//! A make-believe gateway, whose evidence is complete and passes a deep check and an audit.

pub(crate) mod calls;
mod ids;
mod keyring;
mod policy;
pub(crate) mod request;
mod transaction;
mod values;
