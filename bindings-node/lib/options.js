"use strict";
// Options, checked by name and type: a misspelt rule must not pass for no rule.

const { boolean, document, isText, list, string } = require("./arguments.js");
const { DEFAULT_LIMITS, OPTIONS } = require("./contract.js");
const { describe, optionError } = require("./errors.js");
const { keySource } = require("./keys.js");
const { isMap } = require("./platform.js");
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
 * @returns {(value: unknown, name: string) => unknown[]}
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
function texts(value, name) {
  return list(value, name, optionError).map((text) => string(text, name, optionError));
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

const readExpect = object({ kind: string, values: pairs((value) => stringify(value)) });
const readPolicy = object({}, { name: string, version: string, content: json });
const readRoot = object({}, { revision: count, hash: string });

/** @typedef {(value: unknown, name: string) => object} Form */

/** @type {Form} */
const file = (value, name) => ({ bytes: json(value, name, optionError) });

/**
 * Each of the core's forms of option, and how a caller's value becomes the core's `Value`.
 * @type {Record<string, Form>}
 */
const FORMS = {
  flag: (value, name) => ({ flag: boolean(value, name, optionError) }),
  count: (value, name) => ({ count: count(value, name, optionError) }),
  text: (value, name) => ({ text: string(value, name, optionError) }),
  time: (value, name) => ({ text: time(value, name, optionError) }),
  duration: (value, name) => ({ count: count(value, name, optionError) }),
  texts: (value, name) => ({ texts: texts(value, name, optionError) }),
  saved: file,
  file,
  files: (value, name) => ({ files: list(value, name, optionError).map((one) => json(one, name, optionError)) }),
  json: file,
  root: (value, name) => ({ root: readRoot(value, name) }),
  expect(value, name) {
    const { kind = null, values = [] } = readExpect(value, name);
    return { expect: [kind, values] };
  },
  approvers(value, name) {
    if (isText(value) || Array.isArray(value)) return file(value, name);
    return { approvers: pairs(keySource)(value, name) };
  },
  policies(value, name) {
    if (isText(value)) return file(value, name);
    const policies = list(value, name, optionError).map((policy, at) => readPolicy(policy, `${name}[${at}]`));
    return { policies: policies.map((policy) => [policy.name, policy.version, policy.content]) };
  },
};

/** @param {string} name */
const camelCase = (name) => name.replace(/_(.)/g, (_, next) => next.toUpperCase());

/**
 * A bare number would be taken for milliseconds, so a duration's name ends with its unit.
 * @param {{ name: string, form: string }} option
 */
const memberName = ({ name, form }) => camelCase(name) + (form === "duration" ? "Seconds" : "");

/** @typedef {typeof DEFAULT_LIMITS} Limits */

/**
 * @param {{ name: string, form: string }[]} described the options of one call
 * @param {Record<string, Reader>} [own] the members that are no option of the core's
 * @returns {(given: unknown, usual?: Limits) => { options: unknown[], limits: Limits, stamp?: unknown }} which gives
 *   them in the core's form, with the limits that result from laying them over `usual`
 */
function readerOf(described, own = {}) {
  const byMember = new Map(described.map((option) => [memberName(option), option]));
  const asGiven = Object.fromEntries([...byMember.keys()].map((member) => [member, /** @type {Reader} */ (it) => it]));
  const readMembers = object({ ...asGiven, ...own });
  return (given, usual = DEFAULT_LIMITS) => {
    if (given === undefined) return { options: [], limits: usual };
    const members = readMembers(given, "options");
    const options = [];
    const limits = { ...usual };
    for (const [member, { name, form }] of byMember) {
      if (members[member] === undefined) continue;
      options.push([name, FORMS[form](members[member], `options.${member}`)]);
      if (member in limits) Object.assign(limits, { [member]: members[member] });
    }
    return { options, limits, stamp: members.stamp };
  };
}

module.exports = {
  fileOptions: readerOf(OPTIONS.verify, { stamp: json }),
  limitOptions: readerOf(OPTIONS.limits),
  verifyOptions: readerOf(OPTIONS.verify),
  chainAuditOptions: readerOf(OPTIONS.chainAudit),
  auditOptions: readerOf(OPTIONS.audit),
  exportOptions: readerOf(OPTIONS.exported),
  count,
  json,
  object,
  texts,
  time,
};
