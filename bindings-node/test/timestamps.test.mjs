import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TimestampReport, timestampRequest, Verifier, verifyTimestamp } from "counterfoil";
import { inCheckout } from "./support.mjs";

const sample = (name) => readFileSync(inCheckout(`examples/timestamp/${name}`));
const [stamp, data, root] = ["export.txt.tsr", "export.txt", "root.pem"].map(sample);

test("a stamp verifies, and gives its times", () => {
  const report = verifyTimestamp(stamp, data, root).requireValid();
  assert.ok(report instanceof TimestampReport);
  assert.deepEqual([report.time, report.existedBy], ["2026-12-30T01:44:27.000Z", "2026-12-30T01:44:28.000Z"]);
  assert.equal(verifyTimestamp(sample("second.tsr"), data, `${root}`).authority, "CN=Second Example Authority");
});

test("a stamp of other bytes does not", () => {
  const report = verifyTimestamp(stamp, data.subarray(1), root);
  assert.throws(() => report.requireValid(), { code: "not_valid", message: /timestamp_invalid/ });
});

test("a request holds the digest", () => {
  assert.deepEqual(Buffer.from(timestampRequest(data).subarray(24, 56)), createHash("sha256").update(data).digest());
});

test("a file's name is not taken for its content", () => {
  assert.throws(() => timestampRequest("export.txt"), { code: "invalid_argument" });
  assert.throws(() => verifyTimestamp(stamp, data, "root.pem"), { code: "invalid_key" });
});

const quarters = (name) => readFileSync(inCheckout(`examples/quarters/${name}`));

test("stamps go with the first inputs", () => {
  const verifier = new Verifier(quarters("trust.json"), { timestampRoots: root });
  const records = quarters("q1/trust-records.jsonl");
  const { inputs } = verifier.audit([data, records, records], { stamps: [stamp, stamp] });
  assert.deepEqual(
    inputs.map(({ timestamp }) => timestamp?.valid),
    [true, false, undefined],
  );
  assert.equal(verifier.verifyAll(records, { stamp })[0].findings[0].code, "timestamp_invalid");
});

test("a state witnesses what it saw before a leak", () => {
  const records = quarters("q1/trust-records.jsonl");
  const { state } = new Verifier(quarters("trust.json")).audit([records], { saveState: true });
  const trust = JSON.parse(quarters("trust.json"));
  trust.keys[0].compromisedFrom = "2026-04-01";
  const verifier = new Verifier(trust);
  assert.equal(verifier.verifyAll(records)[0].valid, false);
  assert.equal(verifier.verifyAll(records, { witnesses: [state] })[0].valid, true);
  assert.equal(verifier.audit([records], { witnesses: [state] }).leak.witnessed, 1);
});
