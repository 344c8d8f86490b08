"""The surface: results, keys, options, lists, small calls and exceptions."""

import datetime
import enum
import json
import os
import pickle
import subprocess
import sys
import types
import uuid

import pytest

import counterfoil
from counterfoil import IntentState, IntentStatus, Keys, NextStep, Verifier, _native, _types
from support import CHECKOUT, EVIDENCE, KEYS, PEM, VALUE, case_named, codes, fixture, sample, signed, verify

SAMPLES = Verifier(sample("keys.json"))
DAY = [path.read_bytes() for path in sorted((EVIDENCE / "day").rglob("*.*"))]


def export(**options):
    case = case_named("export")
    scope = uuid.UUID(case["applicationId"]), case["orchestrationId"]
    return counterfoil.verify_export_offline(fixture(case["input"]), fixture(case["keys"]), *scope, **options)


def test_the_stubs_match_the_built_module(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "counterfoil._native"]
    path = {"MYPYPATH": str(CHECKOUT / "bindings-python/python")}
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("name", "values"), _native.core_names().items())
def test_names_are_the_cores(name, values):
    names = getattr(counterfoil, name)
    constants = {constant: getattr(names, constant) for constant in dir(names) if constant.isupper()}
    assert constants == {value.upper().replace("DILITHIUM3", "ML_DSA_65"): value for value in values}
    for constant in constants.values():
        assert f"{constant}" == str(constant) in values
        assert isinstance(constant, enum.Enum) is (
            name not in ["Code", "Kind", "Algorithm", "ChainKind", "FaultStatus", "Trail", "Outcome"]
        )


def test_every_generated_type_is_exported():
    assert set(_types.__all__) <= set(counterfoil.__all__)


def test_results_cannot_be_changed():
    report, audit = SAMPLES.verify(sample("trust-record-tampered.json")), SAMPLES.audit(DAY)
    before = report.to_dict()
    for taken in [report.errors, report.algorithms_checked, report.to_dict()["findings"]]:
        taken.clear()
    assert report.to_dict() == before
    assert (report.errors, report.algorithms_checked) == (before["errors"], ["ed25519"])
    for result, name in [(report, "valid"), (report, "new"), (report.findings[0], "code"), (audit, "valid")]:
        with pytest.raises(AttributeError):
            setattr(result, name, True)
    with pytest.raises(TypeError):
        audit.counts_by_kind["unknown"] = audit.counts


def test_results_are_typed_and_readable():
    report = verify(signed("a secret"))
    assert report.verdict is counterfoil.Verdict.VALID
    assert repr(report) == '<Report valid trust_record id="r1" findings=[]>'
    assert repr(verify("{")) == "<Report unverifiable unknown findings=[malformed_json]>"
    assert verify("{").findings[0].severity is counterfoil.Severity.ERROR
    assert repr(Verifier(KEYS)) == '<Verifier <Keys "default":ed25519>>'
    assert repr(SAMPLES.audit([])).startswith("<AuditReport unverifiable Counts(valid=0")
    assert len({report, verify(signed("a secret")), verify(signed("another"))}) == 2


def test_get_tells_null_from_absent_and_unsigned():
    report, absent = verify({**signed({"none": None, "n": 10**20}), "updatedAt": "now"}), object()
    assert report.get(f"{VALUE}/none", absent) is None
    assert report.get(f"{VALUE}/other", absent) is report.get("/updatedAt", default=absent) is absent
    assert report.get(f"{VALUE}/other") is None
    assert report.get(VALUE) == {"none": None, "n": 10**20}
    assert report.get("") == json.loads(report.signed_content)
    assert verify({**signed(1), "createdAt": "changed"}).get(VALUE, absent) is absent


def test_a_pickled_report_keeps_its_content_and_wrapper():
    intent = json.loads(sample("intent.json"))
    report = SAMPLES.verify({"intent": intent, "status": {"state": "PREPARED"}})
    assert pickle.loads(pickle.dumps(report)).get("/intent/target") == intent["target"]
    with pytest.raises(counterfoil.InvalidOptionError, match="pickle/9"):
        pickle.loads(pickle.dumps(report).replace(b"pickle/1", b"pickle/9"))


def test_require_valid_raises_with_the_report():
    for passing in [verify(signed(1)), SAMPLES.audit(DAY), export()]:
        assert passing
        assert passing.require_valid() is None
    for failing in [verify("{"), SAMPLES.audit([]), export(max_export_bytes=1)]:
        assert not failing
        with pytest.raises(counterfoil.NotValidError, match=codes(failing)[0]) as raised:
            failing.require_valid()
        assert raised.value.report is failing
        assert pickle.loads(pickle.dumps(raised.value)).report == failing


OTHER = sample("default.pem")


@pytest.mark.parametrize(
    "keys",
    [
        PEM,
        {"default": PEM.encode("utf-16")},
        {"default": [OTHER.decode(), PEM]},
        {"default": (OTHER, PEM), "other": PEM},
        types.MappingProxyType(KEYS),
        {"keyId": "default", "pem": PEM},
        Keys.from_pems({"other": OTHER}).merge(KEYS),
        pickle.loads(pickle.dumps(Keys(OTHER).merge(Keys(KEYS)))),
    ],
    ids=lambda keys: type(keys).__name__,
)
def test_forms_of_keys(keys):
    report = counterfoil.verify_execution_trust_record_offline(signed(1), keys)
    assert report.signers[0].fingerprint == counterfoil.key_fingerprint(PEM)
    assert report


def test_a_trust_file_keeps_its_rules_in_every_form():
    case = case_named("trust-file-compromised")
    text, plain = fixture(case["keys"]), fixture("keys/keys.json")
    loaded = [Keys.from_trust_file(json.loads(text)), Keys(plain).merge(text), Keys.parse(text).merge(plain)]
    for keys in [text, text.decode(), json.loads(text), {"any": text}, *loaded, *pickle.loads(pickle.dumps(loaded))]:
        assert codes(Verifier(keys).verify(fixture(case["input"]))) == ["key_compromised"]


def test_unusable_keys():
    with pytest.raises(counterfoil.InvalidKeyError, match="not a trust file"):
        Keys.from_trust_file(KEYS)
    with pytest.raises(counterfoil.InvalidKeyError, match="no pinned"):
        Keys(KEYS).require_fingerprints([counterfoil.key_fingerprint(OTHER)])
    for keys in [None, [PEM], {1: PEM}, {"a": OTHER, "b": None}]:
        with pytest.raises(TypeError):
            Verifier(keys)


@pytest.mark.parametrize("options", [{"deep": "no"}, {"requireHybrid": True}, {"max_depth": True}, {"expect": []}])
def test_an_option_of_the_wrong_name_or_type(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        verify(signed(1), **options)


@pytest.mark.parametrize(
    "options",
    [
        {"max_depth": -1},
        {"threads": 2**64},
        {"expect": {VALUE: 1}},
        {"expect": {"kind": "invoice"}},
        {"expect": {"values": {"no slash": 1}}},
        {"expect": {"values": {VALUE: 2**53 + 1}}},
        {"hybrid_required_from": datetime.datetime(2026, 1, 1)},
    ],
)
def test_an_option_of_no_use(options):
    for call in [lambda: verify(signed(1), **options), lambda: Verifier(KEYS, **options)]:
        with pytest.raises(counterfoil.InvalidOptionError):
            call()


def test_options_take_native_values_and_are_copied():
    at = datetime.datetime(2026, 11, 24, 4, 30, tzinfo=datetime.timezone.utc)
    assert codes(verify(signed(1), hybrid_required_from=at)) == ["hybrid_required"]
    assert verify(signed(1), hybrid_required_from=datetime.date(2026, 11, 25), expect=None)
    values = {VALUE: ['"x"', None]}
    verifier = Verifier(KEYS, expect={"values": values})
    values[VALUE].clear()
    assert pickle.loads(pickle.dumps(verifier)).verify(signed(['"x"', None]))


@pytest.mark.parametrize("one", ["{}", b"{}", bytearray(b"{}"), memoryview(b"{}"), {}, types.MappingProxyType({})])
def test_one_item_is_not_a_list(one):
    for call in [
        SAMPLES.verify_many,
        SAMPLES.audit,
        Keys(KEYS).require_fingerprints,
        lambda items: counterfoil.verify_audit_chain_offline(items, KEYS),
        lambda items: counterfoil.resolve_governance_anchor({}, items, KEYS),
    ]:
        with pytest.raises(TypeError, match="must be a list"):
            call(one)


def test_one_policy_is_neither_a_list_nor_a_file_of_them():
    policy = sample("policies/shop-refund/1.2.0/policy.json")
    with pytest.raises(counterfoil.InvalidOptionError, match="policy_name"):
        SAMPLES.audit([], policies=policy)
    with pytest.raises(TypeError, match="brackets"):
        SAMPLES.audit([], policies=json.loads(policy))


def test_an_audits_limits_replace_only_those_given():
    chains = counterfoil.verify_audit_chain_offline([{"event": {}}], KEYS, max_depth=1)
    assert [finding.code for finding in chains.findings] == ["nothing_verified", "limit_exceeded"]
    audit = Verifier(KEYS, max_record_bytes=9999, max_depth=9).audit([], max_depth=1)
    defaults = {"maxExportBytes": 512 << 20, "maxUnreadableItems": 10_000}
    assert audit.to_dict()["options"]["limits"] == {"maxRecordBytes": 9999, "maxDepth": 1, **defaults}


@pytest.mark.parametrize("threads", [0, 3])
def test_verify_many_keeps_order_across_batches(threads):
    valid_at = {0: signed(0), 4095: signed(4095), 4096: signed(4096), 8999: signed(8999)}
    reports = Verifier(KEYS, threads=threads).verify_many(valid_at.get(index) for index in range(9000))
    assert len(reports) == 9000
    assert {index: report.get(VALUE) for index, report in enumerate(reports) if report} == {n: n for n in valid_at}


def test_saved_heads_in_every_form_catch_a_removed_tail():
    events = sample("day/caller-audit-events.csv").splitlines(keepends=True)
    heads = SAMPLES.audit([b"".join(events)]).heads
    assert counterfoil.Heads.parse(heads.to_json()) == heads
    assert SAMPLES.audit([b"".join(events[:5])], heads=None)
    for saved in [heads, heads.to_json(), heads.to_json().encode(), heads.to_dict()]:
        assert codes(SAMPLES.audit([b"".join(events[:5])], heads=saved)) == ["head_mismatch"]
    with pytest.raises(counterfoil.InvalidOptionError):
        counterfoil.Heads.parse("{}")


def test_an_audit_of_parsed_items_agrees_with_one_of_text():
    files = [sample("day/refusals.json"), sample("trust-record.json")]
    assert (
        SAMPLES.audit(map(json.loads, files)).counts
        == SAMPLES.audit(files).counts
        == counterfoil.Counts(valid=3, invalid=0, unverifiable=0)
    )


def test_an_earlier_root_as_text():
    first = export()
    assert export(earlier_root=f"{first.through_revision}:{first.chain_root}")
    assert not export(earlier_root=f"1:{first.chain_root}")


def test_anchors():
    record, policy = (
        json.loads(sample("trust-record.json")),
        json.loads(sample("policies/shop-refund/1.2.0/policy.json")),
    )
    assert counterfoil.evidence_anchor(record).policy_content_hash == counterfoil.policy_content_hash(policy)
    assert counterfoil.evidence_anchor(signed(1)) is None
    edited = counterfoil.resolve_governance_anchor({**policy, "x": 1}, [sample("approval.json")], OTHER)
    assert edited.status is counterfoil.AnchorStatus.CONTENT_MISMATCH


def test_intent_steps():
    released = IntentStatus().release("t1")
    assert released == IntentStatus.parse({"state": "RELEASED", "releasedAt": "t1"})
    assert counterfoil.next_step(released.state, False) is NextStep.FINALIZE
    assert counterfoil.next_step("FINALIZED", True) is None
    assert released.finalize("r1", at="t2", has_trust_record=False).to_dict() == {
        "state": "FINALIZED",
        "releasedAt": "t1",
        "finalizedAt": "t2",
        "finalizationMode": "REPAIRED",
        "trustRecordId": "r1",
    }
    resolved = IntentStatus().fail("timeout").resolve("EXECUTED", " seen ", at="t3", by="ops", has_trust_record=False)
    assert (resolved.resolution_note, resolved.resolved_by, resolved.resolved_at) == ("seen", "ops", "t3")
    assert (resolved.resolution, resolved.failure_reason) == (counterfoil.Resolution.EXECUTED, "timeout")
    assert [state for state in IntentState if state.is_open] == ["PREPARED", "RELEASED", "ERRORED"]
    assert [state for state in IntentState if IntentState.ERRORED.can_become(state)] == ["FINALIZED", "RESOLVED"]
    assert "Never send it again" in NextStep.CHECK_THEN_RESOLVE.advice
    with pytest.raises(counterfoil.InvalidTransitionError):
        released.fail("late")
