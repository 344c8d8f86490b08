//! The kinds of artifact: what each signs, and its checks.

pub(crate) mod approval;
mod checker;
pub(crate) mod deep;
pub(crate) mod event;
mod examine;
pub(crate) mod intent;
mod intent_state;
pub(crate) mod layout;
pub(crate) mod refusal;
mod shape;
pub(crate) mod signature;
mod spoilage;
pub(crate) mod trust_record;

pub use approval::{AnchorStatus, GovernanceAnchor, policy_content_hash};
pub use deep::{EvidenceAnchor, evidence_anchor};
pub(crate) use examine::{examine_item, examine_one};
pub use intent_state::{FinalizationMode, IntentState, IntentStatus, NextStep, Resolution, next_step};
pub(crate) use shape::Artifact;
