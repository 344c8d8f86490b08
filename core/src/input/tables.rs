//! Parmana's five tables, and how a row becomes the JSON that its API would have served.

use Type::{Json, Text, Time};

use crate::json::{Document, Object, Value, below};
use crate::report::Finding;
use crate::{Code, Kind, time};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Text,
    Time,
    /// `jsonb` or an integer: CSV and some drivers give either as text.
    Json,
}

struct Column {
    name: &'static str,
    /// Where the value goes: a JSON Pointer of one or two steps.
    place: &'static str,
    of: Type,
    /// Older tables lack some columns, and exports may leave out NULLs.
    is_needed: bool,
}

const fn needed(name: &'static str, place: &'static str, of: Type) -> Column {
    Column { name, place, of, is_needed: true }
}

const fn optional(name: &'static str, place: &'static str, of: Type) -> Column {
    Column { name, place, of, is_needed: false }
}

pub(crate) struct Table {
    name: &'static str,
    pub(crate) kind: Kind,
    /// Columns that no other table has.
    marks: &'static [&'static str],
    columns: &'static [Column],
}

const TABLES: &[Table] = &[
    Table {
        name: "execution_intents",
        kind: Kind::ExecutionIntent,
        marks: &["intent_id", "intent_hash"],
        columns: &[
            needed("intent_id", "/intent/intentId", Text),
            needed("business_transaction_id", "/intent/businessTransactionId", Text),
            needed("decision_id", "/intent/decisionId", Text),
            needed("authorization_id", "/intent/authorizationId", Text),
            needed("policy_name", "/intent/policyName", Text),
            needed("policy_version", "/intent/policyVersion", Text),
            optional("policy_content_hash", "/intent/policyContentHash", Text),
            optional("signals_hash", "/intent/signalsHash", Text),
            needed("business_transaction_hash", "/intent/businessTransactionHash", Text),
            needed("action", "/intent/action", Text),
            needed("target", "/intent/target", Text),
            optional("submitted_by", "/intent/submittedBy", Text),
            optional("granted_capability", "/intent/grantedCapability", Text),
            needed("created_at", "/intent/createdAt", Time),
            needed("intent_hash", "/intent/intentHash", Text),
            needed("signature_json", "/intent/signature", Json),
            optional("state", "/status/state", Text),
            optional("released_at", "/status/releasedAt", Time),
            optional("finalized_at", "/status/finalizedAt", Time),
            optional("finalization_mode", "/status/finalizationMode", Text),
            optional("trust_record_id", "/status/trustRecordId", Text),
            optional("failure_reason", "/status/failureReason", Text),
            optional("resolution", "/status/resolution", Text),
            optional("resolution_note", "/status/resolutionNote", Text),
            optional("resolved_at", "/status/resolvedAt", Time),
            optional("resolved_by", "/status/resolvedBy", Text),
        ],
    },
    Table {
        name: "refusal_records",
        kind: Kind::RefusalRecord,
        marks: &["refusal_record_id", "refusal_record_hash"],
        columns: &[
            needed("refusal_record_id", "/refusalRecordId", Text),
            needed("business_transaction_id", "/businessTransactionId", Text),
            needed("decision_json", "/decision", Json),
            needed("evaluated_intent_json", "/evaluatedIntent", Json),
            optional("binding_violations_json", "/bindingViolations", Json),
            optional("submitted_by", "/submittedBy", Text),
            optional("policy_content_hash", "/policyContentHash", Text),
            needed("created_at", "/createdAt", Time),
            needed("refusal_record_hash", "/refusalRecordHash", Text),
            needed("signature_json", "/signature", Json),
        ],
    },
    Table {
        name: "policy_change_approval_records",
        kind: Kind::PolicyApproval,
        marks: &["policy_change_approval_record_id", "content_hash_after"],
        columns: &[
            needed("policy_change_approval_record_id", "/policyChangeApprovalRecordId", Text),
            needed("pending_policy_change_id", "/pendingPolicyChangeId", Text),
            needed("policy_name", "/policyName", Text),
            needed("policy_version", "/policyVersion", Text),
            needed("proposed_by", "/proposedBy", Text),
            needed("approved_by", "/approvedBy", Text),
            needed("proposed_at", "/proposedAt", Time),
            needed("approved_at", "/approvedAt", Time),
            optional("content_hash_before", "/contentHashBefore", Text),
            needed("content_hash_after", "/contentHashAfter", Text),
            optional("previous_record_hash", "/previousRecordHash", Text),
            needed("signature_json", "/signature", Json),
        ],
    },
    Table {
        name: "execution_audit_events",
        kind: Kind::AuditEvent,
        marks: &["connector_id", "session_id"],
        columns: &[
            needed("type", "/event/type", Text),
            needed("occurred_at", "/event/occurredAt", Time),
            needed("connector_id", "/event/connectorId", Text),
            needed("authorization_id", "/event/authorizationId", Text),
            needed("session_id", "/event/sessionId", Text),
            optional("action", "/event/action", Text),
            optional("reason", "/event/reason", Text),
            optional("credential_id", "/event/credentialId", Text),
            optional("gateway_id", "/event/gatewayId", Text),
            optional("business_transaction_id", "/event/businessTransactionId", Text),
            optional("previous_chain_hash", "/previousChainHash", Text),
            optional("chain_position", "/chainPosition", Json),
            optional("chain_hash", "/chainHash", Text),
            needed("signature_json", "/signature", Json),
        ],
    },
    Table {
        name: "caller_audit_events",
        kind: Kind::AuditEvent,
        marks: &["route", "caller_id"],
        columns: &[
            needed("type", "/event/type", Text),
            needed("occurred_at", "/event/occurredAt", Time),
            needed("route", "/event/route", Text),
            optional("caller_id", "/event/callerId", Text),
            optional("reason", "/event/reason", Text),
            optional("capability", "/event/capability", Text),
            optional("principal_id", "/event/principalId", Text),
            optional("severity", "/event/severity", Text),
            optional("business_transaction_id", "/event/businessTransactionId", Text),
            optional("previous_chain_hash", "/previousChainHash", Text),
            optional("chain_position", "/chainPosition", Json),
            optional("chain_hash", "/chainHash", Text),
            needed("signature_json", "/signature", Json),
        ],
    },
];

impl Table {
    pub(super) fn is_column(name: &str) -> bool {
        TABLES.iter().flat_map(|table| table.columns).any(|column| column.name == name)
    }

    /// The tables of which `object` could be a row.
    pub(crate) fn fitting(object: Value<'_>) -> impl Iterator<Item = &'static Self> {
        let has = move |name: &str| object.get(name).is_some();
        TABLES.iter().filter(move |table| {
            table.marks.iter().any(|mark| has(mark)) && table.columns.iter().filter(|c| has(c.name)).nth(2).is_some()
        })
    }

    /// The JSON that `row` stands for. NULL means an absent member.
    pub(crate) fn rebuild(&self, row: Value<'_>, max_depth: usize) -> Result<String, Finding> {
        if let Some(names) = self.absent_columns(row, true) {
            let message = format!("the export of {} lacks {names}. Export every column of the table.", self.name);
            return Err(Finding::error(Code::MalformedRecord, "", message));
        }
        let mut outer = Object::default();
        let mut inner: Vec<(&str, Object<'_>)> = Vec::new();
        for column in self.columns {
            let Some(cell) = row.present(column.name) else { continue };
            let json = column.convert(cell, max_depth)?;
            match column.place[1..].split_once('/') {
                None => outer = outer.with_canonical(&column.place[1..], json),
                Some((parent, name)) => {
                    let siblings = inner.pop_if(|(last, _)| *last == parent).unwrap_or_default().1;
                    inner.push((parent, siblings.with_canonical(name, json)));
                }
            }
        }
        Ok(inner
            .into_iter()
            .fold(outer, |outer, (name, object)| outer.with_canonical(name, object.to_text()))
            .to_text())
    }

    /// Names the needed, or else the optional, columns that `row` lacks and that a signature would cover.
    pub(crate) fn absent_columns(&self, row: Value<'_>, needed: bool) -> Option<String> {
        let absent =
            self.columns.iter().filter(|c| c.is_needed == needed && !c.is_status() && row.get(c.name).is_none());
        let names: Vec<&str> = absent.map(|column| column.name).collect();
        (!names.is_empty())
            .then(|| format!("the column{} {}", if names.len() > 1 { "s" } else { "" }, names.join(", ")))
    }

    /// Turns a pointer into the rebuilt JSON into one into the row, which is the whole row if no column holds it.
    pub(crate) fn pointer_in_row(&self, pointer: &str) -> String {
        let within = |column: &Column| Some(format!("/{}{}", column.name, below(pointer, column.place)?));
        self.columns.iter().find_map(within).unwrap_or_default()
    }

    /// The unsigned content of `row`, given that of the rebuilt JSON.
    pub(crate) fn unsigned_in_row(&self, row: Value<'_>, unsigned: &[String]) -> Vec<String> {
        let is_unsigned = |name: &str| match self.columns.iter().find(|column| column.name == name) {
            Some(column) => unsigned.iter().any(|pointer| below(column.place, pointer).is_some()),
            None => true,
        };
        let columns = row.members().filter(|&(name, cell)| !cell.is_null() && is_unsigned(&name.text()));
        let parts = unsigned.iter().map(|pointer| self.pointer_in_row(pointer)).filter(|p| p.matches('/').count() > 1);
        columns.map(|(name, _)| name.pointer_from("")).chain(parts).collect()
    }
}

impl Column {
    fn is_status(&self) -> bool {
        self.place.starts_with("/status/")
    }

    fn convert(&self, cell: Value<'_>, max_depth: usize) -> Result<String, Finding> {
        let name = self.name;
        match (self.of, cell.as_str().filter(|_| self.of != Text)) {
            (Time, Some(text)) => match time::parse_column(&text) {
                Some(time) => Ok(format!("\"{}\"", time::spell(time))),
                None if self.is_status() => Ok(cell.to_text()),
                None => Err(Finding::error(
                    Code::MalformedRecord,
                    format!("/{name}"),
                    format!(
                        "the column {name} is not a timestamp with its offset, such as 2026-10-02 01:56:14.8+00. \
                         Export with DateStyle ISO, and do not save the file from a spreadsheet."
                    ),
                )),
            },
            (Json, Some(text)) => match Document::parse(&text, max_depth) {
                Ok(document) => Ok(document.root().to_text()),
                Err(fault) => {
                    let message = match fault.code {
                        Code::MalformedJson => format!(
                            "the column {name} does not hold the JSON or number that PostgreSQL exports. \
                             The cell was edited, or the row is not evidence."
                        ),
                        _ => format!("in the column {name}, {}", fault.message),
                    };
                    Err(Finding::error(fault.code, format!("/{name}{}", fault.path), message))
                }
            },
            _ => Ok(cell.to_text()),
        }
    }
}
