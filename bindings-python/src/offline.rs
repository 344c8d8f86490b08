//! One call for one artifact, under the names of Parmana's SDK.

use counterfoil::binding::{self, Call};
use counterfoil::{Kind, Limits};
use pyo3::prelude::*;

use crate::arguments::{self, string};
use crate::bridge::{self, Object, OrRaise};
use crate::keys::Keys;
use crate::options::{self, Keywords};
use crate::report::Report;
use crate::{built, long_call, verifier};

fn verify_as(kind: Kind, artifact: &Object<'_>, keys: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Report> {
    let keys = Keys::read(keys)?;
    let (given, limits) = options::read(Call::Verify, options, Limits::default())?;
    if let Some(built) = built::record(artifact, &limits) {
        let verify = || binding::verify_built_as(kind, &built, keys.0.keys(), given.options()?);
        return bridge::run(artifact.py(), verify).map(Report);
    }
    let text = arguments::record(artifact, &limits)?;
    long_call::run(artifact.py(), text.size(), move |_| {
        let report = binding::verify_as(kind, text.as_ref(), keys.0.keys(), &given.options()?)?;
        Ok(Report(binding::with_name(report, text.name())))
    })
}

/// Declares the Python function for the core's function of the same name.
macro_rules! verifier_of_one_kind {
    ($(#[$doc:meta])* $name:ident($artifact:ident) as $kind:ident) => {
        $(#[$doc])*
        #[pyfunction]
        #[pyo3(signature = ($artifact, public_keys, **options))]
        pub fn $name($artifact: &Object<'_>, public_keys: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Report> {
            verify_as(Kind::$kind, $artifact, public_keys, options)
        }
    };
}

verifier_of_one_kind! {
    /// Verifies one bare Execution Trust Record of any generation: bytes, text, a dict or an SDK model.
    verify_execution_trust_record_offline(trust_record) as TrustRecord
}

verifier_of_one_kind! {
    /// Verifies one bare Execution Intent. It shows what was about to be released, not that the action ran.
    verify_execution_intent_offline(intent) as ExecutionIntent
}

verifier_of_one_kind! {
    /// Verifies one bare Refusal Record.
    verify_refusal_record_offline(refusal_record) as RefusalRecord
}

verifier_of_one_kind! {
    /// Verifies one `{event, signature}`. Links to other events are not checked.
    verify_audit_event_offline(event) as AuditEvent
}

verifier_of_one_kind! {
    /// Verifies one bare policy change approval record. Its link to the one before is not checked.
    verify_policy_approval_offline(approval) as PolicyApproval
}

/// Audits chains of audit events. Each of `events` is one event or a file's content.
#[pyfunction]
#[pyo3(signature = (events, public_keys, **options))]
pub fn verify_audit_chain_offline<'py>(
    events: &Object<'py>,
    public_keys: &Object<'py>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Object<'py>> {
    let auditor = binding::chain_auditor(Keys::read(public_keys)?.0.keys()).or_raise(events.py())?;
    verifier::audit(Call::ChainAudit, &auditor, events, "events", options)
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
    let (py, key) = (export.py(), Keys::read(public_key)?);
    let options = options::read(Call::Export, options, Limits::default())?.0.export_options().or_raise(py)?;
    let application = uuid(application_id, "application_id")?;
    let orchestration = uuid(orchestration_id, "orchestration_id")?;
    let text = arguments::export(export, &options.limits)?;
    let report = long_call::run(py, text.size(), move |_| {
        counterfoil::verify_export_offline(&text, key.0.keys(), &application, &orchestration, &options)
    })?;
    bridge::result(py, "ExportReport", &report)
}

fn uuid(value: &Object<'_>, name: &str) -> PyResult<String> {
    let is_uuid = value.is_instance(&value.py().import("uuid")?.getattr("UUID")?)?;
    if is_uuid { value.str()?.extract() } else { string(value, name) }
}
