//! Pairs rows with the lines of a provider's statement. Only this can expose a transaction erased from every trail.

use std::collections::HashMap;

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::comparing::{agrees, number_in};
use crate::ledger::decimal;
use crate::ledger::field::{Fields, currency_beside};
use crate::ledger::grid::GridCell;
use crate::ledger::reconciliation::{Comparison, Counterpart, Discrepancy, Reconciliation};
use crate::ledger::reconciliation_remarks::remarks;
use crate::ledger::selection::SelectedRows;
use crate::ledger::statement::file::{ProviderStatement, StatementValue};
use crate::ledger::statement::lines::Lines;
use crate::ledger::statement::numbers::{DecimalMark, agreed_mark, is_in_other_currency};
use crate::ledger::statement::table::Line;

/// From here on, a spreadsheet rounds a whole number.
const FIRST_ROUNDED_NUMBER: f64 = 1e15;

/// A statement's column, and the field that it stands for.
struct Pairing<'a> {
    column: &'a str,
    field: &'a str,
    /// The column's decimal mark, if that is certain.
    mark: Option<DecimalMark>,
}

/// A row's value in one pairing.
struct SignedValue {
    cell: GridCell,
    currency: Option<String>,
}

/// All that both sides have of one key.
#[derive(Default)]
struct Keyed<'a> {
    key: Option<String>,
    counterparts: Vec<Counterpart>,
    /// For each row that is compared, its value in each pairing.
    rows: Vec<Vec<SignedValue>>,
    lines: Vec<&'a Line<'a>>,
}

/// The keys in the order in which they were met.
#[derive(Default)]
struct Keys<'a> {
    all: Vec<Keyed<'a>>,
    positions: HashMap<String, usize>,
    any_is_number: bool,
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
        let texts = [on].into_iter().chain(compare.iter().map(AsRef::as_ref));
        let mut pairings = texts.map(Pairing::parse).collect::<Result<Vec<_>, _>>()?;
        pairings.iter().try_for_each(|pairing| self.ledger.require_field(pairing.field))?;
        let Lines { lines, usual_mark, unread } =
            statement.lines(&Vec::from_iter(pairings.iter().map(|it| it.column)))?;
        for (position, pairing) in pairings.iter_mut().enumerate() {
            let values = lines.iter().map(|line| &line.cells[position].value);
            let texts = values.filter(|value| matches!(value, StatementValue::Text(_))).map(StatementValue::text);
            pairing.mark = agreed_mark(usual_mark, texts);
        }
        let mut keys = self.keys_of_rows(&pairings);
        lines.iter().try_for_each(|line| keys.add_line(line, pairings[0].mark))?;

        let mut result = Reconciliation {
            reconciled: false,
            audit_verdict: self.ledger.audit.verdict,
            matched: 0,
            differing: Vec::new(),
            only_in_evidence: Vec::new(),
            only_in_statement: Vec::new(),
            repeated: Vec::new(),
            remarks: unread,
            blind_spots: self.blind_spots,
        };
        keys.all.into_iter().try_for_each(|keyed| keyed.judge(&pairings, &mut result))?;
        let lists = [&result.differing, &result.only_in_evidence, &result.only_in_statement, &result.repeated];
        result.reconciled = lists.iter().all(|list| list.is_empty());
        result.remarks.extend(Vec::from_iter(remarks(&result, !compare.is_empty())));
        Ok(result)
    }

    /// A row that is not compared is kept too, since it may explain a line that nothing matches.
    fn keys_of_rows<'a>(&self, pairings: &[Pairing<'_>]) -> Keys<'a> {
        let mut keys = Keys::default();
        for (row, compared) in self.rows_to_reconcile() {
            let fields = Fields::of(&row);
            let values: Vec<SignedValue> = pairings.iter().map(|it| it.value_in(&fields)).collect();
            keys.any_is_number |= matches!(values[0].cell, GridCell::Number(_));
            let keyed = keys.entry(values[0].cell.as_str().trim());
            let (business_transaction_id, outcome, verdict) = (row.business_transaction_id, row.outcome, row.verdict);
            keyed.counterparts.push(Counterpart { business_transaction_id, outcome, verdict, compared });
            keyed.rows.extend(compared.then_some(values));
        }
        keys
    }
}

impl<'a> Pairing<'a> {
    fn parse(text: &'a str) -> Result<Self, Error> {
        match text.rsplit_once('=').map(|(column, field)| (column.trim(), field.trim())) {
            Some((column, field)) if !column.is_empty() && !field.is_empty() => Ok(Self { column, field, mark: None }),
            _ => Err(Error::InvalidOption(format!(
                "{} is not COLUMN=FIELD, such as amount=parameters.amount",
                quoted(text)
            ))),
        }
    }

    fn value_in<'r>(&self, row: &'r Fields<'r>) -> SignedValue {
        let currency = currency_beside(self.field).and_then(|field| row.get(&field).text().map(String::from));
        SignedValue { cell: GridCell::of(row, self.field), currency }
    }
}

impl SignedValue {
    /// Its currency, if a statement's amount has the sign of another.
    fn currency_against(&self, stated: &str) -> Option<&str> {
        self.currency.as_deref().filter(|code| is_in_other_currency(stated, code))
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

    fn add_line(&mut self, line: &'a Line<'a>, mark: Option<DecimalMark>) -> Result<(), Error> {
        let cell = &line.cells[0];
        let mut key = cell.value.text();
        if matches!(cell.value, StatementValue::Number(number) if number.abs() >= FIRST_ROUNDED_NUMBER)
            || is_rounded(&key)
        {
            return Err(cell.fault(
                "is an id that a spreadsheet has rounded. Export the statement again, with that column as text",
            ));
        }
        if !self.positions.contains_key(&key) {
            // Passing over such a line could hide the very transaction that was erased.
            if key.is_empty() || is_total(&key) || line.is_sparse && key.contains(' ') {
                return Err(
                    cell.fault("does not identify a transaction. If its row is a total or a note, remove the row")
                );
            }
            if self.any_is_number {
                key = number_in(cell, mark)?.as_ref().map_or(key, decimal::spell);
            }
        }
        self.entry(&key).lines.push(line);
        Ok(())
    }
}

fn is_total(text: &str) -> bool {
    matches!(
        text.trim_end_matches(':').to_lowercase().as_str(),
        "total" | "totals" | "subtotal" | "grand total" | "sum"
    )
}

/// Such as `1.23457E+15`.
fn is_rounded(text: &str) -> bool {
    text.contains("E+") && decimal::parse(&text.replace(',', ".")).is_some()
}

impl Keyed<'_> {
    fn judge(self, pairings: &[Pairing<'_>], result: &mut Reconciliation) -> Result<(), Error> {
        let mut shown: Vec<usize> = (1..pairings.len()).collect();
        let list = match (&self.rows[..], &self.lines[..]) {
            ([], []) => return Ok(()),
            ([_], []) => &mut result.only_in_evidence,
            ([], [_]) => &mut result.only_in_statement,
            ([row], [line]) => {
                shown.clear();
                for (position, pairing) in pairings.iter().enumerate().skip(1) {
                    let (signed, stated) = (&row[position], &line.cells[position]);
                    if !agrees(&signed.cell, stated, pairing.mark)?
                        || signed.currency_against(&stated.value.text()).is_some()
                    {
                        shown.push(position);
                    }
                }
                if shown.is_empty() {
                    result.matched += 1;
                    return Ok(());
                }
                &mut result.differing
            }
            _ => &mut result.repeated,
        };
        let values = shown.into_iter().map(|position| self.comparison(&pairings[position], position)).collect();
        let cells = self.lines.iter().map(|line| line.cells[0].to_string()).collect();
        list.push(Discrepancy { key: self.key, transactions: self.counterparts, cells, values });
        Ok(())
    }

    fn comparison(&self, pairing: &Pairing<'_>, position: usize) -> Comparison {
        let statement = self.lines.first().map(|line| line.cells[position].value.text());
        let signed = self.rows.first().map(|row| &row[position]).filter(|signed| signed.cell != GridCell::Empty);
        let evidence = signed.map(|signed| match statement.as_deref().and_then(|it| signed.currency_against(it)) {
            Some(currency) => format!("{} {currency}", signed.cell.as_str()),
            None => signed.cell.as_str().to_owned(),
        });
        Comparison { column: pairing.column.to_owned(), field: pairing.field.to_owned(), statement, evidence }
    }
}
