"""What an audit takes beside evidence. Stored pickles also look for its results in this module."""

from typing import NamedTuple

from ._types import (
    AuditFinding,
    AuditReport,
    Counts,
    Head,
    Heads,
    InputDigest,
    Limits,
    OpenIntent,
    OptionsUsed,
    PolicyResult,
    ResolvedIntent,
    TimeRange,
)

__all__ = [
    "AuditFinding",
    "AuditReport",
    "Counts",
    "Head",
    "Heads",
    "InputDigest",
    "Limits",
    "OpenIntent",
    "OptionsUsed",
    "Policy",
    "PolicyResult",
    "ResolvedIntent",
    "TimeRange",
]


class Policy(NamedTuple):
    """One version of a policy. `content` is its policy.json: bytes, text or a dict."""

    name: str
    version: str
    content: object
