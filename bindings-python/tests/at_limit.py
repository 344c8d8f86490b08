"""Prints the error codes for one input at a default limit, plus `excess`. Memory is capped once the input is built."""

import functools
import json
import resource
import sys
from pathlib import Path

import counterfoil
from support import KEYS, case_named, codes, compact, fixture, nested, signed, verify

MIB = 1 << 20
name, form, excess, allowance = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])


def filling_the_limit(value):
    room = 16 * MIB + excess - len(compact(signed(value, padding="")))
    return signed(value, padding="x" * room)


def padded_export():
    return fixture(case_named("export")["input"]).ljust(512 * MIB + excess)


def verify_export(export):
    case = case_named("export")
    scope = case["applicationId"], case["orchestrationId"]
    return counterfoil.verify_export_offline(export, fixture(case["keys"]), *scope)


INPUTS = {
    "long string": lambda: filling_the_limit("é"),
    "long array": lambda: filling_the_limit([1234567] * 2_000_000),
    "wide object": lambda: filling_the_limit({f"key {n}": n for n in range(300_000)}),
    # Three levels are the record's own.
    "nesting": lambda: signed(nested(256 - 3 + excess)),
    "huge string": lambda: {"value": "x" * (200 * MIB)},
    "huge key": lambda: {"x" * (200 * MIB): 0},
    "doubling tree": lambda: functools.reduce(lambda inner, _: [inner, inner], range(60), "a leaf of some length"),
    "export": padded_export,
}
VERIFIER = counterfoil.Verifier(KEYS)
CALLS = {"file": lambda file: VERIFIER.verify_all(file)[0], "export": verify_export}

evidence = INPUTS[name]()
if form in ["bytes", "file", "text"]:
    evidence = compact(evidence).decode() if form == "text" else compact(evidence)

in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + allowance * MIB,) * 2)
print(json.dumps(codes(CALLS.get(form, verify)(evidence))))
