//! Intent states. A status crosses as JSON, both ways.

use counterfoil::{IntentState, IntentStatus, NextStep};
use napi_derive::napi;

use crate::call::{Text, guarded, guarded_json};

#[napi]
pub fn next_step(state: String, has_trust_record: bool) -> napi::Result<Option<&'static str>> {
    guarded(|| Ok(counterfoil::next_step(state.parse()?, has_trust_record).map(NextStep::as_str)))
}

#[napi]
pub fn step_advice(step: String) -> napi::Result<&'static str> {
    guarded(|| Ok(step.parse::<NextStep>()?.advice()))
}

#[napi]
pub fn is_open(state: String) -> napi::Result<bool> {
    guarded(|| Ok(state.parse::<IntentState>()?.is_open()))
}

#[napi]
pub fn can_become(state: String, next: String) -> napi::Result<bool> {
    guarded(|| Ok(state.parse::<IntentState>()?.can_become(next.parse()?)))
}

#[napi]
pub fn read_status(status: Option<Text<'_>>) -> napi::Result<String> {
    guarded_json(|| status.map_or_else(|| Ok(IntentStatus::default()), IntentStatus::parse))
}

#[napi]
pub fn release_intent(status: String, at: String) -> napi::Result<String> {
    guarded_json(|| IntentStatus::parse(status)?.release(&at))
}

#[napi]
pub fn fail_intent(status: String, reason: String) -> napi::Result<String> {
    guarded_json(|| IntentStatus::parse(status)?.fail(&reason))
}

#[napi]
pub fn finalize_intent(status: String, record_id: String, at: String, has_trust_record: bool) -> napi::Result<String> {
    guarded_json(|| IntentStatus::parse(status)?.finalize(&record_id, &at, has_trust_record))
}

#[napi]
pub fn resolve_intent(
    status: String,
    resolution: String,
    note: String,
    by: Option<String>,
    at: String,
    has_trust_record: bool,
) -> napi::Result<String> {
    guarded_json(|| {
        IntentStatus::parse(status)?.resolve(resolution.parse()?, &note, by.as_deref(), &at, has_trust_record)
    })
}
