"""The check that an endpoint makes before it acts on a release, under the names of Parmana's SDK."""

from __future__ import annotations

import dataclasses
import json
import time
from collections.abc import Callable
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Any

from ._native import DEFAULT_RELEASE_CLOCK_SKEW_SECONDS, check_release

if TYPE_CHECKING:
    from ._arguments import _PublicKeys

# Canonical JSON has no space around it, and `json.loads` spends a fifth of its time on a release looking for some.
_decode = json.JSONDecoder().raw_decode


@dataclasses.dataclass(frozen=True)
class ParmanaReleaseVerification:
    """Whether an endpoint may act on a release. True only when valid."""

    valid: bool
    """The release is well formed, signed, for this endpoint and in date. A repeat is valid too."""
    release: dict[str, Any] | None = None
    """A new dict of what was signed, if it is valid. Act on this, and not on the body."""
    already_executed: bool = False
    """The callback's answer. If it is true, do not act again."""
    errors: list[str] = dataclasses.field(default_factory=list)
    """Every failure: of shape, then of the signature, the audience and the expiry."""

    def __bool__(self) -> bool:
        return self.valid


def verify_parmana_release(
    body: object,
    *,
    public_keys: _PublicKeys,
    audience: str,
    is_already_executed: Callable[[str], bool],
    now: datetime | None = None,
    clock_skew_seconds: float = DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
) -> ParmanaReleaseVerification:
    """Checks a request from the gateway, `{release, signature}`, as bytes, text or a dict.

    `audience` is this endpoint's registered URL. `is_already_executed` is given the transaction's id, once, and only
    if every check has passed. A naive `now` is UTC, and without one the clock is read.
    """
    signed, errors = check_release(body, public_keys, audience, _since_1970(now), clock_skew_seconds)
    if signed is None:
        return ParmanaReleaseVerification(False, errors=errors)
    release, transaction_id = signed
    return ParmanaReleaseVerification(True, _decode(release)[0], bool(is_already_executed(transaction_id)), errors)


def _since_1970(now: datetime | None) -> float:
    if now is None:
        return time.time()
    if not isinstance(now, datetime):
        raise TypeError(f"now must be a datetime, not {type(now).__name__}")
    return (now.replace(tzinfo=timezone.utc) if now.utcoffset() is None else now).timestamp()
