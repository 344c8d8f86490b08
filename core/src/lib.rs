//! Verifies the signed evidence that AI-agent gateways leave, offline and with public keys alone.
//!
//! ```
//! use counterfoil::{Keys, Options, Verifier};
//!
//! let keys = Keys::parse(std::fs::read("../examples/evidence/keys.json")?)?;
//! let verifier = Verifier::new(keys, Options::default())?;
//! let report = verifier.verify(std::fs::read("../examples/evidence/trust-record.json")?);
//! report.require_valid()?;
//! assert_eq!(report.get("/transaction/intent/target").as_deref(), Some(r#""orders/1042""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Bad evidence gives a [`Report`]. Only a caller's mistake, such as an unusable key, is an [`Error`]. The crate opens
//! no file or socket, reads no clock or environment, and starts threads only when [`Options::threads`] asks.
//!
//! The root holds the calls, what they take and their reports. The modules hold the parts of those reports.
//!
//! Counterfoil is independent of Parmana and CarryFrame.

#![forbid(unsafe_code)]

#[cfg(feature = "audit")]
pub mod audit;
pub mod binding;
#[cfg(feature = "export")]
pub mod bundle;
mod check;
mod code;
mod crypto;
mod decision;
mod error;
mod examine;
#[cfg(feature = "export")]
pub mod export;
mod fail_on;
mod finding;
mod governance;
pub mod input;
mod json;
mod kinds;
#[cfg(feature = "audit")]
pub mod ledger;
mod limits;
mod names;
mod offline;
mod parallel;
pub mod plain_text;
mod policy;
mod receiving;
mod report;
#[cfg(feature = "sign")]
pub mod sign;
mod spelling;
mod stream;
mod time;
#[cfg(feature = "timestamps")]
mod timestamp;
mod trust;
mod verifier;

#[cfg(feature = "audit")]
pub use audit::{
    acceptances::Acceptances,
    coverage::Trail,
    fault::{Fault, FaultStatus},
    heads::{ChainKind, Head, Heads},
    options::AuditOptions,
    query::Filter,
    report::AuditReport,
    run::verify_audit_chain_offline,
    state::{files::HistoryFiles, history::History, segments::State},
};
pub use code::Code;
pub use crypto::algorithm::Algorithm;
pub use error::Error;
pub use examine::content::starts_like_evidence;
#[cfg(feature = "export")]
pub use export::{
    calls::{review_export_offline, verify_export_offline},
    layout::workflow::Collection,
    options::{EarlierRoot, ExportOptions},
    report::ExportReport,
    review::model::Payloads,
};
pub use finding::{Finding, Severity, Verdict};
pub use governance::resolve_governance_anchor;
pub use input::named::Input;
pub use json::canonical::canonicalize;
pub use kinds::approval::{AnchorStatus, policy_content_hash};
pub use kinds::intent_state::{FinalizationMode, IntentState, IntentStatus, NextStep, Resolution, next_step};
pub use kinds::trust_record::anchor::evidence_anchor;
#[cfg(feature = "audit")]
pub use ledger::{
    controls::file::Controls,
    reconciliation::{Comparison, Reconciliation},
    row::Outcome,
    sample::Draw,
    selection::RowFilter,
    statement::{file::ProviderStatement, options::StatementOptions},
    transactions::Ledger,
};
pub use limits::Limits;
pub use offline::*;
pub use policy::Policy;
pub use receiving::{Receiver, ReleaseVerification, verify_parmana_release};
pub use report::{Coverage, Kind, Report, Subject};
pub use stream::Reading;
#[cfg(feature = "timestamps")]
pub use timestamp::{
    check::{TimestampCheck, TimestampReport, timestamp_request, verify_timestamp},
    roots::TimestampRoots,
};
pub use trust::approvers::parse_approver_keys;
pub use trust::key_file::key_fingerprint;
pub use trust::keys::Keys;
pub use trust::options::{Expect, Options};
pub use trust::witness::Witness;
pub use verifier::Verifier;

/// The parts that several kinds of result share.
pub mod results {
    #[cfg(any(feature = "audit", feature = "export"))]
    pub use crate::json::verbatim::JsonText;
    pub use crate::kinds::approval::GovernanceAnchor;
    pub use crate::kinds::trust_record::anchor::EvidenceAnchor;
    pub use crate::report::{Signer, Source};
    pub use crate::trust::keys::KeyInfo;
}

/// Runs the manual's Rust snippets.
#[cfg(all(doctest, feature = "audit", feature = "export", feature = "sign", feature = "timestamps"))]
#[doc = include_str!("../../docs/rust.md")]
#[doc = include_str!("../../docs/exports.md")]
#[doc = include_str!("../../docs/signing.md")]
#[doc = include_str!("../../docs/timestamps.md")]
mod manual {}
