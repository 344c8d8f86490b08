// Execution Intents, and the API answers that wrap intents and Trust Records.
import { buildIntent, buildTrustRecord, finalizedStatus, minimalBody, sealIntent, sealRecord } from "../artifacts.mjs";
import { omit, pick } from "../canonical.mjs";
import { Source } from "../source.mjs";
import { ALTERED, invalid, unverifiable, valid } from "./suite.mjs";

/** @param {import("./suite.mjs").Suite} suite */
export function intentCases(suite) {
  const { key } = suite;
  const [add, source] = [suite.group("intents"), new Source("intents")];
  const [bare, unknown] = [{ call: "execution_intent" }, unverifiable(["unknown_format"])];
  const record = buildTrustRecord(source, [key]);
  const [intent, status] = [buildIntent(source, key, record), finalizedStatus(record)];

  const checked = { hashValid: true, legacySignatureValid: true, algorithmsChecked: ["ed25519"] };
  const report = { kind: "execution_intent", id: intent.intentId, ...checked };
  const input = add("intent", intent, valid({ report, covered: ["/target", "/submittedBy"] }), bare);
  const optional = ["policyContentHash", "signalsHash", "submittedBy", "grantedCapability"];
  add("intent-without-optional-members", sealIntent(omit(intent, optional), key), valid(), bare);
  add("intent-signed-with-ml-dsa", sealIntent(intent, suite.secondary), valid({ report: { postQuantum: true } }), bare);
  const changed = { ...intent, target: "orders/7" };
  add("intent-target-changed", changed, invalid(ALTERED), bare);
  add("intent-submitter-removed", omit(intent, ["submittedBy"]), invalid(ALTERED), bare);
  add("intent-member-added", { ...intent, amount: 1 }, valid({ unsigned: ["/amount"] }), bare);
  add("intent-without-signature", omit(intent, ["signature"]), unverifiable(["unsigned"]), bare);
  const options = { requireHybrid: true, requireFullCoverage: true };
  add("intent-has-no-hybrid-form", input, valid(), { options });
  add("intent-with-a-trust-file", input, valid(), { keys: "keys/trust-plain.json" });
  add("intent-outside-the-key-window", input, invalid(["key_outside_window"]), {
    keys: "keys/trust-window-ends-at-creation.json",
  });
  add("intent-given-as-a-trust-record", input, unknown, { call: "trust_record" });
  add("trust-record-given-as-an-intent", "records/minimal.json", unknown, bare);

  const wrapped = add("intent-with-its-status", { intent, status }, valid({ report, unsigned: ["/status"] }));
  add("wrapper-given-as-an-intent", wrapped, unknown, bare);
  const resolved = { state: "RESOLVED", resolution: "EXECUTED", resolutionNote: "Seen", resolvedAt: source.tick() };
  const answer = { outcome: "RESOLVED", ...pick(intent, ["businessTransactionId"]), intent, status: resolved };
  add("resolve-answer", answer, valid({ unsigned: ["/outcome", "/status"] }));
  const contradicted = invalid(["binding_mismatch"]);
  add("resolve-answer-of-another-transaction", { ...answer, businessTransactionId: source.id() }, contradicted);
  const intents = [intent, changed].map((each) => ({ intent: each, status: { state: "PREPARED" } }));
  add("unfinalized-list", { intents }, { verdicts: ["valid", "invalid"], codes: ALTERED }, { call: "verify_all" });

  const trustRecord = sealRecord(minimalBody(source), [key], "A");
  const finalized = {
    outcome: "FINALIZED",
    ...pick(trustRecord, ["businessTransactionId", "trustRecordId"]),
    trustRecord,
  };
  const inside = valid({ report: { kind: "trust_record" }, unsigned: ["/outcome", "/trustRecord/updatedAt"] });
  const finalizeAnswer = add("finalize-answer", finalized, inside);
  add("wrapper-given-as-a-trust-record", finalizeAnswer, unknown, { call: "trust_record" });
  add("finalize-answer-naming-another-record", { ...finalized, trustRecordId: source.id() }, contradicted);
  const malformed = unverifiable(["malformed_record"]);
  add("object-of-two-shapes", { ...trustRecord, ...intent }, malformed);
  add(
    "forgery-around-a-genuine-record",
    { ...sealRecord(minimalBody(source), [suite.stranger], "A"), trustRecord },
    malformed,
  );
}
