"use strict";
// The functions that take their keys on each call.

const { evidence, list, string, wholeFiles } = require("./arguments.js");
const { strictFunctions } = require("./arity.js");
const { keySource, loadedKeys } = require("./keys.js");
const { ask, askLater, prepare } = require("./native.js");
const { chainAuditOptions, exportOptions, verifyOptions } = require("./options.js");
const { toAuditReport, toExportReport, toReport } = require("./reports.js");

/** @import * as api from "../types/index.js" */

/**
 * @param {api.Kind} kind
 * @returns {typeof api.verifyExecutionTrustRecordOffline}
 */
function verifierOf(kind) {
  const askUsual = prepare((data, loaded) => ({ verifyAs: { kind, item: { data }, keys: { loaded }, options: [] } }));
  return (artifact, publicKeys, given) => {
    const { options, limits } = verifyOptions(given);
    const item = evidence(artifact, limits.maxRecordBytes);
    const loaded = options.length === 0 && item.name === undefined && loadedKeys(publicKeys);
    if (loaded) return toReport(askUsual(item.data, loaded));
    return toReport(ask({ verifyAs: { kind, item, keys: keySource(publicKeys), options } }));
  };
}

/** @param {Parameters<typeof api.verifyAuditChainOffline>} parameters */
function chainRequest(...[events, publicKeys, given]) {
  const { options, limits } = chainAuditOptions(given);
  const files = wholeFiles(list(events, "events"), limits.maxExportBytes);
  return { auditChains: { keys: keySource(publicKeys), files, options } };
}

/** @param {Parameters<typeof api.verifyExportOffline>} parameters */
function exportRequest(...[exported, publicKey, applicationId, orchestrationId, given]) {
  const { options, limits } = exportOptions(given);
  const application = string(applicationId, "applicationId");
  const orchestration = string(orchestrationId, "orchestrationId");
  const item = evidence(exported, limits.maxExportBytes);
  return { verifyExport: { export: item, keys: keySource(publicKey), application, orchestration, options } };
}

module.exports = strictFunctions({
  verifyExecutionTrustRecordOffline: verifierOf("trust_record"),
  verifyExecutionIntentOffline: verifierOf("execution_intent"),
  verifyRefusalRecordOffline: verifierOf("refusal_record"),
  verifyAuditEventOffline: verifierOf("audit_event"),
  verifyPolicyApprovalOffline: verifierOf("policy_approval"),

  /** @type {typeof api.verifyAuditChainOffline} */
  verifyAuditChainOffline: (events, keys, options) => toAuditReport(ask(chainRequest(events, keys, options))),

  /** @type {typeof api.verifyAuditChainOfflineAsync} */
  verifyAuditChainOfflineAsync: async (events, keys, options) =>
    toAuditReport(await askLater(chainRequest(events, keys, options))),

  /** @type {typeof api.verifyExportOffline} */
  verifyExportOffline: (exported, key, application, orchestration, options) =>
    toExportReport(ask(exportRequest(exported, key, application, orchestration, options))),

  /** @type {typeof api.verifyExportOfflineAsync} */
  verifyExportOfflineAsync: async (exported, key, application, orchestration, options) =>
    toExportReport(await askLater(exportRequest(exported, key, application, orchestration, options))),
});
