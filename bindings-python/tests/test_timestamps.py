import hashlib
import io
import json
import pickle
import subprocess

import pytest

import counterfoil
from support import CHECKOUT, COMMAND

STAMP, DATA, ROOT = (CHECKOUT / "examples/timestamp" / name for name in ["export.txt.tsr", "export.txt", "root.pem"])


def test_every_form_gives_the_commands_report():
    printed = subprocess.check_output([COMMAND, "timestamp", "verify", DATA, "--timestamp-root", ROOT, "--json"])
    for form in [lambda path: path, lambda path: path.read_bytes(), lambda path: io.BytesIO(path.read_bytes())]:
        report = counterfoil.verify_timestamp(form(STAMP), form(DATA), form(ROOT))
        assert report.to_dict() == json.loads(printed)
    report.require_valid()
    assert report.existed_by == "2026-12-30T01:44:28.000Z"
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_stamp_of_other_bytes_is_false():
    report = counterfoil.verify_timestamp(STAMP, b"other", ROOT.read_text())
    assert not report
    with pytest.raises(counterfoil.NotValidError, match="timestamp_invalid"):
        report.require_valid()


def test_a_request_holds_the_digest():
    assert counterfoil.timestamp_request(DATA)[24:56] == hashlib.sha256(DATA.read_bytes()).digest()


def test_mistakes_raise():
    with pytest.raises(TypeError, match="Path"):
        counterfoil.timestamp_request(str(DATA))
    with pytest.raises(counterfoil.InvalidKeyError):
        counterfoil.verify_timestamp(STAMP, DATA, str(ROOT))
    with pytest.raises(FileNotFoundError):
        counterfoil.verify_timestamp(STAMP, DATA.with_name("absent"), ROOT)
