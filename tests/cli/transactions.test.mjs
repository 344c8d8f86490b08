// `transactions`: rows, filters and totals.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { jsonLines } from "../signer/output.mjs";
import { change, DAMAGE, erase, rowOf } from "./damage.mjs";
import { history, hour, idOf, recordOf, shop } from "./shop.mjs";
import { key } from "./support.mjs";

const { all, json, shell, save, write, accept, alone, next, read } = shop();
const rowsOf = (rows, flags = "") => json(`transactions ${save(exportPeriod(rows))} ${flags}`);
const targets = (flags) => json(`transactions ${all} ${flags}`).printed.map(({ target }) => Number(target.slice(7)));

test("each transaction has one row, oldest first, from its signed content", () => {
  const { status, printed } = json(`transactions ${all} --approver-key treasurer=approver.pem`);
  assert.equal(status, 0);
  assert.deepEqual(
    printed.map((row) => `${row.outcome}${row.outcomeUnsigned ? "?" : ""}`),
    ["completed", "completed", "completed", "refused", "open?", "resolved?", "completed"],
  );
  const { transaction, executions, authorization } = rowOf(history, 2, "trust-records").item;
  assert.deepEqual(printed[2], {
    businessTransactionId: idOf(2),
    time: executions[0].decision.evaluatedAt,
    caller: "refund-agent",
    action: "payments.refund",
    target: "orders/2",
    parameters: transaction.intent.parameters,
    policy: { name: "shop-refund", version: "1.2.0" },
    reason: "An approval covers the amount",
    reperformed: null,
    outcome: "completed",
    outcomeUnsigned: false,
    approvedBy: ["treasurer"],
    approvalChecked: true,
    response: executions[0].evidence.attributes.connector.responseSummary.metadata,
    authorizationId: authorization.payload.authorizationId,
    seenBefore: false,
    verdict: "valid",
    faults: [],
  });
  const intent = rowOf(history, 4, "intents").item;
  assert.deepEqual([printed[4].time, printed[4].parameters, printed[4].faults.length], [intent.createdAt, null, 1]);
  assert.equal(json(`transactions ${all}`).printed[2].approvalChecked, false);
  assert.match(
    shell(`counterfoil transactions ${all} --key key.pem`).stdout,
    /treasurer \(not checked\)[^]*open \(unsigned\)/,
  );
});

test("a declined or failed execution is not completed", () => {
  const endings = [
    [(execution) => (execution.evidence.success = false), "failed"],
    [(execution) => (execution.status = "FAILED"), "failed"],
    [(execution) => (execution.status = "PROCESSING"), "unknown"],
  ];
  for (const [alter, outcome] of endings) {
    write("one.json", JSON.stringify(recordOf("ending", {}, alter)));
    assert.deepEqual(
      json("transactions one.json").printed.map((row) => [row.verdict, row.outcome]),
      [["valid", outcome]],
    );
  }
});

test("an error touches its own row alone, even once it is accepted", () => {
  for (const [name, { plant, gives }] of Object.entries(DAMAGE).filter(([name]) => !name.startsWith("caller"))) {
    const rows = plant(history, 1);
    const { faults } = alone(exportPeriod(rows));
    const planted = faults.filter(({ code }) => code !== "intent_open");
    const { status, printed } = rowsOf(rows, accept(planted, `${planted[0].id}.json`));
    const touched = printed.filter((row) => row.faults.includes(planted[0].id));
    assert.deepEqual([status, touched.length], [0, 1], name);
    assert.deepEqual(
      printed.filter((row) => row.verdict !== "valid"),
      gives.startsWith("error") ? touched : [],
      name,
    );
  }
});

test("a replay touches both of its transactions", () => {
  const steps = [0, 1, 2].map((step) => ({ at: hour(step), payload: step > 0 ? { nonce: "used twice" } : {} }));
  const { status, printed } = rowsOf(buildHistory("replay", () => key, steps));
  assert.deepEqual([status, printed.map(({ verdict }) => verdict)], [1, ["valid", "invalid", "invalid"]]);
});

test("what ran without a record is counted by every answer, whatever its filter", () => {
  const rows = change(erase(history, 1, "trust-records"), 1, "intents", ({ statuses }) => statuses.pop());
  assert.equal(rowsOf(rows).printed[1].outcome, "unrecorded");
  const { status, printed, stderr } = rowsOf(rows, "--where parameters.amount\\>1000");
  assert.deepEqual([status, printed.length], [0, 3]);
  assert.match(stderr, /3 rows are left out[^]*1 row is unrecorded/);
});

test("a state removes no row, and counts those that it had", () => {
  next(exportPeriod(history, "0", hour(2)));
  const { printed, stderr } = json(
    `transactions ${save(exportPeriod(history, hour(1)))} --state 1.state --save-state 2.state`,
  );
  assert.deepEqual(
    printed.map(({ seenBefore }) => seenBefore),
    [true, false, false, false, false, false],
  );
  assert.match(stderr, /1 row is seen before/);
  assert.match(read("2.state"), /^counterfoil-state/);
});

test("conditions compare numbers, text and flags, and never null or another type", () => {
  for (const [flags, expected] of [
    ["--where 'parameters.amount >= 1250.50'", [2, 3, 6]],
    ["--where 'parameters.amount!=0.1' --where outcome=completed", [1, 2, 6]],
    ["--where 'parameters.amount<1e0'", [0, 1]],
    [`--where 'parameters.amount="0.1"'`, []],
    ["--where 'target!=5'", []],
    ["--where 'parameters.reason=item returned' --where 'target<=orders/1'", [0, 1]],
    ["--where 'time>=2026-11-24T10:30:00+05:30'", [5, 6]],
    ["--where outcomeUnsigned=true", [4, 5]],
    ["--where approvedBy.0=treasurer", [2]],
    ["--where 'caller!=@approvedBy.0'", [2]],
    ["--where 'outcomeUnsigned=@seenBefore' --where 'parameters.amount>=@parameters.amount'", [0, 1, 2, 3, 6]],
    [`--where 'caller!="@approvedBy.0"' --where 'policy.version>=1.2.0' --where 'time>2026-11'`, [0, 1, 2, 3, 4, 5, 6]],
    ["--where 'target=find?page=2'", []],
    [`--since ${hour(2)} --until ${hour(4)}`, [2, 3]],
  ]) {
    assert.deepEqual(targets(flags), expected, flags);
  }
});

test("a mistake in a query is a usage error that names it", () => {
  for (const [flags, cause] of [
    ["--where 'parameters.amonut>5'", /"parameters.amonut".*"parameters.amount"/],
    ["--sum amount", /no row has the field "amount"/],
    ["--group-by caller,colour", /"colour"/],
    ["--where outcome", /not a condition/],
    ["--where outcome==open", /not a condition/],
    ["--where 'parameters.amount>1e999999999'", /not a condition/],
    ...["5,000", "5 000", "₹5000", "5k", "5000 INR", ".5"].map((value) => [
      `--where 'parameters.amount>${value}'`,
      /not a plain number/,
    ]),
    ["--where parameters.amount=5,000", /5,000.*not a plain number/],
    ["--where 'parameters.amount>1 and b<2'", /two conditions/],
    ["--where 'caller=a,action=b'", /two conditions/],
    ["--where caller=@aprovedBy.0", /no row has the field "aprovedBy.0"/],
    ["--where outcome=Completed", /no outcome is called "Completed"/],
    ["--since 2026-11-25 --until 2026-11-24", /ends before it starts/],
    ["--since yesterday", /"yesterday"/],
  ]) {
    const { status, printed, stderr } = json(`transactions ${all} ${flags}`);
    assert.deepEqual([status, printed], [2, []], flags);
    assert.match(stderr, cause);
  }
});

test("text that is written as a plain number is that number", () => {
  const amounts = ["99000.50", "-7", "0.5", "099000", "99000.", "9e9", " 99000", "99,000", "+99000"];
  write("texts.jsonl", jsonLines(amounts.map((amount) => recordOf(`text ${amount}`, { parameters: { amount } }))));
  const { printed, stderr } = json("transactions texts.jsonl --where 'parameters.amount>=-7'");
  assert.deepEqual(printed.map((row) => row.parameters.amount).sort(), amounts.slice(0, 3).sort());
  assert.match(stderr, /6 rows are left out/);
  assert.equal(json("transactions texts.jsonl --where parameters.amount=99000.5").printed.length, 1);
});

test("a sum is exact, and keeps outcomes, verdicts and currencies apart", () => {
  const amounts = [
    [0.1, "INR"],
    [0.2, "INR"],
    [1e21, "USD"],
    [1e-7, "USD"],
    ["12.50", "USD"],
    ["1,200", "USD"],
    [-2.5, "EUR"],
    [2.5, "EUR"],
  ];
  write(
    "sums.jsonl",
    jsonLines(amounts.map(([amount, currency], at) => recordOf(`sum ${at}`, { parameters: { amount, currency } }))),
  );
  const totals = json("transactions sums.jsonl --sum parameters.amount").printed;
  assert.deepEqual(
    totals.map(({ group, count, sums, notNumbers }) => [
      group["parameters.currency"],
      count,
      ...Object.values(sums),
      ...Object.values(notNumbers),
    ]),
    [
      ["EUR", 2, "0", 0],
      ["INR", 2, "0.3", 0],
      ["USD", 4, "1000000000000000000012.5000001", 1],
    ],
  );
  assert.deepEqual(totals[0].group, { outcome: "completed", verdict: "valid", "parameters.currency": "EUR" });
  const counted = json(`transactions ${all} --group-by action`).printed;
  assert.deepEqual(
    counted.map((it) => [it.group, it.count, it.outcomesUnsigned, it.approvalsUnchecked]),
    [
      [{ action: "payments.refund" }, 6, 2, 1],
      [{ action: null }, 1, 0, 0],
    ],
  );
});

test("in CSV, text never becomes a formula and a negative number stays a number", () => {
  write(
    "odd.json",
    JSON.stringify(recordOf("odd", { target: '=HYPERLINK("x")', parameters: { amount: -5, "a.b": "@x;=1" } })),
  );
  const [header, line] = shell("counterfoil transactions odd.json --key key.pem --csv").stdout.split("\n");
  assert.match(header, /"target","parameters.a.b","parameters.amount","policy.name"/);
  assert.match(line, /"'=HYPERLINK\(""x""\)","'@x;=1","-5",/);
});

test("a parameter whose name JSON escapes has its column, and can be asked for", () => {
  write("escaped.json", JSON.stringify(recordOf("escaped", { parameters: { 'size"': 7, "a\\b": 8, "c\td": 9 } })));
  assert.match(shell("counterfoil transactions escaped.json --key key.pem --csv").stdout, /,"8","9","7",/);
  const [total] = json(`transactions escaped.json --where 'parameters.a\\b=8' --sum 'parameters.size"'`).printed;
  assert.deepEqual(total.sums, { 'parameters.size"': "7" });
  assert.equal(json(`transactions escaped.json --where 'parameters.c\\td=9'`).status, 2);
});

test("an answer over evidence that was not all read says so, and fails", () => {
  write(`${all}-cut/later.jsonl.gz`, "not gzip");
  const { status, stdout } = shell(`counterfoil transactions ${all} ${all}-cut --key key.pem --where caller=nobody`);
  assert.equal(status, 1);
  assert.match(stdout, /No answer[^]*The audit did not pass[^]*Not read: .*later\.jsonl\.gz/);
});
