// Holds the core's policy engine and the reference signer's to each other, on seeded random policies and signals.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as signer from "../signer/artifacts.mjs";
import { decidedRecord } from "../signer/artifacts/decided.mjs";
import { jsonLines } from "../signer/output.mjs";
import { decide, OPERATORS } from "../signer/policy.mjs";
import { Source } from "../signer/source.mjs";
import { codesOf, key, scratch } from "./support.mjs";

const source = new Source(process.env.DECISIONS_SEED ?? "decisions");
const oneOf = (list) => list[source.integer(0, list.length - 1)];
const upTo = (most, make) => Array.from({ length: source.integer(0, most) }, make);
const chance = (percent) => source.integer(1, 100) <= percent;
const someOf = (names, percent, make) =>
  Object.fromEntries(names.filter(() => chance(percent)).map((n) => [n, make()]));

const FACTS = ["a", "b", "a.b", "7", "😀", "～"];
const SCALARS = [null, true, false, -1, 0, 1, 2, 2.5, "", "1", "a", "ab", "😀", "\ud83d", "\ude00", "string", "array"];
const PATHS = ["target", "action", "parameters.a", "parameters.a.0", "parameters.a.length", "parameters.a.a"];
const METHODS = {
  strict: { evaluationMethod: { id: "deterministic-rules", version: "2" } },
  typed: { assessment: {} },
};

function anyValue() {
  if (chance(65)) return oneOf(SCALARS);
  return chance(85) ? upTo(3, () => (chance(90) ? oneOf(SCALARS) : [])) : someOf(["a", "0"], 50, anyValue);
}

function anyCondition(depth = 0) {
  const parts = () => upTo(3, () => anyCondition(depth + 1));
  if (depth < 2 && chance(35)) return someOf(["all", "any"], 60, parts);
  if (chance(4)) return { always: false, any: parts() };
  return { fact: oneOf(FACTS), operator: oneOf(Object.keys(OPERATORS)), ...someOf(["value"], 95, anyValue) };
}

const ruleOf = (condition, index, action) => ({ id: `r${index}`, condition, outcome: { action, reason: `${index}` } });

function anyPolicy() {
  const conditions = [anyCondition(), ...upTo(3, () => anyCondition())];
  return {
    rules: conditions.map((it, index) =>
      ruleOf(it, index, oneOf(["approve", "approve", "reject", "require_override"])),
    ),
    signalsSchema: someOf(FACTS, 4, () => oneOf(["boolean", "number", "string"])),
    boundSignals: someOf(FACTS, 3, () => oneOf(PATHS)),
  };
}

/** What the command makes of each `{policy, decision, request}`. */
function reperform(decided) {
  const rows = [...new Set(decided.map(({ policy }) => policy))].map((content_json, index) => ({
    policy_name: "p",
    policy_version: `${index}`,
    content_json,
  }));
  const records = decided.map(({ policy, ...rest }) => decidedRecord(source, key, policy, rest));
  const { json } = scratch({ "policies.jsonl": jsonLines(rows), "records.jsonl": jsonLines(records) });
  const { printed, stderr } = json("verify records.jsonl --policies policies.jsonl");
  assert.equal(printed.length, decided.length, stderr);
  return printed.map((report) => {
    if (!report.valid) return codesOf(report).join();
    return report.findings.some(({ message }) => message.includes("not made again")) ? "not_checked" : "agree";
  });
}

const describe = (decided) => JSON.stringify(decided);

test("every honest decision agrees, and none does with its outcome reversed", () => {
  const honest = Array.from({ length: 400 }, anyPolicy).flatMap((policy) =>
    ["strict", "strict", "typed", "untyped"].map((engine) => {
      const signals = someOf(FACTS, 85, anyValue);
      const request = { action: "a", target: signals.a, parameters: someOf(["a"], 80, anyValue) };
      const decision = { ...decide(policy, signals, request, engine), signals, ...METHODS[engine] };
      return { policy, request, decision };
    }),
  );
  reperform(honest).forEach((result, index) => assert.equal(result, "agree", describe(honest[index])));
  const cited = new Set(honest.map(({ decision }) => decision.matchedRuleId));
  assert.equal(cited.size, 8, "four rules, and the engine's four refusals");

  const reversed = honest
    .filter(({ decision }) => decision.evaluationMethod)
    .map(({ decision: { outcome, signals }, ...rest }) => ({
      ...rest,
      decision: { outcome: outcome === "APPROVED" ? "REJECTED" : "APPROVED", signals, ...METHODS.strict },
    }));
  reperform(reversed).forEach((result, index) => {
    const mayHaveOverflowed = Object.values(reversed[index].decision.signals).flat().includes(null);
    if (result !== "not_checked" || !mayHaveOverflowed) {
      assert.equal(result, "decision_mismatch", describe(reversed[index]));
    }
  });
});

/** One decision for each fact, by a policy that approves if the condition holds of it. */
function decisionsOn(condition, facts) {
  const policy = { rules: [ruleOf({ fact: "a", ...condition }, 0, "approve")] };
  const request = { parameters: {} };
  return facts.map((a) => ({ policy, request, decision: { ...decide(policy, { a }, request), signals: { a } } }));
}

test("every operator agrees on every type of fact and operand", () => {
  const values = [null, true, 1, 2, "", "a", "string", [], [1], [1, 2], ["a", null], { a: 1 }];
  const conditions = Object.keys(OPERATORS).flatMap((operator) =>
    [undefined, ...values].map((value) => ({ operator, value })),
  );
  const decided = conditions.flatMap((condition) => decisionsOn(condition, values));
  reperform(decided).forEach((result, index) => assert.equal(result, "agree", describe(decided[index])));
});

const UNITS = [..."aab-_1 \n\r\b\u0085\u00a0\u2028\ufeffé}]", "\ud83d", "\ude00", "😀"];
const CLASSES = String.raw`\d \D \w \W \s \S \n \- \. \x61 \ud83d`.split(" ");
const anyText = () => upTo(5, () => oneOf(UNITS)).join("");

function anyPattern(depth = 0) {
  const inClass = () => oneOf([...CLASSES, "a", "a-c", "0-z", "\\b", "\\d-a", "é", "😀"]);
  const group = (opening) => `(${opening}${anyPattern(depth + 1)})`;
  const atoms = [
    () => oneOf([..."aab.-}]", "😀"]),
    () => oneOf(CLASSES),
    () => `[${oneOf(["", "^"])}${upTo(3, inClass).join("")}${oneOf(["", "-"])}]`,
    ...(depth < 2 ? [() => group(oneOf(["", "?:"]))] : []),
  ];
  const term = () => {
    if (chance(20)) return oneOf(["^", "$", "\\b", "\\B"]);
    if (depth < 2 && chance(10)) return group(oneOf(["?=", "?!", "?<=", "?<!"]));
    return oneOf(atoms)() + (chance(40) ? oneOf(["*", "+", "?", "{2}", "{0,2}", "{1,}"]) + oneOf(["", "?"]) : "");
  };
  return [term(), ...upTo(3, term)].join("") + (chance(20) ? `|${anyPattern(depth + 1)}` : "");
}

test("a pattern means what it means in JavaScript", () => {
  const patterns = Array.from({ length: 300 }, () => (chance(30) ? `^(?:${anyPattern()})$` : anyPattern()));
  const decided = patterns.flatMap((value) => decisionsOn({ operator: "matches", value }, upTo(12, anyText)));
  reperform(decided).forEach((result, index) => assert.equal(result, "agree", describe(decided[index])));
});

test("any other text is declined as a pattern, or means the same too", () => {
  const pieces = [..."a1c,-^$|*+?(){}[]\\\\<=!:kpux", "{1}", "(?", "\\1"];
  const decided = Array.from({ length: 600 }, () => upTo(6, () => oneOf(pieces)).join("")).flatMap((value) => {
    const condition = { operator: "matches", value };
    try {
      return decisionsOn(condition, [value, "a", "a1c,-"]);
    } catch {
      return decisionsOn(condition, [0]).map((it) => ({ ...it, isNoPattern: true }));
    }
  });
  reperform(decided).forEach((result, index) => {
    if (result !== "not_checked") assert.deepEqual([result, decided[index].isNoPattern], ["agree", undefined]);
  });
});

test("a decision does not agree on signals that its transaction lacks", () => {
  const policy = { rules: [ruleOf({ always: true }, 0, "approve")] };
  const decided = [{ managerApproved: true }, {}].map((signals) => {
    const decision = { outcome: "APPROVED", signals };
    const record = decidedRecord(source, key, policy, { decision, request: { parameters: {} } });
    delete record.transaction.signals;
    return signer.sealRecord(record, [key]);
  });
  const { json } = scratch({ "policies/p/1/policy.json": JSON.stringify(policy), "all.jsonl": jsonLines(decided) });
  const { printed } = json("verify all.jsonl --policies policies");
  assert.deepEqual(
    printed.map(({ valid }) => valid),
    [false, true],
  );
  assert.ok(codesOf(printed[0]).includes("decision_mismatch"));
});

test("leaving a policy out does not clear what it showed", () => {
  const policy = signer.POLICIES.refund;
  const signals = { amount: 1 };
  const decision = { outcome: "REJECTED", signals };
  const caller = { approverId: "refund-agent", key };
  const approval = signer.buildApproval(source, key, policy);
  for (const [item, code] of [
    [signer.buildTrustRecord(source, [key], { approval, amount: 9000 }), "decision_mismatch"],
    [decidedRecord(source, key, policy, { decision, request: { parameters: signals } }), "decision_mismatch"],
    [signer.buildTrustRecord(source, [key], { approval, amount: 9000, approver: caller }), "self_approved"],
  ]) {
    const { json } = scratch({
      "items.jsonl": jsonLines([item, approval]),
      "policies/shop-refund/1.2.0/policy.json": JSON.stringify(policy),
    });
    const first = json("audit items.jsonl --policies policies --fail-on self_approved --save-state state");
    const second = json("audit items.jsonl --fail-on self_approved --state state");
    for (const { status, printed } of [first, second]) {
      assert.deepEqual([status, printed[0].faults.map((fault) => fault.code)], [1, [code]]);
    }
  }
});

test("an audit counts each decision once, and a self-approved policy is one fault", () => {
  const approval = signer.buildApproval(source, key, signer.POLICIES.refund);
  const own = signer.sealApproval({ ...approval, approvedBy: approval.proposedBy }, key);
  const records = [{ amount: 1 }, { amount: 9000 }].map((it) =>
    signer.buildTrustRecord(source, [key], { ...it, approval: own }),
  );
  const refusals = ["refund", "payout"].map((kind) => signer.buildRefusal(source, key, { kind }));
  const { json } = scratch({
    "items.jsonl": jsonLines([own, ...records, ...refusals, ...records, ...refusals]),
    "policies/shop-refund/1.2.0/policy.json": JSON.stringify(signer.POLICIES.refund),
  });
  const [report] = json("audit items.jsonl --policies policies").printed;
  assert.deepEqual(report.decisions, { agree: 2, differ: 1, notChecked: 1 });
  assert.deepEqual(report.faults.map(({ code }) => code).sort(), ["decision_mismatch", "self_approved"]);
});
