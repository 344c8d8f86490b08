"""Stored pickles look for this class in this module."""

from ._types import IntentStatus

__all__ = ["IntentStatus"]
