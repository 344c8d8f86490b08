# Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.
# fmt: off
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, TypedDict, type_check_only

from ._arguments import Expect, _PublicKeys, _Text
from ._audit import Policy
from ._types import Heads

@type_check_only
class Limits(TypedDict, total=False):
    # Bytes in one record or table row.
    max_record_bytes: int
    # Bytes in one orchestration export.
    max_export_bytes: int
    # Levels of nested objects and arrays.
    max_depth: int
    # Items in one call that are not evidence.
    max_unreadable_items: int

@type_check_only
class Options(Limits, total=False):
    # Check the evidence inside a Trust Record. By default a verifier does, and a function for one kind does not.
    deep: bool
    # A Trust Record needs both Ed25519 and ML-DSA-65.
    require_hybrid: bool
    # Trust Records from this time on must be hybrid.
    hybrid_required_from: str | date | None
    # Refuse Trust Records before version 3.
    require_full_coverage: bool
    # What the evidence must be about.
    expect: Expect | None
    # Each approver's keys, by approver id. Any implies `deep`.
    approver_keys: Mapping[str, _PublicKeys] | _Text | Sequence[object] | None
    # States that you saved before a key's `compromisedFrom`.
    witnesses: Iterable[_Text] | None
    # The certificates that you trust for timestamps.
    timestamp_roots: _Text | None
    # Threads for calls that take many items. One by default.
    threads: int
    # Policies by which to make each decision again and judge its approvals. Any implies `deep`.
    policies: Iterable[Policy] | _Text | None
    # `warning`, or codes, whose findings are to be errors.
    fail_on: Iterable[str] | None

@type_check_only
class ChainAuditOptions(Limits, total=False):
    # `warning`, or codes, whose findings are to be errors.
    fail_on: Iterable[str] | None
    # The state, or the heads, that the period before saved.
    state: Heads | _Text | Mapping[str, Any] | Sequence[object] | None
    # What `audit_part` gave for other inputs, to audit with these.
    parts: Iterable[_Text] | None
    # The timestamps of the first inputs, in order.
    stamps: Iterable[_Text] | None
    # Give the report a `state` for the next period.
    save_state: bool
    # An incomplete transaction this near to the newest item is pending. Ten minutes by default.
    grace: timedelta | None
    # A file of accepted faults, which are only warnings.
    accepted: _Text | Mapping[str, Any] | None
    # Give heads even though a state is read or saved.
    keep_heads: bool
    # The heads of an earlier audit. They catch a removed tail.
    heads: Heads | _Text | Mapping[str, Any] | Sequence[object] | None
    # The input is the whole history.
    complete: bool
    # A chain's missing start is only a warning.
    accept_starts: bool
    # Unsigned audit events from before signing began are only warnings.
    allow_unsigned: bool
    # Policies to compare with their latest approvals, and by which to make each decision again.
    policies: Iterable[Policy] | _Text | None

@type_check_only
class AuditOptions(Limits, total=False):
    # Check the evidence inside a Trust Record. By default a verifier does, and a function for one kind does not.
    deep: bool
    # A Trust Record needs both Ed25519 and ML-DSA-65.
    require_hybrid: bool
    # Trust Records from this time on must be hybrid.
    hybrid_required_from: str | date | None
    # Refuse Trust Records before version 3.
    require_full_coverage: bool
    # What the evidence must be about.
    expect: Expect | None
    # Each approver's keys, by approver id. Any implies `deep`.
    approver_keys: Mapping[str, _PublicKeys] | _Text | Sequence[object] | None
    # States that you saved before a key's `compromisedFrom`.
    witnesses: Iterable[_Text] | None
    # The certificates that you trust for timestamps.
    timestamp_roots: _Text | None
    # Threads for calls that take many items. One by default.
    threads: int
    # `warning`, or codes, whose findings are to be errors.
    fail_on: Iterable[str] | None
    # The state, or the heads, that the period before saved.
    state: Heads | _Text | Mapping[str, Any] | Sequence[object] | None
    # What `audit_part` gave for other inputs, to audit with these.
    parts: Iterable[_Text] | None
    # The timestamps of the first inputs, in order.
    stamps: Iterable[_Text] | None
    # Give the report a `state` for the next period.
    save_state: bool
    # An incomplete transaction this near to the newest item is pending. Ten minutes by default.
    grace: timedelta | None
    # A file of accepted faults, which are only warnings.
    accepted: _Text | Mapping[str, Any] | None
    # Give heads even though a state is read or saved.
    keep_heads: bool
    # The heads of an earlier audit. They catch a removed tail.
    heads: Heads | _Text | Mapping[str, Any] | Sequence[object] | None
    # The input is the whole history.
    complete: bool
    # A chain's missing start is only a warning.
    accept_starts: bool
    # Unsigned audit events from before signing began are only warnings.
    allow_unsigned: bool
    # Policies to compare with their latest approvals, and by which to make each decision again.
    policies: Iterable[Policy] | _Text | None

@type_check_only
class ExportOptions(Limits, total=False):
    # The fingerprint that the key must have.
    fingerprint: str | None
    # The root of an earlier export, which this one must continue.
    earlier_root: tuple[int, str] | str | None
