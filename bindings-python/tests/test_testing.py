"""counterfoil.testing. examples/endpoint tests its releases further."""

import json
from datetime import datetime, timedelta, timezone

import pytest

from counterfoil import InvalidOptionError, Verifier, verify_parmana_release
from counterfoil.testing import Gateway

gateway = Gateway()
TRUST = {"approver_keys": gateway.approver_keys, "policies": gateway.policies, "fail_on": ["warning"]}
strict = Verifier(gateway.public_keys, **TRUST)
NOON = datetime(2026, 3, 1, 12, tzinfo=timezone.utc)


def errors(report):
    return {finding.code for finding in report.findings if finding.severity == "error"}


@pytest.mark.parametrize("hybrid", [False, True])
@pytest.mark.parametrize("approved", [False, True])
def test_a_record_passes_a_deep_check_that_leaves_nothing_out(hybrid, approved):
    report = strict.verify(gateway.record(hybrid=hybrid, approved=approved), fail_on=["not_checked"])
    assert (report.errors, report.post_quantum) == ([], hybrid)
    assert list(report.approvers) == ["finance-lead"] * approved


def test_what_is_asked_for_is_what_is_signed():
    parameters = {"amount": 0.1 + 0.2, "note": "é\n", "10": [1e21, None]}
    asked = {"action": "mail.send", "target": "inbox/9", "parameters": parameters, "caller": "bot", "time": NOON}
    [row] = strict.ledger(gateway.history(1, **asked)).rows()
    assert (row.action, row.target, row.parameters, row.caller) == ("mail.send", "inbox/9", parameters, "bot")
    assert row.time == "2026-03-01T12:00:00.000Z"
    refusal = strict.verify(gateway.refusal(**asked), fail_on=["not_checked"])
    assert (refusal.valid, refusal.get("/evaluatedIntent")) == (True, {"target": "inbox/9", "parameters": parameters})


@pytest.mark.parametrize("options", [{}, {"hybrid": True, "approved": True}])
def test_each_history_passes_a_complete_audit(options):
    for _ in range(2):
        report = strict.audit(gateway.history(3, **options), complete=True)
        assert (report.valid, report.faults, report.counts.valid, report.decisions.agree) == (True, (), 22, 3)


def test_histories_of_different_callers_and_a_refusal_pass_together():
    items = [*gateway.history(2, caller="a"), *gateway.history(2, caller="b"), gateway.refusal()]
    assert strict.audit(items, complete=True).faults == ()


def test_one_argument_tampers():
    assert "signature_invalid" in errors(strict.verify(gateway.record(tampered=True)))
    assert "signature_invalid" in errors(strict.verify(gateway.refusal(tampered=True)))
    report = strict.audit(gateway.history(3, tampered=True))
    assert (report.valid, report.counts.invalid) == (False, 1)


def test_a_rotated_key_is_trusted_only_after_the_rotation():
    later = Verifier(gateway.public_keys_after_rotation, **TRUST)
    record = gateway.record(rotated=True, hybrid=True)
    assert (strict.verify(record).valid, later.verify(record).valid) == (False, True)
    assert later.audit(gateway.history(2, rotated=True), complete=True).valid


@pytest.mark.parametrize(("seconds", "valid"), [(60, True), (61, False)])
def test_a_release_lasts_a_minute(seconds, valid):
    checked = verify_parmana_release(
        gateway.release("https://a.example", time=NOON.replace(tzinfo=None), approved=True),
        public_keys=gateway.public_keys,
        audience="https://a.example",
        is_already_executed=lambda _: False,
        now=NOON + timedelta(seconds=seconds),
        clock_skew_seconds=0,
    )
    assert checked.valid == valid


def test_keys_are_fresh_unless_there_is_a_seed():
    assert Gateway().public_keys != Gateway().public_keys
    assert Gateway(7).public_keys != Gateway(8).public_keys
    assert json.dumps(Gateway(7).record(time=NOON)) == json.dumps(Gateway("7").record(time=NOON))
    assert gateway.record(time=NOON)["trustRecordId"] != gateway.record(time=NOON)["trustRecordId"]
    first, second = (Gateway(7).record(target=target, time=NOON) for target in "ab")
    assert first["businessTransactionId"] != second["businessTransactionId"]


def test_the_earliest_time_passes_and_none_is_the_default():
    assert strict.audit(gateway.history(1, time="2000-01-01", target=None), complete=True).valid


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gateway.record(tamperd=True), "tamperd"),
        (lambda: gateway.record(expired=True), "cannot be `expired`"),
        (lambda: gateway.refusal(hybrid=True), "cannot be `hybrid`"),
        (lambda: gateway.record(parameters=[1]), "must be an object"),
        (lambda: gateway.record(target=""), "must not be empty"),
        (lambda: gateway.record(time="noon"), "not a date"),
        (lambda: gateway.record(time="1999-01-01"), "years 2000 to"),
        (lambda: gateway.history(0), "from 1 to 10000"),
        (lambda: gateway.history(10_001), "from 1 to 10000"),
    ],
)
def test_a_mistake_is_refused(call, message):
    with pytest.raises(InvalidOptionError, match=message):
        call()
