//! The core's half of `verify_parmana_release`. The clock, the callback and the result are in `_release.py`.

use counterfoil::binding;
use pyo3::prelude::*;

use crate::arguments::{self, string};
use crate::bridge::{Object, OrRaise};
use crate::keys::Keys;
use crate::long_call;

/// The signed release as JSON with its transaction's id, if it is valid; the errors; and their codes.
type Checked = (Option<(String, String)>, Vec<String>, Vec<&'static str>);

/// `now` is in seconds since 1970.
#[pyfunction]
pub fn check_release(
    body: &Object<'_>,
    public_keys: &Object<'_>,
    audience: &Object<'_>,
    now: f64,
    clock_skew_seconds: f64,
) -> PyResult<Checked> {
    let py = body.py();
    let receiver = binding::receiver(string(audience, "audience")?, now, clock_skew_seconds).or_raise(py)?;
    let keys = keys_or_fault(public_keys)?;
    let text = arguments::record(body, &receiver.limits)?;
    long_call::run(py, text.size(), move |_| {
        let keys = keys.as_ref().map(|keys| keys.0.keys()).map_err(String::as_str);
        let checked = binding::verify_release(text.as_ref(), keys, &receiver);
        let codes = checked.codes.iter().map(|code| code.as_str()).collect();
        Ok((checked.release.zip(checked.business_transaction_id), checked.errors, codes))
    })
}

/// The keys, or why they cannot be used. An argument of the wrong type still raises.
fn keys_or_fault(public_keys: &Object<'_>) -> PyResult<Result<Keys, String>> {
    let py = public_keys.py();
    match Keys::read(public_keys) {
        Err(error) if error.is_instance(py, &py.import("counterfoil._errors")?.getattr("InvalidKeyError")?) => {
            Ok(Err(error.value(py).to_string()))
        }
        keys => keys.map(Ok),
    }
}
