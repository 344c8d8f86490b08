from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import IO, Any, TypeAlias, TypedDict, final, type_check_only

from typing_extensions import Self

from ._types import KeyInfo

_Binary: TypeAlias = bytes | bytearray | memoryview | PathLike[str] | IO[bytes]
_Text: TypeAlias = str | IO[str] | _Binary
_KeyFile: TypeAlias = _Text | Mapping[str, Any]
_PublicKeys: TypeAlias = Keys | _KeyFile

@type_check_only
class Expect(TypedDict, total=False):
    kind: str
    values: Mapping[str, object]

@final
class Keys:
    def __new__(cls, public_keys: _PublicKeys) -> Self: ...
    @staticmethod
    def parse(file: _KeyFile) -> Keys: ...
    @staticmethod
    def from_pems(pems: Mapping[str, _Text | Sequence[_Text]]) -> Keys: ...
    @staticmethod
    def from_trust_file(file: _KeyFile) -> Keys: ...
    def merge(self, other: _PublicKeys) -> Keys: ...
    def require_fingerprints(self, fingerprints: Iterable[str]) -> None: ...
    def list(self) -> tuple[KeyInfo, ...]: ...
