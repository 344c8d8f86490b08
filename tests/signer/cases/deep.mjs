// The evidence inside a Trust Record. Each fault is sealed in by the genuine key, so only a deep check finds it.
import {
  authorize,
  evidenceAnchor,
  execute,
  linkExecution,
  sealRecord,
  signAuthorization,
  withReceipt,
} from "../artifacts.mjs";
import { hashOf, omit } from "../canonical.mjs";
import { generateKey, keyMap } from "../keys.mjs";
import { edited } from "../output.mjs";
import { Source } from "../source.mjs";
import { ALTERED, FORGED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */
/** @import { JsonObject } from "../canonical.mjs" */

const SHALLOW = { options: { deep: false } };
const UNBOUND = invalid(["binding_mismatch"]);
const OTHER_HASH = hashOf("something else");

/** @param {Suite} suite @param {Source} source @param {JsonObject} body */
function authorizations(suite, source, body) {
  const { key } = suite;
  const add = suite.group("deep");
  const { payload } = body.authorization;
  /** @param {JsonObject} authorization */
  const authorizedBy = (authorization) => sealRecord({ ...body, authorization }, [key]);

  const forged = add("deep-authorization-forged", authorizedBy(signAuthorization(payload, suite.stranger)), FORGED);
  add("authorization-forged-but-not-deep", forged, valid(), SHALLOW);
  add("authorization-forged-in-the-drop-in", forged, valid(), { call: "trust_record" });
  add("authorization-forged-in-a-deep-drop-in", forged, FORGED, { call: "trust_record", options: { deep: true } });
  const tenant = generateKey("tenant.outlet");
  const tenanted = authorizedBy(signAuthorization(payload, tenant));
  const input = add("deep-tenant-key-not-supplied", tenanted, valid({ warnings: ["unknown_key"] }));
  add("deep-tenant-key-and-a-key-without-an-id", input, valid({ warnings: ["unknown_key"] }), { keys: suite.pemFile });
  add("deep-tenant-key-supplied", input, valid(), { keys: suite.file("keys/tenant.json", keyMap([key, tenant])) });
  const wrong = suite.file("keys/tenant-wrong.json", { default: key.pem, [tenant.keyId]: suite.stranger.pem });
  add("deep-tenant-key-wrong", input, FORGED, { keys: wrong });
  const future = authorizedBy(signAuthorization({ ...payload, version: 2 }, key));
  add("deep-authorization-version-2", future, unverifiable(["unsupported_version"]));
  const sourced = authorizedBy(signAuthorization({ ...payload, signalsHash: OTHER_HASH }, key));
  add("deep-signals-hash-not-reproducible", sourced, valid({ warnings: ["hash_not_reproduced"] }));
  const raised = edited(body, (copy) => (copy.transaction.intent.parameters.amount *= 10));
  add("deep-amount-differs-from-the-authorized", sealRecord(raised, [key]), UNBOUND);
  add("deep-waits-for-the-outer-checks", "records/generation-a-amount-changed.json", invalid(ALTERED));

  const approver = { approverId: "finance-lead", key: generateKey("approvals-2026") };
  const approved = sealRecord(execute(source, key, authorize(source, key, { approver, amount: 18_000 })), [key]);
  /** @param {string} path */
  const approverKeys = (path) => ({ options: { approverKeys: { [approver.approverId]: path } } });
  const genuine = approverKeys(suite.file("keys/approver.json", keyMap([approver.key])));
  const withApproval = add("deep-approver-key-supplied", approved, valid(), genuine);
  add("deep-approver-key-not-supplied", withApproval, valid());
  const recordKey = suite.file("keys/approver-wrong.json", { [approver.key.keyId]: key.pem });
  add("deep-approver-key-wrong", withApproval, FORGED, approverKeys(recordKey));
  add("approver-key-never-verifies-a-record", sealRecord(body, [approver.key]), unverifiable(["unknown_key"]), genuine);
}

/** @param {Suite} suite @param {Source} source @param {JsonObject} body */
function executions(suite, source, body) {
  const { key } = suite;
  const add = suite.group("deep");
  const [execution] = body.executions;
  /** @param {JsonObject[]} executions */
  const ran = (...executions) => {
    return sealRecord({ ...body, executions, evidenceAnchor: evidenceAnchor({ ...body, executions }) }, [key]);
  };
  /** @param {(evidence: JsonObject) => unknown} change */
  const withEvidence = (change) =>
    ran(
      linkExecution(
        edited(execution, (copy) => change(copy.evidence)),
        key,
      ),
    );

  add(
    "deep-dispatched-differs",
    withEvidence((it) => (it.correspondence.dispatchedContentHash = OTHER_HASH)),
    UNBOUND,
  );
  add(
    "deep-nonce-differs",
    withEvidence((it) => (it.correspondence.authorizationNonce = source.id())),
    UNBOUND,
  );
  add(
    "deep-without-correspondence",
    withEvidence((it) => delete it.correspondence),
    valid(),
  );
  const denied = withEvidence((it) => (it.attributes.connector.responseSummary.success = false));
  add("deep-connector-evidence-changed", denied, UNBOUND);

  const chainMembers = ["previousChainHash", "chainHash", "chainSignature"];
  const retry = {
    ...omit(execution, [...chainMembers, "completedAt", "evidence", "metadata"]),
    executionId: source.id(),
    status: "PROCESSING",
  };
  const broken = invalid(["chain_broken"]);
  add("deep-two-executions", ran(execution, linkExecution(retry, key, execution.chainHash)), valid());
  add("deep-execution-linked-elsewhere", ran(execution, linkExecution(retry, key, OTHER_HASH)), broken);
  add("deep-unchained-execution-after-a-chained-one", ran(execution, retry), broken);
  add("deep-execution-from-before-chains", ran(omit(execution, chainMembers)), valid());
  add("deep-execution-partly-chained", ran(omit(execution, ["chainSignature"])), broken);
  add("deep-execution-forged", ran(linkExecution(execution, suite.stranger)), FORGED);
}

/** @param {Suite} suite @param {Source} source @param {JsonObject} body */
function unsignedMembers(suite, source, body) {
  const add = suite.group("deep");
  const record = sealRecord(body, [suite.key], "A");
  const mismatch = invalid(["anchor_mismatch"]);
  const claimed = edited(body, (copy) => (copy.transaction.policy.governanceAnchor.status = "VERIFIED"));
  const rewritten = add("deep-anchor-rewritten", { ...record, evidenceAnchor: evidenceAnchor(claimed) }, mismatch);
  add("anchor-rewritten-but-not-deep", rewritten, valid({ unsigned: ["/evidenceAnchor"] }), SHALLOW);
  add(
    "deep-anchor-hash-wrong",
    edited(record, (copy) => (copy.evidenceAnchor.anchorHash = OTHER_HASH)),
    mismatch,
  );
  add(
    "deep-anchor-input-left-out",
    { ...record, evidenceAnchor: evidenceAnchor({ ...body, executions: [] }) },
    mismatch,
  );
  add("deep-anchor-absent", omit(record, ["evidenceAnchor"]), valid());

  const { receipts } = withReceipt(source, [suite.key], { ...record, trustRecordHash: OTHER_HASH });
  add("deep-receipt-of-another-record", { ...record, receipts }, UNBOUND);
  const foreign = add("deep-receipt-by-no-supplied-key", withReceipt(source, [suite.stranger], record), FORGED);
  const keys = suite.file("keys/with-retired.json", { default: suite.key.pem, retired: suite.stranger.pem });
  add("deep-receipt-by-another-supplied-key", foreign, valid(), { keys });
  const touched = { ...withReceipt(source, [suite.key], record), updatedAt: source.tick() };
  add("deep-receipt-hash-not-reproducible", touched, valid());
  const hybrid = withReceipt(source, suite.hybrid, record);
  hybrid.receipts[0].signatures[1] = withReceipt(source, suite.hybrid, record).receipts[0].signatures[1];
  add("deep-hybrid-receipt-half-forged", hybrid, FORGED);
}

/** @param {Suite} suite */
export function deepCases(suite) {
  const [add, source] = [suite.group("deep"), new Source("deep")];
  const checked = valid({ covered: ["/evidenceAnchor", "/receipts"], unsigned: ["/verifications"] });
  for (const name of ["generation-a", "generation-c", "generation-e-hybrid", "commitment-generation-e"]) {
    add(`deep-${name}`, `records/${name}.json`, checked);
  }
  add("deep-with-nothing-inside", "records/minimal.json", valid());
  const body = execute(source, suite.key, authorize(source, suite.key));
  for (const addCases of [authorizations, executions, unsignedMembers]) addCases(suite, source, body);
}
