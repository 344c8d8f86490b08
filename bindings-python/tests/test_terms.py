"""The option `policies` outside an audit, and the members of reports that go with it."""

import json
import pickle

import pytest

import counterfoil
from counterfoil import Coverage, Policy, Verifier
from support import codes, fixture

KEYS, TOO_SMALL = fixture("keys/keys.json"), fixture("terms/approval-too-small.json")
POLICY = Policy("shop-refund", "1.2.0", fixture("terms/policy.json"))
ROW = {"policy_name": POLICY.name, "policy_version": POLICY.version, "content_json": json.loads(POLICY.content)}


@pytest.mark.parametrize("policies", [[POLICY], json.dumps(ROW)], ids=["list", "file"])
def test_every_call_judges_approvals_by_its_policies(policies):
    plain, strict = Verifier(KEYS), pickle.loads(pickle.dumps(Verifier(KEYS, policies=policies)))
    reports = [
        counterfoil.verify_execution_trust_record_offline(TOO_SMALL, KEYS, policies=policies),
        plain.verify(TOO_SMALL, policies=policies),
        *plain.verify_many([TOO_SMALL], policies=policies),
        *plain.verify_all(TOO_SMALL, policies=policies),
        plain.audit([TOO_SMALL], policies=policies),
        strict.verify(TOO_SMALL),
        strict.verify(TOO_SMALL, policies=[Policy("other", "1", {})]),
        strict.audit([TOO_SMALL], policies=[]),
    ]
    assert ["approval_mismatch" in codes(report) for report in reports] == [True] * 8
    assert plain.verify(TOO_SMALL)


def test_an_unreadable_policy_is_a_mistake_except_in_an_audit():
    unreadable = [Policy("shop-refund", "1.2.0", "{")]
    with pytest.raises(counterfoil.InvalidOptionError, match="shop-refund"):
        Verifier(KEYS).verify(TOO_SMALL, policies=unreadable)
    assert codes(Verifier(KEYS).audit([TOO_SMALL], policies=unreadable)) == ["malformed_json"]


def test_reports_name_their_approvers():
    verifier = Verifier(KEYS, approver_keys={"controller": fixture("keys/controller.pem")})
    record = fixture("terms/approval-in-order.json")
    assert verifier.verify(record).approvers == verifier.audit([record]).approvers == ("controller",)
    assert Verifier(KEYS).verify(record).approvers == ()


@pytest.mark.parametrize(
    ("path", "coverage"),
    [("records/generation-e", Coverage.FULL), ("records/generation-a", Coverage.LEGACY), ("kinds/release", None)],
)
def test_coverage(path, coverage):
    assert Verifier(KEYS).verify(fixture(f"{path}.json")).coverage is coverage
