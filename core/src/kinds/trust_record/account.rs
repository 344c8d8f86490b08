//! What a Trust Record tells the ledger. It reads only members that every generation signs.

use crate::code::Code;
use crate::json::value::Value;
use crate::kinds::account::{Account, Approvals, Decision, Ending, GivenApproval, SignatureCheck, json_at};
use crate::kinds::decided::IN_TRUST_RECORD;
use crate::kinds::facts::{id_at, time_at};
use crate::kinds::person_approval::{approver_of, nonce_of};
use crate::kinds::trust_record::approval_terms::allows_number;
use crate::kinds::trust_record::approver::{SIGNALS, approvals_that_count, approvals_used, caller_of, rules_relied_on};
use crate::trust::options::Rules;
use crate::trust::supplied_policies::USUAL_ARTIFACT;

const IDS: [&str; 3] = ["/trustRecordId", "/transaction/intent/intentId", "/transaction/metadata/correlationId"];
const RESPONSE: &str = "/evidence/attributes/connector/responseSummary";

pub(super) fn account(record: Value<'_>, rules: &Rules) -> Account {
    let mut account = Account {
        caller: caller_of(record),
        action: record.string_at("/transaction/intent/action"),
        target: record.string_at("/transaction/intent/target"),
        parameters: json_at(record, "/transaction/intent/parameters"),
        policy_name: record.string_at("/transaction/policy/name"),
        policy_version: record.string_at("/transaction/policy/version"),
        policy_content: IN_TRUST_RECORD.policy_hash(record).map(|hash| hash.short()),
        overridden_by: elements(record, "overrides").filter_map(|it| it.string_at("/approvedBy")).collect(),
        ..Account::known_by(record, &IDS)
    };
    add_approvals(&mut account, record, rules);
    // One attempt that succeeded has had its effect, whatever came after it.
    let succeeded = elements(record, "executions").rfind(|&execution| ending(execution) == Some(Ending::Completed));
    if let Some(execution) = succeeded.or_else(|| elements(record, "executions").next_back()) {
        add_execution(&mut account, execution);
    }
    account
}

fn elements<'a>(record: Value<'a>, name: &str) -> impl DoubleEndedIterator<Item = Value<'a>> + use<'a> {
    record.get(name).into_iter().flat_map(Value::elements)
}

fn add_approvals(account: &mut Account, record: Value<'_>, rules: &Rules) {
    let (approvals, lack_policy) = (approvals_that_count(record, rules), rules_relied_on(record, rules).is_none());
    let given = approvals.iter().map(|approval| GivenApproval {
        approver: approver_of(approval.payload),
        identity: nonce_of(approval.payload).unwrap_or_else(|| approval.payload.hash().short()),
        signature: match approval.verify(rules) {
            Ok(_) => SignatureCheck::Verified,
            Err(fault) if fault.code == Code::UnknownKey => SignatureCheck::KeyNotSupplied,
            Err(_) => SignatureCheck::Failed,
        },
        surely_fits: !lack_policy || covers_amount(approval.payload, record),
    });
    let unread = if lack_policy { count_unusual_approvals(record, rules) } else { 0 };
    account.approvals = Approvals { given: given.collect(), lack_policy, unread };
    account.ids.extend(approvals.iter().filter_map(|approval| id_at(approval.payload, "/approvalId")));
}

fn covers_amount(approval: Value<'_>, record: Value<'_>) -> bool {
    let amount = record.pointer("/transaction/intent/parameters/amount").and_then(Value::as_f64);
    let limits_no_number = approval.string_at("/scope/field").as_deref() == Some("resourceId");
    limits_no_number || amount.is_some_and(|amount| allows_number(approval, amount))
}

/// Those in a signal that only a policy would name.
fn count_unusual_approvals(record: Value<'_>, rules: &Rules) -> usize {
    let usual = record.pointer(SIGNALS).and_then(|signals| signals.get(USUAL_ARTIFACT)?.get("payload"));
    approvals_used(record, rules).iter().filter(|approval| Some(approval.payload) != usual).count()
}

fn add_execution(account: &mut Account, execution: Value<'_>) {
    account.decided_at = time_at(execution, "/decision/evaluatedAt");
    account.decision = decision(execution);
    account.reason = execution.string_at("/decision/reason");
    account.ending = ending(execution);
    account.was_answered = execution.present("evidence").is_some();
    account.response = json_at(execution, &format!("{RESPONSE}/metadata"));
    account.ids.extend(["/executionId", "/decision/decisionId"].iter().filter_map(|at| id_at(execution, at)));
}

fn decision(execution: Value<'_>) -> Option<Decision> {
    match execution.string_at("/decision/outcome")?.as_str() {
        "APPROVED" => Some(Decision::Approved),
        "REJECTED" => Some(Decision::Rejected),
        _ => None,
    }
}

/// `COMPLETED` says only that the other system answered. Its answer may be that the action failed.
fn ending(execution: Value<'_>) -> Option<Ending> {
    let says_no = |pointer: &str| execution.pointer(pointer).and_then(Value::as_bool) == Some(false);
    let was_declined = says_no("/evidence/success") || says_no(&format!("{RESPONSE}/success"));
    match execution.text("status").as_deref() {
        Some("COMPLETED") if was_declined => Some(Ending::Failed),
        Some("COMPLETED") => Some(Ending::Completed),
        _ if decision(execution) == Some(Decision::Rejected) && execution.present("evidence").is_none() => {
            Some(Ending::Refused)
        }
        Some("FAILED") => Some(Ending::Failed),
        _ => None,
    }
}
