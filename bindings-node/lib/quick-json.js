"use strict";
// A small value of plain JSON as UTF-8, in one pass. JSON.stringify takes twice as long, and would need a pass before it
// to find what it would change. Any other value is left to stringify.js.

const { isPlainObject, isValidDate } = require("./platform.js");

const MAX_DEPTH = 64;
const MAX_BYTES = 1 << 20;
/** Past the end of the buffer, where writing does nothing. */
const GAVE_UP = MAX_BYTES + 1;

const [QUOTE, BACKSLASH, COMMA, COLON, SPACE, TILDE] = [...'"\\,: ~'].map((character) => character.charCodeAt(0));
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [..."[]{}"].map((character) => character.charCodeAt(0));

const encoder = new TextEncoder();
const buffer = new Uint8Array(MAX_BYTES);
/** A getter in the value could call the library again. */
let isBufferInUse = false;

// Each of these writes at `at`, and gives where the next thing goes.

/** @type {(json: string, at: number) => number} */
function putJson(json, at) {
  const { read, written } = encoder.encodeInto(json, buffer.subarray(at));
  return read === json.length ? at + written : GAVE_UP;
}

/** @type {(word: string, at: number) => number} */
function putAscii(word, at) {
  for (let index = 0; index < word.length; index++) buffer[at++] = word.charCodeAt(index);
  return at;
}

/** @type {(text: string, at: number) => number} */
function putString(text, at) {
  const { length } = text;
  if (length > MAX_BYTES - at) return GAVE_UP;
  buffer[at] = QUOTE;
  for (let index = 0; index < length; index++) {
    const unit = text.charCodeAt(index);
    if (unit < SPACE || unit > TILDE || unit === QUOTE || unit === BACKSLASH) return putJson(JSON.stringify(text), at);
    buffer[at + 1 + index] = unit;
  }
  buffer[at + 1 + length] = QUOTE;
  return at + 2 + length;
}

/** @type {(array: unknown[], at: number, depth: number) => number} */
function putArray(array, at, depth) {
  buffer[at++] = OPEN_ARRAY;
  for (let index = 0; index < array.length; index++) {
    if (index > 0) buffer[at++] = COMMA;
    at = putValue(array[index], at, depth);
    if (at > MAX_BYTES) return GAVE_UP;
  }
  buffer[at] = CLOSE_ARRAY;
  return at + 1;
}

/** @type {(object: Record<string, unknown>, at: number, depth: number) => number} */
function putObject(object, at, depth) {
  buffer[at++] = OPEN_OBJECT;
  const start = at;
  for (const name in object) {
    // V8 knows this form inside for-in, and `Object.hasOwn` it does not.
    if (!Object.prototype.hasOwnProperty.call(object, name)) continue;
    const member = object[name];
    if (member === undefined) continue;
    if (at > start) buffer[at++] = COMMA;
    at = putString(name, at);
    buffer[at++] = COLON;
    at = putValue(member, at, depth);
    if (at > MAX_BYTES) return GAVE_UP;
  }
  buffer[at] = CLOSE_OBJECT;
  return at + 1;
}

/** @type {(value: any, at: number, depth: number) => number} */
function putValue(value, at, depth) {
  if (typeof value === "string") return putString(value, at);
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return putAscii(String(value), at);
  if (typeof value !== "object" || depth === MAX_DEPTH) return GAVE_UP;
  if (Array.isArray(value)) return putArray(value, at, depth + 1);
  if (isPlainObject(value)) return putObject(value, at, depth + 1);
  return isValidDate(value) ? putString(value.toISOString(), at) : GAVE_UP;
}

/**
 * @param {unknown} value
 * @returns {Uint8Array | undefined}
 */
function quickJson(value) {
  if (isBufferInUse) return undefined;
  isBufferInUse = true;
  try {
    const length = putValue(value, 0, 0);
    return length <= MAX_BYTES ? buffer.slice(0, length) : undefined;
  } finally {
    isBufferInUse = false;
  }
}

module.exports = { quickJson };
