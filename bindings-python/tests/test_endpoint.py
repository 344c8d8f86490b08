"""examples/endpoint, on the loopback address and by the real clock."""

import http.client
import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime, timedelta, timezone

from support import AUDIENCE, CHECKOUT, PEM, compact, released


@contextmanager
def endpoint(folder):
    """Gives a function that posts a body."""
    (folder / "key.pem").write_text(PEM)
    program = CHECKOUT / "examples/endpoint/accept_release.py"
    start = [sys.executable, program, "key.pem", AUDIENCE, "refunds.db", "--port", "0"]

    def post(body, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("POST", "/execute", body, headers)
            response = connection.getresponse()
            return response.status, json.load(response)

    with subprocess.Popen(start, cwd=folder, stdout=subprocess.PIPE, text=True) as service:
        try:
            port = int(service.stdout.readline().rpartition(":")[2])
            yield post
        finally:
            service.terminate()


def release(transaction_id, minutes_left=60):
    expiry = datetime.now(timezone.utc) + timedelta(minutes=minutes_left)
    return compact(released(businessTransactionId=transaction_id, expiresAt=expiry.isoformat()))


def booked(folder):
    with closing(sqlite3.connect(folder / "refunds.db")) as database:
        return database.execute("SELECT transaction_id, target FROM refunds ORDER BY number").fetchall()


def test_a_release_is_booked_once_even_across_a_restart(tmp_path):
    with endpoint(tmp_path) as post:
        assert post(release("t1")) == (200, {"refund": 1, "repeat": False})
        assert post(release("t2")) == (200, {"refund": 2, "repeat": False})
        assert post(release("t1")) == (200, {"refund": 1, "repeat": True})
    with endpoint(tmp_path) as post:
        assert post(release("t2")) == (200, {"refund": 2, "repeat": True})
    assert booked(tmp_path) == [("t1", "orders/1060"), ("t2", "orders/1060")]


def test_of_copies_that_arrive_together_one_is_booked(tmp_path):
    with endpoint(tmp_path) as post, ThreadPoolExecutor(4) as senders:
        for number in range(1, 21):
            answers = [answer for _, answer in senders.map(post, [release(f"t{number}")] * 4)]
            assert sorted(answer["repeat"] for answer in answers) == [False, True, True, True]
            assert {answer["refund"] for answer in answers} == {number}
    assert len(booked(tmp_path)) == 20


def test_a_refused_release_does_not_use_up_its_transaction(tmp_path):
    with endpoint(tmp_path) as post:
        for body in [release("t1").replace(b"orders/1060", b"orders/1"), release("t1", minutes_left=-1), b"{"]:
            status, answer = post(body)
            assert (status, len(answer["errors"])) == (403, 1)
        assert post(b"", **{"Content-Length": "1048577"})[0] == 413
        assert post(b"", **{"Content-Length": "many"})[0] == 411
        assert booked(tmp_path) == []
        assert post(release("t1")) == (200, {"refund": 1, "repeat": False})
