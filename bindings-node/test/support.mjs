import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as counterfoil from "counterfoil";
import { minimalBody, sealRecord } from "../../tests/signer/artifacts.mjs";
import { generateKey } from "../../tests/signer/keys.mjs";
import { Source } from "../../tests/signer/source.mjs";

export const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const sample = (name) => readFileSync(inCheckout(`examples/evidence/${name}`));
export const fixture = (name) => readFileSync(inCheckout(`tests/cases/${name}`));
export const cases = JSON.parse(fixture("cases.json"));

export const key = generateKey("default");
export const publicKeys = { default: key.pem };
/** A genuine Trust Record with these values at /transaction/signals. */
export const signed = (signals) => sealRecord(minimalBody(new Source("node"), signals), [key], "E");
export const verify = (record, options) => counterfoil.verifyExecutionTrustRecordOffline(record, publicKeys, options);

export const printed = (value) => JSON.parse(JSON.stringify(value));
export const codes = (report) => report.findings.filter((f) => f.severity === "error").map((f) => f.code);

export function assertMistake(call, code, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof (code === "invalid_argument" ? TypeError : counterfoil.CounterfoilError), error);
    assert.equal(error.code, code);
    assert.match(error.message, message);
    return true;
  });
}

const BARE = {
  trust_record: counterfoil.verifyExecutionTrustRecordOffline,
  execution_intent: counterfoil.verifyExecutionIntentOffline,
  refusal_record: counterfoil.verifyRefusalRecordOffline,
  audit_event: counterfoil.verifyAuditEventOffline,
  policy_approval: counterfoil.verifyPolicyApprovalOffline,
};

/** Runs a shared case. `suffix` picks the promise forms, and `read` the form in which the evidence is passed. */
export function runCase(shared, { suffix = "", read = fixture } = {}) {
  const keys = fixture(shared.keys);
  const options = { ...shared.options };
  if (options.approverKeys) {
    options.approverKeys = new Map(Object.entries(options.approverKeys).map(([id, path]) => [id, fixture(path)]));
  }
  const auditOptions = { ...shared.auditOptions };
  for (const given of [options, auditOptions]) {
    given.policies &&= given.policies.map(({ file, ...rest }) => ({ ...rest, content: fixture(file) }));
  }
  const evidence = shared.inputs?.map((path) => read(path)) ?? read(shared.input);
  switch (shared.call) {
    case "verify":
      return new counterfoil.Verifier(keys, options)[`verify${suffix}`](evidence);
    case "verify_all":
      return new counterfoil.Verifier(keys, options)[`verifyAll${suffix}`](evidence);
    case "audit":
      return new counterfoil.Verifier(keys, options)[`audit${suffix}`](evidence, auditOptions);
    case "audit_chain":
      return counterfoil[`verifyAuditChainOffline${suffix}`](evidence, keys, auditOptions);
    case "export":
      return counterfoil[`verifyExportOffline${suffix}`](
        evidence,
        keys,
        shared.applicationId,
        shared.orchestrationId,
        options,
      );
    default:
      return BARE[shared.call](evidence, keys, options);
  }
}
