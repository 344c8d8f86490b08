//! One transaction and its faults, as the page shows them.

use counterfoil::ledger::TransactionStory;
use counterfoil::{Code, Fault};
use counterfoil_presentation::{audit as wording, labels};
use serde_json::{Value, json};

use super::lists::{list, stated};

pub const MAX_SOURCES: usize = 10;

pub fn story(TransactionStory { row, story, timeline, .. }: &TransactionStory) -> Value {
    let details = [
        ("Transaction", row.business_transaction_id.clone()),
        ("Outcome", Some(labels::outcome(row.outcome))),
        ("Parameters", row.parameters.as_ref().map(ToString::to_string)),
        ("Policy", row.policy.as_ref().map(labels::policy)),
        ("Approved by", labels::approvers(&row.approved_by, row.approval_checked)),
        ("Response", row.response.as_ref().map(ToString::to_string)),
    ];
    json!({
        "title": wording::action(&row.action, &row.target),
        "verdict": row.verdict,
        "paragraphs": Vec::from_iter(story.lines()),
        "details": stated(details),
        "timeline": list(timeline, |item| {
            json!({ "time": item.time, "shows": item.shows, "source": item.source.to_string() })
        }),
        "faults": list(&row.faults, fault),
    })
}

pub fn fault(fault: &Fault) -> Value {
    let unread = fault.sources.first().filter(|_| fault.code == Code::FileNotRead);
    json!({
        "id": fault.id,
        "severity": fault.severity,
        "code": fault.code,
        "message": fault.message,
        "subject": wording::subject(fault),
        "transaction": fault.business_transaction_id,
        "place": wording::sources_of_fault(fault, MAX_SOURCES),
        "acceptance": wording::acceptance(fault),
        "unreadFile": unread.map(|source| &source.file),
    })
}
