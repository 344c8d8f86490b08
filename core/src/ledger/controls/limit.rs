//! The test `limit`: rows of one group that add up to too much within a span of time.

use std::collections::HashMap;
use std::ops::Range;

use bigdecimal::{BigDecimal, Signed};

use crate::json::string::quoted;
use crate::ledger::controls::control::Limit;
use crate::ledger::controls::shortfall::{Shortfall, value_in_words};
use crate::ledger::decimal;
use crate::ledger::field::{FieldValue, Fields, currency_beside};
use crate::time::{self, Millis};

/// The rows of one control so far, by group, each oldest first.
pub(super) struct Groups<'a> {
    limit: &'a Limit,
    currency_field: Option<String>,
    groups: HashMap<Group, Vec<Amount>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Group {
    by: Vec<String>,
    currency: Option<String>,
}

struct Amount {
    position: usize,
    /// 0 for a row with no time, which only a limit over all time takes.
    time: Millis,
    is_in_period: bool,
    value: BigDecimal,
}

/// Spans over the limit that share rows.
struct Run {
    rows: Range<usize>,
    /// The sum of the worst span.
    highest: BigDecimal,
}

impl<'a> Groups<'a> {
    pub(super) fn new(limit: &'a Limit) -> Self {
        Self { limit, currency_field: limit.sum.as_deref().and_then(currency_beside), groups: HashMap::new() }
    }

    pub(super) fn add<'r>(
        &mut self,
        position: usize,
        time: Option<Millis>,
        is_in_period: bool,
        row: &'r Fields<'r>,
    ) -> Result<(), Shortfall> {
        let unusable =
            |field: &str, so: &str| Shortfall::untested(field, format!("{}, so {so}.", value_in_words(field, row)));
        if self.limit.within.is_some() && time.is_none() {
            return Err(unusable("time", "it is in no span"));
        }
        let by = self.limit.by.iter().map(|it| group_text(it, row).ok_or_else(|| unusable(it, "it is in no group")));
        let by = by.collect::<Result<_, _>>()?;
        let value = match &self.limit.sum {
            Some(field) => row
                .get(field)
                .number()
                .filter(|it| !it.is_negative())
                .ok_or_else(|| unusable(field, "it cannot be added"))?,
            None => BigDecimal::from(1),
        };
        let currency = self.currency_field.as_ref().and_then(|field| group_text(field, row));
        let group = Group { by, currency };
        self.groups.entry(group).or_default().push(Amount { position, time: time.unwrap_or(0), is_in_period, value });
        Ok(())
    }

    /// Each shortfall with its rows, in no order. `supplied_from` is where the input may have been cut off.
    pub(super) fn finish(self, supplied_from: Option<Millis>) -> Vec<(Vec<usize>, Shortfall)> {
        let has_currencies = self.groups.keys().any(|group| group.currency.is_some());
        let mut shortfalls = Vec::new();
        for (group, amounts) in &self.groups {
            let runs = runs_over(self.limit, amounts);
            // Leaving the currency out must not start a new allowance.
            if has_currencies && group.currency.is_none() {
                let is_in_run = |index: usize| {
                    runs.get(runs.partition_point(|run| run.rows.end <= index))
                        .is_some_and(|run| run.rows.start <= index)
                };
                let others = amounts.iter().enumerate().filter(|&(index, _)| !is_in_run(index));
                let message = "it has no currency, unlike other rows, so it cannot be added to theirs.";
                shortfalls.extend(others.map(|(_, it)| (vec![it.position], Shortfall::untested("currency", message))));
            }
            for run in runs {
                let rows = &amounts[run.rows];
                let positions = rows.iter().map(|amount| amount.position).collect();
                let mut message = self.excess_in_words(group, rows.len(), &run.highest);
                if let Some(caveat) = self.limit.caveat(rows[0].time, supplied_from) {
                    message = format!("{message} {caveat}");
                }
                shortfalls.push((positions, Shortfall::exception(decimal::spell(&run.highest), message)));
            }
        }
        shortfalls
    }

    fn excess_in_words(&self, group: &Group, rows: usize, highest: &BigDecimal) -> String {
        let shared = self.limit.by.iter().zip(&group.by).map(|(field, text)| format!("{field} {}", quoted(text)));
        let shared = shared.collect::<Vec<_>>().join(" and ");
        let which = if shared.is_empty() { shared } else { format!(" with {shared}") };
        let (subject, verb) = if rows == 1 { ("transaction", "comes") } else { ("transactions", "come") };
        let unit = match (&self.limit.sum, &group.currency) {
            (Some(_), Some(code)) if code.chars().all(|it| it.is_ascii_alphabetic()) => format!(" {code}"),
            (Some(_), Some(other)) => format!(" {}", quoted(other)),
            _ => String::new(),
        };
        let span = self.limit.within.as_ref().map(|(_, length)| format!(" within {length}")).unwrap_or_default();
        let (highest, at_most) = (decimal::spell(highest), decimal::spell(&self.limit.at_most));
        format!("{rows} {subject}{which} {verb} to {highest}{unit}{span}, over the limit of {at_most}.")
    }
}

impl Limit {
    /// What to say if a span that holds a row of this time may reach before the input.
    pub(super) fn caveat(&self, time: Millis, supplied_from: Option<Millis>) -> Option<String> {
        let oldest = supplied_from.filter(|&oldest| self.shares_span(oldest, time))?;
        let oldest = time::spell_millis(oldest)?;
        Some(format!("A span may reach before the oldest row supplied, of {oldest}, so earlier ones could add to it."))
    }

    /// A span includes its start and not its end, so a payment at the same time each day is once in 24 hours.
    pub(super) fn shares_span(&self, earlier: Millis, later: Millis) -> bool {
        self.within.as_ref().is_none_or(|&(length, _)| later.saturating_sub(earlier) < length)
    }
}

/// `7` and `"7"` are one group, and so are the currencies `inr` and `INR`, even in `by`.
fn group_text<'r>(field: &str, row: &'r Fields<'r>) -> Option<String> {
    match row.get(field) {
        FieldValue::Text(code) if field.ends_with(".currency") => {
            Some(code.trim().to_uppercase()).filter(|code| !code.is_empty())
        }
        FieldValue::Text(text) => Some(text.to_string()),
        FieldValue::Flag(flag) => Some(flag.to_string()),
        other => other.number().as_ref().map(decimal::spell),
    }
}

/// No amount is negative, so it is enough to try the longest span that ends at each row.
fn runs_over(limit: &Limit, amounts: &[Amount]) -> Vec<Run> {
    let (mut runs, mut first, mut sum) = (Vec::<Run>::new(), 0, BigDecimal::default());
    for (last, amount) in amounts.iter().enumerate() {
        sum += &amount.value;
        while !limit.shares_span(amounts[first].time, amount.time) {
            sum -= &amounts[first].value;
            first += 1;
        }
        if !amount.is_in_period || sum <= limit.at_most {
            continue;
        }
        match runs.last_mut().filter(|run| first < run.rows.end) {
            Some(run) => {
                run.rows.end = last + 1;
                if sum > run.highest {
                    run.highest = sum.clone();
                }
            }
            None => runs.push(Run { rows: first..last + 1, highest: sum.clone() }),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against every span that starts at a row, summed afresh.
    #[test]
    fn runs_hold_exactly_the_rows_of_the_spans_over_the_limit() {
        let mut random = fastrand::Rng::with_seed(22);
        for _ in 0..500 {
            let (within, at_most) = (random.i64(1..12), random.i64(0..20));
            let mut rows: Vec<(i64, i64)> =
                (0..random.usize(1..15)).map(|_| (random.i64(0..50), random.i64(0..9))).collect();
            rows.sort_by_key(|&(time, _)| time);
            let span_from = |start: i64| rows.iter().filter(move |(time, _)| (start..start + within).contains(time));
            let is_over = |start: i64| span_from(start).map(|(_, value)| value).sum::<i64>() > at_most;
            let expected = (0..rows.len()).filter(|&at| (rows[at].0 - within + 1..=rows[at].0).any(is_over));

            let limit =
                Limit { by: Vec::new(), sum: None, within: Some((within, String::new())), at_most: at_most.into() };
            let amount =
                |&(time, value): &(i64, i64)| Amount { position: 0, time, is_in_period: true, value: value.into() };
            let found =
                runs_over(&limit, &Vec::from_iter(rows.iter().map(amount))).into_iter().flat_map(|run| run.rows);
            assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{rows:?} within {within}, at most {at_most}");
        }
    }
}
