//! The calls that give reports.

use std::sync::Arc;

use counterfoil::{AuditReport, Error, ExportReport, Kind, Limits, Report, Verifier};
use napi::bindgen_prelude::External;
use napi_derive::napi;

use crate::call::{Answer, Failure, Text, guarded, run};
use crate::keys::{self, KeySource};
use crate::options::{self, AuditSource, OptionSource};

type Handle = External<Arc<Verifier>>;

/// Three strings for each report: its JSON, its signed content or nothing, and its signed root.
fn flatten(reports: impl IntoIterator<Item = Report>) -> Result<Vec<String>, Failure> {
    let mut strings = Vec::new();
    for report in reports {
        let printed = serde_json::to_string(&report)?;
        strings.extend([printed, report.signed_content.unwrap_or_default(), report.signed_root]);
    }
    Ok(strings)
}

fn printed(report: impl serde::Serialize) -> Result<Vec<String>, Failure> {
    Ok(vec![serde_json::to_string(&report)?])
}

#[napi]
pub fn verify_bare(
    kind: String,
    artifact: Text<'_>,
    keys: KeySource<'_>,
    options: OptionSource<'_>,
) -> napi::Result<Vec<String>> {
    guarded(|| {
        let verify = match kind.parse()? {
            Kind::TrustRecord => counterfoil::verify_execution_trust_record_offline,
            Kind::ExecutionIntent => counterfoil::verify_execution_intent_offline,
            Kind::RefusalRecord => counterfoil::verify_refusal_record_offline,
            Kind::AuditEvent => counterfoil::verify_audit_event_offline,
            Kind::PolicyApproval => counterfoil::verify_policy_approval_offline,
            other => return Err(Error::InvalidOption(format!("{other} has no function of its own")).into()),
        };
        flatten([verify(artifact, &*keys::load(&keys)?, &options::options(options)?)?])
    })
}

#[napi]
pub fn new_verifier(keys: KeySource<'_>, options: OptionSource<'_>) -> napi::Result<Handle> {
    guarded(|| {
        let verifier = Verifier::new(keys::load(&keys)?.into_owned(), options::options(options)?)?;
        Ok(External::new(Arc::new(verifier)))
    })
}

#[napi]
pub fn verify_many(verifier: &Handle, items: Vec<Text<'_>>, in_background: bool) -> napi::Result<Answer> {
    let verifier = Arc::clone(verifier);
    run(items, in_background, move |items| flatten(verifier.verify_many(items)))
}

#[napi]
pub fn verify_all(verifier: &Handle, file: Text<'_>, in_background: bool) -> napi::Result<Answer> {
    let verifier = Arc::clone(verifier);
    run(vec![file], in_background, move |file| flatten(verifier.verify_all(file[0])))
}

#[napi]
pub fn audit(
    verifier: &Handle,
    items: Vec<Text<'_>>,
    options: AuditSource<'_>,
    in_background: bool,
) -> napi::Result<Answer> {
    let verifier = Arc::clone(verifier);
    let options = guarded(|| Ok(options::audit_options(options, verifier.limits())?))?;
    run(items, in_background, move |items| printed(verifier.audit(items, &options)?))
}

#[napi]
pub fn verify_audit_chain(
    events: Vec<Text<'_>>,
    keys: KeySource<'_>,
    options: AuditSource<'_>,
    in_background: bool,
) -> napi::Result<Answer> {
    let keys = guarded(|| Ok(keys::load(&keys)?.into_owned()))?;
    let options = guarded(|| Ok(options::audit_options(options, Limits::default())?))?;
    run(events, in_background, move |events| printed(counterfoil::verify_audit_chain_offline(events, &keys, &options)?))
}

#[napi]
pub fn verify_export(
    export: Text<'_>,
    keys: KeySource<'_>,
    application_id: String,
    orchestration_id: String,
    options: String,
    in_background: bool,
) -> napi::Result<Answer> {
    let (keys, options) = guarded(|| Ok((keys::load(&keys)?.into_owned(), options::export_options(&options)?)))?;
    run(vec![export], in_background, move |export| {
        printed(counterfoil::verify_export_offline(export[0], &keys, &application_id, &orchestration_id, &options)?)
    })
}

#[napi]
pub fn signed_value(signed_content: String, signed_root: String, pointer: String) -> napi::Result<Option<String>> {
    guarded(|| Ok(counterfoil::binding::signed_value(&signed_content, &signed_root, &pointer)))
}

#[napi]
pub fn require_valid_report(printed: String) -> napi::Result<()> {
    guarded(|| Ok(serde_json::from_str::<Report>(&printed)?.require_valid()?))
}

#[napi]
pub fn require_valid_audit(printed: String) -> napi::Result<()> {
    guarded(|| Ok(serde_json::from_str::<AuditReport>(&printed)?.require_valid()?))
}

#[napi]
pub fn require_valid_export(printed: String) -> napi::Result<()> {
    guarded(|| Ok(serde_json::from_str::<ExportReport>(&printed)?.require_valid()?))
}
