// What an audit finds with no flag that asks for it, and what it leaves alone on an honest gateway.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";
import * as signer from "../signer/artifacts.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { generateKey } from "../signer/keys.mjs";
import { jsonLines } from "../signer/output.mjs";
import { later, Source } from "../signer/source.mjs";
import { auditor, idsOf, standings } from "./auditor.mjs";
import { change, DAMAGE, erase, rowOf } from "./damage.mjs";
import { checkout, key, unless } from "./support.mjs";

const hour = (count) => later("2026-11-24T00:00:00.000Z", Math.round(count * 3_600_000));
/** Nine requests, one an hour from hour 0, with these members by step. */
const history = (changes = {}) =>
  buildHistory(
    "defaults",
    () => key,
    Array.from({ length: 9 }, (_, step) => ({ at: hour(step), ...changes[step] })),
  );
const honest = history();
const hours = (rows, from, to) => exportPeriod(rows, hour(from), hour(to));
const without = (rows, ...trails) => rows.filter(({ trail }) => !trails.includes(trail));
const withoutStep = (rows, step) => erase(rows, step, "trust-records", "intents", "execution-events");
const transactionOf = (rows, step) => rowOf(rows, step, "intents").item.businessTransactionId;

test("a transaction that appears inside an audited span is backdated, and stays so", () => {
  for (const rows of [honest, history({ 2: { ends: "ERRORED" } })]) {
    const { night } = auditor();
    assert.ok(night(hours(withoutStep(rows, 2), 0, 5)).valid);
    const [fault] = night(exportPeriod(rows)).faults;
    assert.deepEqual([fault.code, fault.severity], ["backdated", "error"]);
    assert.equal(fault.businessTransactionId, transactionOf(rows, 2));
    const [known] = night(exportPeriod(rows)).faults;
    assert.deepEqual([known.id, known.status], [fault.id, "known"]);
    assert.match(known.message, /No later evidence clears it/);
  }
});

test("nothing is backdated within the grace of a span's end, or in a period that was skipped", () => {
  const close = history({ 4: { at: hour(4.9) } });
  const late = auditor();
  late.night(hours(withoutStep(close, 4), 0, 5.5));
  assert.deepEqual(late.night(exportPeriod(close)).faults, []);

  const rows = without(honest, "caller-events");
  const skipping = auditor();
  skipping.night(hours(rows, 0, 3));
  skipping.night(hours(rows, 6, 9));
  assert.deepEqual(skipping.night(hours(rows, 3, 6)).faults, []);
});

test("spans that overlap join, so the end of the first is no way in", () => {
  const rows = without(history({ 4: { at: hour(4.9) } }), "caller-events");
  const { night } = auditor();
  night(hours(withoutStep(rows, 4), 0, 5.5));
  night(hours(rows, 5, 9));
  assert.deepEqual(standings(night(exportPeriod(rows)).faults), ["new error backdated"]);
});

test("what failed for want of a key, or was in a trail that was not supplied, is not backdated", () => {
  const other = generateKey("second");
  const steps = Array.from({ length: 5 }, (_, step) => ({ at: hour(step) }));
  const rows = exportPeriod(buildHistory("keys", (time) => (time === hour(2) ? other : key), steps));
  const { night, write } = auditor();
  write("second.pem", other.pem);
  const first = night(rows);
  const second = night(rows, "--key second=second.pem");
  assert.deepEqual([first.valid, second.faults, second.cleared.length > 0], [false, [], true]);

  const failed = history({ 2: { ends: "RESOLVED" } });
  const widening = auditor();
  widening.night(without(exportPeriod(failed), "intents", "execution-events"));
  assert.deepEqual(widening.night(exportPeriod(failed)).faults, []);
});

const node24 = `${process.env.COUNTERFOIL_TOOLS}/node24/bin/node`;

/** Only Node 24 signs with ML-DSA. Gives the rows with these steps' records hybrid, and the second public key. */
function madeHybrid(steps) {
  const script = `
    import { createPrivateKey } from "node:crypto";
    import { readFileSync } from "node:fs";
    import { sealRecord } from "./tests/signer/artifacts.mjs";
    import { generateKey } from "./tests/signer/keys.mjs";
    const { rows, steps, key } = JSON.parse(readFileSync(0));
    const keys = [{ ...key, privateKey: createPrivateKey(key.privateKey) }, generateKey("default-secondary", "dilithium3")];
    for (const row of rows) if (row.trail === "trust-records" && steps.includes(row.step)) row.item = sealRecord(row.item, keys);
    console.log(JSON.stringify([rows, keys[1].pem]));`;
  const privateKey = key.privateKey.export({ type: "pkcs8", format: "pem" });
  const input = JSON.stringify({ rows: honest, steps, key: { ...key, privateKey } });
  return JSON.parse(execFileSync(node24, ["--input-type=module", "-e", script], { cwd: checkout, input }));
}

test(
  "each unbroken run of records with one algorithm after a hybrid one is one fault",
  { skip: unless(existsSync(node24), "Node 24") },
  () => {
    const [rows, secondary] = madeHybrid([1, 2, 5]);
    const { alone, night, accept, write, json } = auditor();
    write("secondary.pem", secondary);
    const flag = "--key default-secondary=secondary.pem";
    const { faults } = alone(exportPeriod(rows), flag);
    assert.deepEqual(
      faults.map(({ code, businessTransactionId, sources }) => [code, businessTransactionId, sources.length]),
      [
        ["hybrid_downgraded", transactionOf(rows, 3), 2],
        ["hybrid_downgraded", transactionOf(rows, 6), 3],
      ],
    );
    const verdicts = json(`transactions export-1 ${flag}`).printed.map(({ verdict }) => verdict === "valid");
    assert.deepEqual(verdicts, [true, true, true, false, false, true, false, false, false]);

    assert.ok(night(hours(rows, 0, 3), flag).valid);
    const accepted = `${flag} ${accept(night(hours(rows, 3, 4), flag).faults)}`;
    assert.ok(night(hours(rows, 4, 6), accepted).valid, "the acceptance covers the rest of its run");
    assert.deepEqual(idsOf(night(hours(rows, 6, 9), accepted).faults), idsOf(faults));

    const strip = (all, step) => change(all, step, "trust-records", ({ item }) => item.signatures.pop());
    assert.ok(alone(hours(rows, 0, 3), `${flag} --history other`).valid);
    const stripped = alone(hours([1, 2].reduce(strip, rows), 0, 5), `${flag} --history other`);
    assert.ok(stripped.faults.some(({ code }) => code === "hybrid_downgraded"));
  },
);

test("the whole history must have a Trust Record for whatever ran", () => {
  const { alone } = auditor();
  const missing = (rows, flags) =>
    standings(alone(exportPeriod(rows), flags).faults.filter(({ code }) => code === "trust_record_missing"));
  const nine = Array(9).fill("new error trust_record_missing");
  assert.deepEqual(missing(without(honest, "trust-records"), "--complete"), nine);
  assert.deepEqual(missing(without(honest, "trust-records", "intents"), "--complete"), nine);
  assert.deepEqual(missing(without(honest, "trust-records", "intents"), ""), []);

  const reopened = change(erase(honest, 1, "trust-records"), 1, "intents", ({ statuses }) => statuses.pop());
  for (const rows of [reopened, DAMAGE["called executed"].plant(honest, 1)]) {
    assert.ok(alone(exportPeriod(rows)).valid);
    assert.deepEqual(missing(rows, "--complete"), ["new error trust_record_missing"]);
  }
});

test("the whole history must have execution events, and that is one fault whatever the records", () => {
  const rows = without(honest, "execution-events");
  const { alone, night } = auditor();
  assert.deepEqual(alone(exportPeriod(rows)).faults, []);
  const { faults } = night(hours(rows, 0, 5), "--complete");
  assert.deepEqual(standings(faults), ["new error trail_missing"]);
  assert.deepEqual(idsOf(alone(exportPeriod(rows), "--complete").faults), idsOf(faults));
  assert.deepEqual(standings(night(hours(rows, 5, 9)).faults), ["known error trail_missing"]);
  assert.deepEqual(idsOf(night(exportPeriod(honest), "--complete").cleared), idsOf(faults));
});

test("a session that ended in an error needs its intent", () => {
  const rows = history({ 3: { ends: "ERRORED" } });
  const { faults } = auditor().alone(exportPeriod(erase(rows, 3, "intents")));
  assert.deepEqual(standings(faults), ["new error intent_missing"]);
  assert.match(faults[0].message, /may have run/);
});

/** The events of a session at hour 3.5 whose transaction is named as a lookup. */
function lookup(members) {
  const source = new Source("lookup", hour(3.5));
  const intent = {
    authorizationId: source.id(),
    businessTransactionId: `${source.id()}:state-verify`,
    action: "orders.get",
  };
  const events = signer.executionEvents(
    source,
    { ...intent, createdAt: hour(3.5), ...members },
    { occurredAt: hour(3.501) },
  );
  return signer
    .chainEvents(events, key)
    .map((item) => ({ trail: "execution-events", at: item.event.occurredAt, item }));
}

test("the gateway's own lookups are counted, and make neither a fault nor a row", () => {
  const { night, json, shell } = auditor();
  const rows = [...honest, ...lookup()];
  const report = night(exportPeriod(rows), "--complete");
  assert.deepEqual([report.faults, report.lookups], [[], { "orders.get": 1 }]);
  assert.equal(json("transactions export-1").printed.length, 9);
  assert.match(shell("counterfoil audit export-1 --key key.pem").stdout, /lookups.*1 of "orders.get"/);
  assert.deepEqual(night(hours(rows, 5, 9), "--save-heads heads.json").faults, []);
});

test("a transaction that is only named as a lookup is judged like any other, in later periods too", () => {
  const { alone, night } = auditor();
  const sameAction = [...honest, ...lookup({ action: "payments.refund" })];
  assert.deepEqual(standings(alone(exportPeriod(sameAction)).faults), ["new error trust_record_missing"]);
  assert.deepEqual(standings(night(hours(sameAction, 0, 3.6)).faults), ["pending warning trust_record_missing"]);
  assert.deepEqual(standings(night(hours(sameAction, 3.6, 9)).faults), ["new error trust_record_missing"]);

  const { authorizationId } = rowOf(honest, 3, "intents").item;
  const sameAuthorization = [...erase(honest, 3, "execution-events"), ...lookup({ authorizationId })];
  const report = alone(exportPeriod(sameAuthorization));
  assert.deepEqual([report.valid, report.lookups], [false, {}]);
});

test("a collected policy that nobody approved is a warning until evidence uses it", () => {
  const collected = (content_json) => ({
    collected: "counterfoil-collect/1",
    policy_name: content_json.policyId,
    policy_version: content_json.policyVersion,
    content_json,
  });
  const { refund, payout } = signer.POLICIES;
  const { alone, night, accept, write } = auditor();
  write("policies.jsonl", jsonLines([refund, payout].map(collected)));
  write(`folder/${payout.policyId}/${payout.policyVersion}/policy.json`, JSON.stringify(payout));
  const unused = night(hours(honest, 0, 5), "--policies policies.jsonl").faults;
  assert.deepEqual(standings(unused), ["new warning policy_not_approved"]);
  assert.deepEqual(standings(alone(exportPeriod(honest), "--policies folder").faults), [
    "new error policy_not_approved",
  ]);

  const refusal = signer.buildRefusal(new Source("payout", hour(6.5)), key, {
    kind: "payout",
    approval: honest[0].item,
  });
  const flags = `--policies policies.jsonl ${accept(unused)}`;
  const used = night([...hours(honest, 5, 7), { trail: "refusals", item: refusal }], flags);
  assert.deepEqual(standings(used.faults), ["new error policy_not_approved"]);
  assert.deepEqual(standings(night(hours(honest, 7, 9), flags).faults), ["known error policy_not_approved"]);
});

test("an audit in which nothing is valid adds no period", () => {
  const { save, shell, write, path } = auditor();
  write("key.pem", generateKey("default").pem);
  const { status, stderr } = shell(
    `counterfoil audit ${save(exportPeriod(honest))} --key key.pem --history h --alert-on new`,
  );
  assert.deepEqual([status, existsSync(path("h/manifest"))], [1, false]);
  assert.match(stderr, /nothing was valid/);
});
