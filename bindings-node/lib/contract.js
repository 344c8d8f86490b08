"use strict";
// The default limits and the options of each call, as the core states them.

const { askValue } = require("./native.js");

/** @typedef {{ name: string, form: string }} Described */

/** @type {[import("../types/index.js").LimitsInForce, Described[][]]} */
const [defaults, [limits, verify, chainAudit, audit, exported]] = askValue({ contract: {} });

module.exports = { DEFAULT_LIMITS: Object.freeze(defaults), OPTIONS: { limits, verify, chainAudit, audit, exported } };
