// States and acceptances as files, and how an audit shows its faults to a person.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { sha256 } from "../signer/canonical.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { later } from "../signer/source.mjs";
import { auditor } from "./auditor.mjs";
import { erase, rowOf } from "./damage.mjs";
import { key } from "./support.mjs";

const hour = (count) => later("2026-11-24T00:00:00.000Z", count * 3_600_000);
const history = (steps) =>
  buildHistory(
    "files",
    () => key,
    Array.from({ length: steps }, (_, step) => ({ at: hour(step) })),
  );
const honest = history(9);
const hours = (rows, from, to) => exportPeriod(rows, hour(from), hour(to));
const AUDIT = "counterfoil audit --key key.pem";

test("a state names its predecessor, and the report gives both digests", () => {
  const { next, path } = auditor();
  const [first, second] = [next(hours(honest, 0, 5)), next(hours(honest, 5, 9), "--save-heads heads.json")];
  const [one, two] = [1, 2].map((period) => readFileSync(path(`${period}.state`)));
  assert.deepEqual([first.previousStateSha256, first.stateSha256, first.heads], [null, sha256(one), null]);
  assert.deepEqual([second.previousStateSha256, second.stateSha256], [sha256(one), sha256(two)]);
  assert.ok(two.includes(Buffer.from(sha256(one), "hex")));
  assert.equal(second.heads.chains.length, 11);
});

test("a state keeps to its size, and holds no business content", () => {
  const { next, path } = auditor();
  const rows = history(300);
  next(exportPeriod(rows));
  const state = readFileSync(path("1.state"));
  assert.ok(state.length <= 300 * (300 + 24), `${state.length} bytes`);
  for (const text of ["payments.refund", "orders/", "INR"]) assert.ok(!state.includes(text), text);
});

test("a state that is cut short, edited or of another version is refused before any result", () => {
  const { next, path, write, shell } = auditor();
  next(hours(honest, 0, 5));
  const state = readFileSync(path("1.state"));
  const flipped = (at) => state.map((byte, index) => (index === at ? byte ^ 1 : byte));
  for (const [content, cause] of [
    ["", /empty/],
    [state.subarray(0, 30), /cut short/],
    [state.subarray(0, -1), /cut short/],
    [Buffer.concat([state, Buffer.from("\n")]), /edited/],
    [flipped(200), /edited or damaged/],
    [flipped(18), /format is "counterfoil-state\/3"/],
    [Buffer.from(state.toString("latin1").replaceAll("\n", "\r\n"), "latin1"), /line ends/],
  ]) {
    write("bad.state", content);
    const { status, stdout, stderr } = shell(`${AUDIT} export-1 --state bad.state --save-state new.state`);
    assert.deepEqual([status, stdout, existsSync(path("new.state"))], [2, "", false]);
    assert.match(stderr, cause);
  }
  assert.match(shell(`${AUDIT} export-1 --state /dev/zero --max-state-bytes 1000000`).stderr, /larger than the limit/);
});

test("a state is saved last, and never over an input, an output or a longer history", () => {
  const { next, save, path, shell } = auditor();
  next(hours(honest, 0, 3));
  next(hours(honest, 3, 6));
  const [third, before] = [save(hours(honest, 6, 9)), readFileSync(path("2.state"))];
  for (const [flags, cause] of [
    ["--state 2.state --save-state 2.state > /dev/full", /space/],
    ["--save-state 2.state", /holds what the new state lacks/],
    ["--state 2.state --html 2.state", /is an input/],
    ["--state 2.state --save-state x --html ./x", /same file/],
    [`--state 2.state --save-state ${third}/intents.jsonl`, /is an input/],
  ]) {
    const { status, stderr } = shell(`${AUDIT} ${third} ${flags}`);
    assert.equal(status, 2, flags);
    assert.match(stderr, cause);
    assert.deepEqual(readFileSync(path("2.state")), before);
  }
  assert.equal(
    shell(`${AUDIT} export-2 --state 1.state --save-state 2.state`).status,
    0,
    "a period may be audited again",
  );
  assert.deepEqual(readFileSync(path("2.state")), before);
  assert.equal(shell(`${AUDIT} ${third} --state 2.state --save-state 2.state`).status, 0);
});

test("saved heads serve as a state", () => {
  const { alone } = auditor();
  alone(hours(honest, 0, 3), "--save-heads saved");
  assert.equal(alone(hours(honest, 6, 9), "--state saved").valid, false);
  assert.deepEqual(alone(hours(honest, 3, 6), "--state saved --save-state saved").faults, []);
  assert.deepEqual(alone(hours(honest, 6, 9), "--state saved").faults, []);
});

test("a state and acceptances among the evidence are not evidence", () => {
  const { save, run, accept } = auditor();
  const folder = save(exportPeriod(erase(honest, 1, "caller-events")));
  const flag = accept(run(`${folder} --save-state ${folder}/state.json`).faults, `${folder}/accepted.json`);
  const { valid, skipped } = run(`${folder} --state ${folder}/state.json ${flag}`);
  assert.deepEqual([valid, skipped], [true, [`${folder}/accepted.json`, `${folder}/state.json`]]);
});

test("accept adds to its file, and needs an id, a name and a reason", () => {
  const { shell, read } = auditor();
  const [one, other] = ["a", "b"].map((digit) => digit.repeat(32));
  shell(
    `counterfoil accept a.json ${other} --by Ops --reason Second; counterfoil accept a.json ${one} --by Audit --reason First`,
  );
  const saved = read("a.json");
  assert.deepEqual(JSON.parse(saved), {
    format: "counterfoil-accepted/1",
    accepted: [
      { id: one, by: "Audit", reason: "First", at: JSON.parse(saved).accepted[0].at },
      { id: other, by: "Ops", reason: "Second", at: JSON.parse(saved).accepted[1].at },
    ],
  });
  const fresh = "c".repeat(32);
  for (const words of [
    `${fresh} --by ' ' --reason Why`,
    `${fresh} --by Ops`,
    `${fresh} chain_gap --by Ops --reason Why`,
    `${one} --by Ops --reason Why`,
  ]) {
    assert.deepEqual([shell(`counterfoil accept a.json ${words}`).status, read("a.json")], [2, saved], words);
  }
  assert.deepEqual(
    [shell(`counterfoil accept key.pem ${one} --by Ops --reason Why`).status, read("key.pem")],
    [2, key.pem],
  );
});

test("the terminal and the page lead with new faults, then known, pending, accepted and cleared ones", () => {
  const { next, save, shell, read } = auditor();
  const lasting = [1, 2, 6].reduce((rows, step) => erase(rows, step, "trust-records"), honest);
  const [, toAccept] = next(hours(erase(lasting, 3, "trust-records"), 0, 5)).faults;
  shell(`counterfoil accept a.json ${toAccept.id} --by '<b>Ops' --reason $'Lost\\e[2J in a restore'`);
  const cut = rowOf(honest, 8, "trust-records").at;
  const line = `${AUDIT} ${save(exportPeriod(lasting, hour(3), cut))} --state 1.state --save-state 2.state --accepted a.json`;
  const { stdout } = shell(`${line} --html page.html`);
  const { faults, cleared, transactionTimes } = JSON.parse(shell(`${line} --json`).stdout);
  assert.deepEqual([...faults.map(({ status }) => status), cleared.length], ["new", "known", "pending", "accepted", 1]);
  assert.ok(transactionTimes.first > hour(3));
  const firstLines = [
    "so not audited: refusals.",
    `Transactions from ${transactionTimes.first}`,
    "1 new, 1 known, 1 pending, 1 accepted, 1 cleared",
  ];
  const titles = ["New", "Known", "Pending", "Accepted", "Cleared"];
  const groups = [...faults, ...cleared].flatMap((fault, index) => [
    `${titles[index]} faults`,
    fault.id,
    `transaction ${fault.businessTransactionId}`,
  ]);
  for (const text of [stdout, read("page.html")]) {
    let at = 0;
    for (const part of [...firstLines, ...groups, "Open intents"]) assert.ok((at = text.indexOf(part, at)) >= 0, part);
    assert.ok(text.includes("Ops: Lost\\u{1b}[2J in a restore"));
  }
  assert.doesNotMatch(read("page.html"), /<b>Ops|<svg class="chain"/);
});

test("an audit with nothing new says so first", () => {
  const { next, shell } = auditor();
  next(exportPeriod(honest));
  assert.match(shell(`${AUDIT} export-1 --state 1.state`).stdout, /^VALID {2}Nothing new/);
});
