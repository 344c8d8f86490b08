"""Benchmarks Counterfoil beside its peers, as medians of interleaved rounds, and prints Markdown tables."""

import argparse
import tempfile
from pathlib import Path

import browsers
import commands
import controls
import growth
import history
import libraries
import parts
from timing import SMOKE, Scale

RATIOS = {
    "calls": [libraries.python_calls, libraries.python_releases, libraries.node_calls],
    "floor": [libraries.beside_floor],
    "files": [commands.verify_files],
    "audit": [commands.audit_beside_release],
    "policies": [commands.policies_beside_audit],
    "totals": [commands.totals_beside_audit],
    "controls": [controls.controls_beside_audit],
    "parts": [parts.parts_beside_audit],
    "wasm": [browsers.wasm_audit],
    "page": [browsers.page_audit],
}
COSTS = {"growth": [growth.audit_growth, growth.export_growth, growth.statement_growth]}
HISTORIES = {"history": [history.days_against_histories]}
TABLES = [
    ("| Work | µs a record | Peer | µs a record | Ratio |\n|---|---|---|---|---|", RATIOS),
    ("\n| Work | MB read | Seconds | Peak MiB |\n|---|---|---|---|", COSTS),
    (
        "\n| Transactions in the history | Its MB | A day, seconds | The slowest | Peak MiB | MB written a day |"
        "\n|---|---|---|---|---|---|",
        HISTORIES,
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="a few records, to show that it runs")
    parser.add_argument("--only", choices=[*RATIOS, *COSTS, *HISTORIES], help="one part")
    arguments = parser.parse_args()
    for heading, named in TABLES:
        chosen = [work for name, works in named.items() if arguments.only in (None, name) for work in works]
        if chosen:
            print(heading)
        for work in chosen:
            with tempfile.TemporaryDirectory() as name:
                data = Path(name) / "data"
                data.mkdir()
                work(data, SMOKE if arguments.smoke else Scale())


if __name__ == "__main__":
    main()
