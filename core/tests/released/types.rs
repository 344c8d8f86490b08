//! The members, variants and traits of the public types of release 39659cf. This file is only ever added to.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use counterfoil::sign::{Generation, Recorder, SigningKey};
use counterfoil::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only while the type has these traits and these public members.
macro_rules! keeps {
    ($name:ty: [$($bound:path),*] { $($member:ident: $type:ty),* $(,)? }) => {
        const _: fn(&$name) = |value| {
            fn has_traits<T: Send + Sync $(+ $bound)*>(_: &T) {}
            has_traits(value);
            $(let _: &$type = &value.$member;)*
        };
    };
}

/// Asserts each variant's name on the wire. A caller may match a `closed` enum with no wildcard, so it cannot grow.
macro_rules! assert_names {
    (closed $name:ident { $($variant:ident = $text:literal),* $(,)? }) => {
        let _: fn($name) = |($($name::$variant)|*)| ();
        assert_names!($name { $($variant = $text),* });
    };
    ($name:ident { $($variant:ident = $text:literal),* $(,)? }) => {
        assert_named::<$name>($name::ALL, &[$(($name::$variant, $text, const { $name::$variant.as_str() })),*]);
    };
}

fn assert_named<T>(all: &[T], variants: &[(T, &str, &str)])
where
    T: Copy + Debug + Display + Ord + Hash + FromStr<Err = Error> + Serialize + DeserializeOwned,
{
    for &(variant, released, today) in variants {
        assert!(all.contains(&variant), "{released}");
        assert_eq!((today, variant.to_string().as_str()), (released, released));
        assert_eq!(released.parse(), Ok(variant));
        assert_eq!(serde_json::to_value(variant).unwrap(), released);
    }
}

keeps!(ChainId: [Debug, Clone, Ord, Hash, Serialize, DeserializeOwned, Display] {
    kind: ChainKind,
    name: String,
    version: Option<String>,
});
keeps!(Head: [Debug, Clone, Eq, Serialize, DeserializeOwned] { id: ChainId, position: u64, hash: String });
keeps!(Heads: [Debug, Clone, Eq, Serialize, DeserializeOwned] {});
keeps!(OpenIntent: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    business_transaction_id: String,
    state: Option<IntentState>,
    next_step: NextStep,
    request: String,
    action: Option<String>,
    target: Option<String>,
    created_at: Option<String>,
    failure_reason: Option<String>,
    verdict: Verdict,
    source: Source,
});
keeps!(ResolvedIntent: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    business_transaction_id: String,
    action: Option<String>,
    target: Option<String>,
    resolution: Option<Resolution>,
    resolution_note: Option<String>,
    resolved_by: Option<String>,
    resolved_at: Option<String>,
    source: Source,
});
keeps!(AuditOptions: [Debug, Clone, Default] {
    heads: Option<Heads>,
    complete: bool,
    accept_starts: bool,
    allow_unsigned: bool,
    policies: Vec<Policy>,
    keep_detail: bool,
    limits: Option<Limits>,
});
keeps!(Policy: [Debug, Clone, Eq] {});
keeps!(Filter: [Debug, Clone, Default] { since: Option<String>, until: Option<String>, limit: Option<usize> });
keeps!(Listing<RefusalRow>: [Debug, Clone] { rows: Vec<RefusalRow>, counts: Counts });
keeps!(RefusalRow: [Debug, Clone, Eq, Serialize] {
    created_at: Option<String>,
    verdict: Verdict,
    refusal_record_id: Option<String>,
    business_transaction_id: Option<String>,
    submitted_by: Option<String>,
    policy_name: Option<String>,
    policy_version: Option<String>,
    target: Option<String>,
    reason: Option<String>,
    source: Source,
});
keeps!(RejectionRow: [Debug, Clone, Eq, Serialize] {
    occurred_at: Option<String>,
    verdict: Verdict,
    event_type: String,
    caller_id: Option<String>,
    capability: Option<String>,
    route: Option<String>,
    reason: Option<String>,
    source: Source,
});
keeps!(AuditReport: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    format: String,
    tool_version: String,
    valid: bool,
    verdict: Verdict,
    counts: Counts,
    counts_by_kind: BTreeMap<Kind, Counts>,
    copies: u64,
    chains_checked: u64,
    chains_carried_forward: u64,
    signed_times: Option<TimeRange>,
    findings: Vec<AuditFinding>,
    open_intents: Vec<OpenIntent>,
    resolved_intents: Vec<ResolvedIntent>,
    policies: Vec<PolicyResult>,
    heads: Option<Heads>,
    inputs: Vec<InputDigest>,
    skipped: Vec<String>,
    keys: Vec<KeyInfo>,
    approver_keys: BTreeMap<String, Vec<KeyInfo>>,
    signers: Vec<Signer>,
    options: OptionsUsed,
    detail: Option<AuditDetail>,
});
keeps!(Counts: [Debug, Copy, Default, Eq, Serialize, DeserializeOwned] { valid: u64, invalid: u64, unverifiable: u64 });
keeps!(TimeRange: [Debug, Clone, Eq, Serialize, DeserializeOwned] { first: String, last: String });
keeps!(AuditFinding: [Debug, Clone, Eq, Serialize, DeserializeOwned] { finding: Finding, sources: Vec<Source> });
keeps!(PolicyResult: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    name: String,
    version: String,
    content_hash: String,
    status: AnchorStatus,
    approval_record_id: Option<String>,
});
keeps!(InputDigest: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    file: String,
    sha256: String,
    bytes: u64,
    items: u64,
});
keeps!(OptionsUsed: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    require_hybrid: bool,
    hybrid_required_from: Option<String>,
    require_full_coverage: bool,
    refuse_legacy_only: bool,
    expect_kind: Option<Kind>,
    expect_values: BTreeMap<String, String>,
    heads_sha256: Option<String>,
    complete: bool,
    accept_starts: bool,
    allow_unsigned: bool,
    limits: Limits,
});
keeps!(AuditDetail: [Debug, Clone, Default, Eq] { chains: Vec<ChainShape>, timeline: Vec<Moment> });
keeps!(ChainShape: [Debug, Clone, Eq] { id: ChainId, first: u64, last: u64, breaks: Vec<ChainBreak> });
keeps!(ChainBreak: [Debug, Copy, Eq] { code: Code, severity: Severity, from: u64, to: u64 });
keeps!(Moment: [Debug, Clone, Eq] { kind: Kind, subject: Subject, source: Source });
keeps!(Recorder: [Debug, Clone] {});
keeps!(ExportOptions: [Debug, Clone, Default, Eq, Serialize, DeserializeOwned] {
    fingerprint: Option<String>,
    earlier_root: Option<EarlierRoot>,
    limits: Limits,
});
keeps!(EarlierRoot: [Debug, Clone, Eq, Serialize, DeserializeOwned, FromStr] { revision: u64, hash: String });
keeps!(ExportReport: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    verified: bool,
    valid: bool,
    verdict: Verdict,
    application_id: Option<String>,
    orchestration_id: Option<String>,
    through_revision: Option<u64>,
    event_count: Option<u64>,
    chain_root: Option<String>,
    content_digest: Option<String>,
    key_id: Option<String>,
    legacy_backfill_count: Option<u64>,
    findings: Vec<Finding>,
});
keeps!(JsonText: [Debug, Clone, Eq, Display, Serialize] {});
keeps!(ExportReview: [Debug, Clone, Eq, Serialize] {
    report: ExportReport,
    exported_at: Option<String>,
    recording_boundary: Option<JsonText>,
    timeline: Vec<Step>,
    successions: Vec<Succession>,
    objects: Vec<ReviewedObject>,
    not_shown: Vec<String>,
});
keeps!(Step: [Debug, Clone, Eq, Serialize] {
    revision: u64,
    event_type: Option<String>,
    actor: Option<String>,
    occurred_at: Option<String>,
    operator_identity: Option<String>,
    operator_request_id: Option<String>,
    backfilled: bool,
    halted: bool,
    paired_revision: Option<u64>,
    references: Vec<Reference>,
    tool_call: Option<ToolCall>,
    warnings: Vec<Code>,
    payload: Option<JsonText>,
});
keeps!(Reference: [Debug, Clone, Eq, Serialize] {
    member: String,
    collection: Collection,
    id: String,
    found: bool,
    label: Option<String>,
});
keeps!(ToolCall: [Debug, Clone, Eq, Serialize] {
    invocation_id: Option<String>,
    tool: Option<String>,
    authority_decision: Option<String>,
    principal: Option<String>,
    outcome: Option<String>,
    observation: Option<String>,
});
keeps!(Succession: [Debug, Clone, Eq, Serialize] {
    id: Option<String>,
    predecessor_context_id: Option<String>,
    successor_context_id: Option<String>,
    gained: Option<Vec<String>>,
    lost: Option<Vec<String>>,
});
keeps!(ReviewedObject: [Debug, Clone, Eq, Serialize] { collection: Collection, id: Option<String>, content: JsonText });
keeps!(Limits: [Debug, Copy, Eq, Serialize, DeserializeOwned, Default] {
    max_record_bytes: usize,
    max_export_bytes: usize,
    max_depth: usize,
});
keeps!(GovernanceAnchor: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    status: AnchorStatus,
    approval_record_id: Option<String>,
});
keeps!(EvidenceAnchor: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    policy_content_hash: Option<String>,
    governance_anchor_status: Option<String>,
    connector_evidence_hash: Option<String>,
    anchor_hash: String,
});
keeps!(IntentStatus: [Debug, Clone, Eq, Serialize, DeserializeOwned, Default] {
    state: IntentState,
    released_at: Option<String>,
    finalized_at: Option<String>,
    finalization_mode: Option<FinalizationMode>,
    trust_record_id: Option<String>,
    failure_reason: Option<String>,
    resolution: Option<Resolution>,
    resolution_note: Option<String>,
    resolved_at: Option<String>,
    resolved_by: Option<String>,
});
keeps!(Finding: [Debug, Clone, Eq, Hash, Serialize, DeserializeOwned] {
    code: Code,
    severity: Severity,
    path: String,
    message: String,
});
keeps!(Signer: [Debug, Clone, Ord, Serialize, DeserializeOwned] {
    key_id: String,
    algorithm: Algorithm,
    fingerprint: String,
});
keeps!(Subject: [Debug, Clone, Default, Eq, Serialize, DeserializeOwned] {
    business_transaction_id: Option<String>,
    action: Option<String>,
    target: Option<String>,
    outcome: Option<String>,
    time: Option<String>,
});
keeps!(Source: [Debug, Clone, Ord, Hash, Serialize, DeserializeOwned, Display] {
    file: String,
    line: u64,
    index: Option<u64>,
});
keeps!(Report: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    valid: bool,
    hash_valid: bool,
    legacy_signature_valid: Option<bool>,
    hybrid_signatures_valid: Option<bool>,
    algorithms_checked: Vec<Algorithm>,
    errors: Vec<String>,
    verdict: Verdict,
    kind: Kind,
    id: Option<String>,
    findings: Vec<Finding>,
    unsigned: Vec<String>,
    signers: Vec<Signer>,
    post_quantum: bool,
    subject: Option<Subject>,
    source: Option<Source>,
    signed_content: Option<String>,
    signed_root: String,
});
keeps!(SigningKey: [Debug] {});
keeps!(Keys: [Debug, Clone, Default] {});
keeps!(KeyInfo: [Debug, Clone, Eq, Serialize, DeserializeOwned] {
    key_id: Option<String>,
    algorithm: Algorithm,
    fingerprint: String,
    valid_from: Option<String>,
    valid_until: Option<String>,
    compromised: bool,
});
keeps!(Options: [Debug, Clone, Default] {
    deep: bool,
    require_hybrid: bool,
    hybrid_required_from: Option<String>,
    require_full_coverage: bool,
    expect: Expect,
    approver_keys: BTreeMap<String, Keys>,
    limits: Limits,
    threads: usize,
});
keeps!(Expect: [Debug, Clone, Default, Eq] { kind: Option<Kind>, values: Vec<(String, String)> });
keeps!(Verifier: [Debug, Clone] {});
keeps!(Error: [Clone, Eq, std::error::Error] {});
keeps!(Payloads: [Debug, Copy, Eq] {});
const _: fn(Payloads) = |(Payloads::Hidden | Payloads::Shown)| ();

#[test]
fn enums_keep_their_variants_and_names() {
    assert_names!(ChainKind {
        Caller = "caller",
        Authorization = "authorization",
        Policy = "policy",
        ApprovalLog = "approval_log",
    });
    assert_names!(Collection {
        Roles = "roles",
        RoleVersions = "role_versions",
        Proposals = "proposals",
        Records = "records",
        RecordVersions = "record_versions",
        Reviews = "reviews",
        Messages = "messages",
        Executions = "executions",
        Contexts = "contexts",
        Successions = "successions",
        Artifacts = "artifacts",
    });
    assert_names!(closed AnchorStatus {
        NoApprovalRecord = "NO_APPROVAL_RECORD",
        SignatureInvalid = "SIGNATURE_INVALID",
        ContentMismatch = "CONTENT_MISMATCH",
        Verified = "VERIFIED",
    });
    assert_names!(closed IntentState {
        Prepared = "PREPARED",
        Released = "RELEASED",
        Finalized = "FINALIZED",
        Errored = "ERRORED",
        Resolved = "RESOLVED",
    });
    assert_names!(closed Resolution { NotExecuted = "NOT_EXECUTED", Executed = "EXECUTED" });
    assert_names!(closed FinalizationMode { Inline = "INLINE", Repaired = "REPAIRED" });
    assert_names!(closed NextStep { Finalize = "finalize", CheckThenResolve = "check_then_resolve" });
    assert_names!(Code {
        HashMismatch = "hash_mismatch",
        SignatureInvalid = "signature_invalid",
        SignatureEncoding = "signature_encoding",
        DuplicateKey = "duplicate_key",
        AmbiguousNumber = "ambiguous_number",
        KeyCompromised = "key_compromised",
        KeyOutsideWindow = "key_outside_window",
        KeyAlgorithmMismatch = "key_algorithm_mismatch",
        HybridRequired = "hybrid_required",
        LegacyRefused = "legacy_refused",
        AnchorMismatch = "anchor_mismatch",
        BindingMismatch = "binding_mismatch",
        ChainBroken = "chain_broken",
        ChainGap = "chain_gap",
        ChainFork = "chain_fork",
        ChainStartMissing = "chain_start_missing",
        HeadMismatch = "head_mismatch",
        NonceReused = "nonce_reused",
        IntentMismatch = "intent_mismatch",
        ConflictingRecords = "conflicting_records",
        PolicyNotApproved = "policy_not_approved",
        PolicyContentMismatch = "policy_content_mismatch",
        TrustRecordMissing = "trust_record_missing",
        ScopeMismatch = "scope_mismatch",
        ProjectionMismatch = "projection_mismatch",
        ExpectationMismatch = "expectation_mismatch",
        UnknownKey = "unknown_key",
        Unsigned = "unsigned",
        UnsupportedAlgorithm = "unsupported_algorithm",
        UnsupportedVersion = "unsupported_version",
        UnknownFormat = "unknown_format",
        MalformedJson = "malformed_json",
        MalformedRecord = "malformed_record",
        LimitExceeded = "limit_exceeded",
        NothingVerified = "nothing_verified",
        ScopeRequired = "scope_required",
        StatusUnsigned = "status_unsigned",
        StatusIrregular = "status_irregular",
        NoHybridForm = "no_hybrid_form",
        HashNotReproduced = "hash_not_reproduced",
        NotChecked = "not_checked",
        LinksUnchecked = "links_unchecked",
        IntentOpen = "intent_open",
        EmptyInput = "empty_input",
        NoSavedHeads = "no_saved_heads",
        LegacyBackfill = "legacy_backfill",
        RequestUnmatched = "request_unmatched",
        ToolOutcomeMissing = "tool_outcome_missing",
        ToolIntentMissing = "tool_intent_missing",
        OutcomeUncertain = "outcome_uncertain",
        ObservationPartial = "observation_partial",
        ReferenceMissing = "reference_missing",
        ContextMissing = "context_missing",
        ContextUnexpected = "context_unexpected",
    });
    assert_names!(closed Verdict { Valid = "valid", Unverifiable = "unverifiable", Invalid = "invalid" });
    assert_names!(closed Severity { Error = "error", Warning = "warning", Note = "note" });
    assert_names!(Kind {
        TrustRecord = "trust_record",
        ExecutionIntent = "execution_intent",
        RefusalRecord = "refusal_record",
        AuditEvent = "audit_event",
        PolicyApproval = "policy_approval",
        OrchestrationExport = "orchestration_export",
        Unknown = "unknown",
    });
    assert_names!(Algorithm { Ed25519 = "ed25519", MlDsa65 = "dilithium3" });
    assert_names!(Generation { A = "A", B = "B", C = "C", D = "D", E = "E" });
}
