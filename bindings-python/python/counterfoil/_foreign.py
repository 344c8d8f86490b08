"""Other libraries' values that stand for JSON. The native writer asks here about types that it does not know."""

import dataclasses
import importlib
from decimal import Decimal
from typing import Any


def decimal_text(value: object) -> str | None:
    """The digits of a Decimal, which some JSON parsers give in place of a float."""
    return Decimal.__str__(value) if isinstance(value, Decimal) else None


def model_json(value: object) -> object:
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
