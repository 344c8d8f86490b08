"use strict";
// All that this folder needs from Node. Another host, such as a browser with a wasm module, replaces only this file.

const { join } = require("node:path");
const { types } = require("node:util");

/**
 * @typedef {object} Addon the functions of src/lib.rs
 * @property {(request: string, documents: unknown[], handles: unknown[]) => any} answer
 * @property {(request: string, documents: unknown[], handles: unknown[]) => Promise<any>} answerLater
 * @property {(text: string) => string} escapeLoneSurrogates
 */

/** @returns {Addon} */
function load() {
  try {
    return require(join(__dirname, "../counterfoil.node"));
  } catch (cause) {
    const advice = 'Run "npm ci && npm run build" in bindings-node, on the platform that will use it.';
    throw new Error(`Counterfoil's addon is missing, or was built for another platform. ${advice}`, { cause });
  }
}

/** @param {string} text */
const utf8Length = (text) => Buffer.byteLength(text);

// Unlike `instanceof`, these hold for the values of another realm.
const { isAnyArrayBuffer, isAsyncFunction, isDate, isMap, isSharedArrayBuffer, isUint8Array } = types;

module.exports = {
  addon: load(),
  utf8Length,
  isAnyArrayBuffer,
  isAsyncFunction,
  isDate,
  isMap,
  isSharedArrayBuffer,
  isUint8Array,
};
