"""Audits in WebAssembly, each beside native code."""

import json
import shutil
import time
from pathlib import Path
from statistics import median

from timing import BENCH_DATA, HERE, Scale, output_of, run_command

WASM = HERE / "../../bindings-node/wasm/counterfoil.wasm"
PAGE = HERE / "../../web/dist/counterfoil.html"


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
