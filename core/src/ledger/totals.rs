//! Counts and exact sums by group.

use std::collections::BTreeMap;

use bigdecimal::BigDecimal;
use serde::Serialize;

use crate::error::Error;
use crate::json::verbatim::JsonText;
use crate::ledger::decimal;
use crate::ledger::field::{Fields, currency_beside};
use crate::ledger::grid::{Grid, GridCell};
use crate::ledger::selection::SelectedRows;

/// The rows that agree in every grouping field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Total {
    /// Their value in each of those fields.
    pub group: BTreeMap<String, JsonText>,
    /// How many they are.
    pub count: u64,
    /// Each summed field's sum, as exact decimal text.
    pub sums: BTreeMap<String, String>,
    /// For each summed field, the rows whose value is not a number, and so is not in the sum.
    pub not_numbers: BTreeMap<String, u64>,
    /// The rows whose outcome rests on an unsigned status.
    pub outcomes_unsigned: u64,
    /// The rows that name an approver whose signature was not verified.
    pub approvals_unchecked: u64,
    /// `group`, in the order of the grouping fields.
    #[serde(skip)]
    group_cells: Vec<GridCell>,
}

/// The totals of some rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Totals {
    /// The grouping fields: those asked for, then those that a sum needs.
    pub grouped_by: Vec<String>,
    /// The summed fields.
    pub summed: Vec<String>,
    /// One for each group, in the order of their values' JSON.
    pub totals: Vec<Total>,
}

#[derive(Default)]
struct Tally {
    group_cells: Vec<GridCell>,
    count: u64,
    /// For each summed field, the sum and the count of what is not in it.
    sums: Vec<(BigDecimal, u64)>,
    outcomes_unsigned: u64,
    approvals_unchecked: u64,
}

impl SelectedRows<'_> {
    /// A sum always groups by `outcome`, `verdict` and a `currency` beside the summed member, so that nothing refused,
    /// faulty or in other money is added to the rest.
    pub fn totals(&self, group_by: &[impl AsRef<str>], sums: &[impl AsRef<str>]) -> Result<Totals, Error> {
        let summed = each_once(sums.iter().map(|field| field.as_ref().trim().to_owned()));
        let asked = each_once(group_by.iter().map(|field| field.as_ref().trim().to_owned()));
        asked.iter().chain(&summed).try_for_each(|field| self.ledger.require_field(field))?;
        let needed = ["outcome", "verdict"].into_iter().filter(|_| !summed.is_empty()).map(String::from);
        let currencies = summed.iter().filter_map(|field| currency_beside(field));
        let currencies = currencies.filter(|field| self.ledger.require_field(field).is_ok());
        let grouped_by = each_once(asked.into_iter().chain(needed).chain(currencies));

        let mut tallies: BTreeMap<Vec<String>, Tally> = BTreeMap::new();
        for row in self.rows() {
            let fields = Fields::of(&row);
            let group = grouped_by.iter().map(|field| fields.get(field).to_json()).collect();
            let tally = tallies.entry(group).or_insert_with(|| Tally {
                group_cells: grouped_by.iter().map(|field| GridCell::of(&fields, field)).collect(),
                ..Tally::default()
            });
            tally.add(&fields, &summed);
            tally.outcomes_unsigned += u64::from(row.outcome_unsigned);
            tally.approvals_unchecked += u64::from(!row.approved_by.is_empty() && !row.approval_checked);
        }
        let totals = tallies.into_iter().map(|(values, tally)| tally.total(values, &grouped_by, &summed)).collect();
        Ok(Totals { grouped_by, summed, totals })
    }
}

fn each_once(fields: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for field in fields {
        if !kept.contains(&field) {
            kept.push(field);
        }
    }
    kept
}

impl Tally {
    fn add<'a>(&mut self, row: &'a Fields<'a>, summed: &[String]) {
        self.count += 1;
        self.sums.resize_with(summed.len(), Default::default);
        for (field, (sum, not_numbers)) in summed.iter().zip(&mut self.sums) {
            match row.get(field).number() {
                Some(number) => *sum += number,
                None => *not_numbers += 1,
            }
        }
    }

    fn total(self, values: Vec<String>, grouped_by: &[String], summed: &[String]) -> Total {
        Total {
            group: grouped_by.iter().cloned().zip(values.into_iter().map(JsonText)).collect(),
            count: self.count,
            sums: summed.iter().cloned().zip(self.sums.iter().map(|(sum, _)| decimal::spell(sum))).collect(),
            not_numbers: summed.iter().cloned().zip(self.sums.iter().map(|&(_, count)| count)).collect(),
            outcomes_unsigned: self.outcomes_unsigned,
            approvals_unchecked: self.approvals_unchecked,
            group_cells: self.group_cells,
        }
    }
}

impl Totals {
    /// The grouping fields, the count, each sum, and a note of what a total leaves out or rests on.
    pub fn grid(&self) -> Grid<'_> {
        let sums = self.summed.iter().map(|field| format!("sum of {field}"));
        let columns =
            self.grouped_by.iter().cloned().chain(["count".to_owned()]).chain(sums).chain(["note".to_owned()]);
        Grid { columns: columns.collect(), rows: Box::new(self.totals.iter().map(|total| Ok(self.cells(total)))) }
    }

    fn cells(&self, total: &Total) -> Vec<GridCell> {
        let group = total.group_cells.iter().cloned();
        let sums =
            self.summed.iter().map(|field| total.sums.get(field).cloned().map_or(GridCell::Empty, GridCell::Number));
        group.chain([GridCell::count(total.count)]).chain(sums).chain([GridCell::Text(total.note())]).collect()
    }
}

impl Total {
    fn note(&self) -> String {
        let not_numbers = self.not_numbers.iter().map(|(field, &count)| (count, format!("with no number in {field}")));
        let others = [
            (self.outcomes_unsigned, "by an unsigned status".to_owned()),
            (self.approvals_unchecked, "with an approval not checked".to_owned()),
        ];
        let notes = not_numbers.chain(others).filter(|&(count, _)| count > 0);
        notes.map(|(count, what)| format!("{count} {what}")).collect::<Vec<_>>().join("; ")
    }
}
