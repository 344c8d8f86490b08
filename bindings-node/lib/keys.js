"use strict";

const { isMap, isUint8Array } = require("node:util").types;
const { document, list, string } = require("./arguments.js");
const { argumentError, describe } = require("./errors.js");
const native = require("./native.js");
const { isPlainObject } = require("./stringify.js");

/** @import * as api from "../types/index.js" */

/** @type {WeakMap<object, unknown>} */
const handles = new WeakMap();

/** @param {unknown} value */
const isText = (value) => typeof value === "string" || isUint8Array(value);

/** @param {unknown} value */
const isPem = (value) => (typeof value === "string" ? value.includes("-----BEGIN") : isUint8Array(value));

/**
 * @param {unknown} pems an object or Map of id to one PEM or several
 * @returns {[string, unknown][]}
 */
function pairsOf(pems) {
  if (!isPlainObject(pems) && !isMap(pems)) {
    const forms = "an object or Map of key id to PEM, a Keys, or a key file's text or parsed object";
    throw argumentError(`public keys must be ${forms}, not ${describe(pems)}`);
  }
  /** @type {[string, unknown][]} */
  const pairs = [];
  for (const [id, value] of isMap(pems) ? pems : Object.entries(pems)) {
    if (value === undefined) continue;
    for (const pem of Array.isArray(value) ? value : [value]) pairs.push([string(id, "a key id"), pem]);
  }
  return pairs;
}

/** @param {[string, unknown][]} pairs */
function pemSource(pairs) {
  return pairs.map(([id, pem]) => {
    if (isText(pem)) return [id, document(pem)];
    throw argumentError(`the key ${JSON.stringify(id)} must be a PEM as a string or bytes, not ${describe(pem)}`);
  });
}

/**
 * @param {unknown} keys in any accepted form
 * @returns {unknown} a `KeySource` of src/keys.rs
 */
function keySource(keys) {
  if (keys instanceof Keys) return handles.get(keys);
  if (isText(keys)) return [[null, document(keys)]];
  const pairs = pairsOf(keys);
  // An object that holds anything but PEMs may be a trust file, so the core reads it whole.
  const holdsPems = pairs.length > 0 && pairs.every(([, pem]) => isPem(pem));
  return holdsPems || isMap(keys) ? pemSource(pairs) : [[null, document(keys)]];
}

/** @param {unknown} handle */
function wrap(handle) {
  const keys = new Keys();
  handles.set(keys, handle);
  return keys;
}

/** @implements {api.Keys} */
class Keys {
  /** @param {api.PublicKeys[]} sets */
  constructor(...sets) {
    handles.set(this, native.mergeKeys(sets.map(keySource)));
  }

  /** @param {api.KeyFile} file */
  static parse(file) {
    return new Keys(file);
  }

  /** @param {api.Pems} pems */
  static fromPems(pems) {
    return wrap(native.mergeKeys([pemSource(pairsOf(pems))]));
  }

  /** @param {api.KeyFile} file */
  static fromTrustFile(file) {
    return wrap(native.keysFromTrustFile(document(file)));
  }

  /** @param {api.PublicKeys} other */
  merge(other) {
    return new Keys(this, other);
  }

  /** @param {readonly string[]} fingerprints */
  requireFingerprints(fingerprints) {
    const pins = list(fingerprints, "fingerprints").map((pin) => string(pin, "a fingerprint"));
    native.requireFingerprints(handles.get(this), pins);
    return this;
  }

  /** @returns {api.KeyInfo[]} */
  list() {
    return JSON.parse(native.listKeys(handles.get(this)));
  }
}

/** @type {typeof api.keyFingerprint} */
function keyFingerprint(pem) {
  return native.keyFingerprint(document(pem));
}

module.exports = { Keys, keySource, keyFingerprint };
