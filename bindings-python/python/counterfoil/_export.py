"""What verifying an export takes. Stored pickles also look for its result in this module."""

from typing import NamedTuple

from ._types import ExportReport

__all__ = ["EarlierRoot", "ExportReport"]


class EarlierRoot(NamedTuple):
    """The `through_revision` and `chain_root` of an export verified earlier."""

    revision: int
    hash: str
