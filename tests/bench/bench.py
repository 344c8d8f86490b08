"""Benchmarks Counterfoil beside its peers, as medians of interleaved rounds, and prints Markdown tables."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import median

from parmana.crypto import verify_execution_trust_record_offline as theirs
from parmana.crypto import verify_parmana_release as their_release_check

from counterfoil import verify_execution_trust_record_offline as ours
from counterfoil import verify_parmana_release as our_release_check

HERE = Path(__file__).parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", HERE / "../../target")) / "release"
BENCH_DATA = RELEASE / "examples/bench_data"
NODE_24 = Path(os.environ["COUNTERFOIL_TOOLS"]) / "node24/bin/node"
WASM = HERE / "../../bindings-node/wasm/counterfoil.wasm"
PAGE = HERE / "../../web/dist/counterfoil.html"
Timings = dict[str, list[float]]


@dataclass(frozen=True)
class Scale:
    call_records: int = 1000
    call_rounds: int = 21
    file_records: int = 50_000
    file_rounds: int = 3
    audit_items: int = 1_000_000
    export_bytes: int = 200_000_000
    state_transactions: int = 1_000_000


SMOKE = Scale(20, 1, 40, 1, 400, 1_000_000, 100)


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def run_command(*arguments: object) -> float:
    """Runs `counterfoil`, which must exit 0, and gives its peak memory in MiB."""
    # GNU time, because a child's own figure starts from the size of this process.
    command = ["time", "-f", "%M", RELEASE / "counterfoil", *map(str, arguments)]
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
    print(f"| {work} | {mine * 1e6:.1f} | {peer} | {other * 1e6:.0f} | {other / mine:.1f} |", flush=True)


def make_records(folder: Path, form: str, count: int) -> tuple[Path, Path]:
    output_of(NODE_24 if form == "hybrid" else "node", HERE / "make-records.mjs", folder, form, count)
    return folder / f"{form}.jsonl", folder / f"{form}.keys"


def python_calls(folder: Path, scale: Scale) -> None:
    records, key_file = make_records(folder, "raw", scale.call_records)
    keys, texts = json.loads(key_file.read_text()), records.read_text().splitlines()
    dicts = [json.loads(text) for text in texts]
    candidates = {
        "peer text": lambda: all(theirs(json.loads(text), keys).valid for text in texts),
        "ours text": lambda: all(ours(text, keys).valid for text in texts),
        "peer dict": lambda: all(theirs(record, keys).valid for record in dicts),
        "ours dict": lambda: all(ours(record, keys).valid for record in dicts),
    }
    seconds = interleave(scale.call_rounds, len(texts), candidates)
    size = records.stat().st_size / len(texts) / 1000
    print_ratio(f"Python, from text ({size:.1f} KB)", "`parmana`", seconds, "text")
    print_ratio("Python, from a dict", "`parmana`", seconds, "dict")


def python_releases(folder: Path, scale: Scale) -> None:
    releases, key_file = make_records(folder, "release", scale.call_records)
    texts = releases.read_text().splitlines()
    dicts = [json.loads(text) for text in texts]
    first = dicts[0]["release"]
    endpoint = {
        "public_keys": json.loads(key_file.read_text()),
        "audience": first["audience"],
        "is_already_executed": lambda _: False,
        "now": datetime.fromisoformat(first["issuedAt"].replace("Z", "+00:00")),
    }
    peer_check, our_check = partial(their_release_check, **endpoint), partial(our_release_check, **endpoint)
    candidates = {
        "peer text": lambda: all(peer_check(json.loads(text)).valid for text in texts),
        "ours text": lambda: all(our_check(text).valid for text in texts),
        "peer dict": lambda: all(peer_check(body).valid for body in dicts),
        "ours dict": lambda: all(our_check(body).valid for body in dicts),
    }
    seconds = interleave(scale.call_rounds, len(texts), candidates)
    size = releases.stat().st_size / len(texts) / 1000
    print_ratio(f"Python, a release from text ({size:.1f} KB)", "`parmana`", seconds, "text")
    print_ratio("Python, a release from a dict", "`parmana`", seconds, "dict")


def node_calls(folder: Path, scale: Scale) -> None:
    for node, form, work in [("node", "raw", "Node"), (str(NODE_24), "hybrid", "Node, hybrid")]:
        if not shutil.which(node):
            print(f"| {work}: skipped, for want of {node} | | | | |")
            continue
        make_records(folder, form, scale.call_records)
        result = json.loads(output_of(node, HERE / "node-calls.mjs", folder, form, scale.call_rounds))
        peer = f"`node:crypto`, {result['version']}"
        print_ratio(f"{work}, from text", peer, result["seconds"], "text")
        print_ratio(f"{work}, from an object", peer, result["seconds"], "object")


def wasm_audit(data: Path, scale: Scale) -> None:
    if not WASM.exists():
        print("| WebAssembly: skipped, since it has not been built | | | | |")
        return
    count = scale.audit_items // 10
    output_of(BENCH_DATA, "audit", count, data)
    seconds = json.loads(output_of("node", HERE / "wasm-audit.mjs", data, scale.file_rounds))
    wasm, addon = (median(seconds[engine]) / count * 1e6 for engine in ("wasm", "addon"))
    print(f"| WebAssembly, an audit of {count:,} items | {wasm:.1f} | The addon | {addon:.0f} | {addon / wasm:.2f} |")
    shutil.rmtree(data)


def page_audit(data: Path, scale: Scale) -> None:
    if not (PAGE.exists() and shutil.which("chromium")):
        print("| The page: skipped, for want of its build or of Chromium | | | | |")
        return
    count = scale.audit_items // 10
    output_of(BENCH_DATA, "audit", count, data)
    visits, natives = [], []
    for _ in range(scale.file_rounds):
        visits.append(json.loads(output_of("node", HERE / "page-audit.mjs", data)))
        start = time.perf_counter()
        run_command("audit", data / "evidence", "--json", "--key", data / "key.pem", "--threads", 1)
        natives.append(time.perf_counter() - start)
    seconds = {name: median(visit[name] for visit in visits) for name in visits[0]}
    page, native = seconds["audit"] / count * 1e6, median(natives) / count * 1e6
    waits = f"sort {seconds['sort']:.2f} s, search {seconds['search']:.2f} s, longest stall {seconds['stall']:.2f} s"
    work = f"The page, an audit of {count:,} items ({waits})"
    print(f"| {work} | {page:.1f} | `audit --threads 1` | {native:.0f} | {native / page:.2f} |", flush=True)
    shutil.rmtree(data)


def command_line(folder: Path, scale: Scale, form: str) -> None:
    records, key_file = make_records(folder, form, scale.file_records)
    keys, peaks = json.loads(key_file.read_text()), []

    def peer_loop() -> bool:
        with records.open() as lines:
            return all(theirs(json.loads(line), keys).valid for line in lines)

    def command() -> bool:
        peaks.append(run_command("verify", records, "--key", key_file, "--json"))
        return True

    seconds = interleave(scale.file_rounds, scale.file_records, {"peer file": peer_loop, "ours file": command})
    work = f"`verify --json`, {scale.file_records:,} records, {form} (peak {max(peaks):.0f} MiB)"
    print_ratio(work, "`parmana` loop", seconds, "file")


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


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="a few records, to show that it runs")
    parts = ["calls", "files", "totals", "wasm", "page", "growth", "state"]
    parser.add_argument("--only", choices=parts, help="one part")
    arguments = parser.parse_args()
    scale = SMOKE if arguments.smoke else Scale()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.only in (None, "calls", "files", "totals", "wasm", "page"):
            print("| Work | µs a record | Peer | µs a record | Ratio |\n|---|---|---|---|---|")
        if arguments.only in (None, "calls"):
            python_calls(folder, scale)
            python_releases(folder, scale)
            node_calls(folder, scale)
        if arguments.only in (None, "files"):
            command_line(folder, scale, "raw")
            command_line(folder, scale, "commitment")
        if arguments.only in (None, "totals"):
            totals_beside_audit(folder / "data", scale)
        if arguments.only in (None, "wasm"):
            wasm_audit(folder / "data", scale)
        if arguments.only in (None, "page"):
            page_audit(folder / "data", scale)
        if arguments.only in (None, "growth", "state"):
            print("\n| Work | MB read | Seconds | Peak MiB |\n|---|---|---|---|")
        if arguments.only in (None, "growth"):
            audit_growth(folder / "data", scale)
            export_growth(folder / "data", scale)
        if arguments.only in (None, "state"):
            day_after_history(folder / "data", scale)


if __name__ == "__main__":
    main()
