//! The public calls that verify and review an export.

use std::borrow::Cow;

use crate::error::Error;
use crate::export::checks;
use crate::export::layout::envelope::Export;
use crate::export::options::{ExportOptions, ExportRequest};
use crate::export::report::ExportReport;
use crate::export::review::model::{ExportReview, Payloads};
use crate::export::review::reconstruct::reconstruct;
use crate::json::text::decode_text;
use crate::json::value::Document;
use crate::limits::Limits;
use crate::trust::keys::Keys;

/// Verifies one orchestration export: its scope, digest, seal, sequence, links and projections.
///
/// The two ids are the ones that the reviewer expects, never ones copied from the export. `public_key` is the trusted
/// key, or a set or trust file that holds it. Bad evidence gives a report; an id that is no UUID, a bad option or a key
/// against its pin is an error.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/export/{name}")).unwrap();
/// let (key, options) = (Keys::parse(read("key.pem"))?, ExportOptions::default());
/// let application = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
/// let orchestration = "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352";
/// let report = verify_export_offline(read("export.json"), &key, application, orchestration, &options)?;
/// report.require_valid()?;
///
/// let other = verify_export_offline(read("export.json"), &key, application, application, &options)?;
/// assert_eq!(other.findings[0].code, Code::ScopeMismatch);
/// # Ok::<(), Error>(())
/// ```
pub fn verify_export_offline(
    export: impl AsRef<[u8]>,
    public_key: &Keys,
    application_id: &str,
    orchestration_id: &str,
    options: &ExportOptions,
) -> Result<ExportReport, Error> {
    let request = ExportRequest::new(public_key, application_id, orchestration_id, options)?;
    Ok(examine(export.as_ref(), &request, |report, _| report))
}

/// Verifies an export as [`verify_export_offline`] does and, if it is valid, reconstructs the recorded workflow.
///
/// What the review finds are warnings, which never change the verdict.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/export/{name}")).unwrap();
/// # let (key, options) = (Keys::parse(read("key.pem"))?, ExportOptions::default());
/// # let application = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
/// # let orchestration = "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352";
/// let export = read("export.json");
/// let review = review_export_offline(export, &key, application, orchestration, &options, Payloads::Hidden)?;
/// let call = review.timeline.iter().find_map(|step| step.tool_call.as_ref()).ok_or("no tool call")?;
/// assert_eq!(call.tool.as_deref(), Some("orders.lookup"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review_export_offline(
    export: impl AsRef<[u8]>,
    public_key: &Keys,
    application_id: &str,
    orchestration_id: &str,
    options: &ExportOptions,
    payloads: Payloads,
) -> Result<ExportReview, Error> {
    let request = ExportRequest::new(public_key, application_id, orchestration_id, options)?;
    Ok(examine(export.as_ref(), &request, |report, verified| match verified {
        Some(export) => reconstruct(export, report, &request, payloads),
        None => report.into(),
    }))
}

/// The bytes that parsing an export may take beside the export itself, which keeps the whole within 4 times its size.
///
/// The share of the size limit lets a caller who has the memory read any export, however tiny its values are.
fn memory_allowed(export_bytes: usize, limits: &Limits) -> usize {
    let largest_export = limits.max_export_bytes.max(Limits::default().max_export_bytes);
    (export_bytes / 4).saturating_mul(11).max(largest_export / 32)
}

/// Verifies an export, and hands `conclude` the report and, only if it is valid, the export.
fn examine<T>(
    bytes: &[u8],
    request: &ExportRequest<'_>,
    conclude: impl FnOnce(ExportReport, Option<&Export<'_>>) -> T,
) -> T {
    if bytes.len() > request.limits.max_export_bytes {
        return conclude(ExportReport::oversized(&request.limits), None);
    }
    let text = match decode_text(bytes, usize::MAX) {
        Ok(text) => text,
        Err(fault) => return conclude(ExportReport::of(vec![fault]), None),
    };
    let decoded_bytes = if let Cow::Owned(decoded) = &text { decoded.capacity() } else { 0 };
    let memory = memory_allowed(bytes.len(), &request.limits).saturating_sub(decoded_bytes);
    let document = match Document::parse_within(&text, request.limits.max_depth, memory) {
        Ok(document) => document,
        Err(fault) => return conclude(ExportReport::of(vec![fault]), None),
    };
    match Export::read(document.root()) {
        Ok(export) => {
            let report = checks::run(&export, request, memory.saturating_sub(document.memory()));
            let verified = report.valid.then_some(&export);
            conclude(report, verified)
        }
        Err(fault) => conclude(ExportReport::of(vec![fault]), None),
    }
}
