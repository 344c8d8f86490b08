"""Witnesses, stamps and roots."""

import json
import pickle

import pytest

from counterfoil import InvalidOptionError, Verifier
from support import CHECKOUT, codes

QUARTERS, STAMPED = CHECKOUT / "examples/quarters", CHECKOUT / "examples/timestamp"
FIRST, SECOND = (sorted((QUARTERS / name).iterdir()) for name in ["q1", "q2"])
EXPORT, STAMP, ROOT = (STAMPED / name for name in ["export.txt", "export.txt.tsr", "root.pem"])


def leaked_from(time):
    trust = json.loads((QUARTERS / "trust.json").read_text())
    trust["keys"][0]["compromisedFrom"] = time
    return trust


def test_a_state_witnesses_what_it_saw():
    before = Verifier(QUARTERS / "trust.json").audit(FIRST, save_state=True)
    verifier = pickle.loads(pickle.dumps(Verifier(leaked_from("2026-04-01"), witnesses=[before.state])))
    record = json.loads((QUARTERS / "q1/trust-records.jsonl").read_text().splitlines()[0])
    assert verifier.verify(record)
    assert codes(Verifier(leaked_from("2026-04-01")).verify(record)) == ["key_compromised"]

    audit = verifier.audit(FIRST + SECOND)
    assert (audit.leak.witnessed, audit.leak.unwitnessed_before) == (before.counts.valid, 0)
    assert audit.leak.signed_after == audit.counts.invalid > 0
    assert verifier.audit(parts=[verifier.audit_part([file]) for file in FIRST + SECOND]) == audit
    with pytest.raises(InvalidOptionError, match="not saved before the leak"):
        Verifier(leaked_from("2026-01-13"), witnesses=[before.state])


def test_stamps_go_with_the_first_inputs():
    verifier = Verifier(QUARTERS / "trust.json", timestamp_roots=ROOT)
    inputs = verifier.audit([EXPORT, *FIRST], stamps=[STAMP, STAMP]).inputs
    assert [one.timestamp and one.timestamp.valid for one in inputs[:3]] == [True, False, None]
    assert codes(verifier.verify_all(FIRST[0], stamp=STAMP)[0]) == ["timestamp_invalid"]
    with pytest.raises(InvalidOptionError, match="more stamps"):
        verifier.audit([EXPORT], stamps=[STAMP, STAMP])
    with pytest.raises(InvalidOptionError, match="roots"):
        Verifier(QUARTERS / "trust.json").audit([EXPORT], stamps=[STAMP])
