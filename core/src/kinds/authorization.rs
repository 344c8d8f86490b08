//! Execution authorizations: one that is kept apart from its Trust Record, and the terms of any.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::{Layout, View};
use crate::check::signature::CARRIER_MEMBERS;
use crate::code::Code;
use crate::finding::Severity;
use crate::json::value::Value;
use crate::kinds::account::Account;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::facts::{Attestation, Facts, time_at};
use crate::kinds::shared_terms::Binding;
use crate::report::{Kind, Subject};
use crate::time;

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::Authorization,
    called: "authorization",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Always("/payload"),
    tables: &[],
    check,
    has_hybrid_form: false,
    other_readings: |_| Vec::new(),
    spoiled_by: |_, _| None,
    facts: |artifact, _| facts(artifact),
    account: |payload, _| account(payload),
    does_not_prove: "that an authorization was used, or that its action ran",
};

const LAYOUT: Layout = Layout {
    kind: Kind::Authorization,
    marks: ["authorizationId", "authorizedAt", "businessTransactionHash"],
    required: &["authorizationId", "nonce", "businessTransactionId", "businessTransactionHash", "authorizedAt"],
    id: "authorizationId",
    time: "authorizedAt",
    hash: None,
    view: View::AllBut(&[]),
};

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let (payload, message) = (artifact.value, artifact.value.to_text());
    if !checker.identify_payload(&LAYOUT, artifact) {
        return;
    }
    let Some(carrier) = artifact.wrapper.filter(|wrapper| wrapper.present("signature").is_some()) else {
        return checker.error(
            Code::Unsigned,
            "/signature",
            "there is no signature, so anyone could have written this.",
        );
    };
    checker.report.legacy_signature_valid = Some(checker.check_carried_signature(carrier, "/signature", &message));
    checker.check_wrapper(artifact, LAYOUT.view, CARRIER_MEMBERS);
    if checker.rules.is_deep() && checker.is_sound() {
        check_terms(checker, payload, artifact.root);
    }
    let note = "an authorization holds only a hash of its action. \
        Its expiry is checked only when it is inside its Trust Record.";
    checker.add(Severity::Note, Code::NotChecked, artifact.root, note);
    checker.report.signed_content = Some(message);
    checker.report.subject = Some(Subject {
        business_transaction_id: payload.string_at("/businessTransactionId"),
        time: payload.string_at("/authorizedAt"),
        ..Subject::default()
    });
}

/// Whether the gateway had the right to issue the authorization whose payload is at `path`.
pub(super) fn check_terms(checker: &mut Checker<'_>, payload: Value<'_>, path: &str) {
    // Older authorizations state no outcome.
    if payload.get("decisionOutcome").is_some_and(|outcome| outcome.as_str().as_deref() != Some("APPROVED")) {
        let message = "the authorization is for a decision that did not approve the request.";
        checker.error(Code::BindingMismatch, &format!("{path}/decisionOutcome"), message);
    }
    if let Some(grant) = payload.get("authorityGrant") {
        check_end(checker, payload, grant, &format!("{path}/authorityGrant"), "the caller's grant");
    }
    for (index, condition) in payload.get("businessConditions").into_iter().flat_map(Value::elements).enumerate() {
        check_end(checker, payload, condition, &format!("{path}/businessConditions/{index}"), "a condition");
    }
}

fn check_end(checker: &mut Checker<'_>, payload: Value<'_>, term: Value<'_>, path: &str, called: &str) {
    let Some(end) = term.present("validUntil") else { return };
    let (end, path) = (end.as_str().and_then(|end| time::parse_expiry(&end)), format!("{path}/validUntil"));
    match end.zip(time_at(payload, "/authorizedAt")) {
        Some((end, authorized_at)) if end.as_millisecond() < authorized_at => {
            let message = format!("{called} had ended before the authorization was issued.");
            checker.error(Code::AuthorizationExpired, &path, message);
        }
        Some(_) => {}
        None => {
            let message = format!("a time cannot be read, so whether {called} had ended was not checked.");
            checker.add(Severity::Note, Code::NotChecked, &path, message);
        }
    }
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    let payload = artifact.value;
    let binding = Binding::of(|name| payload.get(name));
    Facts::attestation(payload, time_at(payload, "/authorizedAt"), Attestation::Authorization(binding))
}

fn account(payload: Value<'_>) -> Account {
    Account {
        caller: payload.string_at("/submittedBy"),
        policy_name: payload.string_at("/policyName"),
        policy_version: payload.string_at("/policyVersion"),
        ..Account::known_by(payload, &["/decisionId"])
    }
}
