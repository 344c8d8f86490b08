"use strict";
// What differs between hosts. No file here requires a module of Node's, so any bundler takes them as they are.

/**
 * @typedef {object} Addon the functions of src/lib.rs, or those of wasm.js in their place
 * @property {(request: string, documents: any[], handles: any[]) => any} answer
 * @property {(request: string, documents: any[], handles: any[]) => Promise<any>} answerLater
 * @property {(handle: any) => void} release
 * @property {(text: string) => string} escapeLoneSurrogates
 */

/** Empty until start.js or load.js has run, which is before the library loads. */
const addon = /** @type {Addon & { engine?: "addon" | "wasm" }} */ ({});

/**
 * The first engine stays, since keys and verifiers live inside it.
 * @param {"addon" | "wasm"} engine
 * @param {Addon} functions
 */
function useEngine(engine, { answer, answerLater, release, escapeLoneSurrogates }) {
  if (!addon.engine) Object.assign(addon, { engine, answer, answerLater, release, escapeLoneSurrogates });
}

/** @param {string} text */
const utf8Length = (text) => globalThis.Buffer?.byteLength(text) ?? new TextEncoder().encode(text).length;

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value);

/**
 * Unlike `instanceof`, the test holds for the values of another realm, and for no imitation.
 * @param {string} type the name of a built-in class
 * @param {string} member a getter or method of it, which throws for any other value
 * @returns {(value: unknown) => boolean}
 */
function testFor(type, member) {
  // A page that is not isolated has no SharedArrayBuffer.
  const builtIn = Reflect.get(globalThis, type);
  if (!builtIn) return () => false;
  const { get, value: method } = Object.getOwnPropertyDescriptor(builtIn.prototype, member) ?? {};
  const tag = `[object ${type}]`;
  return (value) => {
    // Throwing is slow, so most values must not get that far.
    if (typeof value !== "object" || (tagOf(value) !== tag && !(value instanceof builtIn))) return false;
    try {
      (get ?? method).call(value);
      return true;
    } catch {
      return false;
    }
  };
}

const isDate = /** @type {(value: unknown) => value is Date} */ (testFor("Date", "getTime"));
const isMap = /** @type {(value: unknown) => value is Map<unknown, unknown>} */ (testFor("Map", "size"));
const isArrayBuffer = testFor("ArrayBuffer", "byteLength");
const isSharedArrayBuffer = testFor("SharedArrayBuffer", "byteLength");

/**
 * @param {unknown} value
 * @returns {value is ArrayBufferLike}
 */
const isAnyArrayBuffer = (value) => isArrayBuffer(value) || isSharedArrayBuffer(value);

/**
 * @param {unknown} value
 * @returns {value is Uint8Array}
 */
const isUint8Array = (value) =>
  ArrayBuffer.isView(value) && Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value) === "Uint8Array";

/** @param {Function} call */
const isAsyncFunction = (call) => tagOf(call) === "[object AsyncFunction]";

module.exports = {
  addon,
  useEngine,
  utf8Length,
  isAnyArrayBuffer,
  isAsyncFunction,
  isDate,
  isMap,
  isSharedArrayBuffer,
  isUint8Array,
};
