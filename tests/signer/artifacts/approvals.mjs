// Policy change approval records, and the public log of them.
import { hashOf, omit } from "../canonical.mjs";
import { signatureObject } from "../keys.mjs";

/** @import { JsonObject } from "../canonical.mjs" */
/** @import { Key } from "../keys.mjs" */

/**
 * @param {JsonObject} approval its signed members; an earlier signature is replaced
 * @param {Key} key
 * @returns {JsonObject}
 */
export function sealApproval(approval, key) {
  const view = omit(approval, ["signature"]);
  return { ...view, signature: signatureObject(view, key, view.approvedAt) };
}

/**
 * @param {import("../source.mjs").Source} source
 * @param {Key} key
 * @param {JsonObject} policy the document being approved
 * @param {JsonObject} [previous] the last approval of the same name and version
 * @returns {JsonObject}
 */
export function buildApproval(source, key, policy, previous) {
  const approval = {
    policyChangeApprovalRecordId: source.id(),
    pendingPolicyChangeId: source.id(),
    policyName: policy.policyId,
    policyVersion: policy.policyVersion,
    proposedBy: "policy-author",
    approvedBy: "risk-reviewer",
    proposedAt: source.tick(source.integer(60_000, 300_000)),
    approvedAt: source.tick(source.integer(60_000, 300_000)),
    contentHashAfter: hashOf(policy),
    ...(previous && { contentHashBefore: previous.contentHashAfter, previousRecordHash: hashOf(previous) }),
  };
  return sealApproval(approval, key);
}

/**
 * @param {JsonObject} record
 * @param {JsonObject} [previous] the line before it
 * @returns {JsonObject} a line of the approval log
 */
export function logLine(record, previous) {
  const entry = { seq: (previous?.seq ?? 0) + 1, prevEntryHash: previous?.entryHash ?? null, record };
  return { ...entry, entryHash: hashOf(entry) };
}

/**
 * @param {JsonObject[]} approvals
 * @returns {JsonObject[]} the lines of the approval log
 */
export function approvalLog(approvals) {
  /** @type {JsonObject[]} */
  const lines = [];
  for (const approval of approvals) lines.push(logLine(approval, lines.at(-1)));
  return lines;
}
