// It imports nothing, so that browsers and bundles run the cases as Node does.

const BARE = {
  trust_record: "verifyExecutionTrustRecordOffline",
  execution_intent: "verifyExecutionIntentOffline",
  refusal_record: "verifyRefusalRecordOffline",
  audit_event: "verifyAuditEventOffline",
  policy_approval: "verifyPolicyApprovalOffline",
};

/** `fixture` gives the bytes of a file in tests/cases. */
export function caseRunner(counterfoil, fixture) {
  /** Runs a shared case. `suffix` picks the promise forms, and `read` the form in which the evidence is passed. */
  return function runCase(shared, { suffix = "", read = fixture } = {}) {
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
        return counterfoil[BARE[shared.call]](evidence, keys, options);
    }
  };
}
