//! The rows that the controls tested, as one table.

use crate::error::Error;
use crate::ledger::controls::result::ControlsReport;
use crate::ledger::grid::{Grid, GridCell, grid_of};
use crate::ledger::transactions::Ledger;

impl Ledger {
    /// Each row that is in a population, with a column for how it fared in each control, and then its members.
    pub fn population<'a>(&'a self, report: &'a ControlsReport) -> Grid<'a> {
        let mut positions: Vec<usize> =
            report.controls.iter().flat_map(|it| &it.rows).map(|row| row.position).collect();
        positions.sort();
        positions.dedup();
        positions.retain(|&position| position < self.entries.len());
        let members = grid_of(self, positions.iter().map(|&position| &self.entries[position]).collect());
        let columns = report.controls.iter().map(|control| control.id.clone()).chain(members.columns).collect();
        let rows = positions.into_iter().zip(members.rows).map(|(position, members)| {
            let results = report.controls.iter().map(|control| {
                let found = control.rows.binary_search_by_key(&position, |row| row.position);
                found.map_or(GridCell::Empty, |at| GridCell::Text(control.rows[at].result.to_string()))
            });
            Ok::<_, Error>(results.chain(members?).collect())
        });
        Grid { columns, rows: Box::new(rows) }
    }
}
