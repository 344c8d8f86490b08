// The five generations of Trust Record, what each signs, and the hybrid rules.
import { buildTrustRecord, hashedView, minimalBody, sealRecord } from "../artifacts.mjs";
import { canonicalize, hashOf, omit } from "../canonical.mjs";
import { COMMITMENT_THRESHOLD, committing } from "../keys.mjs";
import { edited, replaced } from "../output.mjs";
import { later, Source } from "../source.mjs";
import { ALTERED, BAD_OPTION, FORGED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */

const BOTH = ["ed25519", "dilithium3"];
const HYBRID_REQUIRED = invalid(["hybrid_required"]);
const GROUP_ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

/** @param {Suite} suite */
function completeRecords(suite) {
  const [add, source] = [suite.group("records", { call: "trust_record" }), new Source("generations")];
  const single = { algorithmsChecked: ["ed25519"], postQuantum: false };
  const array = { hybridSignaturesValid: true };
  const twice = { legacySignatureValid: true, ...array, algorithmsChecked: ["ed25519", ...BOTH], postQuantum: true };
  /** @type {[string, import("../artifacts.mjs").Generation, boolean, object][]} */
  const generations = [
    ["generation-a", "A", false, { legacySignatureValid: true, ...single }],
    ["generation-b", "B", true, twice],
    ["generation-c", "C", true, twice],
    ["generation-d", "D", false, { ...array, ...single }],
    ["generation-e", "E", false, { ...array, ...single }],
    ["generation-e-hybrid", "E", true, { ...array, algorithmsChecked: BOTH, postQuantum: true }],
  ];
  for (const [name, generation, hybrid, report] of generations) {
    const request = { generation, amount: 1250.5, target: "orders/1042" };
    const record = buildTrustRecord(source, hybrid ? suite.hybrid : [suite.key], request);
    const [appended, late] = [
      ["/verifications", "/receipts"],
      ["/evidenceAnchor", "/updatedAt"],
    ];
    const old = generation < "C";
    const coverage = {
      unsigned: old ? [...appended, ...late] : appended,
      covered: ["/transaction", ...(old ? [] : late)],
    };
    const identity = { kind: "trust_record", id: record.trustRecordId, hashValid: true };
    const input = add(name, record, valid({ report: { ...identity, ...report }, ...coverage }));
    const options = { requireFullCoverage: true };
    const strict = old ? invalid(["legacy_refused"]) : hybrid ? valid() : HYBRID_REQUIRED;
    add(`${name}-full-coverage`, input, strict, { options });
    const changed = edited(record, (copy) => (copy.transaction.intent.parameters.amount = 12505));
    add(`${name}-amount-changed`, changed, invalid(ALTERED, { report: { hashValid: false, postQuantum: false } }));
  }
  const managed = [committing(suite.key)];
  add("commitment-generation-a", buildTrustRecord(source, managed, { generation: "A" }), valid());
  add("commitment-generation-e", buildTrustRecord(source, managed), valid());
}

/** @param {Suite} suite */
function signedMembers(suite) {
  const [add, source] = [suite.group("records"), new Source("members")];
  const body = minimalBody(source);
  const [old, recent] = [sealRecord(body, [suite.key], "A"), sealRecord(body, [suite.key])];
  const hashHolds = invalid(["signature_invalid"], { report: { hashValid: true } });

  const rehashed = edited(old, (copy) => {
    copy.transaction.signals.amount = 48000;
    copy.trustRecordHash = hashOf(hashedView(copy, "A"));
  });
  add("hash-recomputed-after-a-change", rehashed, hashHolds);
  const upper = { ...old, trustRecordHash: old.trustRecordHash.toUpperCase() };
  add("hash-in-capitals", upper, invalid(["hash_mismatch"], { report: { legacySignatureValid: true } }));
  add("signed-by-a-stranger", sealRecord(body, [suite.stranger]), hashHolds);
  add("old-record-member-added", { ...old, "paid/late~": true }, valid({ unsigned: ["/paid~1late~0"] }));
  add("version-3-member-added", { ...recent, paid: true }, hashHolds);
  add("version-3-updated-at-changed", { ...recent, updatedAt: later(body.updatedAt, 1) }, hashHolds);
  add("version-3-override-added", { ...recent, overrides: [{ overrideId: source.id() }] }, hashHolds);
  add("version-3-without-overrides", sealRecord(omit(body, ["overrides"]), [suite.key]), valid());
  const claimed = { ...recent, verifications: [{ status: "VERIFIED" }] };
  add("verification-appended", claimed, valid({ unsigned: ["/verifications"] }));
  add("null-is-not-absent", { ...old, authorization: null }, invalid(ALTERED));
  add("version-4", { ...recent, schemaVersion: 4 }, unverifiable(["unsupported_version"]));
  add("version-as-text", { ...recent, schemaVersion: "3" }, unverifiable(["unsupported_version"]));
  add("old-record-without-signature", omit(old, ["signature"]), unverifiable(["unsigned"]));
  add("version-3-without-signatures", omit(recent, ["signatures"]), unverifiable(["unsigned"]));

  const transitional = sealRecord(body, suite.hybrid, "C");
  add("version-3-with-only-the-single-signature", omit(transitional, ["signatures"]), unverifiable(["unsigned"]));
  const forged = { ...transitional, signature: sealRecord(body, [suite.stranger], "A").signature };
  const report = { legacySignatureValid: false, hybridSignaturesValid: true };
  add("version-3-single-signature-forged", forged, invalid(["signature_invalid"], { report }));
}

/** @param {Suite} suite */
function signatureText(suite) {
  const add = suite.group("records");
  const body = minimalBody(new Source("signature text"));
  const [old, recent] = [sealRecord(body, [suite.key], "A"), sealRecord(body, [suite.key])];
  const { value, ...label } = old.signature;
  /** @param {object} members */
  const withSignature = (members) => ({ ...old, signature: { ...label, ...members } });
  const misspelled = invalid(["signature_encoding"]);

  add("signature-text-named-signature", withSignature({ signature: value }), valid());
  const entry = { ...omit(recent.signatures[0], ["signature"]), value: recent.signatures[0].signature };
  add("entry-text-named-value", { ...recent, signatures: [entry] }, valid());
  add("signature-without-padding", withSignature({ value: replaced(value, "==", "") }), misspelled);
  add(
    "signature-in-base64url",
    withSignature({ value: Buffer.from(value, "base64").toString("base64url") }),
    misspelled,
  );
  add("signature-wrapped", withSignature({ value: `${value.slice(0, 76)}\n${value.slice(76)}` }), misspelled);
  const spareBitSet = `${value.slice(0, 85)}${String.fromCharCode(value.charCodeAt(85) + 1)}==`;
  add("signature-with-a-spare-bit", withSignature({ value: spareBitSet }), misspelled);

  const bytes = Buffer.from(value, "base64");
  const scalar = BigInt(`0x${Buffer.from(bytes.subarray(32)).reverse().toString("hex")}`) + GROUP_ORDER;
  bytes.set(Buffer.from(scalar.toString(16).padStart(64, "0"), "hex").reverse(), 32);
  add("signature-scalar-not-reduced", withSignature({ value: bytes.toString("base64") }), FORGED);
  const unsupported = unverifiable(["unsupported_algorithm"]);
  add("algorithm-unsupported", withSignature({ value, algorithm: "ecdsa-p256" }), unsupported);
  add("algorithm-in-capitals", withSignature({ value, algorithm: "Ed25519" }), unsupported);
}

/** @param {Suite} suite */
function commitmentBoundary(suite) {
  const add = suite.group("records");
  // Two-byte letters, so that a verifier that counts characters lands on the wrong side.
  const body = minimalBody(new Source("commitment"), { note: "é".repeat(1000) });
  const length = Buffer.byteLength(canonicalize(hashedView(body, "A")));
  /** @param {number} bytes */
  const sized = (bytes) => edited(body, (copy) => (copy.transaction.signals.note += "x".repeat(bytes - length)));
  const [at, above, always] = [sized(COMMITMENT_THRESHOLD), sized(COMMITMENT_THRESHOLD + 1), committing(suite.key, 0)];
  add("raw-at-4096-bytes", sealRecord(at, [suite.key], "A"), valid());
  add("raw-at-4097-bytes", sealRecord(above, [suite.key], "A"), valid());
  add("commitment-at-4096-bytes", sealRecord(at, [always], "A"), FORGED);
  add("commitment-at-4097-bytes", sealRecord(above, [always], "A"), valid());
  add("commitment-with-ml-dsa", sealRecord(above, [committing(suite.secondary)]), FORGED);
}

/** @param {Suite} suite */
function hybridRules(suite) {
  const [add, source] = [suite.group("records"), new Source("hybrid")];
  const body = minimalBody(source);
  const [record, second] = [sealRecord(body, suite.hybrid), sealRecord(body, suite.hybrid, "B")];
  const [classic, lattice] = record.signatures;
  const required = { options: { requireHybrid: true } };
  /** @param {object[]} signatures */
  const withEntries = (...signatures) => ({ ...record, signatures });

  const reversed = valid({ report: { algorithmsChecked: BOTH.toReversed() } });
  const whole = add("hybrid-entries-reversed", withEntries(lattice, classic), reversed, required);
  const half = add("hybrid-half-removed", withEntries(classic), valid({ report: { postQuantum: false } }));
  add("hybrid-half-removed-when-required", half, HYBRID_REQUIRED, required);
  const alone = add("ml-dsa-alone", withEntries(lattice), valid({ report: { postQuantum: true } }));
  add("ml-dsa-alone-when-hybrid-is-required", alone, HYBRID_REQUIRED, required);
  add("generation-a-when-hybrid-is-required", "records/generation-a.json", HYBRID_REQUIRED, required);
  const borrowed = sealRecord(minimalBody(source), [suite.secondary]).signatures[0];
  const report = { hashValid: true, hybridSignaturesValid: false, postQuantum: false };
  add("ml-dsa-signature-of-another-record", withEntries(classic, borrowed), { ...FORGED, report });
  const keys = suite.file("keys/primary-only.json", { default: suite.key.pem });
  const missing = unverifiable(["unknown_key"], { mentions: ['no public key supplied for keyId "default-secondary"'] });
  add("hybrid-without-the-secondary-key", whole, missing, { keys, ...required });
  add("hybrid-with-three-entries", withEntries(classic, lattice, classic), unverifiable(["malformed_record"]));
  add("hybrid-with-a-repeated-algorithm", withEntries(classic, classic), unverifiable(["malformed_record"]));
  add("version-2-with-one-entry", { ...second, signatures: second.signatures.slice(0, 1) }, HYBRID_REQUIRED);
  add("version-2-left-unstated", omit(second, ["schemaVersion"]), valid({ report: { postQuantum: true } }));

  /** @param {string} hybridRequiredFrom */
  const from = (hybridRequiredFrom) => ({ options: { hybridRequiredFrom } });
  const [at, after] = [body.createdAt, later(body.createdAt, 1)];
  const stripped = edited(sealRecord(body, suite.hybrid, "C"), (copy) => copy.signatures.pop());
  const ofC = add("generation-c-stripped", stripped, HYBRID_REQUIRED);
  add("generation-c-stripped-in-the-drop-in", ofC, HYBRID_REQUIRED, { call: "trust_record" });
  add("generation-c-with-no-ml-dsa-key", ofC, valid(), { keys });
  add("generation-c-before-the-cutover", ofC, valid(), from(after));
  add("full-coverage-with-no-ml-dsa-key", half, valid(), { keys, options: { requireFullCoverage: true } });
  const covered = { options: { requireFullCoverage: true, hybridRequiredFrom: after } };
  add("full-coverage-before-the-cutover", half, valid(), covered);
  add("cutover-at-creation", half, HYBRID_REQUIRED, from(at));
  add("cutover-just-after-creation", half, valid(), from(after));
  add("cutover-met", whole, valid(), from(at));
  add("cutover-that-is-no-time", half, BAD_OPTION, from("next quarter"));
  const undated = sealRecord({ ...body, createdAt: "24 Nov 2026" }, [suite.key]);
  add("cutover-with-an-unreadable-date", undated, HYBRID_REQUIRED, from("2030-01-01T00:00:00Z"));
  const [strict, lax] = [at, after].map((time, index) => suite.trustFile(`cutover-${index}`, from(time).options));
  add("trust-file-cutover", half, HYBRID_REQUIRED, { keys: strict });
  add("trust-file-cutover-stricter-than-the-option", half, HYBRID_REQUIRED, { keys: strict, ...from(after) });
  add("option-stricter-than-the-trust-file-cutover", half, HYBRID_REQUIRED, { keys: lax, ...from(at) });
}

/** @param {Suite} suite */
function expectations(suite) {
  const [add, input] = [suite.group("records"), "records/generation-a.json"];
  const [amount, mismatch] = ["/transaction/intent/parameters/amount", invalid(["expectation_mismatch"])];
  /** @param {object} values @param {string} [kind] */
  const expecting = (values, kind) => ({ options: { expect: { kind, values } } });
  const parameters = { reason: "item returned", currency: "INR", amount: 1250.5 };
  const facts = { [amount]: 1250.5, "/transaction/intent/parameters": parameters, "/executions/0/status": "COMPLETED" };
  add("expected-values", input, valid(), expecting(facts, "trust_record"));
  add("expected-another-amount", input, mismatch, expecting({ [amount]: 1250 }));
  add("expected-amount-as-text", input, mismatch, expecting({ [amount]: "1250.5" }));
  add("expected-another-kind", input, mismatch, expecting({}, "refusal_record"));
  add("expected-null-where-absent", input, mismatch, expecting({ "/transaction/note": null }));
  add("expected-unsigned-content", input, mismatch, expecting({ "/verifications/0/status": "VERIFIED" }));
  add("expected-at-no-pointer", input, BAD_OPTION, expecting({ "transaction.intent": 1 }));
  const altered = "records/generation-a-amount-changed.json";
  add("expected-of-an-altered-record", altered, invalid(ALTERED), expecting({ [amount]: 1250.5 }));
}

/** @param {Suite} suite */
export function generationCases(suite) {
  completeRecords(suite);
  signedMembers(suite);
  signatureText(suite);
  commitmentBoundary(suite);
  hybridRules(suite);
  expectations(suite);
}
