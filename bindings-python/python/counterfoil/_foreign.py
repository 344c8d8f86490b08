"""Other libraries' values that stand for JSON. The native writer asks here about types that it does not know."""

import dataclasses
import importlib
from datetime import datetime, timezone
from decimal import Decimal
from typing import Any
from uuid import UUID


def decimal_text(value: object) -> str | None:
    """The digits of a Decimal, which some JSON parsers give in place of a float."""
    return Decimal.__str__(value) if isinstance(value, Decimal) else None


def is_naive_time(value: object) -> bool:
    """Whether this is a datetime that names no one moment."""
    return isinstance(value, datetime) and value.utcoffset() is None


def column_text(value: object) -> str | None:
    """The text of an aware datetime or a UUID, as a database driver gives them. A time is spelled as the signer's."""
    if isinstance(value, datetime):
        precision = "microseconds" if value.microsecond % 1000 else "milliseconds"
        return value.astimezone(timezone.utc).isoformat(timespec=precision).replace("+00:00", "Z")
    return str(value) if isinstance(value, UUID) else None


def object_json(value: Any) -> object:
    """The dict that an SDK model or a driver's row stands for, or None."""
    # Rows of sqlite3 and asyncpg are not mappings, but `dict` reads them as if they were.
    is_row = hasattr(type(value), "keys") and hasattr(type(value), "__getitem__")
    return dict(value) if is_row else _model_json(value)


def _model_json(value: object) -> object:
    """The JSON that a model of Parmana's SDK stands for, or None. The SDK is imported only once one is met."""
    is_of_sdk = any(base.__module__.startswith("parmana.") for base in type(value).__mro__)
    if not (is_of_sdk and dataclasses.is_dataclass(value)):
        return None
    return _as_decoded(value) or importlib.import_module("parmana.serialization").encode(value)


def _as_decoded(model: Any) -> dict[str, object] | None:
    """The JSON that a model was decoded from, with the members that the model really shows.

    The SDK fills a field from the last member whose name is like it, so an unsigned `Transaction` would otherwise
    replace the signed `transaction` unseen. `encode` gives a deep copy, which is slow and overflows on deep nesting.
    """
    received = getattr(model, "_parmana_source_json", None)
    if received is None:
        return None
    names = {_folded(field.name): _camel(field.name) for field in dataclasses.fields(model)}
    shown = {names[_folded(name)]: member for name, member in received.items() if _folded(name) in names}
    # The API's wrappers hold a model whose own members can be replaced in the same way.
    for wrapped in ("intent", "trust_record"):
        if inner := _as_decoded(getattr(model, wrapped, None)):
            shown[_camel(wrapped)] = inner
    return {**received, **shown}


def _folded(name: str) -> str:
    return name.replace("_", "").lower()


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))
