"use strict";
// RFC 3161 timestamps.

const { document, isText } = require("./arguments.js");
const { strictFunctions } = require("./arity.js");
const { argumentError, describe } = require("./errors.js");
const { ask, askValue } = require("./native.js");
const { isUint8Array } = require("./platform.js");
const { toTimestampReport } = require("./reports.js");

/** @import * as api from "../types/index.js" */

/**
 * A string is refused, or a file's name would be stamped in place of its content.
 * @param {unknown} value
 * @param {string} name
 */
function bytes(value, name) {
  if (!isUint8Array(value)) throw argumentError(`${name} must be bytes, not ${describe(value)}`);
  return document(value);
}

/** @type {typeof api.timestampRequest} */
function timestampRequest(data) {
  return Uint8Array.from(askValue({ askForTimestamp: { data: bytes(data, "data") } }));
}

/** @type {typeof api.verifyTimestamp} */
function verifyTimestamp(stamp, data, roots) {
  if (!isText(roots)) throw argumentError(`roots must be a string or bytes, not ${describe(roots)}`);
  const asked = { stamp: bytes(stamp, "stamp"), data: bytes(data, "data"), roots: document(roots) };
  return toTimestampReport(ask({ verifyTimestamp: asked }));
}

module.exports = strictFunctions({ timestampRequest, verifyTimestamp });
