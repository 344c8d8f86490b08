//! `counterfoil._native`: arguments in, the core's results out. Enums, exceptions and plain results are in Python.

#![forbid(unsafe_code)]

mod arguments;
mod bridge;
mod built;
mod first_pickle;
mod intents;
mod keys;
mod ledger;
mod long_call;
mod named;
mod offline;
mod options;
mod releases;
mod report;
mod timestamps;
mod values;
mod verifier;
mod writer;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::intents::{advice, can_become, fail, finalize, is_open, next_step, parse_status, release, resolve};
    #[pymodule_export]
    use crate::keys::{Keys, key_fingerprint};
    #[pymodule_export]
    use crate::ledger::Ledger;
    #[pymodule_export]
    use crate::offline::{
        verify_audit_chain_offline, verify_audit_event_offline, verify_execution_intent_offline,
        verify_execution_trust_record_offline, verify_export_offline, verify_policy_approval_offline,
        verify_refusal_record_offline,
    };
    #[pymodule_export]
    use crate::releases::check_release;
    #[pymodule_export]
    use crate::report::{Report, require_valid};
    #[pymodule_export]
    use crate::timestamps::{timestamp_request, verify_timestamp};
    #[pymodule_export]
    use crate::values::{
        accept_faults, canonical_serialize, canonicalize, core_names, evidence_anchor, fixture, heads_json,
        policy_content_hash, resolve_governance_anchor,
    };
    #[pymodule_export]
    use crate::verifier::Verifier;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("DEFAULT_RELEASE_CLOCK_SKEW_SECONDS", counterfoil::binding::DEFAULT_RELEASE_CLOCK_SKEW.as_secs())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
