//! The kinds of evidence. Each file or folder describes one, and `registry` lists them.

pub(crate) mod account;
pub(crate) mod approval;
pub(crate) mod authorization;
mod decided;
pub(crate) mod description;
pub(crate) mod event;
pub(crate) mod facts;
pub(crate) mod intent;
pub(crate) mod intent_state;
pub(crate) mod packed_id;
pub(crate) mod person_approval;
pub(crate) mod receipt;
pub(crate) mod refusal;
pub(crate) mod registry;
pub(crate) mod release;
pub(crate) mod shared_terms;
pub(crate) mod table;
pub(crate) mod trust_record;
