// The states and acceptances that edaadaa wrote, over a history with every kind of fault.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { auditor } from "./auditor.mjs";
import { checkout } from "./support.mjs";

const { folder, read, run, shell } = auditor();
cpSync(join(checkout, "tests/released/edaadaa"), folder, { recursive: true });
const released = JSON.parse(read("faults.json"));
const brief = ({ faults }) => faults.map(({ id, code, status }) => `${id} ${status} ${code}`).sort();

/** The whole history now calls for the record of whatever ran, which adds faults, and makes an error of one warning. */
function assertKeeps(report, faults) {
  const isOfMissingRecord = (fault) => fault.endsWith("trust_record_missing");
  const others = (all) => all.filter((fault) => !isOfMissingRecord(fault));
  assert.deepEqual(others(brief(report)), others(faults));
  const lost = faults.filter((fault) => !report.faults.some(({ id }) => fault.startsWith(id)));
  assert.deepEqual(lost, []);
}

test("faults keep their ids and statuses, with a released state and without", () => {
  assert.deepEqual(brief(run("period-1.tar.gz")), released.first);
  assertKeeps(run("period-2.tar.gz --state 1.state --save-state new.state --complete"), released.second);
});

test("a released state holds all that it held, as a file and as the start of a history", () => {
  for (const flags of ["--state 2.state", "--state 2.state --history history"]) {
    const report = run(`period-3.tar.gz ${flags} --accepted accepted.json --complete`);
    assert.deepEqual([brief(report), report.seenBefore], [released.third, released.seenBefore]);
  }
});

test("a released state gives way to its successor", () => {
  const line = "counterfoil audit period-3.tar.gz --key key.pem --state old.state --save-state old.state";
  assert.equal(shell(`cp 2.state old.state; ${line}`).status, 1);
  assert.ok(read("old.state").startsWith("counterfoil-state/2\n"));
});
