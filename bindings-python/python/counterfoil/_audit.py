"""The result of an audit, and what an audit takes beside evidence."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from . import _native
from ._names import AnchorStatus, IntentState, NextStep, Resolution, Verdict
from ._parts import Finding, KeyInfo, Signer, Source
from ._result import Result, from_json


class Policy(NamedTuple):
    """One version of a policy. `content` is its policy.json: bytes, text or a dict."""

    name: str
    version: str
    content: object


@dataclass(frozen=True, kw_only=True)
class Head(Result):
    """The newest entry of one chain. `kind` is one of `ChainKind`."""

    kind: str
    name: str
    version: str | None
    position: int
    hash: str


@dataclass(frozen=True, kw_only=True)
class Heads(Result):
    """The heads of all chains. Keep them where the database's operator cannot write."""

    format: str
    chains: tuple[Head, ...]

    @staticmethod
    def parse(saved: object) -> "Heads":
        """Reads what `to_json` wrote: bytes, text or a dict."""
        heads: Heads = from_json(Heads, _native.heads_json(saved))
        return heads

    def to_json(self) -> str:
        """The versioned file to keep, which the command line also reads."""
        return _native.heads_json(self)


@dataclass(frozen=True, kw_only=True)
class Counts(Result):
    """Items by verdict. Valid items with the same signed content count as one."""

    valid: int
    invalid: int
    unverifiable: int


@dataclass(frozen=True, kw_only=True)
class TimeRange(Result):
    """The first and last of some times, in UTC."""

    first: str
    last: str


@dataclass(frozen=True, kw_only=True)
class AuditFinding(Finding):
    """A finding, with the items that it concerns."""

    sources: tuple[Source, ...]


@dataclass(frozen=True, kw_only=True)
class OpenIntent(Result):
    """An intent that is neither finalized nor resolved. `request` is the API call of its next step."""

    _prints_null = True

    business_transaction_id: str
    state: IntentState | None
    next_step: NextStep
    request: str
    action: str | None
    target: str | None
    created_at: str | None
    failure_reason: str | None
    verdict: Verdict
    source: Source


@dataclass(frozen=True, kw_only=True)
class ResolvedIntent(Result):
    """An intent that a person closed with an unsigned statement."""

    _prints_null = True

    business_transaction_id: str
    action: str | None
    target: str | None
    resolution: Resolution | None
    resolution_note: str | None
    resolved_by: str | None
    resolved_at: str | None
    source: Source


@dataclass(frozen=True, kw_only=True)
class PolicyResult(Result):
    """One policy against its latest valid approval."""

    name: str
    version: str
    content_hash: str
    status: AnchorStatus
    approval_record_id: str | None


@dataclass(frozen=True, kw_only=True)
class InputDigest(Result):
    """One input, by which a reader can tell that an audit is of their files."""

    file: str
    sha256: str
    bytes: int
    items: int


@dataclass(frozen=True, kw_only=True)
class Limits(Result):
    """The limits under which an audit ran."""

    max_record_bytes: int
    max_export_bytes: int
    max_depth: int


@dataclass(frozen=True, kw_only=True)
class OptionsUsed(Result):
    """The rules under which an audit ran, from its options and trust files together."""

    _prints_null = True

    require_hybrid: bool
    hybrid_required_from: str | None
    require_full_coverage: bool
    refuse_legacy_only: bool
    expect_kind: str | None
    expect_values: Mapping[str, str]
    heads_sha256: str | None
    complete: bool
    accept_starts: bool
    allow_unsigned: bool
    limits: Limits


@dataclass(frozen=True, kw_only=True, repr=False)
class AuditReport(Result):
    """What an audit found, with all that ties it to its inputs. True only when valid; only then has it `heads`."""

    _prints_null = True

    format: str
    tool_version: str
    valid: bool
    verdict: Verdict
    counts: Counts
    counts_by_kind: Mapping[str, Counts]
    copies: int
    chains_checked: int
    chains_carried_forward: int
    signed_times: TimeRange | None
    findings: tuple[AuditFinding, ...]
    open_intents: tuple[OpenIntent, ...]
    resolved_intents: tuple[ResolvedIntent, ...]
    policies: tuple[PolicyResult, ...]
    heads: Heads | None
    inputs: tuple[InputDigest, ...]
    skipped: tuple[str, ...]
    keys: tuple[KeyInfo, ...]
    approver_keys: Mapping[str, tuple[KeyInfo, ...]]
    signers: tuple[Signer, ...]
    options: OptionsUsed

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        codes = ", ".join(dict.fromkeys(finding.code for finding in self.findings))
        return f"<AuditReport {self.verdict} {self.counts} findings=[{codes}]>"

    def require_valid(self) -> None:
        """Raises NotValidError unless the verdict is `valid`."""
        _native.require_valid_audit(self, json.dumps(self.to_dict()))
