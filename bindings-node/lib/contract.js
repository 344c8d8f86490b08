"use strict";
// The defaults and the options of each call, as the core states them.

const { askValue } = require("./native.js");

/** @typedef {{ name: string, form: string }} Described */

/** @type {[import("../types/index.js").LimitsInForce, Described[][], number]} */
const [defaults, [limits, verify, chainAudit, audit, exported], clockSkewSeconds] = askValue({ contract: {} });

module.exports = {
  DEFAULT_LIMITS: Object.freeze(defaults),
  DEFAULT_RELEASE_CLOCK_SKEW_SECONDS: clockSkewSeconds,
  OPTIONS: { limits, verify, chainAudit, audit, exported },
};
