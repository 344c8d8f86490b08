//! A person's approval of one action. Approvers sign with keys of their own, which verify nothing else.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::{Layout, View};
use crate::check::signature::{Signature, SignatureFault, failure, no_key_for};
use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::ShortDigest;
use crate::finding::Severity;
use crate::json::string::quoted;
use crate::json::value::Value;
use crate::kinds::account::Account;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::facts::{Facts, time_at};
use crate::report::{Kind, Signer, Subject};
use crate::trust::options::Rules;

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::PersonApproval,
    called: "person's approval",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Always("/payload"),
    tables: &[],
    check,
    has_hybrid_form: false,
    other_readings: |_| Vec::new(),
    spoiled_by: |_, _| None,
    facts: |artifact, _| facts(artifact),
    account: |_, _| Account::default(),
    does_not_prove: "that a person's approval was used, or who held the approver's key",
};

pub(crate) const LAYOUT: Layout = Layout {
    kind: Kind::PersonApproval,
    marks: ["approvalId", "issuer", "resourceId"],
    required: &["approvalId", "issuer", "capability"],
    id: "approvalId",
    time: "issuedAt",
    hash: None,
    view: View::AllBut(&[]),
};

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let payload = artifact.value;
    if !checker.identify_payload(&LAYOUT, artifact) {
        return;
    }
    let carrier = artifact.beside("signature");
    match verify(checker.rules, payload, carrier, None) {
        Ok(signer) => {
            checker.report.legacy_signature_valid = Some(true);
            checker.report.algorithms_checked.push(signer.algorithm);
            checker.report.signers.push(signer);
            checker.report.approvers.push(approver_of(payload));
        }
        Err(failure) => checker.error(failure.code, "/signature", failure.message),
    }
    checker.list_uncovered(carrier.unwrap_or(payload), "/signature", |name| name.is_in(&["value"]));
    checker.check_wrapper(artifact, LAYOUT.view, &["signature"]);
    let note = "an approval's expiry, resource and limit are checked only when it is inside a Trust Record.";
    checker.add(Severity::Note, Code::NotChecked, artifact.root, note);
    checker.report.signed_content = Some(payload.to_text());
    checker.report.subject = Some(Subject {
        action: payload.string_at("/capability"),
        target: payload.string_at("/resourceId"),
        time: payload.string_at("/issuedAt"),
        ..Subject::default()
    });
}

pub(crate) fn approver_of(payload: Value<'_>) -> String {
    payload.string_at("/issuer/approverId").unwrap_or_default()
}

/// The key is the one that the signed `issuer` names, and is Ed25519. Parmana ignores the labels in `carrier` too.
///
/// The key must be trusted when the approval was used, if that is known: its holder chooses `issuedAt`.
pub(crate) fn verify(
    rules: &Rules,
    payload: Value<'_>,
    carrier: Option<Value<'_>>,
    used_at: Option<&str>,
) -> Result<Signer, SignatureFault> {
    let Some(text) = carrier.and_then(|carrier| carrier.text("value")) else {
        return Err(failure(Code::Unsigned, "the approval has no `signature.value`, so anyone could have written it."));
    };
    let (approver, key_id) = (approver_of(payload), payload.string_at("/issuer/keyId").unwrap_or_default());
    let unknown_key = || failure(Code::UnknownKey, missing_key_message(rules, &approver, &key_id));
    let keys = rules.options.approver_keys.get(&approver).ok_or_else(unknown_key)?;
    let signature = Signature { algorithm: Algorithm::Ed25519, key_id: key_id.as_str().into(), text };
    let key = signature
        .verify(keys, &payload.to_text(), used_at.or(payload.text("issuedAt").as_deref()), None)
        .map_err(|fault| if fault.code == Code::UnknownKey { unknown_key() } else { fault })?;
    if !keys.may_approve(&key_id, key, payload.text("capability").as_deref()) {
        let message = format!("the key of {} does not list this action among its `capabilities`.", quoted(&approver));
        return Err(failure(Code::ApprovalMismatch, message));
    }
    Ok(Signer { key_id: key_id.clone(), algorithm: Algorithm::Ed25519, fingerprint: key.fingerprint.clone() })
}

fn missing_key_message(rules: &Rules, approver: &str, key_id: &str) -> String {
    // Taking a key by its id alone would let one approver sign in another's name.
    let remedy = if approver != key_id && rules.options.approver_keys.contains_key(key_id) {
        "A key was given under that key id, and is not used: give it under the approver's id"
    } else {
        "Give it as an approver's key (--approver-key), under the approver's id"
    };
    format!("{} {remedy}, {}.", no_key_for(key_id), quoted(approver))
}

/// Ids that differ only in letter case or outer spaces are one person's, who is never their own second person.
pub(crate) fn person_of(id: &str) -> String {
    id.trim().to_lowercase()
}

pub(crate) fn nonce_of(payload: Value<'_>) -> Option<ShortDigest> {
    Some(payload.present("nonce")?.hash().short())
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    Facts::PersonApproval { nonce: nonce_of(artifact.value), time: time_at(artifact.value, "/issuedAt") }
}
