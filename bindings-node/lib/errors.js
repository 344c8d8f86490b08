"use strict";

/** @import * as api from "../types/index.js" */

/** @implements {api.CounterfoilError} */
class CounterfoilError extends Error {
  /**
   * @param {api.ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  static {
    this.prototype.name = "CounterfoilError";
  }
}

/** @param {string} message */
function argumentError(message) {
  return Object.assign(new TypeError(message), { code: "invalid_argument" });
}

/** @param {string} message */
function optionError(message) {
  return new CounterfoilError("invalid_option", message);
}

/**
 * Names a value's type and never its content, which may be confidential.
 * @param {unknown} value
 */
function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  return `an instance of ${Object.getPrototypeOf(value)?.constructor?.name || "Object"}`;
}

module.exports = { CounterfoilError, argumentError, optionError, describe };
