//! Orchestration exports.

use counterfoil::Verdict;
use counterfoil::binding::{Call, Value};

use crate::keys::FfiKeys;
use crate::mirror::{Mirror, mirror};
use crate::options::{Limits, unsigned};
use crate::report::{Finding, failure, report_methods};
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

mirror! {
    /// The result of verifying one export. What it says of the export is present only when that verified.
    struct ExportReport from counterfoil::ExportReport {
        /// The same as `valid`, under the name that CarryFrame's procedure gives it.
        verified: bool,
        valid: bool,
        verdict: Verdict,
        #[serde(rename = "application_id", skip_serializing_if = "Option::is_none")]
        application_id: Option<String>,
        #[serde(rename = "orchestration_id", skip_serializing_if = "Option::is_none")]
        orchestration_id: Option<String>,
        #[serde(rename = "through_revision", skip_serializing_if = "Option::is_none")]
        through_revision: Option<i64>,
        #[serde(rename = "event_count", skip_serializing_if = "Option::is_none")]
        event_count: Option<i64>,
        /// Keep it with `throughRevision` as the next check's earlier root.
        #[serde(rename = "chain_root", skip_serializing_if = "Option::is_none")]
        chain_root: Option<String>,
        #[serde(rename = "content_digest", skip_serializing_if = "Option::is_none")]
        content_digest: Option<String>,
        /// The fingerprint of the key that verified.
        #[serde(rename = "key_id", skip_serializing_if = "Option::is_none")]
        key_id: Option<String>,
        /// How many entries were captured after the fact.
        #[serde(rename = "legacy_backfill_count", skip_serializing_if = "Option::is_none")]
        legacy_backfill_count: Option<i64>,
        findings: Vec<Finding>,
        /// The message that `requireValid` throws, if it does.
        #[serde(skip)]
        failure: Option<String> = |report| failure(report.require_valid()),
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
    Ok(report.mirror())
}
