"use strict";

const { evidence, list, wholeFiles } = require("./arguments.js");
const { refuseMore, strictMethods } = require("./arity.js");
const { keySource } = require("./keys.js");
const { Ledger } = require("./ledger.js");
const { ask, askHandle, askHandleLater, askLater } = require("./native.js");
const { auditOptions, fileOptions, verifyOptions } = require("./options.js");
const { toAuditReport, toReport, toReports } = require("./reports.js");

/** @import * as api from "../types/index.js" */

/** @implements {api.Verifier} */
class Verifier {
  #handle;
  #limits;

  /**
   * @param {api.PublicKeys} publicKeys
   * @param {api.OrFiles<api.Options>} [given]
   * @param {unknown[]} more
   */
  constructor(publicKeys, given, ...more) {
    refuseMore("Verifier", 2, more);
    const { options, limits } = verifyOptions(given);
    this.#handle = askHandle({ newVerifier: { keys: keySource(publicKeys), options } });
    this.#limits = limits;
  }

  /**
   * @param {unknown} item
   * @param {api.OrFiles<api.Options>} [options]
   */
  verify(item, options) {
    return toReport(ask(this.#manyRequest([item], options)));
  }

  /**
   * @param {unknown} item
   * @param {api.OrFiles<api.Options>} [options]
   */
  async verifyAsync(item, options) {
    return toReport(await askLater(this.#manyRequest([item], options)));
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.Options>} [options]
   */
  verifyMany(items, options) {
    return toReports(ask(this.#manyRequest(items, options)));
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.Options>} [options]
   */
  async verifyManyAsync(items, options) {
    return toReports(await askLater(this.#manyRequest(items, options)));
  }

  /**
   * @param {unknown} file
   * @param {api.OrFiles<api.Options>} [options]
   */
  verifyAll(file, options) {
    return toReports(ask(this.#allRequest(file, options)));
  }

  /**
   * @param {unknown} file
   * @param {api.OrFiles<api.Options>} [options]
   */
  async verifyAllAsync(file, options) {
    return toReports(await askLater(this.#allRequest(file, options)));
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.AuditOptions & api.Options>} [options]
   */
  audit(items, options) {
    return toAuditReport(ask({ audit: this.#auditArguments(items, options).asked }));
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.AuditOptions & api.Options>} [options]
   */
  async auditAsync(items, options) {
    return toAuditReport(await askLater({ audit: this.#auditArguments(items, options).asked }));
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.AuditOptions & api.Options>} [options]
   */
  auditPart(items, options) {
    return /** @type {any} */ (ask({ auditPart: this.#auditArguments(items, options).asked })[0]);
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.AuditOptions & api.Options>} [options]
   */
  async auditPartAsync(items, options) {
    return /** @type {any} */ ((await askLater({ auditPart: this.#auditArguments(items, options).asked }))[0]);
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.AuditOptions & api.Options>} [options]
   */
  ledger(items, options) {
    const { asked, limits } = this.#auditArguments(items, options);
    const ledger = askHandle({ newLedger: asked });
    return new Ledger(ledger, toAuditReport(ask({ ledgerAudit: { ledger } })), limits);
  }

  /**
   * @param {readonly unknown[]} items
   * @param {api.OrFiles<api.AuditOptions & api.Options>} [options]
   */
  async ledgerAsync(items, options) {
    const { asked, limits } = this.#auditArguments(items, options);
    const ledger = await askHandleLater({ newLedger: asked });
    return new Ledger(ledger, toAuditReport(await askLater({ ledgerAudit: { ledger } })), limits);
  }

  /**
   * @param {unknown} inputs
   * @param {unknown} given
   */
  #manyRequest(inputs, given) {
    const { options, limits } = verifyOptions(given, this.#limits);
    const items = list(inputs, "items").map((item) => evidence(item, limits.maxRecordBytes));
    return { verifyMany: { verifier: this.#handle, items, options } };
  }

  /**
   * @param {unknown} input
   * @param {unknown} given
   */
  #allRequest(input, given) {
    const { options, limits, stamp } = fileOptions(given, this.#limits);
    const [file] = wholeFiles([input], limits.maxExportBytes);
    return { verifyAll: { verifier: this.#handle, file, stamp, options } };
  }

  /**
   * @param {unknown} inputs
   * @param {unknown} given
   */
  #auditArguments(inputs, given) {
    const { options, limits } = auditOptions(given, this.#limits);
    const files = wholeFiles(list(inputs, "items"), limits.maxExportBytes);
    return { asked: { verifier: this.#handle, files, options }, limits };
  }
}

strictMethods(Verifier);

module.exports = { Verifier };
