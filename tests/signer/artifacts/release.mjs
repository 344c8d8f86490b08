// What the gateway sends to an external connector.
import { pick } from "../canonical.mjs";
import { signValue } from "../keys.mjs";
import { later } from "../source.mjs";

/** @import { JsonObject } from "../canonical.mjs" */
/** @import { Key } from "../keys.mjs" */

export const AUDIENCE = "https://payments.shop.example/execute";

/**
 * @param {JsonObject} release
 * @param {Key} key
 * @returns {JsonObject} `{release, signature}`
 */
export function signRelease(release, key) {
  return { release, signature: { algorithm: key.algorithm, keyId: key.keyId, value: signValue(release, key) } };
}

/**
 * @param {Key} key
 * @param {JsonObject} authorized the result of `authorize`, or a Trust Record
 * @param {JsonObject} [members] replace those of the release
 * @returns {JsonObject} the signed release of that transaction
 */
export function buildRelease(key, { transaction, authorization: { payload } }, members) {
  const { action, target, parameters } = transaction.intent;
  const approval = transaction.signals.approvalArtifact?.payload;
  const issuedAt = later(payload.authorizedAt, 2);
  const release = {
    version: 1,
    connectorId: `ext-${action}`,
    audience: AUDIENCE,
    ...pick(payload, ["businessTransactionId", "authorizationId"]),
    capability: action,
    target,
    parameters,
    policy: pick(transaction.policy, ["name", "version", "contentHash"]),
    approvedBy: approval ? [{ ...approval.issuer, approvalId: approval.approvalId }] : [],
    issuedAt,
    expiresAt: later(issuedAt, 60_000),
  };
  return signRelease({ ...release, ...members }, key);
}
