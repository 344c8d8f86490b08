"use strict";
// JavaScript drops an argument that a function does not name, and an ignored rule would pass for one that held.

const { argumentError } = require("./errors.js");
const { isAsyncFunction } = require("./platform.js");
const { isPlainObject } = require("./stringify.js");

/**
 * Whether these are what the `map` of an array passes, `(item, index, array)`, or of a stream, `(item, {signal})`.
 * @param {unknown[]} given
 */
function isFromMap(given) {
  const second = given[1];
  if (given.length === 3) return Number.isInteger(second) && Array.isArray(given[2]);
  if (given.length !== 2 || !isPlainObject(second)) return false;
  return second.signal instanceof AbortSignal && Object.keys(second).length === 1;
}

/**
 * @param {string} name
 * @param {number} count the arguments that it takes
 * @param {unknown[]} more those given after them
 */
function refuseMore(name, count, more) {
  if (more.every((argument) => argument === undefined)) return;
  throw argumentError(`${name} takes at most ${count} ${count === 1 ? "argument" : "arguments"}`);
}

/**
 * @param {string} name
 * @param {Function} call a function with neither default nor rest parameters, so that its `length` counts them all
 */
function strict(name, call) {
  const count = call.length;
  /**
   * @this {unknown}
   * @param {unknown[]} given
   */
  function checked(...given) {
    if (isFromMap(given)) return call.call(this, given[0]);
    if (given.length > count) refuseMore(name, count, given.slice(count));
    return call.apply(this, given);
  }
  /**
   * @this {unknown}
   * @param {unknown[]} given
   */
  async function rejecting(...given) {
    return checked.apply(this, given);
  }
  const wrapped = isAsyncFunction(call) ? rejecting : checked;
  return Object.defineProperties(wrapped, { name: { value: name }, length: { value: count } });
}

/**
 * Makes each function of `holder` refuse the arguments that it does not take.
 * @template {object} T
 * @param {T} holder
 */
function strictFunctions(holder) {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
    if (typeof value !== "function" || name === "constructor") continue;
    Object.defineProperty(holder, name, { value: strict(name, value) });
  }
  return holder;
}

/** @param {Function} type a class */
function strictMethods(type) {
  strictFunctions(type);
  strictFunctions(type.prototype);
}

module.exports = { refuseMore, strictFunctions, strictMethods };
