//! Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.

use std::collections::HashMap;

use counterfoil::{AnchorStatus, Coverage, FinalizationMode, IntentState, NextStep, Resolution, Severity, Verdict};

use crate::options::Limits;

/// How a policy stands against its newest approval. The first that applies is given.
#[uniffi::remote(Enum)]
pub enum AnchorStatus {
    /// No approval names the policy and version.
    NoApprovalRecord,
    /// The newest approval does not verify.
    SignatureInvalid,
    /// The newest approval is of other content.
    ContentMismatch,
    /// The newest approval verifies, and is of this content.
    Verified,
}

/// How much of a Trust Record its verified signatures cover, in the words of Parmana's SDKs.
#[uniffi::remote(Enum)]
pub enum Coverage {
    /// It is of version 3, and its `signatures` verify.
    Full,
    /// Anything less.
    Legacy,
}

/// How an intent's Trust Record came to be stored.
#[uniffi::remote(Enum)]
pub enum FinalizationMode {
    /// By the original request.
    Inline,
    /// Rebuilt later from the connector's saved answer.
    Repaired,
}

/// Where an intent stands. No signature covers it.
#[uniffi::remote(Enum)]
pub enum IntentState {
    /// Stored. The action may or may not have been released.
    Prepared,
    /// The connector answered, but no Trust Record was stored.
    Released,
    /// The Trust Record was stored.
    Finalized,
    /// The release raised an error. The action may still have run.
    Errored,
    /// A person checked the target system and said what happened.
    Resolved,
}

/// What closes an open intent. Neither step sends the action again.
#[uniffi::remote(Enum)]
pub enum NextStep {
    /// Ask the gateway to finalize it.
    Finalize,
    /// Check the target system, then resolve it with a note.
    CheckThenResolve,
}

/// What a person found in the target system.
#[uniffi::remote(Enum)]
pub enum Resolution {
    /// The action did not run.
    NotExecuted,
    /// The action ran.
    Executed,
}

/// How much a finding matters. Only an error changes the verdict.
#[uniffi::remote(Enum)]
pub enum Severity {
    /// The evidence is not valid.
    Error,
    /// Worth a look.
    Warning,
    /// A limit of what the result shows.
    Note,
}

/// What a check concluded. Later variants outrank earlier ones.
#[uniffi::remote(Enum)]
pub enum Verdict {
    /// Every check passed.
    Valid,
    /// There is no telling.
    Unverifiable,
    /// Altered, or against the caller's rules.
    Invalid,
}

/// A person's word that one fault has been accounted for. Nobody signs it.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Acceptance {
    /// The fault's id.
    #[serde(rename = "id")]
    pub(crate) id: String,
    /// The person's name.
    #[serde(rename = "by")]
    pub(crate) by: String,
    /// Why it was accepted.
    #[serde(rename = "reason")]
    pub(crate) reason: String,
    /// When, by the clock of whoever accepted it.
    #[serde(rename = "at", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) at: Option<String>,
}

/// A `Finding`, whose members it has, with the items that it concerns.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct AuditFinding {
    /// The cause.
    #[serde(rename = "code")]
    pub(crate) code: String,
    /// Whether it decides the verdict.
    #[serde(rename = "severity")]
    pub(crate) severity: Severity,
    /// A JSON Pointer into the item; empty for the whole item.
    #[serde(rename = "path")]
    pub(crate) path: String,
    /// What failed, the likely cause and what to do.
    #[serde(rename = "message")]
    pub(crate) message: String,
    /// Every item concerned; for a note, the first ten.
    #[serde(rename = "sources")]
    #[uniffi(default)]
    pub(crate) sources: Vec<Source>,
    /// How many items it concerns, those beyond `sources` included. It is 0 in a report from before it was counted.
    #[serde(rename = "sourceCount")]
    pub(crate) source_count: i64,
}

/// What an audit found, with all that ties it to its inputs.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct AuditReport {
    /// `counterfoil-audit/1`.
    #[serde(rename = "format")]
    pub(crate) format: String,
    /// The version of Counterfoil that made it.
    #[serde(rename = "toolVersion")]
    pub(crate) tool_version: String,
    /// Whether the verdict is `valid`.
    #[serde(rename = "valid")]
    pub(crate) valid: bool,
    /// What the findings add up to.
    #[serde(rename = "verdict")]
    pub(crate) verdict: Verdict,
    /// The items by their own verdicts. Valid items with the same signed content count as one.
    #[serde(rename = "counts")]
    pub(crate) counts: Counts,
    /// The same, for each kind met.
    #[serde(rename = "countsByKind")]
    #[uniffi(default)]
    pub(crate) counts_by_kind: HashMap<String, Counts>,
    /// Valid items left out of the counts because they repeat another.
    #[serde(rename = "copies")]
    pub(crate) copies: i64,
    /// The decisions of Trust Records and refusals, made again. None is counted unless policies were supplied.
    #[serde(rename = "decisions")]
    pub(crate) decisions: Decisions,
    /// The items of keys that may have leaked. Absent unless a key has a `compromisedFrom`.
    #[serde(rename = "leak", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) leak: Option<Leak>,
    /// Valid items that an earlier period had. They are in the counts.
    #[serde(rename = "seenBefore")]
    pub(crate) seen_before: i64,
    /// The trails of which the input had no item.
    #[serde(rename = "missingTrails")]
    #[uniffi(default)]
    pub(crate) missing_trails: Vec<String>,
    /// The sessions in which the gateway looked a fact up, by action. They need no intent or Trust Record.
    #[serde(rename = "lookups")]
    #[uniffi(default)]
    pub(crate) lookups: HashMap<String, i64>,
    /// The chains in the input.
    #[serde(rename = "chainsChecked")]
    pub(crate) chains_checked: i64,
    /// The chains that have a saved head and are absent from the input.
    #[serde(rename = "chainsCarriedForward")]
    pub(crate) chains_carried_forward: i64,
    /// The earliest and latest signed times of the valid items.
    #[serde(rename = "signedTimes")]
    #[uniffi(default)]
    pub(crate) signed_times: Option<TimeRange>,
    /// The same, of the Trust Records, intents, refusals and execution events alone: the period audited.
    #[serde(rename = "transactionTimes")]
    #[uniffi(default)]
    pub(crate) transaction_times: Option<TimeRange>,
    /// Errors first, then warnings, then notes.
    #[serde(rename = "findings")]
    #[uniffi(default)]
    pub(crate) findings: Vec<AuditFinding>,
    /// What somebody must explain: the new faults, then the known, pending and accepted ones.
    #[serde(rename = "faults")]
    #[uniffi(default)]
    pub(crate) faults: Vec<Fault>,
    /// The faults of earlier periods that this input has put right.
    #[serde(rename = "cleared")]
    #[uniffi(default)]
    pub(crate) cleared: Vec<Fault>,
    /// The intents that are neither finalized nor resolved, oldest first.
    #[serde(rename = "openIntents")]
    #[uniffi(default)]
    pub(crate) open_intents: Vec<OpenIntent>,
    /// The intents that a person closed, in words that nobody signs, oldest first.
    #[serde(rename = "resolvedIntents")]
    #[uniffi(default)]
    pub(crate) resolved_intents: Vec<ResolvedIntent>,
    /// How each supplied policy stands.
    #[serde(rename = "policies")]
    #[uniffi(default)]
    pub(crate) policies: Vec<PolicyResult>,
    /// The heads to keep for the next audit. Absent unless this one passed, and with a state unless asked for.
    #[serde(rename = "heads")]
    #[uniffi(default)]
    pub(crate) heads: Option<Heads>,
    /// The SHA-256 of the state that was read, as `sha256sum` prints it.
    #[serde(rename = "previousStateSha256")]
    #[uniffi(default)]
    pub(crate) previous_state_sha256: Option<String>,
    /// The SHA-256 of the state to save.
    #[serde(rename = "stateSha256")]
    #[uniffi(default)]
    pub(crate) state_sha256: Option<String>,
    /// What was read, in order.
    #[serde(rename = "inputs")]
    #[uniffi(default)]
    pub(crate) inputs: Vec<InputDigest>,
    /// Files that the caller found and chose not to read.
    #[serde(rename = "skipped")]
    #[uniffi(default)]
    pub(crate) skipped: Vec<String>,
    /// The keys supplied.
    #[serde(rename = "keys")]
    #[uniffi(default)]
    pub(crate) keys: Vec<KeyInfo>,
    /// The approvers' keys supplied, by approver.
    #[serde(rename = "approverKeys")]
    #[uniffi(default)]
    pub(crate) approver_keys: HashMap<String, Vec<KeyInfo>>,
    /// The keys that verified the valid items.
    #[serde(rename = "signers")]
    #[uniffi(default)]
    pub(crate) signers: Vec<Signer>,
    /// The ids of the people whose signatures on approvals verified, in valid items.
    #[serde(rename = "approvers")]
    #[uniffi(default)]
    pub(crate) approvers: Vec<String>,
    /// The rules in force.
    #[serde(rename = "options")]
    pub(crate) options: OptionsUsed,
    /// The SHA-256 of the file that gave the command its flags.
    #[serde(rename = "configSha256", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) config_sha256: Option<String>,
    /// The message that `requireValid` throws, if it does.
    #[serde(skip)]
    pub(crate) failure: Option<String>,
}

/// Which chain.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct ChainId {
    /// What it belongs to.
    #[serde(rename = "kind")]
    pub(crate) kind: String,
    /// The caller id, authorization id or policy name. Empty for the approval log.
    #[serde(rename = "name")]
    pub(crate) name: String,
    /// A policy's version.
    #[serde(rename = "version", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) version: Option<String>,
}

/// Items by verdict.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Counts {
    /// Items that passed every check.
    #[serde(rename = "valid")]
    pub(crate) valid: i64,
    /// Items that were altered, or are against the rules.
    #[serde(rename = "invalid")]
    pub(crate) invalid: i64,
    /// Items of which there is no telling.
    #[serde(rename = "unverifiable")]
    pub(crate) unverifiable: i64,
}

/// Decisions, by whether they follow from their policies.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Decisions {
    /// Those that do.
    #[serde(rename = "agree")]
    pub(crate) agree: i64,
    /// Those that do not, each a `decision_mismatch`.
    #[serde(rename = "differ")]
    pub(crate) differ: i64,
    /// Those of which there is no telling.
    #[serde(rename = "notChecked")]
    pub(crate) not_checked: i64,
}

/// What ties a Trust Record's policy, its governance status and its connector evidence together.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct EvidenceAnchor {
    /// The hash of the policy that decided.
    #[serde(rename = "policyContentHash", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) policy_content_hash: Option<String>,
    /// How that policy stood against its approval.
    #[serde(rename = "governanceAnchorStatus", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) governance_anchor_status: Option<String>,
    /// The hash of the first execution's connector evidence.
    #[serde(rename = "connectorEvidenceHash", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) connector_evidence_hash: Option<String>,
    /// The hash of the members above.
    #[serde(rename = "anchorHash")]
    pub(crate) anchor_hash: String,
}

/// The result of verifying one export. What it says of the export is present only when that verified.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct ExportReport {
    /// The same as `valid`, under the name that CarryFrame's procedure gives it.
    #[serde(rename = "verified")]
    pub(crate) verified: bool,
    /// Whether the verdict is `valid`.
    #[serde(rename = "valid")]
    pub(crate) valid: bool,
    /// What the findings add up to.
    #[serde(rename = "verdict")]
    pub(crate) verdict: Verdict,
    /// The application, as the export spells it.
    #[serde(rename = "application_id", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) application_id: Option<String>,
    /// The orchestration, as the export spells it.
    #[serde(rename = "orchestration_id", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) orchestration_id: Option<String>,
    /// The last revision.
    #[serde(rename = "through_revision", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) through_revision: Option<i64>,
    /// How many events there are.
    #[serde(rename = "event_count", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) event_count: Option<i64>,
    /// The hash of the last chain entry. Keep it with `through_revision` as the next review's earlier root.
    #[serde(rename = "chain_root", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) chain_root: Option<String>,
    /// `sha256:` and the hash of everything but the seal.
    #[serde(rename = "content_digest", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) content_digest: Option<String>,
    /// The fingerprint of the key that verified.
    #[serde(rename = "key_id", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) key_id: Option<String>,
    /// How many entries were captured after the fact.
    #[serde(rename = "legacy_backfill_count", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) legacy_backfill_count: Option<i64>,
    /// What was found. Past 20 errors of one code, one more finding counts the rest.
    #[serde(rename = "findings")]
    #[uniffi(default)]
    pub(crate) findings: Vec<Finding>,
    /// The message that `requireValid` throws, if it does.
    #[serde(skip)]
    pub(crate) failure: Option<String>,
}

/// One thing that somebody must explain.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Fault {
    /// 32 hex digits, the same whatever the files' names, order or framing, and in later periods.
    #[serde(rename = "id")]
    pub(crate) id: String,
    /// The cause, as in its first finding.
    #[serde(rename = "code")]
    pub(crate) code: String,
    /// An accepted or pending fault is a warning.
    #[serde(rename = "severity")]
    pub(crate) severity: Severity,
    /// Where it stands.
    #[serde(rename = "status")]
    pub(crate) status: String,
    /// What failed, the likely cause and what to do.
    #[serde(rename = "message")]
    pub(crate) message: String,
    /// Its transaction. Of an item that is not valid, this is only a claim, as are the chain and the time.
    #[serde(rename = "businessTransactionId", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) business_transaction_id: Option<String>,
    /// Its chain.
    #[serde(rename = "chain", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) chain: Option<ChainId>,
    /// The signed time of the item that shows it.
    #[serde(rename = "time", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) time: Option<String>,
    /// The items that it concerns in this input, or else where an earlier period first read them.
    #[serde(rename = "sources")]
    #[uniffi(default)]
    pub(crate) sources: Vec<Source>,
    /// Who accepted it, and why.
    #[serde(rename = "acceptance", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) acceptance: Option<Acceptance>,
}

/// One thing that a check found.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Finding {
    /// The cause.
    #[serde(rename = "code")]
    pub(crate) code: String,
    /// Whether it decides the verdict.
    #[serde(rename = "severity")]
    pub(crate) severity: Severity,
    /// A JSON Pointer into the item; empty for the whole item.
    #[serde(rename = "path")]
    pub(crate) path: String,
    /// What failed, the likely cause and what to do.
    #[serde(rename = "message")]
    pub(crate) message: String,
}

/// The result of `resolve_governance_anchor`, as a Trust Record holds it.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct GovernanceAnchor {
    /// How the policy stands.
    #[serde(rename = "status")]
    pub(crate) status: AnchorStatus,
    /// The approval that was consulted.
    #[serde(rename = "approvalRecordId", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) approval_record_id: Option<String>,
}

/// The newest entry of one chain.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Head {
    /// What it belongs to.
    #[serde(rename = "kind")]
    pub(crate) kind: String,
    /// The caller id, authorization id or policy name. Empty for the approval log.
    #[serde(rename = "name")]
    pub(crate) name: String,
    /// A policy's version.
    #[serde(rename = "version", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) version: Option<String>,
    /// The entry's position.
    #[serde(rename = "position")]
    pub(crate) position: i64,
    /// The hash by which its successor links to it.
    #[serde(rename = "hash")]
    pub(crate) hash: String,
}

/// The heads of all chains, as a passing audit gives them. Keep them where the database's operator cannot
/// write.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Heads {
    #[serde(rename = "format")]
    pub(crate) format: String,
    /// Sorted, each chain once.
    #[serde(rename = "chains")]
    #[uniffi(default)]
    pub(crate) chains: Vec<Head>,
}

/// One input, by which a reader can tell that an audit is of their files.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct InputDigest {
    /// Its name.
    #[serde(rename = "file")]
    pub(crate) file: String,
    /// The SHA-256 of its bytes in hex, as `sha256sum` prints it.
    #[serde(rename = "sha256")]
    pub(crate) sha256: String,
    /// Its size.
    #[serde(rename = "bytes")]
    pub(crate) bytes: i64,
    /// The items in it, copies included.
    #[serde(rename = "items")]
    pub(crate) items: i64,
    /// Its timestamp, if it has one and roots were supplied.
    #[serde(rename = "timestamp", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) timestamp: Option<InputStamp>,
}

/// An input's timestamp. It repeats what the stamp states only when the stamp is valid.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct InputStamp {
    /// Whether it is of this input, and by an authority that a supplied root vouches for.
    #[serde(rename = "valid")]
    pub(crate) valid: bool,
    /// The stamp's own time.
    #[serde(rename = "time")]
    #[uniffi(default)]
    pub(crate) time: Option<String>,
    /// That time plus the stamp's accuracy, which is what is compared with a leak.
    #[serde(rename = "existedBy")]
    #[uniffi(default)]
    pub(crate) existed_by: Option<String>,
    /// The subject of the certificate that signed the stamp.
    #[serde(rename = "authority")]
    #[uniffi(default)]
    pub(crate) authority: Option<String>,
}

/// An intent's status. Each step gives a new one and clears no member; times are the caller's, as text.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct IntentStatus {
    /// Where the intent stands.
    #[serde(rename = "state")]
    pub(crate) state: IntentState,
    /// When the connector's answer was saved.
    #[serde(rename = "releasedAt", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) released_at: Option<String>,
    /// When the Trust Record was stored.
    #[serde(rename = "finalizedAt", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) finalized_at: Option<String>,
    /// How it was stored.
    #[serde(rename = "finalizationMode", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) finalization_mode: Option<FinalizationMode>,
    /// Its id.
    #[serde(rename = "trustRecordId", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) trust_record_id: Option<String>,
    /// The error that the release raised.
    #[serde(rename = "failureReason", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) failure_reason: Option<String>,
    /// What a person said had happened.
    #[serde(rename = "resolution", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) resolution: Option<Resolution>,
    /// What they checked.
    #[serde(rename = "resolutionNote", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) resolution_note: Option<String>,
    /// When they said so.
    #[serde(rename = "resolvedAt", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) resolved_at: Option<String>,
    /// Their caller id.
    #[serde(rename = "resolvedBy", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) resolved_by: Option<String>,
}

/// One loaded key.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct KeyInfo {
    /// Absent for a key that answers to any id.
    #[serde(rename = "keyId", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) key_id: Option<String>,
    /// The key's algorithm.
    #[serde(rename = "algorithm")]
    pub(crate) algorithm: String,
    /// `sha256:` and the SHA-256 of the key's SPKI DER.
    #[serde(rename = "fingerprint")]
    pub(crate) fingerprint: String,
    /// The first instant at which trust files accept the key.
    #[serde(rename = "validFrom", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) valid_from: Option<String>,
    /// The first instant at which they no longer do.
    #[serde(rename = "validUntil", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) valid_until: Option<String>,
    /// Whether a trust file voids the key at every date.
    #[serde(rename = "compromised")]
    pub(crate) compromised: bool,
    /// The earliest time at which it may have leaked. What is witnessed from before then stands.
    #[serde(rename = "compromisedFrom", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) compromised_from: Option<String>,
    /// The only actions that an approver's key may approve, if it is limited.
    #[serde(rename = "capabilities", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) capabilities: Option<Vec<String>>,
}

/// The items that a key signed which may have leaked. Copies count once.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Leak {
    /// Those that are known to have existed before the leak, and so stand.
    #[serde(rename = "witnessed")]
    pub(crate) witnessed: i64,
    /// Those that are dated before it and have no witness. Each is genuine or backdated, and nothing says which.
    #[serde(rename = "unwitnessedBefore")]
    pub(crate) unwitnessed_before: i64,
    /// Those that are dated from the leak on.
    #[serde(rename = "signedAfter")]
    pub(crate) signed_after: i64,
}

/// An intent that is neither finalized nor resolved.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct OpenIntent {
    /// The transaction to look for in the target system.
    #[serde(rename = "businessTransactionId")]
    pub(crate) business_transaction_id: String,
    /// Its unsigned state. Absent when it came with neither a status nor a Trust Record.
    #[serde(rename = "state")]
    #[uniffi(default)]
    pub(crate) state: Option<IntentState>,
    /// What closes it.
    #[serde(rename = "nextStep")]
    pub(crate) next_step: NextStep,
    /// The request to the gateway that does so. It never sends the action again.
    #[serde(rename = "request")]
    pub(crate) request: String,
    /// The action that may have run.
    #[serde(rename = "action")]
    #[uniffi(default)]
    pub(crate) action: Option<String>,
    /// Its target.
    #[serde(rename = "target")]
    #[uniffi(default)]
    pub(crate) target: Option<String>,
    /// When the intent was signed.
    #[serde(rename = "createdAt")]
    #[uniffi(default)]
    pub(crate) created_at: Option<String>,
    /// The unsigned reason of an error.
    #[serde(rename = "failureReason")]
    #[uniffi(default)]
    pub(crate) failure_reason: Option<String>,
    /// The intent's own verdict. An audit lists only valid ones; a query lists all.
    #[serde(rename = "verdict")]
    pub(crate) verdict: Verdict,
    /// Where it was read. One that only a state knows has no action or target, and the file `(an earlier period)`.
    #[serde(rename = "source")]
    pub(crate) source: Source,
}

/// The rules under which an audit ran, from its options and trust files together.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct OptionsUsed {
    /// Every Trust Record had to be hybrid.
    #[serde(rename = "requireHybrid")]
    pub(crate) require_hybrid: bool,
    /// Those from this time on had to be.
    #[serde(rename = "hybridRequiredFrom")]
    #[uniffi(default)]
    pub(crate) hybrid_required_from: Option<String>,
    /// Trust Records before version 3 were refused.
    #[serde(rename = "requireFullCoverage")]
    pub(crate) require_full_coverage: bool,
    /// A trust file refused Trust Records that have no `signatures`.
    #[serde(rename = "refuseLegacyOnly")]
    pub(crate) refuse_legacy_only: bool,
    /// The kind that every item had to be.
    #[serde(rename = "expectKind")]
    #[uniffi(default)]
    pub(crate) expect_kind: Option<String>,
    /// The JSON that every item had to sign, by pointer.
    #[serde(rename = "expectValues")]
    #[uniffi(default)]
    pub(crate) expect_values: HashMap<String, String>,
    /// The SHA-256 of the saved heads, as `Heads::to_json` writes them.
    #[serde(rename = "headsSha256")]
    #[uniffi(default)]
    pub(crate) heads_sha256: Option<String>,
    /// The SHA-256 of each state that was taken as a witness.
    #[serde(rename = "witnesses", default, skip_serializing_if = "Vec::is_empty")]
    #[uniffi(default)]
    pub(crate) witnesses: Vec<String>,
    /// The fingerprint of each certificate that was trusted for timestamps.
    #[serde(rename = "timestampRoots", default, skip_serializing_if = "Vec::is_empty")]
    #[uniffi(default)]
    pub(crate) timestamp_roots: Vec<String>,
    /// See `AuditOptions::complete`.
    #[serde(rename = "complete")]
    pub(crate) complete: bool,
    /// See `AuditOptions::accept_starts`.
    #[serde(rename = "acceptStarts")]
    pub(crate) accept_starts: bool,
    /// See `AuditOptions::allow_unsigned`.
    #[serde(rename = "allowUnsigned")]
    pub(crate) allow_unsigned: bool,
    /// `warning`, or the codes, whose findings were made errors.
    #[serde(rename = "failOn")]
    #[uniffi(default)]
    pub(crate) fail_on: Vec<String>,
    /// See `AuditOptions::grace`. Absent when no state was read or saved.
    #[serde(rename = "graceSeconds")]
    #[uniffi(default)]
    pub(crate) grace_seconds: Option<i64>,
    /// The limits.
    #[serde(rename = "limits")]
    pub(crate) limits: Limits,
}

/// One policy against its latest valid approval.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct PolicyResult {
    /// The policy's name.
    #[serde(rename = "name")]
    pub(crate) name: String,
    /// Its version.
    #[serde(rename = "version")]
    pub(crate) version: String,
    /// The hash of its content.
    #[serde(rename = "contentHash")]
    pub(crate) content_hash: String,
    /// How it stands.
    #[serde(rename = "status")]
    pub(crate) status: AnchorStatus,
    /// The approval with which it was compared.
    #[serde(rename = "approvalRecordId", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) approval_record_id: Option<String>,
}

/// The policy that decided.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct PolicyVersion {
    /// Its name.
    #[serde(rename = "name")]
    pub(crate) name: String,
    /// Its version.
    #[serde(rename = "version")]
    #[uniffi(default)]
    pub(crate) version: Option<String>,
}

/// Whether an endpoint may act on a release. It must also make sure that it acts only once for each
/// transaction.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct ReleaseVerification {
    /// The release is well formed, signed, for this endpoint and in date.
    #[serde(rename = "valid")]
    pub(crate) valid: bool,
    /// What was signed, as canonical JSON, if it is valid. Act on this, and not on another parse of the body.
    #[serde(rename = "release")]
    #[uniffi(default)]
    pub(crate) release: Option<String>,
    /// The id by which to tell a repeat, if it is valid.
    #[serde(rename = "businessTransactionId")]
    #[uniffi(default)]
    pub(crate) business_transaction_id: Option<String>,
    /// Every failure: of shape, then of the signature, the audience and the expiry.
    #[serde(rename = "errors")]
    #[uniffi(default)]
    pub(crate) errors: Vec<String>,
    /// The code of each of `errors`.
    #[serde(rename = "codes")]
    #[uniffi(default)]
    pub(crate) codes: Vec<String>,
}

/// The result of verifying one item. Serialized, it leaves the signed content out.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
#[uniffi::export(Display)]
pub(crate) struct Report {
    /// Whether the verdict is `valid`.
    #[serde(rename = "valid")]
    pub(crate) valid: bool,
    /// Whether the stated hash equals a fresh one. True for a kind that states none.
    #[serde(rename = "hashValid")]
    pub(crate) hash_valid: bool,
    /// Whether the single `signature` member verifies. Absent when a version 3 record has none.
    #[serde(rename = "legacySignatureValid", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) legacy_signature_valid: Option<bool>,
    /// Whether the `signatures` array verifies, even with one entry. Absent when there is none.
    #[serde(rename = "hybridSignaturesValid", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) hybrid_signatures_valid: Option<bool>,
    /// Of a Trust Record, valid or not: whether verified signatures cover the whole of it.
    #[serde(rename = "coverage", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) coverage: Option<Coverage>,
    /// The algorithms of the signatures for which a key was found, the single signature first.
    #[serde(rename = "algorithmsChecked")]
    #[uniffi(default)]
    pub(crate) algorithms_checked: Vec<String>,
    /// The messages of the findings of severity `error`.
    #[serde(rename = "errors")]
    #[uniffi(default)]
    pub(crate) errors: Vec<String>,
    /// What the findings add up to.
    #[serde(rename = "verdict")]
    pub(crate) verdict: Verdict,
    /// What the item is.
    #[serde(rename = "kind")]
    pub(crate) kind: String,
    /// The artifact's own id. Audit events have none.
    #[serde(rename = "id", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) id: Option<String>,
    /// Everything found: the errors, then the rest, each in the order checked.
    #[serde(rename = "findings")]
    #[uniffi(default)]
    pub(crate) findings: Vec<Finding>,
    /// JSON Pointers to the content that no verified signature covers. The empty pointer is the whole item.
    #[serde(rename = "unsigned")]
    #[uniffi(default)]
    pub(crate) unsigned: Vec<String>,
    /// The keys that verified the artifact's own signatures. Those of inner evidence are not listed.
    #[serde(rename = "signers")]
    #[uniffi(default)]
    pub(crate) signers: Vec<Signer>,
    /// The ids of the people whose signatures on approvals verified. Findings say whether those approvals fit.
    #[serde(rename = "approvers")]
    #[uniffi(default)]
    pub(crate) approvers: Vec<String>,
    /// Whether ML-DSA-65 is among the signers.
    #[serde(rename = "postQuantum")]
    pub(crate) post_quantum: bool,
    /// What the evidence is about, on a valid report.
    #[serde(rename = "subject", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) subject: Option<Subject>,
    /// Where the item was read, when it came from an `Input`.
    #[serde(rename = "source", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) source: Option<Source>,
    /// What was signed, as canonical JSON, on a valid report.
    #[serde(skip)]
    pub(crate) signed_content: Option<String>,
    /// The pointer from a wrapper to the artifact. Empty for a bare one.
    #[serde(skip)]
    pub(crate) signed_root: String,
    /// The message that `requireValid` throws, if it does.
    #[serde(skip)]
    pub(crate) failure: Option<String>,
}

/// An intent that a person closed. What they said is unsigned: a trail, not evidence.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct ResolvedIntent {
    /// Its transaction.
    #[serde(rename = "businessTransactionId")]
    pub(crate) business_transaction_id: String,
    /// The signed action.
    #[serde(rename = "action")]
    #[uniffi(default)]
    pub(crate) action: Option<String>,
    /// The signed target.
    #[serde(rename = "target")]
    #[uniffi(default)]
    pub(crate) target: Option<String>,
    /// What the person said had happened.
    #[serde(rename = "resolution")]
    #[uniffi(default)]
    pub(crate) resolution: Option<Resolution>,
    /// What they said they had checked.
    #[serde(rename = "resolutionNote")]
    #[uniffi(default)]
    pub(crate) resolution_note: Option<String>,
    /// Their caller id.
    #[serde(rename = "resolvedBy")]
    #[uniffi(default)]
    pub(crate) resolved_by: Option<String>,
    /// When they said so.
    #[serde(rename = "resolvedAt")]
    #[uniffi(default)]
    pub(crate) resolved_at: Option<String>,
    /// Where it was read.
    #[serde(rename = "source")]
    pub(crate) source: Source,
}

/// A key that verified a signature.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Signer {
    /// The id that the signature names. It is not signed, so rely on the fingerprint.
    #[serde(rename = "keyId")]
    pub(crate) key_id: String,
    /// The key's algorithm.
    #[serde(rename = "algorithm")]
    pub(crate) algorithm: String,
    /// `sha256:` and the SHA-256 of the key's SPKI DER.
    #[serde(rename = "fingerprint")]
    pub(crate) fingerprint: String,
}

/// Where an item was read.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Source {
    /// The name of the input.
    #[serde(rename = "file")]
    pub(crate) file: String,
    /// The line on which the item starts, from 1.
    #[serde(rename = "line")]
    pub(crate) line: i64,
    /// The item's position in its array or list, from 0.
    #[serde(rename = "index", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) index: Option<i64>,
}

/// What valid evidence is about, from its signed content alone. A member is absent where the kind has none.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct Subject {
    /// The transaction's id.
    #[serde(rename = "businessTransactionId", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) business_transaction_id: Option<String>,
    /// The action asked for.
    #[serde(rename = "action", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) action: Option<String>,
    /// What the action was aimed at.
    #[serde(rename = "target", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) target: Option<String>,
    /// The last execution's status, a refusal's decision or an audit event's type.
    #[serde(rename = "outcome", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) outcome: Option<String>,
    /// The signed time, as the signer wrote it.
    #[serde(rename = "time", default, skip_serializing_if = "Option::is_none")]
    #[uniffi(default)]
    pub(crate) time: Option<String>,
}

/// The first and last of some times, in UTC.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct TimeRange {
    /// The earliest.
    #[serde(rename = "first")]
    pub(crate) first: String,
    /// The latest.
    #[serde(rename = "last")]
    pub(crate) last: String,
}

/// One valid item of a transaction.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct TimelineEntry {
    /// Its signed time, in UTC.
    #[serde(rename = "time")]
    #[uniffi(default)]
    pub(crate) time: Option<String>,
    /// What it is.
    #[serde(rename = "kind")]
    pub(crate) kind: String,
    /// What it shows, in a few words.
    #[serde(rename = "shows")]
    pub(crate) shows: String,
    /// Where it was read.
    #[serde(rename = "source")]
    pub(crate) source: Source,
}

/// One transaction. A member is `None` where nothing valid and signed says.
#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]
pub(crate) struct TransactionRow {
    /// Its id. It is only a claim if no item of it is valid, and early execution events name none.
    #[serde(rename = "businessTransactionId")]
    #[uniffi(default)]
    pub(crate) business_transaction_id: Option<String>,
    /// The time of the decision, else of the intent, else of the earliest event, in UTC.
    #[serde(rename = "time")]
    #[uniffi(default)]
    pub(crate) time: Option<String>,
    /// Who asked.
    #[serde(rename = "caller")]
    #[uniffi(default)]
    pub(crate) caller: Option<String>,
    /// What they asked for. A refusal does not say.
    #[serde(rename = "action")]
    #[uniffi(default)]
    pub(crate) action: Option<String>,
    /// What the action was aimed at.
    #[serde(rename = "target")]
    #[uniffi(default)]
    pub(crate) target: Option<String>,
    /// The request's parameters.
    #[serde(rename = "parameters", with = "crate::convert::json_text")]
    #[uniffi(default)]
    pub(crate) parameters: Option<String>,
    /// The policy that decided.
    #[serde(rename = "policy")]
    #[uniffi(default)]
    pub(crate) policy: Option<PolicyVersion>,
    /// The reason that it gave.
    #[serde(rename = "reason")]
    #[uniffi(default)]
    pub(crate) reason: Option<String>,
    /// Whether the decision follows from its policy and signed signals. Absent if it could not be made again.
    #[serde(rename = "reperformed")]
    #[uniffi(default)]
    pub(crate) reperformed: Option<bool>,
    /// How it ended.
    #[serde(rename = "outcome")]
    pub(crate) outcome: String,
    /// The outcome is `open` or `resolved`, and so rests on a status that nobody signs.
    #[serde(rename = "outcomeUnsigned")]
    pub(crate) outcome_unsigned: bool,
    /// Those whose approvals the policy reads, or without the policy, whose `approvalArtifact` fits the request.
    #[serde(rename = "approvedBy")]
    #[uniffi(default)]
    pub(crate) approved_by: Vec<String>,
    /// There is an approver, and every approver's signature verified.
    #[serde(rename = "approvalChecked")]
    pub(crate) approval_checked: bool,
    /// The metadata of the other system's answer.
    #[serde(rename = "response", with = "crate::convert::json_text")]
    #[uniffi(default)]
    pub(crate) response: Option<String>,
    /// The gateway's authorization of it.
    #[serde(rename = "authorizationId")]
    #[uniffi(default)]
    pub(crate) authorization_id: Option<String>,
    /// An earlier period's audit had it already.
    #[serde(rename = "seenBefore")]
    pub(crate) seen_before: bool,
    /// `valid` unless an error touches it, accepted or not.
    #[serde(rename = "verdict")]
    pub(crate) verdict: Verdict,
    /// The faults that touch it.
    #[serde(rename = "faults")]
    #[uniffi(default)]
    pub(crate) faults: Vec<Fault>,
}
