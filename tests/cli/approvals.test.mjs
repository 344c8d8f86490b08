// What people approved, in audits: no acceptance or missing flag may hide another fault.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as signer from "../signer/artifacts.mjs";
import { generateKey } from "../signer/keys.mjs";
import { edited } from "../signer/output.mjs";
import { later, Source } from "../signer/source.mjs";
import { auditor, standings } from "./auditor.mjs";
import { key } from "./support.mjs";

const hour = (count) => later("2026-11-24T00:00:00.000Z", count * 3_600_000);
const approver = { approverId: "treasurer", key: generateKey("approvals") };
const published = { approverId: "treasurer", keyId: "approvals", publicKeyPem: approver.key.pem };
const BOTH = "--policies policies --approver-key approver.json";
const policyApproval = signer.buildApproval(new Source("policy", hour(-48)), key, signer.POLICIES.refund);

/** The rows of one whole transaction. The record is the first. */
function transaction(at, request = {}, payload = {}) {
  const source = new Source(`at ${at}`, hour(at));
  const authorized = signer.authorize(source, key, { approval: policyApproval, ...request });
  authorized.authorization = signer.signAuthorization({ ...authorized.authorization.payload, ...payload }, key);
  const intent = signer.buildIntent(source, key, authorized);
  const record = signer.sealRecord(signer.execute(source, key, authorized), [key]);
  const status = signer.finalizedStatus(record);
  const events = signer.chainEvents(signer.executionEvents(source, intent, { occurredAt: status.releasedAt }), key);
  return [
    { trail: "trust-records", item: record },
    { trail: "intents", item: { intent, status } },
    ...events.map((item) => ({ trail: "execution-events", item })),
  ];
}

const around = [{ trail: "approvals", item: policyApproval }, ...transaction(1), ...transaction(9)];

function withApprovers(members = {}) {
  const made = auditor();
  made.write("policies/shop-refund/1.2.0/policy.json", JSON.stringify(signer.POLICIES.refund));
  made.write("approver.json", JSON.stringify({ ...published, ...members }));
  return made;
}

test("an accepted alteration does not hide the later removal of the genuine record", () => {
  const [genuine, ...rest] = transaction(5);
  const altered = { ...genuine, item: edited(genuine.item, (copy) => copy.transaction.intent.parameters.amount++) };
  for (const periods of [
    [[genuine, altered], []],
    [[genuine, altered], [altered]],
    [[altered], [genuine], []],
  ]) {
    const { next, accept } = auditor();
    const [first, ...others] = periods.map((records) => [...around, ...rest, ...records]);
    const accepted = accept(next(first, "--complete").faults);
    const last = others.map((rows) => next(rows, `--complete ${accepted}`)).at(-1);
    assert.deepEqual(standings(last.faults), ["accepted warning hash_mismatch", "new error evidence_removed"]);
  }
});

test("leaving out the policies or an approver's key clears nothing", () => {
  const scope = { field: "value", comparator: "lte", value: 100 };
  const forger = { ...approver, key: generateKey("approvals") };
  for (const [request, fewerFlags, code] of [
    [{ approver, terms: { scope } }, "", "approval_mismatch"],
    [{ signals: { managerApproved: true } }, "", "approval_missing"],
    [{ approver: forger }, "--policies policies", "signature_invalid"],
  ]) {
    const { next } = withApprovers();
    const rows = [...around, ...transaction(5, { amount: 28000, ...request })];
    assert.deepEqual(standings(next(rows, BOTH).faults), [`new error ${code}`]);
    const again = next(rows, fewerFlags);
    assert.deepEqual([again.valid, again.cleared], [false, []], code);
  }
});

test("the right approver's key clears the fault that a wrong one gave", () => {
  const { next, write } = withApprovers({ publicKeyPem: generateKey("wrong").pem });
  const rows = [...around, ...transaction(5, { approver, amount: 28000 })];
  assert.deepEqual(standings(next(rows, BOTH).faults), ["new error signature_invalid"]);
  write("approver.json", JSON.stringify(published));
  const again = next(rows, BOTH);
  assert.deepEqual([again.faults, again.cleared.length], [[], 1]);
});

test("a record whose approval had expired is still guarded against replay and removal", () => {
  const { next, accept } = withApprovers();
  const [record, ...rest] = transaction(5, { approver, amount: 28000, terms: { expiresAt: hour(0) } });
  const first = next([...around, record, ...rest], BOTH);
  assert.deepEqual(standings(first.faults), ["new error approval_expired"]);
  const flags = `${BOTH} ${accept(first.faults)}`;
  const repeated = next([...around, record, ...rest], flags);
  assert.equal(repeated.seenBefore, repeated.counts.valid);
  const replay = transaction(20, {}, { nonce: record.item.authorization.payload.nonce });
  assert.deepEqual(standings(next([...around, ...rest, ...replay], `${flags} --complete`).faults), [
    "accepted warning approval_expired",
    "new error evidence_removed",
    "new error nonce_reused",
  ]);
});

test("one approval in two refunds is an error once the policy shows that both used it", () => {
  const request = { amount: 28000, target: "orders/7" };
  const first = transaction(5, { ...request, approver });
  const second = transaction(5.05, { ...request, signals: first[0].item.transaction.signals });
  const [rows, { alone, next }] = [[...around, ...first, ...second], withApprovers()];
  assert.deepEqual(standings(alone(rows).faults), ["new warning nonce_reused"]);
  assert.deepEqual(standings(next(rows, BOTH).faults), ["new error nonce_reused"]);
  assert.deepEqual(standings(next(rows).faults), ["known error nonce_reused"]);
});

test("a revoked approver cannot approve by backdating", () => {
  const rows = transaction(5, { approver, amount: 28000, terms: { issuedAt: hour(0), expiresAt: hour(99) } });
  const revokedAt = (at) => withApprovers({ revoked: true, revokedAt: hour(at) }).alone([...around, ...rows], BOTH);
  assert.deepEqual([standings(revokedAt(1).faults), revokedAt(6).faults], [["new error key_outside_window"], []]);
});

test("a status with no resolution does not excuse an erased record", () => {
  const [, { item }, ...events] = transaction(5);
  const intent = { trail: "intents", item: { ...item, status: { state: "RESOLVED" } } };
  assert.ok(
    standings(auditor().alone([...around, intent, ...events]).faults).includes("new error status_contradicted"),
  );
});

test("a release is joined by its authorization, and conflicts with a refusal", () => {
  const rows = transaction(5);
  const release = (members) => ({ trail: "releases", item: signer.buildRelease(key, rows[0].item, members) });
  const { alone } = auditor();
  const replayed = alone([...around, ...rows, release({ businessTransactionId: "another" })]);
  assert.deepEqual(standings(replayed.faults), ["new error authorization_reused"]);
  const refusal = signer.buildRefusal(new Source("refusal", hour(5)), key, {});
  const both = [
    { trail: "refusals", item: refusal },
    release({ businessTransactionId: refusal.businessTransactionId }),
  ];
  assert.deepEqual(standings(alone(both).faults), ["new warning conflicting_records"]);
});
