// Everything that a gateway writes while it serves a series of requests.
import { later } from "../source.mjs";
import { buildApproval } from "./approvals.mjs";
import { callerEvent, chainEvents, executionEvents } from "./events.mjs";
import { authorize, buildIntent, buildPolicy, buildRefusal, finalizedStatus, POLICIES } from "./request.mjs";
import { execute, sealRecord, withReceipt } from "./trust-record.mjs";

/** @import { JsonObject } from "../canonical.mjs" */
/** @import { Key } from "../keys.mjs" */
/** @import { Source } from "../source.mjs" */
/** @typedef {"FINALIZED" | "PREPARED" | "RELEASED" | "ERRORED" | "RESOLVED" | "refused" | "unauthenticated"} Ending */
/** @typedef {import("./request.mjs").Request & {ends?: Ending, declaredAmount?: number}} Step */
/**
 * @typedef {object} Day
 * @property {JsonObject[]} approvals
 * @property {JsonObject[]} records
 * @property {JsonObject[]} intents each as `{intent, status}`
 * @property {JsonObject[]} refusals
 * @property {JsonObject[]} callerEvents signed, and linked where they have a caller
 * @property {JsonObject[]} executionEvents signed and linked
 */

/**
 * @param {Source} source
 * @param {Ending} state any state of an intent that left no Trust Record
 * @returns {{status: JsonObject, end?: {occurredAt: string, reason?: string}}}
 */
function unfinished(source, state) {
  if (state === "PREPARED") return { status: { state } };
  if (state === "RELEASED") {
    const occurredAt = source.tick(400);
    return { status: { state, releasedAt: occurredAt }, end: { occurredAt } };
  }
  const end = { occurredAt: source.tick(30_000), reason: "payments.shop.example did not answer within 30 s" };
  const resolution = state === "RESOLVED" && {
    resolution: "NOT_EXECUTED",
    resolutionNote: "The payment provider's ledger shows no such transfer.",
    resolvedAt: later(end.occurredAt, 1_500_000),
    resolvedBy: "payments-on-call",
  };
  return { status: { state, failureReason: end.reason, ...resolution }, end };
}

/**
 * @param {Source} source
 * @param {Key} key
 * @param {Step[]} steps
 * @returns {Day}
 */
export function buildDay(source, key, steps) {
  const { refund, payout } = POLICIES;
  const draft = buildApproval(source, key, buildPolicy(refund.policyId, refund.policyVersion, 2000));
  const inForce = { refund: buildApproval(source, key, refund, draft), payout: buildApproval(source, key, payout) };
  const approvals = [draft, inForce.refund, inForce.payout];
  /** @type {Day} */
  const day = { approvals, records: [], intents: [], refusals: [], callerEvents: [], executionEvents: [] };

  for (const { ends = "FINALIZED", kind = "refund", ...details } of steps) {
    source.tick(source.integer(600_000, 3_600_000));
    if (ends === "unauthenticated") {
      day.callerEvents.push(callerEvent(source, "rejected", { reason: "Unknown API key" }));
      continue;
    }
    const callerId = `${kind}-agent`;
    day.callerEvents.push(
      callerEvent(source, "authenticated", { callerId }),
      callerEvent(source, "capability_granted", { callerId, capability: `payments.${kind}` }),
    );
    const request = { kind, approval: inForce[kind], ...details };
    if (ends === "refused") {
      day.refusals.push(buildRefusal(source, key, request));
      continue;
    }
    const authorized = authorize(source, key, request);
    const intent = buildIntent(source, key, authorized);
    const record =
      ends === "FINALIZED" && withReceipt(source, [key], sealRecord(execute(source, key, authorized), [key]));
    if (record) day.records.push(record);
    const { status, end } = record
      ? { status: finalizedStatus(record), end: { occurredAt: record.executions[0].completedAt } }
      : unfinished(source, ends);
    day.intents.push({ intent, status });
    day.executionEvents.push(...executionEvents(source, intent, end));
  }
  return {
    ...day,
    callerEvents: chainEvents(day.callerEvents, key),
    executionEvents: chainEvents(day.executionEvents, key),
  };
}
