//! One pass over the ledger, oldest first, that tests each row against every control.

use std::collections::HashSet;
use std::ops::Range;

use crate::audit::fault::FaultId;
use crate::crypto::digest::Hasher;
use crate::error::Error;
use crate::kinds::account::Account;
use crate::ledger::condition::all_hold;
use crate::ledger::controls::approved::{PASSED_WITHOUT_POLICY, Request, UsedApprovals};
use crate::ledger::controls::control::{Control, Test};
use crate::ledger::controls::file::Controls;
use crate::ledger::controls::limit::Groups;
use crate::ledger::controls::require::{reperformed, require};
use crate::ledger::controls::result::{ControlResult, ControlStatus, ControlsReport, RowResult, TestedRow};
use crate::ledger::controls::shortfall::Shortfall;
use crate::ledger::controls::tally::Tally;
use crate::ledger::entry::{LedgerEntry, Role};
use crate::ledger::field::Fields;
use crate::ledger::selection::period;
use crate::ledger::transactions::Ledger;
use crate::time::Millis;

/// One control, part of the way through the ledger.
struct Testing<'a> {
    control: &'a Control,
    ledger: &'a Ledger,
    period: Range<Millis>,
    /// Of a `limit`.
    groups: Option<Groups<'a>>,
    /// Of an `approved`.
    passed_without_policy: bool,
    tally: Tally,
}

struct Row<'a> {
    position: usize,
    entry: &'a LedgerEntry,
    account: &'a Account,
    fields: &'a Fields<'a>,
    used: &'a UsedApprovals<'a>,
}

impl Ledger {
    /// Tests the rows from `since` and before `until`, each a date or a time. A row with no signed time is always tested.
    pub fn controls(
        &self,
        controls: &Controls,
        since: Option<&str>,
        until: Option<&str>,
    ) -> Result<ControlsReport, Error> {
        let period = period(since, until)?;
        let mut testings: Vec<Testing<'_>> =
            controls.list().iter().map(|it| Testing::new(it, self, period.clone())).collect();
        let mut used = UsedApprovals::default();
        for (position, entry) in self.entries.iter().enumerate() {
            if entry.was_only_refused() || entry.time.is_some_and(|time| time >= period.end) {
                continue;
            }
            let (account, row) = (entry.account(), self.row(entry));
            let row = Row { position, entry, account: &account, fields: &Fields::of(&row), used: &used };
            testings.iter_mut().for_each(|testing| testing.add(&row));
            used.add(entry, &account);
        }
        let results: Vec<ControlResult> = testings.into_iter().map(Testing::finish).collect();
        Ok(ControlsReport {
            held: results.iter().all(|result| result.status == ControlStatus::Held),
            audit_verdict: self.audit.verdict,
            result_digest: self.result_digest(controls, &period, &results),
            remarks: self.unused_acceptances(&results),
            controls: results,
        })
    }

    /// It takes no file's name and no message, which may differ from one run or version to the next.
    fn result_digest(&self, controls: &Controls, period: &Range<Millis>, results: &[ControlResult]) -> String {
        let mut digest = Hasher::default();
        let mut add = |bytes: &[u8]| {
            digest.update(&(bytes.len() as u64).to_be_bytes());
            digest.update(bytes);
        };
        add(format!("counterfoil-controls/1 {} {} {}", period.start, period.end, self.audit.verdict).as_bytes());
        for (control, result) in controls.list().iter().zip(results) {
            add(control.definition().as_bytes());
            add(format!("{} {} {}", result.status, result.population, result.passed).as_bytes());
            for row in &result.rows {
                let records = self.entries[row.position].items.iter().filter(|item| item.role == Role::Record);
                add(&records.map(|record| record.content.0).min().unwrap_or_default());
            }
            for entry in result.exceptions.iter().chain(&result.untested) {
                let acceptance = entry.acceptance.iter().flat_map(|it| [&it.by, &it.reason]);
                [&entry.id].into_iter().chain(acceptance).for_each(|text| add(text.as_bytes()));
            }
        }
        digest.finish().to_string()
    }

    /// An audit leaves these for the controls to remark on.
    fn unused_acceptances(&self, results: &[ControlResult]) -> Vec<String> {
        let entries = results.iter().flat_map(|result| result.exceptions.iter().chain(&result.untested));
        let faults = self.audit.faults.iter().map(|fault| &fault.id);
        let used: HashSet<&String> = entries.map(|entry| &entry.id).chain(faults).collect();
        let ids = self.accepted.list().map(|acceptance| &acceptance.id);
        let unused = ids.filter(|id| FaultId::is_of_control(id) && !used.contains(id));
        unused.map(|id| format!("The acceptance of {id} matches no entry of these controls.")).collect()
    }
}

impl<'a> Testing<'a> {
    fn new(control: &'a Control, ledger: &'a Ledger, period: Range<Millis>) -> Self {
        let groups = if let Test::Limit(limit) = &control.test { Some(Groups::new(limit)) } else { None };
        Self { control, ledger, period, groups, passed_without_policy: false, tally: Tally::default() }
    }

    fn add(&mut self, row: &Row<'_>) {
        let Row { position, entry, .. } = *row;
        let time_before_period = entry.time.filter(|&time| time < self.period.start);
        let counts = match &self.control.test {
            Test::Limit(limit) => {
                !entry.has_only_failed()
                    && time_before_period.is_none_or(|time| limit.shares_span(time, self.period.start))
            }
            _ => time_before_period.is_none(),
        };
        if !counts {
            return;
        }
        let tested = match all_hold(&self.control.conditions, row.fields) {
            _ if entry.has_conflicting_records() => {
                Err(Shortfall::untested("conflict", "it has more than one Trust Record, and they differ."))
            }
            Ok(false) => return,
            Ok(true) => self.test(row, time_before_period.is_none()),
            Err(condition) => Err(Shortfall::cannot_tell(condition, row.fields)),
        };
        if time_before_period.is_none() {
            self.tally.rows.push(TestedRow { position, time: entry.time, result: RowResult::Passed });
        }
        if let Some(mut shortfall) = with_state_of_record(entry, tested) {
            if time_before_period.is_some() {
                shortfall.message += " It is before the period, and may count towards a span in it.";
            }
            self.tally.shortfalls.push((vec![position], shortfall));
        }
    }

    fn test(&mut self, row: &Row<'_>, is_in_period: bool) -> Result<(), Shortfall> {
        let Row { position, entry, account, fields, used } = *row;
        let audit = &self.ledger.audit;
        match &self.control.test {
            Test::Require(conditions) => require(conditions, fields),
            Test::Limit(_) => {
                self.groups.iter_mut().try_for_each(|it| it.add(position, entry.time, is_in_period, fields))
            }
            _ if !entry.has(Role::Record) => Err(missing_record(entry)),
            Test::Approved(quorum) => {
                Request { entry, account, faults: &audit.faults, used }.test(quorum)?;
                self.passed_without_policy |= account.approvals.lack_policy;
                Ok(())
            }
            Test::Governed => {
                let continues_a_period = audit.previous_state_sha256.is_some() && !audit.options.complete;
                self.ledger.policy_approvals.test(account, continues_a_period)
            }
            Test::Reperformed => reperformed(account),
        }
    }

    fn finish(mut self) -> ControlResult {
        if let Some((groups, Test::Limit(limit))) = self.groups.map(|groups| (groups, &self.control.test)) {
            let oldest = self.ledger.entries.first().and_then(|entry| entry.time);
            let supplied_from = oldest.filter(|_| !self.ledger.audit.options.complete);
            self.tally.shortfalls.extend(groups.finish(supplied_from));
            let first_time = self.tally.rows.first().and_then(|row| row.time);
            self.tally.remarks.extend(first_time.and_then(|time| limit.caveat(time, supplied_from)));
        }
        self.tally.remarks.extend(self.passed_without_policy.then(|| PASSED_WITHOUT_POLICY.to_owned()));
        if self.tally.rows.is_empty() {
            self.tally.remarks.push("No transaction is in its population, so nothing was tested.".to_owned());
        } else if self.tally.shortfalls.len() >= self.tally.rows.len() {
            let misspelled = self.control.fields().into_iter().find_map(|field| self.ledger.require_field(field).err());
            self.tally.remarks.extend(misspelled.map(|error| format!("It may have a mistake: {error}.")));
        }
        self.tally.finish(self.control, self.ledger)
    }
}

/// A record that is not valid can break a control, and never passes one. A record that is absent explains a null.
fn with_state_of_record(entry: &LedgerEntry, tested: Result<(), Shortfall>) -> Option<Shortfall> {
    match tested {
        Ok(()) => entry.has_invalid_record().then(|| missing_record(entry)),
        Err(shortfall) if shortfall.result == RowResult::Untested && !entry.has(Role::Record) => {
            Some(missing_record(entry))
        }
        Err(shortfall) => Some(shortfall),
    }
}

fn missing_record(entry: &LedgerEntry) -> Shortfall {
    if entry.has_invalid_record() {
        Shortfall::untested("invalid-record", "its Trust Record is not valid. The audit says why.")
    } else if entry.was_recorded_earlier {
        Shortfall::untested("earlier-record", "its Trust Record is in an earlier period's evidence.")
    } else {
        let message =
            format!("no Trust Record says what was asked for and approved. Its outcome is {}.", entry.outcome);
        Shortfall::untested("no-record", message)
    }
}
