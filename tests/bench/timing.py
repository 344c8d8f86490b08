"""What every part of the benchmark shares: sizes, programs, and medians of interleaved rounds."""

import os
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", HERE / "../../target")) / "release"
BENCH_DATA = RELEASE / "examples/bench_data"
NODE_24 = Path(os.environ["COUNTERFOIL_TOOLS"]) / "node24/bin/node"
Timings = dict[str, list[float]]


@dataclass(frozen=True)
class Scale:
    call_records: int = 1000
    call_rounds: int = 21
    file_records: int = 50_000
    file_rounds: int = 3
    audit_items: int = 1_000_000
    export_bytes: int = 200_000_000
    history_transactions: int = 10_000_000
    statement_lines: int = 1_000_000
    history_days: int = 100


SMOKE = Scale(20, 1, 40, 1, 400, 1_000_000, 100, 400, 3)


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def run_command(*arguments: object, program: Path = RELEASE / "counterfoil") -> float:
    """Runs `counterfoil`, which must exit 0, and gives its peak memory in MiB."""
    # GNU time, because a child's own figure starts from the size of this process.
    command = ["time", "-f", "%M", program, *map(str, arguments)]
    run = subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(run.stderr.split()[-1]) / 1024


def interleave(rounds: int, count: int, candidates: Mapping[str, Callable[[], object]]) -> Timings:
    """Seconds for each of `count` records. A candidate that gives a false value has failed to verify one."""
    seconds: Timings = {name: [] for name in candidates}
    for _ in range(rounds):
        for name, verify_all in candidates.items():
            start = time.perf_counter()
            if not verify_all():
                raise SystemExit(f"{name} did not verify every record")
            seconds[name].append((time.perf_counter() - start) / count)
    return seconds


def print_ratio(work: str, peer: str, seconds: Timings, form: str) -> None:
    mine, other = median(seconds[f"ours {form}"]), median(seconds[f"peer {form}"])
    print(f"| {work} | {mine * 1e6:.1f} | {peer} | {other * 1e6:.1f} | {other / mine:.2f} |", flush=True)


def make_records(folder: Path, form: str, count: int) -> tuple[Path, Path]:
    output_of(NODE_24 if form == "hybrid" else "node", HERE / "make-records.mjs", folder, form, count)
    return folder / f"{form}.jsonl", folder / f"{form}.keys"
