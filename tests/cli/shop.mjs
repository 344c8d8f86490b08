// A small history to ask questions of.
import * as signer from "../signer/artifacts.mjs";
import { hashOf } from "../signer/canonical.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { generateKey } from "../signer/keys.mjs";
import { edited } from "../signer/output.mjs";
import { later, Source } from "../signer/source.mjs";
import { auditor } from "./auditor.mjs";
import { key } from "./support.mjs";

export const hour = (count) => later("2026-11-24T00:00:00.000Z", count * 3_600_000);
export const approver = { approverId: "treasurer", key: generateKey("approvals") };

/** Step `n` is at hour `n`, for `orders/n`. */
export const history = buildHistory(
  "shop",
  () => key,
  [
    { request: { amount: 0.1 } },
    { request: { amount: 0.2 } },
    { request: { amount: 18500, approver } },
    { request: { amount: 9000 }, ends: "refused" },
    { request: { amount: 640 }, ends: "ERRORED" },
    { request: { amount: 75 }, ends: "RESOLVED" },
    { request: { amount: 1250.5 }, callerId: "other" },
  ].map((step, index) => ({ ...step, at: hour(index), request: { ...step.request, target: `orders/${index}` } })),
);

export const idOf = (step) =>
  history.find((row) => row.step === step && row.item.businessTransactionId).item.businessTransactionId;

/** A folder in which `all` is the whole history, with the approver's key and the policy beside it. */
export function shop() {
  const folder = auditor();
  folder.write("approver.pem", approver.key.pem);
  folder.write("policies/shop-refund/1.2.0/policy.json", JSON.stringify(signer.POLICIES.refund));
  return { ...folder, all: folder.save(exportPeriod(history)) };
}

/** A signed record of any request. `alter` changes its execution before that is signed. */
export function recordOf(seed, intent, alter = () => {}) {
  const source = new Source(seed, hour(1));
  const authorized = signer.authorize(source, key, { approval: history[0].item });
  Object.assign(authorized.transaction.intent, intent);
  const { businessTransactionId, intent: asked } = authorized.transaction;
  const content = { businessTransactionId, action: asked.action, target: asked.target, parameters: asked.parameters };
  const payload = { ...authorized.authorization.payload, businessTransactionHash: hashOf(content) };
  const body = signer.execute(source, key, { ...authorized, authorization: signer.signAuthorization(payload, key) });
  const executions = [signer.linkExecution(edited(body.executions[0], alter), key)];
  return signer.sealRecord({ ...body, executions }, [key]);
}
