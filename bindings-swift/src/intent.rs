//! An intent's unsigned status, and the checked steps between its states.

use counterfoil::{IntentState, NextStep, Resolution};

use crate::Result;
use crate::convert::{to_json, to_record};
use crate::records::IntentStatus;

impl IntentStatus {
    fn to_core(&self) -> Result<counterfoil::IntentStatus> {
        counterfoil::IntentStatus::parse(to_json(self)?)
    }
}

#[uniffi::export]
impl IntentStatus {
    /// The connector answered.
    fn release(&self, at: &str) -> Result<IntentStatus> {
        to_record(&self.to_core()?.release(at)?)
    }

    /// The release raised an error.
    fn fail(&self, reason: &str) -> Result<IntentStatus> {
        to_record(&self.to_core()?.fail(reason)?)
    }

    /// Closes the intent with its Trust Record: one that exists, or one rebuilt from a released intent's saved answer.
    fn finalize(&self, trust_record_id: &str, at: &str, has_trust_record: bool) -> Result<IntentStatus> {
        to_record(&self.to_core()?.finalize(trust_record_id, at, has_trust_record)?)
    }

    /// Closes the intent with what a person found. The note is required.
    fn resolve(
        &self,
        resolution: Resolution,
        note: &str,
        by: Option<String>,
        at: &str,
        has_trust_record: bool,
    ) -> Result<IntentStatus> {
        to_record(&self.to_core()?.resolve(resolution, note, by.as_deref(), at, has_trust_record)?)
    }
}

#[uniffi::export]
fn ffi_parse_intent_status(json: &[u8]) -> Result<IntentStatus> {
    to_record(&counterfoil::IntentStatus::parse(json)?)
}

// The rest are constant tables, which cannot panic.

/// What closes an intent in this state; absent if it is closed.
#[uniffi::export]
fn next_step(state: IntentState, has_trust_record: bool) -> Option<NextStep> {
    counterfoil::next_step(state, has_trust_record)
}

#[uniffi::export]
fn ffi_is_open(state: IntentState) -> bool {
    state.is_open()
}

#[uniffi::export]
fn ffi_can_become(state: IntentState, next: IntentState) -> bool {
    state.can_become(next)
}

#[uniffi::export]
fn ffi_advice(step: NextStep) -> String {
    step.advice().into()
}
