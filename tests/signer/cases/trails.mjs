// Refusals, audit events and policy approvals, each judged alone.
import {
  approvalLog,
  authorize,
  buildApproval,
  buildIntent,
  buildRefusal,
  callerEvent,
  chainEvents,
  executionEvents,
  flattenLink,
  POLICIES,
  sealRefusal,
  signEvent,
} from "../artifacts.mjs";
import { hashOf, omit } from "../canonical.mjs";
import { committing } from "../keys.mjs";
import { edited } from "../output.mjs";
import { Source } from "../source.mjs";
import { ALTERED, FORGED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */

const ANY_KIND = { call: "verify" };
const OTHER_KIND = unverifiable(["unknown_format"]);
const OUTSIDE_WINDOW = invalid(["key_outside_window"]);

/** @param {Suite} suite @param {string} keys a trust file whose key has expired */
function refusals(suite, keys) {
  const [add, source] = [suite.group("trails", { call: "refusal_record" }), new Source("refusals")];
  const refusal = buildRefusal(source, suite.key);
  const report = { kind: "refusal_record", id: refusal.refusalRecordId, hashValid: true };
  const input = add("refusal", refusal, valid({ report, covered: ["/decision", "/policyContentHash"] }));
  const older = omit(refusal, ["policyContentHash", "submittedBy"]);
  add("refusal-from-before-policy-hashes", sealRefusal(older, suite.key), valid());
  add("refusal-policy-hash-removed", omit(refusal, ["policyContentHash"]), invalid(ALTERED));
  add(
    "refusal-reason-changed",
    edited(refusal, (copy) => (copy.decision.reason = "Timed out")),
    invalid(ALTERED),
  );
  const bound = buildRefusal(source, suite.key, { declaredAmount: 740 });
  bound.bindingViolations.push({ signalKey: "currency", intentPath: "parameters.unit", signalValue: null });
  add("refusal-with-binding-violations", sealRefusal(bound, suite.key), valid({ covered: ["/bindingViolations"] }));
  const large = edited(refusal, (copy) => (copy.evaluatedIntent.parameters.note = "again ".repeat(600)));
  add("refusal-signed-through-its-commitment", sealRefusal(large, committing(suite.key)), valid());
  add("refusal-outside-the-key-window", input, OUTSIDE_WINDOW, { keys });
  add("intent-given-as-a-refusal", "intents/intent.json", OTHER_KIND);
}

/** @param {Suite} suite @param {string} keys */
function events(suite, keys) {
  const { key } = suite;
  const [add, source] = [suite.group("trails", { call: "audit_event" }), new Source("events")];
  const rejected = signEvent(callerEvent(source, "rejected", { reason: "Unknown API key" }), key);
  const input = add("event-unchained", rejected, valid({ report: { kind: "audit_event", hashValid: true } }));
  add("event-member-added", { ...rejected, event: { ...rejected.event, callerId: "refund-agent" } }, FORGED);
  add("event-of-an-unknown-type", signEvent(callerEvent(source, "throttled", { retryAfter: 30 }), key), valid());
  add("event-outside-the-key-window", input, OUTSIDE_WINDOW, { keys });
  add("event-without-signature", { ...rejected, signature: null }, unverifiable(["unsigned"]), ANY_KIND);

  const seen = [1, 2].map(() => callerEvent(source, "authenticated", { callerId: "refund-agent" }));
  const [first, second] = chainEvents(seen, key);
  add("event-with-its-chain-members-inside", flattenLink(second), valid());
  add("event-first-of-its-chain", first, valid(), ANY_KIND);
  add("event-later-in-its-chain", second, valid({ covered: ["/event", "/chainPosition"] }), ANY_KIND);
  add("event-moved-in-its-chain", { ...second, chainPosition: 3 }, invalid(ALTERED), ANY_KIND);
  add("event-with-a-wrong-chain-hash", { ...second, chainHash: first.chainHash }, invalid(["hash_mismatch"]), ANY_KIND);
  add("event-with-its-chain-members-removed", { event: second.event, signature: second.signature }, FORGED);

  const authorized = authorize(source, key);
  const [session] = chainEvents(executionEvents(source, buildIntent(source, key, authorized)), key);
  add("execution-event", flattenLink(session), valid({ report: { kind: "audit_event" } }));
  const malformed = unverifiable(["malformed_record"]);
  add("authorization-passed-off-as-an-event", signEvent(authorized.authorization.payload, key), malformed, ANY_KIND);
  add("event-with-neither-route-nor-connector", signEvent(omit(rejected.event, ["route"]), key), malformed, ANY_KIND);
  add("refusal-given-as-an-event", "trails/refusal.json", OTHER_KIND);
}

/** @param {Suite} suite @param {string} keys */
function approvals(suite, keys) {
  const [add, source] = [suite.group("trails", { call: "policy_approval" }), new Source("approvals")];
  const first = buildApproval(source, suite.key, POLICIES.refund);
  const second = buildApproval(source, suite.key, POLICIES.refund, first);
  const report = { kind: "policy_approval", id: first.policyChangeApprovalRecordId, hashValid: true };
  const input = add("approval", first, valid({ report }));
  add("approval-with-a-predecessor", second, valid({ covered: ["/previousRecordHash", "/contentHashBefore"] }));
  add("approval-approver-changed", { ...first, approvedBy: first.proposedBy }, FORGED);
  add("approval-link-removed", omit(second, ["previousRecordHash"]), FORGED);
  add("approval-outside-the-key-window", input, OUTSIDE_WINDOW, { keys });
  const [, line] = approvalLog([first, second]);
  const logged = add(
    "approval-log-line",
    line,
    valid({ report: { kind: "policy_approval" }, unsigned: ["/seq"] }),
    ANY_KIND,
  );
  add(
    "approval-log-line-with-a-wrong-hash",
    { ...line, entryHash: hashOf(second) },
    invalid(["hash_mismatch"]),
    ANY_KIND,
  );
  add("log-line-given-as-an-approval", logged, OTHER_KIND);
}

/** @param {Suite} suite */
export function trailCases(suite) {
  for (const addCases of [refusals, events, approvals]) addCases(suite, "keys/trust-window-ends-at-creation.json");
}
