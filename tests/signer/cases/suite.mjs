// Collects the cases and the files that they name. Expectations follow from the formats, never from a verifier.
import { parse } from "node:path";
import { generateKey, keyMap, trustEntry } from "../keys.mjs";
import { jsonLines, pretty } from "../output.mjs";

/** @import { JsonObject } from "../canonical.mjs" */

/** @param {JsonObject} [more] */
export const valid = (more) => ({ verdict: "valid", codes: [], ...more });
/** @param {string[]} codes @param {JsonObject} [more] */
export const invalid = (codes, more) => ({ verdict: "invalid", codes: codes.toSorted(), ...more });
/** @param {string[]} codes @param {JsonObject} [more] */
export const unverifiable = (codes, more) => ({ verdict: "unverifiable", codes: codes.toSorted(), ...more });
/** @param {number} count how many reports a whole file gives */
export const allValid = (count) => ({ verdicts: Array(count).fill("valid"), codes: [] });

export const ALTERED = ["hash_mismatch", "signature_invalid"];
export const FORGED = invalid(["signature_invalid"]);
export const BAD_KEY = { error: "invalid_key" };
export const BAD_OPTION = { error: "invalid_option" };

export class Suite {
  /** @type {import("../output.mjs").Files} */
  files = new Map();
  /** @type {JsonObject[]} */
  cases = [];

  key = generateKey("default");
  secondary = generateKey("default-secondary", "dilithium3");
  hybrid = [this.key, this.secondary];
  /** Claims the id of the trusted key. */
  stranger = generateKey("default");

  keysFile = this.file("keys/keys.json", keyMap(this.hybrid));
  pemFile = this.file("keys/default.pem", this.key.pem);
  strangerFile = this.file("keys/stranger.pem", this.stranger.pem);

  /**
   * @param {string} path
   * @param {string | Uint8Array | object} content text and bytes are saved as they are, anything else as JSON
   * @returns {string} the path
   */
  file(path, content) {
    if (this.files.has(path)) throw new Error(`two files are named ${path}`);
    this.files.set(path, typeof content === "string" || content instanceof Uint8Array ? content : jsonLines([content]));
    return path;
  }

  /**
   * @param {string} name
   * @param {JsonObject} [rules] the members beside `keys`, or `keys` itself
   * @returns {string} the path of a trust file
   */
  trustFile(name, rules = {}) {
    return this.file(`keys/trust-${name}.json`, pretty({ keys: [trustEntry(this.key)], ...rules }));
  }

  /**
   * @param {string} name
   * @param {JsonObject} members
   */
  add(name, members) {
    if (this.cases.some((other) => other.name === name)) throw new Error(`two cases are named ${name}`);
    /** @type {JsonObject} */
    const added = { name, call: "verify", keys: this.keysFile, ...members };
    for (const path of [added.keys, ...(added.inputs ?? [added.input])]) {
      if (!this.files.has(path)) throw new Error(`${name} needs ${path}, which nothing has made`);
    }
    this.cases.push(added);
  }

  /**
   * Adds a case, named after its file, that verifies every item in it.
   * @param {string} path
   * @param {string | Uint8Array} content
   * @param {JsonObject} expect
   * @param {JsonObject} [more]
   */
  wholeFile(path, content, expect, more) {
    this.add(parse(path).name, { call: "verify_all", input: this.file(path, content), ...more, expect });
  }

  /**
   * @param {string} folder where new inputs are saved
   * @param {JsonObject} [defaults] members of every case
   * @returns {(name: string, input: string | object, expect: JsonObject, more?: JsonObject) => string} adds a case
   *   whose input is the path of an earlier file, or new content; gives the input's path
   */
  group(folder, defaults = {}) {
    return (name, content, expect, more = {}) => {
      const input = typeof content === "string" ? content : this.file(`${folder}/${name}.json`, content);
      this.add(name, { input, ...defaults, ...more, expect });
      return input;
    };
  }
}
