//! What a caller asks of a verification.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use jiff::Timestamp;

use crate::crypto::algorithm::Algorithm;
use crate::error::Error;
use crate::fail_on::FailOn;
use crate::json::value::Document;
use crate::limits::Limits;
use crate::policy::Policy;
use crate::report::Kind;
use crate::time::{self, Millis};
#[cfg(feature = "timestamps")]
use crate::timestamp::roots::TimestampRoots;
use crate::trust::keys::Keys;
use crate::trust::supplied_policies::SuppliedPolicies;
use crate::trust::witness::Witness;

/// How to verify. By default a [`Verifier`](crate::Verifier) also checks the evidence inside a Trust Record: its
/// authorization, executions, approvals, receipts and anchor. That is a *deep* check.
///
/// ```
/// let mut options = counterfoil::Options::default();
/// options.require_hybrid = true;
/// options.expect = counterfoil::Expect::default().value("/transaction/intent/target", r#""orders/1042""#);
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Make a deep check in the `verify_*_offline` functions too, which otherwise check what Parmana's SDKs do.
    pub deep: bool,
    /// Make no deep check in a verifier either, unless `deep`, `approver_keys` or `policies` asks for one.
    pub no_deep: bool,
    /// Refuse a Trust Record unless both Ed25519 and ML-DSA-65 verify.
    pub require_hybrid: bool,
    /// The same, for Trust Records created at or after this date or time.
    pub hybrid_required_from: Option<String>,
    /// Refuse Trust Records before version 3, whose signatures leave members open. If an ML-DSA-65 key is supplied,
    /// also refuse those that lack such a signature.
    pub require_full_coverage: bool,
    /// What the evidence must be about.
    pub expect: Expect,
    /// Each approver's keys, by approver id. They never verify a record. Any implies `deep`.
    pub approver_keys: BTreeMap<String, Keys>,
    /// Policies, by which each decision is made again and its approvals are judged. Any implies `deep`.
    pub policies: Vec<Policy>,
    /// States from before a key's `compromisedFrom`. What they saw is valid, though that key signed it.
    pub witnesses: Vec<Witness>,
    /// The certificates against which the timestamps of inputs are checked.
    #[cfg(feature = "timestamps")]
    pub timestamp_roots: TimestampRoots,
    /// `warning`, or codes, whose findings are to be errors.
    pub fail_on: Vec<String>,
    /// Bounds on size and depth.
    pub limits: Limits,
    /// Threads for calls that take many items. With 0 or 1, all work stays on the calling thread.
    pub threads: usize,
}

/// What evidence must be about. A genuine record of anything else is `expectation_mismatch`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expect {
    /// The kind, if it matters.
    pub kind: Option<Kind>,
    /// Pairs of a JSON Pointer and the JSON that must be signed there.
    pub values: Vec<(String, String)>,
}

impl Expect {
    /// Expects this kind.
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Expects this JSON at a pointer into the signed content. A string needs its quotes.
    pub fn value(mut self, pointer: impl Into<String>, json: impl Into<String>) -> Self {
        self.values.push((pointer.into(), json.into()));
        self
    }

    /// Lays `other` over this: its kind if it has one, and its value at each pointer that it names. The rest stays.
    pub fn overlay(&mut self, other: Self) {
        self.kind = other.kind.or(self.kind);
        let replaced: BTreeSet<&String> = other.values.iter().map(|(pointer, _)| pointer).collect();
        self.values.retain(|(pointer, _)| !replaced.contains(pointer));
        self.values.extend(other.values);
    }
}

/// Keys and options, checked and ready for use.
#[derive(Debug, Clone)]
pub(crate) struct Rules {
    pub(crate) keys: Keys,
    /// Expected values are in canonical form.
    pub(crate) options: Options,
    /// The earlier of the trust files' cutover and the option's.
    pub(crate) hybrid_required_from: Option<Timestamp>,
    pub(crate) fail_on: FailOn,
    pub(crate) policies: SuppliedPolicies,
    /// They trust a key that has since leaked.
    pub(crate) is_before_leak: bool,
    before_leaks: BeforeLeaks,
}

/// It is derived from the other rules when it is first needed. A copy of them may be edited, so it derives its own.
#[derive(Debug, Default)]
struct BeforeLeaks(OnceLock<Vec<(Millis, Rules)>>);

impl Clone for BeforeLeaks {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Rules {
    pub(crate) fn new(keys: Keys, options: Options) -> Result<Self, Error> {
        let mut policies = SuppliedPolicies::default();
        policies.add_all(&options.policies, &options.limits)?;
        Self::with_policies_read(keys, options, policies)
    }

    /// The same keys with other options, as for one call. Policies that have been read are not read again.
    pub(crate) fn with_options(&self, options: Options) -> Result<Self, Error> {
        let Some(added) = options.policies.strip_prefix(self.options.policies.as_slice()) else {
            return Self::new(self.keys.clone(), options);
        };
        let mut policies = self.policies.clone();
        policies.add_all(added, &options.limits)?;
        Self::with_policies_read(self.keys.clone(), options, policies)
    }

    fn with_policies_read(keys: Keys, mut options: Options, policies: SuppliedPolicies) -> Result<Self, Error> {
        let cutover = options.hybrid_required_from.as_deref().map(time::parse_option);
        let hybrid_required_from = cutover.transpose()?.into_iter().chain(keys.record_rules.hybrid_required_from).min();
        for (pointer, json) in &mut options.expect.values {
            if !pointer.is_empty() && !pointer.starts_with('/') {
                return Err(Error::InvalidOption(format!("{pointer:?} is not a JSON Pointer: it must start with /")));
            }
            let expected = Document::parse(json, options.limits.max_depth).map_err(|fault| {
                let code = fault.code;
                Error::InvalidOption(format!("the value expected at {pointer:?} is {code}. A string needs its quotes"))
            })?;
            *json = expected.root().to_text();
        }
        let fail_on = FailOn::parse(&options.fail_on)?;
        let before_leaks = BeforeLeaks::default();
        let rules =
            Self { keys, options, hybrid_required_from, fail_on, policies, is_before_leak: false, before_leaks };
        rules.options.witnesses.iter().try_for_each(|witness| rules.require_before_a_leak(witness))?;
        Ok(rules)
    }

    fn require_before_a_leak(&self, witness: &Witness) -> Result<(), Error> {
        let spell = |time| time::spell_millis(time).unwrap_or_default();
        Err(Error::InvalidOption(match self.leaks().last() {
            Some(&leak) if witness.newest < leak => return Ok(()),
            Some(&leak) => format!(
                "the witness with the SHA-256 {} holds an item or an audit dated {}, so it was not saved before the leak at {}",
                witness.sha256,
                spell(witness.newest),
                spell(leak)
            ),
            None => {
                "a witness vouches only for a key that has `compromisedFrom` in its trust file, and none has".into()
            }
        }))
    }

    /// The times from which keys may have leaked, the approvers' included.
    pub(crate) fn leaks(&self) -> BTreeSet<Millis> {
        self.options.approver_keys.values().chain([&self.keys]).flat_map(Keys::leaks).collect()
    }

    /// Each leak, the latest first, with the rules that held until then.
    pub(crate) fn before_each_leak(&self) -> &[(Millis, Self)] {
        let before = |leak| {
            let mut rules = Self { is_before_leak: true, ..self.clone() };
            let all_keys = rules.options.approver_keys.values_mut().chain([&mut rules.keys]);
            all_keys.for_each(|keys| keys.forget_leaks_from(leak));
            (leak, rules)
        };
        self.before_leaks.0.get_or_init(|| self.leaks().into_iter().rev().map(before).collect())
    }

    /// The rules of the `verify_*_offline` functions, which are deep only if they are asked to be.
    pub(crate) fn of_sdk(keys: &Keys, options: Options) -> Result<Self, Error> {
        Self::new(keys.clone(), Options { no_deep: true, ..options })
    }

    /// Approvers' keys and policies serve only the deep checks, so they are never given in vain.
    pub(crate) fn is_deep(&self) -> bool {
        let Options { deep, no_deep, approver_keys, policies, .. } = &self.options;
        *deep || !no_deep || !approver_keys.is_empty() || !policies.is_empty()
    }

    /// The same rules for an item's own signatures, with no deep check.
    #[cfg(feature = "audit")]
    pub(crate) fn shallow(&self) -> Self {
        let (approver_keys, policies) = Default::default();
        let options = Options { deep: false, no_deep: true, approver_keys, policies, ..self.options.clone() };
        Self { options, ..self.clone() }
    }

    /// The rule that demands hybrid signatures at this signed time. An unreadable time never escapes one.
    pub(crate) fn hybrid_rule(&self, signed_time: Option<&str>) -> Option<String> {
        if self.options.require_hybrid {
            return Some("hybrid signatures (Ed25519 and ML-DSA-65) are required".to_owned());
        }
        let cutover = self.hybrid_required_from?;
        (!self.is_before_cutover(signed_time))
            .then(|| format!("hybrid signatures (Ed25519 and ML-DSA-65) are required from {cutover}"))
    }

    /// Whether the supplied keys suggest that the gateway signed with ML-DSA-65 at this time.
    pub(crate) fn expects_ml_dsa(&self, signed_time: Option<&str>) -> bool {
        self.keys.entries().any(|(_, key)| key.algorithm() == Algorithm::MlDsa65)
            && !self.is_before_cutover(signed_time)
    }

    fn is_before_cutover(&self, signed_time: Option<&str>) -> bool {
        self.hybrid_required_from.zip(signed_time.and_then(time::parse)).is_some_and(|(cutover, time)| time < cutover)
    }

    /// Why a Trust Record from before version 3 is refused, or how to accept it. `None` if it is accepted.
    pub(crate) fn legacy_rule(&self, has_signature_entries: bool) -> Option<&'static str> {
        if self.options.require_full_coverage {
            return Some("Full coverage was required.");
        }
        let file = self.keys.record_rules;
        match (file.refuses_before_version_3, file.refuses_single_signature && !has_signature_entries) {
            (true, true) => Some("To accept it, set allowLegacyV2 and allowLegacyOnly in the trust file."),
            (true, false) => Some("To accept it, set allowLegacyV2 in the trust file."),
            (false, true) => Some("To accept it, set allowLegacyOnly in the trust file."),
            (false, false) => None,
        }
    }
}
