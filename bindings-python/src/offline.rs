//! One call for one artifact, under the names of Parmana's SDK.

use counterfoil::Limits;
use pyo3::prelude::*;

use crate::arguments::{self, Files, string};
use crate::bridge::{self, Object, run};
use crate::keys::Keys;
use crate::options::{self, Keywords, Settings};
use crate::report::Report;

/// Declares the Python function for the core's function of the same name.
macro_rules! verifier_of_one_kind {
    ($(#[$doc:meta])* $name:ident($artifact:ident)) => {
        $(#[$doc])*
        #[pyfunction]
        #[pyo3(signature = ($artifact, public_keys, **options))]
        pub fn $name($artifact: &Object<'_>, public_keys: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Report> {
            let (keys, settings) = (Keys::read(public_keys)?, Settings::read(options)?);
            let text = arguments::record($artifact, &settings.limits)?;
            run(public_keys.py(), || counterfoil::$name(&text, &keys.loaded, &settings.load()?).map(Report))
        }
    };
}

verifier_of_one_kind! {
    /// Verifies one bare Execution Trust Record of any generation: bytes, text, a dict or an SDK model.
    verify_execution_trust_record_offline(trust_record)
}

verifier_of_one_kind! {
    /// Verifies one bare Execution Intent. It shows what was about to be released, not that the action ran.
    verify_execution_intent_offline(intent)
}

verifier_of_one_kind! {
    /// Verifies one bare Refusal Record.
    verify_refusal_record_offline(refusal_record)
}

verifier_of_one_kind! {
    /// Verifies one `{event, signature}`. Links to other events are not checked.
    verify_audit_event_offline(event)
}

verifier_of_one_kind! {
    /// Verifies one bare policy change approval record. Its link to the one before is not checked.
    verify_policy_approval_offline(approval)
}

/// Audits chains of audit events. Each of `events` is one event or a file's content.
#[pyfunction]
#[pyo3(signature = (events, public_keys, **options))]
pub fn verify_audit_chain_offline<'py>(
    events: &Object<'py>,
    public_keys: &Object<'py>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Object<'py>> {
    let (py, keys, mut limits) = (events.py(), Keys::read(public_keys)?, Limits::default());
    let options = options::audit(options, &mut limits)?;
    let events = Files::new(&limits).all(events, "events")?;
    let report = run(py, || counterfoil::verify_audit_chain_offline(&events, &keys.loaded, &options))?;
    bridge::result(py, "AuditReport", &report)
}

/// Verifies one orchestration export. The two ids are the ones that you expect, never ones copied from it.
#[pyfunction]
#[pyo3(signature = (export, public_key, application_id, orchestration_id, **options))]
pub fn verify_export_offline<'py>(
    export: &Object<'py>,
    public_key: &Object<'py>,
    application_id: &Object<'py>,
    orchestration_id: &Object<'py>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Object<'py>> {
    let (py, key, options) = (export.py(), Keys::read(public_key)?, options::export(options)?);
    let application = uuid(application_id, "application_id")?;
    let orchestration = uuid(orchestration_id, "orchestration_id")?;
    let text = arguments::export(export, &options.limits)?;
    let verify = || counterfoil::verify_export_offline(&text, &key.loaded, &application, &orchestration, &options);
    bridge::result(py, "ExportReport", &run(py, verify)?)
}

fn uuid(value: &Object<'_>, name: &str) -> PyResult<String> {
    let is_uuid = value.is_instance(&value.py().import("uuid")?.getattr("UUID")?)?;
    if is_uuid { value.str()?.extract() } else { string(value, name) }
}
