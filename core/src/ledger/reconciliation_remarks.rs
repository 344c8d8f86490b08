//! What a reconciliation's lists do not say by themselves: what was assumed, and likely causes of differences.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use bigdecimal::{BigDecimal, Zero};

use crate::json::string::quoted;
use crate::ledger::comparing::{Pairing, SignedValue};
use crate::ledger::decimal;
use crate::ledger::field::{FieldValue, Fields};
use crate::ledger::reconciliation::{Discrepancy, Reconciliation};
use crate::ledger::statement::cell::StatementCell;
use crate::ledger::statement::options::Settings;
use crate::ledger::statement::table::Line;
use crate::ledger::transactions::Ledger;

/// The fields that may hold a provider's id, themselves or at any depth.
const FIELDS_WITH_IDS: [&str; 5] = ["authorizationId", "businessTransactionId", "parameters", "response", "target"];
/// A factor that needs more is no unit's.
const MAX_DIGITS_OF_FACTOR: u64 = 6;
const MAX_NAMES_LISTED: usize = 20;

/// A sentence that gives the first few of `names`, if there are any.
pub(super) fn listing(start: &str, names: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let rest = names.len().saturating_sub(MAX_NAMES_LISTED);
    let listed = Vec::from_iter(names.take(MAX_NAMES_LISTED).chain((rest > 0).then(|| format!("{rest} more"))));
    (!listed.is_empty()).then(|| format!("{start}: {}.", listed.join(", ")))
}

pub(super) fn assumptions(settings: &Settings, compares_times: bool) -> Vec<String> {
    let given = &settings.given;
    let zone = given.timezone.as_deref().or(compares_times.then_some("UTC"));
    let scale =
        |(column, factor): &(String, _)| format!("Multiplied {} by {}.", quoted(column), decimal::spell(factor));
    let others = [
        zone.map(|zone| format!("Took dates, and times with no offset, to be in {zone}.")),
        given.lag.as_ref().map(|lag| format!("Allowed a line to be dated up to {lag} after its signed time.")),
        given.date_order.as_ref().map(|order| format!("Read dates such as 02/11/2026 in the order {order}.")),
        given.encoding.as_ref().map(|encoding| format!("Read CSV with no byte-order mark as {encoding}.")),
    ];
    settings.scales.iter().map(scale).chain(others.into_iter().flatten()).collect()
}

/// What is noticed while lines are compared.
#[derive(Default)]
pub(super) struct Observations {
    pub(super) has_uncompared_currency: bool,
    /// Those of the lines that matched.
    pub(super) statuses: BTreeSet<String>,
    /// For each pairing that has differences: the factor that turns each stated number into the signed one, if one
    /// does, and their count.
    factors: BTreeMap<usize, (Option<BigDecimal>, usize)>,
}

impl Observations {
    pub(super) fn note_difference(&mut self, position: usize, signed: &SignedValue, cell: &StatementCell) {
        let numbers = signed.number().zip(cell.number().ok().flatten().filter(|stated| !stated.is_zero()));
        let (factor, count) = self.factors.entry(position).or_insert_with(|| {
            (numbers.as_ref().map(|(signed, stated)| (signed / stated).with_prec(MAX_DIGITS_OF_FACTOR).normalized()), 0)
        });
        factor.take_if(|factor| numbers.is_none_or(|(signed, stated)| stated * &*factor != signed));
        *count += 1;
    }

    pub(super) fn remarks(&self, result: &Reconciliation, pairings: &[Pairing<'_>]) -> Vec<String> {
        let sentences = [
            (pairings.len() == 1, "Only ids were paired. No amount or other value was compared."),
            (result.reconciled && result.matched == 0, "Neither side has a transaction, so nothing was compared."),
            (
                self.has_uncompared_currency,
                "Some lines name a currency and their rows have none, so it was not compared.",
            ),
            (
                !lowercase_keys(&result.only_in_evidence).is_disjoint(&lowercase_keys(&result.only_in_statement)),
                "Some ids differ in letter case alone. Ids are compared exactly.",
            ),
        ];
        let factors = self.factors.iter().filter_map(|(&position, (factor, count))| {
            let (pairing, factor) = (&pairings[position], factor.as_ref()?);
            // Any one difference has some factor, and if the numbers agree it is the currency that differs.
            let is_telling = *count > 1 || factor.abs().into_bigint_and_scale().0 == 1.into();
            let is_in_use = *factor == pairing.scale.cloned().unwrap_or_else(|| 1.into());
            let (column, spelled) = (pairing.column, decimal::spell(factor));
            (is_telling && !is_in_use && !factor.is_zero()).then(|| {
                format!(
                    "A factor of {spelled} explains every difference in {}. If the statement writes all its amounts so, \
                     give --scale {}.",
                    quoted(column),
                    quoted(&format!("{column}={spelled}"))
                )
            })
        });
        sentences
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, sentence)| sentence.to_owned())
            .chain(listing(
                "Took these statuses to mean that the money moved",
                self.statuses.iter().map(|it| quoted(it)),
            ))
            .chain(factors)
            .collect()
    }
}

fn lowercase_keys(list: &[Discrepancy]) -> HashSet<String> {
    list.iter().filter_map(|discrepancy| discrepancy.key.as_deref()).map(str::to_lowercase).collect()
}

/// A sentence that names the field in which the most rows have one of the lines' ids, if any has.
pub(super) fn field_with_ids(ledger: &Ledger, on: &Pairing<'_>, lines: &[Line]) -> Option<String> {
    let ids: HashSet<Cow<'_, str>> = lines.iter().map(|line| line.cells[0].value.text()).collect();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for row in ledger.rows() {
        let fields = Fields::of(&row);
        let mut waiting = Vec::from(FIELDS_WITH_IDS.map(|name| (name.to_owned(), fields.get(name))));
        while let Some((path, value)) = waiting.pop() {
            let text = value.text().map(Cow::from).or_else(|| Some(decimal::spell(&value.number()?).into()));
            if text.is_some_and(|text| !text.is_empty() && ids.contains(&*text)) {
                *counts.entry(path).or_default() += 1;
            } else if let FieldValue::Signed(parent) = value {
                let members = parent.members().map(|(name, member)| (name.text().into_owned(), member));
                let elements = parent.elements().enumerate().map(|(index, element)| (index.to_string(), element));
                waiting.extend(
                    members.chain(elements).map(|(name, it)| (format!("{path}.{name}"), FieldValue::signed(it))),
                );
            }
        }
    }
    let (field, _) = counts.into_iter().rev().max_by_key(|(_, count)| *count)?;
    let pairing = quoted(&format!("{}={field}", on.column));
    Some(format!("The statement's ids are in the field {}, so try --on {pairing}.", quoted(&field)))
}
