# Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.
# ruff: noqa: E501, I001, RUF022, RUF100
# fmt: off
"""The names that results use. Closed sets are enums; sets that will grow are plain strings with constants."""

from typing import Final

from . import _methods, _result


class Algorithm:
    """A signature algorithm, under the name that it has on the wire."""

    ED25519: Final = "ed25519"
    """RFC 8032 Ed25519."""
    ML_DSA_65: Final = "dilithium3"
    """FIPS 204 ML-DSA-65, which Parmana calls `dilithium3`."""


class AnchorStatus(_result.Name):
    """How a policy stands against its newest approval. The first that applies is given."""

    NO_APPROVAL_RECORD = "NO_APPROVAL_RECORD"
    """No approval names the policy and version."""
    SIGNATURE_INVALID = "SIGNATURE_INVALID"
    """The newest approval does not verify."""
    CONTENT_MISMATCH = "CONTENT_MISMATCH"
    """The newest approval is of other content."""
    VERIFIED = "VERIFIED"
    """The newest approval verifies, and is of this content."""


class ChainKind:
    """What a chain belongs to."""

    CALLER: Final = "caller"
    """One caller's audit events."""
    AUTHORIZATION: Final = "authorization"
    """The execution audit events of one authorization."""
    POLICY: Final = "policy"
    """The approvals of one version of a policy."""
    APPROVAL_LOG: Final = "approval_log"
    """The public approval log."""


class Code:
    """The cause of a finding. Codes are stable, and more may be added."""

    HASH_MISMATCH: Final = "hash_mismatch"
    """A stated hash differs from a fresh one."""
    SIGNATURE_INVALID: Final = "signature_invalid"
    """A signature does not verify."""
    SIGNATURE_ENCODING: Final = "signature_encoding"
    """A signature is not standard, padded, canonical base64."""
    DUPLICATE_KEY: Final = "duplicate_key"
    """An object names a member twice."""
    AMBIGUOUS_NUMBER: Final = "ambiguous_number"
    """A number is one that the signer cannot have written."""
    KEY_COMPROMISED: Final = "key_compromised"
    """A trust file marks the signing key compromised."""
    KEY_OUTSIDE_WINDOW: Final = "key_outside_window"
    """The signed time is outside the key's window."""
    KEY_ALGORITHM_MISMATCH: Final = "key_algorithm_mismatch"
    """The key under that id is for another algorithm."""
    HYBRID_REQUIRED: Final = "hybrid_required"
    """A Trust Record that must carry both algorithms does not."""
    LEGACY_REFUSED: Final = "legacy_refused"
    """The caller's rules refuse this old generation of Trust Record."""
    ANCHOR_MISMATCH: Final = "anchor_mismatch"
    """The Evidence Anchor differs from the one derived from the signed content."""
    BINDING_MISMATCH: Final = "binding_mismatch"
    """Two parts of one item contradict each other."""
    CHAIN_BROKEN: Final = "chain_broken"
    """A link is not its predecessor's hash."""
    CHAIN_GAP: Final = "chain_gap"
    """A position is missing from a chain."""
    CHAIN_FORK: Final = "chain_fork"
    """Two entries share a position in a chain."""
    CHAIN_START_MISSING: Final = "chain_start_missing"
    """A chain starts neither at its first position nor after a saved head."""
    HEAD_MISMATCH: Final = "head_mismatch"
    """A chain disagrees with a head saved earlier."""
    NONCE_REUSED: Final = "nonce_reused"
    """Two transactions used one authorization nonce."""
    INTENT_MISMATCH: Final = "intent_mismatch"
    """An intent differs from the Trust Record of its transaction."""
    CONFLICTING_RECORDS: Final = "conflicting_records"
    """One transaction has two different records."""
    POLICY_NOT_APPROVED: Final = "policy_not_approved"
    """A policy has no valid approval."""
    POLICY_CONTENT_MISMATCH: Final = "policy_content_mismatch"
    """A policy's content differs from what was approved."""
    TRUST_RECORD_MISSING: Final = "trust_record_missing"
    """A finalized intent has no Trust Record."""
    SCOPE_MISMATCH: Final = "scope_mismatch"
    """An export is of another application or orchestration."""
    PROJECTION_MISMATCH: Final = "projection_mismatch"
    """An exported event differs from the source that its chain entry holds."""
    EXPECTATION_MISMATCH: Final = "expectation_mismatch"
    """The evidence is genuine, but not what the caller expected."""
    UNKNOWN_KEY: Final = "unknown_key"
    """No key was supplied for a signature."""
    UNSIGNED: Final = "unsigned"
    """A signature is absent."""
    UNSUPPORTED_ALGORITHM: Final = "unsupported_algorithm"
    """A signature names an algorithm that is not supported."""
    UNSUPPORTED_VERSION: Final = "unsupported_version"
    """An artifact states a version that is not supported."""
    UNKNOWN_FORMAT: Final = "unknown_format"
    """The JSON is not evidence of a kind that the call takes."""
    MALFORMED_JSON: Final = "malformed_json"
    """The input is not JSON."""
    MALFORMED_RECORD: Final = "malformed_record"
    """An artifact or row lacks something that it needs."""
    LIMIT_EXCEEDED: Final = "limit_exceeded"
    """The input is past a limit."""
    NOTHING_VERIFIED: Final = "nothing_verified"
    """No valid evidence was found."""
    SCOPE_REQUIRED: Final = "scope_required"
    """An orchestration export was met where no scope can be given."""
    FILE_NOT_READ: Final = "file_not_read"
    """A file that may hold evidence was not read, or not to its end."""
    STATUS_UNSIGNED: Final = "status_unsigned"
    """An intent's status is covered by no signature."""
    STATUS_IRREGULAR: Final = "status_irregular"
    """An intent's status is unreadable or abnormal."""
    NO_HYBRID_FORM: Final = "no_hybrid_form"
    """Hybrid signatures were required, and this kind has no hybrid form."""
    HASH_NOT_REPRODUCED: Final = "hash_not_reproduced"
    """A hash that genuine records may also fail could not be reproduced."""
    NOT_CHECKED: Final = "not_checked"
    """Something was left unchecked for want of what checking it needs."""
    LINKS_UNCHECKED: Final = "links_unchecked"
    """The item is part of a chain, whose links only an audit checks."""
    INTENT_OPEN: Final = "intent_open"
    """An intent is neither finalized nor resolved."""
    EMPTY_INPUT: Final = "empty_input"
    """An input held no item."""
    NO_SAVED_HEADS: Final = "no_saved_heads"
    """Without saved heads, removal of the newest rows cannot be seen."""
    RECORD_RESTORED: Final = "record_restored"
    """A Trust Record rebuilt from its tables verifies with members restored that the database lost."""
    LEGACY_BACKFILL: Final = "legacy_backfill"
    """Entries of an export were captured after the fact."""
    REQUEST_UNMATCHED: Final = "request_unmatched"
    """An operator's request lacks its started or its completed receipt."""
    TOOL_OUTCOME_MISSING: Final = "tool_outcome_missing"
    """A tool intent has no outcome."""
    TOOL_INTENT_MISSING: Final = "tool_intent_missing"
    """A tool outcome has no intent."""
    OUTCOME_UNCERTAIN: Final = "outcome_uncertain"
    """No response to a tool call was observed."""
    OBSERVATION_PARTIAL: Final = "observation_partial"
    """A tool's response was recorded in part, or as a digest."""
    REFERENCE_MISSING: Final = "reference_missing"
    """An identifier names nothing in its collection."""
    CONTEXT_MISSING: Final = "context_missing"
    """A model or tool event lacks its role or context."""
    CONTEXT_UNEXPECTED: Final = "context_unexpected"
    """A system event claims a model context."""
    INTENT_MISSING: Final = "intent_missing"
    """A session began, and its transaction has neither an intent nor a Trust Record."""
    STATUS_CONTRADICTED: Final = "status_contradicted"
    """An intent was resolved as not executed, and signed events show that it ran."""
    EVENTS_MISSING: Final = "events_missing"
    """A Trust Record's authorization has no execution event."""
    AUTHORIZATION_REUSED: Final = "authorization_reused"
    """One authorization served two transactions, or was completed in two sessions."""
    EVIDENCE_REMOVED: Final = "evidence_removed"
    """The whole history lacks something that an earlier period had."""
    NOTHING_NEW: Final = "nothing_new"
    """Every valid item was seen in an earlier period."""
    ACCEPTANCE_UNUSED: Final = "acceptance_unused"
    """An acceptance matches no fault."""
    APPROVAL_EXPIRED: Final = "approval_expired"
    """A person's approval had expired when the policy decided."""
    APPROVAL_MISMATCH: Final = "approval_mismatch"
    """A person's approval is for another resource, or its limit does not fit."""
    APPROVAL_MISSING: Final = "approval_missing"
    """The policy relied on a person's approval that the record lacks."""
    AUTHORIZATION_EXPIRED: Final = "authorization_expired"
    """An execution began well after its authorization had expired."""
    BACKDATED: Final = "backdated"
    """A transaction appeared inside a span that an earlier period had already audited."""
    HYBRID_DOWNGRADED: Final = "hybrid_downgraded"
    """Trust Records with one algorithm follow a hybrid one."""
    TRAIL_MISSING: Final = "trail_missing"
    """The whole history lacks a trail that its Trust Records call for."""


class Coverage(_result.Name):
    """How much of a Trust Record its verified signatures cover, in the words of Parmana's SDKs."""

    FULL = "full"
    """It is of version 3, and its `signatures` verify."""
    LEGACY = "legacy"
    """Anything less."""


class FaultStatus:
    """Where a fault stands. Earlier variants need attention sooner."""

    NEW: Final = "new"
    """No earlier period had it."""
    KNOWN: Final = "known"
    """An earlier period had it."""
    PENDING: Final = "pending"
    """The rest of its transaction may come in the next period."""
    ACCEPTED: Final = "accepted"
    """A supplied acceptance covers it."""


class FinalizationMode(_result.Name):
    """How an intent's Trust Record came to be stored."""

    INLINE = "INLINE"
    """By the original request."""
    REPAIRED = "REPAIRED"
    """Rebuilt later from the connector's saved answer."""


class IntentState(_methods.IntentStateMethods):
    """Where an intent stands. No signature covers it."""

    PREPARED = "PREPARED"
    """Stored. The action may or may not have been released."""
    RELEASED = "RELEASED"
    """The connector answered, but no Trust Record was stored."""
    FINALIZED = "FINALIZED"
    """The Trust Record was stored."""
    ERRORED = "ERRORED"
    """The release raised an error. The action may still have run."""
    RESOLVED = "RESOLVED"
    """A person checked the target system and said what happened."""


class Kind:
    """What a piece of evidence is. More kinds may be added."""

    TRUST_RECORD: Final = "trust_record"
    """An Execution Trust Record of any generation."""
    EXECUTION_INTENT: Final = "execution_intent"
    """An Execution Intent."""
    REFUSAL_RECORD: Final = "refusal_record"
    """A Refusal Record."""
    AUDIT_EVENT: Final = "audit_event"
    """A caller or execution audit event."""
    POLICY_APPROVAL: Final = "policy_approval"
    """A policy change approval record."""
    ORCHESTRATION_EXPORT: Final = "orchestration_export"
    """An orchestration export."""
    UNKNOWN: Final = "unknown"
    """Of no known kind."""
    RELEASE: Final = "release"
    """What the gateway sent to an external connector."""
    RECEIPT: Final = "receipt"
    """A receipt for a Trust Record."""
    AUTHORIZATION: Final = "authorization"
    """A signed execution authorization."""
    PERSON_APPROVAL: Final = "person_approval"
    """A person's approval of one action."""


class NextStep(_methods.NextStepMethods):
    """What closes an open intent. Neither step sends the action again."""

    FINALIZE = "finalize"
    """Ask the gateway to finalize it."""
    CHECK_THEN_RESOLVE = "check_then_resolve"
    """Check the target system, then resolve it with a note."""


class Outcome:
    """How a transaction ended."""

    COMPLETED: Final = "completed"
    """Its Trust Record says that it ran and succeeded."""
    FAILED: Final = "failed"
    """Its Trust Record says that it failed, or that the other system declined it."""
    REFUSED: Final = "refused"
    """A policy refused it."""
    UNRECORDED: Final = "unrecorded"
    """Signed events show that it ran, and no valid Trust Record says how it ended."""
    OPEN: Final = "open"
    """Its intent is open, by an unsigned status."""
    RESOLVED: Final = "resolved"
    """A person closed its intent, by an unsigned status."""
    UNKNOWN: Final = "unknown"
    """Nothing here says."""


class Resolution(_result.Name):
    """What a person found in the target system."""

    NOT_EXECUTED = "NOT_EXECUTED"
    """The action did not run."""
    EXECUTED = "EXECUTED"
    """The action ran."""


class Severity(_result.Name):
    """How much a finding matters. Only an error changes the verdict."""

    ERROR = "error"
    """The evidence is not valid."""
    WARNING = "warning"
    """Worth a look."""
    NOTE = "note"
    """A limit of what the result shows."""


class Trail:
    """One of the records that a gateway keeps."""

    TRUST_RECORDS: Final = "trust_records"
    """Trust Records."""
    INTENTS: Final = "intents"
    """Execution Intents."""
    REFUSALS: Final = "refusals"
    """Refusal Records."""
    CALLER_EVENTS: Final = "caller_events"
    """Callers' audit events."""
    EXECUTION_EVENTS: Final = "execution_events"
    """Execution audit events."""
    POLICY_APPROVALS: Final = "policy_approvals"
    """Policy approvals."""


class Verdict(_result.Name):
    """What a check concluded. Later variants outrank earlier ones."""

    VALID = "valid"
    """Every check passed."""
    UNVERIFIABLE = "unverifiable"
    """There is no telling."""
    INVALID = "invalid"
    """Altered, or against the caller's rules."""
