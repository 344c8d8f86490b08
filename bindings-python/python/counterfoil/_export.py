"""The result of verifying an orchestration export."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from . import _native
from ._names import Verdict
from ._parts import Finding
from ._result import Result


class EarlierRoot(NamedTuple):
    """The `through_revision` and `chain_root` of an export verified earlier."""

    revision: int
    hash: str


@dataclass(frozen=True, kw_only=True)
class ExportReport(Result):
    """True only when valid. What it says of the export is None unless that verified."""

    _camel_case = False

    verified: bool
    valid: bool
    verdict: Verdict
    application_id: str | None
    orchestration_id: str | None
    through_revision: int | None
    event_count: int | None
    chain_root: str | None
    content_digest: str | None
    key_id: str | None
    legacy_backfill_count: int | None
    findings: tuple[Finding, ...]

    def __bool__(self) -> bool:
        return self.valid

    def require_valid(self) -> None:
        """Raises NotValidError unless the verdict is `valid`."""
        _native.require_valid_export(self, json.dumps(self.to_dict()))
