// Paths as people type them on Windows. COUNTERFOIL_BINARY is the script that tests/windows/build writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { minimalBody, sealRecord } from "../signer/artifacts.mjs";
import { Source } from "../signer/source.mjs";
import { key, scratch } from "../cli/support.mjs";

const record = (name) => JSON.stringify(sealRecord(minimalBody(new Source(name), {}), [key], "E"));
const altered = (name) => record(name).replace(/"createdAt":"2/, '"createdAt":"1');
const { json } = scratch({
  "a.json": record("a"),
  "B.JSON": record("b"),
  "q[1]/c.json": record("c"),
  "q[1]/d.json": altered("d"),
  "q1/e.json": record("e"),
  "old/f.json": altered("f"),
  "year/old/g.json": altered("g"),
});
const verify = (line) => {
  const { status, printed, stderr } = json(`verify ${line}`);
  return { status, stderr, files: printed.map(({ source }) => source?.file) };
};

test("wildcards are expanded in any letter case, and a bracket is no wildcard", () => {
  assert.deepEqual(verify("'*.json'"), { status: 0, stderr: "", files: ["B.JSON", "a.json"] });
  assert.deepEqual(verify(String.raw`'q[1]\?.json'`).files, [String.raw`q[1]\c.json`, String.raw`q[1]\d.json`]);
  assert.equal(verify(String.raw`'q*\*.json'`).status, 1);
});

test("a wildcard that matches nothing does not vanish behind another PATH", () => {
  const { status, stderr } = verify("a.json '*.jsonl'");
  assert.equal(status, 2);
  assert.match(stderr, /cannot read \*\.jsonl: no file matches it/);
});

test("--exclude takes backslashes, and its own wildcards are left to it", () => {
  assert.equal(verify(".").status, 1);
  const { status, files } = verify(String.raw`. --exclude '.\old\' --exclude '*\D.json'`);
  assert.deepEqual([status, files.length], [0, 4]);
  assert.equal(verify(String.raw`a.json year --exclude 'year\old'`).status, 0);
});
