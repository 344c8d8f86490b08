import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TimestampReport, timestampRequest, verifyTimestamp } from "counterfoil";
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
