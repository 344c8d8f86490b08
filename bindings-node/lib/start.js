"use strict";
// The package's entry. It starts the addon or, where that cannot be loaded, WebAssembly.

const { addon, useEngine } = require("./platform.js");

/**
 * A bundler cannot follow this `require`, and a bundle's modules have none. So a bundle builds with no rule for
 * addons, and never loads a file that happens to lie near it.
 * @param {{ exports: unknown, require?: any }} own
 */
function startAddon(own) {
  useEngine("addon", own.require(`${__dirname}/../counterfoil.node`));
}

/**
 * From the copy that is written as JavaScript, which a bundler takes with no rule and no file to serve.
 * @param {unknown} addonFailure
 */
function startWasm(addonFailure) {
  try {
    const compiled = new WebAssembly.Module(decode(require("../wasm/base64.js")));
    useEngine("wasm", require("./wasm.js").wasmEngine(compiled));
  } catch (cause) {
    const message =
      "Counterfoil has no addon that loads here, and its WebAssembly is missing or cannot start. " +
      'To build both, run "npm ci && npm run build" in bindings-node, with Rust\'s target wasm32-unknown-unknown. ' +
      "A content security policy must allow 'wasm-unsafe-eval'.";
    throw new AggregateError([addonFailure, cause], message, { cause });
  }
}

/** @param {string} base64 */
function decode(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

try {
  if (!addon.engine) startAddon(module);
} catch (failure) {
  startWasm(failure);
}

module.exports = require("./index.js");
