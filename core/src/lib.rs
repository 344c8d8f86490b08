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
//! Counterfoil is independent of Parmana and CarryFrame.

#![forbid(unsafe_code)]

#[cfg(feature = "audit")]
mod audit;
pub mod binding;
#[cfg(feature = "export")]
pub mod bundle;
mod check;
mod code;
mod crypto;
mod error;
mod examine;
#[cfg(feature = "export")]
mod export;
mod fail_on;
mod finding;
mod governance;
mod input;
mod json;
mod kinds;
#[cfg(feature = "audit")]
mod ledger;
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
mod trust;
mod verifier;

#[cfg(feature = "audit")]
pub use audit::{
    acceptances::Acceptances,
    coverage::Trail,
    fault::{Acceptance, Fault, FaultStatus},
    heads::{ChainId, ChainKind, Head, Heads},
    intents::{OpenIntent, ResolvedIntent},
    options::AuditOptions,
    query::{Filter, Listing, RefusalRow, RejectionRow},
    report::{
        AuditDetail, AuditFinding, AuditReport, ChainBreak, ChainShape, Counts, InputDigest, Moment, OptionsUsed,
        PolicyResult, TimeRange,
    },
    run::verify_audit_chain_offline,
    state::file::State,
};
pub use code::Code;
pub use crypto::algorithm::Algorithm;
pub use error::Error;
#[cfg(feature = "export")]
pub use export::{
    calls::{review_export_offline, verify_export_offline},
    layout::workflow::Collection,
    options::{EarlierRoot, ExportOptions},
    report::ExportReport,
    review::model::{ExportReview, Payloads, Reference, ReviewedObject, Step, Succession, ToolCall},
};
pub use finding::{Finding, Severity, Verdict};
pub use governance::resolve_governance_anchor;
pub use input::named::{Container, Damage, Input};
pub use json::canonical::{canonicalize, canonicalize_within};
#[cfg(any(feature = "audit", feature = "export"))]
pub use json::verbatim::JsonText;
pub use kinds::approval::{AnchorStatus, GovernanceAnchor, policy_content_hash};
pub use kinds::intent_state::{FinalizationMode, IntentState, IntentStatus, NextStep, Resolution, next_step};
pub use kinds::trust_record::anchor::{EvidenceAnchor, evidence_anchor};
#[cfg(feature = "audit")]
pub use ledger::{
    activity::{Activity, ActivityBar},
    grid::{Grid, GridCell},
    particulars::Particulars,
    reconciliation::{Comparison, Counterpart, Discrepancy, Reconciliation},
    row::{Outcome, PolicyVersion, TransactionRow},
    sample::{Draw, Sample, SampledItem},
    selection::{BlindSpots, RowFilter, SelectedRows},
    show::{TimelineEntry, TransactionStory},
    statement::file::{ProviderStatement, Sheet, StatementValue},
    totals::{Total, Totals},
    transactions::Ledger,
};
pub use limits::Limits;
pub use offline::*;
pub use policy::Policy;
pub use receiving::{DEFAULT_RELEASE_CLOCK_SKEW, Receiver, ReleaseVerification, verify_parmana_release};
pub use report::{Coverage, Kind, Report, Signer, Source, Subject};
pub use stream::Reading;
pub use trust::approvers::parse_approver_keys;
pub use trust::key_file::key_fingerprint;
pub use trust::keys::{KeyInfo, Keys};
pub use trust::options::{Expect, Options};
pub use verifier::Verifier;

/// Runs the manual's Rust snippets.
#[cfg(all(doctest, feature = "audit", feature = "export", feature = "sign"))]
#[doc = include_str!("../../docs/rust.md")]
#[doc = include_str!("../../docs/exports.md")]
#[doc = include_str!("../../docs/signing.md")]
mod manual {}
