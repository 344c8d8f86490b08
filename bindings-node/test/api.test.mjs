import assert from "node:assert/strict";
import { createHash, createPublicKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { inspect } from "node:util";
import * as counterfoil from "counterfoil";
import names from "../lib/names.js";
import { trustEntry } from "../../tests/signer/keys.mjs";
import {
  assertMistake,
  cases,
  codes,
  inCheckout,
  key,
  printed,
  publicKeys,
  runCase,
  sample,
  signed,
  verify,
} from "./support.mjs";

const { IntentStatus, Keys, Verifier, verifyExecutionTrustRecordOffline: verifyWith } = counterfoil;
const record = signed({ amount: 0.1, note: "confidential", nothing: null });
const tampered = { ...record, createdAt: "2020-01-01T00:00:00.000Z" };

test("ESM and CommonJS give the same things", () => {
  for (const [name, value] of Object.entries(createRequire(import.meta.url)("counterfoil"))) {
    assert.ok(value, name);
    assert.equal(counterfoil[name], value, name);
  }
});

test("the package has the core's version", () => {
  const { version } = JSON.parse(readFileSync(inCheckout("bindings-node/package.json")));
  assert.equal(new Verifier({}).audit([]).toolVersion, version);
});

test("a report's own properties are its printed form, without the signed content", () => {
  const report = verify(record);
  assert.ok(report instanceof counterfoil.Report);
  assert.deepEqual({ ...report }, printed(report));
  assert.deepEqual(structuredClone(report), printed(report));
  assert.ok(!("source" in report));
  assert.match(inspect(report), /^Report \{\n {2}valid: true,/);
  assert.doesNotMatch(inspect(report, { depth: null }) + JSON.stringify(report), /confidential/);
  assert.equal(JSON.parse(report.signedContent).transaction.signals.note, "confidential");
});

test("get reaches signed content only", () => {
  const report = verify(record);
  assert.equal(report.get("/transaction/signals/amount"), 0.1);
  assert.equal(report.get("/transaction/signals/nothing"), null);
  assert.equal(report.get("/signatures"), undefined);
  assert.equal(verify(tampered).get(""), undefined);
  assert.equal(verify(tampered).signedContent, undefined);
  assertMistake(() => report.get(0), "invalid_argument");
  assertMistake(() => report.get("/\ud800"), "invalid_argument");

  const intent = JSON.parse(sample("intent.json"));
  const wrapped = new Verifier(sample("keys.json")).verify({ intent, status: { state: "PREPARED" } });
  assert.equal(wrapped.get("/intent/target"), intent.target);
  assert.equal(wrapped.get("/status"), undefined);
});

test("requireValid follows the verdict of every type of report", () => {
  for (const report of cases.filter(({ expect }) => !expect.error).flatMap((shared) => runCase(shared))) {
    if (report.valid) assert.equal(report.requireValid(), report);
    else assert.throws(() => report.requireValid(), { name: "CounterfoilError", code: "not_valid", report });
  }
});

test("every generated list of names is exported, and frozen", () => {
  assert.equal(counterfoil.Code.HASH_MISMATCH, "hash_mismatch");
  for (const [list, constants] of Object.entries(names)) {
    assert.equal(counterfoil[list], constants, list);
    assert.ok(Object.isFrozen(constants));
  }
});

test("a misspelt or wrongly typed option is an error", () => {
  const mistakes = [
    [{ requireHybird: true }, /"requireHybird".*requireHybrid/],
    [{ requireHybrid: "true" }, /options.requireHybrid/],
    [{ requireHybrid: null }, /options.requireHybrid/],
    [{ constructor: true }, /"constructor"/],
    [{ hybridRequiredFrom: new Date(NaN) }, /valid Date/],
    [{ maxDepth: 1.5 }, /maxDepth/],
    [{ threads: -1 }, /threads/],
    [{ expect: { "/createdAt": "x" } }, /options.expect has no member/],
    [{ expect: { kind: "record" } }, /trust_record/],
    [{ expect: { values: { "/createdAt": undefined } } }, /undefined for "\/createdAt"/],
    [{ expect: { values: [] } }, /expect.values/],
    [new Map([["requireHybrid", true]]), /plain object/],
    [Object.create({ requireHybrid: true }), /plain object/],
    [true, /plain object/],
    [null, /plain object/],
  ];
  for (const [options, message] of mistakes) {
    assertMistake(() => verify(record, options), "invalid_option", message);
    assertMistake(() => new Verifier(publicKeys, options), "invalid_option", message);
  }
  for (const options of [{ completed: true }, { heads: null }, { heads: {} }, { policies: [{ name: "a" }] }]) {
    assertMistake(() => new Verifier(publicKeys).audit([record], options), "invalid_option");
  }
  const id = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
  for (const options of [{ fingerprints: [] }, { earlierRoot: { revision: 1 } }]) {
    assertMistake(() => counterfoil.verifyExportOffline("{}", key.pem, id, id, options), "invalid_option");
  }
});

test("an audit's limits replace only those given", () => {
  const chains = counterfoil.verifyAuditChainOffline([{ event: {} }], publicKeys, { maxDepth: 1 });
  assert.deepEqual(codes(chains), ["nothing_verified", "limit_exceeded"]);
  const audit = new Verifier(publicKeys, { maxRecordBytes: 9999, maxDepth: 9 }).audit([], { maxDepth: 1 });
  assert.deepEqual(audit.options.limits, {
    maxRecordBytes: 9999,
    maxExportBytes: 512 << 20,
    maxDepth: 1,
    maxUnreadableItems: 10_000,
  });
});

test("options take native values", () => {
  assert.ok(verify(record, { requireHybrid: undefined }).valid);
  assert.deepEqual(codes(verify(record, { hybridRequiredFrom: new Date(0) })), ["hybrid_required"]);
  const expecting = (value) =>
    verify(record, { expect: { values: new Map([["/transaction/signals/amount", value]]) } });
  assert.ok(expecting(0.1).valid);
  assert.deepEqual(codes(expecting("0.1")), ["expectation_mismatch"]);
});

test("keys come in every form", () => {
  const { pem } = key;
  const forms = [
    { default: Buffer.from(pem), unset: undefined },
    { default: [sample("default.pem"), pem] },
    new Map([["default", pem]]),
    pem,
    JSON.stringify(publicKeys),
    { keyId: "default", pem },
    { keys: [{ keyId: "default", pem }] },
    Keys.fromPems(publicKeys),
    Keys.parse(sample("keys.json")).merge(publicKeys),
  ];
  for (const keys of forms) assert.ok(verifyWith(record, keys).valid, inspect(keys));
  for (const keys of [{}, new Map(), new Keys(), { other: pem }]) {
    assert.match(verifyWith(record, keys).errors[0], /^no public key supplied for keyId "default"/);
  }
  assertMistake(() => verifyWith(record, { default: "nonsense" }), "invalid_key", /"default"/);
  for (const keys of [undefined, null, [pem], new Map([[1, pem]]), { default: createPublicKey(pem) }]) {
    assertMistake(() => verifyWith(record, keys), "invalid_argument");
  }
});

test("a trust file keeps its rules in every form", () => {
  const file = { keys: [trustEntry(key, { compromised: true, validFrom: new Date(0) })] };
  const text = JSON.stringify(file);
  for (const keys of [file, text, Buffer.from(text), Keys.fromTrustFile(file), Keys.fromPems(publicKeys).merge(text)]) {
    assert.deepEqual(codes(verifyWith(record, keys)), ["key_compromised"]);
  }
  assertMistake(() => Keys.fromTrustFile(publicKeys), "invalid_key");
  assertMistake(() => verifyWith(record, { keys: [key.pem], hybridRequiredFrom: "2026-01-01" }), "invalid_key");
});

test("keys are listed and pinned", () => {
  const { fingerprint } = key;
  const keys = Keys.fromPems(publicKeys);
  keys.merge(sample("keys.json"));
  assert.deepEqual(keys.list(), [{ keyId: "default", algorithm: "ed25519", fingerprint, compromised: false }]);
  assert.equal(counterfoil.keyFingerprint(key.pem), fingerprint);
  assert.equal(keys.requireFingerprints([fingerprint]), keys);
  assertMistake(() => keys.requireFingerprints([`sha256:${"0".repeat(64)}`]), "invalid_key");
});

test("one item where a list is expected is never iterated", async () => {
  const verifier = new Verifier(publicKeys);
  for (const item of [JSON.stringify(record), Buffer.from(JSON.stringify(record)), record]) {
    assertMistake(() => verifier.verifyMany(item), "invalid_argument", /must be an array/);
    assertMistake(() => verifier.audit(item), "invalid_argument");
    assertMistake(() => counterfoil.verifyAuditChainOffline(item, publicKeys), "invalid_argument");
    assertMistake(() => counterfoil.resolveGovernanceAnchor({}, item, publicKeys), "invalid_argument");
    assertMistake(() => new Keys().requireFingerprints(item), "invalid_argument");
    await assert.rejects(verifier.verifyManyAsync(item), TypeError);
  }
});

test("an audit takes parsed items, and its own heads in any form", () => {
  const verifier = new Verifier(sample("keys.json"));
  const events = sample("day/execution-audit-events.jsonl")
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { heads } = verifier.audit(events).requireValid();
  for (const saved of [heads, JSON.stringify(heads), Buffer.from(JSON.stringify(heads))]) {
    assert.ok(verifier.audit([events], { heads: saved }).valid);
    const cut = counterfoil.verifyAuditChainOffline(events.slice(0, -1), sample("keys.json"), {
      heads: saved,
      complete: true,
    });
    assert.deepEqual(codes(cut), ["head_mismatch"]);
  }
});

test("canonical text, hashes and anchors", () => {
  assert.equal(counterfoil.canonicalize({ b: 1, 10: 1e21, 9: "é" }), '{"9":"é","10":1e+21,"b":1}');
  assert.throws(() => counterfoil.canonicalize('{"a":1,"a":2}'), {
    code: "invalid_json",
    findingCode: "duplicate_key",
  });
  const hash = createHash("sha256").update('{"a":1,"b":2}').digest("hex");
  assert.equal(counterfoil.policyContentHash({ b: 2, a: 1 }), hash);

  const anchored = JSON.parse(sample("trust-record.json"));
  assert.deepEqual(counterfoil.evidenceAnchor(anchored), anchored.evidenceAnchor);
  assert.equal(counterfoil.evidenceAnchor(record), undefined);

  const policy = JSON.parse(sample("policies/shop-refund/1.2.0/policy.json"));
  const status = (content) =>
    counterfoil.resolveGovernanceAnchor(content, [sample("day/policy-approvals.csv")], sample("keys.json")).status;
  assert.deepEqual([status(policy), status({ ...policy, added: 1 })], ["VERIFIED", "CONTENT_MISMATCH"]);
});

test("an intent's status takes only the steps allowed", () => {
  const at = "2026-10-05T09:00:00.000Z";
  const prepared = new IntentStatus();
  const released = prepared.release({ at: new Date(at) });
  const finalized = released.finalize({ trustRecordId: "r", at, hasTrustRecord: false });
  assert.deepEqual(
    { ...finalized },
    { state: "FINALIZED", releasedAt: at, finalizedAt: at, finalizationMode: "REPAIRED", trustRecordId: "r" },
  );
  assert.deepEqual([prepared.state, prepared.isOpen, finalized.isOpen], ["PREPARED", true, false]);
  assert.deepEqual([prepared.canBecome("ERRORED"), released.canBecome("ERRORED")], [true, false]);
  assertMistake(() => released.fail({ reason: "late" }), "invalid_transition");

  const step = { resolution: "EXECUTED", note: "seen", by: "ops", at, hasTrustRecord: false };
  const resolved = prepared.fail({ reason: "timeout" }).resolve(step);
  assert.deepEqual(
    { ...IntentStatus.parse(JSON.stringify(resolved)) },
    {
      state: "RESOLVED",
      failureReason: "timeout",
      resolution: "EXECUTED",
      resolutionNote: "seen",
      resolvedAt: at,
      resolvedBy: "ops",
    },
  );
  assertMistake(() => prepared.resolve({ ...step, hasTrustRecord: true }), "invalid_transition");
  assertMistake(() => IntentStatus.parse({ state: "DONE" }), "invalid_json");

  assert.equal(counterfoil.nextStep("ERRORED", true), "finalize");
  assert.equal(counterfoil.nextStep("FINALIZED", true), undefined);
  assert.match(counterfoil.stepAdvice("check_then_resolve"), /Never send it again/);
  assertMistake(() => counterfoil.nextStep("ERRORED"), "invalid_argument");
});

test("the bytes of a fetch body are evidence", async () => {
  const [record, keys] = ["trust-record.json", "keys.json"].map((name) =>
    readFileSync(new URL(`../../examples/evidence/${name}`, import.meta.url)),
  );
  assert.ok(counterfoil.verifyExecutionTrustRecordOffline(await new Response(record).arrayBuffer(), keys).valid);
});
