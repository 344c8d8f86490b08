//! A policy, read once and ready to decide.

use std::collections::BTreeSet;

use crate::decision::binding::BoundSignal;
use crate::decision::budget::{Budget, CannotTell};
use crate::decision::condition::{Condition, FactPlaces, NOT_THE_LANGUAGE, Truth};
use crate::decision::datum::{Datum, plain_name};
use crate::json::value::Value;

pub(super) const WRONG_TYPE: &str = "signal-type-violation";

/// How Parmana's engine has behaved, oldest first. A decision does not always say which made it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Engine {
    /// A missing fact is false, and `signalsSchema` is ignored.
    Untyped,
    /// A signal of another type than the declared one is refused.
    Typed,
    /// A rule that turns on a missing fact refuses too.
    Strict,
}

#[derive(Debug)]
pub(crate) struct Rulebook {
    rules: Vec<Rule>,
    /// The signals that rules read, in the order of their places.
    pub(super) facts: Vec<String>,
    /// Pairs of a signal and the name of its type.
    types: Vec<(String, String)>,
    pub(super) bound: Vec<BoundSignal>,
    /// The signals that the gateway looks up for itself.
    pub(super) sourced: BTreeSet<String>,
}

#[derive(Debug)]
struct Rule {
    id: String,
    condition: Condition,
    approves: bool,
    reason: Option<String>,
}

/// What the rules give.
pub(super) struct Ruling<'a> {
    pub(super) approves: bool,
    /// The id of the rule that decided, or the engine's own for a refusal that no rule made.
    pub(super) id: &'a str,
    is_by_rule: bool,
    /// `None` where its text cannot be known.
    pub(super) reason: Option<String>,
    tried: &'a [Rule],
}

impl Ruling<'_> {
    pub(super) fn rule(&self) -> Option<String> {
        self.is_by_rule.then(|| self.id.to_owned())
    }

    /// The ids of the rules that were tried.
    pub(super) fn path(&self) -> impl ExactSizeIterator<Item = &str> {
        self.tried.iter().map(|rule| rule.id.as_str())
    }
}

impl Rulebook {
    /// It does not repeat Parmana's validation, which older policies fail although they made genuine decisions.
    pub(crate) fn read(policy: Value<'_>) -> Result<Self, CannotTell> {
        let mut places = FactPlaces::new();
        let rules = policy.get("rules").filter(|rules| rules.elements().len() > 0).ok_or(NOT_THE_LANGUAGE)?;
        let rules = rules.elements().map(|rule| Rule::read(rule, &mut places)).collect::<Result<_, _>>()?;
        let mut facts = Vec::from_iter(places);
        facts.sort_by_key(|&(_, place)| place);
        let members = |name| policy.get(name).into_iter().flat_map(Value::members);
        let texts = |name| {
            members(name).map(|(signal, text)| {
                Ok((plain_name(&signal.text())?, text.as_str().ok_or(NOT_THE_LANGUAGE)?.into_owned()))
            })
        };
        let bound = texts("boundSignals").map(|pair| pair.and_then(|(signal, path)| BoundSignal::new(&signal, &path)));
        Ok(Self {
            rules,
            facts: facts.into_iter().map(|(name, _)| name).collect(),
            types: texts("signalsSchema").collect::<Result<_, CannotTell>>()?,
            bound: bound.collect::<Result<_, _>>()?,
            sourced: members("signalSources").map(|(signal, _)| signal.text().into_owned()).collect(),
        })
    }

    pub(super) fn finds_wrong_type<'a>(&self, signal: impl Fn(&str) -> Option<Value<'a>>) -> bool {
        let mut present = self.types.iter().filter_map(|(name, declared)| Some((signal(name)?, declared)));
        present.any(|(value, declared)| Datum::of(value).type_name() != declared)
    }

    /// `facts` has the value of each of [`Rulebook::facts`].
    pub(super) fn decide(
        &self,
        engine: Engine,
        facts: &[Option<Datum>],
        has_wrong_type: bool,
        budget: &mut Budget,
    ) -> Result<Ruling<'_>, CannotTell> {
        let refusal = |id, reason, tried| Ok(Ruling { approves: false, id, is_by_rule: false, reason, tried });
        if has_wrong_type && engine != Engine::Untyped {
            // Its reason lists the signals in an order that the policy's hash does not fix.
            return refusal(WRONG_TYPE, None, &[]);
        }
        for (index, rule) in self.rules.iter().enumerate() {
            let tried = &self.rules[..=index];
            match rule.condition.truth(facts, budget)? {
                Truth::True => {
                    let reason = rule.reason.clone();
                    return Ok(Ruling { approves: rule.approves, id: &rule.id, is_by_rule: true, reason, tried });
                }
                Truth::Unknown if engine == Engine::Strict => {
                    return refusal("missing-fact", Some(self.missing_facts_reason(rule, facts)), tried);
                }
                Truth::Unknown | Truth::False => {}
            }
        }
        refusal("none", Some("no_rule_matched".to_owned()), &self.rules)
    }

    fn missing_facts_reason(&self, rule: &Rule, facts: &[Option<Datum>]) -> String {
        let missing = rule.condition.facts().into_iter().filter(|&place| facts[place].is_none());
        let mut names: Vec<&str> = missing.map(|place| self.facts[place].as_str()).collect();
        names.sort_by(|one, other| one.encode_utf16().cmp(other.encode_utf16()));
        names.dedup();
        format!("Rejected: signal(s) the decision depends on were not sent ({}).", names.join(", "))
    }
}

impl Rule {
    fn read(rule: Value<'_>, places: &mut FactPlaces) -> Result<Self, CannotTell> {
        let outcome = rule.get("outcome").filter(|outcome| outcome.is_object()).ok_or(NOT_THE_LANGUAGE)?;
        Ok(Self {
            id: rule.string_at("/id").ok_or(NOT_THE_LANGUAGE)?,
            condition: Condition::read(rule.get("condition").ok_or(NOT_THE_LANGUAGE)?, places, 0)?,
            approves: outcome.text("action").as_deref() == Some("approve"),
            reason: outcome.string_at("/reason"),
        })
    }
}
