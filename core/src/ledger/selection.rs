//! The rows that a filter passes, and what that leaves unseen.

use std::collections::HashSet;
use std::ops::Range;
use std::ptr;

use bigdecimal::BigDecimal;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::finding::{Severity, Verdict};
use crate::ledger::condition::{Condition, all_hold};
use crate::ledger::entry::LedgerEntry;
use crate::ledger::field::Fields;
use crate::ledger::row::{Outcome, TransactionRow};
use crate::ledger::transactions::Ledger;
use crate::time::{self, Millis};

/// Which rows an answer is about. A row that has no signed time is never left out by time.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RowFilter {
    /// From this date or time on.
    pub since: Option<String>,
    /// Before this date or time.
    pub until: Option<String>,
    /// Conditions such as `parameters.amount>5000`, which must all hold.
    #[serde(rename = "where")]
    pub conditions: Vec<String>,
}

impl RowFilter {
    /// Finds a mistake in its spelling before any evidence is read.
    pub fn check(&self) -> Result<(), Error> {
        self.period().and(self.parsed_conditions()).map(drop)
    }

    fn period(&self) -> Result<Range<Millis>, Error> {
        period(self.since.as_deref(), self.until.as_deref())
    }

    fn parsed_conditions(&self) -> Result<Vec<Condition>, Error> {
        self.conditions.iter().map(|text| Condition::parse(text)).collect()
    }
}

pub(super) fn period(since: Option<&str>, until: Option<&str>) -> Result<Range<Millis>, Error> {
    let bound = |text: Option<&str>, unbounded| match text {
        Some(text) => time::parse_option(text).map(|time| time.as_millisecond()),
        None => Ok(unbounded),
    };
    let period = bound(since, Millis::MIN)?..bound(until, Millis::MAX)?;
    if period.start > period.end {
        return Err(Error::InvalidOption("the period ends before it starts. Swap `since` and `until`".to_owned()));
    }
    Ok(period)
}

/// The rows that could make an answer wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BlindSpots {
    /// Rows left out only because a condition met null or a value of another type.
    pub left_out: u64,
    /// Rows of the period, selected or not, that ran and have no valid Trust Record.
    pub unrecorded: u64,
    /// Selected rows that an earlier period's audit had already.
    pub seen_before: u64,
}

impl BlindSpots {
    /// A sentence for each count that is not zero.
    pub fn sentences(&self) -> Vec<String> {
        let counts = [
            (self.left_out, "left out, because a field in a condition was null or of another type"),
            (
                self.unrecorded,
                "unrecorded in this period: signed events show that the action ran, but no valid Trust \
                 Record describes it",
            ),
            (self.seen_before, "seen before, by the audit of an earlier period"),
        ];
        let sentence = |(count, what)| format!("{count} {} {what}.", if count == 1 { "row is" } else { "rows are" });
        counts.into_iter().filter(|&(count, _)| count > 0).map(sentence).collect()
    }
}

/// The rows of a ledger that a filter passes, oldest first until they are sorted.
#[non_exhaustive]
pub struct SelectedRows<'a> {
    /// What every answer about them must mention.
    pub blind_spots: BlindSpots,
    pub(super) filter: RowFilter,
    pub(super) ledger: &'a Ledger,
    pub(super) entries: Vec<&'a LedgerEntry>,
    /// Those that the filter neither passes nor rules out.
    pub(super) left_out: Vec<&'a LedgerEntry>,
}

impl Ledger {
    /// A field that no row has is an error.
    pub fn select(&self, filter: &RowFilter) -> Result<SelectedRows<'_>, Error> {
        let (period, conditions) = (filter.period()?, filter.parsed_conditions()?);
        conditions.iter().flat_map(Condition::fields).try_for_each(|field| self.require_field(field))?;
        let (mut entries, mut left_out, mut blind_spots) = (Vec::new(), Vec::new(), BlindSpots::default());
        for entry in self.entries.iter().filter(|entry| entry.time.is_none_or(|time| period.contains(&time))) {
            blind_spots.unrecorded += u64::from(entry.outcome == Outcome::Unrecorded);
            match self.passes(entry, &conditions) {
                Some(true) => entries.push(entry),
                Some(false) => {}
                None => left_out.push(entry),
            }
        }
        blind_spots.left_out = left_out.len() as u64;
        blind_spots.seen_before = entries.iter().filter(|entry| entry.seen_before).count() as u64;
        Ok(SelectedRows { blind_spots, filter: filter.clone(), ledger: self, entries, left_out })
    }

    fn passes(&self, entry: &LedgerEntry, conditions: &[Condition]) -> Option<bool> {
        if conditions.is_empty() {
            return Some(true);
        }
        all_hold(conditions, &Fields::of(&self.row(entry))).ok()
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Number(BigDecimal),
    Text(String),
}

fn position_in(ledger: &Ledger, entry: &LedgerEntry) -> usize {
    (ptr::from_ref(entry).addr() - ledger.entries.as_ptr().addr()) / size_of::<LedgerEntry>()
}

impl SelectedRows<'_> {
    /// The rows, each made as it is asked for.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = TransactionRow> {
        self.entries.iter().map(|entry| self.ledger.row(entry))
    }

    /// Where each is in [`Ledger::rows`].
    pub fn positions(&self) -> impl ExactSizeIterator<Item = usize> {
        self.entries.iter().map(|entry| position_in(self.ledger, entry))
    }

    /// Keeps only the rows whose positions in [`Ledger::rows`] pass.
    pub fn retain(&mut self, mut passes: impl FnMut(usize) -> bool) {
        self.entries.retain(|entry| passes(position_in(self.ledger, entry)));
        self.blind_spots.seen_before = self.entries.iter().filter(|entry| entry.seen_before).count() as u64;
    }

    /// Orders them by a field: numbers by value, and then text. Rows that have neither come last either way.
    pub fn sort_by(&mut self, field: &str, descending: bool) {
        let key_of = |entry: &LedgerEntry| {
            let row = self.ledger.row(entry);
            let fields = Fields::of(&row);
            let value = fields.get(field);
            value.number().map(SortKey::Number).or_else(|| value.text().map(|text| SortKey::Text(text.to_owned())))
        };
        let mut keyed = Vec::from_iter(self.entries.iter().map(|&entry| (key_of(entry), entry)));
        keyed.sort_by(|(one, _), (other, _)| (one.is_none(), one).cmp(&(other.is_none(), other)));
        if descending {
            let with_key = keyed.partition_point(|(key, _)| key.is_some());
            keyed[..with_key].reverse();
        }
        self.entries = keyed.into_iter().map(|(_, entry)| entry).collect();
    }

    /// Every row of the ledger, and whether a statement must have a line for it.
    ///
    /// Accepting a fault lets the audit pass, so it must not also take a payment out of the comparison. That holds even
    /// where the fault took away what the filter reads.
    pub(super) fn rows_to_reconcile(&self) -> impl Iterator<Item = (TransactionRow, bool)> {
        let addresses = |entries: &[&LedgerEntry]| entries.iter().copied().map(ptr::from_ref).collect::<HashSet<_>>();
        let (selected, left_out) = (addresses(&self.entries), addresses(&self.left_out));
        self.ledger.entries.iter().map(move |entry| {
            let is_selected = selected.contains(&ptr::from_ref(entry));
            let has_error = entry.faults.iter().any(|&at| self.ledger.audit.faults[at].severity == Severity::Error);
            let is_accepted = entry.verdict != Verdict::Valid && !has_error;
            let takes_part = match entry.outcome {
                Outcome::Completed => is_selected && (entry.verdict == Verdict::Valid || is_accepted),
                Outcome::Unrecorded | Outcome::Unknown if entry.may_have_completed() => {
                    is_accepted && (is_selected || left_out.contains(&ptr::from_ref(entry)))
                }
                _ => false,
            };
            (self.ledger.row(entry), takes_part)
        })
    }
}
