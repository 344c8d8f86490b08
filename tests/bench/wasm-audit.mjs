// node wasm-audit.mjs FOLDER ROUNDS: seconds for one thread's audit, on WebAssembly and on the addon, as JSON.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

const require = createRequire(new URL("../../bindings-node/", import.meta.url));

/** A thread has one engine, so each gets a worker, which audits once for each message. */
async function serve({ engine, folder }) {
  const { ENGINE, Verifier } =
    engine === "wasm"
      ? await require("counterfoil/wasm").load(readFileSync(require.resolve("counterfoil/counterfoil.wasm")))
      : require("counterfoil");
  assert.equal(ENGINE, engine);
  const key = readFileSync(`${folder}/key.pem`);
  const files = readdirSync(`${folder}/evidence`).map((name) => readFileSync(`${folder}/evidence/${name}`));
  parentPort.on("message", () => {
    const start = performance.now();
    new Verifier(key).audit(files).requireValid();
    parentPort.postMessage((performance.now() - start) / 1000);
  });
}

async function compare(folder, rounds) {
  const seconds = { wasm: [], addon: [] };
  const start = (engine) => [engine, new Worker(new URL(import.meta.url), { workerData: { engine, folder } })];
  const workers = Object.keys(seconds).map(start);
  for (let round = 0; round < Number(rounds); round++) {
    for (const [engine, worker] of workers) {
      worker.postMessage("audit");
      seconds[engine].push(...(await once(worker, "message")));
    }
  }
  await Promise.all(workers.map(([, worker]) => worker.terminate()));
  console.log(JSON.stringify(seconds));
}

await (isMainThread ? compare(...process.argv.slice(2)) : serve(workerData));
