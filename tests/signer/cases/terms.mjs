// The terms of approvals and authorizations inside a Trust Record, and inner signatures whose key may be absent.
import {
  authorize,
  buildTrustRecord,
  execute,
  linkExecution,
  POLICIES,
  sealRecord,
  signAuthorization,
  withReceipt,
} from "../artifacts.mjs";
import { hashOf, omit } from "../canonical.mjs";
import { generateKey } from "../keys.mjs";
import { edited } from "../output.mjs";
import { later, Source } from "../source.mjs";
import { BAD_OPTION, FORGED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */
/** @import { JsonObject } from "../canonical.mjs" */

const MISMATCH = invalid(["approval_mismatch"]);
/** @param {string} code */
const warns = (code) => valid({ warnings: [code] });
/** @param {string} comparator @param {unknown} value @param {string} [field] */
const scope = (comparator, value, field = "value") => ({ scope: { field, comparator, value } });

/** @param {Suite} suite @param {Source} source */
function approvals(suite, source) {
  const approver = { approverId: "controller", key: generateKey("controller-key-1") };
  const approverKeys = { controller: suite.file("keys/controller.pem", approver.key.pem) };
  const { policyId: name, policyVersion: version } = POLICIES.refund;
  const policies = [{ name, version, file: suite.file("terms/policy.json", POLICIES.refund) }];
  const add = suite.group("terms", { options: { approverKeys, policies } });
  const WITHOUT_POLICY = { options: { approverKeys } };
  /** @param {JsonObject} terms @param {JsonObject} [request] */
  const approved = (terms, request) =>
    buildTrustRecord(source, [suite.key], { approver, amount: 28_000, terms, ...request });

  const inOrder = add("approval-in-order", approved({}), valid({ report: { approvers: ["controller"] } }));
  add("approval-in-order-without-keys", inOrder, valid({ report: { approvers: [] } }), { options: { policies } });
  add("policy-that-is-not-json", inOrder, BAD_OPTION, {
    options: { policies: [{ name, version, file: suite.pemFile }] },
  });
  for (const [fault, terms, code] of /** @type {const} */ ([
    ["expired", { expiresAt: "2026-01-01T00:00:00.000Z" }, "approval_expired"],
    ["for-another-order", { resourceId: "orders/1" }, "approval_mismatch"],
    ["too-small", scope("lte", 100), "approval_mismatch"],
  ])) {
    const input = add(`approval-${fault}`, approved(terms), invalid([code]));
    add(`approval-${fault}-without-keys`, input, invalid([code]), { options: { policies } });
    add(`approval-${fault}-without-its-policy`, input, warns(code), WITHOUT_POLICY);
  }
  const misread = add("approval-of-a-parameter-that-is-not-the-resource", approved({ resourceId: "INR" }), MISMATCH);
  add("approval-that-could-fit-another-policy", misread, valid(), WITHOUT_POLICY);
  add("approval-for-another-action", approved({ capability: "payments.payout" }), invalid(["binding_mismatch"]));
  for (const [label, terms, expect] of /** @type {const} */ ([
    ["eq", scope("eq", 28_000), valid()],
    ["eq-as-text", scope("eq", "28000"), MISMATCH],
    ["lt-at-the-limit", scope("lt", 28_000), MISMATCH],
    ["gt-at-the-limit", scope("gt", 28_000), MISMATCH],
    ["gte-at-the-limit", scope("gte", 28_000), valid()],
    ["between-at-both-limits", scope("between", { min: 28_000, max: 28_000 }), valid()],
    ["between-below", scope("between", { min: 28_001, max: 30_000 }), MISMATCH],
    ["unknown", scope("about", 28_000), MISMATCH],
    ["of-an-older-gateway", scope("lte", 28_000, "amount"), valid()],
    ["of-the-resource-alone", { resourceId: "orders/7", ...scope("eq", "orders/7", "resourceId") }, MISMATCH],
  ])) {
    add(`scope-${label}`, approved(terms, { target: "orders/7" }), expect);
  }

  const absent = add(
    "approval-absent",
    buildTrustRecord(source, [suite.key], { signals: { managerApproved: true } }),
    invalid(["approval_missing"]),
  );
  add("approval-absent-without-its-policy", absent, valid(), WITHOUT_POLICY);
  const forger = { ...approver, key: generateKey(approver.key.keyId) };
  const unread = approved(scope("lte", 1), { approver: forger, amount: 900, signals: { managerApproved: "true" } });
  const ignored = add("approval-that-the-policy-ignores", unread, valid({ report: { approvers: [] } }));
  add("approval-ignored-without-its-policy", ignored, { ...FORGED, warnings: ["approval_mismatch"] }, WITHOUT_POLICY);
  const forged = add("approval-forged", approved({}, { approver: forger }), FORGED);
  add("approval-forged-though-not-deep", forged, FORGED, { options: { approverKeys, deep: false } });

  const invented = { approver: { ...forger, approverId: "nobody" } };
  const unknown = add("approver-invented", approved({}, invented), unverifiable(["unknown_key"]));
  add("approver-invented-without-the-policy", unknown, unverifiable(["unknown_key"]), WITHOUT_POLICY);
  const stray = approved({ resourceId: "orders/1" }, invented);
  const twoWarnings = valid({ warnings: ["approval_mismatch", "unknown_key"] });
  add("approver-invented-of-an-approval-that-cannot-count", stray, twoWarnings, WITHOUT_POLICY);
  add("approval-of-a-resource-that-is-a-number", approved({ resourceId: 7 }, { target: "7" }), MISMATCH);
  for (const [label, margin, expect] of /** @type {const} */ ([
    ["ahead", 60_000, valid()],
    ["past", -60_000, invalid(["approval_expired"])],
  ])) {
    add(
      `expiry-without-an-offset-${label}`,
      approved({ expiresAt: later(source.tick(), margin).slice(0, -1) }),
      expect,
    );
  }

  /**
   * Adds a case of the least record that a policy of this content decided.
   * @param {string} label @param {JsonObject} content @param {JsonObject} transaction @param {JsonObject} expect
   */
  const under = (label, content, transaction, expect) => {
    transaction.policy.contentHash = hashOf(content);
    const executions = [{ decision: { evaluatedAt: source.tick() } }];
    const body = { trustRecordId: source.id(), transaction, executions, createdAt: source.tick() };
    const file = suite.file(`terms/${label}.policy.json`, content);
    add(label, sealRecord(body, [suite.key]), expect, {
      options: { approverKeys, policies: [{ name, version, file }] },
    });
  };
  const older = omit(POLICIES.refund, ["approvalSignals"]);
  under("approval-under-an-older-policy", older, approved({}).transaction, valid());
  under("approval-forged-under-an-older-policy", older, approved({}, { approver: forger }).transaction, FORGED);

  const { managerApproved } = POLICIES.refund.approvalSignals;
  /** @param {string} artifact */
  const twoSignals = (artifact) => ({
    ...POLICIES.refund,
    approvalSignals: { managerApproved, riskApproved: { ...managerApproved, artifact } },
  });
  const signedTwice = () => approved({}, { target: "orders/7", signals: { riskApproved: true } }).transaction;
  under("one-approval-for-two-signals", twoSignals("approvalArtifact"), signedTwice(), MISMATCH);
  const [copied, distinct] = [signedTwice(), signedTwice()];
  copied.signals.second = distinct.signals.second = copied.signals.approvalArtifact;
  under("one-approval-copied-for-two-signals", twoSignals("second"), copied, MISMATCH);
  under("two-approvals-for-two-signals", twoSignals("second"), distinct, valid());

  /** A record under a policy that reads the approval from another signal, and limits no amount. */
  const signOff = {
    ...POLICIES.refund,
    approvalSignals: { signedOff: { resourceId: "parameters.order.id", artifact: "signOff" } },
  };
  for (const [order, expect] of /** @type {const} */ ([
    [1e21, valid()],
    [7, MISMATCH],
  ])) {
    const { transaction } = approved({ resourceId: "1e+21", ...scope("eq", "1e+21", "resourceId") });
    transaction.intent.parameters.order = { id: order };
    transaction.signals = { signedOff: true, signOff: transaction.signals.approvalArtifact };
    under(`approval-of-order-${order}`.replace("+", ""), signOff, transaction, expect);
  }
}

/** @param {Suite} suite @param {Source} source @param {JsonObject} body */
function permissions(suite, source, body) {
  const add = suite.group("terms");
  /** @param {(execution: JsonObject) => unknown} change @param {JsonObject} [members] */
  const ran = (change, members) =>
    sealRecord({ ...body, executions: [linkExecution(edited(body.executions[0], change), suite.key)], ...members }, [
      suite.key,
    ]);
  const { expiresAt } = body.authorization.payload;
  add(
    "began-a-minute-after-expiry",
    ran((it) => (it.startedAt = later(expiresAt, 60_000))),
    valid(),
  );
  add(
    "began-later-than-that",
    ran((it) => (it.startedAt = later(expiresAt, 60_001))),
    warns("authorization_expired"),
  );
  /** @param {JsonObject} execution */
  const reject = (execution) => (execution.decision.outcome = "REJECTED");
  add("completed-though-rejected", ran(reject), invalid(["binding_mismatch"]));
  add("completed-after-an-override", ran(reject, { overrides: [{ overrideId: source.id() }] }), valid());
}

/** @param {Suite} suite @param {JsonObject} body */
function authorizations(suite, body) {
  const add = suite.group("terms");
  const { payload } = body.authorization;
  const [at, before] = [{ validUntil: payload.authorizedAt }, { validUntil: later(payload.authorizedAt, -1) }];
  const ended = invalid(["authorization_expired"]);
  for (const [label, members, expect] of /** @type {const} */ ([
    ["a-rejection", { decisionOutcome: "REJECTED" }, invalid(["binding_mismatch"])],
    ["an-unstated-outcome", { decisionOutcome: undefined }, valid()],
    ["a-grant-that-had-ended", { authorityGrant: before }, ended],
    ["a-condition-that-had-ended", { businessConditions: [at, before] }, ended],
    ["terms-that-just-held", { authorityGrant: at, businessConditions: [at] }, valid()],
  ])) {
    const authorization = signAuthorization({ ...payload, ...members }, suite.key);
    add(`authorized-on-${label}`, sealRecord({ ...body, authorization }, [suite.key]), expect);
    add(`authorization-alone-on-${label}`, authorization, expect);
  }
}

/** @param {Suite} suite @param {Source} source @param {JsonObject} body */
function absentKeys(suite, source, body) {
  const add = suite.group("terms", { keys: suite.pemFile });
  const forged = { ...body, authorization: signAuthorization(body.authorization.payload, suite.stranger) };
  const relabelled = { ...suite.key, keyId: "relabelled" };
  add("inner-forgery-under-another-outer-label", sealRecord(forged, [relabelled]), FORGED);
  add(
    "no-inner-signature-verifies",
    sealRecord({ ...forged, executions: [], evidenceAnchor: undefined }, [relabelled]),
    FORGED,
  );

  const next = generateKey("alias/next");
  const rotated = withReceipt(source, [suite.key], sealRecord(execute(source, next, authorize(source, next)), [next]));
  const unchecked = valid({ warnings: ["unknown_key"], unsigned: ["/receipts/0"] });
  const input = add("receipt-after-rotation", rotated, unchecked, {
    keys: suite.file("keys/alias.json", { [next.keyId]: next.pem }),
  });
  add("receipt-after-rotation-under-a-key-without-an-id", input, unchecked, {
    keys: suite.file("keys/alias.pem", next.pem),
  });
  add("receipt-forged-under-a-key-without-an-id", "deep/deep-receipt-by-no-supplied-key.json", FORGED);
}

/** @param {Suite} suite */
export function termCases(suite) {
  const source = new Source("terms");
  approvals(suite, source);
  const body = execute(source, suite.key, authorize(source, suite.key));
  permissions(suite, source, body);
  authorizations(suite, body);
  absentKeys(suite, source, body);
  const add = suite.group("terms");
  add("coverage-full", "records/generation-c.json", valid({ report: { coverage: "full" } }));
  add("coverage-legacy", "records/generation-b.json", valid({ report: { coverage: "legacy" } }));
}
