"""Paths and open files, read a piece at a time."""

import os
import stat
from collections.abc import Iterator
from typing import Any

_CHUNK_SIZE = 1 << 18


def named_chunks(value: Any) -> tuple[str | None, Iterator[object]] | None:
    """The name and the content of a path or an open file, or None for any other value. Nothing is read yet."""
    if isinstance(value, os.PathLike):
        return _name(value), _chunks_at(value)
    if callable(getattr(value, "read", None)):
        return _name(getattr(value, "name", None)), _chunks_of(value)
    return None


def may_never_end(value: Any) -> bool:
    """Whether a path or an open file is anything but a regular file."""
    try:
        return not stat.S_ISREG(os.stat(value if isinstance(value, os.PathLike) else value.fileno()).st_mode)
    except (AttributeError, OSError, TypeError, ValueError):
        return True


def _name(path: object) -> str | None:
    if not isinstance(path, str | bytes | os.PathLike):
        return None
    return os.fsdecode(path).encode(errors="backslashreplace").decode() or None


def _chunks_at(path: os.PathLike[str]) -> Iterator[object]:
    with open(path, "rb") as file:
        yield from _chunks_of(file)


def _chunks_of(file: Any) -> Iterator[object]:
    # The None of a file that would block is not its end. It is passed on, and refused.
    while (chunk := file.read(_CHUNK_SIZE)) is None or len(chunk) > 0:
        yield chunk
