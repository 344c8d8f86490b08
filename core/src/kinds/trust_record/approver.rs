//! The people's approvals among a Trust Record's signals, and what its policy makes of them.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashSet;

use crate::check::checker::Checker;
use crate::check::signature::SignatureFault;
use crate::code::Code;
use crate::finding::Severity;
use crate::json::pointer::pointer_to;
use crate::json::string::quoted;
use crate::json::value::Value;
use crate::kinds::decided::IN_TRUST_RECORD;
use crate::kinds::facts::time_at;
use crate::kinds::person_approval::{self, approver_of, nonce_of, person_of};
use crate::kinds::trust_record::approval_terms::{Misfit, RequestValues, had_expired, misfit};
use crate::report::Signer;
use crate::trust::options::Rules;
use crate::trust::supplied_policies::{ApprovalRule, USUAL_ARTIFACT};

pub(crate) const SIGNALS: &str = "/transaction/signals";
const DECISION: &str = IN_TRUST_RECORD.decision;

/// A signal that has the shape of an approval. A policy may give it any name.
pub(super) struct Attached<'a> {
    signal: String,
    pub(super) payload: Value<'a>,
    signature: Option<Value<'a>>,
    decided_at: Option<Cow<'a, str>>,
}

impl Attached<'_> {
    fn path(&self, below: &str) -> String {
        pointer_to(SIGNALS, &self.signal) + below
    }

    pub(super) fn verify(&self, rules: &Rules) -> Result<Signer, SignatureFault> {
        person_approval::verify(rules, self.payload, self.signature, self.decided_at.as_deref())
    }
}

fn attached_to(record: Value<'_>) -> impl Iterator<Item = Attached<'_>> {
    record.pointer(SIGNALS).into_iter().flat_map(Value::members).filter_map(move |(name, signal)| {
        let payload =
            signal.get("payload").filter(|it| it.get("approvalId").is_some() && it.get("issuer").is_some())?;
        let decided_at = record.pointer(DECISION).and_then(|decision| decision.text("evaluatedAt"));
        Some(Attached { signal: name.text().into_owned(), payload, signature: signal.get("signature"), decided_at })
    })
}

pub(super) fn caller_of(record: Value<'_>) -> Option<String> {
    ["/authorization/payload/submittedBy", "/transaction/metadata/submittedBy"]
        .iter()
        .find_map(|at| record.string_at(at))
}

/// The rules on which the record's decision relied. `None` if its policy was not supplied, or does not say.
pub(super) fn rules_relied_on<'r>(record: Value<'_>, rules: &'r Rules) -> Option<Vec<&'r ApprovalRule>> {
    let declared = IN_TRUST_RECORD.policy(record, rules)?.approval_rules.as_deref();
    // Under a policy that declares no approvals, a connector may have read one.
    let declared = declared.or_else(|| attached_to(record).next().is_none().then_some(&[]))?;
    // A bad approval may be the very reason for a rejection that a person then overrode.
    let was_rejected = record.string_at(&format!("{DECISION}/outcome")).as_deref() == Some("REJECTED");
    let is_claimed = |rule: &&ApprovalRule| {
        record.pointer(&pointer_to(SIGNALS, &rule.signal)).and_then(Value::as_bool) == Some(true)
    };
    Some(declared.iter().filter(is_claimed).filter(|_| !was_rejected).collect())
}

/// The approvals that the record's policy read, or may have read.
pub(super) fn approvals_used<'a>(record: Value<'a>, rules: &Rules) -> Vec<Attached<'a>> {
    let relied_on = rules_relied_on(record, rules);
    let is_read = |approval: &Attached<'_>| {
        relied_on.as_ref().is_none_or(|rules| rules.iter().any(|rule| rule.artifact == approval.signal))
    };
    attached_to(record).filter(is_read).collect()
}

/// The approvals that the record's policy read, or without the policy, the usual one if it fits the request.
pub(super) fn approvals_that_count<'a>(record: Value<'a>, rules: &Rules) -> Vec<Attached<'a>> {
    let mut approvals = approvals_used(record, rules);
    if rules_relied_on(record, rules).is_none() {
        approvals.retain(|approval| counts_without_policy(record, approval));
    }
    approvals
}

fn counts_without_policy(record: Value<'_>, Attached { signal, payload, .. }: &Attached<'_>) -> bool {
    let intent = record.pointer("/transaction/intent").unwrap_or(record);
    signal == USUAL_ARTIFACT
        && payload.get("capability") == intent.get("action")
        && !time_at(record, &format!("{DECISION}/evaluatedAt")).is_some_and(|time| had_expired(*payload, time))
        && RequestValues::of(intent).certain_misfit(*payload).is_none()
}

pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) {
    match rules_relied_on(record, checker.rules) {
        Some(rules) => check_by_policy(checker, record, &rules),
        None => check_without_policy(checker, record),
    }
    for approval in approvals_that_count(record, checker.rules) {
        if caller_of(record).is_some_and(|caller| person_of(&caller) == person_of(&approver_of(approval.payload))) {
            let message = "the request was approved by its own caller, so no second person reviewed it.";
            checker.add(Severity::Warning, Code::SelfApproved, &approval.path("/payload/issuer"), message);
        }
    }
    checker.report.approvers.sort();
    checker.report.approvers.dedup();
}

fn check_by_policy(checker: &mut Checker<'_>, record: Value<'_>, rules: &[&ApprovalRule]) {
    let attached: Vec<_> = attached_to(record).collect();
    for rule in rules.iter().filter(|rule| attached.iter().all(|approval| approval.signal != rule.artifact)) {
        let (signal, artifact) = (quoted(&rule.signal), quoted(&rule.artifact));
        let message = format!(
            "the signal {signal} is true, so the policy needs a person's approval in {artifact}. None is there."
        );
        checker.error(Code::ApprovalMissing, &pointer_to(SIGNALS, &rule.signal), message);
    }
    let intent = record.pointer("/transaction/intent").unwrap_or(record);
    let mut spent = HashSet::new();
    for approval in &attached {
        let mut its_rules = rules.iter().filter(|rule| rule.artifact == approval.signal).peekable();
        if its_rules.peek().is_none() {
            note_unread(checker, approval);
        } else if checker.require_version_1(approval.payload, &approval.path("/payload"), "approval") {
            check_signature(checker, approval, Severity::Error);
            check_capability(checker, record, approval);
            let nonce = nonce_of(approval.payload).unwrap_or_else(|| approval.payload.hash().short());
            let misfit = its_rules.find_map(|rule| match spent.insert(nonce) {
                true => misfit(approval.payload, intent, rule),
                false => Some(Misfit::SecondUse),
            });
            check_terms(checker, record, approval, misfit, Severity::Error);
        }
    }
}

/// A caller can attach anything, so the faults of an approval that decided nothing are not the record's.
fn note_unread(checker: &mut Checker<'_>, approval: &Attached<'_>) {
    if approval.verify(checker.rules).is_ok() {
        checker.report.approvers.push(approver_of(approval.payload));
    }
    let message = "the policy's decision did not rely on this approval, so it was not judged and shows nothing.";
    checker.add(Severity::Note, Code::NotChecked, &approval.path(""), message);
}

fn check_without_policy(checker: &mut Checker<'_>, record: Value<'_>) {
    let message = match IN_TRUST_RECORD.policy(record, checker.rules) {
        Some(_) => "the record's policy declares no approvals, so whether it needed one was not checked.",
        None if checker.rules.policies.is_empty() => {
            "the record's policy was not supplied, so neither its decision nor whether it needed an approval was checked."
        }
        None => "no supplied policy has the record's content hash, so whether it needed an approval was not checked.",
    };
    checker.add(Severity::Note, Code::NotChecked, "/transaction/policy", message);
    let intent = record.pointer("/transaction/intent").unwrap_or(record);
    let values = LazyCell::new(|| RequestValues::of(intent));
    let has_keys = !checker.rules.options.approver_keys.is_empty();
    for approval in attached_to(record) {
        if has_keys && !checker.require_version_1(approval.payload, &approval.path("/payload"), "approval") {
            continue;
        }
        let severity = if counts_without_policy(record, &approval) { Severity::Error } else { Severity::Warning };
        check_signature(checker, &approval, severity);
        if has_keys {
            check_capability(checker, record, &approval);
        } else if approval.payload.get("capability") != intent.get("action") {
            let message = "the approval is for another action than the transaction's.";
            checker.add(Severity::Warning, Code::ApprovalMismatch, &approval.path("/payload/capability"), message);
        }
        check_terms(checker, record, &approval, values.certain_misfit(approval.payload), Severity::Warning);
    }
}

/// `if_unentitled` is for a key that is not an approver's, or not for this action. Any other failure is an error.
fn check_signature(checker: &mut Checker<'_>, approval: &Attached<'_>, if_unentitled: Severity) {
    if checker.rules.options.approver_keys.is_empty() {
        let message = "the approver's signature was not checked, because no approvers' keys were supplied.";
        return checker.add(Severity::Note, Code::NotChecked, &approval.path(""), message);
    }
    match approval.verify(checker.rules) {
        Ok(_) => checker.report.approvers.push(approver_of(approval.payload)),
        Err(failure) => {
            let is_unentitled = matches!(failure.code, Code::UnknownKey | Code::ApprovalMismatch);
            let severity = if is_unentitled { if_unentitled } else { Severity::Error };
            checker.add(severity, failure.code, &approval.path("/signature"), failure.message);
        }
    }
}

fn check_capability(checker: &mut Checker<'_>, record: Value<'_>, approval: &Attached<'_>) {
    if approval.payload.get("capability") != record.pointer("/transaction/intent/action") {
        let message = "this differs from the transaction's action, so the two do not belong together.";
        checker.error(Code::BindingMismatch, &approval.path("/payload/capability"), message);
    }
}

fn check_terms(
    checker: &mut Checker<'_>,
    record: Value<'_>,
    approval: &Attached<'_>,
    misfit: Option<Misfit>,
    severity: Severity,
) {
    let doubt = if severity == Severity::Error {
        ""
    } else {
        " Only a policy that declares its approvals shows whether this one was relied on."
    };
    let expiry = approval.path("/payload/expiresAt");
    match time_at(record, &format!("{DECISION}/evaluatedAt")) {
        Some(decided_at) if had_expired(approval.payload, decided_at) => {
            let message = format!("the approval had expired when the policy decided.{doubt}");
            checker.add(severity, Code::ApprovalExpired, &expiry, message);
        }
        Some(_) => {}
        None => {
            let message = "the record does not say when its policy decided, so the approval's expiry was not checked.";
            checker.add(Severity::Note, Code::NotChecked, &expiry, message);
        }
    }
    let (member, cause) = match misfit {
        Some(Misfit::Resource) => {
            ("/payload/resourceId", "the approval is for something other than what was requested.")
        }
        Some(Misfit::Scope) => ("/payload/scope", "the request is outside the approval's limit."),
        Some(Misfit::SecondUse) => ("/payload/nonce", "one approval serves two signals, and each needs its own."),
        None => return,
    };
    checker.add(severity, Code::ApprovalMismatch, &approval.path(member), format!("{cause}{doubt}"));
}
