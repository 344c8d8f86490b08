"""The ledger's answers, held against the command's."""

import csv
import datetime
import io
import json
import pickle
import subprocess
import tarfile
from decimal import Decimal

import pandas
import pytest

import counterfoil
from counterfoil import InvalidOptionError, NotValidError, Outcome, Verifier
from support import COMMAND, EVIDENCE, sample

VERIFIER = Verifier(sample("keys.json"))
DAY, DAMAGED = (sorted((EVIDENCE / folder).rglob("*.*")) for folder in ["day", "day-damaged"])
LEDGER, FAILED = VERIFIER.ledger(DAY), VERIFIER.ledger(DAMAGED)
NOVEMBER, STATEMENT = EVIDENCE / "months/2026-11.tar.gz", EVIDENCE / "statement-2026-11.csv"
PAIRINGS = {"on": "transfer_id=response.transferId", "compare": ["amount=parameters.amount"]}


def run(*arguments):
    done = subprocess.run([COMMAND, *arguments, "--key", EVIDENCE / "keys.json"], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def lines_of(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").splitlines()]


def targets(rows):
    return [row.target for row in rows]


@pytest.fixture(scope="module")
def november():
    with tarfile.open(NOVEMBER) as archive:
        return VERIFIER.ledger(map(archive.extractfile, archive), accept_starts=True)


@pytest.mark.parametrize(("ledger", "files"), [(LEDGER, DAY), (FAILED, DAMAGED)], ids=["day", "damaged"])
def test_the_audit_rows_totals_and_stories_are_the_commands(ledger, files):
    assert ledger.audit == VERIFIER.audit(files)
    rows = ledger.rows(allow_failed_audit=True)
    assert len(rows) >= 12
    assert [row.to_dict() for row in rows] == lines_of("transactions", *files)
    totals = ledger.totals(group_by=["action"], sum=["parameters.amount"], allow_failed_audit=True)
    printed = lines_of("transactions", *files, "--group-by", "action", "--sum", "parameters.amount")
    assert totals.to_dict()["totals"] == printed
    for wanted in (row.business_transaction_id for row in rows):
        shown = ledger.show(wanted, allow_failed_audit=True)
        assert shown.transaction.to_dict() == json.loads(run("show", *files, "--id", wanted, "--json"))


def test_rows_are_selected_and_those_left_out_are_counted():
    large = LEDGER.rows(where=["parameters.amount>20000", "outcome=completed"])
    assert sorted(targets(large)) == ["sellers/187", "sellers/204"]
    assert all(row.outcome == Outcome.COMPLETED and row.verdict is counterfoil.Verdict.VALID for row in large)
    rows = LEDGER.rows(since=None, until=None, where=None)
    assert LEDGER.rows(where=["action=payments.refund"]).left_out == sum(row.action is None for row in rows) > 0
    middle = datetime.datetime.fromisoformat(rows[5].time.replace("Z", "+00:00"))
    assert (LEDGER.rows(until=middle).rows, LEDGER.rows(since=middle).rows) == (rows[:5], rows[5:])
    assert LEDGER.rows(since=datetime.date(2030, 1, 1)).rows == ()


def test_sums_are_decimals():
    (total,) = LEDGER.totals(where=["outcome=completed", "action=payments.refund"], sum=["parameters.amount"]).totals
    assert (total.count, total.group["parameters.currency"]) == (5, "INR")
    assert repr(total.sums["parameters.amount"]) == repr(Decimal("22848.75"))


def test_a_ledger_takes_the_options_of_an_audit():
    approved = json.loads(sample("day/trust-records/orders-1060.json"))["businessTransactionId"]
    assert not LEDGER.show(approved).transaction.approval_checked
    first = VERIFIER.ledger(DAY, approver_keys=sample("approver-key.json"), save_state=True)
    assert first.show(approved).transaction.approval_checked
    again = VERIFIER.ledger(DAY, state=first.audit.state)
    assert (again.rows().seen_before, again.show(approved).seen_before) == (12, 1)


CONTROLS = """[[control]]
id = "C"
title = "Refunds are small"
where = ["action=payments.refund"]
test = "require"
require = ["parameters.amount<5000"]
"""


def test_controls_give_the_commands_result_and_take_acceptances(tmp_path):
    file = tmp_path / "controls.toml"
    file.write_text(CONTROLS)
    report = LEDGER.controls(file)
    assert report.to_dict() == json.loads(run("controls", *DAY, "--controls", file, "--json"))
    (control,) = report.controls
    assert (bool(report), control.status, len(control.exceptions)) == (False, counterfoil.ControlStatus.FAILED, 1)
    ids = [entry.id for entry in control.exceptions + control.untested]
    accepted = counterfoil.accept_faults(ids, by="Internal audit", reason="Explained")
    assert VERIFIER.ledger(DAY, accepted=accepted).controls(CONTROLS)
    assert LEDGER.controls(CONTROLS, since=datetime.date(2030, 1, 1)).controls[0].population == 0
    for mistake, cause in [(CONTROLS.replace("5000", "5,000"), "line 6"), ("controls.toml", "not its name")]:
        with pytest.raises(InvalidOptionError, match=cause):
            LEDGER.controls(mistake)


QUESTIONS = {
    "controls": lambda ledger, **more: ledger.controls(CONTROLS, **more),
    "rows": lambda ledger, **more: ledger.rows(**more),
    "totals": lambda ledger, **more: ledger.totals(sum=["parameters.amount"], **more),
    "show": lambda ledger, **more: ledger.show("orders/1038", **more),
    "reconcile": lambda ledger, **more: ledger.reconcile("order\norders/1060\n", on="order=target", **more),
    "sample": lambda ledger, **more: ledger.sample(size=2, seed="s", **more),
}


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS.keys())
def test_a_failed_audit_gets_no_answer_unless_one_is_allowed(ask):
    with pytest.raises(NotValidError, match="allow_failed_audit") as raised:
        ask(FAILED)
    assert raised.value.report is FAILED.audit
    assert (ask(FAILED, allow_failed_audit=True).audit_verdict, ask(LEDGER).audit_verdict) == ("invalid", "valid")
    with pytest.raises(NotValidError):
        ask(VERIFIER.ledger([]))


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS.keys())
def test_an_answer_can_be_pickled_and_an_unknown_keyword_is_refused(ask):
    assert pickle.loads(pickle.dumps(ask(LEDGER))) == ask(LEDGER)
    for mistake in [{"were": ["outcome=completed"]}, {"allow_failed_audit": "no"}]:
        with pytest.raises(TypeError):
            ask(FAILED, **mistake)


def test_only_what_passed_is_true():
    assert (bool(LEDGER), bool(FAILED), repr(LEDGER)) == (True, False, "<Ledger valid rows=12>")
    one = {"where": ["target=orders/1060"], "allow_failed_audit": True}
    passed, failed = (QUESTIONS["reconcile"](ledger, **one) for ledger in [LEDGER, FAILED])
    assert (bool(passed), failed.reconciled, bool(failed)) == (True, True, False)
    assert not QUESTIONS["reconcile"](LEDGER)


def test_a_reconciliation_is_the_commands_however_the_statement_is_passed(november):
    flags = "--accept-starts", "--with", STATEMENT, "--on", PAIRINGS["on"], "--compare", *PAIRINGS["compare"]
    printed = json.loads(run("reconcile", NOVEMBER, *flags, "--json"))
    assert [difference["cells"] for difference in printed["differing"]] == [["B41"]]
    text = STATEMENT.read_text()
    for statement in [STATEMENT, text, text.encode("utf-16"), io.StringIO(text), io.BytesIO(text.encode("utf-8-sig"))]:
        assert november.reconcile(statement, **PAIRINGS).to_dict() == printed


def test_a_statement_may_be_several_files_and_workbooks_and_takes_the_commands_flags(november):
    paid = november.rows(where=["outcome=completed"])
    lines = [f"{row.response['transferId']},{round(-100 * row.parameters['amount'])},Rückzahlung\n" for row in paid]
    files = [f"transfer_id,amount,type\n{''.join(part)}".encode("cp1252") for part in (lines[:5], lines[5:])]
    reading = {"only": ["type=rückzahlung"], "scale": ["amount=-0.01"], "encoding": "windows-1252"}
    result = november.reconcile(files, **PAIRINGS, **reading, timezone="Asia/Kolkata", lag="2d", date_order="dmy")
    assert (bool(result), len(result.remarks)) == (True, 6)
    workbook = EVIDENCE / "../../cli/tests/statements/paid.xls"
    assert november.reconcile(workbook, on="id=target").only_in_statement[0].cells == ("Paid!B3",)


def test_a_statement_that_agrees_reconciles(november):
    lines = io.StringIO()
    paid = november.rows(where=["outcome=completed"])
    cells = [(row.response["transferId"], row.parameters["amount"]) for row in paid]
    csv.writer(lines).writerows([("transfer_id", "amount"), *cells])
    result = november.reconcile(lines.getvalue(), **PAIRINGS)
    assert (bool(result), result.matched) == (True, len(paid))


def test_a_sample_is_the_commands_and_its_items_pass_an_audit(tmp_path):
    run("sample", *DAY, "--size", "3", "--seed", "s", "--where", "outcome=completed", "--out", tmp_path)
    drawn = LEDGER.sample(size=3, seed="s", where=["outcome=completed"], evidence=DAY)
    assert drawn.manifest.to_dict() == json.loads((tmp_path / "manifest.json").read_bytes())
    assert tuple(row.business_transaction_id for row in drawn.rows) == drawn.manifest.transactions
    alone = VERIFIER.ledger([item.json for item in drawn.items])
    assert set(targets(alone.rows())) == set(targets(drawn.rows))
    chosen = LEDGER.sample(ids=drawn.manifest.transactions)
    assert (chosen.rows, chosen.items, chosen.manifest.seed) == (drawn.rows, None, None)
    with pytest.raises(InvalidOptionError, match="evidence changed"):
        LEDGER.sample(size=3, seed="s", evidence=[])


def test_pandas_takes_the_rows_directly():
    rows = LEDGER.rows()
    frame = pandas.DataFrame(rows)
    assert list(frame.business_transaction_id) == [row.business_transaction_id for row in rows]
    assert list(frame.parameters) == [row.parameters for row in rows]
    assert len(frame.query("verdict == 'valid' and outcome == 'completed'")) == 7
    assert pandas.DataFrame(LEDGER.rows(since="2030-01-01")).empty


MISTAKES = {
    "one condition": (lambda: LEDGER.rows(where="outcome=completed"), TypeError, "where"),
    "one field": (lambda: LEDGER.totals(sum="parameters.amount"), TypeError, "sum"),
    "unknown field": (lambda: LEDGER.rows(where=["parameters.amont>1"]), InvalidOptionError, "amont"),
    "no operator": (lambda: LEDGER.rows(where=["outcome"]), InvalidOptionError, "outcome"),
    "no time": (lambda: LEDGER.rows(since="soon"), InvalidOptionError, "soon"),
    "several transactions": (LEDGER.show, InvalidOptionError, "12 transactions"),
    "no such transaction": (lambda: LEDGER.show("orders/0"), InvalidOptionError, "no transaction"),
    "a number as an id": (lambda: LEDGER.show(1060), TypeError, "id"),
    "a file's name": (lambda: LEDGER.reconcile(str(STATEMENT), **PAIRINGS), InvalidOptionError, "not its name"),
    "a workbook": (lambda: LEDGER.reconcile(b"PK\x03\x04", **PAIRINGS), InvalidOptionError, "workbook"),
    "parsed lines": (lambda: LEDGER.reconcile([{"amount": 1}], **PAIRINGS), TypeError, "statement"),
    "no seed": (lambda: LEDGER.sample(size=1), InvalidOptionError, "seed"),
    "a draw and ids": (lambda: LEDGER.sample(size=1, seed="s", ids=["t"]), InvalidOptionError, "ids"),
    "a flag as a size": (lambda: LEDGER.sample(size=True, seed="s"), TypeError, "size"),
    "a filter for the audit": (lambda: VERIFIER.ledger(DAY, since="2026-11-01"), TypeError, "since"),
}


@pytest.mark.parametrize(("call", "error", "cause"), MISTAKES.values(), ids=MISTAKES.keys())
def test_a_mistake_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
