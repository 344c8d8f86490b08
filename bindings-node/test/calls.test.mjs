// The options of one call, and arguments that a call does not take.
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import * as counterfoil from "counterfoil";
import { generateKey } from "../../tests/signer/keys.mjs";
import { assertMistake, codes, fixture, key, sample, signed } from "./support.mjs";

const { Keys, Verifier } = counterfoil;
const [keys, record] = [sample("keys.json"), sample("trust-record.json")];
const [TARGET, AMOUNT] = ["/transaction/intent/target", "/transaction/intent/parameters/amount"];
const expecting = (values) => ({ expect: { values } });

const INPUTS = { verify: record, verifyMany: [record], verifyAll: record, audit: [record] };
for (const [method, input] of Object.entries(INPUTS)) {
  for (const name of [method, `${method}Async`]) {
    const run = async (verifier, ...rest) => {
      const found = [await verifier[name](input, ...rest)].flat().flatMap(codes);
      // An audit adds this when its only item fails.
      return found.filter((code) => found.length === 1 || code !== "nothing_verified");
    };

    test(`${name} lays its options over the verifier's, for that call alone`, async () => {
      const verifier = new Verifier(keys, { requireHybrid: true, ...expecting({ [TARGET]: "orders/1" }) });
      const mended = { requireHybrid: false, ...expecting({ [TARGET]: "orders/1042" }) };
      assert.deepEqual(await run(verifier, mended), []);
      assert.deepEqual(await run(verifier, expecting({ [TARGET]: "orders/1042" })), ["hybrid_required"]);
      const otherPointer = { requireHybrid: false, ...expecting({ [AMOUNT]: 1250.5 }) };
      assert.deepEqual(await run(verifier, otherPointer), ["expectation_mismatch"]);
      assert.ok((await run(verifier)).includes("hybrid_required"));
      assert.deepEqual(await run(new Verifier(keys), expecting({ [AMOUNT]: 1 })), ["expectation_mismatch"]);
    });

    test(`${name} keeps the limits that a call does not name`, async () => {
      const verifier = new Verifier(keys, { maxDepth: 2, maxRecordBytes: 100 });
      assert.ok((await run(verifier, { maxDepth: 99 })).includes("limit_exceeded"));
      assert.deepEqual(await run(verifier, { maxDepth: 99, maxRecordBytes: 99_999 }), []);
    });

    test(`${name} refuses what it does not understand`, async () => {
      const verifier = new Verifier(keys);
      const signal = new AbortController().signal;
      for (const options of [{ expects: {} }, { signal, deep: true }, null, true, 0, "deep", []]) {
        await assert.rejects(run(verifier, options), { code: "invalid_option" });
      }
      await assert.rejects(run(verifier, undefined, { deep: true }), { code: "invalid_argument" });
      await assert.rejects(run(verifier, 0, [], { deep: true }), { code: "invalid_argument" });
    });
  }
}

test("an approver of one call joins the verifier's", () => {
  const verifier = new Verifier(keys, { approverKeys: { one: keys } });
  const { approverKeys } = verifier.audit([record], { approverKeys: { two: keys } });
  assert.deepEqual(Object.keys(approverKeys), ["one", "two"]);
});

test("approvers' keys and policies may be files", () => {
  const issuer = { approverId: "ann", keyId: "k", publicKeyPem: String(sample("default.pem")) };
  const content = JSON.parse(sample("policies/shop-refund/1.2.0/policy.json"));
  const policies = JSON.stringify({ policy_name: "shop-refund", policy_version: "1.2.0", content_json: content });
  for (const approverKeys of [[issuer], JSON.stringify({ issuers: [issuer] })]) {
    const report = new Verifier(keys).audit([sample("approval.json")], { approverKeys, policies });
    assert.deepEqual([Object.keys(report.approverKeys), report.policies[0].status], [["ann"], "VERIFIED"]);
  }
});

test("a call's policies join the verifier's, and an unreadable one is a mistake except in an audit", () => {
  const [caseKeys, tooSmall] = [fixture("keys/keys.json"), fixture("terms/approval-too-small.json")];
  const only = (content) => ({ policies: [{ name: "shop-refund", version: "1.2.0", content }] });
  const [plain, terms] = [new Verifier(caseKeys), only(fixture("terms/policy.json"))];
  assert.deepEqual(codes(plain.verify(tooSmall)), []);
  assert.deepEqual(codes(plain.verifyAll(tooSmall, terms)[0]), ["approval_mismatch"]);
  assert.deepEqual(codes(new Verifier(caseKeys, terms).verify(tooSmall, only({}))), ["approval_mismatch"]);
  assertMistake(() => plain.verify(tooSmall, only("{")), "invalid_option", /shop-refund/);
  assert.deepEqual(codes(plain.audit([tooSmall], only("{"))), ["malformed_json"]);
});

test("the map of an array or a stream may call a method", async () => {
  const verifier = new Verifier(keys);
  const items = [record, sample("trust-record-tampered.json")];
  const fromStream = await Readable.from(items).map(verifier.verifyAsync.bind(verifier)).toArray();
  for (const reports of [items.map(verifier.verify, verifier), fromStream]) {
    assert.deepEqual(
      reports.map((report) => report.valid),
      [true, false],
    );
  }
  assert.deepEqual(["[ ]"].map(counterfoil.canonicalize), ["[]"]);
});

test("every function and constructor refuses an argument too many", () => {
  const more = { deep: true };
  for (const call of [
    () => new Verifier(keys, {}, more),
    () => new counterfoil.IntentStatus(undefined, more),
    () => counterfoil.verifyExecutionTrustRecordOffline(record, keys, {}, more),
    () => counterfoil.verifyAuditChainOffline([], keys, {}, more),
    () => counterfoil.verifyExportOffline("", keys, "", "", {}, more),
    () => counterfoil.resolveGovernanceAnchor({}, [], keys, more),
    () => counterfoil.evidenceAnchor(record, more),
    () => Keys.parse(keys, more),
    () => new Verifier(keys).verify(record).requireValid(more),
  ]) {
    assertMistake(call, "invalid_argument", /at most/);
  }
});

test("keys that are passed again and again are those of the call, even in an object that was changed", () => {
  const [record, other] = [signed({}), generateKey("default").pem];
  const keys = {};
  for (const [change, expected] of [
    [() => (keys.default = key.pem), []],
    [() => (keys.default = other), ["signature_invalid"]],
    [() => (keys.default = [key.pem]), []],
    [() => (keys.default[0] = other), ["signature_invalid"]],
    [() => (keys.default = key.pem), []],
    [() => ((keys.renamed = keys.default), delete keys.default), ["unknown_key"]],
  ]) {
    change();
    for (let call = 0; call < 3; call++) {
      assert.deepEqual(codes(counterfoil.verifyExecutionTrustRecordOffline(record, keys)), expected, String(change));
    }
  }
});
