"use strict";
// Requests to the core (core/src/binding/host/request.rs), with its failures turned into CounterfoilErrors.

const { CounterfoilError } = require("./errors.js");
const { addon } = require("./platform.js");

/** Well-formed text or bytes, which cross beside the request's JSON without being escaped. */
class Document {
  /** @param {string | Uint8Array} content */
  constructor(content) {
    this.content = content;
  }
}

/** Keys, a verifier or a ledger that the core has loaded. */
class Handle {
  /** @param {unknown} loaded */
  constructor(loaded) {
    this.loaded = loaded;
  }
}

/** @typedef {Record<string, object>} Request one member: the call's name, and its arguments by name */

/**
 * @param {Request} request
 * @returns {[string, unknown[], unknown[]]} its JSON, which names each document and handle by position, and those
 */
function encode(request) {
  /** @type {[unknown[], unknown[]]} */
  const [documents, handles] = [[], []];
  // JSON.stringify with a replacer would take several times as long.
  /** @type {(value: any) => string} */
  const write = (value) => {
    if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
    if (value instanceof Document) return `${documents.push(value.content) - 1}`;
    if (value instanceof Handle) return `${handles.push(value.loaded) - 1}`;
    if (Array.isArray(value)) return `[${value.map(write).join()}]`;
    let members = "";
    for (const name of Object.keys(value)) {
      if (value[name] !== undefined) members += `${members && ","}${JSON.stringify(name)}:${write(value[name])}`;
    }
    return `{${members}}`;
  };
  const json = write(request);
  return [json, documents, handles];
}

/**
 * @param {any} error
 * @returns {never}
 */
function rethrow(error) {
  if (!error.message.startsWith('{"code":')) throw error;
  const { code, message, ...details } = JSON.parse(error.message);
  throw Object.assign(new CounterfoilError(code, message), details);
}

/**
 * @param {Request} request
 * @returns {string[]}
 */
function ask(request) {
  return askEncoded(...encode(request));
}

/** @type {(json: string, documents: unknown[], handles: unknown[]) => string[]} */
function askEncoded(json, documents, handles) {
  try {
    return addon.answer(json, documents, handles);
  } catch (error) {
    return rethrow(error);
  }
}

/**
 * Encodes once a request that is asked often, of one document and one handle.
 * @param {(document: Document, handle: Handle) => Request} request
 * @returns {(document: Document, handle: Handle) => string[]}
 */
function prepare(request) {
  const [json] = encode(request(new Document(""), new Handle(undefined)));
  return (document, handle) => askEncoded(json, [document.content], [handle.loaded]);
}

/**
 * Copies the documents before it returns, and works off the event loop.
 * @param {Request} request
 * @returns {Promise<string[]>}
 */
function askLater(request) {
  return addon.answerLater(...encode(request)).catch(rethrow);
}

/**
 * The parsed answer, or undefined for null.
 * @param {Request} request
 */
function askValue(request) {
  return JSON.parse(ask(request)[0]) ?? undefined;
}

/** @param {Request} request */
function askHandle(request) {
  return new Handle(ask(request));
}

/** @param {Request} request */
async function askHandleLater(request) {
  return new Handle(await askLater(request));
}

/** @param {Handle} handle which must not be used again */
function release(handle) {
  addon.release(handle.loaded);
}

module.exports = { Document, ask, askHandle, askHandleLater, askLater, askValue, prepare, release };
