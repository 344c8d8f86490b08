"""An audit whose files are verified on Dask workers. It needs the extra `dask`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import os
    from collections.abc import Iterable

    from distributed import Client
    from typing_extensions import Unpack

    from ._native import Verifier
    from ._options import AuditOptions
    from ._types import AuditReport

__all__ = ["audit"]

# Only the join needs these, and a state may be far too large to send to every worker.
_JOIN_ONLY = frozenset({"state", "heads", "accepted", "parts"})


def audit(
    client: Client,
    paths: Iterable[str | os.PathLike[str]],
    verifier: Verifier,
    **options: Unpack[AuditOptions],
) -> AuditReport:
    """Gives the report of `verifier.audit` over these files, each of which one worker reads.

    Every worker needs Counterfoil, and the files under the same paths. Workers are trusted as this process is.
    """
    if isinstance(paths, str):
        raise TypeError("paths must be a list of paths, not one str")
    # Both the workers and the join read these, and an iterator can be read only once.
    given: dict[str, Any] = {
        name: list(it) if isinstance(it, Iterator) and not hasattr(it, "read") else it for name, it in options.items()
    }
    files, stamps = [Path(path) for path in paths], list(given.pop("stamps", None) or ())
    if len(stamps) > len(files):
        raise ValueError("there are more stamps than paths")
    shared = {name: value for name, value in given.items() if name not in _JOIN_ONLY}
    # Not pure, since a file may change between two audits.
    futures = [
        client.submit(_read, verifier, file, {**shared, "stamps": stamps[position : position + 1]}, pure=False)
        for position, file in enumerate(files)
    ]
    given["parts"] = [*(given.get("parts") or ()), *client.gather(futures)]
    return verifier.audit(**given)


def _read(verifier: Verifier, path: Path, options: dict[str, Any]) -> bytes:
    return verifier.audit_part([path], **options)
