// Accepting a fault lets an audit pass. It never takes a payment out of `reconcile`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { DAMAGE } from "./damage.mjs";
import { approver, hour, shop } from "./shop.mjs";
import { key } from "./support.mjs";

const { json, save, write, run, accept } = shop();

/** Two refunds, of 10 and 9000. */
const refunds = (request) =>
  buildHistory("accepted", () => key, [
    { at: hour(0), request: { target: "orders/0", amount: 10 } },
    { at: hour(1), request: { target: "orders/1", amount: 9000, approver, ...request } },
  ]);

for (const [name, rows, isDescribed] of [
  ["an intent for another target", DAMAGE["intent for another target"].plant(refunds(), 1), true],
  ["a genuine record whose approval does not fit", refunds({ terms: { resourceId: "orders/another" } }), true],
  ["an altered record", DAMAGE["record altered"].plant(refunds(), 1), false],
  ["an erased record", DAMAGE["record erased"].plant(refunds(), 1), false],
]) {
  test(name, () => {
    const evidence = `${save(exportPeriod(rows))} --policies policies --approver-key treasurer=approver.pem`;
    const { faults } = run(evidence);
    const accepted = accept(faults, `${faults[0].id}.json`);
    const reconcile = (lines) => {
      write("statement.csv", `order,amount\norders/0,10\n${lines}`);
      const pairings = "--on order=target --compare amount=parameters.amount --where 'parameters.amount>1'";
      return json(`reconcile ${evidence} ${accepted} --with statement.csv ${pairings}`).printed[0];
    };
    const lacking = reconcile("");
    assert.deepEqual([lacking.auditVerdict, lacking.onlyInEvidence.map((it) => it.key)], ["valid", ["orders/1"]]);
    assert.equal(reconcile("orders/1,9000\n").reconciled, isDescribed);
    assert.equal(reconcile("orders/1,9001\n").reconciled, false);
  });
}
