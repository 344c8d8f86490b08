"""The names, calls and stored files of release 39659cf. This file is only ever added to."""

import functools
import inspect
import json
import pickle
from datetime import date
from pathlib import Path
from uuid import UUID

import pytest

import counterfoil
from counterfoil import AnchorStatus, IntentState, IntentStatus, Keys, NextStep, Verdict, Verifier

RELEASE = Path(__file__).resolve().parents[2] / "tests/released/39659cf"


def read(path):
    return (RELEASE / path).read_bytes()


def unpickled(name):
    return pickle.loads(read(f"stored/pickles/{name}.pickle"))


NAMES = json.loads(read("python-names.json"))
AUDIT = json.loads(read("stored/audit.json"))
EXPORT = json.loads(read("printed/export-verify.json"))
FINGERPRINTS = [key["fingerprint"] for key in AUDIT["keys"]]
KEYS, PEM, RECORD = read("evidence/keys.json"), read("evidence/default.pem"), read("evidence/trust-record.json")
POLICY = read("evidence/policies/shop-refund/1.2.0/policy.json")
DAY = [path.read_bytes() for path in sorted((RELEASE / "evidence/day").rglob("*.*"))]
LIMITS = {"max_record_bytes": 100_000, "max_export_bytes": 100_000, "max_depth": 64}
TARGET = "/transaction/intent/target"


def released_part(today, released):
    """`today` without the members that objects have gained since the release."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {name: released_part(today[name], value) for name, value in released.items()}
    if isinstance(today, list) and isinstance(released, list):
        return [released_part(*pair) for pair in zip(today, released, strict=True)]
    return today


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_value_or_parameters(name):
    path, released = name.split("."), NAMES[name]
    assert path[0] in counterfoil.__all__
    found = functools.reduce(getattr, path, counterfoil)
    if "value" in released:
        assert found == released["value"]
    if "positional" in released:
        parameters = [each for each in inspect.signature(found).parameters.values() if each.name != "self"]
        signature = inspect.Signature(parameters)
        signature.bind(*released["positional"], **dict.fromkeys(released["keyword"]))
        signature.bind(**dict.fromkeys(released["required"]))
        assert list(signature.parameters)[: len(released["positional"])] == released["positional"]


@pytest.mark.parametrize("name", ["Report", "AuditReport", "ExportReport", "Heads", "IntentStatus"])
def test_a_pickled_result_opens_whole(name):
    result, released = unpickled(name), json.loads(read(f"stored/pickles/{name}.json"))
    assert isinstance(result, getattr(counterfoil, name))
    assert released_part(result.to_dict(), released) == released
    assert pickle.loads(pickle.dumps(result)) == result


def test_pickled_reports_still_answer():
    for name in ["Report", "AuditReport", "ExportReport"]:
        unpickled(name).require_valid()
    assert unpickled("Report").get(TARGET) == "orders/1042"
    assert Verifier(KEYS).audit(DAY, heads=unpickled("AuditReport").heads, complete=True).valid


def test_pickled_keys_and_verifiers_keep_their_keys_and_options():
    assert [key.fingerprint for key in unpickled("Keys").list()] == FINGERPRINTS
    assert Verifier(unpickled("Keys")).verify(RECORD).valid
    verifier = unpickled("Verifier")
    assert verifier.verify(RECORD).valid
    other_target = verifier.verify(read("evidence/trust-record-hybrid.json"))
    assert "expectation_mismatch" in [finding.code for finding in other_target.findings]
    used = verifier.audit([RECORD])
    assert (used.options.limits.max_depth, list(used.approver_keys)) == (64, ["someone"])
    assert used.options.hybrid_required_from.startswith("2030-01-01")


@pytest.mark.parametrize(
    ("call", "file", "kind"),
    [
        (counterfoil.verify_execution_trust_record_offline, "trust-record", "trust_record"),
        (counterfoil.verify_execution_intent_offline, "intent", "execution_intent"),
        (counterfoil.verify_refusal_record_offline, "refusal", "refusal_record"),
        (counterfoil.verify_audit_event_offline, "audit-event", "audit_event"),
        (counterfoil.verify_policy_approval_offline, "approval", "policy_approval"),
    ],
)
def test_each_kind_verifies_in_each_form(call, file, kind):
    data = read(f"evidence/{file}.json")
    for evidence in [data, data.decode(), bytearray(data), memoryview(data), json.loads(data)]:
        for keys in [KEYS, PEM, PEM.decode(), {"default": PEM}, json.loads(KEYS), Keys(KEYS)]:
            report = call(evidence, keys, deep=True, **LIMITS)
            assert (report.verdict, report.kind) == (Verdict.VALID, kind)


def test_a_verifier_takes_every_option():
    verifier = Verifier(
        keys=KEYS,
        deep=True,
        require_hybrid=True,
        hybrid_required_from=date(2026, 1, 1),
        require_full_coverage=True,
        expect={"kind": counterfoil.Kind.TRUST_RECORD, "values": {TARGET: "sellers/118"}},
        approver_keys={"someone": PEM},
        threads=2,
        **LIMITS,
    )
    hybrid = read("evidence/trust-record-hybrid.json")
    report = verifier.verify(hybrid)
    assert (report.valid, report.hash_valid, report.hybrid_signatures_valid, report.post_quantum) == (True,) * 4
    assert (report.algorithms_checked, report.errors) == (["ed25519", "dilithium3"], [])
    assert [signer.fingerprint for signer in report.signers] == FINGERPRINTS
    assert report.get(TARGET) == report.subject.target == "sellers/118"
    assert report.get("/absent", default=7) == 7
    assert [bool(each) for each in verifier.verify_many([hybrid, RECORD])] == [True, False]
    assert [each.source.line for each in verifier.verify_all(hybrid)] == [1]
    assert {report} == {verifier.verify(hybrid)}


def test_audits_take_stored_heads():
    saved = read("stored/heads.json")
    heads = counterfoil.Heads.parse(saved)
    assert released_part(json.loads(heads.to_json())["chains"], AUDIT["heads"]["chains"]) == AUDIT["heads"]["chains"]
    options = {"complete": True, "accept_starts": True, "allow_unsigned": True, **LIMITS}
    policies = [counterfoil.Policy("shop-refund", "1.2.0", POLICY)]
    for form in [heads, saved, saved.decode(), AUDIT["heads"]]:
        report = Verifier(KEYS).audit(DAY, heads=form, policies=policies, **options)
        assert (report.verdict, report.counts.valid, report.chains_checked) == (Verdict.VALID, 77, 14)
    assert [intent.next_step for intent in report.open_intents] == [NextStep.FINALIZE, NextStep.CHECK_THEN_RESOLVE]
    assert (report.inputs[0].file, report.policies[0].status) == ("0", AnchorStatus.VERIFIED)
    assert counterfoil.verify_audit_chain_offline([read("evidence/day/caller-audit-events.csv")], KEYS, **options)


def test_the_stored_export_verifies():
    root = counterfoil.EarlierRoot(EXPORT["through_revision"], EXPORT["chain_root"])
    for earlier_root in [root, tuple(root), f"{root.revision}:{root.hash}"]:
        report = counterfoil.verify_export_offline(
            read("stored/export.json"),
            read("evidence/export-key.pem"),
            UUID(EXPORT["application_id"]),
            EXPORT["orchestration_id"],
            fingerprint=EXPORT["key_id"],
            earlier_root=earlier_root,
            **LIMITS,
        )
        assert released_part(report.to_dict(), EXPORT) == EXPORT


def test_keys_and_hashes():
    for keys in [Keys.parse(KEYS), Keys.from_trust_file(read("evidence/trust.json")), Keys(KEYS).merge(KEYS)]:
        keys.require_fingerprints(FINGERPRINTS)
        assert {key.fingerprint for key in keys.list()} == set(FINGERPRINTS)
    assert Keys.from_pems({"default": [PEM]}).list()[0].key_id == "default"
    assert counterfoil.key_fingerprint(PEM) == FINGERPRINTS[0]
    assert counterfoil.canonicalize({"b": 1.0, "a": []}, **LIMITS) == '{"a":[],"b":1}'
    assert counterfoil.canonical_serialize({"b": 1.0, "a": []}, **LIMITS) == b'{"a":[],"b":1}'
    assert counterfoil.policy_content_hash(POLICY) == AUDIT["policies"][1]["contentHash"]
    assert counterfoil.evidence_anchor(RECORD).anchor_hash.encode() in RECORD
    anchor = counterfoil.resolve_governance_anchor(POLICY, [read("evidence/approval.json")], KEYS)
    assert anchor.status is AnchorStatus.VERIFIED
    assert anchor.approval_record_id == AUDIT["policies"][1]["approvalRecordId"]


def test_intent_states():
    released = IntentStatus().release("t1")
    assert released == IntentStatus.parse({"state": "RELEASED", "releasedAt": "t1"})
    assert released.finalize("r1", at="t2", has_trust_record=False).finalization_mode == "REPAIRED"
    resolved = IntentStatus().fail("late").resolve("EXECUTED", "seen", at="t2", has_trust_record=False, by="ops")
    assert (resolved.state.is_open, resolved.resolved_by) == (False, "ops")
    assert IntentState.PREPARED.can_become("RELEASED")
    assert counterfoil.next_step("RELEASED", False) is NextStep.FINALIZE
    assert NextStep.FINALIZE.advice


@pytest.mark.parametrize(
    ("error", "base", "call"),
    [
        (counterfoil.InvalidKeyError, ValueError, lambda: Keys("not a key")),
        (counterfoil.InvalidOptionError, ValueError, lambda: Verifier(KEYS, hybrid_required_from="soon")),
        (counterfoil.InvalidJsonError, ValueError, lambda: counterfoil.policy_content_hash("{")),
        (counterfoil.InvalidTransitionError, ValueError, lambda: IntentStatus().release("t1").fail("late")),
        (counterfoil.NotValidError, Exception, lambda: Verifier(KEYS).verify("{}").require_valid()),
    ],
)
def test_mistakes_keep_their_classes(error, base, call):
    with pytest.raises(error) as raised:
        call()
    assert isinstance(raised.value, counterfoil.CounterfoilError)
    assert isinstance(raised.value, base)
    if error is counterfoil.InvalidJsonError:
        assert raised.value.cause == "malformed_json"
    if error is counterfoil.NotValidError:
        assert not raised.value.report.valid


def test_a_pickled_audit_has_defaults_for_the_members_added_since():
    report = unpickled("AuditReport")
    assert (report.faults, report.cleared, report.missing_trails, report.options.fail_on) == ((), (), (), ())
    assert (report.seen_before, report.transaction_times, report.state_sha256, report.state) == (0, None, None, None)
    assert Verifier(KEYS).audit(DAY, state=report.heads, complete=True).valid


def test_pickled_reports_from_before_approvers_name_none():
    assert (unpickled("Report").approvers, unpickled("Report").coverage) == ((), None)
    assert unpickled("AuditReport").approvers == ()
