//! Execution Intents: what was about to be released.

use super::checker::Checker;
use super::layout::{Layout, View};
use super::{Artifact, IntentStatus};
use crate::{Code, Kind, Severity, Subject};

pub(crate) const LAYOUT: Layout = Layout {
    kind: Kind::ExecutionIntent,
    marks: ["intentId", "intentHash", "businessTransactionHash"],
    required: &["intentId", "businessTransactionId", "authorizationId"],
    id: "intentId",
    time: "createdAt",
    hash: Some("intentHash"),
    view: View::Only(&[
        "intentId",
        "businessTransactionId",
        "decisionId",
        "authorizationId",
        "policyName",
        "policyVersion",
        "policyContentHash",
        "signalsHash",
        "businessTransactionHash",
        "action",
        "target",
        "submittedBy",
        "grantedCapability",
        "createdAt",
    ]),
};

pub(super) fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let intent = artifact.value;
    checker.check_layout(&LAYOUT, intent);
    checker.report.subject = Some(Subject {
        business_transaction_id: intent.string_at("/businessTransactionId"),
        action: intent.string_at("/action"),
        target: intent.string_at("/target"),
        outcome: None,
        time: intent.string_at("/createdAt"),
    });
    checker.check_wrapper(artifact, LAYOUT.view, &[]);
    let Some(status) = artifact.beside("status") else { return };
    let message = "the intent's status is not signed: whoever can write to the database can change it.";
    checker.add(Severity::Note, Code::StatusUnsigned, "/status", message);
    let irregularity = match IntentStatus::read(status) {
        Some(status) => status.irregularity(),
        None => Some("the status is not one that Parmana writes, so the intent's state is unknown."),
    };
    if let Some(message) = irregularity {
        checker.add(Severity::Warning, Code::StatusIrregular, "/status", message);
    }
}
