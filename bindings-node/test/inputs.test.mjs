// Named inputs, the forms of keys, and the limits on a whole call.
import assert from "node:assert/strict";
import { createPublicKey } from "node:crypto";
import { test } from "node:test";
import { Keys, Verifier, verifyAuditChainOffline, verifyExecutionTrustRecordOffline } from "counterfoil";
import { assertMistake, codes, printed, sample } from "./support.mjs";

const keys = sample("keys.json");
const verifier = new Verifier(keys);
const named = (name) => ({ name, data: sample(name) });

test("a report names its input", async () => {
  const input = named("trust-record.json");
  const reports = [
    verifyExecutionTrustRecordOffline(input, keys),
    verifier.verify(input),
    verifier.verifyMany(["{}", input])[1],
    ...(await verifier.verifyAllAsync(input)),
  ];
  for (const report of reports) assert.deepEqual([report.valid, report.source.file], [true, input.name]);
  const [empty] = verifier.verifyAll({ name: "empty", data: new Uint8Array() });
  assert.deepEqual([codes(empty), empty.source.file], [["nothing_verified"], "empty"]);
});

test("an audit's findings name the file, and an input without a name keeps its position", () => {
  const inputs = [named("day-damaged/caller-audit-events.csv"), sample("day/execution-audit-events.jsonl")];
  for (const report of [verifier.audit(inputs), verifyAuditChainOffline(inputs, keys)]) {
    assert.deepEqual(
      report.inputs.map(({ file }) => file),
      [inputs[0].name, "1"],
    );
    assert.equal(report.findings.find(({ code }) => code === "chain_gap").sources[0].file, inputs[0].name);
  }
});

test("no parsed JSON can pose as a named input", () => {
  const bytes = sample("trust-record.json");
  for (const data of [String(bytes), JSON.parse(bytes), [...bytes], printed(bytes)]) {
    const report = verifier.verify({ name: "record.json", data });
    assert.deepEqual([report.valid, report.source], [false, undefined]);
  }
});

test("a named input has a name, and no member that would be ignored", () => {
  const data = sample("trust-record.json");
  for (const input of [{ data }, { name: "", data }, { name: 3, data }, { name: "a", data, expect: {} }]) {
    assertMistake(() => verifier.verify(input), "invalid_argument");
  }
});

test("14 MB of items that are not evidence end at the stated limit", () => {
  const zeros = `[${"0,".repeat(7_000_000)}0]`;
  const reports = verifier.verifyAll(zeros);
  assert.equal(reports.length, 10_001);
  assert.deepEqual(
    reports.filter((report) => codes(report).includes("limit_exceeded")),
    [reports.at(-1)],
  );
  assert.equal(verifier.verifyAll(zeros, { maxUnreadableItems: 3 }).length, 4);
  assert.equal(codes(verifier.audit([zeros])).filter((code) => code === "limit_exceeded").length, 1);
});

test("the parsed objects of one call share a limit", () => {
  const record = JSON.parse(sample("trust-record.json"));
  const maxExportBytes = 2 * Buffer.byteLength(JSON.stringify(record));
  assert.ok(verifier.audit([record, record], { maxExportBytes }).valid);
  const past = { maxExportBytes: maxExportBytes - 1 };
  assert.throws(() => verifier.audit([record, record], past), { findingCode: "limit_exceeded" });
});

test("an object of keys means what the same file means", () => {
  const pem = String(sample("default.pem"));
  const der = createPublicKey(pem).export({ type: "spki", format: "der" });
  const jwk = { ...createPublicKey(pem).export({ format: "jwk" }), kid: "j", key_ops: ["verify"] };
  const ids = (form) => new Keys(form).list().map((key) => key.keyId);
  for (const [form, id] of [
    [{ pem }, "pem"],
    [{ keyId: "a", pem }, "a"],
    [{ keys: [pem] }, "keys"],
    [{ b: der.toString("base64") }, "b"],
    [{ KeyId: "arn", PublicKey: der.toString("base64") }, undefined],
    [jwk, "j"],
    [{ keys: [jwk] }, "j"],
  ]) {
    assert.deepEqual([ids(form), ids(JSON.stringify(form))], [[id], [id]]);
  }
  assert.deepEqual([ids({ d: der }), ids(der)], [["d"], [undefined]]);
});

test("the keys of one argument may come to 16 MiB", () => {
  const half = (excess) => String(sample("default.pem")).padEnd((8 << 20) - 1 + excess);
  for (const form of [(pems) => pems, (pems) => new Map(Object.entries(pems))]) {
    assert.equal(new Keys(form({ a: half(0), b: half(0) })).list().length, 2);
    assertMistake(() => new Keys(form({ a: half(0), b: half(1) })), "invalid_key", /16777216/);
  }
});
