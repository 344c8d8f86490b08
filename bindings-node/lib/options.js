"use strict";
// Options, checked by name and type: a misspelt rule must not pass for no rule.

const { isMap } = require("node:util").types;
const { boolean, document, list, string } = require("./arguments.js");
const { DEFAULT_LIMITS } = require("./constants.js");
const { describe, optionError } = require("./errors.js");
const { keySource } = require("./keys.js");
const { isPlainObject, isValidDate, stringify } = require("./stringify.js");

/** @typedef {(value: unknown, name: string, fault: typeof optionError) => unknown} Reader */

/**
 * @param {Record<string, Reader>} optional
 * @param {Record<string, Reader>} [required]
 * @returns {(value: unknown, name: string) => Record<string, any>}
 */
function object(optional, required = {}) {
  const readers = { ...required, ...optional };
  return (value, name) => {
    if (!isPlainObject(value)) throw optionError(`${name} must be a plain object, not ${describe(value)}`);
    const unknown = Object.keys(value).find((member) => !Object.hasOwn(readers, member));
    if (unknown !== undefined) {
      const known = Object.keys(readers).join(", ");
      throw optionError(`${name} has no member ${JSON.stringify(unknown)}. It takes ${known}`);
    }
    /** @type {Record<string, unknown>} */
    const read = {};
    for (const member in readers) {
      if (value[member] === undefined && member in optional) continue;
      read[member] = readers[member](value[member], `${name}.${member}`, optionError);
    }
    return read;
  };
}

/**
 * @param {(value: unknown) => unknown} convert
 * @returns {Reader}
 */
function pairs(convert) {
  return (value, name) => {
    if (!isMap(value) && !isPlainObject(value)) {
      throw optionError(`${name} must be a plain object or a Map, not ${describe(value)}`);
    }
    return (isMap(value) ? [...value] : Object.entries(value)).map(([key, member]) => {
      if (member === undefined) throw optionError(`${name} has undefined for ${JSON.stringify(key)}`);
      return [string(key, `a name in ${name}`, optionError), convert(member)];
    });
  };
}

/** @type {Reader} */
function count(value, name) {
  if (Number.isSafeInteger(value) && Number(value) >= 0) return value;
  throw optionError(`${name} must be a whole number from 0 up`);
}

/** @type {Reader} */
function time(value, name) {
  if (isValidDate(value)) return value.toISOString();
  if (typeof value === "string") return string(value, name, optionError);
  throw optionError(`${name} must be a string or a valid Date, not ${describe(value)}`);
}

/** @type {Reader} */
function json(value, name) {
  if (typeof value === "string" || (typeof value === "object" && value !== null)) return document(value);
  throw optionError(`${name} must be JSON text, bytes or a parsed object, not ${describe(value)}`);
}

const LIMITS = { maxRecordBytes: count, maxExportBytes: count, maxDepth: count };
const readLimits = object(LIMITS);

const readOptions = object({
  deep: boolean,
  requireHybrid: boolean,
  hybridRequiredFrom: time,
  requireFullCoverage: boolean,
  expect: object({ kind: string, values: pairs((value) => stringify(value)) }),
  approverKeys: pairs(keySource),
  threads: count,
  ...LIMITS,
});

const readPolicy = object({}, { name: string, version: string, content: json });

const readAuditOptions = object({
  heads: json,
  complete: boolean,
  acceptStarts: boolean,
  allowUnsigned: boolean,
  policies: (value, name) => list(value, name, optionError).map((policy, at) => readPolicy(policy, `${name}[${at}]`)),
  ...LIMITS,
});

const readExportOptions = object({
  fingerprint: string,
  earlierRoot: object({}, { revision: count, hash: string }),
  ...LIMITS,
});

// Each of these gives the `source` that src/options.rs reads, and any size past which the core refuses the input.

/** @param {unknown} options */
function verifyOptions(options) {
  if (options === undefined) return { source: undefined, maxBytes: DEFAULT_LIMITS.maxRecordBytes };
  const { approverKeys = [], ...rest } = readOptions(options, "options");
  return {
    source: [JSON.stringify(rest), approverKeys],
    maxBytes: rest.maxRecordBytes ?? DEFAULT_LIMITS.maxRecordBytes,
  };
}

/** @param {unknown} options */
function exportOptions(options = {}) {
  const read = readExportOptions(options, "options");
  return { source: JSON.stringify(read), maxBytes: read.maxExportBytes ?? DEFAULT_LIMITS.maxExportBytes };
}

/** @param {unknown} limits */
function canonicalLimits(limits = {}) {
  const read = readLimits(limits, "limits");
  return { source: JSON.stringify(read), maxBytes: read.maxExportBytes ?? DEFAULT_LIMITS.maxExportBytes };
}

/** @param {unknown} options */
function auditOptions(options = {}) {
  const { heads, policies = [], ...flags } = readAuditOptions(options, "options");
  return { source: [JSON.stringify(flags), heads, policies.map(Object.values)] };
}

module.exports = { verifyOptions, exportOptions, canonicalLimits, auditOptions, object, time };
