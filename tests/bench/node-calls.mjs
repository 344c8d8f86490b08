// node node-calls.mjs FOLDER FORM ROUNDS: seconds a record for us and for a plain node:crypto verifier, as JSON.
import assert from "node:assert/strict";
import { createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { canonicalize, omit, pick, sha256 } from "../signer/canonical.mjs";

const { verifyExecutionTrustRecordOffline } = createRequire(import.meta.url)("../../bindings-node");
const HASHED = ["trustRecordId", "businessTransactionId", "transaction", "authorization", "executions", "createdAt"];

/**
 * The least that a verifier on node:crypto does: each message is written once, and a key is parsed on each call.
 * @param {any} record
 * @param {Record<string, string>} keys
 */
function plain(record, keys) {
  const { signature, signatures } = record;
  const hashed = Buffer.from(canonicalize(pick(record, signatures ? HASHED : [...HASHED, "overrides"])));
  if (sha256(hashed) !== record.trustRecordHash) return false;
  const whole = signatures && Buffer.from(canonicalize(omit(record, ["signatures", "verifications", "receipts"])));
  return (signatures ?? [signature]).every((/** @type {any} */ entry) => {
    const bytes = Buffer.from(entry.value ?? entry.signature, "base64");
    return verify(null, whole ?? hashed, createPublicKey(keys[entry.keyId]), bytes);
  });
}

const [folder, form, rounds] = process.argv.slice(2);
const keys = JSON.parse(readFileSync(`${folder}/${form}.keys`, "utf8"));
const texts = readFileSync(`${folder}/${form}.jsonl`, "utf8").trim().split("\n");
const objects = texts.map((text) => JSON.parse(text));
/** @type {Record<string, () => boolean>} */
const candidates = {
  "peer text": () => texts.every((text) => plain(JSON.parse(text), keys)),
  "ours text": () => texts.every((text) => verifyExecutionTrustRecordOffline(text, keys).valid),
  "peer object": () => objects.every((record) => plain(record, keys)),
  "ours object": () => objects.every((record) => verifyExecutionTrustRecordOffline(record, keys).valid),
};

/** @type {Record<string, number[]>} */
const seconds = {};
for (let round = 0; round < Number(rounds); round++) {
  for (const [name, verifyAll] of Object.entries(candidates)) {
    const start = performance.now();
    assert.ok(verifyAll(), name);
    (seconds[name] ??= []).push((performance.now() - start) / 1000 / texts.length);
  }
}
console.log(JSON.stringify({ version: process.version, seconds }));
