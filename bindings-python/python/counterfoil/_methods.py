"""What results do beyond holding values. The generator makes each class `XMethods` here a base of `X`.

Each class here annotates the members that it reads, and `X` defines them.
"""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from . import _rules
from ._result import Name, Result, from_json

if TYPE_CHECKING:
    from typing_extensions import Self

Row = TypeVar("Row")


class IntentStateMethods(Name):
    @property
    def is_open(self) -> bool:
        """Whether the intent is neither finalized nor resolved."""
        return _rules.is_open(self)

    def can_become(self, other: str) -> bool:
        """Whether Parmana's storage allows this change of state."""
        return _rules.can_become(self, other)


class NextStepMethods(Name):
    @property
    def advice(self) -> str:
        """The step in words, for an operator."""
        return _rules.advice(self)


class HeadsMethods(Result):
    @classmethod
    def parse(cls, saved: object) -> Self:
        """Reads what `to_json` wrote: bytes, text or a dict."""
        return cast("Self", from_json(cls, _rules.heads_json(saved)))

    def to_json(self) -> str:
        """The versioned file to keep, which the command line also reads."""
        return _rules.heads_json(self)


class Judged(Result):
    """A result with a verdict. It is true only when valid."""

    valid: bool
    verdict: str
    findings: tuple[Any, ...]

    def __bool__(self) -> bool:
        return self.valid

    def require_valid(self) -> None:
        """Raises NotValidError unless the verdict is `valid`."""
        _rules.require_valid(self, self.verdict, json.dumps([finding.to_dict() for finding in self.findings]))


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class AuditReportMethods(Judged):
    if TYPE_CHECKING:
        counts: object
    state: bytes | None = dataclasses.field(default=None, compare=False, metadata={"unprinted": True})
    """The file to keep for the next period, whatever the verdict, if `save_state` asked for it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"state": self.state}

    def __repr__(self) -> str:
        codes = ", ".join(dict.fromkeys(finding.code for finding in self.findings))
        return f"<AuditReport {self.verdict} {self.counts} findings=[{codes}]>"


class ExportReportMethods(Judged):
    pass


class TimestampReportMethods(Judged):
    pass


class RowsMethods(Result, Sequence[Row]):
    """The answer is also the sequence of its rows, which is how pandas takes it."""

    rows: tuple[Row, ...]
    audit_verdict: str
    left_out: int
    unrecorded: int
    seen_before: int

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self.rows[index]

    def __repr__(self) -> str:
        counts = f"left_out={self.left_out} unrecorded={self.unrecorded} seen_before={self.seen_before}"
        return f"<Rows {len(self)} audit_verdict={self.audit_verdict} {counts}>"


class ReconciliationMethods(Result):
    reconciled: bool
    audit_verdict: str

    def __bool__(self) -> bool:
        """Whether it reconciled and the audit passed, as the command's exit code says."""
        return self.reconciled and self.audit_verdict == "valid"


class ControlsReportMethods(Result):
    held: bool
    audit_verdict: str

    def __bool__(self) -> bool:
        """Whether every control held and the audit passed, as the command's exit code says."""
        return self.held and self.audit_verdict == "valid"


class IntentStatusMethods(Result):
    """Each step gives a new status or raises InvalidTransitionError. Times are yours, as text."""

    @classmethod
    def parse(cls, status: object) -> Self:
        """Reads the `status` of an API answer: bytes, text or a dict."""
        return cast("Self", _rules.parse_status(status))

    def release(self, at: str) -> Self:
        """The connector answered."""
        return cast("Self", _rules.release(self.to_dict(), at))

    def fail(self, reason: str) -> Self:
        """The release raised an error."""
        return cast("Self", _rules.fail(self.to_dict(), reason))

    def finalize(self, trust_record_id: str, *, at: str, has_trust_record: bool) -> Self:
        """Closes the intent with a Trust Record that exists, or with one rebuilt from a released intent's answer."""
        return cast("Self", _rules.finalize(self.to_dict(), trust_record_id, at, has_trust_record))

    def resolve(self, resolution: str, note: str, *, at: str, has_trust_record: bool, by: str | None = None) -> Self:
        """Closes the intent with what a person found in the target system."""
        return cast("Self", _rules.resolve(self.to_dict(), resolution, note, by, at, has_trust_record))
