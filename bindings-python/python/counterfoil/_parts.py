"""The parts of reports, and the results of the small calls."""

from dataclasses import dataclass

from ._names import AnchorStatus, Severity
from ._result import Result


@dataclass(frozen=True, kw_only=True)
class Finding(Result):
    """One thing that a check found. `code` is one of `Code`, and `path` a JSON Pointer into the item."""

    code: str
    severity: Severity
    path: str
    message: str


@dataclass(frozen=True, kw_only=True)
class Signer(Result):
    """A key that verified a signature. The id is not signed, so rely on the fingerprint."""

    key_id: str
    algorithm: str
    fingerprint: str


@dataclass(frozen=True, kw_only=True)
class Subject(Result):
    """What valid evidence is about, from its signed content alone."""

    business_transaction_id: str | None
    action: str | None
    target: str | None
    outcome: str | None
    time: str | None


@dataclass(frozen=True, kw_only=True)
class Source(Result):
    """Where an item was read. In an audit, `file` is the position in the list passed, from "0"."""

    file: str
    line: int
    index: int | None


@dataclass(frozen=True, kw_only=True)
class KeyInfo(Result):
    """One loaded key. Without an id, it answers to any."""

    key_id: str | None
    algorithm: str
    fingerprint: str
    valid_from: str | None
    valid_until: str | None
    compromised: bool


@dataclass(frozen=True, kw_only=True)
class EvidenceAnchor(Result):
    """What ties a Trust Record to its policy, that policy's approval and the connector's evidence."""

    policy_content_hash: str | None
    governance_anchor_status: str | None
    connector_evidence_hash: str | None
    anchor_hash: str


@dataclass(frozen=True, kw_only=True)
class GovernanceAnchor(Result):
    """How a policy stands against its newest approval."""

    status: AnchorStatus
    approval_record_id: str | None
