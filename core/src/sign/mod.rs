//! Signs evidence, for fixtures, benchmarks and systems that produce orchestration exports.
//!
//! Each function takes JSON and gives canonical JSON, from the same statement of signed members that verification
//! reads. Seeds, ids and times all come from the caller, so the same input always gives the same bytes.
//!
//! ```
//! use counterfoil::sign::{Generation, SigningKey, seal_trust_record};
//! use counterfoil::{Keys, Options, verify_execution_trust_record_offline};
//!
//! let mut seed = [0; 32];
//! getrandom::fill(&mut seed).expect("the system has randomness");
//! let key = SigningKey::ed25519("default", &seed);
//! let body = r#"{"trustRecordId": "r-1", "transaction": {}, "createdAt": "2026-10-05T09:00:00.000Z"}"#;
//! let record = seal_trust_record(body, Generation::E, &[&key])?;
//!
//! let keys = Keys::from_pems([(key.id(), key.public_key_pem())])?;
//! assert!(verify_execution_trust_record_offline(record, &keys, &Options::default())?.valid);
//! # Ok::<(), counterfoil::Error>(())
//! ```

mod body;
#[doc(hidden)]
pub mod floor;
pub(crate) mod gateway;
mod key;
mod payloads;
#[cfg(feature = "export")]
mod recorder;
mod trails;
mod trust_record;

pub use crate::kinds::trust_record::generation::Generation;
pub use gateway::calls::{Gateway, TrailItem};
pub use gateway::request::Request;
pub use key::SigningKey;
pub use payloads::{seal_person_approval, seal_release};
#[cfg(feature = "export")]
pub use recorder::Recorder;
pub use trails::{approval_log_line, link_audit_event, seal_approval, seal_audit_event, seal_intent, seal_refusal};
pub use trust_record::{add_receipt, link_execution, seal_authorization, seal_receipt, seal_trust_record};
