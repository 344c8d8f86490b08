"""Stored pickles look for these classes in this module."""

from ._types import EvidenceAnchor, Finding, GovernanceAnchor, KeyInfo, Signer, Source, Subject

__all__ = ["EvidenceAnchor", "Finding", "GovernanceAnchor", "KeyInfo", "Signer", "Source", "Subject"]
