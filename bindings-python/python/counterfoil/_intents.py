"""The unsigned status of an Execution Intent."""

from dataclasses import dataclass

from . import _native
from ._names import FinalizationMode, IntentState, Resolution
from ._result import Result


@dataclass(frozen=True, kw_only=True)
class IntentStatus(Result):
    """Each step gives a new status or raises InvalidTransitionError. Times are yours, as text."""

    state: IntentState = IntentState.PREPARED
    released_at: str | None = None
    finalized_at: str | None = None
    finalization_mode: FinalizationMode | None = None
    trust_record_id: str | None = None
    failure_reason: str | None = None
    resolution: Resolution | None = None
    resolution_note: str | None = None
    resolved_at: str | None = None
    resolved_by: str | None = None

    @staticmethod
    def parse(status: object) -> "IntentStatus":
        """Reads the `status` of an API answer: bytes, text or a dict."""
        return _native.parse_status(status)

    def release(self, at: str) -> "IntentStatus":
        """The connector answered."""
        return _native.release(self.to_dict(), at)

    def fail(self, reason: str) -> "IntentStatus":
        """The release raised an error."""
        return _native.fail(self.to_dict(), reason)

    def finalize(self, trust_record_id: str, *, at: str, has_trust_record: bool) -> "IntentStatus":
        """Closes the intent with a Trust Record that exists, or with one rebuilt from a released intent's answer."""
        return _native.finalize(self.to_dict(), trust_record_id, at, has_trust_record)

    def resolve(
        self, resolution: str, note: str, *, at: str, has_trust_record: bool, by: str | None = None
    ) -> "IntentStatus":
        """Closes the intent with what a person found in the target system."""
        return _native.resolve(self.to_dict(), resolution, note, by, at, has_trust_record)
