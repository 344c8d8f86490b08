// The names, calls and stored files of release 39659cf. This file is only ever added to.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as counterfoil from "counterfoil";

const { IntentStatus, Keys, Verifier } = counterfoil;
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(beside(`../../tests/released/39659cf/${path}`));

const audit = JSON.parse(read("stored/audit.json"));
const fingerprints = audit.keys.map((key) => key.fingerprint);
const [keys, pem, record] = ["keys.json", "default.pem", "trust-record.json"].map((name) => read(`evidence/${name}`));
const policy = read("evidence/policies/shop-refund/1.2.0/policy.json");
const limits = { maxRecordBytes: 100_000, maxExportBytes: 100_000, maxDepth: 64 };
const TARGET = "/transaction/intent/target";

function assertHolds(today, released) {
  for (const [name, value] of Object.entries(released)) assert.deepEqual(today[name], value, name);
}

test("a TypeScript program written against the release compiles", () => {
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--exactOptionalPropertyTypes", "--module", "nodenext"];
  const command = [beside("../../node_modules/typescript/bin/tsc"), ...flags, beside("released.mts")];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
});

test("every export is there for import and require, and every constant keeps its value", () => {
  for (const api of [counterfoil, createRequire(import.meta.url)("counterfoil")]) {
    for (const [name, released] of Object.entries(JSON.parse(read("node-names.json")))) {
      if (released === "function") assert.equal(typeof api[name], "function", name);
      else assertHolds(api[name], released);
    }
  }
});

test("each kind verifies in each form", () => {
  const calls = {
    "trust-record": counterfoil.verifyExecutionTrustRecordOffline,
    intent: counterfoil.verifyExecutionIntentOffline,
    refusal: counterfoil.verifyRefusalRecordOffline,
    "audit-event": counterfoil.verifyAuditEventOffline,
    approval: counterfoil.verifyPolicyApprovalOffline,
  };
  const keyForms = [keys, pem, `${pem}`, { default: pem }, new Map([["default", [pem]]]), new Keys(JSON.parse(keys))];
  for (const [name, verify] of Object.entries(calls)) {
    const bytes = read(`evidence/${name}.json`);
    for (const evidence of [bytes, new Uint8Array(bytes), `${bytes}`, JSON.parse(bytes)]) {
      for (const form of keyForms) assert.equal(verify(evidence, form, { deep: true, ...limits }).verdict, "valid");
    }
  }
});

for (const suffix of ["", "Async"]) {
  test(`verify${suffix} and its kin take every option`, async () => {
    const verifier = new Verifier(keys, {
      deep: true,
      requireHybrid: true,
      hybridRequiredFrom: new Date("2026-01-01"),
      requireFullCoverage: true,
      expect: { kind: "trust_record", values: { [TARGET]: "sellers/118" } },
      approverKeys: { someone: pem },
      threads: 2,
      ...limits,
    });
    const hybrid = read("evidence/trust-record-hybrid.json");
    const report = await verifier[`verify${suffix}`](hybrid);
    assert.ok(report.requireValid() instanceof counterfoil.Report);
    assertHolds(report, { hashValid: true, hybridSignaturesValid: true, postQuantum: true, errors: [] });
    assert.equal(report.get(TARGET), "sellers/118");
    assert.match(report.signedContent, /sellers\/118/);
    const verdicts = (reports) => reports.map(({ verdict }) => verdict);
    assert.deepEqual(verdicts(await verifier[`verifyMany${suffix}`]([hybrid, record])), ["valid", "invalid"]);
    assert.deepEqual(verdicts(await verifier[`verifyAll${suffix}`](hybrid)), ["valid"]);
    assert.deepEqual(verdicts(await Promise.all([hybrid].map(verifier[`verify${suffix}`], verifier))), ["valid"]);
  });

  test(`audit${suffix} takes stored heads`, async () => {
    const day = audit.inputs.map(({ file }) => read(file));
    const options = { complete: true, acceptStarts: true, allowUnsigned: true, ...limits };
    const policies = [{ name: "shop-refund", version: "1.2.0", content: policy }];
    for (const heads of [read("stored/heads.json"), audit.heads]) {
      const report = await new Verifier(keys)[`audit${suffix}`](day, { heads, policies, ...options });
      assert.ok(report.requireValid() instanceof counterfoil.AuditReport);
      assertHolds(report.counts, audit.counts);
      assertHolds(report.policies[0], audit.policies[1]);
      assert.equal(report.inputs[0].file, "0");
      for (const name of Object.keys(audit)) assert.ok(Object.hasOwn(report, name), name);
    }
    const events = [read("evidence/day/caller-audit-events.csv")];
    assert.equal((await counterfoil[`verifyAuditChainOffline${suffix}`](events, keys, options)).verdict, "valid");
  });

  test(`verifyExportOffline${suffix} verifies the stored export`, async () => {
    const released = JSON.parse(read("printed/export-verify.json"));
    const earlierRoot = { revision: released.through_revision, hash: released.chain_root };
    const report = await counterfoil[`verifyExportOffline${suffix}`](
      read("stored/export.json"),
      read("evidence/export-key.pem"),
      released.application_id,
      released.orchestration_id,
      { fingerprint: released.key_id, earlierRoot, ...limits },
    );
    assert.ok(report.requireValid() instanceof counterfoil.ExportReport);
    assertHolds(report, released);
  });
}

test("keys and hashes", () => {
  const merged = Keys.fromPems({ default: pem }).merge(keys);
  for (const set of [Keys.parse(keys), Keys.fromTrustFile(read("evidence/trust.json")), new Keys(pem, keys), merged]) {
    const listed = set.requireFingerprints(fingerprints).list();
    assert.deepEqual(new Set(listed.map((key) => key.fingerprint)), new Set(fingerprints));
  }
  assert.equal(counterfoil.keyFingerprint(pem), fingerprints[0]);
  assert.equal(counterfoil.canonicalize({ b: 1, a: [] }, limits), '{"a":[],"b":1}');
  assert.equal(counterfoil.policyContentHash(policy), audit.policies[1].contentHash);
  assert.ok(record.includes(counterfoil.evidenceAnchor(record).anchorHash));
  const anchor = counterfoil.resolveGovernanceAnchor(policy, [read("evidence/approval.json")], keys);
  assertHolds(anchor, { status: "VERIFIED", approvalRecordId: audit.policies[1].approvalRecordId });
});

test("intent states", () => {
  const released = new IntentStatus().release({ at: "t1" });
  assert.deepEqual(released, IntentStatus.parse({ state: "RELEASED", releasedAt: "t1" }));
  const step = { at: new Date(0), hasTrustRecord: false };
  assertHolds(released.finalize({ trustRecordId: "r1", ...step }), { finalizationMode: "REPAIRED", isOpen: false });
  const errored = new IntentStatus({ state: "PREPARED" }).fail({ reason: "late" });
  assert.ok(errored.canBecome("RESOLVED"));
  assert.equal(errored.resolve({ resolution: "EXECUTED", note: "seen", by: "ops", ...step }).resolvedBy, "ops");
  assert.equal(counterfoil.nextStep("RELEASED", false), "finalize");
  assert.match(counterfoil.stepAdvice("finalize"), /\w/);
});

test("mistakes keep their classes and codes", () => {
  const mistakes = {
    invalid_key: () => new Keys("not a key"),
    invalid_option: () => new Verifier(keys, { hybridRequiredFrom: "soon" }),
    invalid_json: () => counterfoil.policyContentHash("{"),
    invalid_transition: () => new IntentStatus().release({ at: "t1" }).fail({ reason: "late" }),
    not_valid: () => new Verifier(keys).verify("{}").requireValid(),
  };
  for (const [code, call] of Object.entries(mistakes)) {
    assert.throws(call, (error) => error instanceof counterfoil.CounterfoilError && error.code === code);
  }
  assert.throws(mistakes.invalid_json, { findingCode: "malformed_json" });
  assert.throws(mistakes.not_valid, (error) => error.report.valid === false);
  assert.throws(() => new Verifier(7), { name: "TypeError", code: "invalid_argument" });
});
