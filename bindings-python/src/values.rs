//! The calls that give a plain value.

use counterfoil::binding::{self, Call};
use counterfoil::{
    Algorithm, AnchorStatus, ChainKind, Code, Coverage, FaultStatus, FinalizationMode, IntentState, Kind, Limits,
    NextStep, Outcome, Resolution, Severity, Trail, Verdict,
};
use pyo3::prelude::*;

use crate::arguments::{self, Files, Text, each, string};
use crate::bridge::{self, Object, OrRaise};
use crate::keys::Keys;
use crate::long_call;
use crate::options::{self, Keywords};
use crate::writer::{self, Numbers};

/// The text that Parmana's signer would sign for this JSON: bytes, text or a parsed object.
#[pyfunction]
#[pyo3(signature = (value, **limits))]
pub fn canonicalize(value: &Object<'_>, limits: Option<&Keywords<'_>>) -> PyResult<String> {
    let limits = options::read(Call::Limits, limits, Limits::default())?.1;
    let text = arguments::document(value, &limits)?;
    long_call::run(value.py(), text.size(), move |_| counterfoil::binding::canonicalize_within(&text, &limits))
}

/// The bytes that Parmana's signer would sign for this Python value. A str is a JSON string here, not JSON text.
#[pyfunction]
#[pyo3(signature = (value, **limits))]
pub fn canonical_serialize(value: &Object<'_>, limits: Option<&Keywords<'_>>) -> PyResult<Vec<u8>> {
    let limits = options::read(Call::Limits, limits, Limits::default())?.1;
    let text = writer::write(value, limits.max_export_bytes, limits.max_depth, Numbers::Exact)?;
    long_call::run(value.py(), text.len(), move |_| {
        counterfoil::binding::canonicalize_within(text, &limits).map(String::into_bytes)
    })
}

/// The hash by which approvals and Trust Records name a policy's content.
#[pyfunction]
pub fn policy_content_hash(policy: &Object<'_>) -> PyResult<String> {
    let text = arguments::document(policy, &Limits::default())?;
    long_call::run(policy.py(), text.size(), move |_| counterfoil::policy_content_hash(&text))
}

/// The Evidence Anchor that follows from a Trust Record's content, or None. It verifies nothing.
#[pyfunction]
pub fn evidence_anchor<'py>(record: &Object<'py>) -> PyResult<Object<'py>> {
    let (py, text) = (record.py(), arguments::record(record, &Limits::default())?);
    bridge::result(
        py,
        "EvidenceAnchor",
        &long_call::run(py, text.size(), move |_| counterfoil::evidence_anchor(&text))?,
    )
}

/// The core's half of `testing.Gateway`.
#[pyfunction]
pub fn fixture(py: Python<'_>, seed: &str, call: u64, wanted: &str) -> PyResult<String> {
    bridge::run(py, || binding::fixture(seed, call, wanted))
}

/// How a policy stands against its newest approval. Each of `approvals` is one record or a file's content.
#[pyfunction]
pub fn resolve_governance_anchor<'py>(
    policy: &Object<'py>,
    approvals: &Object<'py>,
    public_keys: &Object<'py>,
) -> PyResult<Object<'py>> {
    let (py, limits, keys) = (policy.py(), Limits::default(), Keys::read(public_keys)?);
    let (policy, approvals) = (arguments::document(policy, &limits)?, Files::new(&limits).all(approvals, "approvals")?);
    let approvals = approvals.into_iter().map(|file| file.read_whole(py)).collect::<PyResult<Vec<_>>>()?;
    let size = policy.size() + approvals.iter().map(Text::size).sum::<usize>();
    let anchor =
        long_call::run(py, size, move |_| counterfoil::resolve_governance_anchor(&policy, &approvals, keys.0.keys()))?;
    bridge::result(py, "GovernanceAnchor", &anchor)
}

/// The text of a file of acceptances: those already in `accepted`, and one for each of these faults.
#[pyfunction]
#[pyo3(signature = (fault_ids, *, by, reason, accepted=None))]
pub fn accept_faults(
    fault_ids: &Object<'_>,
    by: &str,
    reason: &str,
    accepted: Option<&Object<'_>>,
) -> PyResult<String> {
    let ids = each(fault_ids, "fault_ids")?.map(|id| string(&id?, "a fault's id")).collect::<PyResult<Vec<_>>>()?;
    let file = accepted.map(options::json).transpose()?.unwrap_or_default();
    bridge::run(fault_ids.py(), || binding::accept_faults(&file, &ids, by, reason, std::time::SystemTime::now()))
}

/// Saved heads in any form, checked, as the file to keep.
#[pyfunction]
pub fn heads_json(heads: &Object<'_>) -> PyResult<String> {
    Ok(counterfoil::Heads::parse(options::saved(heads, "heads")?).or_raise(heads.py())?.to_json())
}

/// The core's lists of names, to which the tests hold the package's constants.
#[pyfunction]
pub fn core_names(py: Python<'_>) -> PyResult<Object<'_>> {
    macro_rules! by_name {
        ($($list:ident),*) => { serde_json::json!({ $(stringify!($list): $list::ALL),* }) };
    }
    let names = by_name! {
        Algorithm, AnchorStatus, ChainKind, Code, Coverage, FaultStatus, FinalizationMode, IntentState, Kind,
        NextStep, Outcome, Resolution, Severity, Trail, Verdict
    };
    bridge::parsed(py, &names.to_string())
}
