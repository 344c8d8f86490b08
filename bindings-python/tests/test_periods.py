"""Faults, `fail_on`, states and acceptances."""

import hashlib
import io
import json
import os
import pickle
import subprocess
from datetime import timedelta

import pytest
from distributed import Client

import counterfoil
import counterfoil.dask
from counterfoil import Code, FaultStatus, InvalidOptionError, Trail, Verifier, accept_faults
from support import CHECKOUT, EVIDENCE, codes, sample

COMMAND = CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/counterfoil"
KEYS = EVIDENCE / "keys.json"
VERIFIER = Verifier(KEYS)
DAY, DAMAGED = (sorted((EVIDENCE / folder).rglob("*.*")) for folder in ["day", "day-damaged"])
EVENTS, BROKEN_EVENTS = ([EVIDENCE / folder / "caller-audit-events.csv"] for folder in ["day", "day-damaged"])
AUDITS = {
    "audit": VERIFIER.audit,
    "chains": lambda events, **options: counterfoil.verify_audit_chain_offline(events, KEYS, **options),
}
each_audit = pytest.mark.parametrize("audit", AUDITS.values(), ids=AUDITS.keys())


def command(*arguments):
    return subprocess.run([COMMAND, *arguments], stdout=subprocess.PIPE).stdout


def statuses(report):
    return {fault.id: fault.status for fault in report.faults}


def test_two_periods_give_the_command_lines_reports_and_files(tmp_path):
    one, two, accepted = tmp_path / "one.state", tmp_path / "two.state", tmp_path / "accepted.json"
    first = VERIFIER.audit(DAMAGED, save_state=True)
    assert first.to_dict() == json.loads(command("audit", *DAMAGED, "--key", KEYS, "--json", "--save-state", one))
    assert first.state == one.read_bytes()

    fork = next(fault.id for fault in first.faults if fault.code == Code.CHAIN_FORK)
    command("accept", accepted, fork, "--by", "Audit", "--reason", "A retry")
    [ours] = json.loads(accept_faults([fork], by="Audit", reason="A retry"))["accepted"]
    [theirs] = json.loads(accepted.read_text())["accepted"]
    assert ours["at"] >= theirs["at"]
    assert ours | {"at": theirs["at"]} == theirs

    flags = ["--state", one, "--save-state", two, "--accepted", accepted, "--grace", "2h", "--fail-on", "warning"]
    options = {"accepted": accepted, "grace": timedelta(hours=2), "fail_on": ["warning"]}
    second = VERIFIER.audit(DAY, state=first.state, save_state=True, **options)
    assert second.to_dict() == json.loads(command("audit", *DAY, "--key", KEYS, "--json", *flags))
    assert second.state == two.read_bytes()
    assert Code.CHAIN_GAP in [fault.code for fault in second.cleared]
    assert second.previous_state_sha256 == first.state_sha256 == hashlib.sha256(first.state).hexdigest()


@each_audit
def test_a_fault_is_new_then_known_then_accepted(audit):
    first = audit(BROKEN_EVENTS, save_state=True)
    ids = [fault.id for fault in first.faults]
    assert (len(ids), statuses(first)) == (2, dict.fromkeys(ids, FaultStatus.NEW))
    assert {fault.chain.name for fault in first.faults} == {"refund-agent", "payout-agent"}
    assert set(first.missing_trails) >= {Trail.TRUST_RECORDS, Trail.INTENTS}

    again = audit(BROKEN_EVENTS, state=first.state)
    assert (again.valid, again.state, statuses(again)) == (False, None, dict.fromkeys(ids, FaultStatus.KNOWN))
    assert again.seen_before == again.counts.valid > 0

    one = accept_faults(ids[:1], by="Audit", reason="A purge")
    assert not audit(BROKEN_EVENTS, state=first.state, accepted=one).valid
    both = accept_faults(iter(ids[1:]), by="Operations", reason="A retry", accepted=one)
    for accepted in [both, both.encode(), json.loads(both), io.StringIO(both)]:
        report = audit(BROKEN_EVENTS, state=first.state, accepted=accepted)
        assert report.valid
        assert {fault.id: fault.acceptance.by for fault in report.faults} == {ids[0]: "Audit", ids[1]: "Operations"}


@each_audit
def test_a_state_is_taken_in_every_form_and_so_are_heads(audit, tmp_path):
    first = audit(EVENTS, save_state=True, keep_heads=True)
    assert audit(EVENTS, save_state=True).heads is None
    state, heads, file = first.state, first.heads, tmp_path / "saved"
    file.write_bytes(state)
    cut_back = [b"".join(EVENTS[0].read_bytes().splitlines(keepends=True)[:-1])]
    assert audit(cut_back, complete=True, state=None).valid
    for form in [state, bytearray(state), memoryview(state), file, heads, heads.to_json(), heads.to_dict()]:
        assert audit(EVENTS, complete=True, state=form).valid
        assert not audit(cut_back, complete=True, state=form).valid


def test_a_state_survives_a_pickle_and_is_never_printed():
    report = VERIFIER.audit(DAY, save_state=True)
    restored = pickle.loads(pickle.dumps(report))
    assert (restored, type(restored.state), restored.state) == (report, bytes, report.state)
    assert "state" not in report.to_dict()
    assert "counterfoil-state" not in repr(report)
    assert report.transaction_times.first > report.signed_times.first


def test_grace_decides_what_is_pending():
    unrecorded = [file for file in DAY if file.name != "orders-1047.json"]
    for grace, is_pending in [(timedelta(0), False), (timedelta(days=2), True), (timedelta(days=999_999_999), True)]:
        report = VERIFIER.audit(unrecorded, save_state=True, grace=grace)
        missing = next(fault for fault in report.faults if fault.code == Code.TRUST_RECORD_MISSING)
        assert (missing.status == FaultStatus.PENDING) is is_pending
        assert report.options.grace_seconds == grace.total_seconds()


@each_audit
def test_an_audit_fails_on_what_it_is_told_to(audit):
    assert audit(EVENTS, fail_on=None).valid
    report = audit(EVENTS, fail_on=(Code.NO_SAVED_HEADS,))
    assert (report.valid, codes(report), report.options.fail_on) == (False, ["no_saved_heads"], ("no_saved_heads",))


def test_a_calls_fail_on_adds_to_the_verifiers():
    record, code = sample("approval.json"), Code.LINKS_UNCHECKED
    strict = pickle.loads(pickle.dumps(Verifier(KEYS, fail_on=[code])))
    failed = [
        strict.verify(record),
        strict.verify(record, deep=False),
        VERIFIER.verify(record, fail_on={code}),
        *VERIFIER.verify_many([record], fail_on=[code]),
        *VERIFIER.verify_all(record, fail_on=[code]),
        counterfoil.verify_policy_approval_offline(record, KEYS, fail_on=[code]),
    ]
    assert [(report.valid, codes(report)) for report in failed] == [(False, [code])] * 6
    assert codes(strict.verify(record, fail_on=[Code.INTENT_OPEN])) == [code]
    auditor = Verifier(KEYS, fail_on=[Code.NO_SAVED_HEADS])
    assert (auditor.audit(EVENTS).valid, auditor.audit(EVENTS, fail_on=[code]).valid) == (False, False)


@each_audit
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"fail_on": "warning"}, TypeError, "brackets"),
        ({"fail_on": ["warnings"]}, InvalidOptionError, "neither"),
        ({"grace": 600}, TypeError, "timedelta"),
        ({"grace": timedelta(seconds=-1)}, InvalidOptionError, "from 0 up"),
        ({"grace": timedelta(milliseconds=1500)}, InvalidOptionError, "whole"),
        ({"save_state": "next.state"}, TypeError, "True or False"),
        ({"state": "q1.state"}, InvalidOptionError, "not its name"),
        ({"accepted": "accepted.json"}, InvalidOptionError, "not its name"),
        ({"state": b""}, InvalidOptionError, "empty"),
        ({"accepted": {"accepted": []}}, InvalidOptionError, "format"),
    ],
)
def test_an_unusable_option_is_refused(audit, options, error, message):
    with pytest.raises(error, match=message):
        audit(EVENTS, **options)


def test_a_damaged_state_is_refused_and_so_is_one_beside_heads():
    first = VERIFIER.audit(EVENTS, save_state=True, keep_heads=True)
    edited = bytearray(first.state)
    edited[len(edited) // 2] ^= 1
    for options, message in [
        ({"state": first.state[:-1]}, "cut short"),
        ({"state": edited}, "edited"),
        ({"state": first.state, "heads": first.heads}, "not both"),
    ]:
        with pytest.raises(InvalidOptionError, match=message):
            VERIFIER.audit(EVENTS, **options)


def test_an_acceptance_needs_a_list_of_ids_a_name_and_a_reason():
    fault_id = "ab" * 16
    earlier = accept_faults([fault_id], by="Audit", reason="A purge")
    with pytest.raises(TypeError, match="brackets"):
        accept_faults(fault_id, by="Audit", reason="A purge")
    for ids, by, message in [
        (["ab"], "Audit", "32 hex"),
        ([fault_id], " ", "a name"),
        ([fault_id], "Other", "already"),
    ]:
        with pytest.raises(InvalidOptionError, match=message):
            accept_faults(ids, by=by, reason="A purge", accepted=earlier)


def test_parts_give_the_report_of_one_audit():
    first = VERIFIER.audit(DAMAGED, save_state=True)
    for files, options in [(DAMAGED, {}), (DAY, {"state": first.state, "save_state": True, "complete": True})]:
        whole = VERIFIER.audit(files, **options)
        parts = [VERIFIER.audit_part(files[start : start + 5]) for start in range(0, len(files), 5)]
        for joined in [VERIFIER.audit(parts=parts, **options), VERIFIER.audit(files[5:], parts=parts[:1], **options)]:
            assert (joined.to_dict(), joined.state) == (whole.to_dict(), whole.state)


def test_a_part_that_is_damaged_or_made_under_other_rules_is_refused():
    part = VERIFIER.audit_part(DAY)
    policy = counterfoil.Policy("refund", "1", {"rules": []})
    others = [
        Verifier(EVIDENCE / "trust.json").audit_part(DAY),
        VERIFIER.audit_part(DAY, require_hybrid=True),
        VERIFIER.audit_part(DAY, policies=[policy]),
        VERIFIER.audit_part(DAY, approver_keys=EVIDENCE / "approver-key.json"),
    ]
    for bad, cause in [(part[:-1], "cut short"), (b"{}", "not what"), *((other, "other keys") for other in others)]:
        with pytest.raises(InvalidOptionError, match=rf"parts\[1\].*{cause}"):
            VERIFIER.audit(parts=[part, bad])
    with pytest.raises(InvalidOptionError, match="a ledger needs the evidence"):
        VERIFIER.ledger([], parts=[part])


def test_four_dask_workers_give_the_report_of_one_audit():
    state = VERIFIER.audit(DAY, save_state=True).state
    with Client(n_workers=4, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None) as client:
        assert len(set(client.run(os.getpid).values())) == 4
        for options in [{}, {"state": state, "complete": True}]:
            spread = counterfoil.dask.audit(client, DAMAGED, VERIFIER, **options)
            assert spread.faults
            assert spread.to_dict() == VERIFIER.audit(DAMAGED, **options).to_dict()
