// Faults, `failOn`, states and acceptances.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import * as counterfoil from "counterfoil";
import { assertMistake, codes, inCheckout, printed, sample } from "./support.mjs";

const { Code, FaultStatus, Trail, Verifier, acceptFaults } = counterfoil;
const keys = sample("keys.json");
const verifier = new Verifier(keys);
const [events, brokenEvents] = ["day", "day-damaged"].map((folder) => [sample(`${folder}/caller-audit-events.csv`)]);
const EVIDENCE = inCheckout("examples/evidence");
const COMMAND = resolve(inCheckout(""), process.env.CARGO_TARGET_DIR ?? "target", "debug/counterfoil");

function filesIn(folder) {
  const names = readdirSync(join(EVIDENCE, folder), { recursive: true }).filter((name) => name.includes("."));
  return names.sort().map((name) => ({ name: join(folder, name), data: sample(join(folder, name)) }));
}

const command = (...parameters) => spawnSync(COMMAND, parameters, { cwd: EVIDENCE, encoding: "utf8" }).stdout;
const commandAudit = (files, ...flags) =>
  JSON.parse(command("audit", ...files.map(({ name }) => name), "--key", "keys.json", "--json", ...flags));
const statuses = (report) => report.faults.map(({ id, status }) => [id, status]).sort();

test("two periods give the command line's reports and files", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-periods-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [one, two, acceptedFile] = ["one.state", "two.state", "accepted.json"].map((name) => join(folder, name));
  const [day, damaged] = ["day", "day-damaged"].map(filesIn);

  const first = verifier.audit(damaged, { saveState: true });
  assert.deepEqual(printed(first), commandAudit(damaged, "--save-state", one));
  assert.deepEqual(first.state, readFileSync(one));

  const fork = first.faults.find(({ code }) => code === Code.CHAIN_FORK).id;
  command("accept", acceptedFile, fork, "--by", "Audit", "--reason", "A retry");
  const accepted = readFileSync(acceptedFile, "utf8");
  const [theirs] = JSON.parse(accepted).accepted;
  const [ours] = JSON.parse(acceptFaults([fork], { by: "Audit", reason: "A retry" })).accepted;
  assert.ok(ours.at >= theirs.at);
  assert.deepEqual({ ...ours, at: theirs.at }, theirs);

  const options = { state: first.state, saveState: true, accepted, graceSeconds: 7200, failOn: ["warning"] };
  const second = await verifier.auditAsync(day, options);
  const flags = ["--state", one, "--save-state", two, "--accepted", acceptedFile, "--grace", "2h"];
  assert.deepEqual({ ...second }, commandAudit(day, ...flags, "--fail-on", "warning"));
  assert.deepEqual(second.state, readFileSync(two));
  assert.ok(second.cleared.some(({ code }) => code === Code.CHAIN_GAP));
  assert.equal(second.previousStateSha256, createHash("sha256").update(first.state).digest("hex"));
});

const AUDITS = {
  audit: async (items, options) => verifier.audit(items, options),
  auditAsync: (items, options) => verifier.auditAsync(items, options),
  chains: async (items, options) => counterfoil.verifyAuditChainOffline(items, keys, options),
  chainsAsync: (items, options) => counterfoil.verifyAuditChainOfflineAsync(items, keys, options),
};
for (const [name, audit] of Object.entries(AUDITS)) {
  test(`${name}: a fault is new, then known, then accepted`, async () => {
    const { state, faults, missingTrails } = await audit(brokenEvents, { saveState: true });
    const ids = faults.map(({ id }) => id).sort();
    const all = (status) => ids.map((id) => [id, status]);
    assert.deepEqual([ids.length, statuses({ faults })], [2, all(FaultStatus.NEW)]);
    assert.ok(missingTrails.includes(Trail.TRUST_RECORDS));

    const again = await audit(brokenEvents, { state });
    assert.deepEqual([again.valid, again.state, statuses(again)], [false, undefined, all(FaultStatus.KNOWN)]);
    assert.equal(again.seenBefore, again.counts.valid);

    const one = acceptFaults([ids[0]], { by: "Audit", reason: "A purge" });
    assert.equal((await audit(brokenEvents, { state, accepted: one })).valid, false);
    const both = acceptFaults([ids[1]], { by: "Operations", reason: "A retry", accepted: one });
    for (const accepted of [both, Buffer.from(both), JSON.parse(both)]) {
      const report = await audit(brokenEvents, { state, accepted });
      assert.deepEqual([report.valid, statuses(report)], [true, all(FaultStatus.ACCEPTED)]);
    }
  });

  test(`${name}: a state is taken in every form, and so are heads`, async () => {
    const { state, heads } = await audit(events, { saveState: true, keepHeads: true });
    assert.equal((await audit(events, { saveState: true })).heads, null);
    const cutBack = [String(events[0]).replace(/[^\n]+\n$/, "")];
    assert.ok((await audit(cutBack, { complete: true })).valid);
    for (const form of [state, new Uint8Array(state).buffer, heads, JSON.stringify(heads)]) {
      assert.equal((await audit(events, { complete: true, state: form })).valid, true);
      assert.equal((await audit(cutBack, { complete: true, state: form })).valid, false);
    }
  });

  test(`${name} fails on what it is told to`, async () => {
    const report = await audit(events, { failOn: [Code.NO_SAVED_HEADS] });
    assert.deepEqual(
      [report.valid, codes(report), report.options.failOn],
      [false, ["no_saved_heads"], ["no_saved_heads"]],
    );
  });

  test(`${name} refuses an unusable option`, async () => {
    const { state, heads } = await audit(events, { saveState: true, keepHeads: true });
    for (const [options, message] of [
      [{ failOn: "warning" }, /brackets/],
      [{ failOn: ["warnings"] }, /neither/],
      [{ grace: 600 }, /no member "grace".*graceSeconds/],
      [{ graceSeconds: 1.5 }, /whole number/],
      [{ saveState: "next.state" }, /true or false/],
      [{ state: state.subarray(0, -1) }, /cut short/],
      [{ state: state.toString() }, /the state cannot be used/],
      [{ state: "q1.state" }, /not its name/],
      [{ state, heads }, /not both/],
      [{ accepted: { accepted: [] } }, /format/],
    ]) {
      await assert.rejects(audit(events, options), { code: "invalid_option", message });
    }
  });
}

test("the grace decides what is pending", () => {
  const unrecorded = filesIn("day").filter(({ name }) => !name.endsWith("orders-1047.json"));
  const status = (graceSeconds) => {
    const { faults } = verifier.audit(unrecorded, { saveState: true, graceSeconds });
    return faults.find(({ code }) => code === Code.TRUST_RECORD_MISSING).status;
  };
  assert.deepEqual([0, 172_800, Number.MAX_SAFE_INTEGER].map(status), ["new", "pending", "pending"]);
});

test("a call's failOn adds to the verifier's", () => {
  const [record, failOn] = [sample("approval.json"), [Code.LINKS_UNCHECKED]];
  const strict = new Verifier(keys, { failOn });
  for (const report of [
    strict.verify(record),
    strict.verify(record, { deep: false }),
    verifier.verify(record, { failOn }),
    verifier.verifyMany([record], { failOn })[0],
    verifier.verifyAll(record, { failOn })[0],
    counterfoil.verifyPolicyApprovalOffline(record, keys, { failOn }),
  ]) {
    assert.deepEqual([report.valid, codes(report)], [false, failOn]);
  }
  assert.deepEqual(codes(strict.verify(record, { failOn: [Code.INTENT_OPEN] })), failOn);
  const auditor = new Verifier(keys, { failOn: [Code.NO_SAVED_HEADS] });
  assert.deepEqual([auditor.audit(events).valid, auditor.audit(events, { failOn }).valid], [false, false]);
});

test("an acceptance needs a list of ids, a name and a reason", () => {
  const [id, why] = ["ab".repeat(16), { by: "Audit", reason: "A purge" }];
  const accepted = acceptFaults([id], why);
  assertMistake(() => acceptFaults(id, why), "invalid_argument", /brackets/);
  assertMistake(() => acceptFaults(["ab"], why), "invalid_option", /32 hex/);
  assertMistake(() => acceptFaults([id], { by: "Audit" }), "invalid_option", /reason/);
  assertMistake(() => acceptFaults([id], { ...why, by: "Other", accepted }), "invalid_option", /already/);
});

test("parts give the report of one audit, unless one was made under other rules", async () => {
  const files = filesIn("day-damaged");
  const parts = [verifier.auditPart(files.slice(0, 4)), await verifier.auditPartAsync(files.slice(4))];
  assert.deepEqual(printed(verifier.audit([], { parts })), printed(verifier.audit(files)));
  assert.throws(() => verifier.audit([], { parts, requireHybrid: true }), /parts\[0\].*other keys/);
});
