"""The extension's calls that serve the results' own methods. Their stub names no result, so results may import it."""

from ._native import (
    advice,
    can_become,
    fail,
    finalize,
    heads_json,
    is_open,
    parse_status,
    release,
    require_valid,
    resolve,
)

__all__ = [
    "advice",
    "can_become",
    "fail",
    "finalize",
    "heads_json",
    "is_open",
    "parse_status",
    "release",
    "require_valid",
    "resolve",
]
