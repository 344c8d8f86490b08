//! What a Trust Record tells the ledger. It reads only members that every generation signs.

use crate::json::value::Value;
use crate::kinds::account::{Account, Approvals, Decision, Ending, json_at};
use crate::kinds::facts::{id_at, time_at};
use crate::kinds::person_approval::approver_of;
use crate::kinds::trust_record::approver::{approvals_that_count, caller_of, rules_relied_on};
use crate::trust::options::Rules;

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
    let approvals = approvals_that_count(record, rules);
    let mut by: Vec<String> = approvals.iter().map(|approval| approver_of(approval.payload)).collect();
    by.sort();
    by.dedup();
    let are_verified = !by.is_empty() && approvals.iter().all(|approval| approval.verify(rules).is_ok());
    account.approvals = Approvals { by, are_verified, lack_policy: rules_relied_on(record, rules).is_none() };
    account.ids.extend(approvals.iter().filter_map(|approval| id_at(approval.payload, "/approvalId")));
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
