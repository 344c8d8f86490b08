"""An audit in parts, on Dask's worker processes."""

import shutil
import time
from itertools import islice
from pathlib import Path

from distributed import Client, LocalCluster
from timing import BENCH_DATA, Scale, output_of

import counterfoil.dask

WORKERS = 4


def split(folder: Path, lines_in_each: int) -> list[Path]:
    paths = []
    for whole in sorted(folder.iterdir()):
        with whole.open("rb") as lines:
            while piece := b"".join(islice(lines, lines_in_each)):
                paths.append(folder.parent / f"{len(paths)}.jsonl")
                paths[-1].write_bytes(piece)
    return paths


def parts_beside_audit(data: Path, scale: Scale) -> None:
    count = scale.audit_items // 10
    output_of(BENCH_DATA, "audit", count, data)
    paths = split(data / "evidence", max(count // 20, 1))
    verifier = counterfoil.Verifier((data / "key.pem").read_text())
    started = time.perf_counter()
    whole = verifier.audit(paths)
    alone = time.perf_counter() - started
    cluster = LocalCluster(n_workers=WORKERS, threads_per_worker=1, dashboard_address=None)
    with cluster, Client(cluster) as client:
        started = time.perf_counter()
        spread = counterfoil.dask.audit(client, paths, verifier)
        on_workers = time.perf_counter() - started
    if not whole.valid or spread != whole:
        raise SystemExit("the parts did not give the report of one audit")
    parts = [verifier.audit_part([path]) for path in paths]
    started = time.perf_counter()
    verifier.audit(parts=parts)
    join = time.perf_counter() - started
    work = f"{WORKERS} Dask workers, {count:,} items. The join is {join / alone:.0%} of one audit"
    cells = f"{on_workers / count * 1e6:.1f} | One thread | {alone / count * 1e6:.1f} | {alone / on_workers:.2f}"
    print(f"| {work} | {cells} |", flush=True)
    shutil.rmtree(data)
