"use strict";
// "counterfoil/testing": signed evidence for a service's own tests.

require("./start.js");
const { refuseMore, strictMethods } = require("./arity.js");
const { argumentError, describe } = require("./errors.js");
const { askValue } = require("./native.js");
const { isPlainObject, stringify } = require("./stringify.js");

/** @import * as api from "../types/testing.js" */

/** @param {api.Request} request */
function forCore(request = {}) {
  if (!isPlainObject(request)) throw argumentError(`the request must be a plain object, not ${describe(request)}`);
  const { parameters, time = new Date() } = request;
  return { ...request, time, parameters: parameters === undefined ? undefined : stringify(parameters) };
}

/** @implements {api.Gateway} */
class Gateway {
  #seed;
  #calls = 0;

  /**
   * @param {string | number} seed
   * @param {unknown[]} more
   */
  constructor(seed = crypto.randomUUID(), ...more) {
    refuseMore("Gateway", 1, more);
    if (typeof seed !== "string" && !Number.isSafeInteger(seed)) {
      throw argumentError(`seed must be a string or a whole number, not ${describe(seed)}`);
    }
    this.#seed = String(seed);
    this.publicKeys = this.#ask("publicKeys");
    this.publicKeysAfterRotation = this.#ask("publicKeysAfterRotation");
    this.approverKeys = this.#ask("approverKeys");
    const content = this.#ask("policy");
    this.policies = [{ name: content.policyId, version: content.policyVersion, content }];
  }

  /** @type {api.Gateway["record"]} */
  record(request) {
    return this.#ask({ record: forCore(request) });
  }

  /** @type {api.Gateway["refusal"]} */
  refusal(request) {
    return this.#ask({ refusal: forCore(request) });
  }

  /** @type {api.Gateway["release"]} */
  release(audience, request) {
    return this.#ask({ release: [audience, forCore(request)] });
  }

  /** @type {api.Gateway["history"]} */
  history(count, request) {
    return this.#ask({ history: [count, forCore(request)] });
  }

  /** @param {unknown} wanted */
  #ask(wanted) {
    return askValue({ fixture: { seed: this.#seed, call: this.#calls++, wanted: stringify(wanted) } });
  }
}

strictMethods(Gateway);

exports.Gateway = Gateway;
