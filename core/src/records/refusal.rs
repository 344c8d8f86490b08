//! Refusal Records: a request that a policy refused.

use super::Artifact;
use super::checker::Checker;
use super::layout::{Layout, View};
use crate::{Kind, Subject};

pub(crate) const LAYOUT: Layout = Layout {
    kind: Kind::RefusalRecord,
    marks: ["refusalRecordId", "refusalRecordHash", "evaluatedIntent"],
    required: &["refusalRecordId", "businessTransactionId", "decision"],
    id: "refusalRecordId",
    time: "createdAt",
    hash: Some("refusalRecordHash"),
    // Parmana's published interface leaves out `policyContentHash`, but its signer includes it.
    view: View::Only(&[
        "refusalRecordId",
        "businessTransactionId",
        "decision",
        "evaluatedIntent",
        "bindingViolations",
        "submittedBy",
        "policyContentHash",
        "createdAt",
    ]),
};

pub(super) fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let refusal = artifact.value;
    checker.check_layout(&LAYOUT, refusal);
    checker.report.subject = Some(Subject {
        business_transaction_id: refusal.string_at("/businessTransactionId"),
        action: None,
        target: refusal.string_at("/evaluatedIntent/target"),
        outcome: refusal.string_at("/decision/outcome"),
        time: refusal.string_at("/createdAt"),
    });
}
