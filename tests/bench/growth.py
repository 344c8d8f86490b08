"""How time and memory grow with the input."""

import shutil
import time
from pathlib import Path
from statistics import median

from timing import BENCH_DATA, Scale, output_of, run_command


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


def day_after_history(data: Path, scale: Scale) -> None:
    transactions, caller_events = map(int, output_of(BENCH_DATA, "history", scale.state_transactions, data).split())
    state = data / "history.state"
    audit = ["audit", data / "evidence", "--json", "--key", data / "key.pem"]
    work = f"A day against a state of {transactions:,} transactions"
    print_cost(work, data, scale, *audit, "--state", state, "--save-state", data.parent / "next.state")
    size, allowed = state.stat().st_size, 300 * transactions + 24 * caller_events
    print(f"\nThat state, with {caller_events:,} caller events, takes {size:,} bytes of the {allowed:,} allowed.")
    if size > allowed:
        raise SystemExit("the state is too large")
