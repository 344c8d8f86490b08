// Signing keys, which live in memory only, and the shapes in which artifacts carry a signature.
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { canonicalize, sha256 } from "./canonical.mjs";

/**
 * @typedef {object} Key
 * @property {string} keyId
 * @property {"ed25519" | "dilithium3"} algorithm the name on the wire; `dilithium3` is ML-DSA-65
 * @property {import("node:crypto").KeyObject} privateKey
 * @property {string} pem the public key
 * @property {string} fingerprint
 * @property {number} commitAbove a message of more bytes than this is signed through its commitment
 */

export const COMMITMENT_THRESHOLD = 4096;
const COMMITMENT_PREFIX = Buffer.from("PARMANA-ED25519-LARGE-MESSAGE-V1\0");

/**
 * @param {string} keyId
 * @param {Key["algorithm"]} [algorithm] `dilithium3` needs Node 24
 * @returns {Key}
 */
export function generateKey(keyId, algorithm = "ed25519") {
  const type = algorithm === "ed25519" ? "ed25519" : "ml-dsa-65";
  const { privateKey, publicKey } = generateKeyPairSync(/** @type {"ed25519"} */ (type));
  const pem = publicKey.export({ type: "spki", format: "pem" }).toString();
  const fingerprint = `sha256:${sha256(publicKey.export({ type: "spki", format: "der" }))}`;
  return { keyId, algorithm, privateKey, pem, fingerprint, commitAbove: Infinity };
}

/**
 * @param {Key} key
 * @param {number} [commitAbove]
 * @returns {Key} the same key as a key management service uses it: a large message is signed through its commitment
 */
export function committing(key, commitAbove = COMMITMENT_THRESHOLD) {
  return { ...key, commitAbove };
}

/**
 * @param {unknown} value
 * @param {Key} key
 * @returns {string} the signature over the value's canonical form, in base64
 */
export function signValue(value, key) {
  let message = Buffer.from(canonicalize(value));
  if (message.length > key.commitAbove) {
    message = Buffer.concat([COMMITMENT_PREFIX, createHash("sha512").update(message).digest()]);
  }
  return sign(null, message, key.privateKey).toString("base64");
}

/**
 * @param {unknown} value
 * @param {Key} key
 * @param {string} signedAt
 * @returns {{algorithm: string, keyId: string, value: string, signedAt: string}} a single `signature` member
 */
export function signatureObject(value, key, signedAt) {
  return { algorithm: key.algorithm, keyId: key.keyId, value: signValue(value, key), signedAt };
}

/**
 * @param {unknown} value
 * @param {Key[]} keys
 * @returns {{algorithm: string, keyId: string, signature: string}[]} a `signatures` array
 */
export function signatureEntries(value, keys) {
  return keys.map((key) => ({ algorithm: key.algorithm, keyId: key.keyId, signature: signValue(value, key) }));
}

/**
 * @param {Key[]} keys
 * @returns {Record<string, string>} key id to public PEM
 */
export function keyMap(keys) {
  return Object.fromEntries(keys.map((key) => [key.keyId, key.pem]));
}

/**
 * @param {Key} key
 * @param {Record<string, unknown>} [members] added to the entry, or replacing its own
 * @returns {Record<string, unknown>} an element of a trust file's `keys`
 */
export function trustEntry(key, members = {}) {
  const { keyId, algorithm, pem: publicKeyPem, fingerprint } = key;
  return { keyId, algorithm, publicKeyPem, fingerprint, validFrom: "2026-01-01T00:00:00Z", ...members };
}
