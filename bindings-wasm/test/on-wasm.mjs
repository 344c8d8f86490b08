// Imported first, this puts the Node package on WebAssembly for the whole process.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { load } from "../../bindings-node/lib/load.js";

export const moduleBytes = readFileSync(new URL("../../bindings-node/wasm/counterfoil.wasm", import.meta.url));
export const counterfoil = await load(moduleBytes);
assert.equal(counterfoil.ENGINE, "wasm");
