// Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.
"use strict";

exports.Algorithm = Object.freeze({
  ED25519: "ed25519",
  DILITHIUM3: "dilithium3",
});

exports.AnchorStatus = Object.freeze({
  NO_APPROVAL_RECORD: "NO_APPROVAL_RECORD",
  SIGNATURE_INVALID: "SIGNATURE_INVALID",
  CONTENT_MISMATCH: "CONTENT_MISMATCH",
  VERIFIED: "VERIFIED",
});

exports.ChainKind = Object.freeze({
  CALLER: "caller",
  AUTHORIZATION: "authorization",
  POLICY: "policy",
  APPROVAL_LOG: "approval_log",
});

exports.Code = Object.freeze({
  HASH_MISMATCH: "hash_mismatch",
  SIGNATURE_INVALID: "signature_invalid",
  SIGNATURE_ENCODING: "signature_encoding",
  DUPLICATE_KEY: "duplicate_key",
  AMBIGUOUS_NUMBER: "ambiguous_number",
  KEY_COMPROMISED: "key_compromised",
  TIMESTAMP_INVALID: "timestamp_invalid",
  KEY_OUTSIDE_WINDOW: "key_outside_window",
  KEY_ALGORITHM_MISMATCH: "key_algorithm_mismatch",
  HYBRID_REQUIRED: "hybrid_required",
  LEGACY_REFUSED: "legacy_refused",
  ANCHOR_MISMATCH: "anchor_mismatch",
  BINDING_MISMATCH: "binding_mismatch",
  CHAIN_BROKEN: "chain_broken",
  CHAIN_GAP: "chain_gap",
  CHAIN_FORK: "chain_fork",
  CHAIN_START_MISSING: "chain_start_missing",
  HEAD_MISMATCH: "head_mismatch",
  NONCE_REUSED: "nonce_reused",
  INTENT_MISMATCH: "intent_mismatch",
  CONFLICTING_RECORDS: "conflicting_records",
  POLICY_NOT_APPROVED: "policy_not_approved",
  POLICY_CONTENT_MISMATCH: "policy_content_mismatch",
  TRUST_RECORD_MISSING: "trust_record_missing",
  SCOPE_MISMATCH: "scope_mismatch",
  PROJECTION_MISMATCH: "projection_mismatch",
  EXPECTATION_MISMATCH: "expectation_mismatch",
  UNKNOWN_KEY: "unknown_key",
  UNSIGNED: "unsigned",
  UNSUPPORTED_ALGORITHM: "unsupported_algorithm",
  UNSUPPORTED_VERSION: "unsupported_version",
  UNKNOWN_FORMAT: "unknown_format",
  MALFORMED_JSON: "malformed_json",
  MALFORMED_RECORD: "malformed_record",
  LIMIT_EXCEEDED: "limit_exceeded",
  NOTHING_VERIFIED: "nothing_verified",
  SCOPE_REQUIRED: "scope_required",
  FILE_NOT_READ: "file_not_read",
  STATUS_UNSIGNED: "status_unsigned",
  STATUS_IRREGULAR: "status_irregular",
  NO_HYBRID_FORM: "no_hybrid_form",
  HASH_NOT_REPRODUCED: "hash_not_reproduced",
  NOT_CHECKED: "not_checked",
  LINKS_UNCHECKED: "links_unchecked",
  INTENT_OPEN: "intent_open",
  EMPTY_INPUT: "empty_input",
  NO_SAVED_HEADS: "no_saved_heads",
  RECORD_RESTORED: "record_restored",
  LEGACY_BACKFILL: "legacy_backfill",
  REQUEST_UNMATCHED: "request_unmatched",
  TOOL_OUTCOME_MISSING: "tool_outcome_missing",
  TOOL_INTENT_MISSING: "tool_intent_missing",
  OUTCOME_UNCERTAIN: "outcome_uncertain",
  OBSERVATION_PARTIAL: "observation_partial",
  REFERENCE_MISSING: "reference_missing",
  CONTEXT_MISSING: "context_missing",
  CONTEXT_UNEXPECTED: "context_unexpected",
  INTENT_MISSING: "intent_missing",
  STATUS_CONTRADICTED: "status_contradicted",
  EVENTS_MISSING: "events_missing",
  AUTHORIZATION_REUSED: "authorization_reused",
  EVIDENCE_REMOVED: "evidence_removed",
  NOTHING_NEW: "nothing_new",
  ACCEPTANCE_UNUSED: "acceptance_unused",
  APPROVAL_EXPIRED: "approval_expired",
  APPROVAL_MISMATCH: "approval_mismatch",
  APPROVAL_MISSING: "approval_missing",
  AUTHORIZATION_EXPIRED: "authorization_expired",
  BACKDATED: "backdated",
  HYBRID_DOWNGRADED: "hybrid_downgraded",
  TRAIL_MISSING: "trail_missing",
  AUDIENCE_MISMATCH: "audience_mismatch",
  RELEASE_EXPIRED: "release_expired",
  DECISION_MISMATCH: "decision_mismatch",
  SELF_APPROVED: "self_approved",
  WITNESSED: "witnessed",
});

exports.ControlStatus = Object.freeze({
  FAILED: "failed",
  INCOMPLETE: "incomplete",
  HELD: "held",
});

exports.Coverage = Object.freeze({
  FULL: "full",
  LEGACY: "legacy",
});

exports.FaultStatus = Object.freeze({
  NEW: "new",
  KNOWN: "known",
  PENDING: "pending",
  ACCEPTED: "accepted",
});

exports.FinalizationMode = Object.freeze({
  INLINE: "INLINE",
  REPAIRED: "REPAIRED",
});

exports.IntentState = Object.freeze({
  PREPARED: "PREPARED",
  RELEASED: "RELEASED",
  FINALIZED: "FINALIZED",
  ERRORED: "ERRORED",
  RESOLVED: "RESOLVED",
});

exports.Kind = Object.freeze({
  TRUST_RECORD: "trust_record",
  EXECUTION_INTENT: "execution_intent",
  REFUSAL_RECORD: "refusal_record",
  AUDIT_EVENT: "audit_event",
  POLICY_APPROVAL: "policy_approval",
  ORCHESTRATION_EXPORT: "orchestration_export",
  UNKNOWN: "unknown",
  RELEASE: "release",
  RECEIPT: "receipt",
  AUTHORIZATION: "authorization",
  PERSON_APPROVAL: "person_approval",
});

exports.NextStep = Object.freeze({
  FINALIZE: "finalize",
  CHECK_THEN_RESOLVE: "check_then_resolve",
});

exports.Outcome = Object.freeze({
  COMPLETED: "completed",
  FAILED: "failed",
  REFUSED: "refused",
  UNRECORDED: "unrecorded",
  OPEN: "open",
  RESOLVED: "resolved",
  UNKNOWN: "unknown",
});

exports.Resolution = Object.freeze({
  NOT_EXECUTED: "NOT_EXECUTED",
  EXECUTED: "EXECUTED",
});

exports.Severity = Object.freeze({
  ERROR: "error",
  WARNING: "warning",
  NOTE: "note",
});

exports.Trail = Object.freeze({
  TRUST_RECORDS: "trust_records",
  INTENTS: "intents",
  REFUSALS: "refusals",
  CALLER_EVENTS: "caller_events",
  EXECUTION_EVENTS: "execution_events",
  POLICY_APPROVALS: "policy_approvals",
});

exports.Verdict = Object.freeze({
  VALID: "valid",
  UNVERIFIABLE: "unverifiable",
  INVALID: "invalid",
});
