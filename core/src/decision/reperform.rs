//! Whether a signed decision follows from its policy and its signed signals.

use std::collections::BTreeMap;

use crate::decision::binding::Binding;
use crate::decision::budget::{Budget, CannotTell};
use crate::decision::datum::Datum;
use crate::decision::rulebook::{Engine, Rulebook, Ruling, WRONG_TYPE};
use crate::json::string::quoted;
use crate::json::value::Value;

const BROKEN_BINDING: &str = "signal-intent-binding-violation";
/// The gateway's refusals of a request that the rules had approved.
const AFTER_APPROVAL: [&str; 2] = ["approval-verifier-not-configured", "signal-state-verification-violation"];
/// How the reason begins when another request spent the same approval first.
const LOST_RACE: &str = "approval already used: ";
const MAY_HAVE_OVERFLOWED: CannotTell = "a null among the signals may have been a number too large to sign";
/// Each may be null or either infinity, so six make 729 readings.
const MAX_NULLS: u32 = 6;

/// What a record signed of one decision.
pub(crate) struct Signed<'a> {
    pub(crate) decision: Value<'a>,
    /// The object that holds the request's `target` and `parameters`.
    pub(crate) request: Option<Value<'a>>,
    /// The signals of the request, among which people's approvals are checked.
    pub(crate) declared_signals: Option<Value<'a>>,
    /// Its authorization's `businessConditions`.
    pub(crate) conditions: Option<Value<'a>>,
}

/// The result of making a decision again. `rule` is the id of the policy's rule that decides, if one does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Reperformed {
    Agree {
        rule: Option<String>,
    },
    /// `how` ends a sentence.
    Differ {
        rule: Option<String>,
        how: String,
    },
    NotChecked(CannotTell),
}

/// [`Reperformed`] without its particulars.
#[cfg(feature = "audit")]
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) enum Agreement {
    Agree,
    Differ,
    NotChecked,
}

#[cfg(feature = "audit")]
impl Reperformed {
    pub(crate) fn agreement(&self) -> Agreement {
        match self {
            Self::Agree { .. } => Agreement::Agree,
            Self::Differ { .. } => Agreement::Differ,
            Self::NotChecked(_) => Agreement::NotChecked,
        }
    }
}

/// What a decision says happened.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    RulesDecided,
    BindingBroken,
    RefusedAfterApproval,
}

pub(crate) fn reperform(rulebook: &Rulebook, signed: &Signed<'_>) -> Reperformed {
    compare(rulebook, signed).unwrap_or_else(Reperformed::NotChecked)
}

fn compare(rulebook: &Rulebook, signed: &Signed<'_>) -> Result<Reperformed, CannotTell> {
    let signals = signed.decision.get("signals").filter(|it| it.is_object()).ok_or("the decision holds no signals")?;
    let claim = claim_of(signed.decision)?;
    let differ = |how: String| Ok(Reperformed::Differ { rule: None, how });
    if signed.declared_signals.map_or(signals.members().len() > 0, |declared| declared != signals) {
        return differ("it was made on other signals than the transaction's".to_owned());
    }
    let mut may_be_broken = false;
    for bound in &rulebook.bound {
        match bound.check(signals, signed.request)? {
            Binding::Broken if claim == Claim::BindingBroken => {
                return Ok(Reperformed::Agree { rule: None });
            }
            Binding::Broken => {
                let signal = quoted(&bound.signal);
                return differ(format!("the policy refuses, since the signal {signal} is not what was requested"));
            }
            binding => may_be_broken |= binding == Binding::MayHold,
        }
    }
    match claim {
        Claim::BindingBroken if may_be_broken => Err(MAY_HAVE_OVERFLOWED),
        Claim::BindingBroken => differ("it refuses for a bound signal, and each matches the request".to_owned()),
        _ => compare_rules(rulebook, signed, signals, claim),
    }
}

/// A rule may bear any id, so the gateway's own refusals are known by their having tried no rule.
fn claim_of(decision: Value<'_>) -> Result<Claim, CannotTell> {
    let outcome = decision.text("outcome").ok_or("the decision states no outcome")?;
    if outcome != "REJECTED" || decision.get("evaluatedRules").and_then(Value::as_u64) != Some(0) {
        return Ok(Claim::RulesDecided);
    }
    match decision.text("matchedRuleId").as_deref() {
        Some(WRONG_TYPE) => Ok(Claim::RulesDecided),
        Some(BROKEN_BINDING) => Ok(Claim::BindingBroken),
        Some(id) if AFTER_APPROVAL.contains(&id) => Ok(Claim::RefusedAfterApproval),
        _ => Err("the gateway refused on grounds that are outside the policy's rules"),
    }
}

/// The engines that may have made a decision, newest first. Its date says nothing, since a deployment may be old.
fn engines_of(decision: Value<'_>, claim: Claim) -> Result<&'static [Engine], CannotTell> {
    let Some(method) = decision.present("evaluationMethod") else {
        return Ok(match decision.present("assessment") {
            Some(_) => &[Engine::Strict, Engine::Typed],
            None => &[Engine::Strict, Engine::Typed, Engine::Untyped],
        });
    };
    match (method.text("id").as_deref(), method.text("version").as_deref()) {
        (Some("deterministic-rules"), Some("2")) => Ok(&[Engine::Strict]),
        (Some("runtime-gate"), Some("1")) if claim != Claim::RulesDecided => Ok(&[Engine::Strict]),
        _ => Err("the decision was made by a method that this version does not know"),
    }
}

fn compare_rules(
    rulebook: &Rulebook,
    signed: &Signed<'_>,
    signals: Value<'_>,
    claim: Claim,
) -> Result<Reperformed, CannotTell> {
    let (engines, sourced) = (engines_of(signed.decision, claim)?, sourced_values(rulebook, signed));
    let signal = |name: &str| sourced.get(name).copied().or_else(|| signals.get_any(name));
    let facts: Vec<_> = rulebook.facts.iter().map(|name| signal(name).map(Datum::of)).collect();
    let (has_wrong_type, mut budget) = (rulebook.finds_wrong_type(signal), Budget::new());
    let fitting = |facts: &[Option<Datum>], budget: &mut Budget| {
        for &engine in engines {
            let ruling = rulebook.decide(engine, facts, has_wrong_type, budget)?;
            if difference(&ruling, signed.decision, claim).is_none() {
                return Ok(Some(ruling));
            }
        }
        Ok::<_, CannotTell>(None)
    };
    if let Some(ruling) = fitting(&facts, &mut budget)? {
        let was_overruled = ruling.approves && signed.decision.text("outcome").as_deref() == Some("REJECTED");
        return Ok(Reperformed::Agree { rule: ruling.rule().filter(|_| !was_overruled) });
    }
    for reading in with_nulls_overflowed(&facts)? {
        budget.spend(reading.iter().flatten().map(|fact| 1 + fact.size()).sum())?;
        if fitting(&reading, &mut budget)?.is_some() {
            return Err(MAY_HAVE_OVERFLOWED);
        }
    }
    let ruling = rulebook.decide(Engine::Strict, &facts, has_wrong_type, &mut budget)?;
    let (rule, id) = (ruling.rule(), quoted(ruling.id));
    let gives = if ruling.approves { "approves" } else { "refuses" };
    let ground = if rule.is_some() { "by the rule" } else { "as" };
    let member = difference(&ruling, signed.decision, claim).unwrap_or_default();
    let how = format!("the policy {gives} {ground} {id}, which the signed `{member}` contradicts");
    Ok(Reperformed::Differ { rule, how })
}

/// The first member of the decision that does not fit. Older decisions lack some.
fn difference(ruling: &Ruling<'_>, decision: Value<'_>, claim: Claim) -> Option<&'static str> {
    if claim == Claim::RefusedAfterApproval {
        return (!ruling.approves).then_some("matchedRuleId");
    }
    let is = |value: Value<'_>, text: &str| value.as_str().as_deref() == Some(text);
    let fits = |member, fits: &dyn Fn(Value<'_>) -> bool| (member, decision.present(member).is_none_or(fits));
    let lost_race = ruling.approves
        && decision.text("outcome").as_deref() == Some("REJECTED")
        && decision.text("reason").is_some_and(|reason| reason.starts_with(LOST_RACE));
    let members = [
        fits("outcome", &|it| lost_race || is(it, if ruling.approves { "APPROVED" } else { "REJECTED" })),
        fits("matchedRuleId", &|it| is(it, ruling.id)),
        fits("evaluatedRules", &|it| it.as_u64() == Some(ruling.path().len() as u64)),
        fits("matchedPath", &|it| {
            let is_as_long = it.is_array() && it.elements().len() == ruling.path().len();
            is_as_long && it.elements().zip(ruling.path()).all(|(stated, id)| is(stated, id))
        }),
        fits("reason", &|it| lost_race || ruling.reason.as_deref().is_none_or(|reason| is(it, reason))),
    ];
    members.into_iter().find_map(|(member, fits)| (!fits).then_some(member))
}

/// What the gateway looked up, which the rules saw in place of the declared signals. It is signed in up to three places.
fn sourced_values<'a>(rulebook: &Rulebook, signed: &Signed<'a>) -> BTreeMap<String, Value<'a>> {
    if rulebook.sourced.is_empty() {
        return BTreeMap::new();
    }
    let listed = |list: Option<Value<'a>>, member: &'static str| {
        let entries = list.into_iter().flat_map(Value::elements);
        entries.filter_map(move |entry| Some((entry.string_at("/signalKey")?, entry.get(member)?)))
    };
    let validation = signed.decision.pointer("/assessment/businessValidation");
    let observed =
        validation.filter(|it| it.text("status").as_deref() == Some("VALID")).and_then(|it| it.get("signals"));
    let trusted = signed.decision.get("trustedValues").into_iter().flat_map(Value::members);
    listed(signed.conditions, "value")
        .chain(listed(observed, "observedValue"))
        .chain(trusted.map(|(name, value)| (name.text().into_owned(), value)))
        .filter(|(name, _)| rulebook.sourced.contains(name))
        .collect()
}

/// Each other reading of the facts. A number such as `1e999` is infinite while the gateway decides, and is signed as null.
fn with_nulls_overflowed(facts: &[Option<Datum>]) -> Result<impl Iterator<Item = Vec<Option<Datum>>>, CannotTell> {
    fn nulls(facts: &mut [Option<Datum>]) -> impl Iterator<Item = &mut Datum> {
        facts.iter_mut().flatten().flat_map(Datum::parts_mut).filter(|part| matches!(part, Datum::Null))
    }
    let count = u32::try_from(nulls(&mut facts.to_vec()).count()).ok();
    let count = count.filter(|&count| count <= MAX_NULLS).ok_or(MAY_HAVE_OVERFLOWED)?;
    Ok((1..3_usize.pow(count)).map(|mut choices| {
        let mut reading = facts.to_vec();
        for null in nulls(&mut reading) {
            *null = [Datum::Null, Datum::Number(f64::INFINITY), Datum::Number(f64::NEG_INFINITY)][choices % 3].clone();
            choices /= 3;
        }
        reading
    }))
}
