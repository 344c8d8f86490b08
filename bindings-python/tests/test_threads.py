"""Threads and processes."""

import multiprocessing
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import counterfoil
from support import KEYS, VALUE, compact, signed, verify

VERIFIER = counterfoil.Verifier(KEYS, threads=2)
CALLS = {
    "function": verify,
    "verify": VERIFIER.verify,
    "verify_many": lambda record: VERIFIER.verify_many([record]),
    "verify_all": VERIFIER.verify_all,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS.keys())
def test_the_gil_is_released(call):
    record, go, ran = compact(signed("x" * 1_000_000)), threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    interval = sys.getswitchinterval()
    # Now the other thread can run only when this one lets go.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        ran_meanwhile = any(call(record) and ran for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert ran_meanwhile


def test_threads_share_a_verifier_and_a_report():
    shared = verify(signed("shared"))
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda n: (VERIFIER.verify(signed(n)).get(VALUE), shared.get(VALUE)), range(400))
        assert list(found) == [(n, "shared") for n in range(400)]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_take_a_verifier_and_return_reports(method):
    records = [signed(n) for n in range(100)]
    here = VERIFIER.verify_many(records)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(VERIFIER.verify_many, records).result() == here
    assert all(here)
