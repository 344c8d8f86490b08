//! The contract that every binding shares, so that a binding only converts its language's values.

mod allowance;
mod calls;
#[cfg(feature = "sign")]
mod fixtures;
#[cfg(all(feature = "audit", feature = "export"))]
mod given;
#[cfg(all(feature = "audit", feature = "export", feature = "timestamps"))]
pub mod host;
mod key_set;
#[cfg(feature = "audit")]
mod ledger_answers;
#[cfg(feature = "audit")]
mod periods;
#[cfg(feature = "audit")]
mod questions;
mod releases;
#[cfg(all(feature = "audit", feature = "export"))]
mod settings;
#[cfg(all(feature = "audit", feature = "export"))]
mod value;
#[cfg(feature = "timestamps")]
mod whole_file;

pub use allowance::require_parsed_total;
pub use calls::{chain_auditor, input_name, verify_as, verify_built, verify_built_as, with_name};
#[cfg(feature = "sign")]
pub use fixtures::fixture;
#[cfg(all(feature = "audit", feature = "export"))]
pub use given::Given;
pub use key_set::{KeyMember, KeySet, KeyText};
#[cfg(feature = "audit")]
pub use ledger_answers::{RowsAnswer, SampleAnswer, ShowAnswer, TotalsAnswer};
#[cfg(feature = "audit")]
pub use periods::accept_faults;
#[cfg(feature = "audit")]
pub use questions::{Question, ask_ledger};
pub use releases::{receiver, verify_release};
#[cfg(all(feature = "audit", feature = "export"))]
pub use settings::{Call, Described};
#[cfg(all(feature = "audit", feature = "export"))]
pub use value::{Form, Value};
#[cfg(feature = "timestamps")]
pub use whole_file::verify_file;

pub use crate::json::build::{Builder, Built, BuiltMember, BuiltValue};
pub use crate::json::canonical::canonicalize_within;
pub use crate::json::string::{text_from_utf16, write_string, write_utf16_string};
pub use crate::receiving::DEFAULT_RELEASE_CLOCK_SKEW;
pub use crate::report::signed_value;
