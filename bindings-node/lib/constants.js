"use strict";
// The core's default limits.

const native = require("./native.js");

/** @type {[unknown, import("../types/index.js").LimitsInForce]} */
const [, limits] = JSON.parse(native.constants());

module.exports = { DEFAULT_LIMITS: Object.freeze(limits) };
