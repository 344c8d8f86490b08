//! The calls that take evidence. A `&[u8]` borrows the host's memory, so one item is never copied here.

use std::sync::{Mutex, PoisonError};

use counterfoil::Verifier;
use counterfoil::binding::Call;

use crate::Result;
use crate::convert::to_record;
use crate::keys::FfiKeys;
use crate::options::{CallOptions, Limits, Options};
use crate::records::{EvidenceAnchor, GovernanceAnchor, Report};

/// The items of one call. Pushed one by one, each is copied once; uniffi would copy a list three times.
#[derive(Default, uniffi::Object)]
pub(crate) struct FfiItems(Mutex<Vec<Vec<u8>>>);

#[uniffi::export]
impl FfiItems {
    #[uniffi::constructor]
    fn new() -> Result<Self> {
        Ok(Self::default())
    }

    fn push(&self, item: &[u8]) -> Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(item.to_vec());
        Ok(())
    }
}

impl FfiItems {
    pub(crate) fn take(&self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(uniffi::Object)]
pub(crate) struct FfiVerifier(pub(crate) Verifier);

#[uniffi::export]
impl FfiVerifier {
    #[uniffi::constructor]
    fn new(keys: &FfiKeys, options: Options) -> Result<Self> {
        Verifier::new(keys.0.keys().clone(), options.into_core()?).map(Self)
    }

    fn for_call(&self, options: CallOptions) -> Result<Self> {
        Ok(Self(options.into_given()?.verifier(&self.0)?.into_owned()))
    }

    fn verify(&self, evidence: &[u8]) -> Result<Report> {
        Report::from_core(self.0.verify(evidence))
    }

    fn verify_many(&self, items: &FfiItems) -> Result<Vec<Report>> {
        self.0.verify_many(&items.take()).into_iter().map(Report::from_core).collect()
    }

    fn verify_all(&self, file: &[u8]) -> Result<Vec<Report>> {
        self.0.verify_all(file).into_iter().map(Report::from_core).collect()
    }
}

macro_rules! one_kind {
    ($($name:ident => $core:ident,)*) => {$(
        #[uniffi::export]
        fn $name(artifact: &[u8], keys: &FfiKeys, options: Options) -> Result<Report> {
            counterfoil::$core(artifact, keys.0.keys(), &options.into_core()?).and_then(Report::from_core)
        }
    )*};
}

one_kind! {
    ffi_verify_trust_record => verify_execution_trust_record_offline,
    ffi_verify_intent => verify_execution_intent_offline,
    ffi_verify_refusal => verify_refusal_record_offline,
    ffi_verify_event => verify_audit_event_offline,
    ffi_verify_approval => verify_policy_approval_offline,
}

#[uniffi::export]
fn ffi_canonicalize(json: &[u8], limits: Limits) -> Result<String> {
    counterfoil::binding::canonicalize_within(
        json,
        &limits.with(Call::Limits, [])?.limits(counterfoil::Limits::default())?,
    )
}

#[uniffi::export]
fn ffi_key_fingerprint(pem: &[u8]) -> Result<String> {
    counterfoil::key_fingerprint(pem)
}

#[uniffi::export]
fn ffi_policy_content_hash(policy: &[u8]) -> Result<String> {
    counterfoil::policy_content_hash(policy)
}

#[uniffi::export]
fn ffi_evidence_anchor(record: &[u8]) -> Result<Option<EvidenceAnchor>> {
    to_record(&counterfoil::evidence_anchor(record)?)
}

#[uniffi::export]
fn ffi_resolve_governance_anchor(policy: &[u8], approvals: &FfiItems, keys: &FfiKeys) -> Result<GovernanceAnchor> {
    to_record(&counterfoil::resolve_governance_anchor(policy, &approvals.take(), keys.0.keys())?)
}

/// A JVM string, given as its big-endian code units. The JVM's own encoder would write `?` for a lone surrogate.
#[uniffi::export]
fn ffi_utf8_from_utf16(bytes: &[u8]) -> Result<Vec<u8>> {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
    Ok(counterfoil::binding::text_from_utf16(&units).into_bytes())
}
