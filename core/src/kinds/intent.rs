//! Execution Intents: what was about to be released.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::{Layout, View};
use crate::code::Code;
use crate::finding::Severity;
use crate::json::value::Value;
use crate::kinds::account::Account;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::facts::{Facts, IntentFacts, IntentText, ItemBody, id_at};
use crate::kinds::intent_state::IntentState;
use crate::kinds::intent_state::IntentStatus;
use crate::kinds::shared_terms::{MemberHash, Terms};
use crate::kinds::table::Type::{Json, Text, Time};
use crate::kinds::table::{Table, needed, optional};
use crate::report::{Kind, Subject};

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::ExecutionIntent,
    called: "intent",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Sometimes("/intent"),
    tables: TABLES,
    check,
    has_hybrid_form: false,
    other_readings: |_| Vec::new(),
    spoiled_by: |_, _| None,
    facts: |artifact, _| facts(artifact),
    account: |intent, _| account(intent),
    does_not_prove: "that an intent's action was released or ran",
};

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

const TABLES: &[Table] = &[Table {
    name: "execution_intents",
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
}];

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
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
    checker.add_to_item(Severity::Note, Code::StatusUnsigned, "/status", message);
    let irregularity = match IntentStatus::read(status) {
        Some(status) => status.irregularity(),
        None => Some("the status is not one that Parmana writes, so the intent's state is unknown."),
    };
    if let Some(message) = irregularity {
        checker.add_to_item(Severity::Warning, Code::StatusIrregular, "/status", message);
    }
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    let (intent, text) = (artifact.value, text(artifact));
    let state = text.status.as_ref().map(|status| status.state);
    let named_record = artifact.beside("status").and_then(|status| status.present("trustRecordId"));
    let was_finalized = state == Some(IntentState::Finalized);
    let facts = IntentFacts {
        authorization: id_at(intent, "/authorizationId"),
        terms: Terms::whole(|name| intent.get(name)),
        state,
        resolution: text.status.as_ref().and_then(|status| status.resolution),
        named_record: named_record.map_or(MemberHash::UNKNOWN, |id| MemberHash::of(&id.to_text())),
        was_finalized,
        text: (!was_finalized).then(|| Box::new(text)),
    };
    Facts::of_transaction(intent, ItemBody::Intent(facts), None)
}

/// What a list of intents shows of one.
pub(crate) fn text(artifact: &Artifact<'_>) -> IntentText {
    IntentText {
        action: artifact.value.string_at("/action"),
        target: artifact.value.string_at("/target"),
        created_at: artifact.value.string_at("/createdAt"),
        status: artifact.beside("status").and_then(IntentStatus::read),
    }
}

fn account(intent: Value<'_>) -> Account {
    Account {
        caller: intent.string_at("/submittedBy"),
        action: intent.string_at("/action"),
        target: intent.string_at("/target"),
        policy_name: intent.string_at("/policyName"),
        policy_version: intent.string_at("/policyVersion"),
        ..Account::known_by(intent, &["/intentId", "/decisionId"])
    }
}
