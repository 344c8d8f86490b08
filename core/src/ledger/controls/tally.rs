//! One control's rows and shortfalls, and the result that they make.

use crate::audit::fault::FaultId;
use crate::ledger::controls::control::Control;
use crate::ledger::controls::result::{ControlEntry, ControlResult, ControlStatus, RowResult, TestedRow};
use crate::ledger::controls::shortfall::Shortfall;
use crate::ledger::transactions::Ledger;

#[derive(Default)]
pub(super) struct Tally {
    /// The population, in the ledger's order.
    pub(super) rows: Vec<TestedRow>,
    /// Each with the positions of its rows, some of which may be before the period.
    pub(super) shortfalls: Vec<(Vec<usize>, Shortfall)>,
    pub(super) remarks: Vec<String>,
}

impl Tally {
    pub(super) fn finish(mut self, control: &Control, ledger: &Ledger) -> ControlResult {
        self.shortfalls.sort_by_key(|(positions, _)| positions.first().copied());
        let (mut exceptions, mut untested) = (Vec::new(), Vec::new());
        for (positions, shortfall) in self.shortfalls {
            for position in &positions {
                let found = self.rows.binary_search_by_key(position, |row| row.position).ok();
                if let Some(row) = found.map(|at| &mut self.rows[at]).filter(|row| row.result != RowResult::Exception) {
                    row.result = shortfall.result;
                }
            }
            let list = if shortfall.result == RowResult::Exception { &mut exceptions } else { &mut untested };
            list.push(entry(control, ledger, positions, shortfall));
        }
        let any_stands = |entries: &[ControlEntry]| entries.iter().any(|entry| entry.acceptance.is_none());
        let status = if any_stands(&exceptions) {
            ControlStatus::Failed
        } else if any_stands(&untested) || self.rows.is_empty() {
            ControlStatus::Incomplete
        } else {
            ControlStatus::Held
        };
        ControlResult {
            id: control.id.clone(),
            title: control.title.clone(),
            status,
            population: self.rows.len() as u64,
            passed: self.rows.iter().filter(|row| row.result == RowResult::Passed).count() as u64,
            exceptions,
            untested,
            remarks: self.remarks,
            rows: self.rows,
        }
    }
}

fn entry(control: &Control, ledger: &Ledger, positions: Vec<usize>, shortfall: Shortfall) -> ControlEntry {
    let names: Vec<String> = positions.iter().map(|&position| ledger.entries[position].name()).collect();
    let parts = [&control.id, control.test.name(), shortfall.result.as_str(), &shortfall.cause];
    let parts = parts.into_iter().chain(names.iter().map(String::as_str));
    let id = parts.fold(FaultId::of("control"), |id, part| id.text(part)).finish().marked_as_of_control();
    let acceptance = ledger.accepted.get(id).cloned();
    ControlEntry {
        id: id.to_string(),
        business_transaction_ids: names,
        message: shortfall.message,
        acceptance,
        positions,
    }
}
