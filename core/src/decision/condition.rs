//! A rule's condition, and the 28 operators.

use std::collections::BTreeMap;

use crate::decision::budget::{Budget, CannotTell};
use crate::decision::datum::{Datum, plain_name};
use crate::decision::pattern::Pattern;
use crate::json::value::Value;

pub(super) const NOT_THE_LANGUAGE: CannotTell = "the policy is not written in Parmana's language";
/// Reading and running a condition recurse.
const MAX_NESTING: usize = 64;

/// In this order, `all` is the least of its parts and `any` the greatest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Truth {
    False,
    Unknown,
    True,
}

/// The place of each signal that a policy reads, by its name.
pub(super) type FactPlaces = BTreeMap<String, usize>;

#[derive(Debug)]
pub(super) enum Condition {
    Fact(usize, Test),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub(super) fn read(json: Value<'_>, places: &mut FactPlaces, depth: usize) -> Result<Self, CannotTell> {
        if depth > MAX_NESTING {
            return Err("the policy's conditions are nested too deeply");
        }
        if let Some(fact) = json.get("fact") {
            let (name, next) = (plain_name(&fact.as_str().ok_or(NOT_THE_LANGUAGE)?)?, places.len());
            let test = Test::read(&json.text("operator").unwrap_or_default(), json.get("value"))?;
            return Ok(Self::Fact(*places.entry(name).or_insert(next), test));
        }
        let mut parts = |list: Value<'_>| match list.is_array() {
            true => list.elements().map(|part| Self::read(part, places, depth + 1)).collect(),
            false => Err(NOT_THE_LANGUAGE),
        };
        match (json.get("always"), json.get("all"), json.get("any")) {
            (Some(_), _, _) => Ok(Self::All(Vec::new())),
            (_, Some(list), _) => parts(list).map(Self::All),
            (_, _, Some(list)) => parts(list).map(Self::Any),
            _ if json.is_object() => Ok(Self::Any(Vec::new())),
            _ => Err(NOT_THE_LANGUAGE),
        }
    }

    /// A fact that is missing is unknown. With no negation, an engine that takes it for false gives false for unknown.
    pub(super) fn truth(&self, facts: &[Option<Datum>], budget: &mut Budget) -> Result<Truth, CannotTell> {
        budget.spend(1)?;
        let (parts, mut truth, decisive, combine): (_, _, _, fn(_, _) -> _) = match self {
            Self::Fact(place, test) => {
                let Some(Some(fact)) = facts.get(*place) else { return Ok(Truth::Unknown) };
                return Ok(if test.passes(fact, budget)? { Truth::True } else { Truth::False });
            }
            Self::All(parts) => (parts, Truth::True, Truth::False, Truth::min),
            Self::Any(parts) => (parts, Truth::False, Truth::True, Truth::max),
        };
        for part in parts {
            truth = combine(truth, part.truth(facts, budget)?);
            if truth == decisive {
                break;
            }
        }
        Ok(truth)
    }

    /// The places of the facts that it names, whether or not they are reached.
    pub(super) fn facts(&self) -> Vec<usize> {
        match self {
            Self::Fact(place, _) => vec![*place],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::facts).collect(),
        }
    }
}

type Comparison = fn(&f64, &f64) -> bool;

/// An operator with its operand. Each `bool` is the answer that passes.
#[derive(Debug)]
pub(super) enum Test {
    /// The operand is of the wrong type.
    Never,
    Among(Vec<Datum>, bool),
    Compare(Comparison, f64),
    Between(f64, f64),
    Size(Comparison, f64),
    ContainsAll(Vec<Datum>),
    ContainsAny(Vec<Datum>, bool),
    StartsWith(Vec<u16>),
    EndsWith(Vec<u16>),
    Matches(Pattern),
    TypeIs(String),
}

impl Test {
    fn read(operator: &str, operand: Option<Value<'_>>) -> Result<Self, CannotTell> {
        if operand.is_some_and(|operand| operand.elements().chain([operand]).any(Value::has_overflowed)) {
            return Err("the policy holds a number so large that its hash does not fix it");
        }
        let number = operand.and_then(Value::as_f64);
        let text = operand.and_then(Value::as_utf16);
        let single = operand.map(|value| vec![Datum::flat(value)]);
        let list = operand.filter(|it| it.is_array()).map(|it| it.elements().map(Datum::flat).collect::<Vec<_>>());
        let test = match operator {
            "eq" | "neq" => Some(Self::Among(single.unwrap_or_default(), operator == "eq")),
            "in" | "not_in" => list.map(|list| Self::Among(list, operator == "in")),
            "exists" | "is_not_null" => Some(Self::Among(vec![Datum::Null], false)),
            "not_exists" | "is_null" => Some(Self::Among(vec![Datum::Null], true)),
            "is_true" | "is_false" => Some(Self::Among(vec![Datum::Boolean(operator == "is_true")], true)),
            "gt" => number.map(|limit| Self::Compare(f64::gt, limit)),
            "gte" => number.map(|limit| Self::Compare(f64::ge, limit)),
            "lt" => number.map(|limit| Self::Compare(f64::lt, limit)),
            "lte" => number.map(|limit| Self::Compare(f64::le, limit)),
            "between" => match list.as_deref() {
                Some(&[Datum::Number(least), Datum::Number(most)]) => Some(Self::Between(least, most)),
                _ => None,
            },
            "length_eq" => number.map(|limit| Self::Size(f64::eq, limit)),
            "length_gt" => number.map(|limit| Self::Size(f64::gt, limit)),
            "length_gte" => number.map(|limit| Self::Size(f64::ge, limit)),
            "length_lt" => number.map(|limit| Self::Size(f64::lt, limit)),
            "length_lte" => number.map(|limit| Self::Size(f64::le, limit)),
            "contains" | "not_contains" => single.map(|single| Self::ContainsAny(single, operator == "contains")),
            "contains_any" => list.map(|list| Self::ContainsAny(list, true)),
            "contains_all" => list.map(Self::ContainsAll),
            "starts_with" => text.map(Self::StartsWith),
            "ends_with" => text.map(Self::EndsWith),
            "matches" => text.map(|text| Pattern::new(&text)).transpose()?.map(Self::Matches),
            "type_is" => operand.and_then(Value::as_str).map(|name| Self::TypeIs(name.into_owned())),
            _ => return Err("the policy uses an operator that this version does not know"),
        };
        Ok(test.unwrap_or(Self::Never))
    }

    fn passes(&self, fact: &Datum, budget: &mut Budget) -> Result<bool, CannotTell> {
        let mut count_among = |sought: &[Datum], list: &[Datum]| {
            budget.spend(sought.len().saturating_mul(list.len()))?;
            Ok::<_, CannotTell>(sought.iter().filter(|one| list.iter().any(|other| one.is_same(other))).count())
        };
        Ok(match (self, fact) {
            (Self::Among(list, wanted), _) => (count_among(std::slice::from_ref(fact), list)? > 0) == *wanted,
            (Self::Compare(compare, limit), Datum::Number(number)) => compare(number, limit),
            (Self::Between(least, most), Datum::Number(number)) => least <= number && number <= most,
            (Self::Size(compare, limit), _) => compare(&(fact.size() as f64), limit),
            (Self::ContainsAll(sought), Datum::List(list)) => count_among(sought, list)? == sought.len(),
            (Self::ContainsAny(sought, wanted), Datum::List(list)) => (count_among(sought, list)? > 0) == *wanted,
            (Self::StartsWith(prefix), Datum::Text(text)) => text.starts_with(prefix),
            (Self::EndsWith(suffix), Datum::Text(text)) => text.ends_with(suffix),
            (Self::Matches(pattern), Datum::Text(text)) => pattern.is_found_in(text, budget)?,
            (Self::TypeIs(name), _) => name == fact.type_name(),
            _ => false,
        })
    }
}
