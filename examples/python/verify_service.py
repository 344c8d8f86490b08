"""Answers POST /refusal/verify and POST /audit/verify from a public key alone, on this machine's loopback address.

python verify_service.py ../evidence/default.pem --port 8080
"""

import argparse
import json
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from counterfoil import Code, Keys, verify_audit_event_offline, verify_refusal_record_offline

ROUTES = {"/refusal/verify": verify_refusal_record_offline, "/audit/verify": verify_audit_event_offline}
MAX_BODY_BYTES = 1 << 20
NOT_EVIDENCE = {Code.MALFORMED_JSON, Code.MALFORMED_RECORD, Code.UNKNOWN_FORMAT}


class Handler(BaseHTTPRequestHandler):
    keys: Keys
    timeout = 10

    def do_POST(self) -> None:
        status, answer = self.verify()
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def verify(self) -> tuple[HTTPStatus, dict[str, object]]:
        verify = ROUTES.get(self.path)
        if verify is None:
            return HTTPStatus.NOT_FOUND, {"error": f"the routes are {' and '.join(ROUTES)}"}
        try:
            length = int(self.headers.get("Content-Length", ""))
        except ValueError:
            return HTTPStatus.LENGTH_REQUIRED, {"error": "Content-Length must be a number"}
        if not 0 <= length <= MAX_BODY_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {"error": f"a body has at most {MAX_BODY_BYTES} bytes"}
        # The bytes as received: parsing them here would hide a repeated key.
        report = verify(self.rfile.read(length), self.keys)
        is_evidence = NOT_EVIDENCE.isdisjoint(finding.code for finding in report.findings)
        status = HTTPStatus.OK if is_evidence else HTTPStatus.BAD_REQUEST
        return status, {"valid": report.valid, "verdict": report.verdict, "errors": report.errors}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", type=Path, help="a PEM, a key list or a trust file")
    parser.add_argument("--port", type=int, default=8080, help="0 for any free one")
    arguments = parser.parse_args()
    Handler.keys = Keys.parse(arguments.keys.read_bytes())
    with ThreadingHTTPServer(("127.0.0.1", arguments.port), Handler) as server:
        print(f"Listening on 127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
