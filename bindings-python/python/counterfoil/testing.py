"""Signed evidence for a service's own tests."""

from __future__ import annotations

import itertools
import json
import secrets
from collections.abc import Mapping
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Any, TypedDict

from ._audit import Policy
from ._native import canonical_serialize, fixture

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Gateway", "Request"]


class Request(TypedDict, total=False):
    """What an agent asks for, and how its evidence is to turn out."""

    action: str
    target: str
    parameters: Mapping[str, object]
    caller: str
    time: datetime | str
    """By default, now. A naive `datetime` is UTC."""
    hybrid: bool
    """The Trust Record is signed with ML-DSA-65 too."""
    approved: bool
    """The policy relies on a person's approval."""
    tampered: bool
    """The target is changed after signing."""
    expired: bool
    """The release was issued an hour before `time`."""
    rotated: bool
    """The gateway signs with its next keys, which only `public_keys_after_rotation` has."""


class Gateway:
    """A make-believe gateway. Its keys are fresh, unless it is given a seed. Trust them only in tests."""

    def __init__(self, seed: str | int | None = None) -> None:
        if not isinstance(seed, str | int | None):
            raise TypeError(f"seed must be a str or an int, not {type(seed).__name__}")
        self._seed = secrets.token_hex() if seed is None else str(seed)
        self._calls = itertools.count()
        self.public_keys: dict[str, str] = self._ask("publicKeys")
        self.public_keys_after_rotation: dict[str, list[str]] = self._ask("publicKeysAfterRotation")
        self.approver_keys: list[dict[str, str]] = self._ask("approverKeys")
        policy = self._ask("policy")
        self.policies = [Policy(policy["policyId"], policy["policyVersion"], policy)]

    def record(self, **request: Unpack[Request]) -> dict[str, Any]:
        """The Trust Record of a request that was allowed and carried out."""
        return dict(self._ask({"record": _for_core(request)}))

    def refusal(self, **request: Unpack[Request]) -> dict[str, Any]:
        """The Refusal Record of a request that the policy rejected."""
        return dict(self._ask({"refusal": _for_core(request)}))

    def release(self, audience: str, **request: Unpack[Request]) -> dict[str, Any]:
        """The body that the gateway posts to the endpoint at `audience`. It expires a minute after `time`."""
        return dict(self._ask({"release": [audience, _for_core(request)]}))

    def history(self, count: int, **request: Unpack[Request]) -> list[dict[str, Any]]:
        """Every item of `count` allowed transactions, for an audit. Only the last Trust Record is `tampered`."""
        return list(self._ask({"history": [count, _for_core(request)]}))

    def _ask(self, wanted: object) -> Any:
        return json.loads(fixture(self._seed, next(self._calls), json.dumps(wanted)))


def _for_core(request: Request) -> dict[str, object]:
    given = {name: value for name, value in request.items() if value is not None}
    time = given.setdefault("time", datetime.now(timezone.utc))
    if isinstance(time, datetime):
        given["time"] = (time.replace(tzinfo=timezone.utc) if time.utcoffset() is None else time).isoformat()
    if "parameters" in given:
        given["parameters"] = canonical_serialize(given["parameters"]).decode()
    return given
