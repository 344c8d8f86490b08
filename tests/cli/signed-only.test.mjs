// Whatever is edited in the evidence, only the signed content of valid items reaches a row, a sum or a sentence.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildRelease, buildTrustRecord, callerEvent, linkEvent } from "../signer/artifacts.mjs";
import { exportPeriod } from "../signer/history.mjs";
import { jsonLines } from "../signer/output.mjs";
import { Source } from "../signer/source.mjs";
import { rowOf } from "./damage.mjs";
import { approver, history, hour, idOf, shop } from "./shop.mjs";
import { key } from "./support.mjs";

const SEEDS = Number(process.env.COUNTERFOIL_SEEDS ?? 20);
const [POISON, POISON_NUMBER] = ["POISON", 7770777];
const { json, write } = shop();
const old = buildTrustRecord(new Source("old", hour(9)), [key], {
  generation: "A",
  approver,
  approval: history[0].item,
});
const genuine = [
  ...exportPeriod(history).map(({ item }) => item),
  old,
  buildRelease(key, rowOf(history, 1, "trust-records").item),
];

/** Every member and element, as its parent and its name. */
const placesIn = (value) =>
  Object.entries(value).flatMap(([name, child]) => [
    [value, name],
    ...(child instanceof Object ? placesIn(child) : []),
  ]);

function poison(item, source) {
  const places = placesIn(item).filter(([, name]) => name !== "businessTransactionId");
  const [parent, name] = places[source.integer(0, places.length - 1)];
  if (parent[name] instanceof Object)
    Object.assign(parent[name], { amount: POISON_NUMBER, reason: POISON, submittedBy: POISON });
  else parent[name] = typeof parent[name] === "number" ? POISON_NUMBER : POISON;
}

function answers(items) {
  write("items.jsonl", jsonLines(items));
  const rows = json("transactions items.jsonl").printed;
  const totals = json("transactions items.jsonl --sum parameters.amount --group-by caller,target").printed;
  const told = rows
    .filter((row) => row.businessTransactionId)
    .map((row) => json(`show items.jsonl --id ${row.businessTransactionId}`).printed[0]);
  return { rows, totals, told: told.map(({ story, timeline }) => ({ story, timeline })) };
}

const CONTENT = ["time", "caller", "action", "target", "parameters", "policy", "reason", "approvedBy", "response"];
const contentOf = (rows) => rows.filter((row) => row.time).map((row) => CONTENT.map((name) => row[name]));

test("no edit reaches an answer, and an item that is not valid adds nothing to its row", () => {
  const verdicts = new Set();
  for (let seed = 0; seed < SEEDS; seed++) {
    const [source, items] = [new Source(`poison ${seed}`), structuredClone(genuine)];
    items.filter(() => source.integer(0, 2) === 0).forEach((item) => poison(item, source));
    // A caller chooses the transaction id in its own events, and the gateway signs them all the same.
    for (const businessTransactionId of [idOf(4), POISON]) {
      items.push(
        linkEvent(
          {
            ...callerEvent(source, "authenticated", { callerId: `${POISON} ${businessTransactionId}` }),
            businessTransactionId,
          },
          key,
        ),
      );
    }
    const given = answers(items);
    assert.doesNotMatch(JSON.stringify(given), /POISON|7770777/, `seed ${seed}`);

    const reports = json("verify items.jsonl --deep").printed;
    reports.forEach(({ verdict }) => verdicts.add(verdict));
    write("valid.jsonl", jsonLines(items.filter((_, at) => reports[at].valid)));
    assert.deepEqual(contentOf(given.rows), contentOf(json("transactions valid.jsonl").printed), `seed ${seed}`);
  }
  assert.equal(verdicts.size, 3);
});
