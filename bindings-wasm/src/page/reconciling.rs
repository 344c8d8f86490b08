//! The ledger against a provider's statement.

use counterfoil::{Ledger, ProviderStatement, StatementOptions, Verdict};
use counterfoil_presentation::labels;
use counterfoil_presentation::reconciliation::{Reconciled, Statement};
use serde::Deserialize;
use serde_json::{Value, json};

use super::given::Given;
use super::holding::{self, Holding};
use super::lists::list;
use super::search::{Period, Search, filled};

const STATEMENTS: &[Holding] = &[Holding::Statement, Holding::Table];

/// As it was typed.
#[derive(Deserialize)]
pub struct Form {
    /// The first pairs lines with rows, and the others are compared.
    pairs: Vec<Pair>,
    #[serde(flatten)]
    period: Period,
    #[serde(rename = "where")]
    conditions: String,
    reading: Reading,
}

#[derive(Deserialize)]
struct Pair {
    column: String,
    field: String,
    factor: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    /// Headings have spaces, so semicolons part these.
    only: String,
    timezone: String,
    lag: String,
    date_order: String,
    encoding: String,
}

impl Form {
    fn options(&self) -> StatementOptions {
        let (mut options, reading) = (StatementOptions::default(), &self.reading);
        let scale = |pair: &Pair| Some(format!("{}={}", pair.column, filled(&pair.factor)?));
        options.scale = self.pairs.iter().filter_map(scale).collect();
        options.only = reading.only.split(';').filter_map(filled).collect();
        (options.timezone, options.lag) = (filled(&reading.timezone), filled(&reading.lag));
        (options.date_order, options.encoding) = (filled(&reading.date_order), filled(&reading.encoding));
        options
    }
}

/// Refuses, before any audit, a file that belongs in another box. Nearly any text would pass for CSV.
pub fn require_statements(given: &Given) -> Result<(), String> {
    for file in &given.statements {
        // A workbook is an archive, whatever its name.
        let held = Some(Holding::of(file)?).filter(|held| !STATEMENTS.contains(held) && *held != Holding::Archive);
        held.and_then(|held| held.directions(file)).map_or(Ok(()), Err)?;
    }
    Ok(())
}

fn read(given: &Given, options: StatementOptions) -> Result<Statement, String> {
    let mut statement = Statement::new(options).map_err(|error| error.to_string())?;
    for file in &given.statements {
        let bytes = file.read_at_most(ProviderStatement::MAX_BYTES)?;
        statement.add(&file.name, &bytes).map_err(|it| holding::explain(file, STATEMENTS, it.to_string()))?;
    }
    Ok(statement)
}

pub fn headings(given: &Given, encoding: &str) -> Result<Vec<String>, String> {
    let mut options = StatementOptions::default();
    options.encoding = filled(encoding);
    Ok(read(given, options)?.content.headings())
}

pub fn reconcile(given: &Given, ledger: &Ledger, form: &Form) -> Result<Reconciled, String> {
    let pairs = form.pairs.iter().filter(|pair| !pair.column.is_empty() || !pair.field.is_empty());
    let pairings = Vec::from_iter(pairs.map(|pair| format!("{}={}", pair.column, pair.field)));
    let (on, compare) = pairings.split_first().ok_or("choose the column that identifies a line")?;
    let Search { conditions, words } = Search::parse(&form.conditions)?;
    // The core says why such a word is no condition.
    let filter = form.period.filter([conditions, words].concat());
    Reconciled::new(ledger, &filter, &read(given, form.options())?, on, compare).map_err(|error| error.to_string())
}

pub fn view(Reconciled { result, verdict, counts, .. }: &Reconciled) -> Value {
    let grid = result.grid();
    let headline = match verdict {
        Verdict::Valid => "The statement agrees with the evidence",
        Verdict::Unverifiable => "The statement agrees, but the audit did not pass, so rows may be missing",
        Verdict::Invalid => "The statement does not agree with the evidence",
    };
    json!({
        "verdict": verdict,
        "headline": headline,
        "lines": ([vec![counts.clone()], result.remarks.clone(), result.blind_spots.sentences()].concat()),
        "columns": grid.columns,
        "discrepancies": list(grid.rows, labels::cells),
    })
}
