//! Refusal Records: a request that a policy refused.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::{Layout, View};
use crate::json::value::Value;
use crate::kinds::account::{Account, Decision, Ending, json_at};
use crate::kinds::decided::IN_REFUSAL;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::facts::{Facts, ItemBody, time_at};
use crate::kinds::table::Type::{Json, Text, Time};
use crate::kinds::table::{Table, needed, optional};
use crate::report::{Kind, Subject};

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::RefusalRecord,
    called: "refusal",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Never,
    tables: TABLES,
    check,
    has_hybrid_form: false,
    other_readings: |_| Vec::new(),
    spoiled_by: |_, _| None,
    facts: |artifact, _| facts(artifact),
    account: |refusal, rules| IN_REFUSAL.add_to(account(refusal), refusal, rules),
    does_not_prove: "that every refusal left a record",
};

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

const TABLES: &[Table] = &[Table {
    name: "refusal_records",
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
}];

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let refusal = artifact.value;
    checker.check_layout(&LAYOUT, refusal);
    if checker.rules.is_deep() && checker.is_sound() {
        IN_REFUSAL.check(checker, refusal);
    }
    checker.report.subject = Some(Subject {
        business_transaction_id: refusal.string_at("/businessTransactionId"),
        action: None,
        target: refusal.string_at("/evaluatedIntent/target"),
        outcome: refusal.string_at("/decision/outcome"),
        time: refusal.string_at("/createdAt"),
    });
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    Facts::of_transaction(artifact.value, ItemBody::Refusal, None)
}

fn account(refusal: Value<'_>) -> Account {
    Account {
        decided_at: time_at(refusal, "/decision/evaluatedAt"),
        caller: refusal.string_at("/submittedBy"),
        target: refusal.string_at("/evaluatedIntent/target"),
        parameters: json_at(refusal, "/evaluatedIntent/parameters"),
        policy_name: refusal.string_at("/decision/policy/name"),
        policy_version: refusal.string_at("/decision/policy/version"),
        decision: Some(Decision::Rejected),
        reason: refusal.string_at("/decision/reason"),
        ending: Some(Ending::Refused),
        ..Account::known_by(refusal, &["/refusalRecordId", "/decision/decisionId"])
    }
}
