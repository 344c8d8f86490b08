//! The Evidence Anchor. Its own hash has no key, so it is derived afresh from members that every generation signs.

use serde::{Deserialize, Serialize};

use crate::check::checker::Checker;
use crate::code::Code;
use crate::error::Error;
use crate::finding::Finding;
use crate::json::text::decode_text;
use crate::json::value::{Document, Value};
use crate::json::write::Object;
use crate::kinds::trust_record::generation::LAYOUT;
use crate::limits::Limits;

const POLICY_HASH: &str = "/transaction/policy/contentHash";
const GOVERNANCE_STATUS: &str = "/transaction/policy/governanceAnchor/status";
const CONNECTOR_HASH: &str = "/executions/0/evidence/attributes/connector/connectorEvidenceHash";

/// What ties a Trust Record's policy, its governance status and its connector evidence together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EvidenceAnchor {
    /// The hash of the policy that decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy_content_hash: Option<String>,
    /// How that policy stood against its approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub governance_anchor_status: Option<String>,
    /// The hash of the first execution's connector evidence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector_evidence_hash: Option<String>,
    /// The hash of the members above.
    pub anchor_hash: String,
}

/// Derives a Trust Record's anchor, ignoring the one that it states. `None` when it has nothing to anchor.
///
/// This checks no signature: verify the record first, or pass a valid report's signed content.
///
/// ```
/// let record = std::fs::read("../examples/evidence/trust-record.json")?;
/// let anchor = counterfoil::evidence_anchor(record)?.ok_or("nothing to anchor")?;
/// assert_eq!(anchor.governance_anchor_status.as_deref(), Some("VERIFIED"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evidence_anchor(record: impl AsRef<[u8]>) -> Result<Option<EvidenceAnchor>, Error> {
    let limits = Limits::default();
    let text = decode_text(record.as_ref(), limits.max_record_bytes).map_err(Finding::into_error)?;
    let document = Document::parse(&text, limits.max_depth).map_err(Finding::into_error)?;
    let record = document.root();
    if !LAYOUT.fits(record) {
        return Err(Finding::error(Code::UnknownFormat, "", "this is not a Trust Record, or it is inside a wrapper.")
            .into_error());
    }
    Ok(inputs(record).map(|inputs| EvidenceAnchor {
        policy_content_hash: record.string_at(POLICY_HASH),
        governance_anchor_status: record.string_at(GOVERNANCE_STATUS),
        connector_evidence_hash: record.string_at(CONNECTOR_HASH),
        anchor_hash: inputs.hash().to_string(),
    }))
}

fn inputs(record: Value<'_>) -> Option<Object<'_>> {
    let inputs = Object::default()
        .with("policyContentHash", record.pointer(POLICY_HASH))
        .with("governanceAnchorStatus", record.pointer(GOVERNANCE_STATUS))
        .with("connectorEvidenceHash", record.pointer(CONNECTOR_HASH).filter(|hash| hash.is_string()));
    Some(inputs).filter(|inputs| !inputs.is_empty())
}

/// The `evidenceAnchor` that the record should have, as canonical JSON.
pub(crate) fn derive_anchor(record: Value<'_>) -> Option<String> {
    let inputs = inputs(record)?;
    let hash = inputs.hash().to_string();
    Some(inputs.with_string("anchorHash", &hash).to_text())
}

/// Whether the record states an anchor, and it is the right one. Older storage dropped it, so absence is no fault.
pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) -> bool {
    let Some(stated) = record.present("evidenceAnchor") else { return false };
    let matches = derive_anchor(record) == Some(stated.to_text());
    if !matches {
        let message = "the Evidence Anchor does not match the signed policy and connector evidence that \
            it sums up. It was rewritten.";
        checker.error(Code::AnchorMismatch, "/evidenceAnchor", message);
    }
    matches
}
