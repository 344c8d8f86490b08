"""Paths, open files, a driver's rows, the forms of keys, and the limits on a whole call."""

import base64
import csv
import io
import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest

import counterfoil
from counterfoil import Keys, Verifier
from support import EVIDENCE, codes, sample

VERIFIER = Verifier(EVIDENCE / "keys.json")
RECORD, DAMAGED = EVIDENCE / "trust-record.json", EVIDENCE / "day-damaged/caller-audit-events.csv"
CALLS = {
    "function": lambda file: counterfoil.verify_execution_trust_record_offline(file, sample("keys.json")),
    "verify": VERIFIER.verify,
    "verify_many": lambda file: VERIFIER.verify_many(["{}", file])[1],
    "verify_all": lambda file: VERIFIER.verify_all(file)[0],
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS.keys())


@each_call
def test_a_report_names_its_file(call):
    with RECORD.open("rb") as binary, RECORD.open(encoding="utf-8") as text:
        for file in [RECORD, binary, text]:
            report = call(file)
            assert (report.valid, report.source.file) == (True, str(RECORD))
        assert not binary.closed
    assert call(io.BytesIO(RECORD.read_bytes())).valid


@each_call
def test_a_str_is_never_a_path(call):
    assert not call(str(RECORD)).valid


@each_call
def test_a_missing_file_raises(call, tmp_path):
    with pytest.raises(FileNotFoundError):
        call(tmp_path / "absent.json")


@pytest.mark.parametrize("threads", [1, 2])
def test_a_file_that_fails_midway_gives_no_report(threads):
    class Failing(io.BytesIO):
        def read(self, size):
            if chunk := super().read(size):
                return chunk
            raise OSError("the disk failed")

    with pytest.raises(OSError, match="the disk failed"):
        VERIFIER.audit([Failing(RECORD.read_bytes())], threads=threads)


def test_an_audits_findings_name_the_file():
    inputs = [DAMAGED, sample("day/execution-audit-events.jsonl")]
    for report in [VERIFIER.audit(inputs), counterfoil.verify_audit_chain_offline(inputs, sample("keys.json"))]:
        assert [each.file for each in report.inputs] == [str(DAMAGED), "1"]
        assert next(each for each in report.findings if each.code == "chain_gap").sources[0].file == str(DAMAGED)


def test_one_path_in_place_of_a_list_is_refused():
    with pytest.raises(TypeError, match="brackets"):
        VERIFIER.audit(DAMAGED)


def test_a_file_of_many_pieces_is_read_to_its_end(tmp_path):
    file = tmp_path / "records.json"
    file.write_bytes(RECORD.read_bytes() * 200 + sample("trust-record-tampered.json"))
    assert [report.valid for report in VERIFIER.verify_all(file)] == [True] * 200 + [False]


def test_a_file_far_past_the_limit_never_passes_for_its_beginning():
    text = RECORD.read_bytes()
    assert VERIFIER.verify(io.BytesIO(text), max_record_bytes=len(text)).valid
    assert codes(VERIFIER.verify(io.BytesIO(text + b" " * 999_999), max_record_bytes=len(text))) == ["limit_exceeded"]


def text_rows():
    rows = csv.DictReader(io.StringIO(sample("day/caller-audit-events.csv").decode()))
    return [{name: value or None for name, value in row.items()} for row in rows]


def driver_rows(zone):
    """The rows as psycopg gives them in a session of that time zone."""
    rows = text_rows()
    for row in rows:
        row |= {"id": int(row["id"]), "signature_json": json.loads(row["signature_json"])}
        row["chain_position"] = row["chain_position"] and int(row["chain_position"])
        for column in ["occurred_at", "inserted_at"]:
            spelling = "%Y-%m-%d %H:%M:%S.%f%z" if "." in row[column] else "%Y-%m-%d %H:%M:%S%z"
            row[column] = datetime.strptime(row[column] + "00", spelling).astimezone(zone)
    return rows


@pytest.mark.parametrize("zone", [timezone.utc, timezone(timedelta(hours=5, minutes=30))])
def test_a_drivers_rows_audit_as_their_export_does(zone):
    rows, exported = driver_rows(zone), VERIFIER.audit([sample("day/caller-audit-events.csv")])
    for report in [VERIFIER.audit(iter(rows)), VERIFIER.audit([rows])]:
        assert (report.valid, report.counts, report.heads) == (True, exported.counts, exported.heads)
    rows[0]["occurred_at"] += timedelta(milliseconds=1)
    assert VERIFIER.verify(rows[0]).verdict == "invalid"


def test_a_naive_datetime_is_refused_by_its_column():
    row = driver_rows(timezone.utc)[0]
    with pytest.raises(TypeError, match=r"/occurred_at.*no time zone"):
        VERIFIER.verify(row | {"occurred_at": row["occurred_at"].replace(tzinfo=None)})


def test_a_row_need_not_be_a_mapping():
    row = text_rows()[0] | {"id": 1, "chain_position": 1}
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        cursor = database.execute("select " + ", ".join(f":{name} as {name}" for name in row), row)
        assert [report.valid for report in VERIFIER.verify_many(cursor)] == [True]


def test_14_mb_of_items_that_are_not_evidence_end_at_the_stated_limit():
    zeros = "[" + "0," * 7_000_000 + "0]"
    reports = VERIFIER.verify_all(zeros)
    assert [at for at, report in enumerate(reports) if "limit_exceeded" in codes(report)] == [10_000]
    assert (len(reports), len(VERIFIER.verify_all(zeros, max_unreadable_items=3))) == (10_001, 4)
    assert [finding.code for finding in VERIFIER.audit([zeros]).findings].count("limit_exceeded") == 1


PEM = sample("default.pem").decode()
BASE64 = "".join(PEM.splitlines()[1:-1])
DER = base64.b64decode(BASE64)
JWK = {"kty": "OKP", "crv": "Ed25519", "kid": "j", "x": base64.urlsafe_b64encode(DER[-32:]).decode().rstrip("=")}


def ids(public_keys):
    return [key.key_id for key in Keys(public_keys).list()]


@pytest.mark.parametrize(
    ("form", "key_id"),
    [
        ({"pem": PEM}, "pem"),
        ({"keyId": "a", "pem": PEM}, "a"),
        ({"keys": [PEM]}, "keys"),
        ({"b": BASE64}, "b"),
        ({"KeyId": "arn", "PublicKey": BASE64}, None),
        (JWK | {"key_ops": ["verify"]}, "j"),
        ({"keys": [JWK]}, "j"),
    ],
)
def test_a_mapping_of_keys_means_what_the_same_file_means(form, key_id):
    assert ids(form) == ids(json.dumps(form)) == [key_id]


def test_a_key_may_be_der_or_a_path():
    assert (ids(DER), ids({"d": DER, "p": EVIDENCE / "default.pem"})) == ([None], ["d", "p"])


def test_the_keys_of_one_argument_may_come_to_16_mib():
    half = PEM.ljust((8 << 20) - 1)
    assert ids({"a": half, "b": half}) == ["a", "b"]
    with pytest.raises(counterfoil.InvalidKeyError, match="16777216"):
        Keys({"a": half, "b": half + " "})
