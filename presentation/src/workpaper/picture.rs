//! A control's population over time, with a mark above each stretch that has an exception or an untested row.

use std::ops::RangeInclusive;

use counterfoil::ledger::{ControlsReport, RowResult, TestedRow};
use jiff::Timestamp;

const BARS: usize = 48;
const TICKS: i64 = 4;
const WEEK: i64 = 7 * 24 * 3_600_000;

pub struct Picture {
    pub bars: Vec<Bar>,
    /// The rows in the highest bar.
    pub highest: usize,
    /// The rows that have no signed time.
    pub undated: usize,
    /// Evenly spaced times, from the first to the last.
    pub ticks: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Bar {
    pub passed: usize,
    pub exceptions: usize,
    pub untested: usize,
}

/// All pictures share it, so that they can be compared.
pub fn time_range(report: &ControlsReport) -> Option<RangeInclusive<i64>> {
    let times = || report.controls.iter().flat_map(|control| &control.rows).filter_map(|row| row.time);
    Some(times().min()?..=times().max()?)
}

impl Picture {
    /// `None` if no row has a time.
    pub fn of(rows: &[TestedRow], range: &RangeInclusive<i64>) -> Option<Self> {
        let (start, length) = (*range.start(), range.end() - range.start());
        let mut bars = vec![Bar::default(); BARS];
        for (time, result) in rows.iter().filter_map(|row| Some((row.time?, row.result))) {
            let bar = &mut bars[((time - start) * BARS as i64 / (length + 1)) as usize];
            match result {
                RowResult::Passed => bar.passed += 1,
                RowResult::Exception => bar.exceptions += 1,
                RowResult::Untested => bar.untested += 1,
            }
        }
        let format = if length < WEEK { "%-d %b %Y %H:%M" } else { "%-d %b %Y" };
        let tick =
            |step| Some(Timestamp::from_millisecond(start + length * step / TICKS).ok()?.strftime(format).to_string());
        Some(Self {
            highest: bars
                .iter()
                .map(|bar| bar.passed + bar.exceptions + bar.untested)
                .max()
                .filter(|&most| most > 0)?,
            undated: rows.iter().filter(|row| row.time.is_none()).count(),
            ticks: (0..=TICKS).filter_map(tick).collect(),
            bars,
        })
    }

    /// A count's height, in hundredths of the highest bar's.
    pub fn height(&self, count: &usize) -> String {
        format!("{:.1}", 100.0 * *count as f64 / self.highest as f64)
    }
}
