// Orchestration exports.
import { hashOf, omit, pick } from "../canonical.mjs";
import { signValue } from "../keys.mjs";

/** @import { JsonObject } from "../canonical.mjs" */

/**
 * @param {import("../source.mjs").Source} source
 * @returns {JsonObject} a short orchestration that leaves a review nothing to remark, ready for `chainExport`
 */
export function buildOrchestration(source) {
  const [role, version, context, artifact, invocation, request, exporting] = Array.from({ length: 7 }, () =>
    source.id(),
  );
  const acting = { role_id: role, role_version_id: version, context_id: context };
  const call = { ...acting, invocation_id: invocation };
  const tool = { tool: { name: "orders.lookup" }, arguments: { order: 1042 }, authority_decision: "allowed" };
  const steps = [
    ["request.started", "operator", request, {}],
    ["model.responded", "model", request, { ...acting, artifact_id: artifact }],
    ["tool.intent", "tool", request, { ...call, ...tool, principal: "refund-agent" }],
    ["tool.outcome", "tool", request, { ...call, outcome: "observed", observation: "full" }],
    ["request.completed", "operator", request, {}],
    ["request.started", "operator", exporting, {}],
  ];
  const events = steps.map(([type, actor, operator_request_id, payload], index) => {
    const operator = { operator_identity: "support-console", operator_request_id };
    return { revision: index + 1, type, actor, occurred_at: source.tick(), ...operator, payload };
  });
  return {
    format: "orchestration-export/1",
    application_id: source.id(),
    orchestration_id: source.id(),
    through_revision: events.length,
    exported_at: source.tick(),
    export_request_id: exporting,
    recording_boundary: { excluded: ["calls that bypass the gateway"] },
    data: {
      events,
      roles: [{ id: role, name: "refund-agent" }],
      role_versions: [{ id: version, role_id: role }],
      contexts: [{ id: context, record_version_ids: [] }],
      artifacts: [{ id: artifact, kind: "provider_response", content: "Order 1042 needs a look-up first." }],
    },
  };
}

/**
 * @param {JsonObject} orchestration
 * @param {(entry: JsonObject) => JsonObject | false} [override] members to replace in an entry before it is hashed
 * @returns {JsonObject} the orchestration with a chain over its events, ready for `sealExport`
 */
export function chainExport(orchestration, override = () => false) {
  const scope = pick(orchestration, ["application_id", "orchestration_id"]);
  const entries = [];
  /** @type {string | null} */
  let root = null;
  for (const event of orchestration.data.events) {
    /** @type {JsonObject} */
    const entry = { revision: event.revision, capture: "live", source: JSON.stringify(event), previous_hash: root };
    Object.assign(entry, override(entry));
    root = hashOf({ ...scope, ...entry });
    entries.push({ ...entry, hash: root });
  }
  return { ...orchestration, chain: { entries, root } };
}

/**
 * @param {JsonObject} chained an earlier seal is replaced
 * @param {import("../keys.mjs").Key} key
 * @returns {JsonObject}
 */
export function sealExport(chained, key) {
  const content = omit(chained, ["seal"]);
  const stated = { key_id: key.fingerprint, content_digest: `sha256:${hashOf(content)}` };
  const signature = signValue({ format: content.format, event_root: content.chain.root, ...stated }, key);
  return { ...content, seal: { algorithm: key.algorithm, ...stated, signature } };
}
