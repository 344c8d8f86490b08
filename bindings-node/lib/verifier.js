"use strict";

const { evidence, evidenceList } = require("./arguments.js");
const { keySource } = require("./keys.js");
const native = require("./native.js");
const { auditOptions, verifyOptions } = require("./options.js");
const { toAuditReport, toReport, toReports } = require("./reports.js");

/** @import * as api from "../types/index.js" */

/** @implements {api.Verifier} */
class Verifier {
  #handle;
  #maxBytes;

  /**
   * @param {api.PublicKeys} publicKeys
   * @param {api.Options} [options]
   */
  constructor(publicKeys, options) {
    const { source, maxBytes } = verifyOptions(options);
    this.#handle = native.newVerifier(keySource(publicKeys), source);
    this.#maxBytes = maxBytes;
  }

  /** @type {api.Verifier["verify"]} */
  verify(item) {
    return toReport(this.#verifyMany([item], false));
  }

  /** @type {api.Verifier["verifyAsync"]} */
  async verifyAsync(item) {
    return toReport(await this.#verifyMany([item], true));
  }

  /** @type {api.Verifier["verifyMany"]} */
  verifyMany(items) {
    return toReports(this.#verifyMany(items, false));
  }

  /** @type {api.Verifier["verifyManyAsync"]} */
  async verifyManyAsync(items) {
    return toReports(await this.#verifyMany(items, true));
  }

  /** @type {api.Verifier["verifyAll"]} */
  verifyAll(file) {
    return toReports(native.verifyAll(this.#handle, evidence(file), false));
  }

  /** @type {api.Verifier["verifyAllAsync"]} */
  async verifyAllAsync(file) {
    return toReports(await native.verifyAll(this.#handle, evidence(file), true));
  }

  /** @type {api.Verifier["audit"]} */
  audit(items, options) {
    return toAuditReport(this.#audit(items, options, false));
  }

  /** @type {api.Verifier["auditAsync"]} */
  async auditAsync(items, options) {
    return toAuditReport(await this.#audit(items, options, true));
  }

  /**
   * @param {unknown} items
   * @param {boolean} inBackground
   */
  #verifyMany(items, inBackground) {
    return native.verifyMany(this.#handle, evidenceList(items, "items", this.#maxBytes), inBackground);
  }

  /**
   * @param {unknown} items
   * @param {unknown} options
   * @param {boolean} inBackground
   */
  #audit(items, options, inBackground) {
    return native.audit(this.#handle, evidenceList(items, "items"), auditOptions(options).source, inBackground);
  }
}

module.exports = { Verifier };
