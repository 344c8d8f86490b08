// What happens before an action runs: the request, then its authorization and intent, or its refusal.
import { hashOf, omit, pick } from "../canonical.mjs";
import { signatureObject, signValue } from "../keys.mjs";
import { bindingViolations, decide, refusedBy } from "../policy.mjs";
import { later } from "../source.mjs";

/** @import { JsonObject } from "../canonical.mjs" */
/** @import { Key } from "../keys.mjs" */
/** @import { Source } from "../source.mjs" */

/**
 * @typedef {object} Request
 * @property {"refund" | "payout"} [kind]
 * @property {string} [target]
 * @property {number} [amount]
 * @property {JsonObject} [policy] the policy that decides, if not that of `POLICIES` for the kind
 * @property {JsonObject} [parameters] members that replace those of the parameters
 * @property {JsonObject} [approval] the policy approval record in force
 * @property {{approverId: string, key: Key}} [approver] signs an approval artifact into the signals
 * @property {JsonObject} [terms] members that replace those of that artifact's payload
 * @property {JsonObject} [signals] members that replace those of the signals
 * @property {string} [nonce]
 */

/** @typedef {{transaction: JsonObject, decision: JsonObject, authorization: JsonObject}} Authorized */

/**
 * @param {string} policyId
 * @param {string} policyVersion
 * @param {number} limit the largest amount that needs no approval
 * @returns {JsonObject} a policy document
 */
export function buildPolicy(policyId, policyVersion, limit) {
  const rules = [
    {
      id: "within-limit",
      condition: { fact: "amount", operator: "lte", value: limit },
      outcome: { action: "approve", reason: "The amount is within the limit" },
    },
    {
      id: "approved-by-role",
      condition: { fact: "managerApproved", operator: "is_true" },
      outcome: { action: "approve", reason: "An approval covers the amount" },
    },
    {
      id: "over-limit",
      condition: { always: true },
      outcome: { action: "reject", reason: "The amount is over the limit and has no approval" },
    },
  ];
  return {
    policyId,
    policyVersion,
    schemaVersion: "1.0.0",
    signalsSchema: { amount: "number" },
    boundSignals: { amount: "parameters.amount" },
    approvalSignals: { managerApproved: { resourceId: "target", value: "parameters.amount" } },
    rules,
  };
}

export const POLICIES = {
  refund: buildPolicy("shop-refund", "1.2.0", 5000),
  payout: buildPolicy("seller-payout", "2.0.0", 50000),
};

const FALSE_SIGNAL = refusedBy(
  "signal-state-verification-violation",
  "Rejected: declared signal(s) do not match independently verified state.",
);

/** @param {Request} [request] @returns {JsonObject} */
export const policyOf = ({ policy, kind = "refund" } = {}) => policy ?? POLICIES[kind];

/**
 * @param {Source} source
 * @param {Required<Request>["approver"]} approver
 * @param {JsonObject} intent
 * @param {JsonObject} [terms]
 */
function approvalArtifact(source, { approverId, key }, intent, terms) {
  const issuedAt = later(intent.createdAt, -90_000);
  const payload = {
    version: 1,
    approvalId: source.id(),
    issuer: { approverId, keyId: key.keyId },
    issuedAt,
    expiresAt: later(issuedAt, 900_000),
    capability: intent.action,
    resourceId: intent.target,
    scope: { field: "value", comparator: "lte", value: intent.parameters.amount },
    nonce: source.id(),
    ...terms,
  };
  return { payload, signature: signatureObject(payload, key, issuedAt) };
}

/**
 * @param {Source} source
 * @param {Request} request
 * @returns {JsonObject}
 */
function buildTransaction(source, request) {
  const { kind = "refund", amount = source.integer(200, 9000) / 2, approval, approver } = request;
  const target = request.target ?? `${kind === "refund" ? "orders" : "sellers"}/${source.integer(1000, 9999)}`;
  const [businessTransactionId, authorityId, authorizationId] = [source.id(), source.id(), source.id()];
  const [action, caller, createdAt] = [`payments.${kind}`, `${kind}-agent`, source.tick()];
  const reason = kind === "refund" ? "item returned" : "weekly settlement";
  const parameters = { amount, currency: "INR", reason, ...request.parameters };
  const intent = { intentId: source.id(), authorizationId, action, target, parameters, createdAt };
  const policy = policyOf(request);
  return {
    businessTransactionId,
    metadata: { businessTransactionId, sourceSystem: "shop.example", submittedBy: caller, grantedCapability: action },
    authority: { authorityId, authorityType: "SERVICE", principalId: caller, issuedAt: createdAt },
    authorization: { authorizationId, authorityId, purpose: `Issue a ${kind}`, issuedAt: createdAt },
    intent,
    policy: {
      name: policy.policyId,
      version: policy.policyVersion,
      schemaVersion: policy.schemaVersion,
      contentHash: hashOf(policy),
      governanceAnchor: approval
        ? { status: "VERIFIED", approvalRecordId: approval.policyChangeApprovalRecordId }
        : { status: "NO_APPROVAL_RECORD" },
    },
    signals: {
      amount,
      currency: "INR",
      accountVerified: true,
      managerApproved: Boolean(approver),
      ...(approver && { approvalArtifact: approvalArtifact(source, approver, intent, request.terms) }),
      ...request.signals,
    },
    status: "RECEIVED",
    createdAt,
  };
}

/**
 * @param {Source} source
 * @param {JsonObject} transaction
 * @param {JsonObject} result
 */
function buildDecision(source, transaction, result) {
  return {
    decisionId: source.id(),
    intentId: transaction.intent.intentId,
    policy: pick(transaction.policy, ["name", "version", "schemaVersion"]),
    signals: structuredClone(transaction.signals),
    ...result,
    evaluationMethod: { id: "deterministic-rules", version: "2" },
    evaluatedAt: source.tick(),
  };
}

/**
 * @param {JsonObject} transaction
 * @returns {JsonObject} the four members that `businessTransactionHash` covers
 */
export function businessContent({ businessTransactionId, intent }) {
  return { businessTransactionId, ...structuredClone(pick(intent, ["action", "target", "parameters"])) };
}

/**
 * @param {JsonObject} payload
 * @param {Key} key
 * @returns {JsonObject} a signed execution authorization
 */
export function signAuthorization(payload, key) {
  return { payload, signature: signValue(payload, key), keyId: key.keyId, algorithm: key.algorithm };
}

/**
 * @param {Source} source
 * @param {Key} key
 * @param {Request} [request]
 * @returns {Authorized} a request that the gateway approved. If its policy would not, the decision falsely cites the
 *   policy's first rule
 */
export function authorize(source, key, request = {}) {
  const transaction = buildTransaction(source, request);
  const policy = policyOf(request);
  const honest = decide(policy, transaction.signals, transaction.intent);
  const [{ id, outcome }] = policy.rules;
  const result =
    honest.outcome === "APPROVED" ? honest : { ...refusedBy(id, outcome.reason, [id]), outcome: "APPROVED" };
  const decision = buildDecision(source, transaction, result);
  const authorizedAt = source.tick();
  const payload = {
    version: 1,
    authorizationId: source.id(),
    nonce: request.nonce ?? source.id(),
    decisionId: decision.decisionId,
    decisionOutcome: "APPROVED",
    businessTransactionId: transaction.businessTransactionId,
    policyName: transaction.policy.name,
    policyVersion: transaction.policy.version,
    policyContentHash: transaction.policy.contentHash,
    signalsHash: hashOf(transaction.signals),
    businessTransactionHash: hashOf(businessContent(transaction)),
    ...pick(transaction.metadata, ["submittedBy", "grantedCapability"]),
    authorizedAt,
    expiresAt: later(authorizedAt, 120_000),
  };
  return { transaction, decision, authorization: signAuthorization(payload, key) };
}

/**
 * @param {JsonObject} artifact
 * @param {string} hashName
 * @param {Key} key
 */
function sealWithHash(artifact, hashName, key) {
  const view = omit(artifact, [hashName, "signature"]);
  return { ...view, [hashName]: hashOf(view), signature: signatureObject(view, key, view.createdAt) };
}

/**
 * @param {JsonObject} intent its signed members; an earlier hash and signature are replaced
 * @param {Key} key
 * @returns {JsonObject}
 */
export function sealIntent(intent, key) {
  return sealWithHash(intent, "intentHash", key);
}

/**
 * @param {JsonObject} refusal its signed members; an earlier hash and signature are replaced
 * @param {Key} key
 * @returns {JsonObject}
 */
export function sealRefusal(refusal, key) {
  return sealWithHash(refusal, "refusalRecordHash", key);
}

/**
 * @param {Source} source
 * @param {Key} key
 * @param {JsonObject} authorized the result of `authorize`, or a Trust Record
 * @returns {JsonObject} the Execution Intent of that transaction
 */
export function buildIntent(source, key, { transaction, authorization: { payload } }) {
  const intent = {
    intentId: source.id(),
    ...pick(payload, ["businessTransactionId", "decisionId", "authorizationId", "policyName", "policyVersion"]),
    ...pick(payload, ["policyContentHash", "signalsHash", "businessTransactionHash"]),
    ...pick(transaction.intent, ["action", "target"]),
    ...pick(payload, ["submittedBy", "grantedCapability"]),
    createdAt: later(payload.authorizedAt, 1),
  };
  return sealIntent(intent, key);
}

/**
 * @param {JsonObject} record a Trust Record
 * @returns {JsonObject} the unsigned status of the intent that led to it
 */
export function finalizedStatus({ executions, createdAt, trustRecordId }) {
  const releasedAt = executions[0].completedAt;
  return {
    state: "FINALIZED",
    releasedAt,
    finalizedAt: later(createdAt, 4),
    finalizationMode: "INLINE",
    trustRecordId,
  };
}

/**
 * @param {Source} source
 * @param {Key} key
 * @param {Request & {declaredAmount?: number}} [request] a `declaredAmount` signal makes it a binding violation
 * @returns {JsonObject} a Refusal Record. If the rules approve, it is for a signal that the gateway found to be false
 */
export function buildRefusal(source, key, { amount = 74_000, declaredAmount, ...request } = {}) {
  const transaction = buildTransaction(source, { ...request, amount });
  const [policy, { signals, intent }] = [policyOf(request), transaction];
  if (declaredAmount !== undefined) signals.amount = declaredAmount;
  const [result, violations] = [decide(policy, signals, intent), bindingViolations(policy, signals, intent)];
  const refusal = {
    refusalRecordId: source.id(),
    businessTransactionId: transaction.businessTransactionId,
    decision: buildDecision(source, transaction, result.outcome === "REJECTED" ? result : FALSE_SIGNAL),
    evaluatedIntent: pick(transaction.intent, ["target", "parameters"]),
    ...(violations.length > 0 && { bindingViolations: violations }),
    submittedBy: transaction.metadata.submittedBy,
    policyContentHash: transaction.policy.contentHash,
    createdAt: source.tick(),
  };
  return sealRefusal(refusal, key);
}
