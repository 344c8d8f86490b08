"use strict";
// "counterfoil/wasm": the package on a module that the caller brings, with no embedded copy.

const { argumentError, describe } = require("./errors.js");
const { isAnyArrayBuffer, isUint8Array, useEngine } = require("./platform.js");
const { wasmEngine } = require("./wasm.js");

/** @param {unknown} source */
async function compiled(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (isUint8Array(source) || isAnyArrayBuffer(source)) return WebAssembly.compile(source);
  throw argumentError(`load takes the bytes of counterfoil.wasm or a WebAssembly.Module, not ${describe(source)}`);
}

/** @param {unknown} source */
async function load(source) {
  useEngine("wasm", wasmEngine(await compiled(source)));
  return require("./index.js");
}

exports.load = load;
