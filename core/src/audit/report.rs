//! The result of an audit, in a form that can be handed over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::audit::coverage::{Span, Trail};
use crate::audit::fault::Fault;
use crate::audit::heads::{ChainId, Heads};
use crate::audit::intents::{OpenIntent, ResolvedIntent};
use crate::audit::options::AuditOptions;
use crate::audit::state::segments::State;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::decision::reperform::Agreement;
use crate::error::Error;
use crate::finding::{Finding, Severity, Verdict};
use crate::input::stamp::InputStamp;
use crate::kinds::approval::AnchorStatus;
use crate::limits::Limits;
use crate::report::{Kind, Signer, Source};
use crate::time;
use crate::trust::keys::KeyInfo;
use crate::trust::options::Rules;

pub(crate) const FORMAT: &str = "counterfoil-audit/1";

/// What an audit found, with all that ties it to its inputs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[must_use = "a report may say that the evidence is not valid"]
pub struct AuditReport {
    /// `counterfoil-audit/1`.
    pub format: String,
    /// The version of Counterfoil that made it.
    pub tool_version: String,
    /// Whether the verdict is `valid`.
    pub valid: bool,
    /// What the findings add up to.
    pub verdict: Verdict,
    /// The items by their own verdicts. Valid items with the same signed content count as one.
    pub counts: Counts,
    /// The same, for each kind met.
    pub counts_by_kind: BTreeMap<Kind, Counts>,
    /// Valid items left out of the counts because they repeat another.
    pub copies: u64,
    /// The decisions of Trust Records and refusals, made again. None is counted unless policies were supplied.
    #[serde(default)]
    pub decisions: Decisions,
    /// The items of keys that may have leaked. `None` unless a key has a `compromisedFrom`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leak: Option<Leak>,
    /// Valid items that an earlier period had. They are in the counts.
    #[serde(default)]
    pub seen_before: u64,
    /// The trails of which the input had no item.
    #[serde(default)]
    pub missing_trails: Vec<Trail>,
    /// The sessions in which the gateway looked a fact up, by action. They need no intent or Trust Record.
    #[serde(default)]
    pub lookups: BTreeMap<String, u64>,
    /// The chains in the input.
    pub chains_checked: u64,
    /// The chains that have a saved head and are absent from the input.
    pub chains_carried_forward: u64,
    /// The earliest and latest signed times of the valid items.
    pub signed_times: Option<TimeRange>,
    /// The same, of the Trust Records, intents, refusals and execution events alone: the period audited.
    #[serde(default)]
    pub transaction_times: Option<TimeRange>,
    /// Errors first, then warnings, then notes.
    pub findings: Vec<AuditFinding>,
    /// Whether someone who has read the earlier reports should read this one: it has a new error, or no new item.
    #[serde(skip)]
    pub needs_attention: bool,
    /// What somebody must explain: the new faults, then the known, pending and accepted ones.
    #[serde(default)]
    pub faults: Vec<Fault>,
    /// The faults of earlier periods that this input has put right.
    #[serde(default)]
    pub cleared: Vec<Fault>,
    /// The intents that are neither finalized nor resolved, oldest first.
    pub open_intents: Vec<OpenIntent>,
    /// The intents that a person closed, in words that nobody signs, oldest first.
    pub resolved_intents: Vec<ResolvedIntent>,
    /// How each supplied policy stands.
    pub policies: Vec<PolicyResult>,
    /// The heads to keep for the next audit. `None` unless this one passed, and with a state unless asked for.
    pub heads: Option<Heads>,
    /// The SHA-256 of the state that was read, as `sha256sum` prints it.
    #[serde(default)]
    pub previous_state_sha256: Option<String>,
    /// The SHA-256 of the state to save.
    #[serde(default)]
    pub state_sha256: Option<String>,
    /// The state for the next period, if [`AuditOptions::save_state`] asked for it and any item is valid.
    #[serde(skip)]
    pub state: Option<State>,
    /// What was read, in order.
    pub inputs: Vec<InputDigest>,
    /// Files that the caller found and chose not to read.
    pub skipped: Vec<String>,
    /// The keys supplied.
    pub keys: Vec<KeyInfo>,
    /// The approvers' keys supplied, by approver.
    pub approver_keys: BTreeMap<String, Vec<KeyInfo>>,
    /// The keys that verified the valid items.
    pub signers: Vec<Signer>,
    /// The ids of the people whose signatures on approvals verified, in valid items.
    #[serde(default)]
    pub approvers: Vec<String>,
    /// The rules in force.
    pub options: OptionsUsed,
    /// The SHA-256 of the file that gave the command its flags.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub config_sha256: Option<String>,
    /// What a picture of the audit needs, if [`AuditOptions::keep_detail`] asked for it.
    #[serde(skip)]
    pub detail: Option<AuditDetail>,
}

impl AuditReport {
    /// What no audit shows, each completing "It does not prove".
    pub const NOT_PROVED: &[&str] = &[
        "that whoever held a signing key did not misuse it",
        "that declared facts were true, or that a target system did what it reported",
        "that nothing was removed before its first audit, such as a chain's newest rows, a refusal, or a transaction \
         erased from every trail",
        "that nothing here replays or contradicts evidence that was neither supplied nor in the state",
        "that every refusal left a record, since writing one may fail",
        "an intent's state or a person's resolution, which no signature covers",
    ];

    /// An error unless the verdict is `valid`.
    pub fn require_valid(&self) -> Result<(), Error> {
        self.verdict.require_valid(self.findings.iter().map(|finding| &finding.finding))
    }
}

/// Items by verdict.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Counts {
    /// Items that passed every check.
    pub valid: u64,
    /// Items that were altered, or are against the rules.
    pub invalid: u64,
    /// Items of which there is no telling.
    pub unverifiable: u64,
}

impl Counts {
    pub(crate) fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Valid => self.valid += 1,
            Verdict::Invalid => self.invalid += 1,
            Verdict::Unverifiable => self.unverifiable += 1,
        }
    }
}

/// Decisions, by whether they follow from their policies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Decisions {
    /// Those that do.
    pub agree: u64,
    /// Those that do not, each a `decision_mismatch`.
    pub differ: u64,
    /// Those of which there is no telling.
    pub not_checked: u64,
}

impl Decisions {
    pub(crate) fn add(&mut self, agreement: Agreement) {
        match agreement {
            Agreement::Agree => self.agree += 1,
            Agreement::Differ => self.differ += 1,
            Agreement::NotChecked => self.not_checked += 1,
        }
    }
}

/// The items that a key signed which may have leaked. Copies count once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Leak {
    /// Those that are known to have existed before the leak, and so stand.
    pub witnessed: u64,
    /// Those that are dated before it and have no witness. Each is genuine or backdated, and nothing says which.
    pub unwitnessed_before: u64,
    /// Those that are dated from the leak on.
    pub signed_after: u64,
}

/// The first and last of some times, in UTC.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TimeRange {
    /// The earliest.
    pub first: String,
    /// The latest.
    pub last: String,
}

impl TimeRange {
    pub(crate) fn of(span: Span) -> Option<Self> {
        Some(Self { first: time::spell_millis(span.first)?, last: time::spell_millis(span.last)? })
    }
}

/// A [`Finding`], whose members it has, with the items that it concerns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AuditFinding {
    /// The code, severity, path and message.
    #[serde(flatten)]
    pub finding: Finding,
    /// Every item concerned; for a note, the first ten.
    pub sources: Vec<Source>,
    /// How many items it concerns, those beyond `sources` included. It is 0 in a report from before it was counted.
    #[serde(default, rename = "sourceCount")]
    pub source_count: u64,
    /// Whether a fault has its code and message, so that a list which has the faults can leave it out.
    #[serde(skip)]
    pub leads_fault: bool,
}

impl std::ops::Deref for AuditFinding {
    type Target = Finding;

    fn deref(&self) -> &Self::Target {
        &self.finding
    }
}

/// One policy against its latest valid approval.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PolicyResult {
    /// The policy's name.
    pub name: String,
    /// Its version.
    pub version: String,
    /// The hash of its content.
    pub content_hash: String,
    /// How it stands.
    pub status: AnchorStatus,
    /// The approval with which it was compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_record_id: Option<String>,
}

/// One input, by which a reader can tell that an audit is of their files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct InputDigest {
    /// Its name.
    pub file: String,
    /// The SHA-256 of its bytes in hex, as `sha256sum` prints it.
    pub sha256: String,
    /// Its size.
    pub bytes: u64,
    /// The items in it, copies included.
    pub items: u64,
    /// Its timestamp, if it has one and roots were supplied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<InputStamp>,
}

/// The rules under which an audit ran, from its options and trust files together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OptionsUsed {
    /// Every Trust Record had to be hybrid.
    pub require_hybrid: bool,
    /// Those from this time on had to be.
    pub hybrid_required_from: Option<String>,
    /// Trust Records before version 3 were refused.
    pub require_full_coverage: bool,
    /// A trust file refused Trust Records that have no `signatures`.
    pub refuse_legacy_only: bool,
    /// The kind that every item had to be.
    pub expect_kind: Option<Kind>,
    /// The JSON that every item had to sign, by pointer.
    pub expect_values: BTreeMap<String, String>,
    /// The SHA-256 of the saved heads, as [`Heads::to_json`] writes them.
    pub heads_sha256: Option<String>,
    /// The SHA-256 of each state that was taken as a witness.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<String>,
    /// The fingerprint of each certificate that was trusted for timestamps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timestamp_roots: Vec<String>,
    /// See [`AuditOptions::complete`].
    pub complete: bool,
    /// See [`AuditOptions::accept_starts`].
    pub accept_starts: bool,
    /// See [`AuditOptions::allow_unsigned`].
    pub allow_unsigned: bool,
    /// `warning`, or the codes, whose findings were made errors.
    #[serde(default)]
    pub fail_on: Vec<String>,
    /// See [`AuditOptions::grace`]. `None` when no state was read or saved.
    #[serde(default)]
    pub grace_seconds: Option<u64>,
    /// The limits.
    pub limits: Limits,
}

impl OptionsUsed {
    pub(crate) fn of(rules: &Rules, audit: &AuditOptions) -> Self {
        let (options, file) = (&rules.options, rules.keys.record_rules);
        Self {
            require_hybrid: options.require_hybrid,
            hybrid_required_from: rules.hybrid_required_from.map(time::spell),
            require_full_coverage: options.require_full_coverage || file.refuses_before_version_3,
            refuse_legacy_only: file.refuses_single_signature,
            expect_kind: options.expect.kind,
            expect_values: options.expect.values.iter().cloned().collect(),
            heads_sha256: audit.heads.as_ref().map(|heads| Digest::of(heads.to_json()).to_string()),
            witnesses: options.witnesses.iter().map(|witness| witness.sha256.clone()).collect(),
            #[cfg(feature = "timestamps")]
            timestamp_roots: options.timestamp_roots.fingerprints(),
            #[cfg(not(feature = "timestamps"))]
            timestamp_roots: Vec::new(),
            complete: audit.complete,
            accept_starts: audit.accept_starts,
            allow_unsigned: audit.allow_unsigned,
            fail_on: options.fail_on.clone(),
            grace_seconds: audit.uses_state().then(|| audit.grace_or_default().as_secs()),
            limits: options.limits,
        }
    }
}

/// Each chain's shape.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditDetail {
    /// The chains in the input.
    pub chains: Vec<ChainShape>,
}

/// The extent of a chain, and where it is damaged.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainShape {
    /// Which chain.
    pub id: ChainId,
    /// The lowest position present. Approvals of a policy state none, and are numbered in order.
    pub first: u64,
    /// The highest.
    pub last: u64,
    /// Its faults.
    pub breaks: Vec<ChainBreak>,
}

/// A fault in a chain, over one position or a run of missing ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainBreak {
    /// What kind of fault.
    pub code: Code,
    /// An accepted start is only a warning.
    pub severity: Severity,
    /// The first position concerned.
    pub from: u64,
    /// The last.
    pub to: u64,
}
