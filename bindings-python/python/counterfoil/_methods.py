"""What results do beyond holding values. The generator makes each class `XMethods` here a base of `X`."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast, overload

from . import _native
from ._result import Name, Result, from_json

if TYPE_CHECKING:
    from ._types import AuditReport, ExportReport, Heads, IntentStatus, Reconciliation, Rows, TransactionRow


class IntentStateMethods(Name):
    @property
    def is_open(self) -> bool:
        """Whether the intent is neither finalized nor resolved."""
        return _native.next_step(self, False) is not None

    def can_become(self, other: str) -> bool:
        """Whether Parmana's storage allows this change of state."""
        return _native.can_become(self, other)


class NextStepMethods(Name):
    @property
    def advice(self) -> str:
        """The step in words, for an operator."""
        return _native.advice(self)


class HeadsMethods(Result):
    @classmethod
    def parse(cls, saved: object) -> Heads:
        """Reads what `to_json` wrote: bytes, text or a dict."""
        heads: Heads = from_json(cls, _native.heads_json(saved))
        return heads

    def to_json(self) -> str:
        """The versioned file to keep, which the command line also reads."""
        return _native.heads_json(self)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class AuditReportMethods(Result):
    state: bytes | None = dataclasses.field(default=None, compare=False, metadata={"unprinted": True})
    """The file to keep for the next period, whatever the verdict, if `save_state` asked for it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"state": self.state}

    def __bool__(self) -> bool:
        return cast("AuditReport", self).valid

    def __repr__(self) -> str:
        report = cast("AuditReport", self)
        codes = ", ".join(dict.fromkeys(finding.code for finding in report.findings))
        return f"<AuditReport {report.verdict} {report.counts} findings=[{codes}]>"

    def require_valid(self) -> None:
        """Raises NotValidError unless the verdict is `valid`."""
        _native.require_valid_audit(cast("AuditReport", self), json.dumps(self.to_dict()))


class ExportReportMethods(Result):
    def __bool__(self) -> bool:
        return cast("ExportReport", self).valid

    def require_valid(self) -> None:
        """Raises NotValidError unless the verdict is `valid`."""
        _native.require_valid_export(cast("ExportReport", self), json.dumps(self.to_dict()))


class RowsMethods(Result, Sequence["TransactionRow"]):
    """The answer is also the sequence of its rows, which is how pandas takes it."""

    def __len__(self) -> int:
        return len(cast("Rows", self).rows)

    def __iter__(self) -> Iterator[TransactionRow]:
        return iter(cast("Rows", self).rows)

    @overload
    def __getitem__(self, index: int) -> TransactionRow: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[TransactionRow]: ...
    def __getitem__(self, index: int | slice) -> TransactionRow | Sequence[TransactionRow]:
        return cast("Rows", self).rows[index]

    def __repr__(self) -> str:
        answer = cast("Rows", self)
        counts = f"left_out={answer.left_out} unrecorded={answer.unrecorded} seen_before={answer.seen_before}"
        return f"<Rows {len(self)} audit_verdict={answer.audit_verdict} {counts}>"


class ReconciliationMethods(Result):
    def __bool__(self) -> bool:
        """Whether it reconciled and the audit passed, as the command's exit code says."""
        result = cast("Reconciliation", self)
        return result.reconciled and result.audit_verdict == "valid"


class IntentStatusMethods(Result):
    """Each step gives a new status or raises InvalidTransitionError. Times are yours, as text."""

    @staticmethod
    def parse(status: object) -> IntentStatus:
        """Reads the `status` of an API answer: bytes, text or a dict."""
        return _native.parse_status(status)

    def release(self, at: str) -> IntentStatus:
        """The connector answered."""
        return _native.release(self.to_dict(), at)

    def fail(self, reason: str) -> IntentStatus:
        """The release raised an error."""
        return _native.fail(self.to_dict(), reason)

    def finalize(self, trust_record_id: str, *, at: str, has_trust_record: bool) -> IntentStatus:
        """Closes the intent with a Trust Record that exists, or with one rebuilt from a released intent's answer."""
        return _native.finalize(self.to_dict(), trust_record_id, at, has_trust_record)

    def resolve(
        self, resolution: str, note: str, *, at: str, has_trust_record: bool, by: str | None = None
    ) -> IntentStatus:
        """Closes the intent with what a person found in the target system."""
        return _native.resolve(self.to_dict(), resolution, note, by, at, has_trust_record)
