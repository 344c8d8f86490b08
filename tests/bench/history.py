"""A day's audit against a short history and a long one."""

import shutil
import time
from pathlib import Path
from statistics import median

from timing import BENCH_DATA, Scale, output_of, run_command


def sizes_in(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.iterdir()}


def days_against_histories(data: Path, scale: Scale) -> None:
    """Audits each day against both in turn, so that they meet the same machine."""
    counts = {max(scale.history_transactions // 100, 20), scale.history_transactions}
    folders = {count: data / str(count) for count in sorted(counts)}
    for count, folder in folders.items():
        output_of(BENCH_DATA, "history", count, folder)
    days: dict[int, list[tuple[float, float, int]]] = {count: [] for count in folders}
    for day in range(scale.history_days):
        for count, folder in folders.items():
            days[count].append(audit_day(folder, day))
    for count, folder in folders.items():
        seconds, peaks, written = zip(*days[count], strict=True)
        held = sum(sizes_in(folder / "history").values())
        cells = f"{held / 1e6:,.0f} | {median(seconds):.2f} | {max(seconds):.2f} | {max(peaks):.0f}"
        print(f"| {count:,} | {cells} | {sum(written) / len(written) / 1e6:.1f} |", flush=True)
    shutil.rmtree(data)


def audit_day(folder: Path, day: int) -> tuple[float, float, int]:
    """Gives the seconds, the peak memory in MiB, and the bytes in new files."""
    history = folder / "history"
    before, start = sizes_in(history), time.perf_counter()
    peak = run_command("audit", folder / f"days/{day:03}", "--json", "--key", folder / "key.pem", "--history", history)
    seconds = time.perf_counter() - start
    return seconds, peak, sum(size for name, size in sizes_in(history).items() if name not in before)
