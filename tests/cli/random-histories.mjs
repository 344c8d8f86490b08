// Seeded histories and ways to cut them. COUNTERFOIL_SEEDS tries more of them.
import { test } from "node:test";
import { exportPeriod } from "../signer/history.mjs";
import { later, Source } from "../signer/source.mjs";

const SEEDS = Array.from({ length: Number(process.env.COUNTERFOIL_SEEDS ?? 20) }, (_, seed) => seed);
const [MINUTE, HOUR] = [60_000, 3_600_000];
export const STEPS = 16;

export const oneOf = (random, choices) => choices[random.integer(0, choices.length - 1)];
export const shuffled = (random, items) =>
  items
    .map((item) => [random.integer(0, 1e9), item])
    .sort(([one], [other]) => one - other)
    .map(([, item]) => item);

/** Requests that overlap or lie hours apart. The first and the last are plain, so every trail covers the others. */
export function randomSteps(random) {
  const plain = (gap) => ({ at: random.tick(gap), ends: "FINALIZED" });
  const first = plain(0);
  random.tick(MINUTE);
  const middle = Array.from({ length: STEPS }, () => ({
    at: random.tick(random.integer(1, oneOf(random, [400, 5 * MINUTE, 3 * HOUR]))),
    ends: oneOf(random, ["FINALIZED", "FINALIZED", "FINALIZED", "FINALIZED", "refused", "RESOLVED", "ERRORED"]),
    callerId: oneOf(random, ["refund-agent", "refund-agent", "refund-agent", "payout-agent"]),
  }));
  return [first, ...middle, plain(5 * HOUR)];
}

/** Exports that are cut at any item, and may begin well before the last one ended. */
export function randomPeriods(random, rows) {
  const times = rows.filter((row) => row.step > 0).map((row) => row.at);
  const cuts = Array.from({ length: random.integer(1, 5) }, () => oneOf(random, times)).sort();
  return [...cuts, undefined].map((until, index) => {
    const since = cuts[index - 1] && later(cuts[index - 1], -oneOf(random, [0, 0, 300, HOUR, 100 * HOUR]));
    return exportPeriod(rows, since, until);
  });
}

export function eachSeed(name, check) {
  test(name, async (context) => {
    for (const seed of SEEDS) await context.test(`seed ${seed}`, () => check(new Source(`${name} ${seed}`), seed));
  });
}
