"""A caller's mistakes. Bad evidence is never one of these: it gets a report."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import Report
    from ._types import AuditReport, ExportReport, TimestampReport


class CounterfoilError(Exception):
    """The base of Counterfoil's exceptions. `code` names the mistake, as it does in every other language."""

    code: str = "internal"


class InvalidKeyError(CounterfoilError, ValueError):
    """A key or trust file cannot be used."""

    code = "invalid_key"


class InvalidOptionError(CounterfoilError, ValueError):
    """An option or argument has a value that cannot be used."""

    code = "invalid_option"


class InvalidJsonError(CounterfoilError, ValueError):
    """JSON cannot be read, and no report says so. `cause` is the code that a finding would have had."""

    code = "invalid_json"
    cause: str


class InvalidTransitionError(CounterfoilError, ValueError):
    """An intent's state does not allow the step."""

    code = "invalid_transition"


class NotValidError(CounterfoilError):
    """`require_valid` met another verdict, or a ledger's audit failed. `report` is the report."""

    code = "not_valid"
    report: Report | AuditReport | ExportReport | TimestampReport


_BY_CODE = {error.code: error for error in CounterfoilError.__subclasses__()}


def make(code: str, message: str, cause: str | None) -> CounterfoilError:
    """The exception for an error of the core's."""
    error = _BY_CODE.get(code, CounterfoilError)(message)
    error.code = code
    if isinstance(error, InvalidJsonError) and cause is not None:
        error.cause = cause
    return error
