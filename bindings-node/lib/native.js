"use strict";
// The addon's functions (src/*.rs), with their failures turned into CounterfoilErrors.

const { isPromise } = require("node:util").types;
const { CounterfoilError } = require("./errors.js");

/** @typedef {(...parameters: unknown[]) => any} NativeFunction */

/** @returns {Record<string, NativeFunction>} */
function load() {
  const path = require("node:path").join(__dirname, "../counterfoil.node");
  try {
    return require(path);
  } catch (cause) {
    const advice = 'Run "npm ci && npm run build" in bindings-node, on the platform that will use it.';
    throw new Error(`Counterfoil's addon is missing, or was built for another platform. ${advice}`, { cause });
  }
}

/**
 * @param {any} error
 * @returns {never}
 */
function rethrow(error) {
  if (!error.message.startsWith('{"code":')) throw error;
  const { code, message, ...details } = JSON.parse(error.message);
  throw Object.assign(new CounterfoilError(code, message), details);
}

/**
 * @param {NativeFunction} call
 * @returns {NativeFunction}
 */
function translating(call) {
  return (...parameters) => {
    try {
      const result = call(...parameters);
      return isPromise(result) ? result.catch(rethrow) : result;
    } catch (error) {
      return rethrow(error);
    }
  };
}

module.exports = Object.fromEntries(Object.entries(load()).map(([name, call]) => [name, translating(call)]));
