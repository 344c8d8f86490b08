import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Verifier, canonicalize, verifyExportOffline } from "counterfoil";
import { cases, codes, fixture, inCheckout, publicKeys, signed, verify } from "./support.mjs";

const capped = { skip: process.platform !== "linux" && "the memory cap needs Linux" };

function idleKibibytes() {
  const status = execFileSync(process.execPath, ["-p", "fs.readFileSync('/proc/self/status', 'utf8')"]);
  return Number(/VmData:\s*(\d+)/.exec(status)[1]);
}

// The data limit covers the JavaScript heap, buffers and the addon alike. The cap is on top of an idle Node's use,
// which in Node 24 includes a large reservation for code.
function runCapped(mebibytes, ...parameters) {
  const command = `ulimit -d ${idleKibibytes() + (mebibytes << 10)} && exec "$@"`;
  const node = [process.execPath, "--expose-gc", inCheckout("bindings-node/test/at-limit.mjs"), ...parameters];
  return JSON.parse(execFileSync("sh", ["-c", command, "sh", ...node], { stdio: "pipe" }));
}

const EVERY_FORM = ["object", "text", "bytes", "promise", "file"];
const INPUTS = { "long string": EVERY_FORM, nesting: EVERY_FORM, "long array": ["object"], "wide object": ["object"] };

for (const [input, forms] of Object.entries(INPUTS)) {
  for (const form of forms) {
    test(`${input} as ${form}: valid at the limit, refused one past it, in 400 MiB`, capped, () => {
      assert.deepEqual(runCapped(400, input, form, 0), []);
      assert.deepEqual(runCapped(400, input, form, 1), ["limit_exceeded"]);
    });
  }
}

test("an export: valid at the limit, refused one past it, without a copy", capped, () => {
  assert.deepEqual(runCapped(700, "export", "bytes", 0), []);
  assert.deepEqual(runCapped(700, "export", "bytes", 1), ["limit_exceeded"]);
});

test("the cap is in force", capped, () => {
  assert.throws(() => runCapped(400, "export", "bytes", 0), /allocat/i);
});

test("an object far past the limit is refused without being written out", capped, () => {
  assert.deepEqual(runCapped(400, "huge string", "object", 0), ["limit_exceeded"]);
  assert.deepEqual(runCapped(400, "doubling tree", "object", 0), ["limit_exceeded"]);
});

test("input that is cut short to refuse it never passes for its beginning", async () => {
  const asForms = (text) => [text, `\ufeff${text}`, Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le")];
  const text = JSON.stringify(signed());
  const limit = { maxRecordBytes: text.length };
  for (const whole of asForms(text)) assert.ok(verify(whole, limit).valid);
  const shared = cases.find(({ name }) => name === "export");
  const exported = fixture(shared.input);
  const scope = [fixture(shared.keys), shared.applicationId, shared.orchestrationId];

  for (const tail of [" ", " ".repeat(100_000)]) {
    for (const longer of asForms(text + tail)) {
      assert.deepEqual(codes(verify(longer, limit)), ["limit_exceeded"]);
      assert.deepEqual(codes(await new Verifier(publicKeys, limit).verifyAsync(longer)), ["limit_exceeded"]);
      assert.throws(() => canonicalize(longer, { maxExportBytes: text.length }), { findingCode: "limit_exceeded" });
    }
    for (const longer of asForms(exported + tail)) {
      const report = verifyExportOffline(longer, ...scope, { maxExportBytes: exported.length });
      assert.deepEqual(codes(report), ["limit_exceeded"]);
    }
  }
});

test("limits can be raised", () => {
  const large = signed({ value: "x".repeat(17 << 20) });
  assert.ok(verify(large, { maxRecordBytes: 18 << 20 }).valid);
  const deep = "[".repeat(100_000) + "]".repeat(100_000);
  assert.equal(canonicalize(JSON.parse(deep), { maxDepth: 100_000 }), deep);
});
