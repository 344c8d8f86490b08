"""The names that results use. Closed sets are enums; sets that will grow are plain strings with constants."""

from enum import Enum
from typing import Final

from . import _native


class _Name(str, Enum):
    """Prints as its value on every Python, as 3.11's StrEnum does."""

    def __str__(self) -> str:
        return str.__str__(self)


class Verdict(_Name):
    """What a check concluded: valid; no telling; or altered, or against your rules."""

    VALID = "valid"
    UNVERIFIABLE = "unverifiable"
    INVALID = "invalid"


class Severity(_Name):
    """How much a finding matters. Only an error changes the verdict."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class IntentState(_Name):
    """Where an intent stands. No signature covers it."""

    PREPARED = "PREPARED"
    RELEASED = "RELEASED"
    FINALIZED = "FINALIZED"
    ERRORED = "ERRORED"
    RESOLVED = "RESOLVED"

    @property
    def is_open(self) -> bool:
        """Whether the intent is neither finalized nor resolved."""
        return _native.next_step(self, False) is not None

    def can_become(self, other: str) -> bool:
        """Whether Parmana's storage allows this change of state."""
        return _native.can_become(self, other)


class Resolution(_Name):
    """What a person found in the target system."""

    NOT_EXECUTED = "NOT_EXECUTED"
    EXECUTED = "EXECUTED"


class FinalizationMode(_Name):
    """How an intent's Trust Record came to be stored."""

    INLINE = "INLINE"
    REPAIRED = "REPAIRED"


class NextStep(_Name):
    """What closes an open intent. Neither step sends the action again."""

    FINALIZE = "finalize"
    CHECK_THEN_RESOLVE = "check_then_resolve"

    @property
    def advice(self) -> str:
        """The step in words, for an operator."""
        return _native.advice(self)


class AnchorStatus(_Name):
    """How a policy stands against its newest approval."""

    NO_APPROVAL_RECORD = "NO_APPROVAL_RECORD"
    SIGNATURE_INVALID = "SIGNATURE_INVALID"
    CONTENT_MISMATCH = "CONTENT_MISMATCH"
    VERIFIED = "VERIFIED"


class Kind:
    """What a piece of evidence is."""

    TRUST_RECORD: Final = "trust_record"
    EXECUTION_INTENT: Final = "execution_intent"
    REFUSAL_RECORD: Final = "refusal_record"
    AUDIT_EVENT: Final = "audit_event"
    POLICY_APPROVAL: Final = "policy_approval"
    ORCHESTRATION_EXPORT: Final = "orchestration_export"
    UNKNOWN: Final = "unknown"


class Algorithm:
    """Signature algorithms, as the wire names them."""

    ED25519: Final = "ed25519"
    ML_DSA_65: Final = "dilithium3"


class ChainKind:
    """What a chain belongs to."""

    CALLER: Final = "caller"
    AUTHORIZATION: Final = "authorization"
    POLICY: Final = "policy"
    APPROVAL_LOG: Final = "approval_log"


class Code:
    """The causes of findings."""

    HASH_MISMATCH: Final = "hash_mismatch"
    SIGNATURE_INVALID: Final = "signature_invalid"
    SIGNATURE_ENCODING: Final = "signature_encoding"
    DUPLICATE_KEY: Final = "duplicate_key"
    AMBIGUOUS_NUMBER: Final = "ambiguous_number"
    KEY_COMPROMISED: Final = "key_compromised"
    KEY_OUTSIDE_WINDOW: Final = "key_outside_window"
    KEY_ALGORITHM_MISMATCH: Final = "key_algorithm_mismatch"
    HYBRID_REQUIRED: Final = "hybrid_required"
    LEGACY_REFUSED: Final = "legacy_refused"
    ANCHOR_MISMATCH: Final = "anchor_mismatch"
    BINDING_MISMATCH: Final = "binding_mismatch"
    CHAIN_BROKEN: Final = "chain_broken"
    CHAIN_GAP: Final = "chain_gap"
    CHAIN_FORK: Final = "chain_fork"
    CHAIN_START_MISSING: Final = "chain_start_missing"
    HEAD_MISMATCH: Final = "head_mismatch"
    NONCE_REUSED: Final = "nonce_reused"
    INTENT_MISMATCH: Final = "intent_mismatch"
    CONFLICTING_RECORDS: Final = "conflicting_records"
    POLICY_NOT_APPROVED: Final = "policy_not_approved"
    POLICY_CONTENT_MISMATCH: Final = "policy_content_mismatch"
    TRUST_RECORD_MISSING: Final = "trust_record_missing"
    SCOPE_MISMATCH: Final = "scope_mismatch"
    PROJECTION_MISMATCH: Final = "projection_mismatch"
    EXPECTATION_MISMATCH: Final = "expectation_mismatch"
    UNKNOWN_KEY: Final = "unknown_key"
    UNSIGNED: Final = "unsigned"
    UNSUPPORTED_ALGORITHM: Final = "unsupported_algorithm"
    UNSUPPORTED_VERSION: Final = "unsupported_version"
    UNKNOWN_FORMAT: Final = "unknown_format"
    MALFORMED_JSON: Final = "malformed_json"
    MALFORMED_RECORD: Final = "malformed_record"
    LIMIT_EXCEEDED: Final = "limit_exceeded"
    NOTHING_VERIFIED: Final = "nothing_verified"
    SCOPE_REQUIRED: Final = "scope_required"
    STATUS_UNSIGNED: Final = "status_unsigned"
    STATUS_IRREGULAR: Final = "status_irregular"
    NO_HYBRID_FORM: Final = "no_hybrid_form"
    HASH_NOT_REPRODUCED: Final = "hash_not_reproduced"
    NOT_CHECKED: Final = "not_checked"
    LINKS_UNCHECKED: Final = "links_unchecked"
    INTENT_OPEN: Final = "intent_open"
    EMPTY_INPUT: Final = "empty_input"
    NO_SAVED_HEADS: Final = "no_saved_heads"
    LEGACY_BACKFILL: Final = "legacy_backfill"
    REQUEST_UNMATCHED: Final = "request_unmatched"
    TOOL_OUTCOME_MISSING: Final = "tool_outcome_missing"
    TOOL_INTENT_MISSING: Final = "tool_intent_missing"
    OUTCOME_UNCERTAIN: Final = "outcome_uncertain"
    OBSERVATION_PARTIAL: Final = "observation_partial"
    REFERENCE_MISSING: Final = "reference_missing"
    CONTEXT_MISSING: Final = "context_missing"
    CONTEXT_UNEXPECTED: Final = "context_unexpected"
