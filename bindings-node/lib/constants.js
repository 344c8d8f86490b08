"use strict";
// Named constants, made from the core's own lists: `Code.HASH_MISMATCH` is "hash_mismatch".

const native = require("./native.js");

/** @type {[Record<string, string[]>, import("../types/index.js").LimitsInForce]} */
const [lists, limits] = JSON.parse(native.constants());

/** @param {string[]} values */
function named(values) {
  return Object.freeze(Object.fromEntries(values.map((value) => [value.toUpperCase(), value])));
}

module.exports = {
  names: Object.fromEntries(Object.entries(lists).map(([list, values]) => [list, named(values)])),
  DEFAULT_LIMITS: Object.freeze(limits),
};
