"""Side by side with parmana 1.6.1: what stays the same, and each difference that the manual lists."""

import dataclasses
import inspect
import json
import subprocess
import sys

import pytest
from parmana import crypto as sdk
from parmana.models.execution_intent import ExecutionIntent
from parmana.models.execution_intent_results import ExecutionIntentView
from parmana.models.trust_record import ExecutionTrustRecord
from parmana.serialization import decode

import counterfoil
from support import CHECKOUT, KEYS, codes, fixture, nested, sample, signed, verify

SAMPLE_KEYS = {"default": sample("default.pem").decode()}
RECORD, INTENT = "verify_execution_trust_record_offline", "verify_execution_intent_offline"


def both(function, *arguments, **keywords):
    return (getattr(module, function)(*arguments, **keywords) for module in [counterfoil, sdk])


@pytest.mark.parametrize("function", [RECORD, INTENT, "canonical_serialize"])
def test_parameters_have_the_same_names_and_kinds(function):
    ours, theirs = (inspect.signature(getattr(module, function)).parameters.values() for module in [counterfoil, sdk])
    assert [(p.name, p.kind) for p in ours if p.kind != p.VAR_KEYWORD] == [(p.name, p.kind) for p in theirs]


@pytest.mark.parametrize("as_model", [False, True])
@pytest.mark.parametrize(
    ("function", "model", "name", "change", "valid"),
    [
        (RECORD, ExecutionTrustRecord, "trust-record.json", {}, True),
        (RECORD, ExecutionTrustRecord, "trust-record-tampered.json", {}, False),
        (RECORD, ExecutionTrustRecord, "trust-record.json", {"trustRecordHash": "0" * 64}, False),
        (INTENT, ExecutionIntent, "intent.json", {}, True),
        (INTENT, ExecutionIntent, "intent.json", {"target": "orders/1"}, False),
    ],
)
def test_results_agree(function, model, name, change, valid, as_model):
    artifact = json.loads(sample(name)) | change
    ours, theirs = both(function, decode(artifact, model) if as_model else artifact, public_keys=SAMPLE_KEYS)
    assert isinstance(ours, counterfoil.OfflineVerificationResult)
    assert ours.valid is valid
    for member in ["valid", "hash_valid", "legacy_signature_valid", "algorithms_checked"]:
        assert getattr(ours, member) == getattr(theirs, member)
    assert (ours.errors == []) is (theirs.errors == []) is valid


def test_a_rebuilt_model_is_read_from_its_fields():
    model = decode(json.loads(sample("intent.json")), ExecutionIntent)
    for change, valid in [({}, True), ({"target": "orders/1"}, False)]:
        assert [r.valid for r in both(INTENT, dataclasses.replace(model, **change), SAMPLE_KEYS)] == [valid, valid]


def test_a_model_is_judged_by_the_members_that_it_shows():
    record, intent = json.loads(sample("trust-record.json")), json.loads(sample("intent.json"))
    record["Transaction"] = json.loads(sample("trust-record-tampered.json"))["transaction"]
    model = decode(record, ExecutionTrustRecord)
    assert model.transaction.intent.parameters["amount"] == 12505
    verifier = counterfoil.Verifier(SAMPLE_KEYS)
    assert verifier.verify(model).verdict == "invalid"
    for extra, verdict in [({}, "valid"), ({"submitted_by": "admin"}, "invalid")]:
        answer = {"intent": intent | extra, "status": {"state": "PREPARED"}}
        assert verifier.verify(decode(answer, ExecutionIntentView)).verdict == verdict


def test_a_model_may_be_in_a_list_or_hold_deep_content():
    record = json.loads(sample("trust-record.json"))
    model = decode(record, ExecutionTrustRecord)
    assert [report.valid for report in counterfoil.Verifier(SAMPLE_KEYS).verify_all([model, model])] == [True, True]
    record["transaction"]["signals"] = {"deep": nested(900)}
    assert codes(verify(decode(record, ExecutionTrustRecord))) == ["limit_exceeded"]


def test_the_sdk_is_not_imported_for_other_values():
    program = "import counterfoil, sys; counterfoil.canonicalize({'a': (1,)}); print('parmana' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_the_missing_key_message_starts_the_same():
    for result in both(RECORD, trust_record=signed(1), public_keys={}):
        assert result.errors[0].startswith('no public key supplied for keyId "default"')


@pytest.mark.parametrize("value", ["text", "{}", None, True, 12.5, [1, {"b": "é\n", "a": None}], signed("\U0001f600")])
def test_canonical_serialize_agrees(value):
    ours, theirs = both("canonical_serialize", value=value)
    assert (type(ours), ours) == (bytes, theirs)


def test_canonical_serialize_follows_the_signer_where_the_sdk_does_not():
    ours, theirs = both("canonical_serialize", {"10": 1.0, "9": 1e-7})
    assert (ours, theirs) == (b'{"9":1e-7,"10":1}', b'{"10":1.0,"9":1e-07}')


def test_a_failed_result_is_false_only_here():
    assert [bool(result) for result in both(RECORD, signed(1), {})] == [False, True]


def test_a_bad_pem_raises_only_here():
    keys = {**KEYS, "unused": "damaged"}
    assert sdk.verify_execution_trust_record_offline(signed(1), keys).valid
    with pytest.raises(counterfoil.InvalidKeyError, match="unused"):
        counterfoil.verify_execution_trust_record_offline(signed(1), keys)


def test_version_3_verifies_only_here():
    record, keys = json.loads(fixture("records/generation-e.json")), json.loads(fixture("keys/primary-only.json"))
    assert [result.valid for result in both(RECORD, record, keys)] == [True, False]


def test_the_manual_names_all_that_we_lack():
    manual = (CHECKOUT / "docs/python.md").read_text()
    assert [name for name in sdk.__all__ if f"`{name}`" not in manual] == []
