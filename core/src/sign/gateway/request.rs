//! What a test asks of the gateway.

use jiff::SignedDuration;
use serde::Deserialize;
use serde_json::Value;

use crate::error::Error;
use crate::json::canonical::canonicalize;
use crate::sign::gateway::policy;
use crate::sign::gateway::values::parsed;
use crate::time;

/// What an agent asks for, and how its evidence is to turn out.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// By default `payments.refund`.
    pub action: String,
    /// By default `orders/1042`.
    pub target: String,
    /// A JSON object. By default an `amount` and a `currency`.
    pub parameters: String,
    /// By default `refund-agent`.
    pub caller: String,
    /// Every signed time, other than an expiry. It has its offset, and is cut to whole milliseconds.
    pub time: String,
    /// The Trust Record is signed with ML-DSA-65 too.
    pub hybrid: bool,
    /// The policy relies on a person's approval.
    pub approved: bool,
    /// The target is changed after signing.
    pub tampered: bool,
    /// The release was issued an hour before `time`.
    pub expired: bool,
    /// The gateway signs with its next keys, under the same ids.
    pub rotated: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self::at("2026-10-05T09:00:00Z")
    }
}

impl Request {
    /// A refund that is asked for at this time.
    pub fn at(time: impl Into<String>) -> Self {
        Self {
            action: "payments.refund".into(),
            target: "orders/1042".into(),
            parameters: r#"{"amount": 1250.5, "currency": "EUR"}"#.into(),
            caller: "refund-agent".into(),
            time: time.into(),
            hybrid: false,
            approved: false,
            tampered: false,
            expired: false,
            rotated: false,
        }
    }

    pub(super) fn later_by(&self, length: SignedDuration) -> Result<Self, Error> {
        Ok(Self { time: self.time_after(length)?, ..self.clone() })
    }

    pub(super) fn spelled_time(&self) -> Result<String, Error> {
        self.time_after(SignedDuration::ZERO)
    }

    pub(super) fn time_after(&self, length: SignedDuration) -> Result<String, Error> {
        let later = time::parse_option(&self.time)?.checked_add(length).ok();
        let later = later.filter(|later| Some(*later) > time::parse(policy::APPROVED_AT));
        later.and_then(|later| time::spell_millis(later.as_millisecond())).ok_or_else(|| {
            Error::InvalidOption(format!("a fixture's time is in the years 2000 to 9998, and {:?} is not", self.time))
        })
    }

    /// The action, the target and the parameters.
    pub(super) fn terms(&self) -> Result<Value, Error> {
        let names = [("action", &self.action), ("target", &self.target), ("caller", &self.caller)];
        if let Some((name, _)) = names.iter().find(|(_, value)| value.is_empty()) {
            return Err(Error::InvalidOption(format!("`{name}` must not be empty")));
        }
        let parameters = parsed(&canonicalize(&self.parameters)?)?;
        if !parameters.is_object() {
            return Err(Error::InvalidOption("`parameters` must be an object".into()));
        }
        Ok(serde_json::json!({"action": self.action, "target": self.target, "parameters": parameters}))
    }
}

/// A flag that did nothing would let a test pass for the wrong reason.
pub(super) fn refuse_inapplicable(evidence: &str, flags: &[(&str, bool)]) -> Result<(), Error> {
    match flags.iter().find(|(_, is_set)| *is_set) {
        Some((name, _)) => Err(Error::InvalidOption(format!("{evidence} cannot be `{name}`"))),
        None => Ok(()),
    }
}
