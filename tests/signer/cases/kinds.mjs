// Releases, receipts, authorizations and people's approvals by themselves, and what is known but not verified.
import {
  buildIntent,
  buildRelease,
  buildTrustRecord,
  signAuthorization,
  signRelease,
  withReceipt,
} from "../artifacts.mjs";
import { hashOf, omit } from "../canonical.mjs";
import { committing, generateKey, signatureObject } from "../keys.mjs";
import { edited, jsonLines } from "../output.mjs";
import { Source } from "../source.mjs";
import { FORGED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */
/** @import { JsonObject } from "../canonical.mjs" */

const MALFORMED = unverifiable(["malformed_record"]);
const NO_KEY = unverifiable(["unknown_key"]);
/** @param {string} kind @param {JsonObject} [more] */
const validAs = (kind, more) => valid({ report: { kind }, ...more });

/** @param {Suite} suite @param {JsonObject} record */
function releases(suite, record) {
  const [add, { key }] = [suite.group("kinds"), suite];
  const body = buildRelease(key, record);
  const input = add("release", { ...body, note: "" }, validAs("release", { unsigned: ["/note"] }));
  add("release-is-no-trust-record", input, unverifiable(["unknown_format"]), { call: "trust_record" });
  add(
    "release-amount-changed",
    edited(body, (copy) => copy.release.parameters.amount++),
    FORGED,
  );
  add(
    "release-by-commitment",
    buildRelease(committing(key), record, { parameters: { note: "x".repeat(5000) } }),
    valid(),
  );
  add("release-without-its-signature", omit(body, ["signature"]), unverifiable(["unsigned"]));
  add("release-version-true", buildRelease(key, record, { version: true }), unverifiable(["unsupported_version"]));
  add("release-without-an-audience", signRelease(omit(body.release, ["audience"]), key), MALFORMED);
  add("authorization-passed-off-as-a-release", signRelease(record.authorization.payload, key), MALFORMED);
}

/** @param {Suite} suite @param {Source} source @param {JsonObject} record */
function receipts(suite, source, record) {
  const add = suite.group("kinds");
  const [receipt] = record.receipts;
  const input = add("receipt", receipt, validAs("receipt"));
  add("receipt-of-another-hash", { ...receipt, trustRecordHash: hashOf("another") }, FORGED);
  add("receipt-without-the-default-key", input, NO_KEY, {
    keys: suite.file("keys/next.json", { next: suite.stranger.pem }),
  });
  add("receipt-that-had-to-be-hybrid", input, invalid(["hybrid_required"]), { options: { requireHybrid: true } });
  const hybrid = withReceipt(source, suite.hybrid, record).receipts[1];
  add("receipt-hybrid", hybrid, valid({ report: { postQuantum: true }, covered: ["/signatures"] }));
  add(
    "receipt-hybrid-half-removed",
    { ...hybrid, signatures: hybrid.signatures.slice(0, 1) },
    invalid(["hybrid_required"]),
  );
}

/** @param {Suite} suite @param {JsonObject} record */
function authorizations(suite, { authorization }) {
  const add = suite.group("kinds");
  add("authorization", authorization, validAs("authorization", { covered: ["/keyId", "/signature"] }));
  add(
    "authorization-changed",
    edited(authorization, (copy) => (copy.payload.policyName = "another")),
    FORGED,
  );
  add("authorization-without-a-nonce", signAuthorization(omit(authorization.payload, ["nonce"]), suite.key), MALFORMED);
}

/** @param {Suite} suite @param {JsonObject} record @param {{approverId: string, key: import("../keys.mjs").Key}} approver */
function personApprovals(suite, record, { approverId, key }) {
  const pem = suite.file("keys/treasurer.pem", key.pem);
  const add = suite.group("kinds", { options: { approverKeys: { [approverId]: pem } } });
  const approval = record.transaction.signals.approvalArtifact;
  const input = add(
    "person-approval",
    approval,
    valid({ report: { kind: "person_approval", approvers: [approverId] } }),
  );
  add(
    "person-approval-limit-raised",
    edited(approval, (copy) => copy.payload.scope.value++),
    FORGED,
  );
  const relabelled = edited(approval, (copy) => Object.assign(copy.signature, { algorithm: "rsa", keyId: "any" }));
  add("person-approval-labels-ignored", relabelled, valid({ unsigned: ["/signature/algorithm"] }));
  add("person-approval-under-a-gateway-key", input, NO_KEY, { keys: pem, options: {} });
  const misplaced = unverifiable(["unknown_key"], { mentions: ["under that key id", approverId] });
  add("person-approval-key-under-its-key-id", input, misplaced, { options: { approverKeys: { [key.keyId]: pem } } });
}

/** @param {Suite} suite */
function recognised(suite) {
  const add = suite.group("kinds");
  /** @param {string} name */
  const named = (name) => unverifiable(["unknown_format"], { mentions: [name] });
  add(
    "policy-v2-evidence",
    { records: [{ recordId: "1", policyHash: "", prevHash: "", hash: "" }] },
    named("policy-v2"),
  );
  add("inbound-decision", { decisionId: "1", partnerId: "p", audience: "a", signature: "" }, named("inbound decision"));
  const payload = { version: 1, nonce: "n", pendingPolicyChangeId: "1", action: "approve", authorizedAt: "2026-11-24" };
  add("step-up-authorization", signAuthorization(payload, suite.key), named("step-up"));
  const unknown = { version: 1 };
  add(
    "payload-of-no-known-kind",
    { payload: unknown, signature: signatureObject(unknown, suite.key, "") },
    named("known kind"),
  );
}

/** @param {Suite} suite @param {Source} source */
function inAudits(suite, source) {
  const { key } = suite;
  const approval = { policyChangeApprovalRecordId: source.id() };
  const [before, record, after] = [0, 1, 2].map(() => buildTrustRecord(source, [key], { approval }));
  /** @param {string} name @param {JsonObject[]} items @param {JsonObject} expect @param {JsonObject} [auditOptions] */
  const add = (name, items, expect, auditOptions = {}) => {
    suite.add(name, {
      call: "audit",
      inputs: [suite.file(`kinds/${name}.jsonl`, jsonLines(items))],
      auditOptions,
      expect,
    });
  };
  const [receipt, unbound, missing] = [
    record.receipts[0],
    invalid(["binding_mismatch"]),
    invalid(["trust_record_missing"]),
  ];
  const policy = { name: record.transaction.policy.name, version: record.transaction.policy.version };
  const alongside = [receipt, record.authorization, buildRelease(key, record), buildRelease(key, record, { policy })];
  add("attestations-beside-their-record", [record, ...alongside], valid());
  add("release-of-another-amount", [record, buildRelease(key, record, { parameters: { amount: 1 } })], unbound);
  const otherPolicy = buildRelease(key, record, { policy: { ...policy, contentHash: hashOf("another") } });
  add("release-of-other-policy-content", [record, otherPolicy], unbound);
  const reissued = signAuthorization({ ...record.authorization.payload, authorizationId: source.id() }, key);
  const intent = buildIntent(source, key, record);
  add("authorization-unlike-its-intent", [intent, reissued], { ...unbound, warnings: ["intent_open"] });
  add("receipt-shows-an-erased-record", [before, ...alongside, after], missing);
  add("receipt-later-than-any-record", [before, receipt], valid());
  add("receipt-in-the-whole-history", [receipt], missing, { complete: true });
  const replaced = withReceipt(source, [key], { ...record, trustRecordHash: hashOf("another") }).receipts[1];
  add("receipt-shows-a-replaced-record", [record, replaced], missing);
  add("attestations-give-no-coverage", [buildRelease(key, before), receipt, after.authorization], valid());
}

/** @param {Suite} suite */
export function kindCases(suite) {
  const source = new Source("kinds");
  const approver = { approverId: "treasurer", key: generateKey("treasurer-key-1") };
  const record = buildTrustRecord(source, [suite.key], { approver });
  releases(suite, record);
  receipts(suite, source, record);
  authorizations(suite, record);
  personApprovals(suite, record, approver);
  recognised(suite);
  inAudits(suite, source);
}
