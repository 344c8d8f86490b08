"use strict";
// Parsed values back to JSON text. JSON.stringify alone would turn NaN into null and a Set into {}, drop functions,
// obey toJSON, and overflow the stack on deep nesting.

const { argumentError, describe } = require("./errors.js");
const { isDate } = require("./platform.js");

// JSON.stringify is faster than `write`, and is given only values that are this small.
const QUICK_DEPTH = 64;
const QUICK_SIZE = 1 << 20;
const PIECES_PER_CHUNK = 4096;

/**
 * Plain objects of another realm count too, since test runners make them.
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isPlainObject(value) {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/**
 * @param {unknown} value
 * @returns {value is Date}
 */
function isValidDate(value) {
  return isDate(value) && !Number.isNaN(value.getTime());
}

/**
 * @param {any} value
 * @param {number} room
 * @param {number} depth
 * @returns {number} the room left after this value; negative unless JSON.stringify writes it exactly
 */
function roomAfter(value, room, depth) {
  if (typeof value === "string") return room - value.length - 1;
  if (typeof value !== "object") return typeof value === "boolean" || Number.isFinite(value) ? room - 1 : -1;
  if (value === null) return room - 1;
  if (depth === QUICK_DEPTH) return -1;
  if (typeof value.toJSON === "function") {
    return isValidDate(value) && value.toJSON() === value.toISOString() ? room - 1 : -1;
  }
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && room >= 0; index++) room = roomAfter(value[index], room, depth + 1);
    return room - 1;
  }
  if (!isPlainObject(value)) return -1;
  for (const name in value) {
    const member = value[name];
    if (member !== undefined) room = roomAfter(member, room - name.length, depth + 1);
    if (room < 0) break;
  }
  return room - 1;
}

/**
 * A container being written.
 * @typedef {object} Open
 * @property {any} container
 * @property {string[] | undefined} names of an object's members
 * @property {number} next
 */

/**
 * @param {Open[]} open
 * @param {string} found
 */
function notJson(open, found) {
  const steps = open.map(({ names, next }) => String(names ? names[next - 1] : next - 1));
  const pointer = steps.map((step) => `/${step.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  return argumentError(`JSON cannot hold ${found}${pointer && ` (at ${JSON.stringify(pointer)})`}`);
}

/**
 * @param {unknown} value anything but a string, an array or a plain object
 * @param {Open[]} open
 * @param {boolean} isEvidence
 */
function scalar(value, open, isEvidence) {
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (isValidDate(value)) return `"${value.toISOString()}"`;
  if (isDate(value)) throw notJson(open, "an invalid Date");
  if (isEvidence && (typeof value === "number" || typeof value === "bigint")) {
    // As a sender wrote it, so that the core judges it as it would the text.
    return String(value).replace("Infinity", "1e999");
  }
  throw notJson(open, typeof value === "number" ? String(value) : describe(value));
}

/** @param {Record<string, unknown>} object */
function definedNames(object) {
  return Object.keys(object).filter((name) => object[name] !== undefined);
}

/**
 * @param {unknown} value
 * @param {boolean} isEvidence
 * @param {number} maxLength
 */
function write(value, isEvidence, maxLength) {
  /** @type {Open[]} */
  const open = [];
  let text = "";
  /** @type {string[]} */
  let pieces = [];
  let length = 0;
  /** @param {string} piece */
  const put = (piece) => {
    length += piece.length;
    // Appending each piece to the text would cost a heap object for every few characters.
    if (pieces.push(piece) === PIECES_PER_CHUNK) [text, pieces] = [text + pieces.join(""), []];
  };
  /** @param {string} string */
  const putString = (string) => put(JSON.stringify(string.slice(0, maxLength)));

  while (length <= maxLength) {
    if (typeof value === "string") {
      putString(value);
    } else if (Array.isArray(value) || isPlainObject(value)) {
      // Floyd's method: a descent that repeats itself soon meets the container halfway up.
      if (open[open.length >> 1]?.container === value) throw notJson(open, "a cycle");
      const names = Array.isArray(value) ? undefined : definedNames(value);
      open.push({ container: value, names, next: 0 });
      put(names ? "{" : "[");
    } else {
      put(scalar(value, open, isEvidence));
    }

    let top = open.at(-1);
    for (; top && top.next >= (top.names ?? top.container).length; top = open.at(-1)) {
      put(top.names ? "}" : "]");
      open.pop();
    }
    if (!top) break;
    const index = top.next++;
    if (index > 0) put(",");
    if (top.names) {
      putString(top.names[index]);
      put(":");
    }
    value = top.container[top.names ? top.names[index] : index];
  }
  return text + pieces.join("");
}

/**
 * A value as JSON, or a TypeError where JSON would change it.
 * @param {unknown} value
 * @param {boolean} [isEvidence] lets NaN, infinities and BigInts through, for the core to report on
 * @param {number} [maxLength] writing may stop once the text is longer than this
 * @returns {string}
 */
function stringify(value, isEvidence = false, maxLength = Infinity) {
  return roomAfter(value, QUICK_SIZE, 0) >= 0 ? JSON.stringify(value) : write(value, isEvidence, maxLength);
}

module.exports = { stringify, isPlainObject, isValidDate };
