"""Python values on their way to JSON: none changes without a word."""

import collections
import dataclasses
import datetime
import enum
import json
import math
import types
from decimal import Decimal

import pytest

import counterfoil
from support import KEYS, VALUE, codes, holding, nested, signed, verify


class Colour(str, enum.Enum):
    RED = "red"


class LoudInt(int):
    def __repr__(self):
        return "7"

    def bit_length(self):
        return 1


class LoudStr(str):
    def __str__(self):
        return "other"

    def encode(self, *_):
        return b"other"


class Celsius(float):
    def __float__(self):
        return 0.0


class LastWins(dict):
    """Stores lists and shows their last values, as the form data of web frameworks does."""

    def items(self):
        return [(key, values[-1]) for key, values in super().items()]


@dataclasses.dataclass
class Point:
    x: int


@pytest.mark.parametrize(
    ("value", "meaning"),
    [
        ((1, (2,)), [1, [2]]),
        (counterfoil.EarlierRoot(1, "a"), [1, "a"]),
        (collections.OrderedDict(b=1, a=2), {"a": 2, "b": 1}),
        (types.MappingProxyType({"a": 1}), {"a": 1}),
        (LastWins(a=[1, 2]), {"a": 2}),
        ({Colour.RED: Colour.RED}, {"red": "red"}),
        (enum.IntEnum("Level", "LOW").LOW, 1),
        (LoudInt(10**20), 10**20),
        (LoudStr("a\ud800"), "a\ud800"),
        (Celsius(1.5), 1.5),
        (Decimal("1250.50"), 1250.5),
        (Decimal("1E+3"), 1000),
        (1.0, 1),
        (-0.0, 0),
        (-(2**53), -(2**53)),
        (2**53 + 2, 2**53 + 2),
        (True, True),
        ({"\udc00": '\ud800\x00"\\'}, {"\udc00": '\ud800\x00"\\'}),
        ("\ud83d" + "\ude00", "\U0001f600"),
    ],
    ids=ascii,
)
def test_a_value_verifies_as_the_json_that_it_means(value, meaning):
    found = verify(holding(value, signed_as=meaning)).get(VALUE, "absent")
    assert (type(found), found) == (type(meaning), meaning)


@pytest.mark.parametrize(
    ("value", "signed_as"), [(True, 1), (0, False), ("\ud800", "\ufffd"), ("1", 1), (None, 0)], ids=ascii
)
def test_lookalikes_differ(value, signed_as):
    assert codes(verify(holding(value, signed_as))) == ["hash_mismatch", "signature_invalid"]
    assert codes(verify(signed(signed_as), expect={"values": {VALUE: value}})) == ["expectation_mismatch"]


def test_a_lone_surrogate_survives_in_text():
    assert verify(json.dumps(signed("a\udfffb"), ensure_ascii=False)).get(VALUE) == "a\udfffb"


def test_every_power_of_two_keeps_its_value():
    # Some lie halfway between two shortest spellings.
    powers = [math.ldexp(1, exponent) for exponent in range(-1074, 1024)]
    assert json.loads(counterfoil.canonicalize(powers), parse_int=float) == powers
    assert "ambiguous_number" not in codes(verify(holding(powers)))


ODD_NUMBERS = {
    "nan": (math.nan, "malformed_json"),
    "decimal nan": (Decimal("NaN"), "malformed_json"),
    "infinity": (math.inf, "ambiguous_number"),
    "negative infinity": (-math.inf, "ambiguous_number"),
    "decimal infinity": (Decimal("-Infinity"), "ambiguous_number"),
    "long decimal": (Decimal("0.10000000000000000001"), "ambiguous_number"),
    "past 2**53": (2**53 + 1, "ambiguous_number"),
    "least i64": (-(2**63), "ambiguous_number"),
    "past a double": (2**1024 - 1, "ambiguous_number"),
    "past str()": (10**5000, "ambiguous_number"),
    "subclass past str()": (LoudInt(-(10**5000)), "ambiguous_number"),
}


@pytest.mark.parametrize(("number", "code"), ODD_NUMBERS.values(), ids=ODD_NUMBERS.keys())
def test_a_number_that_the_signer_cannot_write(number, code):
    assert codes(verify(holding(number))) == [code]
    for call in [counterfoil.canonicalize, counterfoil.canonical_serialize, counterfoil.policy_content_hash]:
        with pytest.raises(counterfoil.InvalidJsonError, match='"/a/0"') as raised:
            call({"a": [number]})
        assert raised.value.cause == code


def test_canonicalize_rounds_the_numbers_of_text():
    assert counterfoil.canonicalize("9007199254740993") == counterfoil.canonicalize(2**53) == "9007199254740992"


@pytest.mark.parametrize("text", ["null", "[]", "[{}]", "1", "true", '"text"', '"\\ud800"', "NaN", "-Infinity", "{}"])
def test_whatever_a_parser_gives_gets_a_report(text):
    value, verifier = json.loads(text), counterfoil.Verifier(KEYS)
    reports = [verify(value), verifier.verify(value), *verifier.verify_all(value), verifier.audit([value])]
    assert len(reports) == 4
    assert not any(reports)


@pytest.mark.parametrize("value", [{1}, b"x", datetime.date.min, object(), Point(1), Point, 1j, range(1), iter([])])
def test_another_type_is_refused_by_name_and_place(value):
    with pytest.raises(TypeError, match=rf'{type(value).__name__} \(at "{VALUE}/a~1b/1"\)'):
        verify(holding({"a/b": [0, value]}))


@pytest.mark.parametrize("key", [1, None, True, 1.5, b"a", ("a",)])
def test_a_key_must_be_a_string(key):
    with pytest.raises(TypeError, match=rf'key of type {type(key).__name__} \(at "{VALUE}"\)'):
        verify(holding({"a": 0, key: 1}))


@pytest.mark.parametrize("length", [0, 1, 100])
@pytest.mark.parametrize("limits", [{}, {"max_depth": 10**12}, {"max_depth": 110}, {"max_record_bytes": 300}])
def test_a_cycle_is_a_type_error(length, limits):
    loop = []
    loop.append(nested(length, loop))
    with pytest.raises(TypeError, match="cycle"):
        verify({"a": loop}, **limits)


def test_a_shared_value_is_no_cycle():
    shared = nested(40)
    assert verify(signed([shared, {"again": shared}]))


def test_a_dict_that_changes_while_read_is_an_ordinary_error():
    class Meddler(list):
        def __iter__(self):
            outer["added"] = 1
            return super().__iter__()

    outer = {"a": Meddler(), "b": 2}
    with pytest.raises(RuntimeError, match="changed size"):
        verify(outer)


@pytest.mark.parametrize(
    "form", [bytes, bytearray, memoryview, bytes.decode, lambda text: text.decode().encode("utf-16")]
)
def test_every_form_of_text_is_evidence(form):
    assert verify(form(json.dumps(signed("é")).encode())).get(VALUE) == "é"
