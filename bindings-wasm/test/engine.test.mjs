import { counterfoil, moduleBytes } from "./on-wasm.mjs";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { load } from "../../bindings-node/lib/load.js";
import { ask, askLater } from "../../bindings-node/lib/native.js";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const { Keys, Verifier } = counterfoil;
const sample = (name) => readFileSync(new URL(`../../examples/evidence/${name}`, import.meta.url));
const [record, tampered] = [sample("trust-record.json"), sample("trust-record-tampered.json")];
const verdicts = (verifier) => verifier.verifyMany([record, tampered]).map((report) => report.verdict);

test("a panic is an error, and what was loaded before it keeps its keys and its rules", async () => {
  const keyFile = sample("keys.json");
  const keys = new Keys().merge(keyFile);
  const [plain, strict] = [new Verifier(keys), new Verifier(keys, { requireHybrid: true })];
  const listed = keys.list();
  keyFile.fill(0);

  const bug = { name: "CounterfoilError", code: "internal", message: /has a bug: panicked at [^]*provoked/ };
  assert.throws(() => ask({ provokePanic: {} }), bug);
  await assert.rejects(askLater({ provokePanic: {} }), bug);
  assert.deepEqual(verdicts(plain), ["valid", "invalid"]);
  assert.equal(strict.verify(record).findings[0].code, "hybrid_required");
  assert.deepEqual(keys.list(), listed);
});

test("a ledger says that a panic has taken it, and a new one answers", () => {
  const verifier = new Verifier(sample("keys.json"));
  const ledger = verifier.ledger([record]);
  const told = ledger.show();
  assert.throws(() => ask({ provokePanic: {} }), { code: "internal" });
  assert.throws(() => ledger.show(), { code: "invalid_option", message: /lost/ });
  ledger.close();
  assert.deepEqual(verifier.ledger([record]).show(), told);
});

test("running out of memory is an error, wherever it happens, and the next call is answered", () => {
  const script = fileURLToPath(new URL("short-of-memory.mjs", import.meta.url));
  // 64 MiB.
  const printed = execFileSync(process.execPath, ["--wasm-max-mem-pages=1024", "--expose-gc", script]);
  const refused = { thrown: "RangeError out_of_memory", next: "valid" };
  assert.deepEqual(JSON.parse(printed), { copying: refused, parsing: refused, answering: refused });
});

test("a file that 32 bits cannot address is refused, and not cut short", () => {
  const verifier = new Verifier(sample("keys.json"));
  const huge = new Uint8Array(2 ** 31);
  assert.throws(() => verifier.audit([huge]), { code: "out_of_memory", message: /ran out of memory/ });
  assert.deepEqual(verdicts(verifier), ["valid", "invalid"]);
});

test("limits and counts past 32 bits are taken", () => {
  for (const most of [2 ** 32 - 1, 2 ** 32, Number.MAX_SAFE_INTEGER]) {
    const limits = Object.fromEntries(Object.keys(counterfoil.DEFAULT_LIMITS).map((name) => [name, most]));
    const verifier = new Verifier(sample("keys.json"), { ...limits, threads: most });
    assert.deepEqual(verdicts(verifier), ["valid", "invalid"]);
    const files = [JSON.parse(record), sample("day/caller-audit-events.csv"), sample("day/intents.jsonl")];
    assert.deepEqual(verifier.audit(files).counts, new Verifier(sample("keys.json")).audit(files).counts);
    assert.equal(counterfoil.canonicalize({ b: 1, a: 2 }, limits), '{"a":2,"b":1}');
  }
});

test("with threads asked for, one thread does all the work", () => {
  const items = Array.from({ length: 200 }, (_, index) => (index % 7 ? record : tampered));
  const reports = new Verifier(sample("keys.json"), { threads: 4 }).verifyMany(items);
  assert.deepEqual(
    reports.map((report) => report.valid),
    items.map((item) => item === record),
  );
});

test("load takes bytes or a module, and a second load keeps what the first has loaded", async () => {
  const verifier = new Verifier(sample("keys.json"));
  for (const source of [new Uint8Array(moduleBytes).buffer, await WebAssembly.compile(moduleBytes)]) {
    assert.equal(await load(source), counterfoil);
  }
  assert.deepEqual(verdicts(verifier), ["valid", "invalid"]);
  await assert.rejects(load("counterfoil.wasm"), { code: "invalid_argument", message: /not a string/ });
  await assert.rejects(load(record), WebAssembly.CompileError);
});
