"""The programs in examples/python, and the snippets of docs/python.md. scripts/test-install runs its commands."""

import http.client
import json
import os
import re
import subprocess
import sys

import pytest
from distributed import LocalCluster

from support import CHECKOUT, COMMAND, EVIDENCE, PEM, compact, holding, sample, signed


def command(name, *arguments):
    return [sys.executable, CHECKOUT / "examples/python" / name, *arguments]


@pytest.mark.parametrize(
    ("page", "folder"), [("docs/python.md", EVIDENCE), ("docs/testing.md", EVIDENCE), ("README.md", CHECKOUT)]
)
def test_the_manuals_snippets_print_what_their_comments_say(page, folder):
    program = "".join(re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL))
    promised = re.findall(r"^print\(.*\)  # (.*)$", program, re.MULTILINE)
    assert promised
    assert subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True).splitlines() == promised


def test_the_commands_rows_go_into_duckdb_as_the_manual_says(tmp_path):
    section = (CHECKOUT / "docs/python.md").read_text().partition("## Rows in pandas and DuckDB")[2]
    script, promised = re.search(r"```sh\n(.*?)```.*?```text\n(.*?)```", section, re.DOTALL).groups()
    for name in ["months", "keys.json"]:
        (tmp_path / name).symlink_to(EVIDENCE / name)
    path = {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}
    assert subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=os.environ | path, text=True) == promised


def test_verify_refund():
    assert subprocess.check_output(command("verify_refund.py"), text=True).splitlines() == [
        "trust-record.json: valid (refunded 1250.5)",
        "trust-record-tampered.json: invalid (hash_mismatch, signature_invalid)",
    ]


@pytest.fixture(scope="module")
def port():
    start = command("verify_service.py", EVIDENCE / "default.pem", "--port", "0")
    with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as service:
        try:
            yield int(service.stdout.readline().rpartition(":")[2])
        finally:
            service.terminate()


REFUSAL, EVENT = sample("refusal.json"), sample("audit-event.json")
REQUESTS = {
    "refusal": ("/refusal/verify", REFUSAL, {}, 200, True),
    "altered refusal": ("/refusal/verify", REFUSAL.replace(b"REJECTED", b"APPROVED"), {}, 200, False),
    "event": ("/audit/verify", EVENT, {}, 200, True),
    "altered event": ("/audit/verify", EVENT.replace(b"/execute", b"/other"), {}, 200, False),
    "repeated key": ("/audit/verify", EVENT.replace(b'"route"', b'"route": "/x", "route"'), {}, 200, False),
    "other kind": ("/audit/verify", REFUSAL, {}, 400, False),
    "not JSON": ("/refusal/verify", b"\xff[NaN", {}, 400, False),
    "too deep": ("/refusal/verify", b"[" * 100_000, {}, 200, False),
    "too large": ("/refusal/verify", b"", {"Content-Length": "1048577"}, 413, None),
    "no length": ("/refusal/verify", b"", {"Content-Length": "many"}, 411, None),
    "other route": ("/verify", b"", {}, 404, None),
}


@pytest.mark.parametrize(("route", "body", "headers", "status", "valid"), REQUESTS.values(), ids=REQUESTS.keys())
def test_verify_service(port, route, body, headers, status, valid):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST", route, body, headers)
    with connection.getresponse() as response:
        assert (response.status, json.load(response).get("valid")) == (status, valid)


def run_dask(folder, records, *options):
    (folder / "key.pem").write_text(PEM)
    (folder / "records.jsonl").write_bytes(b"".join(compact(record) + b"\n" for record in records))
    arguments = command("verify_with_dask.py", "key.pem", "records.jsonl", *options)
    done = subprocess.run(arguments, cwd=folder, stdout=subprocess.PIPE, text=True)
    return done.returncode, done.stdout.splitlines()


def test_dask_passes_valid_records_in_blocks_smaller_than_a_line(tmp_path):
    outcome = run_dask(tmp_path, map(signed, range(5)), "--block-size", "200")
    assert outcome == (0, ["5 valid, 0 unverifiable, 0 invalid"])


def test_dask_does_not_pass_an_empty_file(tmp_path):
    assert run_dask(tmp_path, []) == (1, ["0 valid, 0 unverifiable, 0 invalid"])


def test_a_dask_cluster_names_the_line_of_a_tampered_record(tmp_path):
    records = [holding(-1) if line == 150 else signed(line) for line in range(1, 201)]
    with LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0") as cluster:
        options = "--block-size", "10 kB", "--scheduler", cluster.scheduler_address
        status, (failure, total) = run_dask(tmp_path, records, *options)
    assert "records.jsonl:150: invalid: " in failure
    assert (status, total) == (1, "199 valid, 0 unverifiable, 1 invalid")
