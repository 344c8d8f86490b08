//! The calls that give a plain value.

use counterfoil::{
    Algorithm, AnchorStatus, ChainKind, Code, FinalizationMode, IntentState, Kind, Limits, NextStep, Resolution,
    Severity, Verdict,
};
use napi::bindgen_prelude::Utf16String;
use napi_derive::napi;

use crate::call::{Text, guarded, guarded_json};
use crate::keys::{self, KeySource};
use crate::options;

/// The core's lists of names, and its default limits.
#[napi]
pub fn constants() -> napi::Result<String> {
    guarded_json(|| {
        let names = serde_json::json!({
            "Algorithm": Algorithm::ALL,
            "AnchorStatus": AnchorStatus::ALL,
            "ChainKind": ChainKind::ALL,
            "Code": Code::ALL,
            "FinalizationMode": FinalizationMode::ALL,
            "IntentState": IntentState::ALL,
            "Kind": Kind::ALL,
            "NextStep": NextStep::ALL,
            "Resolution": Resolution::ALL,
            "Severity": Severity::ALL,
            "Verdict": Verdict::ALL,
        });
        Ok((names, Limits::default()))
    })
}

#[napi]
pub fn escape_lone_surrogates(json: Utf16String) -> napi::Result<String> {
    guarded(|| Ok(counterfoil::binding::text_from_utf16(&json)))
}

#[napi]
pub fn canonicalize(json: Text<'_>, limits: String) -> napi::Result<String> {
    guarded(|| Ok(counterfoil::canonicalize_within(json, &options::limits(&limits, Limits::default())?)?))
}

#[napi]
pub fn policy_content_hash(policy: Text<'_>) -> napi::Result<String> {
    guarded(|| Ok(counterfoil::policy_content_hash(policy)?))
}

#[napi]
pub fn evidence_anchor(record: Text<'_>) -> napi::Result<String> {
    guarded_json(|| counterfoil::evidence_anchor(record))
}

#[napi]
pub fn resolve_governance_anchor(
    policy: Text<'_>,
    approvals: Vec<Text<'_>>,
    keys: KeySource<'_>,
) -> napi::Result<String> {
    guarded_json(|| counterfoil::resolve_governance_anchor(policy, &approvals, &*keys::load(&keys)?))
}
