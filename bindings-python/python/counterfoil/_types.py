# Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.
# ruff: noqa: E501, I001, RUF022, RUF100
# fmt: off
"""Every result but Report, and every list of names."""

import dataclasses
from collections.abc import Mapping
from decimal import Decimal

from . import _methods, _result
from ._names import (
    Algorithm,
    AnchorStatus,
    ChainKind,
    Code,
    ControlStatus,
    Coverage,
    FaultStatus,
    FinalizationMode,
    IntentState,
    Kind,
    NextStep,
    Outcome,
    Resolution,
    Severity,
    Trail,
    Verdict,
)

__all__ = [
    "Acceptance",
    "Algorithm",
    "AnchorStatus",
    "AuditFinding",
    "AuditReport",
    "ChainId",
    "ChainKind",
    "Code",
    "Comparison",
    "ControlEntry",
    "ControlResult",
    "ControlStatus",
    "ControlsReport",
    "Counterpart",
    "Counts",
    "Coverage",
    "Decisions",
    "Discrepancy",
    "EvidenceAnchor",
    "ExportReport",
    "Fault",
    "FaultStatus",
    "FinalizationMode",
    "Finding",
    "GovernanceAnchor",
    "Head",
    "Heads",
    "InputDigest",
    "InputStamp",
    "IntentState",
    "IntentStatus",
    "KeyInfo",
    "Kind",
    "Leak",
    "Limits",
    "NextStep",
    "OpenIntent",
    "OptionsUsed",
    "Outcome",
    "PolicyResult",
    "PolicyVersion",
    "Reconciliation",
    "Resolution",
    "ResolvedIntent",
    "RowFilter",
    "Rows",
    "Sample",
    "SampleManifest",
    "SampledItem",
    "Severity",
    "Shown",
    "Signer",
    "Source",
    "Subject",
    "TimeRange",
    "TimelineEntry",
    "TimestampReport",
    "Total",
    "Totals",
    "Trail",
    "TransactionRow",
    "TransactionStory",
    "Verdict",
]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Acceptance(_result.Result):
    """A person's word that one fault has been accounted for. Nobody signs it."""

    id: str
    """The fault's id."""
    by: str
    """The person's name."""
    reason: str
    """Why it was accepted."""
    at: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """When, by the clock of whoever accepted it."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ChainId(_result.Result):
    """Which chain."""

    kind: str
    """What it belongs to."""
    name: str
    """The caller id, authorization id or policy name. Empty for the approval log."""
    version: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """A policy's version."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Comparison(_result.Result):
    """A column's value beside a field's."""

    column: str
    """The statement's column."""
    field: str
    """The row's field."""
    statement: str | None = dataclasses.field(default=None)
    """The cell, as it is written."""
    evidence: str | None = dataclasses.field(default=None)
    """The signed value."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ControlEntry(_result.Result):
    """An exception, or a row that was not tested."""

    id: str
    """32 hex digits, by which it can be accepted as a fault is."""
    business_transaction_ids: tuple[str, ...] = dataclasses.field(metadata={"json": "businessTransactionIds"})
    """Its transactions, oldest first. One that has no id goes by its authorization's."""
    message: str
    """What was found."""
    acceptance: Acceptance | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """Who accepted it, and why."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ControlResult(_result.Result):
    """One control's result."""

    id: str
    """The control's id."""
    title: str
    """What it promises."""
    status: str
    """How it fared."""
    population: int
    """The rows of the period that its `where` does not rule out, but for those that were refused."""
    passed: int
    """Those of them that passed."""
    exceptions: tuple[ControlEntry, ...]
    """What broke it, oldest first."""
    untested: tuple[ControlEntry, ...]
    """The rows that could not be placed or tested, oldest first."""
    remarks: tuple[str, ...]
    """What else a reader must know, such as that a span may reach before the oldest row."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ControlsReport(_methods.ControlsReportMethods, _result.Result):
    """How a file of controls fared."""

    held: bool
    """Every control held."""
    audit_verdict: Verdict = dataclasses.field(metadata={"json": "auditVerdict"})
    """The verdict of the audit. Unless it is `valid`, rows may be missing."""
    controls: tuple[ControlResult, ...]
    """In the order of their file."""
    result_digest: str = dataclasses.field(metadata={"json": "resultDigest"})
    """A SHA-256 that is the same for the same controls, period, evidence and result, wherever the files lie."""
    remarks: tuple[str, ...]
    """The acceptances that match no entry, each in a sentence."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Counterpart(_result.Result):
    """A row that has a discrepancy's key."""

    business_transaction_id: str | None = dataclasses.field(default=None, metadata={"json": "businessTransactionId"})
    """Its id."""
    outcome: str
    """How it ended."""
    verdict: Verdict
    """Its verdict."""
    compared: bool
    """It is completed and valid, and the filter passes it."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Counts(_result.Result):
    """Items by verdict."""

    valid: int
    """Items that passed every check."""
    invalid: int
    """Items that were altered, or are against the rules."""
    unverifiable: int
    """Items of which there is no telling."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Decisions(_result.Result):
    """Decisions, by whether they follow from their policies."""

    agree: int
    """Those that do."""
    differ: int
    """Those that do not, each a `decision_mismatch`."""
    not_checked: int = dataclasses.field(metadata={"json": "notChecked"})
    """Those of which there is no telling."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Discrepancy(_result.Result):
    """A key that does not reconcile."""

    key: str | None = dataclasses.field(default=None)
    """`None` for a row that lacks the field."""
    transactions: tuple[Counterpart, ...]
    """Every row that has the key, even one that was not compared."""
    cells: tuple[str, ...]
    """The statement's cells that hold it, such as `A7`."""
    values: tuple[Comparison, ...]
    """The values that differ. Where one side lacks the key, all those of the other side's first row or line."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class EvidenceAnchor(_result.Result):
    """What ties a Trust Record's policy, its governance status and its connector evidence together."""

    policy_content_hash: str | None = dataclasses.field(default=None, metadata={"json": "policyContentHash", "omits_default": True})
    """The hash of the policy that decided."""
    governance_anchor_status: str | None = dataclasses.field(default=None, metadata={"json": "governanceAnchorStatus", "omits_default": True})
    """How that policy stood against its approval."""
    connector_evidence_hash: str | None = dataclasses.field(default=None, metadata={"json": "connectorEvidenceHash", "omits_default": True})
    """The hash of the first execution's connector evidence."""
    anchor_hash: str = dataclasses.field(metadata={"json": "anchorHash"})
    """The hash of the members above."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Finding(_result.Result):
    """One thing that a check found."""

    code: str
    """The cause."""
    severity: Severity
    """Whether it decides the verdict."""
    path: str
    """A JSON Pointer into the item; empty for the whole item."""
    message: str
    """What failed, the likely cause and what to do."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportReport(_methods.ExportReportMethods, _result.Result):
    """The result of verifying one export. What it says of the export is present only when that verified."""

    verified: bool
    """The same as `valid`, under the name that CarryFrame's procedure gives it."""
    valid: bool
    """Whether the verdict is `valid`."""
    verdict: Verdict
    """What the findings add up to."""
    application_id: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The application, as the export spells it."""
    orchestration_id: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The orchestration, as the export spells it."""
    through_revision: int | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The last revision."""
    event_count: int | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """How many events there are."""
    chain_root: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The hash of the last chain entry. Keep it with `through_revision` as the next review's earlier root."""
    content_digest: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """`sha256:` and the hash of everything but the seal."""
    key_id: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The fingerprint of the key that verified."""
    legacy_backfill_count: int | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """How many entries were captured after the fact."""
    findings: tuple[Finding, ...]
    """What was found. Past 20 errors of one code, one more finding counts the rest."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class GovernanceAnchor(_result.Result):
    """The result of `resolve_governance_anchor`, as a Trust Record holds it."""

    status: AnchorStatus
    """How the policy stands."""
    approval_record_id: str | None = dataclasses.field(default=None, metadata={"json": "approvalRecordId", "omits_default": True})
    """The approval that was consulted."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Head(_result.Result):
    """The newest entry of one chain."""

    kind: str
    """What it belongs to."""
    name: str
    """The caller id, authorization id or policy name. Empty for the approval log."""
    version: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """A policy's version."""
    position: int
    """The entry's position."""
    hash: str
    """The hash by which its successor links to it."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Heads(_methods.HeadsMethods, _result.Result):
    """The heads of all chains, as a passing audit gives them. Keep them where the database's operator cannot
    write."""

    format: str
    chains: tuple[Head, ...]
    """Sorted, each chain once."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class InputStamp(_result.Result):
    """An input's timestamp. It repeats what the stamp states only when the stamp is valid."""

    valid: bool
    """Whether it is of this input, and by an authority that a supplied root vouches for."""
    time: str | None = dataclasses.field(default=None)
    """The stamp's own time."""
    existed_by: str | None = dataclasses.field(default=None, metadata={"json": "existedBy"})
    """That time plus the stamp's accuracy, which is what is compared with a leak."""
    authority: str | None = dataclasses.field(default=None)
    """The subject of the certificate that signed the stamp."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class InputDigest(_result.Result):
    """One input, by which a reader can tell that an audit is of their files."""

    file: str
    """Its name."""
    sha256: str
    """The SHA-256 of its bytes in hex, as `sha256sum` prints it."""
    bytes: int
    """Its size."""
    items: int
    """The items in it, copies included."""
    timestamp: InputStamp | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """Its timestamp, if it has one and roots were supplied."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class IntentStatus(_methods.IntentStatusMethods, _result.Result):
    """An intent's status. Each step gives a new one and clears no member; times are the caller's, as text."""

    state: IntentState = dataclasses.field(default=IntentState.PREPARED)
    """Where the intent stands."""
    released_at: str | None = dataclasses.field(default=None, metadata={"json": "releasedAt", "omits_default": True})
    """When the connector's answer was saved."""
    finalized_at: str | None = dataclasses.field(default=None, metadata={"json": "finalizedAt", "omits_default": True})
    """When the Trust Record was stored."""
    finalization_mode: FinalizationMode | None = dataclasses.field(default=None, metadata={"json": "finalizationMode", "omits_default": True})
    """How it was stored."""
    trust_record_id: str | None = dataclasses.field(default=None, metadata={"json": "trustRecordId", "omits_default": True})
    """Its id."""
    failure_reason: str | None = dataclasses.field(default=None, metadata={"json": "failureReason", "omits_default": True})
    """The error that the release raised."""
    resolution: Resolution | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """What a person said had happened."""
    resolution_note: str | None = dataclasses.field(default=None, metadata={"json": "resolutionNote", "omits_default": True})
    """What they checked."""
    resolved_at: str | None = dataclasses.field(default=None, metadata={"json": "resolvedAt", "omits_default": True})
    """When they said so."""
    resolved_by: str | None = dataclasses.field(default=None, metadata={"json": "resolvedBy", "omits_default": True})
    """Their caller id."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class KeyInfo(_result.Result):
    """One loaded key."""

    key_id: str | None = dataclasses.field(default=None, metadata={"json": "keyId", "omits_default": True})
    """`None` for a key that answers to any id."""
    algorithm: str
    """The key's algorithm."""
    fingerprint: str
    """`sha256:` and the SHA-256 of the key's SPKI DER."""
    valid_from: str | None = dataclasses.field(default=None, metadata={"json": "validFrom", "omits_default": True})
    """The first instant at which trust files accept the key."""
    valid_until: str | None = dataclasses.field(default=None, metadata={"json": "validUntil", "omits_default": True})
    """The first instant at which they no longer do."""
    compromised: bool
    """Whether a trust file voids the key at every date."""
    compromised_from: str | None = dataclasses.field(default=None, metadata={"json": "compromisedFrom", "omits_default": True})
    """The earliest time at which it may have leaked. What is witnessed from before then stands."""
    capabilities: tuple[str, ...] | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The only actions that an approver's key may approve, if it is limited."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Leak(_result.Result):
    """The items that a key signed which may have leaked. Copies count once."""

    witnessed: int
    """Those that are known to have existed before the leak, and so stand."""
    unwitnessed_before: int = dataclasses.field(metadata={"json": "unwitnessedBefore"})
    """Those that are dated before it and have no witness. Each is genuine or backdated, and nothing says which."""
    signed_after: int = dataclasses.field(metadata={"json": "signedAfter"})
    """Those that are dated from the leak on."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Limits(_result.Result):
    """Sizes past which the answer is `limit_exceeded`. A file or stream may hold any number of records."""

    max_record_bytes: int = dataclasses.field(metadata={"json": "maxRecordBytes"})
    """Bytes of UTF-8 in one record or table row: 16 MiB by default."""
    max_export_bytes: int = dataclasses.field(metadata={"json": "maxExportBytes"})
    """Bytes in one orchestration export: 512 MiB by default."""
    max_depth: int = dataclasses.field(metadata={"json": "maxDepth"})
    """Levels of nested objects and arrays, the outermost included: 256 by default."""
    max_unreadable_items: int = dataclasses.field(default=10000, metadata={"json": "maxUnreadableItems"})
    """Items that are not evidence, in one call that reads files: 10,000 by default. Each one past it ends its
    input."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class OptionsUsed(_result.Result):
    """The rules under which an audit ran, from its options and trust files together."""

    require_hybrid: bool = dataclasses.field(metadata={"json": "requireHybrid"})
    """Every Trust Record had to be hybrid."""
    hybrid_required_from: str | None = dataclasses.field(default=None, metadata={"json": "hybridRequiredFrom"})
    """Those from this time on had to be."""
    require_full_coverage: bool = dataclasses.field(metadata={"json": "requireFullCoverage"})
    """Trust Records before version 3 were refused."""
    refuse_legacy_only: bool = dataclasses.field(metadata={"json": "refuseLegacyOnly"})
    """A trust file refused Trust Records that have no `signatures`."""
    expect_kind: str | None = dataclasses.field(default=None, metadata={"json": "expectKind"})
    """The kind that every item had to be."""
    expect_values: Mapping[str, str] = dataclasses.field(metadata={"json": "expectValues"})
    """The JSON that every item had to sign, by pointer."""
    heads_sha256: str | None = dataclasses.field(default=None, metadata={"json": "headsSha256"})
    """The SHA-256 of the saved heads, as `Heads::to_json` writes them."""
    witnesses: tuple[str, ...] = dataclasses.field(default=(), metadata={"omits_default": True})
    """The SHA-256 of each state that was taken as a witness."""
    timestamp_roots: tuple[str, ...] = dataclasses.field(default=(), metadata={"json": "timestampRoots", "omits_default": True})
    """The fingerprint of each certificate that was trusted for timestamps."""
    complete: bool
    """See `AuditOptions::complete`."""
    accept_starts: bool = dataclasses.field(metadata={"json": "acceptStarts"})
    """See `AuditOptions::accept_starts`."""
    allow_unsigned: bool = dataclasses.field(metadata={"json": "allowUnsigned"})
    """See `AuditOptions::allow_unsigned`."""
    fail_on: tuple[str, ...] = dataclasses.field(default=(), metadata={"json": "failOn"})
    """`warning`, or the codes, whose findings were made errors."""
    grace_seconds: int | None = dataclasses.field(default=None, metadata={"json": "graceSeconds"})
    """See `AuditOptions::grace`. `None` when no state was read or saved."""
    limits: Limits
    """The limits."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class PolicyResult(_result.Result):
    """One policy against its latest valid approval."""

    name: str
    """The policy's name."""
    version: str
    """Its version."""
    content_hash: str = dataclasses.field(metadata={"json": "contentHash"})
    """The hash of its content."""
    status: AnchorStatus
    """How it stands."""
    approval_record_id: str | None = dataclasses.field(default=None, metadata={"json": "approvalRecordId", "omits_default": True})
    """The approval with which it was compared."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class PolicyVersion(_result.Result):
    """The policy that decided."""

    name: str
    """Its name."""
    version: str | None = dataclasses.field(default=None)
    """Its version."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Reconciliation(_methods.ReconciliationMethods, _result.Result):
    """How completed, valid rows and the lines of a statement pair up by key."""

    reconciled: bool
    """All four lists are empty."""
    audit_verdict: Verdict = dataclasses.field(metadata={"json": "auditVerdict"})
    """The verdict of the audit. Unless it is `valid`, rows may be missing."""
    matched: int
    """The keys that have one row and one line, which agree."""
    differing: tuple[Discrepancy, ...]
    """Those that have one of each, which differ."""
    only_in_evidence: tuple[Discrepancy, ...] = dataclasses.field(metadata={"json": "onlyInEvidence"})
    """Those that have one row and no line, and each row that has no key."""
    only_in_statement: tuple[Discrepancy, ...] = dataclasses.field(metadata={"json": "onlyInStatement"})
    """Those that have one line and no completed, valid row among the selected."""
    repeated: tuple[Discrepancy, ...]
    """Those that have more than one row, or more than one line."""
    remarks: tuple[str, ...]
    """Sentences on what was not read or not compared, and on a likely cause of the differences."""
    left_out: int = dataclasses.field(metadata={"json": "leftOut"})
    """Rows left out only because a condition met null or a value of another type."""
    unrecorded: int
    """Rows of the period, selected or not, that ran and have no valid Trust Record."""
    seen_before: int = dataclasses.field(metadata={"json": "seenBefore"})
    """Selected rows that an earlier period's audit had already."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class RowFilter(_result.Result):
    """Which rows an answer is about. A row that has no signed time is never left out by time."""

    since: str | None = dataclasses.field(default=None)
    """From this date or time on."""
    until: str | None = dataclasses.field(default=None)
    """Before this date or time."""
    where: tuple[str, ...] = dataclasses.field(default=())
    """Conditions such as `parameters.amount>5000`, which must all hold."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class SampleManifest(_result.Result):
    """A sample. Serialized, it is the manifest, `counterfoil-sample/1`."""

    format: str
    """`counterfoil-sample/1`."""
    seed: str | None = dataclasses.field(default=None)
    """`None` if the transactions were chosen."""
    transactions: tuple[str, ...]
    """Their ids, in the order drawn. One that has none goes by its authorization's."""
    population: int
    """How many rows the filter passed, whatever their verdicts."""
    population_digest: str = dataclasses.field(metadata={"json": "populationDigest"})
    """The SHA-256 of their sorted ids, each followed by a zero byte."""
    filter: RowFilter
    """The filter."""
    left_out: int = dataclasses.field(metadata={"json": "leftOut"})
    """Rows left out only because a condition met null or a value of another type."""
    unrecorded: int
    """Rows of the period, selected or not, that ran and have no valid Trust Record."""
    seen_before: int = dataclasses.field(metadata={"json": "seenBefore"})
    """Selected rows that an earlier period's audit had already."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class SampledItem(_result.Result):
    """An item of a sampled transaction, or a policy approval."""

    transaction: int | None = dataclasses.field(default=None)
    """Its transaction's position in the sample. `None` for a policy approval."""
    json: str
    """The item as one line of JSON. A table's valid row is in the API's form."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Signer(_result.Result):
    """A key that verified a signature."""

    key_id: str = dataclasses.field(metadata={"json": "keyId"})
    """The id that the signature names. It is not signed, so rely on the fingerprint."""
    algorithm: str
    """The key's algorithm."""
    fingerprint: str
    """`sha256:` and the SHA-256 of the key's SPKI DER."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Source(_result.Result):
    """Where an item was read."""

    file: str
    """The name of the input."""
    line: int
    """The line on which the item starts, from 1."""
    index: int | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The item's position in its array or list, from 0."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class AuditFinding(Finding):
    """A `Finding`, whose members it has, with the items that it concerns."""

    sources: tuple[Source, ...]
    """Every item concerned; for a note, the first ten."""
    source_count: int = dataclasses.field(default=0, metadata={"json": "sourceCount"})
    """How many items it concerns, those beyond `sources` included. It is 0 in a report from before it was counted."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Fault(_result.Result):
    """One thing that somebody must explain."""

    id: str
    """32 hex digits, the same whatever the files' names, order or framing, and in later periods."""
    code: str
    """The cause, as in its first finding."""
    severity: Severity
    """An accepted or pending fault is a warning."""
    status: str
    """Where it stands."""
    message: str
    """What failed, the likely cause and what to do."""
    business_transaction_id: str | None = dataclasses.field(default=None, metadata={"json": "businessTransactionId", "omits_default": True})
    """Its transaction. Of an item that is not valid, this is only a claim, as are the chain and the time."""
    chain: ChainId | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """Its chain."""
    time: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The signed time of the item that shows it."""
    sources: tuple[Source, ...]
    """The items that it concerns in this input, or else where an earlier period first read them."""
    acceptance: Acceptance | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """Who accepted it, and why."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class OpenIntent(_result.Result):
    """An intent that is neither finalized nor resolved."""

    business_transaction_id: str = dataclasses.field(metadata={"json": "businessTransactionId"})
    """The transaction to look for in the target system."""
    state: IntentState | None = dataclasses.field(default=None)
    """Its unsigned state. `None` when it came with neither a status nor a Trust Record."""
    next_step: NextStep = dataclasses.field(metadata={"json": "nextStep"})
    """What closes it."""
    request: str
    """The request to the gateway that does so. It never sends the action again."""
    action: str | None = dataclasses.field(default=None)
    """The action that may have run."""
    target: str | None = dataclasses.field(default=None)
    """Its target."""
    created_at: str | None = dataclasses.field(default=None, metadata={"json": "createdAt"})
    """When the intent was signed."""
    failure_reason: str | None = dataclasses.field(default=None, metadata={"json": "failureReason"})
    """The unsigned reason of an error."""
    verdict: Verdict
    """The intent's own verdict. An audit lists only valid ones; a query lists all."""
    source: Source
    """Where it was read. One that only a state knows has no action or target, and the file `(an earlier period)`."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ResolvedIntent(_result.Result):
    """An intent that a person closed. What they said is unsigned: a trail, not evidence."""

    business_transaction_id: str = dataclasses.field(metadata={"json": "businessTransactionId"})
    """Its transaction."""
    action: str | None = dataclasses.field(default=None)
    """The signed action."""
    target: str | None = dataclasses.field(default=None)
    """The signed target."""
    resolution: Resolution | None = dataclasses.field(default=None)
    """What the person said had happened."""
    resolution_note: str | None = dataclasses.field(default=None, metadata={"json": "resolutionNote"})
    """What they said they had checked."""
    resolved_by: str | None = dataclasses.field(default=None, metadata={"json": "resolvedBy"})
    """Their caller id."""
    resolved_at: str | None = dataclasses.field(default=None, metadata={"json": "resolvedAt"})
    """When they said so."""
    source: Source
    """Where it was read."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Subject(_result.Result):
    """What valid evidence is about, from its signed content alone. A member is absent where the kind has none."""

    business_transaction_id: str | None = dataclasses.field(default=None, metadata={"json": "businessTransactionId", "omits_default": True})
    """The transaction's id."""
    action: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The action asked for."""
    target: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """What the action was aimed at."""
    outcome: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The last execution's status, a refusal's decision or an audit event's type."""
    time: str | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The signed time, as the signer wrote it."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class TimeRange(_result.Result):
    """The first and last of some times, in UTC."""

    first: str
    """The earliest."""
    last: str
    """The latest."""


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class AuditReport(_methods.AuditReportMethods, _result.Result):
    """What an audit found, with all that ties it to its inputs."""

    format: str
    """`counterfoil-audit/1`."""
    tool_version: str = dataclasses.field(metadata={"json": "toolVersion"})
    """The version of Counterfoil that made it."""
    valid: bool
    """Whether the verdict is `valid`."""
    verdict: Verdict
    """What the findings add up to."""
    counts: Counts
    """The items by their own verdicts. Valid items with the same signed content count as one."""
    counts_by_kind: Mapping[str, Counts] = dataclasses.field(metadata={"json": "countsByKind"})
    """The same, for each kind met."""
    copies: int
    """Valid items left out of the counts because they repeat another."""
    decisions: Decisions = dataclasses.field(default_factory=lambda: _result.read(Decisions, "{\"agree\":0,\"differ\":0,\"notChecked\":0}"))
    """The decisions of Trust Records and refusals, made again. None is counted unless policies were supplied."""
    leak: Leak | None = dataclasses.field(default=None, metadata={"omits_default": True})
    """The items of keys that may have leaked. `None` unless a key has a `compromisedFrom`."""
    seen_before: int = dataclasses.field(default=0, metadata={"json": "seenBefore"})
    """Valid items that an earlier period had. They are in the counts."""
    missing_trails: tuple[str, ...] = dataclasses.field(default=(), metadata={"json": "missingTrails"})
    """The trails of which the input had no item."""
    lookups: Mapping[str, int] = dataclasses.field(default_factory=lambda: _result.read(Mapping[str, int], "{}"))
    """The sessions in which the gateway looked a fact up, by action. They need no intent or Trust Record."""
    chains_checked: int = dataclasses.field(metadata={"json": "chainsChecked"})
    """The chains in the input."""
    chains_carried_forward: int = dataclasses.field(metadata={"json": "chainsCarriedForward"})
    """The chains that have a saved head and are absent from the input."""
    signed_times: TimeRange | None = dataclasses.field(default=None, metadata={"json": "signedTimes"})
    """The earliest and latest signed times of the valid items."""
    transaction_times: TimeRange | None = dataclasses.field(default=None, metadata={"json": "transactionTimes"})
    """The same, of the Trust Records, intents, refusals and execution events alone: the period audited."""
    findings: tuple[AuditFinding, ...]
    """Errors first, then warnings, then notes."""
    faults: tuple[Fault, ...] = dataclasses.field(default=())
    """What somebody must explain: the new faults, then the known, pending and accepted ones."""
    cleared: tuple[Fault, ...] = dataclasses.field(default=())
    """The faults of earlier periods that this input has put right."""
    open_intents: tuple[OpenIntent, ...] = dataclasses.field(metadata={"json": "openIntents"})
    """The intents that are neither finalized nor resolved, oldest first."""
    resolved_intents: tuple[ResolvedIntent, ...] = dataclasses.field(metadata={"json": "resolvedIntents"})
    """The intents that a person closed, in words that nobody signs, oldest first."""
    policies: tuple[PolicyResult, ...]
    """How each supplied policy stands."""
    heads: Heads | None = dataclasses.field(default=None)
    """The heads to keep for the next audit. `None` unless this one passed, and with a state unless asked for."""
    previous_state_sha256: str | None = dataclasses.field(default=None, metadata={"json": "previousStateSha256"})
    """The SHA-256 of the state that was read, as `sha256sum` prints it."""
    state_sha256: str | None = dataclasses.field(default=None, metadata={"json": "stateSha256"})
    """The SHA-256 of the state to save."""
    inputs: tuple[InputDigest, ...]
    """What was read, in order."""
    skipped: tuple[str, ...]
    """Files that the caller found and chose not to read."""
    keys: tuple[KeyInfo, ...]
    """The keys supplied."""
    approver_keys: Mapping[str, tuple[KeyInfo, ...]] = dataclasses.field(metadata={"json": "approverKeys"})
    """The approvers' keys supplied, by approver."""
    signers: tuple[Signer, ...]
    """The keys that verified the valid items."""
    approvers: tuple[str, ...] = dataclasses.field(default=())
    """The ids of the people whose signatures on approvals verified, in valid items."""
    options: OptionsUsed
    """The rules in force."""
    config_sha256: str | None = dataclasses.field(default=None, metadata={"json": "configSha256", "omits_default": True})
    """The SHA-256 of the file that gave the command its flags."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class TimelineEntry(_result.Result):
    """One valid item of a transaction."""

    time: str | None = dataclasses.field(default=None)
    """Its signed time, in UTC."""
    kind: str
    """What it is."""
    shows: str
    """What it shows, in a few words."""
    source: Source
    """Where it was read."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class TimestampReport(_methods.TimestampReportMethods, _result.Result):
    """The result of checking a timestamp. It repeats what the stamp states only when the stamp is valid."""

    valid: bool
    """Whether the verdict is `valid`."""
    verdict: Verdict
    """What the findings add up to."""
    time: str | None = dataclasses.field(default=None)
    """The stamp's own time."""
    existed_by: str | None = dataclasses.field(default=None, metadata={"json": "existedBy"})
    """The time to rely on: the stamp's own plus its accuracy, or plus a minute if it states none."""
    accuracy_stated: bool = dataclasses.field(metadata={"json": "accuracyStated"})
    """Whether the stamp states its accuracy."""
    authority: str | None = dataclasses.field(default=None)
    """The subject of the certificate that signed the stamp."""
    policy: str | None = dataclasses.field(default=None)
    """The object identifier of the authority's policy."""
    root: str | None = dataclasses.field(default=None)
    """`sha256:` and the SHA-256 of the trusted certificate that vouches for the authority."""
    findings: tuple[Finding, ...]
    """Why the stamp is not valid, or what was not checked."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Total(_result.Result):
    """The rows that agree in every grouping field."""

    group: Mapping[str, _result.Json]
    """Their value in each of those fields."""
    count: int
    """How many they are."""
    sums: Mapping[str, Decimal]
    """Each summed field's sum, as exact decimal text."""
    not_numbers: Mapping[str, int] = dataclasses.field(metadata={"json": "notNumbers"})
    """For each summed field, the rows whose value is not a number, and so is not in the sum."""
    outcomes_unsigned: int = dataclasses.field(metadata={"json": "outcomesUnsigned"})
    """The rows whose outcome rests on an unsigned status."""
    approvals_unchecked: int = dataclasses.field(metadata={"json": "approvalsUnchecked"})
    """The rows that name an approver whose signature was not verified."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Totals(_result.Result):
    """Counts and exact sums by group."""

    grouped_by: tuple[str, ...] = dataclasses.field(metadata={"json": "groupedBy"})
    """The grouping fields: those asked for, then those that a sum needs."""
    summed: tuple[str, ...]
    """The summed fields."""
    totals: tuple[Total, ...]
    """One for each group, in the order of their values' JSON."""
    audit_verdict: Verdict = dataclasses.field(metadata={"json": "auditVerdict"})
    """The verdict of the audit. Unless it is `valid`, rows may be missing."""
    left_out: int = dataclasses.field(metadata={"json": "leftOut"})
    """Rows left out only because a condition met null or a value of another type."""
    unrecorded: int
    """Rows of the period, selected or not, that ran and have no valid Trust Record."""
    seen_before: int = dataclasses.field(metadata={"json": "seenBefore"})
    """Selected rows that an earlier period's audit had already."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class TransactionRow(_result.Result):
    """One transaction. A member is `None` where nothing valid and signed says."""

    business_transaction_id: str | None = dataclasses.field(default=None, metadata={"json": "businessTransactionId"})
    """Its id. It is only a claim if no item of it is valid, and early execution events name none."""
    time: str | None = dataclasses.field(default=None)
    """The time of the decision, else of the intent, else of the earliest event, in UTC."""
    caller: str | None = dataclasses.field(default=None)
    """Who asked."""
    action: str | None = dataclasses.field(default=None)
    """What they asked for. A refusal does not say."""
    target: str | None = dataclasses.field(default=None)
    """What the action was aimed at."""
    parameters: _result.Json = dataclasses.field(default=None)
    """The request's parameters."""
    policy: PolicyVersion | None = dataclasses.field(default=None)
    """The policy that decided."""
    reason: str | None = dataclasses.field(default=None)
    """The reason that it gave."""
    reperformed: bool | None = dataclasses.field(default=None)
    """Whether the decision follows from its policy and signed signals. `None` if it could not be made again."""
    outcome: str
    """How it ended."""
    outcome_unsigned: bool = dataclasses.field(metadata={"json": "outcomeUnsigned"})
    """The outcome is `open` or `resolved`, and so rests on a status that nobody signs."""
    approved_by: tuple[str, ...] = dataclasses.field(metadata={"json": "approvedBy"})
    """Those whose approvals the policy reads, or without the policy, whose `approvalArtifact` fits the request."""
    approval_checked: bool = dataclasses.field(metadata={"json": "approvalChecked"})
    """There is an approver, and every approver's signature verified."""
    response: _result.Json = dataclasses.field(default=None)
    """The metadata of the other system's answer."""
    authorization_id: str | None = dataclasses.field(default=None, metadata={"json": "authorizationId"})
    """The gateway's authorization of it."""
    seen_before: bool = dataclasses.field(metadata={"json": "seenBefore"})
    """An earlier period's audit had it already."""
    verdict: Verdict
    """`valid` unless an error touches it, accepted or not."""
    faults: tuple[str, ...]
    """The faults that touch it."""


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Rows(_methods.RowsMethods[TransactionRow], _result.Result):
    """The rows that a filter passes."""

    rows: tuple[TransactionRow, ...]
    """Oldest first. Those with no signed time come last."""
    audit_verdict: Verdict = dataclasses.field(metadata={"json": "auditVerdict"})
    """The verdict of the audit. Unless it is `valid`, rows may be missing."""
    left_out: int = dataclasses.field(metadata={"json": "leftOut"})
    """Rows left out only because a condition met null or a value of another type."""
    unrecorded: int
    """Rows of the period, selected or not, that ran and have no valid Trust Record."""
    seen_before: int = dataclasses.field(metadata={"json": "seenBefore"})
    """Selected rows that an earlier period's audit had already."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Sample(_result.Result):
    """Some transactions, drawn or chosen. The counts are of the population."""

    manifest: SampleManifest
    """What lets anyone redo the draw."""
    rows: tuple[TransactionRow, ...]
    """Their rows, in the manifest's order."""
    items: tuple[SampledItem, ...] | None = dataclasses.field(default=None)
    """Their items, valid or not. `None` unless the call was given the evidence."""
    audit_verdict: Verdict = dataclasses.field(metadata={"json": "auditVerdict"})
    """The verdict of the audit. Unless it is `valid`, rows may be missing."""
    left_out: int = dataclasses.field(metadata={"json": "leftOut"})
    """Rows left out only because a condition met null or a value of another type."""
    unrecorded: int
    """Rows of the period, selected or not, that ran and have no valid Trust Record."""
    seen_before: int = dataclasses.field(metadata={"json": "seenBefore"})
    """Selected rows that an earlier period's audit had already."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class TransactionStory(_result.Result):
    """A transaction's row, with its faults in full, its story and its timeline."""

    business_transaction_id: str | None = dataclasses.field(default=None, metadata={"json": "businessTransactionId"})
    """Its id. It is only a claim if no item of it is valid, and early execution events name none."""
    time: str | None = dataclasses.field(default=None)
    """The time of the decision, else of the intent, else of the earliest event, in UTC."""
    caller: str | None = dataclasses.field(default=None)
    """Who asked."""
    action: str | None = dataclasses.field(default=None)
    """What they asked for. A refusal does not say."""
    target: str | None = dataclasses.field(default=None)
    """What the action was aimed at."""
    parameters: _result.Json = dataclasses.field(default=None)
    """The request's parameters."""
    policy: PolicyVersion | None = dataclasses.field(default=None)
    """The policy that decided."""
    reason: str | None = dataclasses.field(default=None)
    """The reason that it gave."""
    reperformed: bool | None = dataclasses.field(default=None)
    """Whether the decision follows from its policy and signed signals. `None` if it could not be made again."""
    outcome: str
    """How it ended."""
    outcome_unsigned: bool = dataclasses.field(metadata={"json": "outcomeUnsigned"})
    """The outcome is `open` or `resolved`, and so rests on a status that nobody signs."""
    approved_by: tuple[str, ...] = dataclasses.field(metadata={"json": "approvedBy"})
    """Those whose approvals the policy reads, or without the policy, whose `approvalArtifact` fits the request."""
    approval_checked: bool = dataclasses.field(metadata={"json": "approvalChecked"})
    """There is an approver, and every approver's signature verified."""
    response: _result.Json = dataclasses.field(default=None)
    """The metadata of the other system's answer."""
    authorization_id: str | None = dataclasses.field(default=None, metadata={"json": "authorizationId"})
    """The gateway's authorization of it."""
    seen_before: bool = dataclasses.field(metadata={"json": "seenBefore"})
    """An earlier period's audit had it already."""
    verdict: Verdict
    """`valid` unless an error touches it, accepted or not."""
    faults: tuple[Fault, ...]
    """The faults that touch it."""
    story: str
    """Plain sentences, a paragraph on each line. Text from the evidence is in quotes, with hidden characters
    spelled out."""
    timeline: tuple[TimelineEntry, ...]
    """Its valid items, by signed time."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Shown(_result.Result):
    """One transaction in full. The counts are of it alone."""

    transaction: TransactionStory
    """Its row, story, timeline and faults."""
    audit_verdict: Verdict = dataclasses.field(metadata={"json": "auditVerdict"})
    """The verdict of the audit. Unless it is `valid`, rows may be missing."""
    left_out: int = dataclasses.field(metadata={"json": "leftOut"})
    """Rows left out only because a condition met null or a value of another type."""
    unrecorded: int
    """Rows of the period, selected or not, that ran and have no valid Trust Record."""
    seen_before: int = dataclasses.field(metadata={"json": "seenBefore"})
    """Selected rows that an earlier period's audit had already."""
