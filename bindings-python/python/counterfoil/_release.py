"""The check that an endpoint makes before it acts on a release, under the names of Parmana's SDK."""

from __future__ import annotations

import dataclasses
import inspect
import json
import time
from collections.abc import Awaitable, Callable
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
    codes: tuple[str, ...] = ()
    """The `Code` of each of `errors`."""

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
    if every check has passed. It must return a bool. A naive `now` is UTC, and without one the clock is read.
    """
    signed, errors, codes = check_release(body, public_keys, audience, _since_1970(now), clock_skew_seconds)
    if signed is None:
        return _failed(errors, codes)
    release, transaction_id = signed
    return _passed(release, is_already_executed(transaction_id))


async def verify_parmana_release_async(
    body: object,
    *,
    public_keys: _PublicKeys,
    audience: str,
    is_already_executed: Callable[[str], Awaitable[bool] | bool],
    now: datetime | None = None,
    clock_skew_seconds: float = DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
) -> ParmanaReleaseVerification:
    """`verify_parmana_release` for a callback whose answer may have to be awaited."""
    signed, errors, codes = check_release(body, public_keys, audience, _since_1970(now), clock_skew_seconds)
    if signed is None:
        return _failed(errors, codes)
    release, transaction_id = signed
    answer = is_already_executed(transaction_id)
    return _passed(release, await answer if inspect.isawaitable(answer) else answer)


def _failed(errors: list[str], codes: list[str]) -> ParmanaReleaseVerification:
    return ParmanaReleaseVerification(False, errors=errors, codes=tuple(codes))


def _passed(release: str, answer: object) -> ParmanaReleaseVerification:
    # By its truth, a coroutine would make every release a repeat, and a forgotten `return` none.
    if isinstance(answer, bool):
        return ParmanaReleaseVerification(True, _decode(release)[0], answer, [])
    if inspect.iscoroutine(answer):
        answer.close()
    remedy = ". Call verify_parmana_release_async to have it awaited" if inspect.isawaitable(answer) else ""
    raise TypeError(f"is_already_executed must return True or False, not {type(answer).__name__}{remedy}")


def _since_1970(now: datetime | None) -> float:
    if now is None:
        return time.time()
    if not isinstance(now, datetime):
        raise TypeError(f"now must be a datetime, not {type(now).__name__}")
    return (now.replace(tzinfo=timezone.utc) if now.utcoffset() is None else now).timestamp()
