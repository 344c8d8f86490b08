// node floor-work.mjs RECORDS shallow|deep WORK: writes what any verifier of those generation E records must hash, and
// the signatures that it must check.
import { readFileSync, writeFileSync } from "node:fs";
import { hashedView, linkView } from "../signer/artifacts/trust-record.mjs";
import { businessContent } from "../signer/artifacts/request.mjs";
import { canonicalize, omit } from "../signer/canonical.mjs";

/** @import { JsonObject } from "../signer/canonical.mjs" */

const [records, depth, work] = process.argv.slice(2);
/** @type {string[]} */
const hashed = [];
/** @type {[keyId: string, message: string, signature: string][]} */
const signed = [];

/** @param {JsonObject} record */
function addShallow(record) {
  hashed.push(canonicalize(hashedView(record, "E")));
  const whole = canonicalize(omit(record, ["signatures", "verifications", "receipts"]));
  for (const { keyId, signature } of record.signatures) signed.push([keyId, whole, signature]);
}

/** @param {JsonObject} record one with a single execution and a single receipt */
function addDeep(record) {
  const { transaction, authorization, executions, receipts, evidenceAnchor } = record;
  const link = linkView(executions[0], null);
  const views = [
    businessContent(transaction),
    transaction.signals,
    link,
    omit(executions[0].evidence.attributes.connector, ["connectorEvidenceHash"]),
    omit(evidenceAnchor, ["anchorHash"]),
    { ...record, receipts: [] },
  ];
  hashed.push(...views.map(canonicalize));
  const { keyId, value } = executions[0].chainSignature;
  signed.push(
    [keyId, canonicalize(authorization.payload), authorization.signature],
    [keyId, canonicalize(link), value],
    [keyId, canonicalize(omit(receipts[0], ["signature", "schemaVersion"])), receipts[0].signature],
  );
}

for (const line of readFileSync(records, "utf8").trim().split("\n")) {
  addShallow(JSON.parse(line));
  if (depth === "deep") addDeep(JSON.parse(line));
}
writeFileSync(work, JSON.stringify({ hashed, signed }));
