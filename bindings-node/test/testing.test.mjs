// counterfoil/testing. Python's tests try more of the core's gateway, and examples/node its releases.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Verifier, verifyParmanaRelease } from "counterfoil";
import { Gateway } from "counterfoil/testing";
import { assertMistake, codes } from "./support.mjs";

const gateway = new Gateway();
const { publicKeys, approverKeys, policies } = gateway;
const strict = new Verifier(publicKeys, { approverKeys, policies, failOn: ["warning"] });
const time = new Date("2026-03-01T12:00:00Z");

test("a record has what was asked for, and passes a deep check that leaves nothing out", () => {
  const parameters = { amount: 0.1 + 0.2, note: "é\n" };
  const record = gateway.record({ action: "mail.send", parameters, time, hybrid: true, approved: true });
  const report = strict.verify(record, { failOn: ["not_checked"] });
  assert.deepEqual([report.errors, report.postQuantum, report.approvers], [[], true, ["finance-lead"]]);
  assert.deepEqual([report.subject.action, report.subject.time], ["mail.send", time.toISOString()]);
  assert.deepEqual(report.get("/transaction/intent/parameters"), parameters);
});

test("a history and a refusal pass an audit, unless one is tampered with", () => {
  const report = strict.audit([...gateway.history(3), gateway.refusal()], { complete: true });
  assert.deepEqual([report.valid, report.counts.valid, report.decisions.agree], [true, 23, 4]);
  assert.equal(strict.audit(gateway.history(3, { tampered: true })).counts.invalid, 1);
  assert.ok(codes(strict.verify(gateway.refusal({ tampered: true }))).includes("signature_invalid"));
});

test("a release is in date unless it is to be expired", async () => {
  const check = (request) =>
    verifyParmanaRelease(gateway.release("https://a.example", request), {
      publicKeys,
      audience: "https://a.example",
      isAlreadyExecuted: async () => false,
    });
  assert.deepEqual([(await check()).valid, (await check({ expired: true })).codes], [true, ["release_expired"]]);
});

test("keys are fresh unless there is a seed", () => {
  assert.notDeepEqual(new Gateway().publicKeys, publicKeys);
  assert.deepEqual(new Gateway(7).record({ time }), new Gateway("7").record({ time }));
});

test("a mistake is refused", () => {
  assertMistake(() => gateway.record({ tamperd: true }), "invalid_option", /tamperd/);
  assertMistake(() => gateway.record({ parameters: { amount: NaN } }), "invalid_argument", /NaN/);
  assertMistake(() => gateway.record("orders/1"), "invalid_argument", /plain object/);
  assertMistake(() => gateway.record({}, { tampered: true }), "invalid_argument", /at most 1/);
  assertMistake(() => new Gateway({}), "invalid_argument", /seed/);
});
