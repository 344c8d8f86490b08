//! Releases: what the gateway signs and sends to an external connector.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::{Layout, View};
use crate::code::Code;
use crate::finding::Severity;
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::account::{Account, json_at};
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::facts::{Attestation, Facts, time_at};
use crate::kinds::shared_terms::Binding;
use crate::report::{Kind, Subject};

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::Release,
    called: "release",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Always("/release"),
    tables: &[],
    check,
    has_hybrid_form: false,
    other_readings: |_| Vec::new(),
    spoiled_by: |_, _| None,
    facts: |artifact, _| facts(artifact),
    account: |release, _| account(release),
    does_not_prove: "that a release reached its audience, was still in date, or led to any action",
};

pub(crate) const LAYOUT: Layout = Layout {
    kind: Kind::Release,
    marks: ["audience", "capability", "approvedBy"],
    // `shape_faults` asks for more than their presence.
    required: &[],
    id: "authorizationId",
    time: "issuedAt",
    hash: None,
    view: View::AllBut(&[]),
};

const STRINGS: [&str; 8] = [
    "connectorId",
    "audience",
    "businessTransactionId",
    "authorizationId",
    "capability",
    "target",
    "issuedAt",
    "expiresAt",
];

/// Each member that is not what it must be, with what that is.
pub(crate) fn shape_faults(release: Value<'_>) -> Vec<(&'static str, &'static str)> {
    let strings = STRINGS.map(|name| (name, release.get(name).is_some_and(Value::is_string), "a string"));
    let objects =
        ["parameters", "policy"].map(|name| (name, release.get(name).is_some_and(Value::is_object), "an object"));
    let list = ("approvedBy", release.get("approvedBy").is_some_and(Value::is_array), "an array");
    let members = strings.into_iter().chain(objects).chain([list]);
    members.filter(|(_, is_right, _)| !is_right).map(|(name, _, wanted)| (name, wanted)).collect()
}

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let release = artifact.value;
    if !checker.identify_payload(&LAYOUT, artifact) {
        return;
    }
    for (name, wanted) in shape_faults(release) {
        checker.error(Code::MalformedRecord, &format!("/release/{name}"), format!("a release's `{name}` is {wanted}."));
    }
    let message = release.to_text();
    checker.check_single_signature(artifact.wrapper.unwrap_or(release), &message);
    checker.check_wrapper(artifact, LAYOUT.view, &["signature"]);
    let note = "a release's audience and expiry are not checked here. \
        The endpoint that receives it checks them with `verify_parmana_release`.";
    checker.add(Severity::Note, Code::NotChecked, artifact.root, note);
    checker.report.signed_content = Some(message);
    checker.report.subject = Some(Subject {
        business_transaction_id: release.string_at("/businessTransactionId"),
        action: release.string_at("/capability"),
        target: release.string_at("/target"),
        outcome: None,
        time: release.string_at("/issuedAt"),
    });
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    let release = artifact.value;
    let content = Object::select(release, |name| name.is_in(&["businessTransactionId", "target", "parameters"]));
    let content_hash = content.with("action", release.get("capability")).hash().to_string();
    let binding = Binding::new(
        ["/authorizationId", "/policy/name", "/policy/version"].map(|pointer| release.pointer(pointer)),
        &content_hash,
        release.pointer("/policy/contentHash"),
    );
    Facts::attestation(release, time_at(release, "/issuedAt"), Attestation::Release(binding))
}

fn account(release: Value<'_>) -> Account {
    Account {
        action: release.string_at("/capability"),
        target: release.string_at("/target"),
        parameters: json_at(release, "/parameters"),
        policy_name: release.string_at("/policy/name"),
        policy_version: release.string_at("/policy/version"),
        ..Account::default()
    }
}
