"""Sample files, and a signer for records of any content that shares no code with the package."""

import base64
import hashlib
import json
import os
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

import counterfoil

CHECKOUT = Path(__file__).resolve().parents[2]
EVIDENCE = CHECKOUT / "examples/evidence"
COMMAND = CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/counterfoil"
CASES = json.loads((CHECKOUT / "tests/cases/cases.json").read_bytes())

_KEY = Ed25519PrivateKey.generate()
PEM = _KEY.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
KEYS = {"default": PEM}
AUDIENCE = "https://payments.shop.example/execute"
VALUE = "/transaction/signals/value"


def sample(name):
    return (EVIDENCE / name).read_bytes()


def fixture(path):
    return (CHECKOUT / "tests/cases" / path).read_bytes()


def case_named(name):
    return next(case for case in CASES if case["name"] == name)


def compact(value):
    """The signer's bytes, for values without index-like keys or numbers that Python spells another way."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return text.encode("utf-8", "backslashreplace")


def signature_of(message):
    return {"algorithm": "ed25519", "keyId": "default", "value": base64.b64encode(_KEY.sign(message)).decode()}


def released(**members):
    """The sample release with these members changed, under KEYS."""
    release = json.loads(sample("release.json"))["release"] | {"expiresAt": "2026-11-24T06:53:48.169Z"} | members
    return {"release": release, "signature": signature_of(compact(release))}


def signed(value, **signals):
    """A generation A record under KEYS that holds `value` at VALUE."""
    time = "2026-11-24T04:30:00.000Z"
    transaction = {"businessTransactionId": "t1", "signals": {"value": value, **signals}}
    body = {"trustRecordId": "r1", "businessTransactionId": "t1", "transaction": transaction, "createdAt": time}
    body |= {"overrides": [], "executions": []}
    message = compact(body)
    return {**body, "trustRecordHash": hashlib.sha256(message).hexdigest(), "signature": signature_of(message)}


def holding(value, signed_as=0):
    """The record that signs `signed_as`, with `value` in its place."""
    record = signed(signed_as)
    record["transaction"]["signals"]["value"] = value
    return record


def verify(record, **options):
    return counterfoil.verify_execution_trust_record_offline(record, KEYS, **options)


def codes(report):
    return sorted({finding.code for finding in report.findings if finding.severity == "error"})


def nested(depth, leaf=0):
    for _ in range(depth):
        leaf = [leaf]
    return leaf
