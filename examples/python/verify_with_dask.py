"""Spreads files of UTF-8 JSON Lines over Dask workers. Exits 0 only if there are records and all are valid.

python verify_with_dask.py ../evidence/keys.json ../evidence/day/*.jsonl

Each worker needs Counterfoil and access to the files. Records are judged one by one: chains need an audit.
"""

import argparse
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import dask
from dask.bytes.core import read_bytes
from distributed import Client

from counterfoil import Verdict, Verifier


class Tally(NamedTuple):
    """What a worker sends back about one block: far less than its reports."""

    lines: int
    verdicts: Counter[Verdict]
    failures: list[tuple[int, str]]


def verify_block(verifier: Verifier, block: bytes) -> Tally:
    # Only the report that stands in for an empty block has no source.
    reports = [(report.source.line, report) for report in verifier.verify_all(block) if report.source]
    failures = [(line, f"{report.verdict}: {report.errors[0]}") for line, report in reports if not report]
    return Tally(block.count(b"\n"), Counter(report.verdict for _, report in reports), failures)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", type=Path, help="a PEM, a key list or a trust file")
    parser.add_argument("files", nargs="+", help="paths, or any URLs that Dask reads")
    parser.add_argument("--scheduler", help="the address of a cluster; without it, processes on this machine")
    parser.add_argument("--block-size", default="32 MiB")
    arguments = parser.parse_args()

    verifier = Verifier(arguments.keys.read_bytes())
    _, files, paths = read_bytes(
        arguments.files, delimiter=b"\n", blocksize=arguments.block_size, sample=False, include_path=True
    )
    work = [[dask.delayed(verify_block)(verifier, block) for block in blocks] for blocks in files]
    with Client(arguments.scheduler) if arguments.scheduler else nullcontext("processes") as scheduler:
        tallies = dask.compute(*work, scheduler=scheduler)

    verdicts: Counter[Verdict] = Counter()
    for path, blocks in zip(paths, tallies, strict=True):
        lines_before = 0
        for tally in blocks:
            for line, failure in tally.failures:
                print(f"{path}:{lines_before + line}: {failure}")
            lines_before += tally.lines
            verdicts += tally.verdicts
    print(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict))
    return 0 if set(verdicts) == {Verdict.VALID} else 1


if __name__ == "__main__":
    raise SystemExit(main())
