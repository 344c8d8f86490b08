// Files in the making, and the spellings in which they are saved.

/** @typedef {Map<string, string | Uint8Array>} Files relative path to content */

/**
 * @param {unknown} value
 * @returns {string}
 */
export function pretty(value) {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/**
 * @param {unknown[]} values
 * @returns {string}
 */
export function jsonLines(values) {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

/**
 * @template T
 * @param {T} value
 * @param {(copy: any) => unknown} change
 * @returns {T} a changed copy
 */
export function edited(value, change) {
  const copy = structuredClone(value);
  change(copy);
  return copy;
}

/**
 * Fails when there is nothing to replace, so that a fixture is never its own original by accident.
 * @param {string} text
 * @param {string | RegExp} pattern
 * @param {string} replacement
 * @returns {string}
 */
export function replaced(text, pattern, replacement) {
  const result = text.replace(pattern, replacement);
  if (result === text) throw new Error(`nothing matches ${pattern}`);
  return result;
}
