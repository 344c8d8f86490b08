//! Pairs rows with the lines of a provider's statement. Only this can expose a transaction erased from every trail.

use std::collections::HashMap;

use crate::error::Error;
use crate::ledger::comparing::{Comparer, Pairing, SignedValue};
use crate::ledger::decimal;
use crate::ledger::field::Fields;
use crate::ledger::grid::GridCell;
use crate::ledger::reconciliation::{Comparison, Counterpart, Discrepancy, Reconciliation};
use crate::ledger::reconciliation_remarks::{Observations, assumptions, field_with_ids};
use crate::ledger::row::Outcome;
use crate::ledger::selection::SelectedRows;
use crate::ledger::statement::cell::{Value, unguarded};
use crate::ledger::statement::file::ProviderStatement;
use crate::ledger::statement::footers::is_total;
use crate::ledger::statement::lines::{Lines, Wanted};
use crate::ledger::statement::table::Line;

/// From here on, a spreadsheet rounds a whole number.
const FIRST_ROUNDED_NUMBER: f64 = 1e15;

/// All that both sides have of one key.
#[derive(Default)]
struct Keyed<'a> {
    key: Option<String>,
    counterparts: Vec<Counterpart>,
    /// For each row that is compared, its value in each pairing.
    rows: Vec<Vec<SignedValue>>,
    lines: Vec<&'a Line>,
}

/// The keys in the order in which they were met.
#[derive(Default)]
struct Keys<'a> {
    all: Vec<Keyed<'a>>,
    positions: HashMap<String, usize>,
    any_is_number: bool,
    /// The positions of the compared pairings in which some row has a number.
    amounts: Vec<usize>,
    compares_times: bool,
}

impl SelectedRows<'_> {
    /// Compares the completed, valid rows with a statement. `on` and each of `compare` are `COLUMN=FIELD`.
    ///
    /// A cell that could be read in two ways is an error that names it.
    pub fn reconcile(
        &self,
        statement: &ProviderStatement,
        on: &str,
        compare: &[impl AsRef<str>],
    ) -> Result<Reconciliation, Error> {
        let settings = &statement.settings;
        let pairings = Pairing::parse_all([on].into_iter().chain(compare.iter().map(AsRef::as_ref)), settings)?;
        pairings[1..].iter().try_for_each(|pairing| self.ledger.require_field(pairing.field))?;
        let mut keys = self.keys_of_rows(&pairings);
        let Lines { lines, remarks } = statement.lines(Wanted {
            columns: pairings.iter().map(|pairing| pairing.column).collect(),
            amounts: &keys.amounts,
            is_known_id: &|id| keys.positions.contains_key(id),
        })?;
        let better_field = || field_with_ids(self.ledger, &pairings[0], &lines);
        self.ledger.require_field(pairings[0].field).map_err(|absent| match better_field() {
            Some(advice) => Error::InvalidOption(format!("{absent}. {advice}")),
            None => absent,
        })?;
        lines.iter().try_for_each(|line| keys.add_line(line))?;
        let pairs_nothing = keys.all.iter().all(|keyed| keyed.counterparts.is_empty() || keyed.lines.is_empty());

        let mut result = Reconciliation {
            reconciled: false,
            audit_verdict: self.ledger.audit.verdict,
            matched: 0,
            differing: Vec::new(),
            only_in_evidence: Vec::new(),
            only_in_statement: Vec::new(),
            repeated: Vec::new(),
            remarks: [remarks, assumptions(settings, keys.compares_times)].concat(),
            blind_spots: self.blind_spots,
        };
        let (comparer, mut seen) =
            (Comparer { pairings: &pairings, amounts: &keys.amounts, settings }, Observations::default());
        keys.all.into_iter().try_for_each(|keyed| keyed.judge(&comparer, &mut seen, &mut result))?;
        let lists = [&result.differing, &result.only_in_evidence, &result.only_in_statement, &result.repeated];
        result.reconciled = lists.iter().all(|list| list.is_empty());
        result.remarks.extend(seen.remarks(&result, &pairings));
        result.remarks.extend(pairs_nothing.then(better_field).flatten());
        Ok(result)
    }

    /// A row that is not compared is kept too, since it may explain a line that nothing matches.
    fn keys_of_rows<'a>(&self, pairings: &[Pairing<'_>]) -> Keys<'a> {
        let (mut keys, mut has_number) = (Keys::default(), vec![false; pairings.len()]);
        for (row, compared) in self.rows_to_reconcile() {
            let fields = Fields::of(&row);
            let values: Vec<SignedValue> = pairings.iter().map(|it| it.value_in(&fields)).collect();
            has_number.iter_mut().zip(&values).for_each(|(has, value)| *has = *has || value.is_number());
            keys.any_is_number |= matches!(values[0].cell, GridCell::Number(_));
            keys.compares_times = keys.compares_times || values[1..].iter().any(SignedValue::is_time);
            let keyed = keys.entry(unguarded(values[0].cell.as_str()));
            let (business_transaction_id, outcome, verdict) = (row.business_transaction_id, row.outcome, row.verdict);
            keyed.counterparts.push(Counterpart { business_transaction_id, outcome, verdict, compared });
            keyed.rows.extend(compared.then_some(values));
        }
        keys.amounts = (1..pairings.len()).filter(|&position| has_number[position]).collect();
        keys
    }
}

impl<'a> Keys<'a> {
    /// Each row that has no key stands alone.
    fn entry(&mut self, key: &str) -> &mut Keyed<'a> {
        let next = self.all.len();
        let position = if key.is_empty() { next } else { *self.positions.entry(key.to_owned()).or_insert(next) };
        if position == next {
            self.all.push(Keyed { key: Some(key.to_owned()).filter(|key| !key.is_empty()), ..Keyed::default() });
        }
        &mut self.all[position]
    }

    fn add_line(&mut self, line: &'a Line) -> Result<(), Error> {
        let cell = &line.cells[0];
        let mut key = cell.value.text();
        if matches!(cell.value, Value::Number(number, _) if number.abs() >= FIRST_ROUNDED_NUMBER) || is_rounded(&key) {
            return Err(cell.fault(
                "is an id that a spreadsheet has rounded. Export the statement again, with that column as text",
            ));
        }
        if !self.positions.contains_key(&*key) {
            // Passing over such a line could hide the very transaction that was erased.
            if key.is_empty() || is_total(&key) || line.is_sparse && key.contains(' ') {
                return Err(cell.fault(
                    "identifies no transaction, and is not below the last line as a total or note would be. Leave such \
                     rows out with --only",
                ));
            }
            if self.any_is_number {
                key = cell.number()?.map_or(key, |number| decimal::spell(&number).into());
            }
        }
        self.entry(&key).lines.push(line);
        Ok(())
    }
}

/// Such as `1.23457E+15`.
fn is_rounded(text: &str) -> bool {
    text.contains("E+") && decimal::parse(&text.replace(',', ".")).is_some()
}

impl Keyed<'_> {
    fn judge(self, comparer: &Comparer<'_>, seen: &mut Observations, result: &mut Reconciliation) -> Result<(), Error> {
        let (row, line) = (self.rows.first().map(Vec::as_slice), self.lines.first().copied());
        let mut objections = line.map(|line| comparer.objections(row, line)).unwrap_or_default();
        // Accepting a fault does not make up for an outcome that nothing valid states.
        if line.is_some() && self.counterparts.iter().any(|it| it.compared && it.outcome == Outcome::Unknown) {
            let (column, evidence) = (comparer.pairings[0].column.to_owned(), Some(Outcome::Unknown.to_string()));
            objections.push(Comparison { column, field: "outcome".into(), statement: self.key.clone(), evidence });
        }
        let mut shown: Vec<usize> = (1..comparer.pairings.len()).collect();
        let list = match (&self.rows[..], &self.lines[..]) {
            ([], []) => return Ok(()),
            ([_], []) => &mut result.only_in_evidence,
            ([], [_]) => &mut result.only_in_statement,
            ([row], [line]) => {
                shown = comparer.differing_positions(row, line)?;
                seen.has_uncompared_currency |= comparer.has_uncompared_currency(row, line);
                shown.iter().for_each(|&at| seen.note_difference(at, &row[at], &line.cells[at]));
                if shown.is_empty() && objections.is_empty() {
                    seen.statuses.extend(line.statuses.iter().map(|status| status.text.clone()));
                    result.matched += 1;
                    return Ok(());
                }
                &mut result.differing
            }
            _ => &mut result.repeated,
        };
        let compare =
            |at: usize| comparer.pairings[at].comparison(row.map(|row| &row[at]), line.map(|line| &line.cells[at]));
        let values = shown.into_iter().map(compare).chain(objections).collect();
        let cells = self.lines.iter().map(|line| line.cells[0].to_string()).collect();
        list.push(Discrepancy { key: self.key, transactions: self.counterparts, cells, values });
        Ok(())
    }
}
