"""`verify_parmana_release` beside that of parmana 1.6.1, and each difference that the manual lists."""

import asyncio
import dataclasses
import inspect
import json
import os
import pickle
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
from parmana import crypto as sdk

import counterfoil
from support import AUDIENCE, KEYS, PEM, compact, fixture, released, sample

EXPIRY = datetime(2026, 11, 24, 6, 53, 48, 169_000, tzinfo=timezone.utc)
MICROSECOND = timedelta(microseconds=1)
OTHER_PEM = sample("default.pem").decode()


def check(body, module=counterfoil, answer=False, **changes):
    """The result, and the ids that the callback was given."""
    asked = []

    def is_already_executed(transaction_id):
        asked.append(transaction_id)
        return answer

    arguments = {"public_keys": KEYS, "audience": AUDIENCE, "now": EXPIRY} | changes
    return module.verify_parmana_release(body, is_already_executed=is_already_executed, **arguments), asked


def agreed(body, **changes):
    """Our result, which must be the SDK's but for the wording of errors."""
    (ours, we_asked), (theirs, they_asked) = (check(body, module, **changes) for module in [counterfoil, sdk])
    assert dataclasses.astuple(ours)[:3] == dataclasses.astuple(theirs)[:3]
    assert len(ours.errors) == len(theirs.errors), (ours.errors, theirs.errors)
    assert we_asked == they_asked == ([body["release"]["businessTransactionId"]] if ours.valid else [])
    return ours


def assert_errors(result, *words):
    assert (result.valid, result.release, result.already_executed) == (False, None, False)
    assert len(result.errors) == len(result.codes) == len(words), result.errors
    for error, word in zip(result.errors, words, strict=True):
        assert word in error


def with_signature(**members):
    body = released()
    return body | {"signature": body["signature"] | members}


def test_the_names_arguments_and_defaults_are_the_sdks():
    def surface(module):
        parameters = inspect.signature(module.verify_parmana_release).parameters.values()
        return (
            [(each.name, each.kind, each.default) for each in parameters],
            list(dataclasses.asdict(module.ParmanaReleaseVerification(True)).items())[:4],
            module.DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
        )

    assert surface(counterfoil) == surface(sdk)


@pytest.mark.parametrize("answer", [False, True])
def test_a_genuine_release(answer):
    body = released(conditions=[{"validUntil": "2000-01-01"}], issuedAt="never", parameters={"é": [1.5, None]})
    result = agreed(body | {"beside": "ignored"}, answer=answer)
    assert result == counterfoil.ParmanaReleaseVerification(True, body["release"], answer, [])
    assert pickle.loads(pickle.dumps(result)) == result


def check_async(body, callback):
    arguments = {"public_keys": KEYS, "audience": AUDIENCE, "now": EXPIRY, "is_already_executed": callback}
    return asyncio.run(counterfoil.verify_parmana_release_async(body, **arguments))


@pytest.mark.parametrize("answer", [None, 0, 1, "a stored result", []])
def test_an_answer_that_is_no_bool_raises(answer):
    with pytest.raises(TypeError, match="True or False"):
        check(released(), answer=answer)
    with pytest.raises(TypeError, match="True or False"):
        check_async(released(), lambda _: asyncio.sleep(0, answer))


@pytest.mark.parametrize("answer", [False, True])
def test_an_async_callback_needs_the_async_call(answer):
    with pytest.raises(TypeError, match="verify_parmana_release_async"):
        check(released(), answer=asyncio.sleep(0, answer))
    for callback in [lambda _: asyncio.sleep(0, answer), lambda _: answer]:
        assert check_async(released(), callback) == check(released(), answer=answer)[0]
    assert check_async({}, pytest.fail) == check({})[0]


@pytest.mark.parametrize("name", ["release", "release-by-commitment"])
def test_the_reference_signers_releases(name):
    body, keys = json.loads(fixture(f"kinds/{name}.json")), {"default": fixture("keys/default.pem").decode()}
    now = datetime.fromisoformat(body["release"]["issuedAt"].removesuffix("Z"))
    assert agreed(body, public_keys=keys, now=now).valid
    body["release"]["target"] += "0"
    assert_errors(agreed(body, public_keys=keys, now=now), "does not verify")


@pytest.mark.skipif("COUNTERFOIL_PUBLIC_DATA" not in os.environ, reason="COUNTERFOIL_PUBLIC_DATA is not set")
def test_a_release_that_parmana_signed():
    folder = Path(os.environ["COUNTERFOIL_PUBLIC_DATA"]) / "vectors/release"
    body = json.loads((folder / "release-small.json").read_bytes())
    keys = {"default": (folder / "release-small.pub.pem").read_text()}
    assert agreed(body, public_keys=keys, audience=body["release"]["audience"], now=None).valid


@pytest.mark.parametrize("body", [None, 1, [], {}, {"release": {}}, {"release": [], "signature": {}}, [released()]])
def test_a_body_of_another_shape(body):
    assert_errors(agreed(body), "`release` and `signature`")


@pytest.mark.parametrize("name", released()["release"])
@pytest.mark.parametrize("value", [None, True, 2])
def test_a_signed_member_of_the_wrong_type(name, value):
    checked_again = [name] if name in ["audience", "expiresAt"] else []
    assert_errors(agreed(released(**{name: value})), f"release.{name} must be", *checked_again)


@pytest.mark.parametrize(
    ("signature", "word"),
    [
        ({"algorithm": "dilithium3"}, "algorithm"),
        ({"algorithm": "Ed25519"}, "algorithm"),
        ({"keyId": 1}, "keyId"),
        ({"value": None, "signature": released()["signature"]["value"]}, "value"),
        ({"keyId": "other"}, "no public key supplied for keyId"),
        ({"value": "A"}, "base64"),
        ({"value": ""}, "does not verify"),
        (released(target="orders/1")["signature"], "does not verify"),
    ],
)
def test_a_bad_signature(signature, word):
    assert_errors(agreed(with_signature(**signature)), word)


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        ({}, "no public key"),
        ({"default": OTHER_PEM}, "does not verify"),
        ({"default": "damaged"}, "cannot be used"),
        ({"default": PEM[:60]}, "cut short"),
        ({"default": None}, "cannot be used"),
        ({"default": json.loads(sample("keys.json"))["default-secondary"]}, "not for ed25519"),
    ],
)
def test_a_wrong_or_unusable_key_is_an_error_in_the_result(keys, word):
    assert_errors(agreed(released(), public_keys=keys), word)


@pytest.mark.parametrize("audience", [AUDIENCE + "/", AUDIENCE.upper(), ""])
def test_another_audience(audience):
    assert_errors(agreed(released(), audience=audience), "audience")


@pytest.mark.parametrize(("pem", "word"), [(OTHER_PEM, "does not verify"), ("damaged", "cannot be used")])
def test_every_failure_is_listed_in_order(pem, word):
    late = EXPIRY + timedelta(days=1)
    result = agreed(released(version=2, policy=[]), public_keys={"default": pem}, audience="other", now=late)
    assert_errors(result, "version", "policy", word, "audience", "expired")
    of_key = "signature_invalid" if pem == OTHER_PEM else "unknown_key"
    assert result.codes == ("unsupported_version", "malformed_record", of_key, "audience_mismatch", "release_expired")


@pytest.mark.parametrize("skew", [None, 0, 0.3, 86_400, -5])
def test_the_last_microsecond_of_the_skew(skew):
    given = {} if skew is None else {"clock_skew_seconds": skew}
    for milliseconds in range(0, 1000, 37):
        expiry = EXPIRY + timedelta(milliseconds=milliseconds)
        body, last = released(expiresAt=expiry.isoformat()), expiry + timedelta(seconds=30 if skew is None else skew)
        assert agreed(body, now=last, **given).valid
        assert_errors(agreed(body, now=last + MICROSECOND, **given), "expired")


@pytest.fixture
def in_india(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "IST-5:30")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("in_india")
@pytest.mark.parametrize("expires_at", ["06:53:48.169Z", "06:53:48.169", "01:53:48.169-05:00"])
@pytest.mark.parametrize("now", [EXPIRY, EXPIRY.replace(tzinfo=None), EXPIRY.astimezone(timezone(timedelta(hours=9)))])
def test_a_time_without_an_offset_is_utc(expires_at, now):
    body = released(expiresAt=f"2026-11-24T{expires_at}")
    assert agreed(body, now=now, clock_skew_seconds=0).valid
    assert_errors(agreed(body, now=now + MICROSECOND, clock_skew_seconds=0), "expired")


@pytest.mark.parametrize("expires_at", ["", "soon", "2026-02-30T00:00:00Z"])
def test_an_expiry_that_is_no_time(expires_at):
    assert_errors(agreed(released(expiresAt=expires_at)), "not a time")


@pytest.mark.parametrize(("minutes_left", "valid"), [(10, True), (-1, False)])
def test_the_clock_is_read_without_now(minutes_left, valid):
    expiry = datetime.now(timezone.utc) + timedelta(minutes=minutes_left)
    assert agreed(released(expiresAt=expiry.isoformat()), now=None).valid is valid


def test_the_callbacks_exception_is_the_callers():
    with pytest.raises(KeyError):
        counterfoil.verify_parmana_release(
            released(), public_keys=KEYS, audience=AUDIENCE, is_already_executed={}.__getitem__, now=EXPIRY
        )


@pytest.mark.parametrize("skew", [float("nan"), float("inf"), -1e300])
def test_a_skew_that_is_no_length_of_time(skew):
    with pytest.raises(counterfoil.InvalidOptionError, match="skew"):
        check(released(), clock_skew_seconds=skew)


@pytest.mark.parametrize("wrong", [{"now": 0}, {"audience": None}, {"public_keys": None}, {"clock_skew_seconds": "1"}])
def test_an_argument_of_the_wrong_type(wrong):
    with pytest.raises(TypeError):
        check(released(), **wrong)


def test_the_release_is_a_copy_of_what_was_verified():
    body = released()

    def alter_the_body(_):
        body["release"]["parameters"]["amount"] = 1
        return False

    result = counterfoil.verify_parmana_release(
        body, public_keys=KEYS, audience=AUDIENCE, is_already_executed=alter_the_body, now=EXPIRY
    )
    assert result.release == released()["release"] != body["release"]


def test_bytes_and_text_are_taken_and_a_repeated_key_is_seen():
    text = compact(released())
    for body in [text, text.decode()]:
        assert check(body, public_keys=counterfoil.Keys(KEYS))[0].release == released()["release"]
    assert_errors(check(text.replace(b'"target"', b'"target":"orders/1","target"'))[0], "cannot be read")


def test_a_failed_result_is_false_only_here():
    assert [bool(check({}, module)[0]) for module in [counterfoil, sdk]] == [False, True]
    assert check(released())[0]


@pytest.mark.parametrize(
    ("body", "keys", "word"),
    [
        (released(), KEYS | {"unused": "damaged"}, "unused"),
        (with_signature(value=released()["signature"]["value"] + "\n"), KEYS, "base64"),
        (released(expiresAt="2026-11-24 06:53:48"), KEYS, "not a time"),
    ],
)
def test_what_fails_only_here(body, keys, word):
    assert check(body, sdk, public_keys=keys)[0].valid
    assert_errors(check(body, public_keys=keys)[0], word)
