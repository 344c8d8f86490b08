//! A verifier's options, as `counterfoil-pickle/1` holds them.

use std::collections::BTreeMap;

use counterfoil::binding::{Call, Given, KeySet, Value};
use counterfoil::{Error, Limits};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Settings {
    expected_kind: Option<String>,
    expected_values: Vec<(String, String)>,
    approver_keys: BTreeMap<String, KeySet>,
    limits: Limits,
    /// The rest, each under the name that it still has.
    #[serde(flatten)]
    plain: BTreeMap<String, Option<Plain>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Plain {
    Flag(bool),
    Count(usize),
    Text(String),
}

impl Settings {
    pub fn into_given(self) -> Result<Given, Error> {
        let reshaped = [
            ("expect", Some(Value::Expect(self.expected_kind, self.expected_values))),
            ("approver_keys", Some(Value::Approvers(self.approver_keys.into_iter().collect()))),
            ("max_record_bytes", Some(Value::Count(self.limits.max_record_bytes))),
            ("max_export_bytes", Some(Value::Count(self.limits.max_export_bytes))),
            ("max_depth", Some(Value::Count(self.limits.max_depth))),
        ];
        let plain = self.plain.iter().map(|(name, value)| (name.as_str(), value.as_ref().map(Plain::to_value)));
        Given::from_members(Call::Verify, plain.chain(reshaped))
    }
}

impl Plain {
    fn to_value(&self) -> Value {
        match self {
            Self::Flag(flag) => Value::Flag(*flag),
            Self::Count(count) => Value::Count(*count),
            Self::Text(text) => Value::Text(text.clone()),
        }
    }
}
