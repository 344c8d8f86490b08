"use strict";

const { document, isText, list, string } = require("./arguments.js");
const { strictFunctions, strictMethods } = require("./arity.js");
const { argumentError, describe } = require("./errors.js");
const { ask, askHandle, askValue, release } = require("./native.js");
const { isMap } = require("./platform.js");
const { isPlainObject } = require("./stringify.js");

/** @import * as api from "../types/index.js" */

/** @type {WeakMap<object, ReturnType<typeof askHandle>>} */
const handles = new WeakMap();

/**
 * @param {unknown} pems an object or Map
 * @returns {{ name: string, values: unknown[], isList: boolean }[]}
 */
function membersOf(pems) {
  if (!isPlainObject(pems) && !isMap(pems)) {
    const forms = "an object or Map of key id to PEM, a Keys, or a key file's text or parsed object";
    throw argumentError(`public keys must be ${forms}, not ${describe(pems)}`);
  }
  const members = [];
  for (const [id, value] of isMap(pems) ? pems : Object.entries(pems)) {
    if (value === undefined) continue;
    const isList = Array.isArray(value);
    members.push({ name: string(id, "a key id"), values: isList ? Array.from(value) : [value], isList });
  }
  return members;
}

/** @param {ReturnType<typeof membersOf>} members */
function asTexts(members) {
  return members.map(({ name, values, isList }) => {
    const texts = values.map((key) => {
      if (isText(key)) return typeof key === "string" ? { text: document(key) } : { bytes: document(key) };
      throw argumentError(`the key ${JSON.stringify(name)} must be a PEM as a string or bytes, not ${describe(key)}`);
    });
    return { name, texts, isList };
  });
}

/**
 * @param {unknown} keys in any accepted form
 * @returns {object} the core's `KeySource`
 */
function keySource(keys) {
  if (keys instanceof Keys) return { loaded: handles.get(keys) };
  if (isText(keys)) return { file: document(keys) };
  const members = membersOf(keys);
  // No parsed file is a Map.
  if (isMap(keys)) return { ids: asTexts(members) };
  return members.every(({ values }) => values.every(isText)) ? { mapping: asTexts(members) } : { file: document(keys) };
}

/** @type {{ pems: [string, unknown][], handle?: ReturnType<typeof askHandle> }} */
let recent = { pems: [] };

/**
 * A service passes the same PEMs on every call, so they are loaded once they have come twice in a row.
 * @param {unknown} keys in any accepted form
 * @returns {ReturnType<typeof askHandle> | undefined} their handle, if they are loaded
 */
function loadedKeys(keys) {
  if (!isPlainObject(keys)) return keys instanceof Keys ? handles.get(keys) : undefined;
  const pems = Object.entries(keys);
  const isRepeat = (/** @type {[string, unknown]} */ [id, pem], /** @type {number} */ at) =>
    typeof pem === "string" && id === recent.pems[at][0] && pem === recent.pems[at][1];
  if (pems.length === recent.pems.length && pems.every(isRepeat)) {
    return (recent.handle ??= askHandle({ loadKeys: { sets: [keySource(Object.fromEntries(pems))] } }));
  }
  if (recent.handle) release(recent.handle);
  recent = { pems };
  return undefined;
}

/** @param {object} source */
function keysFrom(source) {
  const keys = new Keys();
  handles.set(keys, askHandle({ loadKeys: { sets: [source] } }));
  return keys;
}

/** @implements {api.Keys} */
class Keys {
  /** @param {api.PublicKeys[]} sets */
  constructor(...sets) {
    handles.set(this, askHandle({ loadKeys: { sets: sets.map(keySource) } }));
  }

  /** @param {api.KeyFile} file */
  static parse(file) {
    return new Keys(file);
  }

  /** @param {api.Pems} pems */
  static fromPems(pems) {
    return keysFrom({ ids: asTexts(membersOf(pems)) });
  }

  /** @param {api.KeyFile} file */
  static fromTrustFile(file) {
    return keysFrom({ trustFile: document(file) });
  }

  /** @param {api.PublicKeys} other */
  merge(other) {
    return new Keys(this, other);
  }

  /** @param {readonly string[]} fingerprints */
  requireFingerprints(fingerprints) {
    const pins = list(fingerprints, "fingerprints").map((pin) => string(pin, "a fingerprint"));
    ask({ requireFingerprints: { keys: keySource(this), fingerprints: pins } });
    return this;
  }

  /** @returns {api.KeyInfo[]} */
  list() {
    return askValue({ listKeys: { keys: keySource(this) } });
  }
}

/** @type {typeof api.keyFingerprint} */
function keyFingerprint(pem) {
  return askValue({ keyFingerprint: { key: document(pem) } });
}

strictMethods(Keys);

module.exports = { Keys, keySource, loadedKeys, ...strictFunctions({ keyFingerprint }) };
