"""Each limit just inside and just outside."""

import itertools
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import counterfoil
from support import KEYS, case_named, codes, compact, fixture, nested, signed, verify

EXCEEDED = ["limit_exceeded"]
both_sides = pytest.mark.parametrize(("excess", "expected"), [(0, []), (1, EXCEEDED)])


def under_cap(name, form, excess, mebibytes):
    if sys.platform != "linux":
        pytest.skip("the memory cap needs Linux")
    program = [sys.executable, Path(__file__).with_name("at_limit.py"), name, form, str(excess), str(mebibytes)]
    return json.loads(subprocess.check_output(program))


@both_sides
@pytest.mark.parametrize(
    ("name", "form"),
    [
        *itertools.product(["long string", "nesting"], ["object", "text", "bytes", "file"]),
        ("long array", "object"),
        ("wide object", "object"),
    ],
)
def test_default_record_limits_under_a_memory_cap(name, form, excess, expected):
    assert under_cap(name, form, excess, 256) == expected


@both_sides
def test_the_default_export_limit_under_a_memory_cap(excess, expected):
    assert under_cap("export", "export", excess, 1024 if excess == 0 else 16) == expected


@pytest.mark.parametrize("name", ["huge string", "huge key", "doubling tree"])
def test_writing_stops_at_the_size_limit(name):
    assert under_cap(name, "object", 0, 96) == EXCEEDED


@both_sides
def test_limits_are_settable(excess, expected):
    record = signed(nested(300, "é\ud800"))
    size, depth, case = len(compact(record)), 303, case_named("export")
    for limits in [{"max_record_bytes": size - excess, "max_depth": depth}, {"max_depth": depth - excess}]:
        verifier = counterfoil.Verifier(KEYS, **limits)
        for form in [record, compact(record)]:
            assert codes(verify(form, **limits)) == codes(verifier.verify_many([form])[0]) == expected
            assert ("limit_exceeded" in codes(verifier.audit([form]))) is bool(excess)
        # An element past a limit does not hide its neighbours.
        assert [codes(report) for report in verifier.verify_all([signed(1), record, signed(2)])] == [[], expected, []]
    export = json.loads(fixture(case["input"]))
    arguments = export, fixture(case["keys"]), case["applicationId"], case["orchestrationId"]
    report = counterfoil.verify_export_offline(*arguments, max_export_bytes=len(compact(export)) - excess)
    assert codes(report) == expected


@pytest.mark.parametrize("call", [counterfoil.canonicalize, counterfoil.canonical_serialize])
@pytest.mark.parametrize(("name", "needed"), [("max_depth", 2), ("max_export_bytes", 8)])
def test_canonical_form_has_limits(call, name, needed):
    assert len(call([["é"]], **{name: needed})) >= 7
    with pytest.raises(counterfoil.InvalidJsonError) as raised:
        call([["é"]], **{name: needed - 1})
    assert raised.value.cause == "limit_exceeded"


def test_the_parsed_objects_of_one_call_share_a_total():
    records = [signed(1)] * 3
    total = 3 * len(compact(records[0]))
    assert all(counterfoil.Verifier(KEYS, max_export_bytes=total).verify_all(records))
    verifier = counterfoil.Verifier(KEYS, max_export_bytes=total - 1)
    assert all(verifier.verify_all(compact(records)))
    for call in [verifier.verify_all, verifier.audit]:
        with pytest.raises(counterfoil.InvalidJsonError, match="max_export_bytes"):
            call(records)


def test_an_endless_container_stops_at_the_size_limit():
    class Endless(list):
        def __iter__(self):
            return itertools.count()

    assert codes(verify({"a": Endless()}, max_record_bytes=10_000)) == EXCEEDED


@pytest.mark.parametrize(
    ("max_depth", "expected"), [(256, EXCEEDED), (99_999, EXCEEDED), (100_000, ["unknown_format"])]
)
def test_depth_costs_no_stack(max_depth, expected):
    deep, usual = nested(100_000), threading.stack_size(128 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            report = pool.submit(verify, deep, max_depth=max_depth).result()
    finally:
        threading.stack_size(usual)
    assert codes(report) == expected
