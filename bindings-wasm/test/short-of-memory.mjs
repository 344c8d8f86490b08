// Prints what becomes of calls that need more memory than there is. engine.test.mjs runs it under a cap of 64 MiB.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { counterfoil } from "./on-wasm.mjs";

const sample = (name) => readFileSync(new URL(`../../examples/evidence/${name}`, import.meta.url));
const [keys, record] = [sample("keys.json"), sample("trust-record.json")];
const verifier = new counterfoil.Verifier(keys);

const calls = {
  copying: () => verifier.audit([record, Buffer.alloc(80 << 20, " ")]),
  parsing: () => verifier.verify(`[${"0,".repeat(7 << 20)}0]`),
  answering: () => verifier.verifyMany(Array(200_000).fill("{}")),
};

const outcomes = {};
for (const [name, call] of Object.entries(calls)) {
  new counterfoil.Verifier(keys);
  try {
    call();
  } catch (error) {
    // Collecting the call and the spare verifier must not enter the instance that has stopped.
    globalThis.gc();
    await setTimeout(20);
    outcomes[name] = { thrown: `${error.name} ${error.code}`, next: verifier.verify(record).verdict };
  }
}
console.log(JSON.stringify(outcomes));
