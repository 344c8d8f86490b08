"""A ledger's answers, from the texts in which they cross."""

import dataclasses
from typing import Any

from ._result import from_json
from ._types import TransactionRow


def from_texts(shape: type, texts: list[str]) -> Any:
    """The first text is the answer, and each of the others is a row. Ctrl-C is heard between them."""
    answer = from_json(shape, texts[0])
    rows = tuple(from_json(TransactionRow, text) for text in texts[1:])
    return dataclasses.replace(answer, rows=rows) if rows else answer
