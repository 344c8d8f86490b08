// A gateway's database over time, and what an export of one period of it holds.
import { buildApproval } from "./artifacts/approvals.mjs";
import { callerEvent, chainEvents, executionEvents, linkEvent } from "./artifacts/events.mjs";
import {
  authorize,
  buildIntent,
  buildRefusal,
  finalizedStatus,
  policyOf,
  signAuthorization,
} from "./artifacts/request.mjs";
import { execute, sealRecord } from "./artifacts/trust-record.mjs";
import { later, Source } from "./source.mjs";

/** @import { JsonObject } from "./canonical.mjs" */
/** @import { Key } from "./keys.mjs" */
/** @typedef {"trust-records" | "intents" | "refusals" | "caller-events" | "execution-events" | "approvals"} Trail */
/**
 * @typedef {object} Row
 * @property {Trail} trail
 * @property {string} at when it was written
 * @property {JsonObject} item
 * @property {number} [step] the index of the step that wrote it
 * @property {{at: string, status: JsonObject}[]} [statuses] an intent's, oldest first
 */
/**
 * @typedef {object} Step
 * @property {string} at when the request arrives
 * @property {"FINALIZED" | "ERRORED" | "RESOLVED" | "refused"} [ends]
 * @property {string} [callerId]
 * @property {import("./artifacts/request.mjs").Request} [request] what is asked for, if not any refund
 * @property {JsonObject} [payload] members that replace those of its authorization
 */

/**
 * @param {JsonObject} intent
 * @param {Step["ends"]} ends
 * @param {JsonObject} record what it leaves if it is finalized
 * @returns {{end: {occurredAt: string, reason?: string}, statuses: NonNullable<Row["statuses"]>}}
 */
function outcome(intent, ends, record) {
  const statuses = [{ at: intent.createdAt, status: /** @type {JsonObject} */ ({ state: "PREPARED" }) }];
  if (ends === "FINALIZED") {
    const status = finalizedStatus(record);
    const { releasedAt, finalizedAt } = status;
    statuses.push({ at: releasedAt, status: { state: "RELEASED", releasedAt } }, { at: finalizedAt, status });
    return { end: { occurredAt: releasedAt }, statuses };
  }
  const end = { occurredAt: later(intent.createdAt, 30_000), reason: "No answer within 30 s" };
  const errored = { state: "ERRORED", failureReason: end.reason };
  statuses.push({ at: end.occurredAt, status: errored });
  if (ends === "RESOLVED") {
    const resolvedAt = later(end.occurredAt, 7_200_000);
    const statement = {
      resolution: "NOT_EXECUTED",
      resolutionNote: "No such transfer.",
      resolvedBy: "payments-on-call",
    };
    statuses.push({ at: resolvedAt, status: { ...errored, state: "RESOLVED", resolvedAt, ...statement } });
  }
  return { end, statuses };
}

/**
 * @param {Source} source
 * @param {Key} key
 * @param {JsonObject} approval
 * @param {Step} step
 * @returns {Row[]} all that the request leaves, but for the caller's event
 */
function serve(source, key, approval, { ends = "FINALIZED", request, payload }) {
  if (ends === "refused") {
    const refusal = buildRefusal(source, key, { ...request, approval });
    return [{ trail: "refusals", at: refusal.createdAt, item: refusal }];
  }
  const authorized = authorize(source, key, { ...request, approval });
  authorized.authorization = signAuthorization({ ...authorized.authorization.payload, ...payload }, key);
  const intent = buildIntent(source, key, authorized);
  const record = sealRecord(execute(source, key, authorized), [key]);
  const { end, statuses } = outcome(intent, ends, record);
  /** @type {Row[]} */
  const rows = [{ trail: "intents", at: intent.createdAt, item: intent, statuses }];
  for (const link of chainEvents(executionEvents(source, intent, end), key)) {
    rows.push({ trail: "execution-events", at: link.event.occurredAt, item: link });
  }
  if (ends === "FINALIZED") rows.push({ trail: "trust-records", at: record.createdAt, item: record });
  return rows;
}

/**
 * @param {string | number} seed
 * @param {(time: string) => Key} keyAt
 * @param {Step[]} steps in order of time
 * @returns {Row[]}
 */
export function buildHistory(seed, keyAt, steps) {
  const opening = later(steps[0].at, -86_400_000);
  const approving = new Source(`${seed}`, opening);
  const policies = new Set(steps.map((step) => policyOf(step.request)));
  const approvals = new Map([...policies].map((policy) => [policy, buildApproval(approving, keyAt(opening), policy)]));
  /** @type {Row[]} */
  const rows = [...approvals.values()].map((item) => ({ trail: "approvals", at: item.approvedAt, item }));
  const heads = new Map();
  steps.forEach((step, index) => {
    const { at, callerId = "refund-agent" } = step;
    const source = new Source(`${seed}/${index}`, at);
    const event = { ...callerEvent(source, "authenticated", { callerId }), occurredAt: at };
    heads.set(callerId, linkEvent(event, keyAt(at), heads.get(callerId)));
    rows.push({ trail: "caller-events", at, item: heads.get(callerId), step: index });
    const approval = /** @type {JsonObject} */ (approvals.get(policyOf(step.request)));
    rows.push(...serve(source, keyAt(at), approval, step).map((row) => ({ ...row, step: index })));
  });
  return rows;
}

/**
 * What a period holds when it is exported at its end: its own rows, all approvals, and each intent that is open or
 * changed in it.
 * @param {Row[]} rows
 * @param {string} [since]
 * @param {string} [until] the first time after the period
 * @returns {Row[]} with each intent as `{intent, status}`
 */
export function exportPeriod(rows, since = "0", until = "9") {
  return rows.flatMap((row) => {
    if (row.at >= until) return [];
    const current = row.statuses?.findLast(({ at }) => at < until);
    if (!current) return row.at >= since || row.trail === "approvals" ? [row] : [];
    const isClosed = ["FINALIZED", "RESOLVED"].includes(current.status.state);
    return isClosed && current.at < since ? [] : [{ ...row, item: { intent: row.item, status: current.status } }];
  });
}

/**
 * @param {Row[]} exported
 * @returns {Record<string, string>} a file of JSON Lines for each trail that has rows
 */
export function filesOf(exported) {
  /** @type {Record<string, string>} */
  const files = {};
  for (const { trail, item } of exported) {
    files[`${trail}.jsonl`] = `${files[`${trail}.jsonl`] ?? ""}${JSON.stringify(item)}\n`;
  }
  return files;
}
