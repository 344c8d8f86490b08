//! What holds between items and between periods. It keeps digests of the evidence, never the evidence.

pub(crate) mod acceptances;
mod approvals;
mod callers;
mod chains;
mod checks;
mod claims;
pub(crate) mod coverage;
mod downgrades;
pub(crate) mod fault;
mod findings;
mod found_fault;
mod gathering;
pub(crate) mod heads;
pub(crate) mod inputs;
pub(crate) mod intents;
mod item_faults;
mod judgement;
mod leak;
pub(crate) mod observer;
pub(crate) mod options;
mod part;
pub(crate) mod presence;
pub(crate) mod query;
pub(crate) mod read_item;
mod register;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod state;
mod statuses;
pub(crate) mod transactions;

pub use fault::Acceptance;
pub use heads::ChainId;
pub use intents::{OpenIntent, ResolvedIntent};
pub use query::{Listing, RefusalRow, RejectionRow};
pub use report::{
    AuditDetail, AuditFinding, ChainBreak, ChainShape, Counts, Decisions, InputDigest, Leak, OptionsUsed, PolicyResult,
    TimeRange,
};
pub use state::history::AuditedPeriod;
