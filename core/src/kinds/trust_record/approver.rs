//! A person's approval among the signals. Approvers sign with keys of their own, which never verify a record.

use crate::check::checker::Checker;
use crate::check::signature::Signature;
use crate::code::Code;
use crate::finding::Severity;
use crate::json::string::quoted;
use crate::json::value::{Name, Value};
use crate::trust::keys::Keys;

const SIGNALS: &str = "/transaction/signals";

/// Each approval's name, value and payload. A policy may give the signal any name, so they are known by their shape.
pub(crate) fn approvals_in(record: Value<'_>) -> impl Iterator<Item = (Name<'_>, Value<'_>, Value<'_>)> {
    let signals = record.pointer(SIGNALS).into_iter().flat_map(Value::members);
    let with_payload = signals.filter_map(|(name, signal)| Some((name, signal, signal.get("payload")?)));
    with_payload.filter(|(_, _, payload)| payload.get("approvalId").is_some() && payload.get("issuer").is_some())
}

pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) {
    for (name, signal, payload) in approvals_in(record) {
        let path = name.pointer_from(SIGNALS);
        if checker.rules.options.approver_keys.is_empty() {
            let message = "the approver's signature was not checked, because no approvers' keys were supplied.";
            checker.add(Severity::Note, Code::NotChecked, &path, message);
        } else if payload.get("version").and_then(Value::as_u64) != Some(1) {
            let message = "the approval's `version` is not 1. A newer verifier may know it.";
            checker.error(Code::UnsupportedVersion, &format!("{path}/payload/version"), message);
        } else {
            check_signature(checker, signal, payload, &format!("{path}/signature"));
            let action = record.pointer("/transaction/intent/action");
            checker.check_agreement(
                &format!("{path}/payload/capability"),
                payload.get("capability"),
                action,
                "the transaction's action",
            );
        }
    }
}

fn check_signature(checker: &mut Checker<'_>, approval: Value<'_>, payload: Value<'_>, path: &str) {
    let approver = payload.string_at("/issuer/approverId").unwrap_or_default();
    let no_keys = Keys::default();
    let keys = checker.rules.options.approver_keys.get(&approver).unwrap_or(&no_keys);
    let verified = Signature::read(approval.get("signature").unwrap_or(approval)).and_then(|mut signature| {
        // The issuer's key id is signed, and the one beside the signature is not.
        signature.key_id = payload.string_at("/issuer/keyId").unwrap_or_default().into();
        signature.verify(keys, &payload.to_text(), payload.text("issuedAt").as_deref())
    });
    match verified {
        Ok(_) => {}
        Err(failure) if failure.code == Code::UnknownKey => {
            let message = format!("{} It is the key of the approver {}.", failure.message, quoted(&approver));
            checker.add(Severity::Warning, failure.code, path, message);
        }
        Err(failure) => checker.error(failure.code, path, failure.message),
    }
}
