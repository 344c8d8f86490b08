//! Orchestration exports.

use counterfoil::Verdict;
use counterfoil::binding::{Call, Value};

use crate::convert::{failure, to_record};
use crate::keys::FfiKeys;
use crate::options::{Limits, unsigned};
use crate::records::ExportReport;
use crate::report::report_methods;
use crate::{Result, require_full_build};

/// How to verify an export.
#[derive(uniffi::Record)]
pub(crate) struct ExportOptions {
    /// The fingerprint that the key must have, obtained apart from the export and the key.
    #[uniffi(default)]
    fingerprint: Option<String>,
    /// A root kept from an earlier export, which this one must continue.
    #[uniffi(default)]
    earlier_root: Option<EarlierRoot>,
    #[uniffi(default)]
    limits: Limits,
}

/// The `throughRevision` and `chainRoot` of an export verified earlier.
#[derive(uniffi::Record)]
pub(crate) struct EarlierRoot {
    revision: i64,
    hash: String,
}

impl EarlierRoot {
    fn into_core(self) -> Result<counterfoil::EarlierRoot> {
        Ok(counterfoil::EarlierRoot { revision: unsigned("revision", self.revision)?, hash: self.hash })
    }
}

report_methods!(ExportReport);

#[uniffi::export]
fn ffi_verify_export(
    export: &[u8],
    keys: &FfiKeys,
    application_id: &str,
    orchestration_id: &str,
    options: ExportOptions,
) -> Result<ExportReport> {
    require_full_build()?;
    let root = options.earlier_root.map(EarlierRoot::into_core).transpose()?;
    let members = [("fingerprint", options.fingerprint.map(Value::Text)), ("earlier_root", root.map(Value::Root))];
    let options = options.limits.with(Call::Export, members)?.export_options()?;
    let report = counterfoil::verify_export_offline(export, keys.0.keys(), application_id, orchestration_id, &options)?;
    Ok(ExportReport { failure: failure(report.require_valid()), ..to_record(&report)? })
}
