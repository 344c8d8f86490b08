//! What a review holds.

use serde::Serialize;

use crate::code::Code;
use crate::export::layout::workflow::Collection;
use crate::export::report::ExportReport;
use crate::json::verbatim::JsonText;

/// Whether a review holds the export's content: prompts, records, tool arguments and responses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Payloads {
    /// Only identifiers, types, times, names and decisions.
    Hidden,
    /// Also each event's payload and each collection's objects.
    Shown,
}

/// The workflow that an export records. Unless the export verified, all but the report is empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[must_use = "a review may say that the export is not valid"]
pub struct ExportReview {
    /// The result of verification, with the review's warnings among its findings.
    #[serde(flatten)]
    pub report: ExportReport,
    /// When the signer says that it made the export.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exported_at: Option<String>,
    /// What the signer says that it does not record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording_boundary: Option<JsonText>,
    /// The events, in revision order.
    pub timeline: Vec<Step>,
    /// What changed in each handover between contexts.
    pub successions: Vec<Succession>,
    /// The objects of every collection, when payloads are shown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<ReviewedObject>,
    /// What a verified export does not show, each as a clause that starts with "that".
    pub not_shown: Vec<String>,
}

impl From<ExportReport> for ExportReview {
    /// A review that holds nothing but the report.
    fn from(report: ExportReport) -> Self {
        Self {
            report,
            exported_at: None,
            recording_boundary: None,
            timeline: Vec::new(),
            successions: Vec::new(),
            objects: Vec::new(),
            not_shown: Vec::new(),
        }
    }
}

/// One event of the timeline. A member is absent where the event has none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its place in the sequence, from 1.
    pub revision: u64,
    /// Its type, known or not.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub event_type: Option<String>,
    /// `model`, `tool`, `operator` or `system`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor: Option<String>,
    /// Its time, as recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occurred_at: Option<String>,
    /// The credential that it is attributed to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator_identity: Option<String>,
    /// The request that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator_request_id: Option<String>,
    /// Whether it was captured after the fact.
    pub backfilled: bool,
    /// Whether the orchestration stood halted once this had happened.
    pub halted: bool,
    /// The other half of a request's receipts, of a tool's intent and outcome, or of a halt and its resumption.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paired_revision: Option<u64>,
    /// The objects that its payload names.
    pub references: Vec<Reference>,
    /// For a tool intent or outcome, the call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_call: Option<ToolCall>,
    /// The codes of the findings about it.
    pub warnings: Vec<Code>,
    /// The whole payload, when payloads are shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payload: Option<JsonText>,
}

/// An identifier in a payload, followed into its collection.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reference {
    /// The payload's member, such as `role_id`.
    pub member: String,
    /// Where it points.
    pub collection: Collection,
    /// The identifier.
    pub id: String,
    /// Whether the collection has it.
    pub found: bool,
    /// A role's name, or another object's kind, cut to 200 bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// What a tool intent or outcome says of its call. The whole descriptor and the arguments are in the payload.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ToolCall {
    /// What joins an intent to its outcome.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invocation_id: Option<String>,
    /// The descriptor's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// Whether the call was allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authority_decision: Option<String>,
    /// Who was authenticated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    /// `observed` if a response was seen. Anything else is uncertain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// `full`, `partial` or `digest_only`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observation: Option<String>,
}

/// A handover from one context to another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Succession {
    /// Its identifier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The context before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predecessor_context_id: Option<String>,
    /// The context after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub successor_context_id: Option<String>,
    /// The record versions that only the successor has. `None` when the two were not compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gained: Option<Vec<String>>,
    /// The record versions that only the predecessor has. `None` when the two were not compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<Vec<String>>,
}

/// One object of a collection, with its content.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReviewedObject {
    /// Its collection.
    pub collection: Collection,
    /// Its identifier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The whole object.
    pub content: JsonText,
}
