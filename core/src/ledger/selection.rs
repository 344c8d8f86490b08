//! The rows that a filter passes, and what that leaves unseen.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::ledger::condition::Condition;
use crate::ledger::entry::LedgerEntry;
use crate::ledger::field::as_json;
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

    fn period(&self) -> Result<std::ops::Range<Millis>, Error> {
        let bound = |text: &Option<String>, unbounded| match text {
            Some(text) => time::parse_option(text).map(|time| time.as_millisecond()),
            None => Ok(unbounded),
        };
        let period = bound(&self.since, Millis::MIN)?..bound(&self.until, Millis::MAX)?;
        if period.start > period.end {
            return Err(Error::InvalidOption("the period ends before it starts. Swap `since` and `until`".to_owned()));
        }
        Ok(period)
    }

    fn parsed_conditions(&self) -> Result<Vec<Condition>, Error> {
        self.conditions.iter().map(|text| Condition::parse(text)).collect()
    }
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

/// The rows of a ledger that a filter passes, oldest first.
#[non_exhaustive]
pub struct SelectedRows<'a> {
    /// What every answer about them must mention.
    pub blind_spots: BlindSpots,
    pub(super) filter: RowFilter,
    pub(super) ledger: &'a Ledger,
    pub(super) entries: Vec<&'a LedgerEntry>,
}

impl Ledger {
    /// A field that no row has is an error.
    pub fn select(&self, filter: &RowFilter) -> Result<SelectedRows<'_>, Error> {
        let (period, conditions) = (filter.period()?, filter.parsed_conditions()?);
        conditions.iter().try_for_each(|condition| self.require_field(&condition.field))?;
        let (mut entries, mut blind_spots) = (Vec::new(), BlindSpots::default());
        for entry in self.entries.iter().filter(|entry| entry.time.is_none_or(|time| period.contains(&time))) {
            blind_spots.unrecorded += u64::from(entry.outcome == Outcome::Unrecorded);
            let results: Vec<Option<bool>> = match conditions.is_empty() {
                true => Vec::new(),
                false => as_json(&self.row(entry), |row| conditions.iter().map(|it| it.holds_for(row)).collect())?,
            };
            if results.contains(&Some(false)) {
                continue;
            }
            if results.contains(&None) {
                blind_spots.left_out += 1;
            } else {
                blind_spots.seen_before += u64::from(entry.seen_before);
                entries.push(entry);
            }
        }
        Ok(SelectedRows { blind_spots, filter: filter.clone(), ledger: self, entries })
    }
}

impl SelectedRows<'_> {
    /// The rows, each made as it is asked for.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = TransactionRow> {
        self.entries.iter().map(|entry| self.ledger.row(entry))
    }
}
