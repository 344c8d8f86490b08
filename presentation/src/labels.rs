//! A row's members in a few words. What rests on something unchecked says so in the same place.

use counterfoil::ledger::{GridCell, PolicyVersion};
use counterfoil::{Error, Outcome, Reconciliation};

pub fn outcome(outcome: Outcome) -> String {
    if outcome.is_unsigned() { format!("{outcome} (unsigned)") } else { outcome.to_string() }
}

pub fn approvers(names: &[String], were_checked: bool) -> Option<String> {
    let caveat = if were_checked { "" } else { " (not checked)" };
    (!names.is_empty()).then(|| names.join(", ") + caveat)
}

pub fn policy(policy: &PolicyVersion) -> String {
    policy.version.as_ref().map_or_else(|| policy.name.clone(), |version| format!("{} {version}", policy.name))
}

/// The texts of a grid's row.
pub fn cells(row: Result<Vec<GridCell>, Error>) -> Vec<String> {
    row.iter().flatten().map(|cell| cell.as_str().to_owned()).collect()
}

pub fn reconciliation_counts(result: &Reconciliation) -> String {
    let lists = [
        (result.differing.len(), "differing"),
        (result.only_in_evidence.len(), "only in the evidence"),
        (result.only_in_statement.len(), "only in the statement"),
        (result.repeated.len(), "repeated"),
    ];
    let others: String =
        lists.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}")).collect();
    format!("{} matched{others}.", result.matched)
}
