"use strict";
// The functions that give a plain value.

const { document, list, string, wholeFiles } = require("./arguments.js");
const { strictFunctions } = require("./arity.js");
const { DEFAULT_LIMITS } = require("./contract.js");
const { keySource } = require("./keys.js");
const { ask, askValue } = require("./native.js");
const { json, limitOptions, object } = require("./options.js");

/** @import * as api from "../types/index.js" */

/** @type {typeof api.canonicalize} */
function canonicalize(value, given) {
  const { options, limits } = limitOptions(given);
  return ask({ canonicalize: { json: document(value, limits.maxExportBytes), options } })[0];
}

/** @type {typeof api.policyContentHash} */
function policyContentHash(policy) {
  return askValue({ policyContentHash: { policy: document(policy) } });
}

/** @type {typeof api.evidenceAnchor} */
function evidenceAnchor(record) {
  return askValue({ evidenceAnchor: { record: document(record) } });
}

/** @type {typeof api.resolveGovernanceAnchor} */
function resolveGovernanceAnchor(policy, approvals, publicKeys) {
  const files = wholeFiles(list(approvals, "approvals"), DEFAULT_LIMITS.maxExportBytes);
  return askValue({ governanceAnchor: { policy: document(policy), approvals: files, keys: keySource(publicKeys) } });
}

const readAcceptance = object({ accepted: json }, { by: string, reason: string });

/** @type {typeof api.acceptFaults} */
function acceptFaults(ids, acceptance) {
  const faultIds = list(ids, "faultIds").map((id) => string(id, "a fault's id"));
  return ask({ acceptFaults: { faultIds, nowMillis: Date.now(), ...readAcceptance(acceptance, "acceptance") } })[0];
}

module.exports = strictFunctions({
  canonicalize,
  policyContentHash,
  evidenceAnchor,
  resolveGovernanceAnchor,
  acceptFaults,
});
