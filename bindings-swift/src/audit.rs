//! Audits: their options, their report and the heads kept between them.

use std::collections::HashMap;

use counterfoil::binding::{Call, Value};
use counterfoil::{AnchorStatus, IntentState, NextStep, Resolution, Severity, Verdict};

use crate::calls::{FfiItems, FfiVerifier};
use crate::keys::{FfiKeys, KeyInfo};
use crate::mirror::{Mirror, mirror};
use crate::options::{Limits, Policy, policies};
use crate::report::{Signer, Source, failure, report_methods, to_json};
use crate::{Result, require_full_build};

/// What an audit checks beyond the evidence itself, and what it tolerates.
#[derive(uniffi::Record)]
pub(crate) struct AuditOptions {
    /// The heads that an earlier audit gave. They catch a removed tail, and let chains start after them.
    #[uniffi(default)]
    heads: Option<Heads>,
    /// The input is the whole history: every chain is there, from its first position.
    #[uniffi(default)]
    complete: bool,
    /// A missing start is only a warning, for a first audit of recent rows.
    #[uniffi(default)]
    accept_starts: bool,
    /// Unsigned audit events are only warnings, except a caller's row with a higher `id` than a signed one.
    #[uniffi(default)]
    allow_unsigned: bool,
    /// Policies to compare with their latest approvals, and by which to judge people's.
    #[uniffi(default)]
    policies: Vec<Policy>,
    /// Any that is given replaces the verifier's.
    #[uniffi(default)]
    limits: Limits,
    /// `warning`, or constants of `Code`, whose findings are to be errors. These add to the verifier's.
    #[uniffi(default)]
    fail_on: Vec<String>,
}

mirror! {
    /// What an audit found, with all that ties it to its inputs.
    struct AuditReport from counterfoil::AuditReport {
        format: String,
        tool_version: String,
        valid: bool,
        verdict: Verdict,
        /// The items by their own verdicts. Valid items with the same signed content count as one.
        counts: Counts,
        counts_by_kind: HashMap<String, Counts>,
        /// Valid items left out of the counts because they repeat another.
        copies: i64,
        chains_checked: i64,
        /// The chains that have a saved head and are absent from the input.
        chains_carried_forward: i64,
        signed_times: Option<TimeRange>,
        /// Errors first, then warnings, then notes.
        findings: Vec<AuditFinding>,
        open_intents: Vec<OpenIntent>,
        resolved_intents: Vec<ResolvedIntent>,
        policies: Vec<PolicyResult>,
        /// The heads to keep for the next audit. Absent unless this one passed.
        heads: Option<Heads>,
        inputs: Vec<InputDigest>,
        skipped: Vec<String>,
        keys: Vec<KeyInfo>,
        approver_keys: HashMap<String, Vec<KeyInfo>>,
        signers: Vec<Signer>,
        options: OptionsUsed,
        /// The message that `requireValid` throws, if it does.
        #[serde(skip)]
        failure: Option<String> = |report| failure(report.require_valid()),
        /// What somebody must explain.
        #[uniffi(default)]
        faults: Vec<Fault>,
        /// Constants of `Trail`: the trails of which the input had no item.
        #[uniffi(default)]
        missing_trails: Vec<String>,
        /// The first and last signed times of the transactions alone: the period audited.
        #[uniffi(default)]
        transaction_times: Option<TimeRange>,
        /// This and the next three concern states, which this library does not take. `toJson` prints them.
        #[uniffi(default)]
        seen_before: i64,
        #[uniffi(default)]
        cleared: Vec<Fault>,
        #[uniffi(default)]
        previous_state_sha256: Option<String>,
        #[uniffi(default)]
        state_sha256: Option<String>,
        /// The ids of the people whose signatures on approvals verified, in valid items.
        #[uniffi(default)]
        approvers: Vec<String>,
        /// None is counted unless policies were supplied.
        #[uniffi(default)]
        decisions: Decisions,
    }

    /// One thing that somebody must explain.
    struct Fault from counterfoil::Fault {
        /// 32 hex digits, the same whatever the items' order or framing, and in later periods.
        id: String,
        /// A constant of `Code`.
        code: String,
        severity: Severity,
        /// A constant of `FaultStatus`.
        status: String,
        message: String,
        /// Of an item that is not valid, this is only a claim, as are the chain and the time.
        #[serde(skip_serializing_if = "Option::is_none")]
        business_transaction_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        chain: Option<ChainId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        time: Option<String>,
        sources: Vec<Source>,
    }

    /// Which chain.
    struct ChainId from counterfoil::audit::ChainId {
        /// A constant of `ChainKind`.
        kind: String,
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        version: Option<String>,
    }

    /// Items by verdict.
    struct Counts from counterfoil::audit::Counts {
        valid: i64,
        invalid: i64,
        unverifiable: i64,
    }

    /// Decisions, by whether they follow from their policies.
    struct Decisions from counterfoil::audit::Decisions {
        #[uniffi(default)]
        agree: i64,
        #[uniffi(default)]
        differ: i64,
        #[uniffi(default)]
        not_checked: i64,
    }

    /// The first and last signed times, in UTC.
    struct TimeRange from counterfoil::audit::TimeRange {
        first: String,
        last: String,
    }

    /// A finding, with the items that it concerns. A source's `file` is the item's position in the call, from 0.
    struct AuditFinding from counterfoil::audit::AuditFinding {
        code: String = |finding| finding.code.mirror(),
        severity: Severity = |finding| finding.severity,
        path: String = |finding| finding.path.clone(),
        message: String = |finding| finding.message.clone(),
        /// Every item concerned; for a note, the first ten.
        sources: Vec<Source>,
        /// How many items it concerns, those beyond `sources` included.
        #[uniffi(default)]
        source_count: i64,
    }

    /// An intent that is neither finalized nor resolved.
    struct OpenIntent from counterfoil::audit::OpenIntent {
        business_transaction_id: String,
        state: Option<IntentState>,
        next_step: NextStep,
        /// The request to the gateway that closes it. It never sends the action again.
        request: String,
        action: Option<String>,
        target: Option<String>,
        created_at: Option<String>,
        failure_reason: Option<String>,
        verdict: Verdict,
        source: Source,
    }

    /// An intent that a person closed. What they said is unsigned.
    struct ResolvedIntent from counterfoil::audit::ResolvedIntent {
        business_transaction_id: String,
        action: Option<String>,
        target: Option<String>,
        resolution: Option<Resolution>,
        resolution_note: Option<String>,
        resolved_by: Option<String>,
        resolved_at: Option<String>,
        source: Source,
    }

    /// One policy against its latest valid approval.
    struct PolicyResult from counterfoil::audit::PolicyResult {
        name: String,
        version: String,
        content_hash: String,
        status: AnchorStatus,
        #[serde(skip_serializing_if = "Option::is_none")]
        approval_record_id: Option<String>,
    }

    /// One input, by which a reader can tell that an audit is of their files.
    struct InputDigest from counterfoil::audit::InputDigest {
        file: String,
        sha256: String,
        bytes: i64,
        items: i64,
    }

    /// The rules under which an audit ran, from its options and trust files together.
    struct OptionsUsed from counterfoil::audit::OptionsUsed {
        require_hybrid: bool,
        hybrid_required_from: Option<String>,
        require_full_coverage: bool,
        refuse_legacy_only: bool,
        expect_kind: Option<String>,
        expect_values: HashMap<String, String>,
        heads_sha256: Option<String>,
        complete: bool,
        accept_starts: bool,
        allow_unsigned: bool,
        limits: Limits,
        #[uniffi(default)]
        fail_on: Vec<String>,
        #[uniffi(default)]
        grace_seconds: Option<i64>,
    }

    /// The newest entry of every chain. Keep them where the database's operator cannot write.
    struct Heads from counterfoil::Heads {
        format: String = |heads| heads.format().into(),
        chains: Vec<Head> = |heads| heads.chains().to_vec().mirror(),
    }

    /// The newest entry of one chain.
    struct Head from counterfoil::Head {
        /// A constant of `ChainKind`.
        kind: String = |head| head.id.kind.mirror(),
        name: String = |head| head.id.name.clone(),
        #[serde(skip_serializing_if = "Option::is_none")]
        version: Option<String> = |head| head.id.version.clone(),
        position: i64,
        hash: String,
    }
}

report_methods!(AuditReport);

impl Heads {
    fn to_core(&self) -> Result<counterfoil::Heads> {
        counterfoil::Heads::parse(to_json(self)?)
    }
}

#[uniffi::export]
impl Heads {
    /// The text to save, which `Heads.parse` and the command line read.
    fn to_json(&self) -> Result<String> {
        require_full_build()?;
        Ok(self.to_core()?.to_json())
    }
}

#[uniffi::export]
fn ffi_parse_heads(json: &[u8]) -> Result<Heads> {
    require_full_build()?;
    counterfoil::Heads::parse(json).map(Mirror::mirror)
}

impl AuditOptions {
    pub(crate) fn into_core(self, usual: counterfoil::Limits) -> Result<counterfoil::AuditOptions> {
        let heads = self.heads.as_ref().map(to_json).transpose()?;
        let members = [
            ("heads", heads.map(|json| Value::Bytes(json.into_bytes()))),
            ("complete", Some(Value::Flag(self.complete))),
            ("accept_starts", Some(Value::Flag(self.accept_starts))),
            ("allow_unsigned", Some(Value::Flag(self.allow_unsigned))),
            ("policies", Some(policies(self.policies))),
        ];
        let mut options = self.limits.with(Call::ChainAudit, members)?.into_audit_options(usual)?;
        options.fail_on = self.fail_on;
        Ok(options)
    }
}

#[uniffi::export]
fn ffi_audit(verifier: &FfiVerifier, items: &FfiItems, options: AuditOptions) -> Result<AuditReport> {
    require_full_build()?;
    verifier.0.audit(&items.take(), &options.into_core(verifier.0.limits())?).map(Mirror::mirror)
}

#[uniffi::export]
fn ffi_verify_audit_chain(events: &FfiItems, keys: &FfiKeys, options: AuditOptions) -> Result<AuditReport> {
    require_full_build()?;
    let options = options.into_core(counterfoil::Limits::default())?;
    counterfoil::verify_audit_chain_offline(&events.take(), keys.0.keys(), &options).map(Mirror::mirror)
}
