"""An endpoint that books each refund that the gateway releases exactly once, on this machine's loopback address.

python accept_release.py ../evidence/default.pem https://payments.shop.example/execute refunds.db --port 8080
"""

import argparse
import json
import sqlite3
from contextlib import closing
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from counterfoil import Keys, verify_parmana_release

MAX_BODY_BYTES = 1 << 20
TABLES = """
CREATE TABLE IF NOT EXISTS executed (transaction_id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS refunds (number INTEGER PRIMARY KEY, transaction_id TEXT, target TEXT, parameters TEXT);
CREATE INDEX IF NOT EXISTS refunds_by_transaction ON refunds (transaction_id);
"""
Answer = tuple[HTTPStatus, dict[str, object]]


def accept(body: bytes, keys: Keys, audience: str, database: sqlite3.Connection) -> Answer:
    def is_already_executed(transaction_id: str) -> bool:
        # One statement asks and records. After a SELECT, two requests that came together could both go on.
        return database.execute("INSERT OR IGNORE INTO executed VALUES (?)", [transaction_id]).rowcount == 0

    # The id and the refund are committed together, so a crash between them leaves the release to be sent again.
    with database:
        checked = verify_parmana_release(
            body, public_keys=keys, audience=audience, is_already_executed=is_already_executed
        )
        if checked.release is None:
            return HTTPStatus.FORBIDDEN, {"errors": checked.errors}
        release = checked.release
        transaction_id = release["businessTransactionId"]
        if not checked.already_executed:
            refund = transaction_id, release["target"], json.dumps(release["parameters"])
            database.execute("INSERT INTO refunds (transaction_id, target, parameters) VALUES (?, ?, ?)", refund)
        # The gateway sends a release again after a timeout, so a repeat gets the first one's result.
        (number,) = database.execute("SELECT number FROM refunds WHERE transaction_id = ?", [transaction_id]).fetchone()
    return HTTPStatus.OK, {"refund": number, "repeat": checked.already_executed}


class Handler(BaseHTTPRequestHandler):
    keys: Keys
    audience: str
    database: Path
    timeout = 10

    def do_POST(self) -> None:
        status, answer = self.answer()
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def answer(self) -> Answer:
        try:
            length = int(self.headers.get("Content-Length", ""))
        except ValueError:
            return HTTPStatus.LENGTH_REQUIRED, {"errors": ["Content-Length must be a number"]}
        if not 0 <= length <= MAX_BODY_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {"errors": [f"a body has at most {MAX_BODY_BYTES} bytes"]}
        with closing(sqlite3.connect(self.database)) as database:
            return accept(self.rfile.read(length), self.keys, self.audience, database)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", type=Path, help="a PEM, a key list or a trust file")
    parser.add_argument("audience", help="this endpoint's URL, as it is registered with the gateway")
    parser.add_argument("database", type=Path, help="an SQLite file, which is made if it is absent")
    parser.add_argument("--port", type=int, default=8080, help="0 for any free one")
    arguments = parser.parse_args()
    Handler.keys = Keys.parse(arguments.keys)
    Handler.audience, Handler.database = arguments.audience, arguments.database
    with closing(sqlite3.connect(arguments.database)) as database:
        database.executescript(TABLES)
    with ThreadingHTTPServer(("127.0.0.1", arguments.port), Handler) as server:
        print(f"Listening on 127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
