"""Frozen dataclasses to and from the core's JSON, led by their annotations."""

import dataclasses
import functools
import json
from collections.abc import Callable, Mapping
from enum import Enum
from types import MappingProxyType, UnionType
from typing import Any, ClassVar, get_args, get_origin, get_type_hints

_Reader = Callable[[Any], Any]


@dataclasses.dataclass(frozen=True)
class Result:
    """The base of every result but Report."""

    _camel_case: ClassVar[bool] = True
    _prints_null: ClassVar[bool] = False

    def to_dict(self) -> dict[str, Any]:
        """A new dict, with the names and values that the command line prints as JSON."""
        shape: type = type(self)
        values = ((printed, getattr(self, name)) for name, printed in _names(shape))
        return {printed: _plain(value) for printed, value in values if value is not None or self._prints_null}

    def __reduce__(self) -> tuple[Any, ...]:
        # A read-only mapping cannot be pickled as it is.
        return from_json, (type(self), json.dumps(self.to_dict()))


def from_json(shape: type, text: str) -> Any:
    """One `shape`, a tuple of them for an array, or None for null."""
    value, read = json.loads(text), _reader(shape)
    if isinstance(value, list):
        return tuple(map(read, value))
    return None if value is None else read(value)


@functools.cache
def _names(shape: Any) -> list[tuple[str, str]]:
    """Each field's name in Python and in JSON."""

    def printed(name: str) -> str:
        first, *rest = name.split("_")
        return first + "".join(map(str.capitalize, rest)) if shape._camel_case else name

    return [(field.name, printed(field.name)) for field in dataclasses.fields(shape)]


@functools.cache
def _reader(shape: Any) -> _Reader:
    origin, arguments = get_origin(shape), get_args(shape)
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
        hints = get_type_hints(shape)
        fields = [(name, printed, _reader(hints[name])) for name, printed in _names(shape)]
        return lambda members: shape(**{name: read(members.get(printed)) for name, printed, read in fields})
    scalar: _Reader = shape
    return scalar


def _plain(value: object) -> object:
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, tuple):
        return [_plain(element) for element in value]
    if isinstance(value, Mapping):
        return {name: _plain(member) for name, member in value.items()}
    return value.value if isinstance(value, Enum) else value
