//! Execution Trust Records. `envelope` describes the kind, and the files beside it check the evidence inside one.

mod account;
pub(crate) mod anchor;
mod approval_terms;
pub(crate) mod approver;
mod authorization;
pub(crate) mod envelope;
pub(crate) mod execution;
mod facts;
pub(crate) mod generation;
mod receipt;
mod restore;
pub(crate) mod signatures;
