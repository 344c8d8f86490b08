// Neither an acceptance nor a state hides a fault.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { test } from "node:test";
import { sealIntent, sealRecord } from "../signer/artifacts.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { later } from "../signer/source.mjs";
import { auditor, errorsOf, idsOf, standings } from "./auditor.mjs";
import { change, DAMAGE, erase, rowOf } from "./damage.mjs";
import { eachSeed, oneOf } from "./random-histories.mjs";
import { key } from "./support.mjs";

const hour = (count) => later("2026-11-24T00:00:00.000Z", count * 3_600_000);
const history = (seed, changes = {}) =>
  buildHistory(
    seed,
    () => key,
    Array.from({ length: 7 }, (_, step) => ({ at: hour(step), ...changes[step] })),
  );
const honest = history("hiding");
const hours = (rows, from, to) => exportPeriod(rows, hour(from), hour(to));
const newFaults = ({ faults }) => faults.filter(({ status }) => status === "new");

const alter = (trail, edit) => (rows, step) => change(rows, step, trail, ({ item }) => edit(item));
const remove = (trail) => (rows, step) => erase(rows, step, trail);
const alterRecord = DAMAGE["record altered"].plant;
const alterIntent = alter("intents", (intent) => (intent.target += "0"));
const alterCallerEvent = DAMAGE["caller's event altered"].plant;

/** A later transaction that uses this step's nonce again. It is taken from the honest rows, as a thief would have it. */
const replay = (rows, step, whole) => {
  const { nonce } = rowOf(whole, step, "trust-records").item.authorization.payload;
  const steps = [{ at: later(hour(6), 60_000 * step), payload: { nonce }, callerId: `thief-${step}` }];
  const added = buildHistory(`replay ${step}`, () => key, steps).filter(({ trail }) => trail !== "approvals");
  const anchor = rowOf(whole, step, "trust-records").item.transaction.policy;
  const reanchored = change(added, 0, "trust-records", (row) => {
    row.item.transaction.policy = anchor;
    row.item = sealRecord(row.item, [key]);
  });
  return [...rows, ...reanchored.map((row) => ({ ...row, step: 100 + step }))];
};

/** Each needs the trail whose item it damages. */
const HARMS = [
  ["trust-records", alterRecord],
  ["trust-records", remove("trust-records")],
  ["intents", alterIntent],
  ["intents", remove("intents")],
  ["execution-events", alter("execution-events", ({ event }) => (event.connectorId += "0"))],
  ["execution-events", remove("execution-events")],
  ["caller-events", alterCallerEvent],
  ["caller-events", remove("caller-events")],
  ["approvals", replay],
];

/** Harms one of two neighbouring transactions, so that harms meet. `apply` does the same to other rows. */
function randomHarm(random, rows, whole) {
  for (;;) {
    const [[trail, harm], step] = [oneOf(random, HARMS), random.integer(3, 4)];
    const canApply = harm === replay ? !rowOf(rows, 100 + step, "intents") : rowOf(rows, step, trail);
    if (canApply) return (to) => harm(to, step, whole);
  }
}

/** Whether nothing signed is left of some transaction, or of a replayed nonce. One audit cannot then miss it. */
const leavesNoTrace = (rows) =>
  [3, 4].some((step) => {
    const isIntact = (row) => row.step === step && honestRows.has(row);
    const hasLostNonce = rowOf(rows, 100 + step, "intents") && !rowOf(rows, step, "trust-records");
    return hasLostNonce || !rows.some((row) => isIntact(row) && row.trail !== "caller-events");
  });
const honestRows = new Set(honest);

eachSeed("with every fault accepted, more damage gives a new fault in one audit", (random) => {
  const { alone, accept } = auditor();
  let [rows, accepted] = [honest, ""];
  for (let round = 0; round < 5; round++) {
    const harm = randomHarm(random, rows, honest);
    const damaged = harm(rows);
    if (isDeepStrictEqual(damaged, rows) || leavesNoTrace(damaged)) continue;
    const found = newFaults(alone(exportPeriod(damaged), accepted));
    const isFoundAlone = () => alone(exportPeriod(harm(honest))).faults.length > 0;
    assert.ok(found.length > 0 || !isFoundAlone(), `round ${round}`);
    rows = damaged;
    if (found.length > 0) accepted = accept(found);
  }
});

eachSeed("with every fault accepted, more damage gives a new fault in a later period", (random) => {
  const { night, accept } = auditor();
  let [rows, accepted] = [honest, ""];
  // Half of the histories never see the genuine item of the first harm.
  const isWatched = random.integer(0, 1) === 0;
  if (isWatched) night(exportPeriod(rows), "--complete");
  for (let round = 0; round < 5; round++) {
    const damaged = randomHarm(random, rows, honest)(rows);
    if (isDeepStrictEqual(damaged, rows)) continue;
    const found = newFaults(night(exportPeriod(damaged), `--complete ${accepted}`));
    assert.ok(found.length > 0 || (round === 0 && !isWatched), `round ${round}`);
    rows = damaged;
    if (found.length > 0) accepted = accept(found);
  }
  assert.ok(night(exportPeriod(rows), `--complete ${accepted}`).valid);
});

eachSeed("a state that saw the genuine rows hides no damage to an export of them", (random) => {
  const { alone, next } = auditor();
  next(exportPeriod(honest));
  const damaged = exportPeriod(randomHarm(random, honest, honest)(honest));
  const [without, withState] = [alone(damaged), alone(damaged, "--state 1.state")];
  assert.ok(withState.faults.length >= without.faults.length);
  assert.ok(errorsOf(withState).length >= errorsOf(without).length);
});

eachSeed("a cut between an intent and its altered record adds no fault", (random) => {
  const step = random.integer(1, 5);
  const rows = alterRecord(honest, step);
  const [intent, record] = ["intents", "trust-records"].map((trail) => rowOf(rows, step, trail).at);
  const cut = later(intent, random.integer(1, Date.parse(record) - Date.parse(intent)));
  const { alone, next } = auditor();
  const first = exportPeriod(rows, undefined, cut);
  // The status of an intent is that of when it was exported, which may be after the period's end.
  const current = exportPeriod(rows).filter((row) => row.trail === "intents" && row.at < cut);
  next(random.integer(0, 1) ? first : [...first.filter(({ trail }) => trail !== "intents"), ...current]);
  assert.deepEqual(idsOf(next(exportPeriod(rows, cut)).faults), idsOf(alone(exportPeriod(rows)).faults));
});

test("what one accepted fault used to hide is a fault of its own", () => {
  const resignIntent = (rows, step) =>
    change(rows, step, "intents", (row) => (row.item = sealIntent({ ...row.item, target: "elsewhere" }, key)));
  const misnameRecord = (rows, step) =>
    change(rows, step, "intents", ({ statuses }) => (statuses.at(-1).status.trustRecordId = "another"));
  const at = (step, harm) => (rows) => harm(rows, step, honest);
  for (const [first, second, codes] of [
    [at(3, alterIntent), at(3, remove("trust-records")), ["trust_record_missing"]],
    [at(3, DAMAGE["a second record, hours later"].plant), at(3, resignIntent), ["intent_mismatch"]],
    [at(3, resignIntent), at(3, misnameRecord), ["intent_mismatch"]],
    [at(3, alterRecord), at(3, remove("execution-events")), ["events_missing"]],
    [at(3, remove("trust-records")), at(3, remove("execution-events")), ["events_missing"]],
    [at(3, alterRecord), at(3, replay), ["nonce_reused"]],
    [at(6, alterCallerEvent), at(5, remove("caller-events")), ["chain_gap"]],
    [
      (rows) => erase(alterCallerEvent(rows, 1), 0, "caller-events"),
      at(1, remove("caller-events")),
      ["chain_start_missing"],
    ],
  ]) {
    const { alone, accept } = auditor();
    const accepted = accept(alone(exportPeriod(first(honest))).faults);
    const found = newFaults(alone(exportPeriod(second(first(honest))), accepted));
    assert.deepEqual([...new Set(found.map(({ code }) => code))], codes);
  }
});

test("an altered row that was accepted and then deleted is a new fault, which the genuine row clears", () => {
  const rows = history("refusal", { 3: { ends: "refused" } });
  const altered = change(rows, 3, "refusals", ({ item }) => (item.submittedBy += "0"));
  const { night, accept } = auditor();
  const accepted = accept(night(exportPeriod(altered)).faults);
  assert.ok(night(exportPeriod(altered), `--complete ${accepted}`).valid);
  const removed = newFaults(night(exportPeriod(erase(rows, 3, "refusals")), `--complete ${accepted}`));
  assert.deepEqual(standings(removed), ["new error evidence_removed"]);
  assert.deepEqual(idsOf(errorsOf(night(hours(rows, 5, 7), accepted))), idsOf(removed));
  assert.deepEqual(idsOf(night(exportPeriod(rows), accepted).cleared), idsOf(removed));
});

test("an altered position at the end of a chain leaves no gap before it", () => {
  const rows = change(honest, 6, "caller-events", ({ item }) => (item.chainPosition = 9999));
  assert.deepEqual(standings(auditor().alone(exportPeriod(rows)).faults), ["new error hash_mismatch"]);
});

test("what was left unread in a pipe cannot be accepted", () => {
  const { save, json } = auditor();
  const folder = save(exportPeriod(honest));
  const line = `audit ${folder} - --max-record-bytes 20000 < <(printf '{"a": "%030000d"}' 0)`;
  const [{ valid, faults, findings }] = json(line).printed;
  assert.deepEqual([valid, faults, findings[0].code], [false, [], "limit_exceeded"]);
});
