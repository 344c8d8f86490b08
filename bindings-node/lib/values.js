"use strict";
// The functions that give a plain value.

const { document, evidenceList } = require("./arguments.js");
const { keySource } = require("./keys.js");
const native = require("./native.js");
const { canonicalLimits } = require("./options.js");

/** @import * as api from "../types/index.js" */

/** @type {typeof api.canonicalize} */
function canonicalize(value, limits) {
  const { source, maxBytes } = canonicalLimits(limits);
  return native.canonicalize(document(value, maxBytes), source);
}

/** @type {typeof api.policyContentHash} */
function policyContentHash(policy) {
  return native.policyContentHash(document(policy));
}

/** @type {typeof api.evidenceAnchor} */
function evidenceAnchor(record) {
  return JSON.parse(native.evidenceAnchor(document(record))) ?? undefined;
}

/** @type {typeof api.resolveGovernanceAnchor} */
function resolveGovernanceAnchor(policy, approvals, publicKeys) {
  const items = evidenceList(approvals, "approvals");
  return JSON.parse(native.resolveGovernanceAnchor(document(policy), items, keySource(publicKeys)));
}

module.exports = { canonicalize, policyContentHash, evidenceAnchor, resolveGovernanceAnchor };
