"use strict";
// The addon's functions, on the WebAssembly module of bindings-wasm.

const newBindings = require("../wasm/bindings.js");

/** @import { Bindings, Loaded } from "../wasm/bindings.js" */

/** The most that one allocation can hold there. */
const MAX_DOCUMENT_BYTES = 2 ** 31 - 1;

const encoder = new TextEncoder();

function outOfMemory() {
  const limit = "WebAssembly has 4 GiB at most, and the host may allow less";
  const message = `Counterfoil ran out of memory and has no result. ${limit}. Pass less at once, or use the command line`;
  return Object.assign(new RangeError(message), { code: "out_of_memory" });
}

/**
 * In the form of the core's failures, which native.js reads.
 * @param {string} detail
 */
function bug(detail) {
  return new Error(JSON.stringify({ code: "internal", message: `Counterfoil has a bug: ${detail}` }));
}

/** A handle: the request that loads some keys or a verifier, so that a new instance can load them again. */
class Recipe {
  /**
   * @param {string} request
   * @param {(string | Uint8Array)[]} documents
   * @param {Held[]} handles
   */
  constructor(request, documents, handles) {
    this.request = request;
    /** @type {(string | Uint8Array)[]} */
    this.documents = documents.map((content) => (typeof content === "string" ? content : new Uint8Array(content)));
    this.handles = handles;
  }
}

/** A ledger's handle. To make it again would take a copy of all its evidence, so it ends with its instance. */
class Unrepeatable {}

const NEW_LEDGER = '{"newLedger":';
const LEDGER_LOST = JSON.stringify({
  code: "invalid_option",
  message: "this ledger was lost when a call ran out of memory or met a bug. Make it again",
});

/** @typedef {Recipe | Unrepeatable} Held */

/** One instance of the module. A call that is cut short leaves its memory in any state, and nothing may enter again. */
class Instance {
  hasStopped = false;
  /** @type {Error | undefined} */
  #lastWords;
  /** @type {WeakMap<Held, Loaded>} */
  #loaded = new WeakMap();
  /** @type {Bindings} */
  #bindings;

  /** @param {object} module compiled */
  constructor(module) {
    const host = {
      panicked: (/** @type {string} */ message) => void (this.#lastWords ??= bug(message)),
      ranOutOfMemory: () => void (this.#lastWords ??= outOfMemory()),
    };
    const isRunning = () => !this.hasStopped;
    /** @extends {FinalizationRegistry<unknown>} */
    class WhileRunning extends FinalizationRegistry {
      /** @param {(held: unknown) => void} free */
      constructor(free) {
        super((held) => isRunning() && free(held));
      }
    }
    this.#bindings = newBindings(host, WhileRunning);
    this.#bindings.initSync({ module });
  }

  /**
   * @param {string} request
   * @param {(string | Uint8Array)[]} documents
   * @param {Held[]} handles
   */
  answer(request, documents, handles) {
    const { parts, loaded } = this.#guarded(() => this.#call({ request, documents, handles }));
    if (!loaded) return parts.map(asTheAddonGives);
    const held = request.startsWith(NEW_LEDGER) ? new Unrepeatable() : new Recipe(request, documents, handles);
    this.#loaded.set(held, loaded);
    return held;
  }

  /** @param {Held} held */
  release(held) {
    this.#guarded(() => this.#loaded.get(held)?.free());
    this.#loaded.delete(held);
  }

  /** @param {string} text */
  escapeLoneSurrogates(text) {
    const units = new Uint16Array(text.length).map((_, at) => text.charCodeAt(at));
    return this.#guarded(() => this.#bindings.escapeLoneSurrogates(units));
  }

  /** @param {Recipe} asked */
  #call({ request, documents, handles }) {
    const loadedHandles = handles.map((held) => this.#load(held));
    const call = new this.#bindings.Call();
    for (const loaded of loadedHandles) call.addHandle(loaded);
    for (const content of documents) {
      const bytes = typeof content === "string" ? encoder.encode(content) : content;
      if (bytes.length > MAX_DOCUMENT_BYTES) throw (this.#lastWords = outOfMemory());
      call.addDocument(bytes);
    }
    /** @type {(string | Uint8Array)[]} */
    const parts = [];
    return { parts, loaded: call.answer(request, parts) };
  }

  /**
   * @param {Held} held
   * @returns {Loaded}
   */
  #load(held) {
    const kept = this.#loaded.get(held);
    if (kept) return kept;
    // As a string, like the core's own failures, which leave the instance running.
    if (!(held instanceof Recipe)) throw LEDGER_LOST;
    const loaded = /** @type {Loaded} */ (this.#call(held).loaded);
    this.#loaded.set(held, loaded);
    return loaded;
  }

  /**
   * @template T
   * @param {() => T} work
   */
  #guarded(work) {
    try {
      return work();
    } catch (thrown) {
      // The core's own failure, after which it has returned as usual.
      if (typeof thrown === "string") throw new Error(thrown, { cause: thrown });
      this.hasStopped = true;
      throw this.#lastWords ?? (thrown instanceof WebAssembly.RuntimeError ? bug(thrown.message) : thrown);
    }
  }
}

/**
 * Under Node, a saved state is a Buffer.
 * @param {string | Uint8Array} part
 */
function asTheAddonGives(part) {
  return typeof part === "string" ? part : (globalThis.Buffer?.from(part.buffer) ?? part);
}

/**
 * @param {object} module compiled
 * @returns {import("./platform.js").Addon}
 */
function wasmEngine(module) {
  let instance = new Instance(module);
  const running = () => (instance.hasStopped ? (instance = new Instance(module)) : instance);
  return {
    answer: (request, documents, handles) => running().answer(request, documents, handles),
    // There is no other thread to work on.
    answerLater: async (request, documents, handles) => running().answer(request, documents, handles),
    release: (held) => running().release(held),
    escapeLoneSurrogates: (text) => running().escapeLoneSurrogates(text),
  };
}

module.exports = { wasmEngine };
