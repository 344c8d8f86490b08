//! Every option that a binding takes. A row added here is taken by Python and JavaScript.
//! `scripts/cargo-codegen run` then writes it into their types.

use std::time::Duration;

use serde::Serialize;

use crate::audit::acceptances::Acceptances;
use crate::audit::heads::Heads;
use crate::audit::options::AuditOptions;
use crate::audit::state::segments::State;
use crate::binding::value::{Form, Value, wrong_form};
use crate::error::Error;
use crate::export::options::ExportOptions;
use crate::limits::Limits;
use crate::policy::Policy;
use crate::trust::approvers::parse_approver_keys;
use crate::trust::options::{Expect, Options};

/// An option, as a binding or a generator of types sees it.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Described {
    /// In snake_case.
    pub name: &'static str,
    /// What a caller may pass.
    pub form: Form,
    /// A sentence for its documentation.
    pub about: &'static str,
}

/// The calls that take options.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Call {
    /// One that takes only limits.
    Limits,
    /// A verification, or the making of a verifier.
    Verify,
    /// An audit of chains, which has no verifier.
    ChainAudit,
    /// A verifier's audit, which also takes the options of a verification.
    Audit,
    /// The verification of an export.
    Export,
}

/// A table's descriptions, copied out when compiling, so that listing options does not link the code that reads them.
macro_rules! described {
    ($settings:ident, $is_taken:expr) => {
        const { &descriptions::<_, { $settings.len() }>($settings) }.iter().copied().filter(move |_| $is_taken)
    };
}

const fn descriptions<T, const COUNT: usize>(settings: &[Setting<T>]) -> [Described; COUNT] {
    let (mut copied, mut index) = ([settings[0].described; COUNT], 1);
    while index < COUNT {
        copied[index] = settings[index].described;
        index += 1;
    }
    copied
}

impl Call {
    /// The options that it takes.
    pub fn options(self) -> impl Iterator<Item = Described> {
        described!(VERIFY, matches!(self, Self::Verify | Self::Audit))
            .chain(described!(TERMS, self == Self::Verify))
            .chain(described!(VERDICT, matches!(self, Self::Verify | Self::ChainAudit | Self::Audit)))
            .chain(described!(AUDIT, matches!(self, Self::ChainAudit | Self::Audit)))
            .chain(described!(EXPORT, self == Self::Export))
            .chain(described!(LIMITS, true))
    }
}

type Setter<T> = fn(&mut T, Value) -> Result<(), Error>;

/// An option, and how it changes a `T`.
pub(super) struct Setting<T> {
    pub(super) described: Described,
    pub(super) set: Setter<T>,
}

const fn setting<T>(name: &'static str, form: Form, about: &'static str, set: Setter<T>) -> Setting<T> {
    Setting { described: Described { name, form, about }, set }
}

pub(super) const LIMITS: &[Setting<Limits>] = &[
    setting("max_record_bytes", Form::Count, "Bytes in one record or table row.", |limits, value| {
        value.count().map(|count| limits.max_record_bytes = count)
    }),
    setting("max_export_bytes", Form::Count, "Bytes in one orchestration export.", |limits, value| {
        value.count().map(|count| limits.max_export_bytes = count)
    }),
    setting("max_depth", Form::Count, "Levels of nested objects and arrays.", |limits, value| {
        value.count().map(|count| limits.max_depth = count)
    }),
    setting("max_unreadable_items", Form::Count, "Items in one call that are not evidence.", |limits, value| {
        value.count().map(|count| limits.max_unreadable_items = count)
    }),
];

pub(super) const VERIFY: &[Setting<Options>] = &[
    setting(
        "deep",
        Form::Flag,
        "Check the evidence inside a Trust Record. By default a verifier does, and a function for one kind does not.",
        |options, value| value.flag().map(|flag| (options.deep, options.no_deep) = (flag, !flag)),
    ),
    setting("require_hybrid", Form::Flag, "A Trust Record needs both Ed25519 and ML-DSA-65.", |options, value| {
        value.flag().map(|flag| options.require_hybrid = flag)
    }),
    setting("hybrid_required_from", Form::Time, "Trust Records from this time on must be hybrid.", |options, value| {
        value.text().map(|time| options.hybrid_required_from = Some(time))
    }),
    setting("require_full_coverage", Form::Flag, "Refuse Trust Records before version 3.", |options, value| {
        value.flag().map(|flag| options.require_full_coverage = flag)
    }),
    setting("expect", Form::Expect, "What the evidence must be about.", set_expect),
    setting(
        "approver_keys",
        Form::Approvers,
        "Each approver's keys, by approver id. Any implies `deep`.",
        set_approver_keys,
    ),
    // Phones take neither of these, and reading a witness would link most of the audit into them.
    #[cfg(feature = "timestamps")]
    setting("witnesses", Form::Files, "States that you saved before a key's `compromisedFrom`.", add_witnesses),
    #[cfg(feature = "timestamps")]
    setting("timestamp_roots", Form::File, "The certificates that you trust for timestamps.", |options, value| {
        crate::timestamp::roots::TimestampRoots::parse(value.into_bytes()?).map(|it| options.timestamp_roots.merge(it))
    }),
    setting("threads", Form::Count, "Threads for calls that take many items. One by default.", |options, value| {
        value.count().map(|count| options.threads = count)
    }),
];

/// The options of a verification in whose place an audit has its own, where a policy that cannot be read is a fault.
pub(super) const TERMS: &[Setting<Options>] = &[setting(
    "policies",
    Form::Policies,
    "Policies by which to make each decision again and judge its approvals. Any implies `deep`.",
    |options, value| read_policies(value, &options.limits).map(|policies| options.policies.extend(policies)),
)];

/// The options of a verification that an audit of chains takes too.
pub(super) const VERDICT: &[Setting<Options>] =
    &[setting("fail_on", Form::Texts, "`warning`, or codes, whose findings are to be errors.", add_fail_on)];

pub(super) const AUDIT: &[Setting<AuditOptions>] = &[
    setting("state", Form::Saved, "The state, or the heads, that the period before saved.", |options, value| {
        State::parse(file_content("state", value)?).map(|state| options.state = Some(state))
    }),
    setting("parts", Form::Files, "What `audit_part` gave for other inputs, to audit with these.", |options, value| {
        value.into_files().map(|parts| options.parts = parts)
    }),
    setting("stamps", Form::Files, "The timestamps of the first inputs, in order.", |options, value| {
        value.into_files().map(|stamps| options.stamps = stamps)
    }),
    setting("save_state", Form::Flag, "Give the report a `state` for the next period.", |options, value| {
        value.flag().map(|flag| options.save_state = flag)
    }),
    setting(
        "grace",
        Form::Duration,
        "An incomplete transaction this near to the newest item is pending. Ten minutes by default.",
        |options, value| value.count().map(|seconds| options.grace = Some(Duration::from_secs(seconds as u64))),
    ),
    setting("accepted", Form::Json, "A file of accepted faults, which are only warnings.", |options, value| {
        Acceptances::parse(file_content("accepted", value)?).map(|accepted| options.accepted = accepted)
    }),
    setting("keep_heads", Form::Flag, "Give heads even though a state is read or saved.", |options, value| {
        value.flag().map(|flag| options.keep_heads = flag)
    }),
    setting("heads", Form::Saved, "The heads of an earlier audit. They catch a removed tail.", |options, value| {
        Heads::parse(file_content("heads", value)?).map(|heads| options.heads = Some(heads))
    }),
    setting("complete", Form::Flag, "The input is the whole history.", |options, value| {
        value.flag().map(|flag| options.complete = flag)
    }),
    setting("accept_starts", Form::Flag, "A chain's missing start is only a warning.", |options, value| {
        value.flag().map(|flag| options.accept_starts = flag)
    }),
    setting(
        "allow_unsigned",
        Form::Flag,
        "Unsigned audit events from before signing began are only warnings.",
        |options, value| value.flag().map(|flag| options.allow_unsigned = flag),
    ),
    setting(
        "policies",
        Form::Policies,
        "Policies to compare with their latest approvals, and by which to make each decision again.",
        |options, value| {
            read_policies(value, &options.limits.unwrap_or_default()).map(|policies| options.policies = policies)
        },
    ),
];

pub(super) const EXPORT: &[Setting<ExportOptions>] = &[
    setting("fingerprint", Form::Text, "The fingerprint that the key must have.", |options, value| {
        value.text().map(|fingerprint| options.fingerprint = Some(fingerprint))
    }),
    setting("earlier_root", Form::Root, "The root of an earlier export, which this one must continue.", set_root),
];

/// The command line takes these files by name, so callers try that here too.
fn file_content(option: &str, value: Value) -> Result<Vec<u8>, Error> {
    let content = value.into_bytes()?;
    if content.is_empty() || content.iter().any(|byte| b"{\n".contains(byte)) {
        return Ok(content);
    }
    Err(Error::InvalidOption(format!("{option} takes a file's content, not its name. Python also takes a Path")))
}

fn set_expect(options: &mut Options, value: Value) -> Result<(), Error> {
    let Value::Expect(kind, values) = value else { return Err(wrong_form()) };
    let kind = kind.as_deref().map(str::parse).transpose()?;
    options.expect.overlay(Expect { kind, values });
    Ok(())
}

fn add_fail_on(options: &mut Options, value: Value) -> Result<(), Error> {
    let mut names = value.into_texts()?;
    names.retain(|name| !options.fail_on.contains(name));
    options.fail_on.extend(names);
    Ok(())
}

#[cfg(feature = "timestamps")]
fn add_witnesses(options: &mut Options, value: Value) -> Result<(), Error> {
    for state in value.into_files()? {
        options.witnesses.push(State::parse(state)?.to_witness()?);
    }
    Ok(())
}

fn set_approver_keys(options: &mut Options, value: Value) -> Result<(), Error> {
    if let Value::Approvers(approvers) = value {
        options.approver_keys.extend(approvers.into_iter().map(|(id, set)| (id, set.keys().clone())));
    } else {
        options.approver_keys.extend(parse_approver_keys(value.into_bytes()?)?);
    }
    Ok(())
}

fn read_policies(value: Value, limits: &Limits) -> Result<Vec<Policy>, Error> {
    let Value::Policies(policies) = value else { return Policy::parse_all(value.into_bytes()?, limits) };
    Ok(policies.into_iter().map(|(name, version, content)| Policy::new(name, version, content)).collect())
}

fn set_root(options: &mut ExportOptions, value: Value) -> Result<(), Error> {
    let Value::Root(root) = value else { return Err(wrong_form()) };
    options.earlier_root = Some(root);
    Ok(())
}
