// The least evidence that holds a decision, whatever that says.
import { hashOf } from "../canonical.mjs";
import { businessContent, sealRefusal, signAuthorization } from "./request.mjs";
import { sealRecord } from "./trust-record.mjs";

/** @import { JsonObject } from "../canonical.mjs" */

/**
 * @typedef {object} Decided
 * @property {JsonObject} decision with its `signals`
 * @property {JsonObject} request its `target` and `parameters`
 * @property {JsonObject} [declared] the transaction's signals, if they are not the decision's
 * @property {JsonObject[]} [conditions] the authorization's `businessConditions`
 */

/**
 * @param {import("../source.mjs").Source} source
 * @param {import("../keys.mjs").Key} key
 * @param {JsonObject} policy
 * @param {Decided} decided
 * @returns {JsonObject} a Refusal Record if the decision rejects, and otherwise a Trust Record
 */
export function decidedRecord(source, key, policy, { decision, request, declared = decision.signals, conditions }) {
  const [id, businessTransactionId, policyContentHash] = [source.id(), source.id(), hashOf(policy)];
  const common = { businessTransactionId, createdAt: source.tick() };
  if (decision.outcome === "REJECTED") {
    return sealRefusal({ refusalRecordId: id, ...common, decision, evaluatedIntent: request, policyContentHash }, key);
  }
  const transaction = { businessTransactionId, intent: request, signals: declared };
  const businessTransactionHash = hashOf(businessContent(transaction));
  const payload = { version: 1, policyContentHash, businessTransactionHash, businessConditions: conditions };
  const authorization = signAuthorization(payload, key);
  return sealRecord({ trustRecordId: id, ...common, transaction, authorization, executions: [{ decision }] }, [key]);
}
