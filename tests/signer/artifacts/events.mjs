// Caller and execution audit events, and their chains.
import { hashOf, pick } from "../canonical.mjs";
import { signatureObject } from "../keys.mjs";
import { later } from "../source.mjs";

/** @import { JsonObject } from "../canonical.mjs" */
/** @import { Key } from "../keys.mjs" */
/** @import { Source } from "../source.mjs" */

/**
 * @param {Source} source
 * @param {string} type what follows `caller.`
 * @param {JsonObject} [members]
 * @returns {JsonObject} an event, not yet signed
 */
export function callerEvent(source, type, members) {
  return { type: `caller.${type}`, occurredAt: source.tick(), route: "/execute", ...members };
}

/**
 * @param {Source} source
 * @param {JsonObject} intent
 * @param {{occurredAt: string, reason?: string}} [end] how the session ended; a reason makes it a rejection
 * @returns {JsonObject[]} the events of the intent's session, not yet signed; two layers each log the outcome
 */
export function executionEvents(source, intent, end) {
  const session = {
    connectorId: "payments-http",
    sessionId: source.id(),
    ...pick(intent, ["authorizationId", "action"]),
  };
  const gateway = { ...session, gatewayId: "gateway.shop.example", credentialId: "payments-api" };
  const named = { ...session, ...pick(intent, ["businessTransactionId"]) };
  const created = { type: "session.created", occurredAt: later(intent.createdAt, 1), ...named };
  if (!end) return [created];
  const outcome = { type: end.reason ? "execution.rejected" : "execution.completed", ...end };
  return [created, { ...outcome, ...gateway }, { ...outcome, ...named }];
}

/**
 * @param {JsonObject} event
 * @param {Key} key
 * @returns {JsonObject} `{event, signature}`
 */
export function signEvent(event, key) {
  return { event, signature: signatureObject(event, key, event.occurredAt) };
}

/**
 * @param {JsonObject} event
 * @param {Key} key
 * @param {JsonObject} [previous] the link before it, if any
 * @returns {JsonObject} a link: `{event, signature, chainHash, previousChainHash, chainPosition}`
 */
export function linkEvent(event, key, previous) {
  const place = { previousChainHash: previous?.chainHash ?? null, chainPosition: (previous?.chainPosition ?? 0) + 1 };
  const { event: content, signature } = signEvent({ ...event, ...place }, key);
  return { event, signature, chainHash: hashOf(content), ...place };
}

/**
 * @param {JsonObject[]} events oldest first
 * @param {Key} key
 * @returns {JsonObject[]} each linked into the chain of its authorization or caller; with neither, only signed
 */
export function chainEvents(events, key) {
  const heads = new Map();
  return events.map((event) => {
    const chain = event.authorizationId ?? event.callerId;
    if (chain === undefined) return signEvent(event, key);
    heads.set(chain, linkEvent(event, key, heads.get(chain)));
    return heads.get(chain);
  });
}

/**
 * @param {JsonObject} link
 * @returns {JsonObject} `{event, signature}`, with the chain members inside the event as they were signed
 */
export function flattenLink({ event, signature, previousChainHash, chainPosition }) {
  return { event: { ...event, previousChainHash, chainPosition }, signature };
}
