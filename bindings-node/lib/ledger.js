"use strict";
// An audit that answers questions about its transactions.

const { boolean, document, isText, list, string, wholeFiles } = require("./arguments.js");
const { strictMethods } = require("./arity.js");
const { CounterfoilError, argumentError, describe, optionError } = require("./errors.js");
const { ask, askLater, release } = require("./native.js");
const { count, object, texts, time } = require("./options.js");

/** @import * as api from "../types/index.js" */
/** @import { Request, askHandle } from "./native.js" */
/** @typedef {ReturnType<typeof askHandle>} Handle */

const SELECTION = { since: time, until: time, where: texts, allowFailedAudit: boolean };
const readRows = object(SELECTION);
const readTotals = object({ ...SELECTION, groupBy: texts, sum: texts });
const readShow = object({ allowFailedAudit: boolean });
const READING = { only: texts, scale: texts, timezone: string, lag: string, dateOrder: string, encoding: string };
const readReconcile = object({ ...SELECTION, ...READING, compare: texts }, { on: string });
const readSample = object({ ...SELECTION, size: count, seed: string, ids: texts, evidence: list });
const readControls = object({ since: time, until: time, allowFailedAudit: boolean });

/**
 * The first text is the answer, and each of the others is a row.
 * @param {string[]} answer
 */
function toAnswer([printed, ...rows]) {
  const answer = JSON.parse(printed);
  return rows.length === 0 ? answer : { ...answer, rows: rows.map((row) => JSON.parse(row)) };
}

/** @implements {api.Ledger} */
class Ledger {
  /** @type {Handle | undefined} */
  #handle;
  #audit;
  #limits;

  /**
   * @param {Handle} handle
   * @param {api.AuditReport} audit
   * @param {api.LimitsInForce} limits
   */
  constructor(handle, audit, limits) {
    this.#handle = handle;
    this.#audit = audit;
    this.#limits = limits;
  }

  get audit() {
    return this.#audit;
  }

  /** @param {api.Selection} [options] */
  rows(options) {
    return this.#ask(this.#rowsRequest(options));
  }

  /** @param {api.Selection} [options] */
  async rowsAsync(options) {
    return this.#askLater(this.#rowsRequest(options));
  }

  /** @param {api.TotalsOptions} [options] */
  totals(options) {
    return this.#ask(this.#totalsRequest(options));
  }

  /** @param {api.TotalsOptions} [options] */
  async totalsAsync(options) {
    return this.#askLater(this.#totalsRequest(options));
  }

  /**
   * @param {string} [id]
   * @param {api.QuestionOptions} [options]
   */
  show(id, options) {
    return this.#ask(this.#showRequest(id, options));
  }

  /**
   * @param {string} [id]
   * @param {api.QuestionOptions} [options]
   */
  async showAsync(id, options) {
    return this.#askLater(this.#showRequest(id, options));
  }

  /**
   * @param {api.Statement} statement
   * @param {api.ReconcileOptions} options
   */
  reconcile(statement, options) {
    return this.#ask(this.#reconcileRequest(statement, options));
  }

  /**
   * @param {api.Statement} statement
   * @param {api.ReconcileOptions} options
   */
  async reconcileAsync(statement, options) {
    return this.#askLater(this.#reconcileRequest(statement, options));
  }

  /** @param {api.SampleOptions} options */
  sample(options) {
    return this.#ask(this.#sampleRequest(options));
  }

  /** @param {api.SampleOptions} options */
  async sampleAsync(options) {
    return this.#askLater(this.#sampleRequest(options));
  }

  /**
   * @param {string | Uint8Array} controls
   * @param {api.ControlsOptions} [options]
   */
  controls(controls, options) {
    return this.#ask(this.#controlsRequest(controls, options));
  }

  /**
   * @param {string | Uint8Array} controls
   * @param {api.ControlsOptions} [options]
   */
  async controlsAsync(controls, options) {
    return this.#askLater(this.#controlsRequest(controls, options));
  }

  close() {
    if (this.#handle) release(this.#handle);
    this.#handle = undefined;
  }

  /** @param {unknown} given */
  #rowsRequest(given = {}) {
    const { allowFailedAudit, ...filter } = readRows(given, "options");
    return this.#request({ rows: { filter } }, allowFailedAudit);
  }

  /** @param {unknown} given */
  #totalsRequest(given = {}) {
    const { allowFailedAudit, groupBy = [], sum = [], ...filter } = readTotals(given, "options");
    return this.#request({ totals: { filter, groupBy, sum } }, allowFailedAudit);
  }

  /**
   * @param {unknown} wanted
   * @param {unknown} given
   */
  #showRequest(wanted, given = {}) {
    const id = wanted === undefined ? null : string(wanted, "the id");
    return this.#request({ show: { id } }, readShow(given, "options").allowFailedAudit);
  }

  /**
   * @param {unknown} file
   * @param {unknown} given
   */
  #reconcileRequest(file, given) {
    const statements = (Array.isArray(file) ? file : [file]).map((each) => {
      if (isText(each)) return [null, document(each)];
      throw argumentError(`a statement must be CSV or a workbook, as text or bytes, not ${describe(each)}`);
    });
    const { allowFailedAudit, on, compare = [], since, until, where, ...reading } = readReconcile(given, "options");
    const filter = { since, until, where };
    return this.#request({ reconcile: { filter, statements, reading, on, compare } }, allowFailedAudit);
  }

  /** @param {unknown} given */
  #sampleRequest(given) {
    const { allowFailedAudit, size, seed, ids, evidence: inputs, ...filter } = readSample(given, "options");
    const evidence = inputs && wholeFiles(inputs, this.#limits.maxExportBytes);
    return this.#request({ sample: { filter, size, seed, ids, evidence } }, allowFailedAudit);
  }

  /**
   * @param {unknown} file
   * @param {unknown} given
   */
  #controlsRequest(file, given = {}) {
    if (!isText(file)) throw argumentError(`the controls must be TOML as text or bytes, not ${describe(file)}`);
    const { allowFailedAudit, ...period } = readControls(given, "options");
    return this.#request({ controls: { controls: document(file), ...period } }, allowFailedAudit);
  }

  /** @param {object} question */
  #request(question, allowFailedAudit = false) {
    if (!this.#handle) throw optionError("this ledger is closed");
    return { askLedger: { ledger: this.#handle, question, allowFailedAudit } };
  }

  /** @param {Request} request */
  #ask(request) {
    try {
      return toAnswer(ask(request));
    } catch (error) {
      return this.#rethrow(error);
    }
  }

  /** @param {Request} request */
  #askLater(request) {
    return askLater(request).then(toAnswer, (error) => this.#rethrow(error));
  }

  /**
   * @param {unknown} error
   * @returns {never}
   */
  #rethrow(error) {
    const auditFailed = error instanceof CounterfoilError && error.code === "not_valid";
    throw auditFailed ? Object.defineProperty(error, "report", { value: this.#audit }) : error;
  }
}

strictMethods(Ledger);

module.exports = { Ledger };
