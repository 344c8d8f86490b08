"""The command line, each run beside a peer."""

import json
import os
import shutil
from pathlib import Path
from statistics import median

from parmana.crypto import verify_execution_trust_record_offline as theirs
from timing import BENCH_DATA, RELEASE, Scale, interleave, make_records, output_of, print_ratio, run_command


def verify_files(folder: Path, scale: Scale) -> None:
    for form in ("raw", "commitment"):
        verify_file(folder, scale, form)


def verify_file(folder: Path, scale: Scale, form: str) -> None:
    records, key_file = make_records(folder, form, scale.file_records)
    keys, peaks = json.loads(key_file.read_text()), []

    def peer_loop() -> bool:
        with records.open() as lines:
            return all(theirs(json.loads(line), keys).valid for line in lines)

    def command(*flags: str) -> bool:
        peaks.append(run_command("verify", records, "--key", key_file, "--json", *flags))
        return True

    # Parmana's SDK makes no deep check, so only `--no-deep` does the same work.
    candidates = {"peer same": peer_loop, "ours same": lambda: command("--no-deep"), "ours deep": command}
    seconds = interleave(scale.file_rounds, scale.file_records, candidates)
    seconds["peer deep"] = seconds["peer same"]
    work = f"{scale.file_records:,} records, {form} (peak {max(peaks):.0f} MiB)"
    print_ratio(f"`verify --no-deep --json`, {work}", "`parmana` loop", seconds, "same")
    print_ratio(f"`verify --json`, {work}", "`parmana` loop, which checks less", seconds, "deep")


def totals_beside_audit(data: Path, scale: Scale) -> None:
    output_of(BENCH_DATA, "audit", scale.audit_items, data)
    evidence, peaks = [data / "evidence", "--json", "--key", data / "key.pem"], []

    def totals() -> bool:
        peaks.append(run_command("transactions", *evidence, "--group-by", "caller", "--sum", "parameters.amount"))
        return True

    candidates = {"peer totals": lambda: run_command("audit", *evidence), "ours totals": totals}
    seconds = interleave(scale.file_rounds, scale.audit_items, candidates)
    mine, audit = (median(seconds[name]) * 1e6 for name in ("ours totals", "peer totals"))
    work = f"`transactions --sum`, {scale.audit_items:,} items (peak {max(peaks):.0f} MiB)"
    print(f"| {work} | {mine:.1f} | `audit` | {audit:.1f} | {audit / mine:.2f} |", flush=True)
    shutil.rmtree(data)


def policies_beside_audit(data: Path, scale: Scale) -> None:
    count = scale.audit_items // 10
    output_of(BENCH_DATA, "audit", count, data)
    audit = ["audit", data / "evidence", "--json", "--key", data / "key.pem"]
    deciding = [*audit, "--policies", data / "policies"]
    candidates = {"peer policies": lambda: run_command(*audit), "ours policies": lambda: run_command(*deciding)}
    decisions = json.loads(output_of(RELEASE / "counterfoil", *deciding))["decisions"]
    if not decisions["agree"] or decisions["notChecked"]:
        raise SystemExit(f"not every decision was made again: {decisions}")
    seconds = interleave(3 * scale.file_rounds, count, candidates)
    print_ratio(f"`audit --policies`, {count:,} items", "`audit`", seconds, "policies")
    shutil.rmtree(data)


def audit_beside_release(data: Path, scale: Scale) -> None:
    count, earlier = scale.audit_items // 10, Path(os.environ["COUNTERFOIL_EARLIER_COMMAND"])
    output_of(BENCH_DATA, "audit", count, data)
    audit = ["audit", data / "evidence", "--json", "--key", data / "key.pem"]
    candidates = {"peer audit": lambda: run_command(*audit, program=earlier), "ours audit": lambda: run_command(*audit)}
    seconds = interleave(3 * scale.file_rounds, count, candidates)
    print_ratio(f"`audit --json`, {count:,} items", "The earlier release", seconds, "audit")
    shutil.rmtree(data)
