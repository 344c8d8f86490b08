// Properties of audits over generated histories.
import assert from "node:assert/strict";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { jsonLines, pretty } from "../signer/output.mjs";
import { csv, rowLines, toRows } from "../signer/rows.mjs";
import { auditor, errorsOf, idsOf, standings } from "./auditor.mjs";
import { DAMAGE } from "./damage.mjs";
import { eachSeed, oneOf, randomPeriods, randomSteps, shuffled, STEPS } from "./random-histories.mjs";
import { key } from "./support.mjs";

/** A history with two replays and three other faults, and those faults as `severity code`. */
function damagedHistory(random, seed) {
  const steps = randomSteps(random);
  // No two victims are neighbours, whose gaps would merge.
  const candidates = steps.map((_, index) => index).filter((index) => index % 2 === 1 && index <= STEPS);
  const victims = shuffled(random, candidates);
  victims.forEach((index) => Object.assign(steps[index], { ends: "FINALIZED", callerId: "refund-agent" }));
  steps.forEach((step, index) => index % 2 === 0 && (step.callerId = "refund-agent"));
  const nonce = random.id();
  victims.slice(0, 3).forEach((index) => (steps[index].payload = { nonce }));
  let rows = buildHistory(seed, () => key, steps);
  const expected = ["error nonce_reused", "error nonce_reused"];
  for (const index of victims.slice(3, 6)) {
    const { plant, gives } = oneOf(random, Object.values(DAMAGE));
    rows = plant(rows, index);
    expected.push(gives);
  }
  return { rows, expected: expected.sort() };
}

const lasting = (faults) => faults.filter(({ code }) => code !== "intent_open");

eachSeed("an honest history passes wherever it is cut and however its exports overlap", (random, seed) => {
  const steps = randomSteps(random);
  const { next, alone } = auditor();
  const rows = buildHistory(seed, () => key, steps);
  const reports = randomPeriods(random, rows).map((period) => next(period));
  for (const { valid, faults } of reports) {
    assert.deepEqual(standings(lasting(faults).filter(({ status }) => status !== "pending")), []);
    assert.ok(valid);
  }
  const whole = alone(exportPeriod(rows));
  assert.equal(whole.faults.length, steps.filter(({ ends }) => ends === "ERRORED").length);
  assert.deepEqual(idsOf(reports.at(-1).faults), idsOf(whole.faults));
  const unseen = reports.map(({ counts, seenBefore }) => counts.valid - seenBefore);
  assert.equal(
    unseen.reduce((total, count) => total + count),
    rows.length,
  );

  const again = next(exportPeriod(rows), "--complete");
  assert.deepEqual([again.valid, again.seenBefore, idsOf(again.faults)], [true, rows.length, idsOf(whole.faults)]);
});

eachSeed("periods audited in turn find what one audit of the whole finds", (random, seed) => {
  const { rows, expected } = damagedHistory(random, seed);
  const { next, alone } = auditor();
  const whole = alone(exportPeriod(rows));
  assert.deepEqual(
    lasting(whole.faults)
      .map(({ severity, code }) => `${severity} ${code}`)
      .sort(),
    expected,
  );

  const reports = randomPeriods(random, rows).map((period) => next(period));
  assert.deepEqual(idsOf(errorsOf(reports.at(-1))), idsOf(errorsOf(whole)));
  const announced = reports.flatMap(({ faults }) => lasting(faults).filter(({ status }) => status === "new"));
  const cleared = new Set(reports.flatMap((report) => idsOf(report.cleared)));
  assert.deepEqual(idsOf(announced.filter(({ id }) => !cleared.has(id))), idsOf(lasting(whole.faults)));
});

eachSeed("a fault's id survives shuffling and reframing", (random, seed) => {
  const exported = exportPeriod(damagedHistory(random, seed).rows);
  const { alone, run, write } = auditor();
  const items = (trail) =>
    shuffled(
      random,
      exported.filter((row) => row.trail === trail).map(({ item }) => item),
    );
  const tables = { "caller-events": "callerEvents", "execution-events": "executionEvents", intents: "intents" };
  for (const [trail, table] of Object.entries(tables)) {
    const [extension, frame] = oneOf(random, [
      ["csv", csv],
      ["jsonl", rowLines],
    ]);
    write(`reframed/${random.id()}.${extension}`, frame(toRows(table, items(trail))));
  }
  const others = shuffled(random, ["trust-records", "refusals", "approvals"].flatMap(items));
  write(`reframed/${random.id()}.json`, pretty(others.slice(0, 7)));
  write(`reframed/${random.id()}.jsonl`, jsonLines(others.slice(4)));
  assert.deepEqual(idsOf(run("reframed").faults), idsOf(alone(exported).faults));
});

eachSeed("accepting one fault never hides another", (random, seed) => {
  const { rows } = damagedHistory(random, seed);
  const { alone, next, accept } = auditor();
  const errors = errorsOf(alone(exportPeriod(rows)));
  const [chosen, ...others] = shuffled(random, errors);
  const accepted = accept([chosen]);
  const periods = randomPeriods(random, rows).map((period) => next(period, accepted));
  for (const report of [alone(exportPeriod(rows), accepted), periods.at(-1)]) {
    assert.deepEqual(idsOf(errorsOf(report)), idsOf(others));
    assert.deepEqual(idsOf(report.faults.filter(({ status }) => status === "accepted")), [chosen.id]);
  }
  assert.ok(next(exportPeriod(rows), accept(others)).valid);
});

eachSeed("a history gives the faults of a chain of states, and adding a state removes none", (random, seed) => {
  const { rows } = damagedHistory(random, seed);
  const { alone, next, night } = auditor();
  const whole = alone(exportPeriod(rows));
  const periods = randomPeriods(random, rows);
  for (const period of periods) {
    const [withState, withHistory] = [next(period), night(period)];
    for (const member of ["faults", "cleared"])
      assert.deepEqual(idsOf(withHistory[member]), idsOf(withState[member]), member);
    assert.deepEqual(standings(withHistory.faults), standings(withState.faults));
  }
  const state = `--state ${random.integer(1, periods.length)}.state`;
  const withState = new Set(idsOf(alone(exportPeriod(rows), state).faults));
  assert.deepEqual(
    whole.faults.filter(({ id }) => !withState.has(id)),
    [],
  );
});
