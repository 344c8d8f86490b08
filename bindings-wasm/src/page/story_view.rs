//! One transaction and its faults, as the page shows them.

use counterfoil::ledger::TransactionStory;
use counterfoil_presentation::view::FaultLine;
use counterfoil_presentation::{audit as wording, labels, words};
use serde_json::{Value, json};

use super::lists::{list, stated};

pub fn story(TransactionStory { row, story, timeline, .. }: &TransactionStory) -> Value {
    let details = [
        ("Transaction", row.business_transaction_id.clone()),
        ("Outcome", Some(labels::outcome(row.outcome))),
        ("Parameters", row.parameters.as_ref().map(words::of_json)),
        ("Policy", row.policy.as_ref().map(labels::policy)),
        ("Decision made again", row.reperformed.map(|agrees| if agrees { "agrees" } else { "differs" }.to_owned())),
        ("Approved by", labels::approvers(&row.approved_by, row.approval_checked)),
        ("Response", row.response.as_ref().map(words::of_json)),
    ];
    json!({
        "title": wording::action(&row.action, &row.target),
        "verdict": row.verdict,
        "paragraphs": Vec::from_iter(story.lines()),
        "details": stated(details),
        "timeline": list(timeline, |item| {
            json!({ "time": item.time, "shows": item.shows, "source": item.source.to_string() })
        }),
        "faults": list(&row.faults, FaultLine::of),
    })
}
