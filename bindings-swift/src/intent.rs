//! An intent's unsigned status, and the checked steps between its states.

use counterfoil::{FinalizationMode, IntentState, NextStep, Resolution};

use crate::Result;
use crate::mirror::{Mirror, mirror, remote_enums};

remote_enums! {
    /// Where an intent stands. No signature covers it.
    enum IntentState { Prepared, Released, Finalized, Errored, Resolved }
    /// What a person found in the target system.
    enum Resolution { NotExecuted, Executed }
    /// How an intent's Trust Record came to be stored.
    enum FinalizationMode { Inline, Repaired }
    /// What closes an open intent. Neither step sends the action again.
    enum NextStep { Finalize, CheckThenResolve }
}

/// Both directions from one list of members, since a status is an argument too.
macro_rules! status {
    ($($field:ident: $type:ty,)*) => {
        mirror! {
            /// An intent's status. Each step gives a new one and clears no member; times are the caller's, as text.
            struct IntentStatus from counterfoil::IntentStatus {
                state: IntentState,
                $(#[uniffi(default)] $field: Option<$type>,)*
            }
        }

        impl IntentStatus {
            fn to_core(&self) -> counterfoil::IntentStatus {
                let mut status = counterfoil::IntentStatus::default();
                status.state = self.state;
                $(status.$field = self.$field.clone();)*
                status
            }
        }
    };
}

status! {
    released_at: String,
    finalized_at: String,
    finalization_mode: FinalizationMode,
    trust_record_id: String,
    failure_reason: String,
    resolution: Resolution,
    resolution_note: String,
    resolved_at: String,
    resolved_by: String,
}

#[uniffi::export]
impl IntentStatus {
    /// The connector answered.
    fn release(&self, at: &str) -> Result<IntentStatus> {
        self.to_core().release(at).map(Mirror::mirror)
    }

    /// The release raised an error.
    fn fail(&self, reason: &str) -> Result<IntentStatus> {
        self.to_core().fail(reason).map(Mirror::mirror)
    }

    /// Closes the intent with its Trust Record: one that exists, or one rebuilt from a released intent's saved answer.
    fn finalize(&self, trust_record_id: &str, at: &str, has_trust_record: bool) -> Result<IntentStatus> {
        self.to_core().finalize(trust_record_id, at, has_trust_record).map(Mirror::mirror)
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
        self.to_core().resolve(resolution, note, by.as_deref(), at, has_trust_record).map(Mirror::mirror)
    }
}

#[uniffi::export]
fn ffi_parse_intent_status(json: &[u8]) -> Result<IntentStatus> {
    counterfoil::IntentStatus::parse(json).map(Mirror::mirror)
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
