"""The options of one call, and Ctrl-C."""

import json
import pickle
import subprocess
import sys

import pytest

from counterfoil import Verifier
from support import EVIDENCE, codes, sample

KEYS, RECORD = sample("keys.json"), sample("trust-record.json")
TARGET, AMOUNT = "/transaction/intent/target", "/transaction/intent/parameters/amount"
CALLS = {
    "verify": lambda verifier, **options: verifier.verify(RECORD, **options),
    "verify_many": lambda verifier, **options: verifier.verify_many([RECORD], **options)[0],
    "verify_all": lambda verifier, **options: verifier.verify_all(RECORD, **options)[0],
    "audit": lambda verifier, **options: verifier.audit([RECORD], **options),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS.keys())


def rules_broken(report):
    """Without what an audit adds when its only item fails."""
    return set(codes(report)) - {"nothing_verified"}


@each_call
def test_options_are_laid_over_the_verifiers_for_one_call(call):
    verifier = Verifier(KEYS, require_hybrid=True, expect={"values": {TARGET: "orders/1"}})
    right = {"values": {TARGET: "orders/1042"}}
    assert call(verifier, require_hybrid=False, expect=right).valid
    assert rules_broken(call(verifier, expect=right)) == {"hybrid_required"}
    other_pointer = {"values": {AMOUNT: 1250.5}}
    assert rules_broken(call(verifier, require_hybrid=False, expect=other_pointer)) == {"expectation_mismatch"}
    assert "hybrid_required" in codes(call(verifier))


@each_call
def test_limits_that_a_call_does_not_name_stay(call):
    verifier = pickle.loads(pickle.dumps(Verifier(KEYS, max_depth=2, max_record_bytes=100)))
    assert "limit_exceeded" in codes(call(verifier, max_depth=99))
    assert call(verifier, max_depth=99, max_record_bytes=99_999).valid


@each_call
@pytest.mark.parametrize("options", [{"expects": {}}, {"deep": 1}, {"fingerprint": "sha256:0"}])
def test_what_is_not_understood_is_refused(call, options):
    with pytest.raises(TypeError):
        call(Verifier(KEYS), **options)


def test_approvers_keys_and_policies_may_be_files(tmp_path):
    issuer = {"approverId": "ann", "keyId": "k", "publicKeyPem": sample("default.pem").decode()}
    content = json.loads(sample("policies/shop-refund/1.2.0/policy.json"))
    policies = tmp_path / "policies.jsonl"
    policies.write_text(json.dumps({"policy_name": "shop-refund", "policy_version": "1.2.0", "content_json": content}))
    verifier = Verifier(KEYS, approver_keys={"bob": KEYS})
    for approver_keys in [[issuer], json.dumps({"issuers": [issuer]})]:
        report = verifier.audit([sample("approval.json")], approver_keys=approver_keys, policies=policies)
        assert (list(report.approver_keys), report.policies[0].status) == (["ann", "bob"], "VERIFIED")


INTERRUPTED = """
import itertools, os, pathlib, signal, threading, counterfoil
keys, record = pathlib.Path("keys.json").read_bytes(), pathlib.Path("trust-record.json").read_bytes()
verifier, file = counterfoil.Verifier(keys, threads={threads}), record * 1000
pipe = os.fdopen(os.pipe()[0], "rb")
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(verifier.verify(record).verdict)
"""


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "call",
    [
        "verifier.audit([file] * 50_000)",
        "verifier.ledger([file] * 50_000)",
        "verifier.ledger([record]).sample(size=1, seed='s', evidence=[file] * 50_000)",
        "verifier.ledger([record]).reconcile(pipe, on='id=target')",
        "verifier.verify_many([record] * 20_000_000)",
        "verifier.verify_all(pipe)",
        "verifier.audit(itertools.repeat({'n': [0] * 999}), max_export_bytes=1 << 30)",
    ],
)
def test_ctrl_c_ends_a_call_that_would_take_hours(call, threads):
    program = INTERRUPTED.format(call=call, threads=threads)
    assert subprocess.check_output([sys.executable, "-c", program], cwd=EVIDENCE, text=True, timeout=120) == "valid\n"
