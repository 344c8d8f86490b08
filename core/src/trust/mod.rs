//! Whom the caller trusts, and on what terms.

mod approvers;
mod der;
mod jwk;
mod key_file;
mod keys;
mod options;
pub(crate) mod pem;
mod recognise;
mod trust_file;
mod validity;

pub use approvers::parse_approver_keys;
pub(crate) use keys::MAX_KEY_FILE_BYTES;
#[cfg(feature = "export")]
pub(crate) use keys::read_fingerprint;
pub use keys::{KeyInfo, Keys};
pub(crate) use options::Rules;
pub use options::{Expect, Options};
pub use pem::key_fingerprint;
