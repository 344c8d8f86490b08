import type * as api from "./index.js";

/**
 * Starts the library on `counterfoil/counterfoil.wasm`, given as bytes or as a `WebAssembly.Module`, and gives all
 * that `counterfoil` exports. If the library already runs on this thread, it stays on the engine that it has.
 */
export function load(source: Uint8Array | ArrayBuffer | object): Promise<typeof api>;
