// Keys in every form, and the rules of a trust file.
import { createPublicKey, generateKeyPairSync } from "node:crypto";
import { minimalBody, sealRecord } from "../artifacts.mjs";
import { generateKey, trustEntry } from "../keys.mjs";
import { edited } from "../output.mjs";
import { later, Source } from "../source.mjs";
import { BAD_KEY, FORGED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */

const SPKI = /** @type {const} */ ({ type: "spki", format: "der" });

/** @param {Buffer} der @param {number} [width] */
function toPem(der, width = 64) {
  const lines = der.toString("base64").match(new RegExp(`.{1,${width}}`, "g")) ?? [];
  return ["-----BEGIN PUBLIC KEY-----", ...lines, "-----END PUBLIC KEY-----", ""].join("\n");
}

/** @param {import("../keys.mjs").Key} key */
function keyAnswer({ keyId, algorithm, pem }) {
  return { keyId, algorithm, use: "sig", pem, jwk: createPublicKey(pem).export({ format: "jwk" }) };
}

/** @param {Suite} suite */
function keyForms(suite) {
  const { key, stranger, secondary } = suite;
  const [add, input] = [suite.group("keys"), "records/generation-a.json"];
  /** @param {string} file @param {string | object} content @param {object} expect @param {string} [record] */
  const form = (file, content, expect, record = input) =>
    add(file.replace(/\..*/, ""), record, expect, { keys: suite.file(`keys/${file}`, content) });
  const der = createPublicKey(key.pem).export(SPKI);
  const unknown = unverifiable(["unknown_key"], { mentions: ['no public key supplied for keyId "default"'] });

  add("key-without-an-id", input, valid(), { keys: suite.pemFile });
  add("key-without-an-id-that-is-wrong", input, FORGED, { keys: suite.strangerFile });
  form("key-with-crlf.pem", key.pem.replaceAll("\n", "\r\n"), valid());
  form("key-in-narrow-lines.pem", toPem(der, 20), valid());
  form("key-from-an-environment-variable.pem", key.pem.replaceAll("\n", "\\n"), valid());
  form("key-saved-as-utf-16.pem", Buffer.from(`\ufeff${key.pem}`, "utf16le"), valid());
  form("key-answer.json", keyAnswer(key), valid());
  form("key-list.json", { keys: suite.hybrid.map(keyAnswer) }, valid(), "records/generation-e-hybrid.json");
  form("key-among-several-of-one-id.json", { default: [stranger.pem, key.pem] }, valid());
  form("key-under-another-id.json", { retired: key.pem }, unknown);
  form("keys-none.json", {}, unknown);
  form("key-of-the-other-algorithm.json", { default: secondary.pem }, invalid(["key_algorithm_mismatch"]));
  const neutralPoint = Buffer.concat([der.subarray(0, 12), Buffer.from([1]), Buffer.alloc(31)]);
  form("key-of-small-order.pem", toPem(neutralPoint), BAD_KEY);
  form("key-cut-short.pem", toPem(der.subarray(0, 40)), BAD_KEY);
  form("key-for-key-exchange.pem", toPem(generateKeyPairSync("x25519").publicKey.export(SPKI)), BAD_KEY);
  form("key-that-is-an-error-body.json", { error: "No such key" }, BAD_KEY);

  const selfCertified = sealRecord(minimalBody(new Source("own key")), [{ ...stranger, keyId: "enclosed" }], "A");
  selfCertified.signature.publicKeyPem = stranger.pem;
  add("key-enclosed-in-the-evidence", selfCertified, unverifiable(["unknown_key"]));
}

/** @param {Suite} suite */
function trustFiles(suite) {
  const { key } = suite;
  const add = suite.group("records");
  const body = minimalBody(new Source("trust"), { amount: 75 });
  const [at, after] = [body.createdAt, later(body.createdAt, 1)];
  const input = suite.file("records/minimal.json", sealRecord(body, [key]));
  /** @param {string} name @param {object} rules @param {object} expect @param {string | object} [record] */
  const trust = (name, rules, expect, record = input) =>
    add(`trust-file-${name}`, record, expect, { keys: suite.trustFile(name, rules) });
  /** @param {Record<string, unknown>[]} entries */
  const listing = (...entries) => ({ keys: entries.map((members) => trustEntry(key, members)) });
  const [outside, compromised] = [invalid(["key_outside_window"]), invalid(["key_compromised"])];

  trust("plain", { note: "Unknown members are ignored" }, valid());
  trust("without-keys", { keys: [] }, unverifiable(["unknown_key"]));
  trust("window-of-one-millisecond", listing({ validFrom: at, validUntil: after }), valid());
  trust("window-not-begun", listing({ validFrom: after }), outside);
  trust("window-ends-at-creation", listing({ validUntil: at }), outside);
  trust("window-with-an-offset", listing({ validUntil: "2026-11-24T09:59+05:30" }), outside);
  trust("window-in-dates", listing({ validFrom: "2026-11-24", validUntil: "2026-11-25" }), valid());
  trust("window-under-another-id", listing({}, { keyId: "retired", validUntil: at }), outside);
  trust("compromised", listing({ compromised: true }), compromised);
  trust("compromised-under-another-id", listing({}, { keyId: "leaked", compromised: true }), compromised);
  const unrelated = trustEntry(generateKey("leaked"), { compromised: true });
  trust("another-key-compromised", { keys: [unrelated, trustEntry(key, { validUntil: null })] }, valid());
  const backdated = edited(sealRecord(body, [key], "C"), (copy) => (copy.signature.signedAt = "2026-02-01T00:00:00Z"));
  trust("window-ignores-signed-at", listing({ validUntil: at }), outside, backdated);

  const [first, second] = ["records/generation-a.json", "records/generation-b.json"];
  /** @param {string} flag */
  const refused = (flag) => invalid(["legacy_refused"], { mentions: [flag] });
  const [allowLegacyOnly, allowLegacyV2, both] = [true, true, suite.hybrid.map((each) => trustEntry(each))];
  trust("allows-generation-a", { allowLegacyOnly, allowLegacyV2 }, valid(), first);
  trust("lacks-allow-legacy-v2", { allowLegacyOnly }, refused("allowLegacyV2"), first);
  trust("lacks-allow-legacy-only", { allowLegacyV2 }, refused("allowLegacyOnly"), first);
  trust(
    "generation-a-before-the-cutover",
    { allowLegacyV2, hybridRequiredFrom: "2027-01-01T00:00:00Z" },
    valid(),
    first,
  );
  const passed = { allowLegacyOnly, allowLegacyV2, hybridRequiredFrom: "2026-10-01T00:00:00Z" };
  trust("generation-a-after-the-cutover", passed, invalid(["hybrid_required"]), first);
  trust("refuses-generation-b", { keys: both }, refused("allowLegacyV2"), second);
  trust("allows-generation-b", { keys: both, allowLegacyV2 }, valid(), second);

  trust("wrong-pin", listing({ fingerprint: suite.stranger.fingerprint }), BAD_KEY);
  trust("wrong-pin-on-an-unused-key", listing({}, { keyId: "spare", publicKeyPem: suite.stranger.pem }), BAD_KEY);
  trust("remarks-on-a-key", listing({ note: "", comment: "", description: "", name: "" }), valid());
  trust("key-called-revoked", listing({ revoked: true }), BAD_KEY);
  trust("key-with-not-after", listing({ notAfter: "2026-02-01" }), BAD_KEY);
  trust("repeated-id", listing({}, {}), BAD_KEY);
  trust("without-valid-from", listing({ validFrom: undefined }), BAD_KEY);
  trust("time-without-an-offset", listing({ validUntil: "2027-01-01T00:00:00" }), BAD_KEY);
  trust("date-that-does-not-exist", listing({ validFrom: "2026-02-30" }), BAD_KEY);
  trust("compromised-as-text", listing({ compromised: "true" }), BAD_KEY);
  trust("cutover-not-in-utc", { hybridRequiredFrom: "2027-01-01T00:00:00+05:30" }, BAD_KEY);
}

/** @param {Suite} suite */
export function keyCases(suite) {
  keyForms(suite);
  trustFiles(suite);
}
