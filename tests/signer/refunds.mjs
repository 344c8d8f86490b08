// A gateway's refunds under any policy and with any parameters, for tests of controls.
import { callerEvent, chainEvents, executionEvents, linkEvent } from "./artifacts/events.mjs";
import { authorize, buildIntent, businessContent, finalizedStatus, signAuthorization } from "./artifacts/request.mjs";
import { execute, linkExecution, sealRecord } from "./artifacts/trust-record.mjs";
import { hashOf } from "./canonical.mjs";
import { signatureObject } from "./keys.mjs";
import { later, Source } from "./source.mjs";

/** @import { JsonObject } from "./canonical.mjs" */
/** @import { Row } from "./history.mjs" */
/** @import { Key } from "./keys.mjs" */
/** @typedef {{approverId: string, key: Key, terms?: JsonObject}} Approver `terms` replace members of its payload */
/**
 * @typedef {object} Refund
 * @property {string} at when the request arrives
 * @property {JsonObject} parameters
 * @property {JsonObject} policy
 * @property {JsonObject} [policyApproval]
 * @property {string} [caller]
 * @property {Approver[]} [approvers] the manager, and then perhaps the director
 * @property {boolean} [fails] the other system declines it
 */

const APPROVAL_SIGNALS = [
  ["managerApproved", "approvalArtifact"],
  ["directorApproved", "directorApproval"],
];

/**
 * It refuses what is over the limit and allows the rest, so an amount that is text gets through.
 * @param {string} policyVersion
 * @param {number} limit the largest amount that needs no approval
 * @returns {JsonObject}
 */
export function refundPolicy(policyVersion, limit) {
  /** @type {(id: string, condition: JsonObject, action: string, reason: string) => JsonObject} */
  const rule = (id, condition, action, reason) => ({ id, condition, outcome: { action, reason } });
  const terms = { resourceId: "parameters.orderId", value: "parameters.amount" };
  return {
    policyId: "customer-refund",
    policyVersion,
    schemaVersion: "1.0.0",
    approvalSignals: Object.fromEntries(APPROVAL_SIGNALS.map(([name, artifact]) => [name, { ...terms, artifact }])),
    rules: [
      rule("approved", { fact: "managerApproved", operator: "is_true" }, "approve", "A manager approved it"),
      rule("large", { fact: "amount", operator: "gt", value: limit }, "reject", "It needs a manager's approval"),
      rule("small", { always: true }, "approve", "The amount is within the limit"),
    ],
  };
}

/**
 * @param {Source} source
 * @param {string} at
 * @param {JsonObject} parameters
 * @param {Approver[]} approvers
 * @returns {JsonObject}
 */
function signalsOf(source, at, parameters, approvers) {
  /** @type {JsonObject} */
  const signals = { amount: parameters.amount ?? 0, managerApproved: false };
  approvers.forEach(({ approverId, key, terms }, index) => {
    const issuedAt = later(at, -90_000);
    const payload = {
      version: 1,
      approvalId: source.id(),
      issuer: { approverId, keyId: key.keyId },
      issuedAt,
      expiresAt: later(issuedAt, 900_000),
      capability: "payments.refund",
      resourceId: parameters.orderId,
      scope: { field: "value", comparator: "lte", value: parameters.amount },
      nonce: source.id(),
      ...terms,
    };
    const [name, artifact] = APPROVAL_SIGNALS[index];
    Object.assign(signals, {
      [name]: true,
      [artifact]: { payload, signature: signatureObject(payload, key, issuedAt) },
    });
  });
  return signals;
}

/**
 * The gateway allows every refund, whatever its policy says.
 * @param {Source} source
 * @param {Key} key
 * @param {Required<Pick<Refund, "caller">> & Refund} refund
 */
function allow(source, key, { at, parameters, policy, policyApproval, caller, approvers = [] }) {
  const signals = signalsOf(source, at, parameters, approvers);
  const request = { target: `orders/${parameters.orderId}`, policy, signals, approval: policyApproval };
  const { transaction, decision, authorization } = authorize(source, key, request);
  transaction.intent.parameters = parameters;
  transaction.metadata.submittedBy = transaction.authority.principalId = caller;
  const payload = {
    ...authorization.payload,
    submittedBy: caller,
    businessTransactionHash: hashOf(businessContent(transaction)),
  };
  return { transaction, decision, authorization: signAuthorization(payload, key) };
}

/**
 * @param {Key} key
 * @param {Refund[]} refunds in order of time
 * @returns {Row[]} every trail but that of policy approvals, as it is exported
 */
export function refundRows(key, refunds) {
  const heads = new Map();
  return refunds.flatMap(({ caller = "refund-agent", ...refund }, step) => {
    const { at } = refund;
    const source = new Source(`refunds/${step}`, at);
    const signIn = { ...callerEvent(source, "authenticated", { callerId: caller }), occurredAt: at };
    heads.set(caller, linkEvent(signIn, key, heads.get(caller)));
    const authorized = allow(source, key, { ...refund, caller });
    const intent = buildIntent(source, key, authorized);
    const body = execute(source, key, authorized);
    if (refund.fails) body.executions = [linkExecution({ ...body.executions[0], status: "FAILED" }, key)];
    const record = sealRecord(body, [key]);
    const status = finalizedStatus(record);
    const events = chainEvents(executionEvents(source, intent, { occurredAt: status.releasedAt }), key);
    /** @type {(trail: Row["trail"], item: JsonObject) => Row} */
    const row = (trail, item) => ({ trail, at, item, step });
    return [
      row("caller-events", heads.get(caller)),
      row("intents", { intent, status }),
      ...events.map((event) => row("execution-events", event)),
      row("trust-records", record),
    ];
  });
}
