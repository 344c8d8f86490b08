// Decisions that follow from their policies, that do not, and that cannot be told.
import {
  buildApproval,
  buildRefusal,
  buildTrustRecord,
  linkExecution,
  POLICIES,
  sealApproval,
  sealRecord,
} from "../artifacts.mjs";
import { decidedRecord } from "../artifacts/decided.mjs";
import { hashOf, omit } from "../canonical.mjs";
import { generateKey } from "../keys.mjs";
import { decide, refusedBy } from "../policy.mjs";
import { Source } from "../source.mjs";
import { invalid, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */
/** @import { JsonObject } from "../canonical.mjs" */

const AGREES = valid({ silent: ["not made again"] });
const DIFFERS = invalid(["decision_mismatch"]);
/** @param {string} cause */
const notChecked = (cause) => valid({ mentions: ["not made again", cause] });
/** @param {Suite} suite @param {string} name @param {JsonObject} policy */
const supply = (suite, name, policy) => [
  { name: policy.policyId, version: policy.policyVersion, file: suite.file(`decisions/${name}.policy.json`, policy) },
];

/** @param {Suite} suite @param {Source} source */
function completeRecords(suite, source) {
  const { key } = suite;
  const policies = supply(suite, "refund", POLICIES.refund);
  const add = suite.group("decisions", { options: { policies } });
  add("allowed-by-its-policy", buildTrustRecord(source, [key], { amount: 5000 }), AGREES);
  const says = { ...DIFFERS, mentions: ['refuses by the rule "over-limit"'] };
  const lax = add("allowed-against-its-policy", buildTrustRecord(source, [key], { amount: 5000.5 }), says);
  add("allowed-against-its-policy-in-the-drop-in", lax, DIFFERS, { call: "trust_record" });
  add("allowed-against-a-policy-that-was-not-supplied", lax, valid(), { options: {} });
  const understated = buildTrustRecord(source, [key], { amount: 9000, signals: { amount: 90 } });
  add("allowed-on-a-signal-unlike-the-request", understated, { ...DIFFERS, mentions: ['signal "amount"'] });
  add("refused-by-its-policy", buildRefusal(source, key), AGREES);
  add("refused-for-a-bound-signal", buildRefusal(source, key, { declaredAmount: 74 }), AGREES);
  add("refused-after-the-rules-approved", buildRefusal(source, key, { amount: 74 }), AGREES);
  add("refused-under-another-policy", buildRefusal(source, key, { kind: "payout" }), notChecked("no supplied policy"));
  const once = buildTrustRecord(source, [key]);
  const [first] = once.executions;
  const again = linkExecution({ ...first, decision: { ...first.decision, signals: {} } }, key, first.chainHash);
  const twice = sealRecord({ ...once, executions: [first, again], receipts: [] }, [key]);
  add("decided-twice", twice, notChecked("different ones"));

  const caller = { approverId: "refund-agent", key: generateKey("own") };
  const ownApproval = buildTrustRecord(source, [key], { amount: 9000, approver: caller });
  const input = add("request-approved-by-its-caller", ownApproval, valid({ warnings: ["self_approved"] }));
  add("request-approved-by-its-caller-without-its-policy", input, valid({ warnings: ["self_approved"] }), {
    options: {},
  });
  const approval = buildApproval(source, key, POLICIES.refund);
  const own = sealApproval({ ...approval, approvedBy: approval.proposedBy }, key);
  const ofPolicy = add("policy-approved-by-its-proposer", own, invalid(["self_approved"]), { options: {} });
  add("policy-approved-by-its-proposer-in-the-drop-in", ofPolicy, valid(), { call: "policy_approval", options: {} });
}

/** @param {Suite} suite @param {Source} source */
function procedure(suite, source) {
  const [add, base] = [suite.group("decisions"), omit(POLICIES.refund, ["approvalSignals", "signalsSchema"])];
  const supplied = new Map();
  /**
   * @param {string} name
   * @param {JsonObject} changes members that replace the policy's
   * @param {JsonObject} decision
   * @param {JsonObject} expect
   * @param {JsonObject} [members] of the record, as `decidedRecord` takes them
   */
  const decided = (name, changes, decision, expect, members) => {
    const policy = { ...base, ...changes };
    const request = { parameters: { amount: decision.signals?.amount } };
    if (!supplied.has(hashOf(policy))) supplied.set(hashOf(policy), supply(suite, name, policy));
    const record = decidedRecord(source, suite.key, policy, { decision, request, ...members });
    add(name, record, expect, { options: { policies: supplied.get(hashOf(policy)) } });
  };
  const [small, large] = [{ amount: 10 }, { amount: 9000, managerApproved: false }];
  /** @type {JsonObject} */
  const approved = { ...decide(base, small, { parameters: small }), signals: small };
  const strict = { evaluationMethod: { id: "deterministic-rules", version: "2" } };

  decided("decision-of-an-older-gateway", {}, { outcome: "APPROVED", signals: small }, AGREES);
  decided("decision-with-no-outcome", {}, { signals: small }, notChecked("no outcome"));
  decided("decision-with-no-signals", {}, { outcome: "APPROVED" }, notChecked("no signals"));
  for (const wrong of [{ matchedRuleId: "other" }, { evaluatedRules: 2 }, { matchedPath: [] }, { reason: "Because" }]) {
    const [member] = Object.keys(wrong);
    decided(`decision-with-another-${member}`, {}, { ...approved, ...wrong }, { ...DIFFERS, mentions: [member] });
  }
  decided("decision-on-other-signals", {}, approved, DIFFERS, { declared: { ...small, extra: 1 } });
  const future = { evaluationMethod: { id: "deterministic-rules", version: "3" } };
  decided("decision-by-a-later-engine", {}, { ...approved, ...future }, notChecked("method"));

  const lacking = { outcome: "REJECTED", matchedRuleId: "over-limit", signals: { amount: 9000 } };
  decided("missing-fact-in-an-older-engine", {}, lacking, AGREES);
  decided("missing-fact-today", {}, { ...lacking, ...strict }, { ...DIFFERS, mentions: ['"missing-fact"'] });
  const typed = { signalsSchema: { note: "string" } };
  const mistyped = { ...approved, signals: { ...small, note: 1 } };
  decided("wrong-type-in-the-oldest-engine", typed, mistyped, AGREES);
  decided("wrong-type-since-assessments", typed, { ...mistyped, assessment: {} }, DIFFERS);

  /** @param {string} id @param {JsonObject} signals */
  const gate = (id, signals) => ({ ...refusedBy(id, "Rejected: at the gate."), signals });
  decided("refusal-outside-the-rules", {}, gate("authority-expired", small), notChecked("outside"));
  decided("refusal-for-a-binding-that-holds", {}, gate("signal-intent-binding-violation", small), DIFFERS);
  const ofNull = gate("signal-intent-binding-violation", { amount: null });
  decided("refusal-for-a-binding-of-nulls", {}, ofNull, notChecked("too large"));
  decided("refusal-after-rules-that-refuse", {}, gate("signal-state-verification-violation", large), DIFFERS);
  const lost = { ...approved, outcome: "REJECTED", reason: "approval already used: a1" };
  decided("refusal-of-a-lost-race", {}, lost, AGREES);
  decided("refusal-of-what-the-rules-approve", {}, { ...lost, reason: approved.reason }, DIFFERS);
  decided("null-that-may-have-overflowed", {}, { ...approved, signals: { amount: null } }, notChecked("too large"));

  const sourcing = { signalSources: { managerApproved: { source: "hr", claim: "approved", subject: "target" } } };
  const allowed = { outcome: "APPROVED", signals: { amount: 9000 }, ...strict };
  /** @param {string} status */
  const assessed = (status) => ({
    ...allowed,
    assessment: { businessValidation: { status, signals: [{ signalKey: "managerApproved", observedValue: true }] } },
  });
  const trusted = { ...allowed, trustedValues: { managerApproved: true } };
  decided("sourced-value-in-the-assessment", sourcing, assessed("VALID"), AGREES);
  decided("sourced-value-that-was-not-valid", sourcing, assessed("INVALID"), DIFFERS);
  decided("sourced-value-among-the-trusted", sourcing, trusted, AGREES);
  decided("sourced-value-that-the-policy-has-no-source-for", {}, trusted, DIFFERS);
  const conditions = [{ signalKey: "managerApproved", value: true }];
  decided("sourced-value-in-the-authorization", sourcing, allowed, AGREES, { conditions });

  /** @param {JsonObject} condition */
  const only = (condition) => ({ rules: [{ ...base.rules[0], condition }] });
  /** @param {string} value */
  const matching = (value) => only({ fact: "note", operator: "matches", value });
  /** @param {string} note */
  const noted = (note) => ({ ...approved, signals: { note } });
  decided("pattern-that-would-backtrack-for-ever", matching("^(a+)+$"), noted(`${"a".repeat(60)}!`), DIFFERS);
  decided("pattern-past-the-bound", matching("(?=.*x)"), noted("a".repeat(3000)), notChecked("too much work"));
  decided("pattern-with-a-backreference", matching("(a)\\1"), noted("b"), notChecked("pattern"));
  decided("operator-that-is-unknown", only({ fact: "note", operator: "near" }), noted(""), notChecked("operator"));
  const inherited = only({ fact: "toString", operator: "exists" });
  decided("fact-that-every-object-has", inherited, noted(""), notChecked("inherits"));
  const foreign = { rules: [{ id: "any", when: {}, outcome: "APPROVED" }] };
  decided("policy-in-another-language", foreign, approved, notChecked("language"));
}

/** @param {Suite} suite */
export function decisionCases(suite) {
  const source = new Source("decisions");
  completeRecords(suite, source);
  procedure(suite, source);
}
