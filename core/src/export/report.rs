//! The result of verifying an export.

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::error::Error;
use crate::finding::{Finding, Verdict};
use crate::limits::Limits;

/// The result of verifying one export. What it says of the export is present only when that verified.
///
/// Serialized, it keeps these snake_case names, which follow the export's own.
///
/// ```
/// # use counterfoil::*;
/// let id = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
/// let report = verify_export_offline("{}", &Keys::default(), id, id, &ExportOptions::default())?;
/// assert_eq!((report.verdict, report.findings[0].code), (Verdict::Unverifiable, Code::UnknownFormat));
/// assert!(report.require_valid().is_err() && report.chain_root.is_none());
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use = "a report may say that the export is not valid"]
pub struct ExportReport {
    /// The same as `valid`, under the name that CarryFrame's procedure gives it.
    pub verified: bool,
    /// Whether the verdict is `valid`.
    pub valid: bool,
    /// What the findings add up to.
    pub verdict: Verdict,
    /// The application, as the export spells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub application_id: Option<String>,
    /// The orchestration, as the export spells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orchestration_id: Option<String>,
    /// The last revision.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through_revision: Option<u64>,
    /// How many events there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event_count: Option<u64>,
    /// The hash of the last chain entry. Keep it with `through_revision` as the next review's earlier root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain_root: Option<String>,
    /// `sha256:` and the hash of everything but the seal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_digest: Option<String>,
    /// The fingerprint of the key that verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_id: Option<String>,
    /// How many entries were captured after the fact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legacy_backfill_count: Option<u64>,
    /// What was found. Past 20 errors of one code, one more finding counts the rest.
    pub findings: Vec<Finding>,
}

impl ExportReport {
    /// The report that these findings lead to. No other code sets `valid`.
    pub(super) fn of(findings: Vec<Finding>) -> Self {
        let verdict = Verdict::of(&findings);
        Self {
            verified: verdict == Verdict::Valid,
            valid: verdict == Verdict::Valid,
            verdict,
            application_id: None,
            orchestration_id: None,
            through_revision: None,
            event_count: None,
            chain_root: None,
            content_digest: None,
            key_id: None,
            legacy_backfill_count: None,
            findings,
        }
    }

    /// The report on an export that is past the size limit, for a caller who knows so without reading it.
    pub fn oversized(limits: &Limits) -> Self {
        let message = format!(
            "the export is larger than the limit of {} bytes, so none of it was checked. Raise the limit if that size \
             is expected.",
            limits.max_export_bytes
        );
        Self::of(vec![Finding::error(Code::LimitExceeded, "", message)])
    }

    /// An error unless the verdict is `valid`.
    pub fn require_valid(&self) -> Result<(), Error> {
        self.verdict.require_valid(&self.findings)
    }
}
