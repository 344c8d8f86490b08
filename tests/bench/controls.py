"""Five controls beside the audit that they rest on, at two sizes."""

import json
import shutil
import subprocess
from pathlib import Path
from statistics import median

from timing import BENCH_DATA, HERE, RELEASE, Scale, interleave, output_of


def controls_beside_audit(data: Path, scale: Scale) -> None:
    for count in (scale.audit_items // 10, scale.audit_items):
        output_of(BENCH_DATA, "audit", count, data)
        time_controls(data, scale, count)
    shutil.rmtree(data)


def time_controls(data: Path, scale: Scale, count: int) -> None:
    evidence = [data / "evidence", "--json", "--key", data / "key.pem"]
    result = data / "result.json"

    def exit_status(*arguments: str | Path) -> int:
        with result.open("w") as out:
            command = [RELEASE / "counterfoil", *arguments, *evidence]
            return subprocess.run(command, check=False, stdout=out, stderr=subprocess.DEVNULL).returncode

    candidates = {
        "audit": lambda: exit_status("audit") == 0,
        "controls": lambda: exit_status("controls", "--controls", HERE / "controls.toml") == 1,
    }
    seconds = interleave(scale.file_rounds, count, candidates)
    report = json.loads(result.read_text())
    if report["auditVerdict"] != "valid":
        raise SystemExit("the controls did not test valid evidence")
    group = max(len(entry["businessTransactionIds"]) for it in report["controls"] for entry in it["exceptions"])
    mine, audit = (median(seconds[name]) * 1e6 for name in ("controls", "audit"))
    work = f"`controls`, five, {count:,} items, one group of {group:,} rows"
    print(f"| {work} | {mine:.1f} | `audit` | {audit:.1f} | {audit / mine:.2f} |", flush=True)
