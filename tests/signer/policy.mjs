// The gateway's policy engine. Patterns run on JavaScript's own RegExp.

/** @import { JsonObject } from "./canonical.mjs" */
/** @typedef {"untyped" | "typed" | "strict"} Engine its three behaviours, oldest first */

const [FALSE, UNKNOWN, TRUE] = [0, 1, 2];
const { isArray } = Array;

/** @param {any} value */
const typeOf = (value) => (value === null ? "null" : isArray(value) ? "array" : typeof value);
/** @param {any} one @param {any} other */
const same = (one, other) => one === other && !["array", "object"].includes(typeOf(one));
/** @param {any} one @param {any[]} list */
const among = (one, list) => list.some((other) => same(one, other));
/** @param {string} type @param {any[]} values */
const are = (type, ...values) => values.every((value) => typeOf(value) === type);
/** @param {any} value */
const sizeOf = (value) => (["string", "array", "object"].includes(typeOf(value)) ? Object.keys(value).length : 0);

/** @type {Record<string, (fact: any, operand: any) => boolean>} */
export const OPERATORS = {
  eq: same,
  neq: (a, v) => !same(a, v),
  gt: (a, v) => are("number", a, v) && a > v,
  gte: (a, v) => are("number", a, v) && a >= v,
  lt: (a, v) => are("number", a, v) && a < v,
  lte: (a, v) => are("number", a, v) && a <= v,
  between: (a, v) => isArray(v) && v.length === 2 && are("number", a, ...v) && v[0] <= a && a <= v[1],
  in: (a, v) => isArray(v) && among(a, v),
  not_in: (a, v) => isArray(v) && !among(a, v),
  contains: (a, v) => isArray(a) && v !== undefined && among(v, a),
  not_contains: (a, v) => isArray(a) && v !== undefined && !among(v, a),
  contains_all: (a, v) => isArray(a) && isArray(v) && v.every((one) => among(one, a)),
  contains_any: (a, v) => isArray(a) && isArray(v) && v.some((one) => among(one, a)),
  starts_with: (a, v) => are("string", a, v) && a.startsWith(v),
  ends_with: (a, v) => are("string", a, v) && a.endsWith(v),
  matches: (a, v) => are("string", a, v) && new RegExp(v).test(a),
  exists: (a) => a !== null,
  is_not_null: (a) => a !== null,
  not_exists: (a) => a === null,
  is_null: (a) => a === null,
  is_true: (a) => a === true,
  is_false: (a) => a === false,
  length_eq: (a, v) => sizeOf(a) === v,
  length_gt: (a, v) => OPERATORS.gt(sizeOf(a), v),
  length_gte: (a, v) => OPERATORS.gte(sizeOf(a), v),
  length_lt: (a, v) => OPERATORS.lt(sizeOf(a), v),
  length_lte: (a, v) => OPERATORS.lte(sizeOf(a), v),
  type_is: (a, v) => typeOf(a) === v,
};

/** @param {JsonObject} condition @returns {JsonObject[]} */
const partsOf = (condition) => ("always" in condition ? [] : (condition.all ?? condition.any ?? []));

/** @param {JsonObject} condition @returns {string[]} */
const factsOf = (condition) => ("fact" in condition ? [condition.fact] : partsOf(condition).flatMap(factsOf));

/** @param {JsonObject} condition @param {JsonObject} signals @param {number} ifMissing @returns {number} */
function truthOf(condition, signals, ifMissing) {
  if ("fact" in condition) {
    if (!(condition.fact in signals)) return ifMissing;
    return OPERATORS[condition.operator](signals[condition.fact], condition.value) ? TRUE : FALSE;
  }
  const parts = partsOf(condition).map((part) => truthOf(part, signals, ifMissing));
  return "always" in condition || "all" in condition ? Math.min(TRUE, ...parts) : Math.max(FALSE, ...parts);
}

/**
 * @param {string} matchedRuleId
 * @param {string} reason
 * @param {string[]} [matchedPath] the ids of the rules that were tried
 * @returns {JsonObject} the members of a decision that refuses
 */
export function refusedBy(matchedRuleId, reason, matchedPath = []) {
  return { outcome: "REJECTED", matchedRuleId, reason, evaluatedRules: matchedPath.length, matchedPath };
}

/**
 * @param {JsonObject} policy
 * @param {JsonObject} signals
 * @param {JsonObject} request its `target` and `parameters`
 * @returns {JsonObject[]} the bound signals that differ from the request
 */
export function bindingViolations(policy, signals, { target, parameters }) {
  /** @param {any} value @param {string} name */
  const step = (value, name) => (value !== null && typeof value === "object" ? value[name] : undefined);
  return Object.entries(policy.boundSignals ?? {}).flatMap(([signalKey, intentPath]) => {
    const [signalValue, intentValue] = [signals[signalKey], intentPath.split(".").reduce(step, { target, parameters })];
    return same(signalValue, intentValue) ? [] : [{ signalKey, intentPath, signalValue, intentValue }];
  });
}

/**
 * @param {JsonObject} policy
 * @param {JsonObject} signals
 * @param {JsonObject} request its `target` and `parameters`
 * @param {Engine} [engine]
 * @returns {JsonObject} the members of a decision that the engine gives
 */
export function decide(policy, signals, request, engine = "strict") {
  if (bindingViolations(policy, signals, request).length > 0) {
    return refusedBy(
      "signal-intent-binding-violation",
      "Rejected: declared signal(s) do not match the executed intent.",
    );
  }
  const mistyped = Object.entries(policy.signalsSchema ?? {})
    .filter(([name, type]) => name in signals && !are(type, signals[name]))
    .map(([name, type]) => `${name} must be ${type}, got ${typeOf(signals[name])}`);
  if (mistyped.length > 0 && engine !== "untyped") {
    const reason = `Rejected: signal(s) do not have the type the policy declares (${mistyped.join(", ")}).`;
    return refusedBy("signal-type-violation", reason);
  }
  const path = [];
  for (const { id, condition, outcome } of policy.rules) {
    path.push(id);
    const truth = truthOf(condition, signals, engine === "strict" ? UNKNOWN : FALSE);
    if (truth === TRUE) {
      return { ...refusedBy(id, outcome.reason, path), ...(outcome.action === "approve" && { outcome: "APPROVED" }) };
    }
    if (truth === UNKNOWN) {
      const names = [...new Set(factsOf(condition))].filter((name) => !(name in signals)).sort();
      const reason = `Rejected: signal(s) the decision depends on were not sent (${names.join(", ")}).`;
      return refusedBy("missing-fact", reason, path);
    }
  }
  return refusedBy("none", "no_rule_matched", path);
}
