//! Options, each with a default.

use std::collections::HashMap;

use crate::keys::FfiLoadedKeys;
use crate::mirror::Mirror;
use crate::{CounterfoilError, Result};

/// How to verify. The default checks each artifact's own hash and signatures.
#[derive(uniffi::Record)]
pub(crate) struct Options {
    /// Also check the evidence inside a Trust Record.
    #[uniffi(default)]
    deep: bool,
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
    /// For `deep`: each approver's keys, by approver id. They never verify a record.
    #[uniffi(default)]
    approver_keys: HashMap<String, FfiLoadedKeys>,
    #[uniffi(default)]
    limits: Limits,
    /// Threads for calls that take many items. With 0 or 1, all work stays on the calling thread.
    #[uniffi(default)]
    threads: i32,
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
#[derive(serde::Serialize, uniffi::Record)]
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
}

impl Options {
    pub(crate) fn into_core(self) -> Result<counterfoil::Options> {
        let mut options = counterfoil::Options::default();
        options.deep = self.deep;
        options.require_hybrid = self.require_hybrid;
        options.hybrid_required_from = self.hybrid_required_from;
        options.require_full_coverage = self.require_full_coverage;
        options.expect = self.expect.into_core()?;
        options.approver_keys = self.approver_keys.into_iter().map(|(id, keys)| (id, keys.0.0.clone())).collect();
        options.limits = self.limits.over(options.limits)?;
        options.threads = unsigned("threads", self.threads.into())?;
        Ok(options)
    }
}

impl Expect {
    fn into_core(self) -> Result<counterfoil::Expect> {
        let mut expect = counterfoil::Expect::default();
        expect.kind = self.kind.map(|kind| kind.parse()).transpose()?;
        expect.values.extend(self.values);
        for (pointer, text) in self.strings {
            let mut json = String::new();
            counterfoil::binding::write_string(&mut json, &text);
            expect.values.push((pointer, json));
        }
        // A hash map has no order, and findings should.
        expect.values.sort();
        Ok(expect)
    }
}

impl Limits {
    /// `limits`, with any that are given here in their place.
    pub(crate) fn over(self, mut limits: counterfoil::Limits) -> Result<counterfoil::Limits> {
        for (name, given, limit) in [
            ("maxRecordBytes", self.max_record_bytes, &mut limits.max_record_bytes),
            ("maxExportBytes", self.max_export_bytes, &mut limits.max_export_bytes),
            ("maxDepth", self.max_depth, &mut limits.max_depth),
        ] {
            *limit = given.map_or(Ok(*limit), |given| unsigned(name, given))?;
        }
        Ok(limits)
    }
}

impl Mirror<Limits> for counterfoil::Limits {
    fn mirror(self) -> Limits {
        Limits {
            max_record_bytes: Some(self.max_record_bytes.mirror()),
            max_export_bytes: Some(self.max_export_bytes.mirror()),
            max_depth: Some(self.max_depth.mirror()),
        }
    }
}

pub(crate) fn unsigned<T: TryFrom<i64>>(name: &str, value: i64) -> Result<T> {
    T::try_from(value).map_err(|_| CounterfoilError::InvalidOption(format!("{name} cannot be {value}")))
}
