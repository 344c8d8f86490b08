"""Run with `pip install -r requirements.txt`, and then `pytest`."""

import asyncio
import sqlite3
from contextlib import closing

import httpx
import pytest

from accept_release import MAX_BODY_BYTES, create_app
from counterfoil import Keys
from counterfoil.testing import Gateway

AUDIENCE = "https://payments.shop.example/execute"
gateway = Gateway()


@pytest.fixture
def database(tmp_path):
    return tmp_path / "refunds.db"


def post(database, *releases, keys=gateway.public_keys):
    """Starts the service, and sends it all the releases at once."""

    async def send_all():
        transport = httpx.ASGITransport(create_app(Keys.parse(keys), AUDIENCE, database))
        async with httpx.AsyncClient(transport=transport) as client:
            return await asyncio.gather(*(client.post(AUDIENCE, json=release) for release in releases))

    return asyncio.run(send_all())


def booked(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT target, parameters FROM refunds ORDER BY number").fetchall()


def test_a_release_is_booked_once_even_across_a_restart(database):
    release = gateway.release(AUDIENCE, target="orders/7", parameters={"amount": 480})
    assert post(database, release)[0].json() == {"refund": 1, "repeat": False}
    assert post(database, release)[0].json() == {"refund": 1, "repeat": True}
    assert booked(database) == [("orders/7", '{"amount": 480}')]


def test_of_copies_that_arrive_together_one_is_booked(database):
    releases = [gateway.release(AUDIENCE) for _ in range(5)]
    answers = [response.json() for response in post(database, *releases * 8)]
    assert sorted(answer["refund"] for answer in answers if not answer["repeat"]) == [1, 2, 3, 4, 5]
    assert [answer["refund"] for answer in answers] == [answer["refund"] for answer in answers[:5]] * 8
    assert len(booked(database)) == 5


@pytest.mark.parametrize(
    ("release", "code"),
    [
        (lambda: gateway.release(AUDIENCE, tampered=True), "signature_invalid"),
        (lambda: gateway.release(AUDIENCE, rotated=True), "signature_invalid"),
        (lambda: gateway.release(AUDIENCE, expired=True), "release_expired"),
        (lambda: gateway.release("https://elsewhere.example/execute"), "audience_mismatch"),
    ],
)
def test_a_bad_release_is_refused(database, release, code):
    [response] = post(database, release())
    assert (response.status_code, response.json()["detail"]["codes"]) == (403, [code])
    assert booked(database) == []


def test_a_forgery_does_not_use_up_its_transaction(database):
    genuine = gateway.release(AUDIENCE)
    forged = {**genuine, "release": {**genuine["release"], "target": "orders/1"}}
    assert post(database, forged)[0].status_code == 403
    assert post(database, genuine)[0].json() == {"refund": 1, "repeat": False}


def test_both_keys_serve_after_a_rotation(database):
    releases = gateway.release(AUDIENCE), gateway.release(AUDIENCE, rotated=True)
    responses = post(database, *releases, keys=gateway.public_keys_after_rotation)
    assert [response.status_code for response in responses] == [200, 200]


def test_a_large_body_is_refused(database):
    assert post(database, "x" * MAX_BODY_BYTES)[0].status_code == 413
