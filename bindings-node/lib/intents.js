"use strict";

const { boolean, document, string } = require("./arguments.js");
const { refuseMore, strictFunctions, strictMethods } = require("./arity.js");
const { ask, askValue } = require("./native.js");
const { object, time } = require("./options.js");

/** @import * as api from "../types/index.js" */

/** @type {typeof api.nextStep} */
function nextStep(state, hasTrustRecord) {
  const nextStep = { state: string(state, "state"), hasTrustRecord: boolean(hasTrustRecord, "hasTrustRecord") };
  return askValue({ nextStep });
}

/** @type {typeof api.stepAdvice} */
function stepAdvice(step) {
  return askValue({ stepAdvice: { step: string(step, "step") } });
}

const readRelease = object({}, { at: time });
const readFailure = object({}, { reason: string });
const readFinalization = object({}, { trustRecordId: string, at: time, hasTrustRecord: boolean });
const readResolution = object({ by: string }, { resolution: string, note: string, at: time, hasTrustRecord: boolean });

class IntentStatus {
  #status;
  #state;

  /**
   * @param {api.JsonInput} [status]
   * @param {unknown[]} more
   */
  constructor(status, ...more) {
    refuseMore("IntentStatus", 1, more);
    const [json] = ask({ readStatus: { status: status === undefined ? undefined : document(status) } });
    const members = JSON.parse(json);
    this.#status = document(json);
    this.#state = members.state;
    Object.freeze(Object.assign(this, members));
  }

  /** @param {api.JsonInput} status */
  static parse(status) {
    return new IntentStatus(document(status).content);
  }

  /** @returns {boolean} */
  get isOpen() {
    return askValue({ isOpen: { state: this.#state } });
  }

  /** @type {api.IntentStatus["canBecome"]} */
  canBecome(state) {
    return askValue({ canBecome: { state: this.#state, next: string(state, "state") } });
  }

  /** @param {unknown} step */
  release(step) {
    return new IntentStatus(ask({ release: { status: this.#status, ...readRelease(step, "step") } })[0]);
  }

  /** @param {unknown} step */
  fail(step) {
    return new IntentStatus(ask({ fail: { status: this.#status, ...readFailure(step, "step") } })[0]);
  }

  /** @param {unknown} step */
  finalize(step) {
    return new IntentStatus(ask({ finalize: { status: this.#status, ...readFinalization(step, "step") } })[0]);
  }

  /** @param {unknown} step */
  resolve(step) {
    return new IntentStatus(ask({ resolve: { status: this.#status, ...readResolution(step, "step") } })[0]);
  }
}

strictMethods(IntentStatus);

module.exports = { IntentStatus, ...strictFunctions({ nextStep, stepAdvice }) };
