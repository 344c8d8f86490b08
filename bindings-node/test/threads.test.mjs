import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Verifier } from "counterfoil";
import { ask, askLater } from "../lib/native.js";
import { assertMistake, inCheckout, publicKeys, signed } from "./support.mjs";

const text = JSON.stringify(signed());

test("many items keep their order and their own signed content on several threads", async () => {
  const items = Array.from({ length: 200 }, (_, index) => (index % 7 ? signed({ index }) : "{"));
  const expected = items.map((_, index) => (index % 7 ? index : undefined));
  const verifier = new Verifier(publicKeys, { threads: 4 });
  for (const reports of [verifier.verifyMany(items), await verifier.verifyManyAsync(items)]) {
    assert.deepEqual(
      reports.map((report) => report.get("/transaction/signals/index")),
      expected,
    );
  }
});

test("a promise form leaves the event loop free, and ignores later changes to its input", async () => {
  const [bytes, object] = [Buffer.from(text), JSON.parse(text)];
  const items = [...Array(5000).fill(text), bytes, object];
  const pending = new Verifier(publicKeys).verifyManyAsync(items);
  bytes.fill(0);
  object.createdAt = "later";
  items.length = 0;
  assert.equal(await Promise.race([pending, setImmediate("the loop turned")]), "the loop turned");
  assert.equal((await pending).filter((report) => report.valid).length, 5002);
});

function startWorker(body) {
  const source = `
    const { parentPort, workerData: { text, publicKeys, path } } = require("node:worker_threads");
    const verifier = new (require(path).Verifier)(publicKeys);
    ${body}`;
  return new Worker(source, { eval: true, workerData: { text, publicKeys, path: inCheckout("bindings-node") } });
}

test("workers verify side by side", async () => {
  const body = "verifier.verifyAsync(text).then((r) => parentPort.postMessage([r.valid, verifier.verify('{}').valid]))";
  const answers = await Promise.all([1, 2, 3].map(() => once(startWorker(body), "message")));
  assert.deepEqual(answers.flat(), Array(3).fill([true, false]));
});

test("ending a worker in the middle of a job leaves the process running", async () => {
  const worker = startWorker("verifier.verifyManyAsync(Array(2000).fill(text)); parentPort.postMessage(0)");
  await once(worker, "message");
  await worker.terminate();
  assert.ok((await new Verifier(publicKeys).verifyAsync(text)).valid);
});

test("a panic becomes an error", async () => {
  // Only the development build, which scripts/test makes, knows this request.
  assertMistake(() => ask({ provokePanic: {} }), "internal", /provoked/);
  await assert.rejects(askLater({ provokePanic: {} }), { name: "CounterfoilError", message: /provoked/ });
});
