//! What a host may ask. Names that a caller typed stay strings here, so that a wrong one is the caller's mistake.

use serde::Deserialize;

use crate::binding::questions::Question;
use crate::binding::value::{Value, saturating};

/// A position among the documents.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct DocumentAt(pub(super) usize);

/// A position among the handles.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct HandleAt(pub(super) usize);

/// One item or a whole file.
#[derive(Deserialize)]
pub(super) struct Evidence {
    pub(super) name: Option<String>,
    pub(super) data: DocumentAt,
}

/// A `publicKeys` argument, by the constructor of `KeySet` that reads it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum KeySource {
    File(DocumentAt),
    TrustFile(DocumentAt),
    Ids(Vec<Member>),
    Mapping(Vec<Member>),
    Loaded(HandleAt),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Member {
    pub(super) name: String,
    pub(super) texts: Vec<MemberText>,
    pub(super) is_list: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum MemberText {
    Text(DocumentAt),
    Bytes(DocumentAt),
}

pub(super) type Options = Vec<(String, Value<DocumentAt, KeySource>)>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub(super) enum Request {
    /// The default limits, the options that each call takes, and a release's default clock skew.
    Contract {},
    RequireParsedTotal {
        #[serde(deserialize_with = "saturating")]
        written: usize,
        #[serde(deserialize_with = "saturating")]
        limit: usize,
    },

    NewVerifier {
        keys: KeySource,
        options: Options,
    },
    VerifyAs {
        kind: String,
        item: Evidence,
        keys: KeySource,
        options: Options,
    },
    VerifyMany {
        verifier: HandleAt,
        items: Vec<Evidence>,
        options: Options,
    },
    VerifyAll {
        verifier: HandleAt,
        file: Evidence,
        stamp: Option<DocumentAt>,
        options: Options,
    },
    VerifyRelease {
        body: DocumentAt,
        keys: KeySource,
        audience: String,
        /// In seconds since 1970.
        now: f64,
        clock_skew_seconds: f64,
    },
    Audit {
        verifier: HandleAt,
        files: Vec<Evidence>,
        options: Options,
    },
    AuditPart {
        verifier: HandleAt,
        files: Vec<Evidence>,
        options: Options,
    },
    AuditChains {
        keys: KeySource,
        files: Vec<Evidence>,
        options: Options,
    },
    NewLedger {
        verifier: HandleAt,
        files: Vec<Evidence>,
        options: Options,
    },
    LedgerAudit {
        ledger: HandleAt,
    },
    AskLedger {
        ledger: HandleAt,
        question: Question<DocumentAt, Vec<Evidence>>,
        allow_failed_audit: bool,
    },
    AcceptFaults {
        accepted: Option<DocumentAt>,
        fault_ids: Vec<String>,
        by: String,
        reason: String,
        now_millis: u64,
    },
    VerifyExport {
        export: Evidence,
        keys: KeySource,
        application: String,
        orchestration: String,
        options: Options,
    },

    AskForTimestamp {
        data: DocumentAt,
    },
    VerifyTimestamp {
        stamp: DocumentAt,
        data: DocumentAt,
        roots: DocumentAt,
    },

    SignedValue {
        content: DocumentAt,
        root: String,
        pointer: String,
    },

    LoadKeys {
        sets: Vec<KeySource>,
    },
    ListKeys {
        keys: KeySource,
    },
    RequireFingerprints {
        keys: KeySource,
        fingerprints: Vec<String>,
    },
    KeyFingerprint {
        key: DocumentAt,
    },

    Canonicalize {
        json: DocumentAt,
        options: Options,
    },
    PolicyContentHash {
        policy: DocumentAt,
    },
    EvidenceAnchor {
        record: DocumentAt,
    },
    GovernanceAnchor {
        policy: DocumentAt,
        approvals: Vec<Evidence>,
        keys: KeySource,
    },

    NextStep {
        state: String,
        has_trust_record: bool,
    },
    StepAdvice {
        step: String,
    },
    IsOpen {
        state: String,
    },
    CanBecome {
        state: String,
        next: String,
    },
    ReadStatus {
        status: Option<DocumentAt>,
    },
    Release {
        status: DocumentAt,
        at: String,
    },
    Fail {
        status: DocumentAt,
        reason: String,
    },
    Finalize {
        status: DocumentAt,
        trust_record_id: String,
        at: String,
        has_trust_record: bool,
    },
    Resolve {
        status: DocumentAt,
        resolution: String,
        note: String,
        by: Option<String>,
        at: String,
        has_trust_record: bool,
    },

    #[cfg(feature = "sign")]
    Fixture {
        seed: String,
        call: u64,
        wanted: String,
    },

    /// Lets the tests see what becomes of a panic. WebAssembly is tested as it is shipped.
    #[cfg(any(debug_assertions, target_family = "wasm"))]
    ProvokePanic {},
}
