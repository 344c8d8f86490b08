//! The ledger against a provider's statement.

use counterfoil::{Ledger, ProviderStatement, Reconciliation, RowFilter, StatementOptions, Verdict};
use counterfoil_presentation::labels;
use serde::Deserialize;
use serde_json::{Value, json};

use super::given::Given;
use super::lists::list;

/// As the command takes them.
#[derive(Deserialize)]
pub struct Pairings {
    on: String,
    compare: Vec<String>,
    filter: RowFilter,
}

pub fn reconcile(given: &Given, ledger: &Ledger, pairings: &Pairings) -> Result<Reconciliation, String> {
    let file = given.statement.as_ref().ok_or("no statement was given")?;
    let bytes = file.read_at_most(ProviderStatement::MAX_BYTES)?;
    let mut statement = ProviderStatement::new(&StatementOptions::default()).map_err(|error| error.to_string())?;
    statement.add(&file.name, bytes).map_err(|error| error.to_string())?;
    let selected = ledger.select(&pairings.filter);
    selected
        .and_then(|rows| rows.reconcile(&statement, &pairings.on, &pairings.compare))
        .map_err(|error| error.to_string())
}

pub fn view(result: &Reconciliation) -> Value {
    let grid = result.grid();
    let (verdict, headline) = match (result.reconciled, result.audit_verdict) {
        (true, Verdict::Valid) => (Verdict::Valid, "The statement agrees with the evidence"),
        (true, _) => {
            (Verdict::Unverifiable, "The statement agrees, but the audit did not pass, so rows may be missing")
        }
        (false, _) => (Verdict::Invalid, "The statement does not agree with the evidence"),
    };
    json!({
        "verdict": verdict,
        "headline": headline,
        "lines": ([vec![labels::reconciliation_counts(result)], result.remarks.clone(), result.blind_spots.sentences()].concat()),
        "columns": grid.columns,
        "discrepancies": list(grid.rows, |cells| cells.iter().flatten().map(|cell| cell.as_str()).collect()),
    })
}
