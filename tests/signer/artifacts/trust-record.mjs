// Execution Trust Records of all five generations, and the evidence nested in them.
import { hashOf, omit, pick } from "../canonical.mjs";
import { signatureEntries, signatureObject, signValue } from "../keys.mjs";
import { authorize, businessContent } from "./request.mjs";

/** @import { JsonObject } from "../canonical.mjs" */
/** @import { Key } from "../keys.mjs" */
/** @import { Source } from "../source.mjs" */
/** @typedef {"A" | "B" | "C" | "D" | "E"} Generation */

const HASHED = ["trustRecordId", "businessTransactionId", "transaction", "authorization", "executions", "createdAt"];
const SEAL = ["trustRecordHash", "schemaVersion", "signature", "signatures"];
const LINK = ["executionId", "businessTransactionId", "decision", "status", "mode", "startedAt"];

/**
 * @param {JsonObject} record
 * @param {Generation} generation
 * @returns {JsonObject} what `trustRecordHash` covers
 */
export function hashedView(record, generation) {
  return pick(record, generation === "E" ? HASHED : [...HASHED, "overrides"]);
}

/**
 * @param {JsonObject} body a record; an earlier hash, version and signatures are replaced
 * @param {Key[]} keys the primary key, then the secondary for a hybrid record
 * @param {Generation} [generation]
 * @returns {JsonObject}
 */
export function sealRecord(body, keys, generation = "E") {
  const view = hashedView(body, generation);
  /** @type {JsonObject} */
  const record = { ...omit(body, SEAL), trustRecordHash: hashOf(view) };
  if (["A", "B", "C"].includes(generation)) record.signature = signatureObject(view, keys[0], body.createdAt);
  if (generation === "B") {
    record.schemaVersion = 2;
    record.signatures = signatureEntries({ ...view, schemaVersion: 2 }, keys);
  } else if (generation !== "A") {
    record.schemaVersion = 3;
    record.signatures = signatureEntries(omit(record, ["signature", "verifications", "receipts"]), keys);
  }
  return record;
}

/**
 * @param {JsonObject} execution
 * @param {string | null} previousChainHash
 * @returns {JsonObject} what `chainHash` and `chainSignature` cover
 */
export function linkView(execution, previousChainHash) {
  const { completedAt = null, evidence = null, metadata = null } = execution;
  return { ...pick(execution, LINK), completedAt, evidence, metadata, previousChainHash };
}

/**
 * @param {JsonObject} execution
 * @param {Key} key
 * @param {string | null} [previousChainHash]
 * @returns {JsonObject} the execution as a link of the execution chain
 */
export function linkExecution(execution, key, previousChainHash = null) {
  const view = linkView(execution, previousChainHash);
  const chainSignature = signatureObject(view, key, execution.completedAt ?? execution.startedAt);
  return { ...execution, previousChainHash, chainHash: hashOf(view), chainSignature };
}

/**
 * @param {JsonObject} record
 * @returns {JsonObject} the Evidence Anchor that follows from the record's signed content
 */
export function evidenceAnchor({ transaction, executions }) {
  const inputs = {
    policyContentHash: transaction.policy.contentHash,
    governanceAnchorStatus: transaction.policy.governanceAnchor?.status,
    connectorEvidenceHash: executions[0]?.evidence?.attributes?.connector?.connectorEvidenceHash,
  };
  return { ...inputs, anchorHash: hashOf(inputs) };
}

/**
 * @param {Source} source
 * @param {JsonObject} transaction
 */
function connectorEvidence(source, transaction) {
  const connector = {
    connectorId: "payments-http",
    connectorVersion: "1.4.0",
    capability: transaction.intent.action,
    sanitizedEndpoint: "https://payments.shop.example/v1/transfers",
    credentialProviderId: "vault",
    requestSummary: businessContent(transaction),
    responseSummary: { success: true, metadata: { httpStatus: 201, transferId: source.id() } },
    startedAt: source.tick(),
    completedAt: source.tick(source.integer(120, 900)),
    vendorConfirmationVerified: true,
  };
  return { ...connector, connectorEvidenceHash: hashOf(connector) };
}

/**
 * @param {Source} source
 * @param {Key} key
 * @param {import("./request.mjs").Authorized} authorized
 * @returns {JsonObject} the body of the Trust Record that running the action leaves, ready for `sealRecord`
 */
export function execute(source, key, { transaction, decision, authorization }) {
  const { businessTransactionId } = transaction;
  const { payload } = authorization;
  const startedAt = source.tick();
  const connector = connectorEvidence(source, transaction);
  const correspondence = {
    schemaVersion: 1,
    authorizationNonce: payload.nonce,
    authorizedContentHash: payload.businessTransactionHash,
    dispatchedContentHash: payload.businessTransactionHash,
    dispatchedHashSource: "gateway",
    policyContentHash: payload.policyContentHash,
  };
  const outcome = { success: true, executedAt: connector.completedAt, attributes: { connector }, correspondence };
  const execution = {
    executionId: source.id(),
    businessTransactionId,
    decision,
    status: "COMPLETED",
    mode: "SYNC",
    startedAt,
    completedAt: source.tick(),
    evidence: { ...businessContent(transaction), ...outcome },
    metadata: { authorizationId: payload.authorizationId },
  };
  const executions = [linkExecution(execution, key)];
  const createdAt = source.tick();
  return {
    trustRecordId: source.id(),
    businessTransactionId,
    transaction,
    authorization,
    overrides: [],
    executions,
    verifications: [],
    receipts: [],
    evidenceAnchor: evidenceAnchor({ transaction, executions }),
    createdAt,
    updatedAt: createdAt,
  };
}

/**
 * @param {Source} source
 * @param {Key[]} keys two make a hybrid receipt
 * @param {JsonObject} sealed
 * @returns {JsonObject} the record with the verification and the receipt that a server appends after sealing
 */
export function withReceipt(source, keys, sealed) {
  const about = pick(sealed, ["businessTransactionId", "trustRecordHash"]);
  const verification = { verificationId: source.id(), ...about, status: "VERIFIED", verifiedAt: source.tick() };
  const record = { ...sealed, verifications: [...sealed.verifications, verification] };
  const { algorithm } = keys[0];
  const view = { receiptId: source.id(), ...about, receiptHash: hashOf(record), issuedAt: source.tick(), algorithm };
  const hybrid = keys.length > 1 && {
    schemaVersion: 2,
    signatures: signatureEntries({ ...view, schemaVersion: 2 }, keys),
  };
  return { ...record, receipts: [...sealed.receipts, { ...view, signature: signValue(view, keys[0]), ...hybrid }] };
}

/**
 * @param {Source} source
 * @param {Key[]} keys the primary key, then the secondary for a hybrid record
 * @param {import("./request.mjs").Request & {generation?: Generation}} [options]
 * @returns {JsonObject} a complete Trust Record
 */
export function buildTrustRecord(source, keys, { generation, ...request } = {}) {
  const body = execute(source, keys[0], authorize(source, keys[0], request));
  return withReceipt(source, keys, sealRecord(body, keys, generation));
}

/**
 * @param {Source} source
 * @param {JsonObject} [signals]
 * @returns {JsonObject} the least that makes a Trust Record, ready for `sealRecord`
 */
export function minimalBody(source, signals = { amount: 480 }) {
  const [trustRecordId, businessTransactionId, createdAt] = [source.id(), source.id(), source.tick()];
  const transaction = { businessTransactionId, signals, status: "RECEIVED", createdAt };
  const lists = { overrides: [], executions: [], verifications: [], receipts: [] };
  return { trustRecordId, businessTransactionId, transaction, ...lists, createdAt, updatedAt: createdAt };
}
