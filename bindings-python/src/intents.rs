//! Intent states and their checked transitions. Python's `IntentStatus` passes itself as a dict.

use counterfoil::{Error, IntentState, IntentStatus, Limits, NextStep};
use pyo3::prelude::*;

use crate::arguments;
use crate::bridge::{self, Object, OrRaise};

/// What closes an intent in this state; None if it is closed.
#[pyfunction]
pub fn next_step<'py>(py: Python<'py>, state: &str, has_trust_record: bool) -> PyResult<Object<'py>> {
    bridge::result(py, "NextStep", &counterfoil::next_step(state.parse().or_raise(py)?, has_trust_record))
}

#[pyfunction]
pub fn advice(py: Python<'_>, step: &str) -> PyResult<&'static str> {
    step.parse().map(NextStep::advice).or_raise(py)
}

#[pyfunction]
pub fn is_open(py: Python<'_>, state: &str) -> PyResult<bool> {
    state.parse().map(IntentState::is_open).or_raise(py)
}

#[pyfunction]
pub fn can_become(py: Python<'_>, state: &str, other: &str) -> PyResult<bool> {
    state.parse().and_then(|state: IntentState| Ok(state.can_become(other.parse()?))).or_raise(py)
}

fn step<'py>(
    status: &Object<'py>,
    change: impl FnOnce(IntentStatus) -> Result<IntentStatus, Error>,
) -> PyResult<Object<'py>> {
    let changed = IntentStatus::parse(arguments::record(status, &Limits::default())?).and_then(change);
    bridge::result(status.py(), "IntentStatus", &changed.or_raise(status.py())?)
}

#[pyfunction]
pub fn parse_status<'py>(status: &Object<'py>) -> PyResult<Object<'py>> {
    step(status, Ok)
}

#[pyfunction]
pub fn release<'py>(status: &Object<'py>, at: &str) -> PyResult<Object<'py>> {
    step(status, |status| status.release(at))
}

#[pyfunction]
pub fn fail<'py>(status: &Object<'py>, reason: &str) -> PyResult<Object<'py>> {
    step(status, |status| status.fail(reason))
}

#[pyfunction]
pub fn finalize<'py>(
    status: &Object<'py>,
    trust_record_id: &str,
    at: &str,
    has_trust_record: bool,
) -> PyResult<Object<'py>> {
    step(status, |status| status.finalize(trust_record_id, at, has_trust_record))
}

#[pyfunction]
pub fn resolve<'py>(
    status: &Object<'py>,
    resolution: &str,
    note: &str,
    by: Option<&str>,
    at: &str,
    has_trust_record: bool,
) -> PyResult<Object<'py>> {
    step(status, |status| status.resolve(resolution.parse()?, note, by, at, has_trust_record))
}
