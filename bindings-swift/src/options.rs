//! Options, each with a default.

use std::collections::HashMap;

use counterfoil::binding::{Call, Given, Value, write_string};

use crate::keys::FfiLoadedKeys;
use crate::{CounterfoilError, Result};

/// How to verify.
#[derive(uniffi::Record)]
pub(crate) struct Options {
    /// Check the evidence inside a Trust Record. By default a `Verifier` does, and a function for one kind does not.
    #[uniffi(default)]
    deep: Option<bool>,
    /// Refuse a Trust Record unless both Ed25519 and ML-DSA-65 verify.
    #[uniffi(default)]
    require_hybrid: bool,
    /// The same, for Trust Records created at or after this date or time.
    #[uniffi(default)]
    hybrid_required_from: Option<String>,
    /// Refuse Trust Records before version 3, whose signatures leave members open.
    #[uniffi(default)]
    require_full_coverage: bool,
    #[uniffi(default)]
    expect: Expect,
    /// Each approver's keys, by approver id. They never verify a record. Any implies `deep`.
    #[uniffi(default)]
    approver_keys: HashMap<String, FfiLoadedKeys>,
    #[uniffi(default)]
    limits: Limits,
    /// Threads for calls that take many items. With 0 or 1, all work stays on the calling thread.
    #[uniffi(default)]
    threads: i32,
    /// `warning`, or constants of `Code`, whose findings are to be errors.
    #[uniffi(default)]
    fail_on: Vec<String>,
    /// Policies by which to judge people's approvals. Any implies `deep`.
    #[uniffi(default)]
    policies: Vec<Policy>,
}

/// `Options` for one call of a `Verifier`. A member that is absent keeps the verifier's own.
#[derive(uniffi::Record)]
pub(crate) struct CallOptions {
    #[uniffi(default)]
    deep: Option<bool>,
    #[uniffi(default)]
    require_hybrid: Option<bool>,
    #[uniffi(default)]
    hybrid_required_from: Option<String>,
    #[uniffi(default)]
    require_full_coverage: Option<bool>,
    /// What the verifier expects at other pointers still holds, and so does its kind unless this has one.
    #[uniffi(default)]
    expect: Expect,
    /// The verifier's other approvers stay.
    #[uniffi(default)]
    approver_keys: HashMap<String, FfiLoadedKeys>,
    #[uniffi(default)]
    limits: Limits,
    #[uniffi(default)]
    threads: Option<i32>,
    /// These add to the verifier's.
    #[uniffi(default)]
    fail_on: Option<Vec<String>>,
    /// These add to the verifier's.
    #[uniffi(default)]
    policies: Vec<Policy>,
}

/// One version of a policy, with the content of its `policy.json`.
#[derive(uniffi::Record)]
pub(crate) struct Policy {
    name: String,
    version: String,
    json: Vec<u8>,
}

/// What evidence must be about. A genuine record of anything else is `expectation_mismatch`.
#[derive(uniffi::Record)]
pub(crate) struct Expect {
    /// A constant of `Kind`.
    #[uniffi(default)]
    kind: Option<String>,
    /// The string that must be signed at each JSON Pointer, as plain text.
    #[uniffi(default)]
    strings: HashMap<String, String>,
    /// The value that must be signed at each JSON Pointer, as JSON.
    #[uniffi(default)]
    values: HashMap<String, String>,
}

/// Sizes past which the answer is `limit_exceeded`. One that is absent keeps its default.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Limits {
    /// Bytes in one record or table row: 16 MiB by default.
    #[uniffi(default)]
    max_record_bytes: Option<i64>,
    /// Bytes in one orchestration export: 512 MiB by default.
    #[uniffi(default)]
    max_export_bytes: Option<i64>,
    /// Levels of nested objects and arrays: 256 by default.
    #[uniffi(default)]
    max_depth: Option<i64>,
    /// Items that are not evidence, in one call that reads files: 10,000 by default.
    #[uniffi(default)]
    max_unreadable_items: Option<i64>,
}

impl Options {
    pub(crate) fn into_core(self) -> Result<counterfoil::Options> {
        let all = CallOptions {
            deep: self.deep,
            require_hybrid: Some(self.require_hybrid),
            hybrid_required_from: self.hybrid_required_from,
            require_full_coverage: Some(self.require_full_coverage),
            expect: self.expect,
            approver_keys: self.approver_keys,
            limits: self.limits,
            threads: Some(self.threads),
            fail_on: Some(self.fail_on),
            policies: self.policies,
        };
        all.into_given()?.options()
    }
}

impl CallOptions {
    pub(crate) fn into_given(self) -> Result<Given> {
        let approvers = self.approver_keys.into_iter().map(|(id, keys)| (id, keys.0.0.clone())).collect();
        let members = [
            ("deep", self.deep.map(Value::Flag)),
            ("require_hybrid", self.require_hybrid.map(Value::Flag)),
            ("hybrid_required_from", self.hybrid_required_from.map(Value::Text)),
            ("require_full_coverage", self.require_full_coverage.map(Value::Flag)),
            ("expect", Some(self.expect.into_value())),
            ("approver_keys", Some(Value::Approvers(approvers))),
            ("threads", count("threads", self.threads.map(i64::from))?),
            ("fail_on", self.fail_on.map(Value::Texts)),
            ("policies", Some(policies(self.policies))),
        ];
        self.limits.with(Call::Verify, members)
    }
}

impl Expect {
    fn into_value(self) -> Value {
        let mut values = Vec::from_iter(self.values);
        for (pointer, text) in self.strings {
            let mut json = String::new();
            write_string(&mut json, &text);
            values.push((pointer, json));
        }
        // A hash map has no order, and findings should.
        values.sort();
        Value::Expect(self.kind, values)
    }
}

impl Limits {
    /// These limits and a call's other options, each under its name in the core.
    pub(crate) fn with(
        self,
        call: Call,
        others: impl IntoIterator<Item = (&'static str, Option<Value>)>,
    ) -> Result<Given> {
        let limits = [
            ("max_record_bytes", count("maxRecordBytes", self.max_record_bytes)?),
            ("max_export_bytes", count("maxExportBytes", self.max_export_bytes)?),
            ("max_depth", count("maxDepth", self.max_depth)?),
            ("max_unreadable_items", count("maxUnreadableItems", self.max_unreadable_items)?),
        ];
        Given::from_members(call, limits.into_iter().chain(others))
    }
}

pub(crate) fn policies(listed: Vec<Policy>) -> Value {
    Value::Policies(listed.into_iter().map(|Policy { name, version, json }| (name, version, json)).collect())
}

fn count(name: &str, value: Option<i64>) -> Result<Option<Value>> {
    value.map(|value| unsigned(name, value).map(Value::Count)).transpose()
}

pub(crate) fn unsigned<T: TryFrom<i64>>(name: &str, value: i64) -> Result<T> {
    T::try_from(value).map_err(|_| CounterfoilError::InvalidOption(format!("{name} cannot be {value}")))
}
