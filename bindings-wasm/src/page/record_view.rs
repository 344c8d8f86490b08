//! One record: its verdict in plain words, what to do next, and its story.

use counterfoil::{AuditReport, Code, Finding, Kind, Ledger, Report, Severity, Verdict};
use counterfoil_presentation::view::FindingLine;
use serde_json::{Value, json};

use super::lists::{list, stated};
use super::story_view;

pub const ADD_APPROVERS_KEY: &str =
    "Ask the approver for their public key, and add it under Approvers' keys, in More inputs and rules.";
pub const CONFIRM_APPROVERS_KEY: &str = "Confirm the fingerprint of the key under Approvers' keys with the approver. If \
                                         that key is right, they did not sign this approval.";
const POLICY_AGREES: &str = "The policy that you supplied agrees: it gives the same decision from the signed signals.";
const UNCHANGED: &str = "One of your keys signed it, and nothing that was signed has changed since.";

pub fn view(report: &Report, ledger: &Ledger) -> Value {
    let (headline, meaning, next_step) = conclusion(report);
    let subject = report.subject.as_ref();
    let facts = [
        ("Kind", (report.kind != Kind::Unknown).then(|| report.kind.as_str().replace('_', " "))),
        (if report.valid { "Id" } else { "Claimed id" }, report.id.clone()),
        ("Action", subject.and_then(|subject| subject.action.clone())),
        ("Target", subject.and_then(|subject| subject.target.clone())),
        ("Recorded as", subject.and_then(|subject| subject.outcome.clone())),
        ("Time", subject.and_then(|subject| subject.time.clone())),
        ("Read from", report.source.as_ref().map(ToString::to_string)),
        ("Not covered by the signature", Some(report.unsigned.join(", ")).filter(|pointers| !pointers.is_empty())),
    ];
    let signers = report
        .signers
        .iter()
        .filter(|_| report.valid)
        .map(|key| ("Signed by", Some(format!("{} ({}) {}", key.key_id, key.algorithm, key.fingerprint))));
    let limits = ["that whoever held the key did not misuse it"].into_iter().chain(report.kind.does_not_prove());
    let audit = ledger.audit();
    let skipped = match audit.skipped.len() {
        0 => None,
        1 => Some("1 other file was not read, and is named below.".to_owned()),
        count => Some(format!("{count} other files were not read, and are named below.")),
    };
    let story = ledger.story_at(0).filter(|_| report.valid);
    let agreement = story.as_ref().filter(|it| it.row.reperformed == Some(true)).map(|_| POLICY_AGREES.to_owned());
    json!({
        "kind": "record",
        "verdict": report.verdict,
        "headline": headline,
        "lines": Vec::from_iter([meaning.to_owned()].into_iter().chain(agreement).chain(skipped)),
        "nextStep": next_step,
        "findings": list(&report.findings, FindingLine::of),
        "facts": stated(facts.into_iter().chain(signers)),
        "story": story.as_ref().map(story_view::story),
        "auditRemark": audit_remark(report, audit),
        "skipped": list(&audit.skipped, |name| json!(name)),
        "notProved": Vec::from_iter(limits.filter(|_| report.valid)),
    })
}

/// For files in which there is nothing to check, with the reason for each.
pub fn not_evidence(reasons: Vec<String>) -> Value {
    json!({
        "kind": "notEvidence",
        "verdict": Verdict::Unverifiable,
        "headline": "This is not a record",
        "lines": reasons,
        "nextStep": "Ask for the record itself, as the gateway gave it. That is a file of text, usually named .json. \
                     A picture or a printout of a record cannot be checked.",
    })
}

/// Whether it is about a person's approval, which has keys of its own.
pub fn is_of_approval(finding: &Finding) -> bool {
    finding.path.contains("/signals/") || finding.message.contains("under the approver's id")
}

/// A genuine item may still be at odds with the evidence that it implies, as a later link of a chain is when alone.
fn audit_remark(report: &Report, audit: &AuditReport) -> Option<&'static str> {
    let remark = match audit.valid {
        true => "An audit of this record alone has something to explain.",
        false => "An audit of this record alone does not pass. It may need the evidence that surrounds it.",
    };
    (report.valid && !(audit.valid && audit.faults.is_empty())).then_some(remark)
}

/// A headline, what it means, and what to do.
fn conclusion(report: &Report) -> (&'static str, &'static str, Option<&'static str>) {
    let has = |code| report.findings.iter().any(|finding| finding.code == code && finding.severity == Severity::Error);
    let all_are_of_approvals = |code| {
        let mut errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        has(code) && errors.all(|it| it.code == code && (report.kind == Kind::PersonApproval || is_of_approval(it)))
    };
    let (headline, meaning, next_step) = match report.verdict {
        Verdict::Valid if report.findings.iter().any(|finding| finding.severity == Severity::Warning) => {
            ("This record is genuine, with warnings", UNCHANGED, "Read the warnings below before you rely on it.")
        }
        Verdict::Valid => return ("This record is genuine", UNCHANGED, None),
        _ if all_are_of_approvals(Code::SignatureInvalid) => (
            "The approval does not fit the approver's key",
            "A person's approval was not signed, as it stands, with the key that you supplied for them. Nothing else failed.",
            CONFIRM_APPROVERS_KEY,
        ),
        _ if all_are_of_approvals(Code::UnknownKey) => (
            "Cannot tell whether the approval is genuine",
            "A person's approval is checked with that person's key, and not with the gateway's.",
            ADD_APPROVERS_KEY,
        ),
        Verdict::Invalid if has(Code::HashMismatch) => (
            "This record was altered",
            "Its content is not what was signed.",
            "Do not rely on it. Keep this copy, and ask whoever supplied it for the original and an explanation.",
        ),
        Verdict::Invalid if has(Code::SignatureInvalid) => (
            "This record was altered, or another key signed it",
            "Its signature does not fit its content and your key.",
            "Do not rely on it. Confirm the key's fingerprint with the gateway's operator. If the key is right, ask \
             for the original record.",
        ),
        Verdict::Invalid if has(Code::KeyCompromised) => (
            "This record was signed with a key that may have leaked",
            "Whoever has the key could have made it, with any date.",
            "Do not rely on it without a witness from before the leak: a state under Witnesses, or a timestamp with \
             its Timestamp roots. Both boxes are in More inputs and rules.",
        ),
        Verdict::Invalid => (
            "This record is not valid",
            "It breaks a rule, which the findings below name.",
            "Do not rely on it. Send the findings to whoever supplied it.",
        ),
        Verdict::Unverifiable if has(Code::UnknownKey) => (
            "Cannot tell whether this is genuine",
            "None of your keys is the one that it names. That is no sign that it was altered.",
            "Ask the gateway's operator for the public key that the findings name, and add it under Public keys.",
        ),
        Verdict::Unverifiable => (
            "Cannot tell whether this is genuine",
            "It could not be checked. That shows neither that it was altered nor that it was not.",
            "The findings below say what is in the way. Ask for the record exactly as the gateway gave it.",
        ),
    };
    (headline, meaning, Some(next_step))
}
