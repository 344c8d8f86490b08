"""A FastAPI endpoint that books each refund that the gateway releases exactly once.

KEYS=../evidence/default.pem AUDIENCE=https://payments.shop.example/execute DATABASE=refunds.db \
    uvicorn --factory accept_release:from_environment
"""

import json
import os
import sqlite3
from contextlib import closing
from http import HTTPStatus
from pathlib import Path

import aiosqlite
from fastapi import FastAPI, HTTPException, Request

from counterfoil import Keys, verify_parmana_release_async

MAX_BODY_BYTES = 1 << 20
TABLES = """
CREATE TABLE IF NOT EXISTS executed (transaction_id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS refunds (number INTEGER PRIMARY KEY, transaction_id TEXT, target TEXT, parameters TEXT);
CREATE INDEX IF NOT EXISTS refunds_by_transaction ON refunds (transaction_id);
"""


def from_environment() -> FastAPI:
    return create_app(Keys.parse(Path(os.environ["KEYS"])), os.environ["AUDIENCE"], Path(os.environ["DATABASE"]))


def create_app(keys: Keys, audience: str, database_file: Path) -> FastAPI:
    """`audience` is this endpoint's URL, as it is registered with the gateway."""
    with closing(sqlite3.connect(database_file)) as database:
        database.executescript(TABLES)
    app = FastAPI()

    @app.post("/execute")
    async def execute(request: Request) -> dict[str, object]:
        body = await read_body(request)
        async with aiosqlite.connect(database_file, timeout=30) as database:
            answer = await accept(body, keys, audience, database)
            # The id and the refund are committed together, so a crash leaves the release to be sent again.
            await database.commit()
        return answer

    return app


async def read_body(request: Request) -> bytes:
    """The bytes as received: parsing them here would hide a member that is named twice."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"a body has at most {MAX_BODY_BYTES} bytes")
    return bytes(body)


async def accept(body: bytes, keys: Keys, audience: str, database: aiosqlite.Connection) -> dict[str, object]:
    async def is_already_executed(transaction_id: str) -> bool:
        # One statement asks and records. After a SELECT, two requests that came together could both go on.
        inserted = await database.execute("INSERT OR IGNORE INTO executed VALUES (?)", [transaction_id])
        return inserted.rowcount == 0

    checked = await verify_parmana_release_async(
        body, public_keys=keys, audience=audience, is_already_executed=is_already_executed
    )
    if checked.release is None:
        raise HTTPException(HTTPStatus.FORBIDDEN, {"errors": checked.errors, "codes": checked.codes})
    release = checked.release
    transaction_id = release["businessTransactionId"]
    if not checked.already_executed:
        refund = transaction_id, release["target"], json.dumps(release["parameters"])
        await database.execute("INSERT INTO refunds (transaction_id, target, parameters) VALUES (?, ?, ?)", refund)
    # The gateway sends a release again after a timeout, so a repeat gets the first one's result.
    lookup = "SELECT number FROM refunds WHERE transaction_id = ?"
    [(number,)] = await database.execute_fetchall(lookup, [transaction_id])
    return {"refund": number, "repeat": checked.already_executed}
