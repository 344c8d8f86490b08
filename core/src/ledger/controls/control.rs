//! What a control is, and how it is said in words.

use bigdecimal::BigDecimal;

use crate::json::string::quoted;
use crate::ledger::condition::Condition;
use crate::ledger::decimal;
use crate::time::Millis;

/// One promise of the business, and how to test it.
#[derive(Debug, Clone)]
pub struct Control {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) conditions: Vec<Condition>,
    pub(super) test: Test,
}

#[derive(Debug, Clone)]
pub(super) enum Test {
    Approved(Quorum),
    Require(Vec<Condition>),
    Limit(Limit),
    Governed,
    Reperformed,
}

#[derive(Debug, Clone)]
pub(super) struct Quorum {
    /// `None` allows anyone whose key was supplied.
    pub(super) approvers: Option<Vec<String>>,
    pub(super) at_least: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Limit {
    pub(super) by: Vec<String>,
    /// `None` counts the rows.
    pub(super) sum: Option<String>,
    /// With its spelling. `None` is all time.
    pub(super) within: Option<(Millis, String)>,
    pub(super) at_most: BigDecimal,
}

impl Control {
    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Which rows it is about, as a sentence.
    pub fn population_in_words(&self) -> String {
        let ending =
            if matches!(self.test, Test::Limit(_)) { "was neither refused nor failed" } else { "was not refused" };
        match &self.conditions[..] {
            [] => format!("Every transaction that {ending}."),
            conditions => format!("Every transaction that {ending}, where {}.", joined(conditions)),
        }
    }

    /// What a row must meet to pass, as a sentence.
    pub fn test_in_words(&self) -> String {
        match &self.test {
            Test::Approved(quorum) => quorum.in_words(),
            Test::Require(conditions) => format!("It must hold that {}.", joined(conditions)),
            Test::Limit(limit) => limit.in_words(),
            Test::Governed => {
                "The content of its policy must have been approved before the decision, by someone other \
                               than the proposer."
                    .to_owned()
            }
            Test::Reperformed => "Its decision must follow from its policy and its signed signals.".to_owned(),
        }
    }

    /// Every field that it reads.
    pub(super) fn fields(&self) -> Vec<&str> {
        let mut fields: Vec<&str> = self.conditions.iter().flat_map(Condition::fields).collect();
        match &self.test {
            Test::Require(conditions) => fields.extend(conditions.iter().flat_map(Condition::fields)),
            Test::Limit(limit) => fields.extend(limit.by.iter().chain(&limit.sum).map(String::as_str)),
            Test::Approved(_) | Test::Governed | Test::Reperformed => {}
        }
        fields
    }

    /// All that decides its result, for a digest that outlasts any change of wording.
    pub(super) fn definition(&self) -> String {
        let written = |conditions: &[Condition]| Vec::from_iter(conditions.iter().map(Condition::to_string));
        let settings = match &self.test {
            Test::Approved(Quorum { approvers, at_least }) => serde_json::json!([approvers, at_least]),
            Test::Require(conditions) => written(conditions).into(),
            Test::Limit(Limit { by, sum, within, at_most }) => {
                serde_json::json!([by, sum, within.as_ref().map(|(length, _)| length), decimal::spell(at_most)])
            }
            Test::Governed | Test::Reperformed => serde_json::Value::Null,
        };
        serde_json::json!([self.id, self.title, written(&self.conditions), self.test.name(), settings]).to_string()
    }
}

impl Test {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Approved(_) => "approved",
            Self::Require(_) => "require",
            Self::Limit(_) => "limit",
            Self::Governed => "governed",
            Self::Reperformed => "reperformed",
        }
    }
}

impl Quorum {
    fn in_words(&self) -> String {
        let people =
            if self.at_least == 1 { "Someone".to_owned() } else { format!("{} different people", self.at_least) };
        let among = self.approvers.iter().flatten().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        let among = if among.is_empty() { among } else { format!(" among {among}") };
        format!(
            "{people}{among}, other than the caller, must have signed an approval that fits the request and that no \
             earlier transaction used."
        )
    }
}

impl Limit {
    fn in_words(&self) -> String {
        let currency = self.sum.as_ref().map(|_| "currency");
        let shared: Vec<&str> = self.by.iter().map(String::as_str).chain(currency).collect();
        let which = if shared.is_empty() { String::new() } else { format!(" with the same {}", shared.join(" and ")) };
        let measure = self.sum.as_ref().map_or_else(|| "number".to_owned(), |field| format!("sum of {field}"));
        let span = self.within.as_ref().map_or_else(|| "over all time".to_owned(), |(_, it)| format!("in any {it}"));
        format!("For transactions{which}, the {measure} {span} must be at most {}.", decimal::spell(&self.at_most))
    }
}

fn joined(conditions: &[Condition]) -> String {
    conditions.iter().map(Condition::to_string).collect::<Vec<_>>().join(" and ")
}
