"use strict";
// The check that an endpoint makes before it acts on a release, under the names of Parmana's SDK.

const { evidence, string } = require("./arguments.js");
const { strictFunctions } = require("./arity.js");
const { DEFAULT_LIMITS, DEFAULT_RELEASE_CLOCK_SKEW_SECONDS } = require("./contract.js");
const { describe, optionError } = require("./errors.js");
const { keySource } = require("./keys.js");
const { ask } = require("./native.js");
const { object } = require("./options.js");
const { isValidDate } = require("./stringify.js");

/** @import * as api from "../types/index.js" */

/**
 * @param {string} wanted
 * @param {(value: unknown) => boolean} fits
 * @returns {(value: unknown, name: string) => unknown}
 */
function only(wanted, fits) {
  return (value, name) => {
    if (fits(value)) return value;
    throw optionError(`${name} must be ${wanted}, not ${describe(value)}`);
  };
}

const readOptions = object(
  { now: only("a valid Date", isValidDate), clockSkewSeconds: only("a finite number", Number.isFinite) },
  {
    publicKeys: keySource,
    audience: string,
    isAlreadyExecuted: only("a function", (value) => typeof value === "function"),
  },
);

/** @type {typeof api.verifyParmanaRelease} */
async function verifyParmanaRelease(body, options) {
  const given = readOptions(options, "options");
  const request = {
    body: evidence(body, DEFAULT_LIMITS.maxRecordBytes).data,
    keys: given.publicKeys,
    audience: given.audience,
    now: (given.now?.getTime() ?? Date.now()) / 1000,
    clockSkewSeconds: given.clockSkewSeconds ?? DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
  };
  const [failures, release, transactionId] = ask({ verifyRelease: request });
  const [errors, codes] = JSON.parse(failures);
  if (release === undefined) return { valid: false, errors, codes };
  const alreadyExecuted = await given.isAlreadyExecuted.call(options, transactionId);
  // By its truth, an empty query result would make every release a repeat, and a forgotten `return` none.
  if (typeof alreadyExecuted !== "boolean") {
    throw optionError(`isAlreadyExecuted must give true or false, not ${describe(alreadyExecuted)}`);
  }
  return { valid: true, release: JSON.parse(release), alreadyExecuted, errors };
}

module.exports = strictFunctions({ verifyParmanaRelease });
