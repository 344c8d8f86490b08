/** counterfoil.wasm, as bindings-wasm/scripts/build.mjs writes it into base64.js. */
declare const base64: string;

export = base64;
