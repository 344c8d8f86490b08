"""Other libraries' values that stand for JSON. The native writer asks here about types that it does not know."""

import dataclasses
import importlib
from decimal import Decimal


def decimal_text(value: object) -> str | None:
    """The digits of a Decimal, which some JSON parsers give in place of a float."""
    return Decimal.__str__(value) if isinstance(value, Decimal) else None


def model_json(value: object) -> object:
    """The JSON that a model of Parmana's SDK stands for, or None. The SDK is imported only once one is met."""
    is_of_sdk = any(base.__module__.startswith("parmana.") for base in type(value).__mro__)
    if not (is_of_sdk and dataclasses.is_dataclass(value)):
        return None
    # For a decoded model `encode` gives a deep copy of this, which is slow and overflows on deep nesting.
    received = getattr(value, "_parmana_source_json", None)
    return received or importlib.import_module("parmana.serialization").encode(value)
