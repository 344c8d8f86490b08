"""Checks that one order really was refunded, then shows the record's tampered twin failing."""

from pathlib import Path

from counterfoil import verify_execution_trust_record_offline

EVIDENCE = Path(__file__).parent / "../evidence"
# Without these, a genuine record of another order, or of a refund that failed, would pass too.
EXPECTED = {"/transaction/intent/target": "orders/1042", "/executions/0/status": "COMPLETED"}

public_keys = {"default": (EVIDENCE / "default.pem").read_bytes()}
for name in ["trust-record.json", "trust-record-tampered.json"]:
    received = (EVIDENCE / name).read_bytes()
    report = verify_execution_trust_record_offline(received, public_keys, expect={"values": EXPECTED})
    if report:
        print(f"{name}: valid (refunded {report.get('/transaction/intent/parameters/amount')})")
    else:
        print(f"{name}: {report.verdict} ({', '.join(finding.code for finding in report.findings)})")
