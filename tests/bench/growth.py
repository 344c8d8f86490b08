"""How time and memory grow with the input."""

import json
import shutil
import time
from pathlib import Path
from statistics import median

from timing import BENCH_DATA, RELEASE, Scale, output_of, run_command


def print_cost(work: str, data: Path, scale: Scale, *arguments: object) -> None:
    """Runs the command on a folder that `bench_data` wrote."""
    megabytes = sum(path.stat().st_size for path in data.rglob("*")) / 1e6
    runs, peaks = [], []
    for _ in range(scale.file_rounds):
        start = time.perf_counter()
        peaks.append(run_command(*arguments))
        runs.append(time.perf_counter() - start)
    print(f"| {work} | {megabytes:,.0f} | {median(runs):.2f} | {max(peaks):.0f} |", flush=True)


def audit_growth(data: Path, scale: Scale) -> None:
    audit = ["audit", data / "evidence", "--json", "--key", data / "key.pem"]
    for count in (scale.audit_items // 10, scale.audit_items):
        output_of(BENCH_DATA, "audit", count, data)
        print_cost(f"`audit --json`, {count:,} items", data, scale, *audit)
    print_cost("The same with `--save-state`", data, scale, *audit, "--save-state", data.parent / "first.state")
    shutil.rmtree(data)


def export_growth(data: Path, scale: Scale) -> None:
    for size in (scale.export_bytes // 10, scale.export_bytes):
        scope = output_of(BENCH_DATA, "export", size, data).split()
        print_cost("`export verify`", data, scale, "export", "verify", data / "export.json", data / "key.pem", *scope)
    shutil.rmtree(data)


def statement_growth(data: Path, scale: Scale) -> None:
    """A few hundred payments among a provider's other lines, each of which is read, dated, summed and filtered."""
    output_of(BENCH_DATA, "audit", min(scale.statement_lines, 2000), data)
    evidence = [data / "evidence", "--key", data / "key.pem"]
    rows = output_of(RELEASE / "counterfoil", "transactions", *evidence, "--where", "outcome=completed", "--json")
    paid = [(row["response"]["transferId"], row["parameters"]["amount"]) for row in map(json.loads, rows.splitlines())]
    flags = ["--on", "id=response.transferId", "--compare", "amount=parameters.amount", "--only", "type=refund"]
    for count in (scale.statement_lines // 10, scale.statement_lines):
        lines = [(name, "refund", amount) for name, amount in paid]
        lines += [(f"ch_{number}", "charge", number % 9973 / 2) for number in range(count - len(paid))]
        body = "".join(f'{name},{kind},"EUR {amount:,.2f} Dr",13/11/2026\n' for name, kind, amount in lines)
        total = sum(amount for *_, amount in lines)
        (data / "statement.csv").write_text(f"id,type,amount,date\n{body}Total,,{total:.2f}\n")
        reconcile = ["reconcile", *evidence, "--with", data / "statement.csv", *flags, "--only", "date>=2026-11-01"]
        print_cost(f"`reconcile`, {count:,} lines", data, scale, *reconcile)
