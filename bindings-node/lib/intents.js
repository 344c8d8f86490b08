"use strict";

const { boolean, document, string } = require("./arguments.js");
const native = require("./native.js");
const { object, time } = require("./options.js");

/** @import * as api from "../types/index.js" */

/** @type {typeof api.nextStep} */
function nextStep(state, hasTrustRecord) {
  return native.nextStep(string(state, "state"), boolean(hasTrustRecord, "hasTrustRecord")) ?? undefined;
}

/** @type {typeof api.stepAdvice} */
function stepAdvice(step) {
  return native.stepAdvice(string(step, "step"));
}

const readRelease = object({}, { at: time });
const readFailure = object({}, { reason: string });
const readFinalization = object({}, { trustRecordId: string, at: time, hasTrustRecord: boolean });
const readResolution = object({ by: string }, { resolution: string, note: string, at: time, hasTrustRecord: boolean });

class IntentStatus {
  #json;
  #state;

  /** @param {api.JsonInput} [status] */
  constructor(status) {
    this.#json = native.readStatus(status === undefined ? undefined : document(status));
    const members = JSON.parse(this.#json);
    this.#state = members.state;
    Object.freeze(Object.assign(this, members));
  }

  /** @param {api.JsonInput} status */
  static parse(status) {
    return new IntentStatus(document(status));
  }

  /** @returns {boolean} */
  get isOpen() {
    return native.isOpen(this.#state);
  }

  /** @type {api.IntentStatus["canBecome"]} */
  canBecome(state) {
    return native.canBecome(this.#state, string(state, "state"));
  }

  /** @param {unknown} step */
  release(step) {
    return new IntentStatus(native.releaseIntent(this.#json, readRelease(step, "step").at));
  }

  /** @param {unknown} step */
  fail(step) {
    return new IntentStatus(native.failIntent(this.#json, readFailure(step, "step").reason));
  }

  /** @param {unknown} step */
  finalize(step) {
    const { trustRecordId, at, hasTrustRecord } = readFinalization(step, "step");
    return new IntentStatus(native.finalizeIntent(this.#json, trustRecordId, at, hasTrustRecord));
  }

  /** @param {unknown} step */
  resolve(step) {
    const { resolution, note, by, at, hasTrustRecord } = readResolution(step, "step");
    return new IntentStatus(native.resolveIntent(this.#json, resolution, note, by, at, hasTrustRecord));
  }
}

module.exports = { IntentStatus, nextStep, stepAdvice };
