"""What release 39659cf stored still opens."""

import json
import pickle
from pathlib import Path
from uuid import UUID

import pytest

import counterfoil
from counterfoil import AnchorStatus, NextStep, Verdict, Verifier

RELEASE = Path(__file__).resolve().parents[2] / "tests/released/39659cf"


def read(path):
    return (RELEASE / path).read_bytes()


def unpickled(name):
    return pickle.loads(read(f"stored/pickles/{name}.pickle"))


AUDIT = json.loads(read("stored/audit.json"))
EXPORT = json.loads(read("printed/export-verify.json"))
FINGERPRINTS = [key["fingerprint"] for key in AUDIT["keys"]]
KEYS, RECORD = read("evidence/keys.json"), read("evidence/trust-record.json")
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
    assert Verifier(KEYS).audit(DAY, heads=unpickled("AuditReport").heads).valid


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


def test_audits_take_stored_heads():
    saved = read("stored/heads.json")
    heads = counterfoil.Heads.parse(saved)
    assert released_part(json.loads(heads.to_json())["chains"], AUDIT["heads"]["chains"]) == AUDIT["heads"]["chains"]
    options = {"accept_starts": True, "allow_unsigned": True, **LIMITS}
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


def test_a_pickled_audit_has_defaults_for_the_members_added_since():
    report = unpickled("AuditReport")
    assert (report.faults, report.cleared, report.missing_trails, report.options.fail_on) == ((), (), (), ())
    assert (report.seen_before, report.transaction_times, report.state_sha256, report.state) == (0, None, None, None)
    assert Verifier(KEYS).audit(DAY, state=report.heads).valid


def test_pickled_reports_from_before_approvers_name_none():
    assert (unpickled("Report").approvers, unpickled("Report").coverage) == ((), None)
    assert unpickled("AuditReport").approvers == ()
