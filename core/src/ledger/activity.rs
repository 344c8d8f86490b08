//! Transactions over time by outcome, for a chart.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::ledger::row::Outcome;
use crate::ledger::transactions::Ledger;
use crate::time::{self, Millis};

const MAX_BARS: Millis = 62;
const MINUTE: Millis = 60_000;
const DAY: Millis = 24 * 60 * MINUTE;
/// The last covers every time that can be written.
const STEPS: [(Millis, &str); 9] = [
    (MINUTE, "minute"),
    (10 * MINUTE, "10 minutes"),
    (60 * MINUTE, "hour"),
    (6 * 60 * MINUTE, "6 hours"),
    (DAY, "day"),
    (7 * DAY, "7 days"),
    (30 * DAY, "30 days"),
    (365 * DAY, "365 days"),
    (73_000 * DAY, "200 years"),
];

/// How many transactions there were in each of some equal stretches of time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Activity {
    /// The length of each, to follow "per".
    pub step: String,
    /// Oldest first, the empty ones included.
    pub bars: Vec<ActivityBar>,
    /// The rows that have no signed time, and so are in no bar.
    pub undated: u64,
}

/// One stretch of time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ActivityBar {
    /// When it begins, in UTC.
    pub start: String,
    /// Its transactions by outcome.
    pub counts: BTreeMap<Outcome, u64>,
}

impl Ledger {
    /// Every row, in about 60 bars at most.
    pub fn activity(&self) -> Activity {
        let times = || self.entries.iter().filter_map(|entry| entry.time);
        let (first, last) = (times().next().unwrap_or_default(), times().next_back().unwrap_or_default());
        let [.., longest] = STEPS;
        let (step, name) = STEPS.into_iter().find(|(step, _)| (last - first) / step < MAX_BARS).unwrap_or(longest);
        let origin = first - first.rem_euclid(step.min(DAY));
        let mut bars: Vec<ActivityBar> = Vec::new();
        for (time, outcome) in self.entries.iter().filter_map(|entry| Some((entry.time?, entry.outcome))) {
            while let next = origin + step * bars.len() as Millis
                && next <= time
            {
                bars.push(ActivityBar { start: time::spell_millis(next).unwrap_or_default(), counts: BTreeMap::new() });
            }
            if let Some(bar) = bars.last_mut() {
                *bar.counts.entry(outcome).or_default() += 1;
            }
        }
        Activity { step: name.to_owned(), bars, undated: (self.entries.len() - times().count()) as u64 }
    }
}
