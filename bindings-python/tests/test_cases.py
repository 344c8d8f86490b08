"""Every shared case, in each form that Python takes, against the core's whole report."""

import json
import pickle
import re
from collections import OrderedDict

import pytest

import counterfoil
from support import CASES, fixture

REPORTS = json.loads(fixture("reports.json"))
ANY_TEXT = "<any text>"
ONE_KIND = {
    "trust_record": counterfoil.verify_execution_trust_record_offline,
    "execution_intent": counterfoil.verify_execution_intent_offline,
    "refusal_record": counterfoil.verify_refusal_record_offline,
    "audit_event": counterfoil.verify_audit_event_offline,
    "policy_approval": counterfoil.verify_policy_approval_offline,
}


def snake(name):
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def keywords(options, read):
    convert = {
        "approverKeys": lambda paths: {approver: read(path) for approver, path in paths.items()},
        "policies": lambda listed: [counterfoil.Policy(p["name"], p["version"], read(p["file"])) for p in listed],
        "earlierRoot": lambda root: counterfoil.EarlierRoot(**root),
    }
    return {snake(name): convert[name](value) if name in convert else value for name, value in options.items()}


def run(case, read, read_keys=None):
    call, keys = case["call"], (read_keys or read)(case["keys"])
    options, audit_options = (keywords(case.get(name, {}), read) for name in ["options", "auditOptions"])
    if call == "audit":
        return counterfoil.Verifier(keys, **options).audit(map(read, case["inputs"]), **audit_options)
    if call == "audit_chain":
        return counterfoil.verify_audit_chain_offline(map(read, case["inputs"]), keys, **audit_options)
    evidence = read(case["input"])
    if call == "export":
        scope = case["applicationId"], case["orchestrationId"]
        return counterfoil.verify_export_offline(evidence, keys, *scope, **options)
    if call in ONE_KIND:
        return ONE_KIND[call](evidence, keys, **options)
    # Through a pickle, which must keep every key, rule and option.
    return getattr(pickle.loads(pickle.dumps(counterfoil.Verifier(keys, **options))), call)(evidence)


def as_text(path):
    try:
        return fixture(path).decode()
    except UnicodeDecodeError:
        return fixture(path)


def as_parsed(path):
    try:
        return json.loads(fixture(path))
    except ValueError:
        return fixture(path)


def printed(result):
    return [report.to_dict() for report in result] if isinstance(result, list) else result.to_dict()


def as_recorded(value, recorded):
    """`value` with ANY_TEXT for each text that the record leaves open."""
    if isinstance(value, dict) and isinstance(recorded, dict):
        return {name: as_recorded(member, recorded.get(name)) for name, member in value.items()}
    if isinstance(value, list) and isinstance(recorded, list) and len(value) == len(recorded):
        return list(map(as_recorded, value, recorded))
    return ANY_TEXT if recorded == ANY_TEXT and isinstance(value, str) and value else value


def each(cases):
    return pytest.mark.parametrize("case", list(cases), ids=lambda case: case["name"])


@each(case for case in CASES if "error" not in case["expect"])
def test_report(case):
    recorded, result = REPORTS[case["name"]], run(case, fixture)
    expected = printed(result)
    assert as_recorded(expected, recorded) == recorded
    assert printed(run(case, as_text)) == expected
    assert printed(run(case, fixture, read_keys=as_parsed)) == expected
    assert pickle.loads(pickle.dumps(result)) == result


@each(case for case in CASES if case["expect"].get("verdict") == "valid" and "input" in case)
def test_valid_evidence_stays_valid_when_parsed(case):
    assert printed(run(case, as_parsed)) == printed(run(case, fixture))


@each(case for case in CASES if case["call"] in ["verify", *ONE_KIND] and "error" not in case["expect"])
def test_a_dict_that_is_read_directly_gets_the_report_of_one_that_is_written_as_text(case):
    def as_other_mapping(path):
        parsed = as_parsed(path)
        return OrderedDict(parsed) if isinstance(parsed, dict) else parsed

    direct, written = run(case, as_parsed, fixture), run(case, as_other_mapping, fixture)
    assert (direct.to_dict(), direct.signed_content) == (written.to_dict(), written.signed_content)


@each(case for case in CASES if "error" in case["expect"])
@pytest.mark.parametrize("read", [fixture, as_text, as_parsed])
def test_mistake(case, read):
    with pytest.raises(counterfoil.CounterfoilError) as raised:
        run(case, read)
    assert raised.value.code == case["expect"]["error"]


@each(case for case in CASES if case["call"] == "verify" and "error" not in case["expect"])
def test_attributes_agree_with_the_printed_report(case):
    def plain(value):
        if isinstance(value, tuple):
            return [plain(element) for element in value]
        return value.to_dict() if hasattr(value, "to_dict") else value

    report = run(case, fixture)
    expected = report.to_dict()
    for name in {*expected, "id", "subject", "source", "coverage", "legacySignatureValid", "hybridSignaturesValid"}:
        assert plain(getattr(report, snake(name))) == expected.get(name), name
    assert bool(report) is expected["valid"]
    assert (report.signed_content is not None) is expected["valid"]
