from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, TypedDict, final, type_check_only
from uuid import UUID

from typing_extensions import Self, Unpack

from ._arguments import Keys, _Binary, _PublicKeys, _Text
from ._names import Coverage, NextStep, Verdict
from ._options import AuditOptions, ChainAuditOptions, ExportOptions, Limits, Options
from ._rules import (
    advice,
    can_become,
    fail,
    finalize,
    heads_json,
    is_open,
    parse_status,
    release,
    require_valid,
    resolve,
)
from ._types import (
    AuditReport,
    ControlsReport,
    EvidenceAnchor,
    ExportReport,
    Finding,
    GovernanceAnchor,
    Reconciliation,
    Rows,
    Sample,
    Shown,
    Signer,
    Source,
    Subject,
    TimestampReport,
    Totals,
)

__all__ = [
    "DEFAULT_RELEASE_CLOCK_SKEW_SECONDS",
    "Keys",
    "Ledger",
    "Report",
    "Verifier",
    "__version__",
    "accept_faults",
    "advice",
    "can_become",
    "canonical_serialize",
    "canonicalize",
    "check_release",
    "core_names",
    "evidence_anchor",
    "fail",
    "finalize",
    "fixture",
    "heads_json",
    "is_open",
    "key_fingerprint",
    "next_step",
    "parse_status",
    "policy_content_hash",
    "release",
    "require_valid",
    "resolve",
    "resolve_governance_anchor",
    "timestamp_request",
    "verify_audit_chain_offline",
    "verify_audit_event_offline",
    "verify_execution_intent_offline",
    "verify_execution_trust_record_offline",
    "verify_export_offline",
    "verify_policy_approval_offline",
    "verify_refusal_record_offline",
    "verify_timestamp",
]
__version__: str
DEFAULT_RELEASE_CLOCK_SKEW_SECONDS: int

@type_check_only
class Selection(TypedDict, total=False):
    since: str | date | None
    until: str | date | None
    where: Iterable[str] | None
    allow_failed_audit: bool

@type_check_only
class _Reconciling(Selection, total=False):
    only: Iterable[str] | None
    scale: Iterable[str] | None
    timezone: str | None
    lag: str | None
    date_order: str | None
    encoding: str | None

@final
class Report:
    @property
    def valid(self) -> bool: ...
    @property
    def hash_valid(self) -> bool: ...
    @property
    def legacy_signature_valid(self) -> bool | None: ...
    @property
    def hybrid_signatures_valid(self) -> bool | None: ...
    @property
    def coverage(self) -> Coverage | None: ...
    @property
    def algorithms_checked(self) -> list[str]: ...
    @property
    def errors(self) -> list[str]: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def kind(self) -> str: ...
    @property
    def id(self) -> str | None: ...
    @property
    def findings(self) -> tuple[Finding, ...]: ...
    @property
    def unsigned(self) -> tuple[str, ...]: ...
    @property
    def signers(self) -> tuple[Signer, ...]: ...
    @property
    def approvers(self) -> tuple[str, ...]: ...
    @property
    def post_quantum(self) -> bool: ...
    @property
    def subject(self) -> Subject | None: ...
    @property
    def source(self) -> Source | None: ...
    @property
    def signed_content(self) -> str | None: ...
    def get(self, pointer: str, default: object = None) -> Any: ...
    def require_valid(self) -> None: ...
    def to_dict(self) -> dict[str, Any]: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ledger:
    @property
    def audit(self) -> AuditReport: ...
    def rows(self, **selecting: Unpack[Selection]) -> Rows: ...
    def totals(
        self, *, group_by: Iterable[str] | None = None, sum: Iterable[str] | None = None, **selecting: Unpack[Selection]
    ) -> Totals: ...
    def show(self, id: str | None = None, *, allow_failed_audit: bool = False) -> Shown: ...
    def reconcile(
        self,
        statement: _Text | Sequence[_Text],
        *,
        on: str,
        compare: Iterable[str] | None = None,
        **selecting: Unpack[_Reconciling],
    ) -> Reconciliation: ...
    def sample(
        self,
        *,
        size: int | None = None,
        seed: str | None = None,
        ids: Iterable[str] | None = None,
        evidence: Iterable[object] | None = None,
        **selecting: Unpack[Selection],
    ) -> Sample: ...
    def controls(
        self,
        controls: _Text,
        *,
        since: str | date | None = None,
        until: str | date | None = None,
        allow_failed_audit: bool = False,
    ) -> ControlsReport: ...
    def __bool__(self) -> bool: ...

@final
class Verifier:
    def __new__(cls, keys: _PublicKeys, **options: Unpack[Options]) -> Self: ...
    def verify(self, evidence: object, **options: Unpack[Options]) -> Report: ...
    def verify_many(self, items: Iterable[object], **options: Unpack[Options]) -> list[Report]: ...
    def verify_all(self, file: object, *, stamp: _Text | None = None, **options: Unpack[Options]) -> list[Report]: ...
    def audit(self, items: Iterable[object] | None = None, **options: Unpack[AuditOptions]) -> AuditReport: ...
    def audit_part(self, items: Iterable[object], **options: Unpack[AuditOptions]) -> bytes: ...
    def ledger(self, items: Iterable[object], **options: Unpack[AuditOptions]) -> Ledger: ...

def verify_execution_trust_record_offline(
    trust_record: object, public_keys: _PublicKeys, **options: Unpack[Options]
) -> Report: ...
def verify_execution_intent_offline(intent: object, public_keys: _PublicKeys, **options: Unpack[Options]) -> Report: ...
def verify_refusal_record_offline(
    refusal_record: object, public_keys: _PublicKeys, **options: Unpack[Options]
) -> Report: ...
def verify_audit_event_offline(event: object, public_keys: _PublicKeys, **options: Unpack[Options]) -> Report: ...
def verify_policy_approval_offline(
    approval: object, public_keys: _PublicKeys, **options: Unpack[Options]
) -> Report: ...
def verify_audit_chain_offline(
    events: Iterable[object], public_keys: _PublicKeys, **options: Unpack[ChainAuditOptions]
) -> AuditReport: ...
def accept_faults(
    fault_ids: Iterable[str], *, by: str, reason: str, accepted: _Text | Mapping[str, Any] | None = None
) -> str: ...
def verify_export_offline(
    export: object,
    public_key: _PublicKeys,
    application_id: str | UUID,
    orchestration_id: str | UUID,
    **options: Unpack[ExportOptions],
) -> ExportReport: ...
def timestamp_request(data: _Binary) -> bytes: ...
def verify_timestamp(stamp: _Binary, data: _Binary, roots: _Text) -> TimestampReport: ...
def canonicalize(value: object, **limits: Unpack[Limits]) -> str: ...
def canonical_serialize(value: object, **limits: Unpack[Limits]) -> bytes: ...
def key_fingerprint(pem: _Text) -> str: ...
def policy_content_hash(policy: object) -> str: ...
def evidence_anchor(record: object) -> EvidenceAnchor | None: ...
def resolve_governance_anchor(
    policy: object, approvals: Iterable[object], public_keys: _PublicKeys
) -> GovernanceAnchor: ...
def next_step(state: str, has_trust_record: bool) -> NextStep | None: ...

# The rest serves the package's own classes.
def check_release(
    body: object, public_keys: _PublicKeys, audience: str, now: float, clock_skew_seconds: float
) -> tuple[tuple[str, str] | None, list[str], list[str]]: ...
def fixture(seed: str, call: int, wanted: str) -> str: ...
def core_names() -> dict[str, list[str]]: ...
