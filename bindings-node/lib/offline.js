"use strict";
// The functions that take their keys on each call.

const { evidence, evidenceList, string } = require("./arguments.js");
const { keySource } = require("./keys.js");
const native = require("./native.js");
const { auditOptions, exportOptions, verifyOptions } = require("./options.js");
const { toAuditReport, toExportReport, toReport } = require("./reports.js");

/** @import * as api from "../types/index.js" */

/**
 * @param {api.Kind} kind
 * @returns {typeof api.verifyExecutionTrustRecordOffline}
 */
function verifierOf(kind) {
  return (artifact, publicKeys, options) => {
    const { source, maxBytes } = verifyOptions(options);
    return toReport(native.verifyBare(kind, evidence(artifact, maxBytes), keySource(publicKeys), source));
  };
}

/**
 * @param {boolean} inBackground
 * @param {Parameters<typeof api.verifyAuditChainOffline>} parameters
 */
function auditChain(inBackground, [events, publicKeys, options]) {
  const { source } = auditOptions(options);
  return native.verifyAuditChain(evidenceList(events, "events"), keySource(publicKeys), source, inBackground);
}

/**
 * @param {boolean} inBackground
 * @param {Parameters<typeof api.verifyExportOffline>} parameters
 */
function verifyExport(inBackground, [exported, publicKey, applicationId, orchestrationId, options]) {
  const { source, maxBytes } = exportOptions(options);
  const scope = [string(applicationId, "applicationId"), string(orchestrationId, "orchestrationId")];
  return native.verifyExport(evidence(exported, maxBytes), keySource(publicKey), ...scope, source, inBackground);
}

module.exports = {
  verifyExecutionTrustRecordOffline: verifierOf("trust_record"),
  verifyExecutionIntentOffline: verifierOf("execution_intent"),
  verifyRefusalRecordOffline: verifierOf("refusal_record"),
  verifyAuditEventOffline: verifierOf("audit_event"),
  verifyPolicyApprovalOffline: verifierOf("policy_approval"),

  /** @type {typeof api.verifyAuditChainOffline} */
  verifyAuditChainOffline: (...parameters) => toAuditReport(auditChain(false, parameters)),

  /** @type {typeof api.verifyAuditChainOfflineAsync} */
  verifyAuditChainOfflineAsync: async (...parameters) => toAuditReport(await auditChain(true, parameters)),

  /** @type {typeof api.verifyExportOffline} */
  verifyExportOffline: (...parameters) => toExportReport(verifyExport(false, parameters)),

  /** @type {typeof api.verifyExportOfflineAsync} */
  verifyExportOfflineAsync: async (...parameters) => toExportReport(await verifyExport(true, parameters)),
};
