//! What a reconciliation's lists do not say by themselves.

use std::collections::HashSet;

use crate::ledger::decimal;
use crate::ledger::reconciliation::{Comparison, Discrepancy, Reconciliation};
use crate::ledger::statement::numbers::Spelling;

pub(super) fn remarks(result: &Reconciliation, compares_values: bool) -> impl Iterator<Item = String> {
    let differences = || result.differing.iter().flat_map(|discrepancy| &discrepancy.values);
    let sentences = [
        (!compares_values, "Only ids were paired. No amount or other value was compared."),
        (result.reconciled && result.matched == 0, "Neither side has a transaction, so nothing was compared."),
        (
            !result.differing.is_empty() && differences().all(has_opposite_sign),
            "Every difference is in the sign alone. If the statement shows payments as negative, remove its signs.",
        ),
        (
            !lowercase_keys(&result.only_in_evidence).is_disjoint(&lowercase_keys(&result.only_in_statement)),
            "Some ids differ in letter case alone. Ids are compared exactly, so give the statement the evidence's case.",
        ),
    ];
    sentences.into_iter().filter(|(holds, _)| *holds).map(|(_, sentence)| sentence.to_owned())
}

fn has_opposite_sign(Comparison { statement, evidence, .. }: &Comparison) -> bool {
    match (statement.as_deref().map(Spelling::of), evidence.as_deref().and_then(decimal::parse)) {
        (Some(Spelling::Certain(stated, _)), Some(signed)) => stated == -signed,
        (Some(Spelling::Ambiguous { with_point, with_comma }), Some(signed)) => {
            [with_point, with_comma].contains(&-signed)
        }
        _ => false,
    }
}

fn lowercase_keys(list: &[Discrepancy]) -> HashSet<String> {
    list.iter().filter_map(|discrepancy| discrepancy.key.as_deref()).map(str::to_lowercase).collect()
}
