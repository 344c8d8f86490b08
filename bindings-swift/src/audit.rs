//! Audits: their options, their report and the heads kept between them.

use counterfoil::Verdict;
use counterfoil::binding::{Call, Value};

use crate::calls::{FfiItems, FfiVerifier};
use crate::convert::{failure, to_json, to_record};
use crate::keys::FfiKeys;
use crate::options::{Limits, Policy, policies};
use crate::records::{AuditReport, Heads};
use crate::report::report_methods;
use crate::{Result, require_full_build};

/// What an audit checks beyond the evidence itself, and what it tolerates.
#[derive(uniffi::Record)]
pub(crate) struct AuditOptions {
    /// The heads that an earlier audit gave. They catch a removed tail, and let chains start after them.
    #[uniffi(default)]
    heads: Option<Heads>,
    /// The input is the whole history: every chain is there, from its first position.
    #[uniffi(default)]
    complete: bool,
    /// A missing start is only a warning, for a first audit of recent rows.
    #[uniffi(default)]
    accept_starts: bool,
    /// Unsigned audit events are only warnings, except a caller's row with a higher `id` than a signed one.
    #[uniffi(default)]
    allow_unsigned: bool,
    /// Policies to compare with their latest approvals, and by which to judge people's.
    #[uniffi(default)]
    policies: Vec<Policy>,
    /// Any that is given replaces the verifier's.
    #[uniffi(default)]
    limits: Limits,
    /// `warning`, or constants of `Code`, whose findings are to be errors. These add to the verifier's.
    #[uniffi(default)]
    fail_on: Vec<String>,
}

fn audit_report(core: counterfoil::AuditReport) -> Result<AuditReport> {
    Ok(AuditReport { failure: failure(core.require_valid()), ..to_record(&core)? })
}

report_methods!(AuditReport);

impl Heads {
    fn to_core(&self) -> Result<counterfoil::Heads> {
        counterfoil::Heads::parse(to_json(self)?)
    }
}

#[uniffi::export]
impl Heads {
    /// The text to save, which `Heads.parse` and the command line read.
    fn to_json(&self) -> Result<String> {
        require_full_build()?;
        Ok(self.to_core()?.to_json())
    }
}

#[uniffi::export]
fn ffi_parse_heads(json: &[u8]) -> Result<Heads> {
    require_full_build()?;
    to_record(&counterfoil::Heads::parse(json)?)
}

impl AuditOptions {
    pub(crate) fn into_core(self, usual: counterfoil::Limits) -> Result<counterfoil::AuditOptions> {
        let heads = self.heads.as_ref().map(to_json).transpose()?;
        let members = [
            ("heads", heads.map(|json| Value::Bytes(json.into_bytes()))),
            ("complete", Some(Value::Flag(self.complete))),
            ("accept_starts", Some(Value::Flag(self.accept_starts))),
            ("allow_unsigned", Some(Value::Flag(self.allow_unsigned))),
            ("policies", Some(policies(self.policies))),
        ];
        let mut options = self.limits.with(Call::ChainAudit, members)?.into_audit_options(usual)?;
        options.fail_on = self.fail_on;
        Ok(options)
    }
}

#[uniffi::export]
fn ffi_audit(verifier: &FfiVerifier, items: &FfiItems, options: AuditOptions) -> Result<AuditReport> {
    require_full_build()?;
    verifier.0.audit(&items.take(), &options.into_core(verifier.0.limits())?).and_then(audit_report)
}

#[uniffi::export]
fn ffi_verify_audit_chain(events: &FfiItems, keys: &FfiKeys, options: AuditOptions) -> Result<AuditReport> {
    require_full_build()?;
    let options = options.into_core(counterfoil::Limits::default())?;
    counterfoil::verify_audit_chain_offline(&events.take(), keys.0.keys(), &options).and_then(audit_report)
}
