//! Whom the caller trusts, and on what terms.

pub(crate) mod approvers;
mod der;
mod jwk;
pub(crate) mod key_file;
pub(crate) mod keys;
pub(crate) mod options;
pub(crate) mod pem;
pub(crate) mod recognise;
mod record_rules;
pub(crate) mod supplied_policies;
mod trust_file;
mod validity;
pub(crate) mod witness;
