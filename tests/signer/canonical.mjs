// The canonical form is whatever a JavaScript engine writes once keys are sorted, so the engine is left to write it.
import { createHash } from "node:crypto";

/** @typedef {Record<string, any>} JsonObject */

/**
 * `Object.fromEntries` defines members instead of assigning them, which keeps `__proto__` an ordinary key.
 * @param {any} value
 * @returns {any}
 */
function withSortedKeys(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const names = Object.keys(value).sort();
  return Object.fromEntries(names.map((name) => [name, withSortedKeys(value[name])]));
}

/**
 * @param {unknown} value
 * @returns {string} the text whose UTF-8 bytes are hashed and signed
 */
export function canonicalize(value) {
  return JSON.stringify(withSortedKeys(value));
}

/**
 * @param {string | Uint8Array} data
 * @returns {string} lowercase hex
 */
export function sha256(data) {
  return createHash("sha256").update(data).digest("hex");
}

/**
 * @param {unknown} value
 * @returns {string} SHA-256 of the canonical form, in lowercase hex
 */
export function hashOf(value) {
  return sha256(canonicalize(value));
}

/**
 * @param {JsonObject} object
 * @param {readonly string[]} names
 * @returns {JsonObject} whichever of the named members the object has
 */
export function pick(object, names) {
  return Object.fromEntries(names.filter((name) => object[name] !== undefined).map((name) => [name, object[name]]));
}

/**
 * @param {JsonObject} object
 * @param {readonly string[]} names
 * @returns {JsonObject} the object without the named members
 */
export function omit(object, names) {
  return Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));
}
