// Releases, receipts, authorizations and people's approvals, on the command line and from period to period.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildRelease, withReceipt } from "../signer/artifacts.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { later, Source } from "../signer/source.mjs";
import { auditor, standings } from "./auditor.mjs";
import { erase, rowOf } from "./damage.mjs";
import { checkout, codesOf, key, scratch } from "./support.mjs";

const hour = (count) => later("2026-11-24T00:00:00.000Z", count * 3_600_000);
const steps = Array.from({ length: 6 }, (_, step) => ({ at: hour(step) }));
const history = buildHistory("kinds", () => key, steps);
const record = rowOf(history, 1, "trust-records").item;
const kept = (...items) => items.map((item) => ({ trail: "kept", item }));
const EXAMPLES = `${checkout}/examples/evidence`;
const KEYS = `--key ${EXAMPLES}/keys.json --approver-key ${EXAMPLES}/approver-key.json`;

test("a release is compared with its record, whichever period holds which", () => {
  const [early, late] = [exportPeriod(history, hour(0), hour(3)), exportPeriod(history, hour(3), hour(6))];
  for (const [members, expected] of [
    [{}, []],
    [{ target: "orders/another" }, ["new error binding_mismatch"]],
  ]) {
    const release = kept(buildRelease(key, record, members));
    for (const [first, second] of [
      [early, [...late, ...release]],
      [release, early],
    ]) {
      const { next } = auditor();
      assert.deepEqual(next(first).faults, []);
      assert.deepEqual(standings(next(second).faults), expected);
    }
  }
});

test("a customer's receipt shows that a whole transaction was erased, until it is brought back", () => {
  const erased = ["trust-records", "intents", "execution-events"].reduce((rows, it) => erase(rows, 1, it), history);
  const { next } = auditor();
  assert.deepEqual(next(exportPeriod(erased)).faults, []);
  const { faults } = next(kept(withReceipt(new Source("receipt"), [key], record).receipts[0]));
  assert.deepEqual(standings(faults), ["new error trust_record_missing"]);
  assert.equal(faults[0].businessTransactionId, record.businessTransactionId);
  const restored = next(exportPeriod(history));
  assert.deepEqual([restored.faults, restored.cleared.map(({ id }) => id)], [[], [faults[0].id]]);
});

test("no kind but a Trust Record states an outcome, and each says what it leaves open", () => {
  const { json, shell } = scratch();
  for (const name of ["release", "receipt", "authorization", "person-approval"]) {
    const [report] = json(`verify ${EXAMPLES}/${name}.json ${KEYS}`).printed;
    assert.deepEqual([report.valid, report.kind, report.subject.outcome], [true, name.replace("-", "_"), undefined]);
    assert.match(shell(`counterfoil verify ${EXAMPLES}/${name}.json ${KEYS}`).stdout, /not (prove|show)/, name);
    const [asRecord] = json(`verify ${EXAMPLES}/${name}.json ${KEYS} --expect-kind trust_record`).printed;
    assert.equal(asRecord.valid, false, name);
  }
});

test("an approver's key alone turns the deep checks on, and the report names the approver", () => {
  const [report] = scratch().json(`verify ${EXAMPLES}/day/trust-records/orders-1060.json ${KEYS}`).printed;
  assert.deepEqual([report.valid, report.approvers, codesOf(report, "warning")], [true, ["finance-lead"], []]);
});

test("a person's approval is listed with the transaction that used it", () => {
  const { shell, read } = scratch();
  const inputs = `${EXAMPLES}/day/trust-records/orders-1060.json ${EXAMPLES}/person-approval.json`;
  assert.equal(shell(`counterfoil audit ${inputs} ${KEYS} --html page.html`).status, 0);
  const timelines = read("page.html").split("Timelines").at(-1);
  assert.match(timelines, /person_approval/);
});
