"""An audit whose files are verified on Dask workers. It needs the extra `dask`."""

from __future__ import annotations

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
    if "policies" in options and not isinstance(options["policies"], str | bytes | Path | None):
        # Both the workers and the join read them.
        options["policies"] = list(options["policies"])  # type: ignore[arg-type]
    for_workers = {name: value for name, value in options.items() if name not in _JOIN_ONLY}
    # Not pure, since a file may change between two audits.
    futures = [client.submit(_read, verifier, Path(path), for_workers, pure=False) for path in paths]
    options["parts"] = [*(options.get("parts") or ()), *client.gather(futures)]
    return verifier.audit(**options)


def _read(verifier: Verifier, path: Path, options: dict[str, Any]) -> bytes:
    return verifier.audit_part([path], **options)
