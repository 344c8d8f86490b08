"""Frozen dataclasses to and from the core's JSON, led by their annotations.

A field's metadata may give its name in JSON (`json`), or say that JSON leaves out its default (`omits_default`) or the
whole field (`unprinted`).
"""

import dataclasses
import functools
import json
from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import Enum
from types import MappingProxyType, UnionType
from typing import Any, NamedTuple, TypeAlias, get_args, get_origin, get_type_hints

Json: TypeAlias = Any
_Reader = Callable[[Any], Any]


class Name(str, Enum):
    """The base of every enum. It prints as its value on every Python, as 3.11's StrEnum does."""

    def __str__(self) -> str:
        return str.__str__(self)


@dataclasses.dataclass(frozen=True)
class Result:
    """The base of every result but Report."""

    def to_dict(self) -> dict[str, Any]:
        """A new dict, with the names and values that the command line prints as JSON."""
        shape: type = type(self)
        values = ((member, getattr(self, member.name)) for member in _members(shape))
        return {member.printed: _plain(value) for member, value in values if value != member.omitted}

    def __reduce__(self) -> tuple[Any, ...]:
        # A read-only mapping cannot be pickled as it is.
        return from_json, (type(self), json.dumps(self.to_dict()))


def from_json(shape: type, text: str) -> Any:
    """One `shape`, a tuple of them for an array, or None for null. Stored pickles name this function."""
    value, read_one = json.loads(text), _reader(shape)
    if isinstance(value, list):
        return tuple(map(read_one, value))
    return None if value is None else read_one(value)


def read(annotation: Any, text: str) -> Any:
    """JSON as a field with that annotation holds it."""
    return _reader(annotation)(json.loads(text))


class _Member(NamedTuple):
    name: str
    printed: str
    omitted: object
    """The value that JSON leaves out, or MISSING."""


@functools.cache
def _members(shape: Any) -> list[_Member]:
    def omitted(field: dataclasses.Field[Any]) -> object:
        if not field.metadata.get("omits_default"):
            return dataclasses.MISSING
        return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()

    fields = [field for field in dataclasses.fields(shape) if not field.metadata.get("unprinted")]
    return [_Member(field.name, field.metadata.get("json", field.name), omitted(field)) for field in fields]


@functools.cache
def _reader(shape: Any) -> _Reader:
    origin, arguments = get_origin(shape), get_args(shape)
    if shape is Json:
        return lambda value: value
    if origin is UnionType:
        present = _reader(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin is tuple:
        element = _reader(arguments[0])
        return lambda values: tuple(map(element, values))
    if origin is Mapping:
        member = _reader(arguments[1])
        return lambda members: MappingProxyType({name: member(value) for name, value in members.items()})
    if issubclass(shape, Result):
        return _result_reader(shape)
    scalar: _Reader = shape
    return scalar


def _result_reader(shape: Any) -> _Reader:
    hints = get_type_hints(shape)
    fields = [(name, printed, _reader(hints[name])) for name, printed, _ in _members(shape)]

    def read_result(members: dict[str, Any]) -> Any:
        # A member that is absent, as in JSON that an earlier version stored, takes its field's default.
        return shape(**{name: reader(members[printed]) for name, printed, reader in fields if printed in members})

    return read_result


def _plain(value: object) -> object:
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, tuple | list):
        return [_plain(element) for element in value]
    if isinstance(value, Mapping):
        return {name: _plain(member) for name, member in value.items()}
    if isinstance(value, Decimal):
        return format(value, "f")
    return value.value if isinstance(value, Enum) else value
