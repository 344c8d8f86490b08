"use strict";
// Callers' arguments, checked and in the forms that the core takes.

const { argumentError, describe } = require("./errors.js");
const { Document, ask } = require("./native.js");
const { addon, isAnyArrayBuffer, isSharedArrayBuffer, isUint8Array, utf8Length } = require("./platform.js");
const { isPlainObject, stringify } = require("./stringify.js");

/** @typedef {(message: string) => Error} Fault */

/**
 * Input far past `maxBytes` is cut to a length that is still past it, so that refusing it costs no copy of the whole.
 * @param {unknown} value text, bytes or a parsed value
 * @param {boolean} isEvidence
 * @param {number} maxBytes
 * @returns {string | Uint8Array}
 */
function toText(value, isEvidence, maxBytes) {
  if (typeof value === "string") {
    // One more for a byte-order mark, which does not count.
    const text = value.slice(0, maxBytes + 2);
    return text.isWellFormed() ? text : addon.escapeLoneSurrogates(text);
  }
  if (isAnyArrayBuffer(value)) return toText(new Uint8Array(value), isEvidence, maxBytes);
  if (isUint8Array(value)) {
    // UTF-16 may take twice the bytes that the limit counts.
    const bytes = value.length > maxBytes ? value.subarray(0, 2 * (maxBytes + 2)) : value;
    // Another thread could change shared memory between its parsing and its hashing.
    return isSharedArrayBuffer(bytes.buffer) ? new Uint8Array(bytes) : bytes;
  }
  return stringify(value, isEvidence, maxBytes);
}

/**
 * No JSON parser gives bytes, so no parsed evidence can pose as a named input.
 * @param {unknown} value
 * @returns {value is { name: unknown, data: Uint8Array }}
 */
function isNamed(value) {
  return isPlainObject(value) && isUint8Array(value.data);
}

/**
 * Whatever a sender can cause gets a report, even the `undefined` that stands for a request without a body.
 * @param {unknown} value
 * @param {number} [maxBytes] none for a whole file
 */
function evidence(value, maxBytes = Infinity) {
  if (!isNamed(value)) return { data: new Document(toText(value === undefined ? "" : value, true, maxBytes)) };
  const name = string(value.name, "an input's name");
  if (name === "" || Object.keys(value).length !== 2) {
    throw argumentError("a named input has a name that is not empty, its data, and no other member");
  }
  return { name, data: new Document(toText(value.data, true, maxBytes)) };
}

/**
 * The whole files of one call, whose parsed objects share one limit.
 * @param {unknown[]} inputs
 * @param {number} limit
 */
function wholeFiles(inputs, limit) {
  let written = 0;
  return inputs.map((input) => {
    const isParsed = Array.isArray(input) || (isPlainObject(input) && !isNamed(input));
    if (!isParsed) return evidence(input);
    const text = stringify(input, true, limit - written);
    written += utf8Length(text);
    ask({ requireParsedTotal: { written, limit } });
    return { data: new Document(text) };
  });
}

/**
 * JSON that gets no report, such as keys or a policy.
 * @param {unknown} value
 * @param {number} [maxBytes]
 */
function document(value, maxBytes = Infinity) {
  return new Document(toText(value, false, maxBytes));
}

/** @param {unknown} value */
function isText(value) {
  return typeof value === "string" || isUint8Array(value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {Fault} [fault]
 * @returns {unknown[]} a copy without holes
 */
function list(value, name, fault = argumentError) {
  if (Array.isArray(value)) return Array.from(value);
  throw fault(`${name} must be an array, not ${describe(value)}. To pass one item, put it in brackets`);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {Fault} [fault]
 */
function string(value, name, fault = argumentError) {
  if (typeof value !== "string") throw fault(`${name} must be a string, not ${describe(value)}`);
  if (!value.isWellFormed()) throw fault(`${name} must not hold a lone surrogate`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {Fault} [fault]
 */
function boolean(value, name, fault = argumentError) {
  if (typeof value === "boolean") return value;
  throw fault(`${name} must be true or false, not ${describe(value)}`);
}

module.exports = { evidence, document, wholeFiles, isText, list, string, boolean };
