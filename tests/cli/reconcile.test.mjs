// `reconcile`, with statements as people save them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exportPeriod } from "../signer/history.mjs";
import { jsonLines } from "../signer/output.mjs";
import { DAMAGE, erase, rowOf } from "./damage.mjs";
import { history, hour, idOf, recordOf, shop } from "./shop.mjs";

const { all, json, shell, save, write } = shop();
const transferOf = (step) =>
  rowOf(history, step, "trust-records").item.executions[0].evidence.attributes.connector.responseSummary.metadata
    .transferId;
const [A, B, C, D] = [0, 1, 2, 6].map(transferOf);
const PAIRINGS = "--on id=response.transferId --compare amount=parameters.amount";
const CLEAN = `id,amount\n${A},0.10\n${B},0.2\n${C},18500\n${D},1250.50\n`;

function reconcile(statement, flags = PAIRINGS, evidence = all) {
  write("statement.csv", statement);
  const { status, stderr, printed } = json(`reconcile ${evidence} --with statement.csv ${flags}`);
  return { status, stderr, ...printed[0] };
}
const keysOf = (result) =>
  ["differing", "onlyInEvidence", "onlyInStatement", "repeated"].map((list) => result[list].map(({ key }) => key));

test("a statement gives the clean result however it was saved", () => {
  for (const [name, statement] of Object.entries({
    clean: CLEAN,
    "titles and blank rows": `Shop Ltd\r\nPayments, November\r\n,\r\n\r\n${CLEAN.replaceAll("\n", "\r\n")},\r\n`,
    "semicolons and decimal commas": `sep=;\nID;Amount\n${A};0,10\n${B};0,2\n${C};18.500\n${D};1.250,50\n`,
    "two exports joined, and a note of two lines": `id,amount,note\n${A},0.1,"two, short\nlines"\n${B},0.2,\nnote,amount,id\n,18500,${C}\n,1250.5,${D}\n`,
    "semicolons alone": CLEAN.replaceAll(",", ";"),
    "thousands and signs": `amount,id\n₹0.10, ${A}\n.2,${B}\n"18,500",${C}\n"₹ 1,250.50","=""${D}"""\n`,
    "tabs in UTF-16": Buffer.from(
      `\ufeffid\tamount\n${A}\t0,1\n${B}\t0,2\n${C}\t18.500\n${D}\t1\u00a0250,5`,
      "utf16le",
    ),
    "a Latin-1 column and a repeated header": Buffer.from(
      `id,amount,name\n${A},0.1,é\nid,amount,name\n${CLEAN.split("\n").slice(2).join("\n")}`,
      "latin1",
    ),
  })) {
    const result = reconcile(statement);
    assert.deepEqual([result.status, result.reconciled, result.matched], [0, true, 4], `${name}: ${result.stderr}`);
  }
});

test("where a statement is ambiguous, a message names the cell", () => {
  for (const [statement, cause] of [
    [`id\tamount\n${C}\t18,500\n`, /cell B2 .* could be 18500 or 18.5/],
    [`id;amount\n${A};0.10\n\n${C};18.500\n`, /cell B4 .* could be/],
    [`Title\r\n\r\nid,amount\r\n${D},1,250.50\r\n`, /cell C4 .* under no heading/],
    [`${CLEAN},19750.80\n`, /cell A6 .* total/],
    [`${CLEAN}Total,19750.80\n`, /cell A6 .* total/],
    [`${CLEAN}Printed on Monday\n`, /cell A6 .* note/],
    [`id,amount\n${A},n/a\n`, /cell B2 .* not a number/],
    ["id,amount\n1.23457E+17,5\n", /cell A2 .* rounded/],
    [`id,amount,amount\n${A},1,2\n`, /cell C1 .* repeats/],
    [`id,amount,note\n${A},0.1,"open\nunseen,5,\n`, /line 2 .* never closed/],
    [Buffer.from("id,amount\né,5\n", "latin1"), /cell A2 .* UTF-8/],
    [`id,payout\nunseen,5\n\n${CLEAN}`, /cell A1 .* lacks a compared column/],
    [`id,amount,note\n${A},0.1,"gift\nunseen,5,27" screen\n`, /cell C2 .* stray quotes/],
    [`id,note,amount\n${A},"gift,9\nunseen,27" screen,0.1\n`, /cell B2 .* stray quotes/],
    ["ref,amount\n", /headings "id" and "amount"/],
  ]) {
    const { status, stderr } = reconcile(statement);
    assert.equal(status, 2, String(statement));
    assert.match(stderr, cause);
  }
});

test("each key that does not reconcile is in one list", () => {
  const result = reconcile(`id,amount\n${A},0.11\n${B},0.2\n${B},0.2\nunknown,900\n${D},1250.5\n`);
  assert.deepEqual([result.status, result.matched, keysOf(result)], [1, 1, [[A], [C], ["unknown"], [B]]]);
  assert.deepEqual(result.differing[0].values, [
    { column: "amount", field: "parameters.amount", statement: "0.11", evidence: "0.1" },
  ]);
  assert.deepEqual(
    [result.repeated[0].cells, result.onlyInEvidence[0].transactions[0].businessTransactionId],
    [["A3", "A4"], idOf(2)],
  );
  assert.deepEqual(keysOf(reconcile(CLEAN.replace("18500", ""))), [[C], [], [], []]);
});

test("a later header decides which column is read", () => {
  const joined = `id,amount,fee\n${A},0.1,0\n${B},0.2,0\n${C},18500,0\nid,fee,amount\n${D},1250.5,99999\n`;
  assert.deepEqual(keysOf(reconcile(joined)), [[D], [], [], []]);
});

test("an amount with the sign of another currency differs", () => {
  const { differing } = reconcile(CLEAN.replace(",18500", ",$18500"));
  assert.deepEqual(
    differing.map(({ values: [{ statement, evidence }] }) => [statement, evidence]),
    [["$18500", "18500 INR"]],
  );
});

test("the result says what was not read or compared, and gives a likely cause", () => {
  assert.deepEqual(reconcile(CLEAN).remarks, []);
  for (const [statement, flags, status, remark] of [
    [`Shop Ltd\n\nNovember\n${CLEAN}`, PAIRINGS, 0, /^Not read: 2 rows above/],
    [CLEAN, "--on id=response.transferId", 0, /^Only ids were paired/],
    ["id,amount\n", `${PAIRINGS} --since 2030-01-01`, 0, /nothing was compared/],
    [CLEAN.replace(/,(\d)/g, ",-$1"), PAIRINGS, 1, /sign alone/],
    [CLEAN.toUpperCase(), PAIRINGS, 1, /letter case alone/],
  ]) {
    const result = reconcile(statement, flags);
    assert.deepEqual([result.status, result.remarks.length], [status, 1], statement);
    assert.match(result.remarks[0], remark);
    const { stdout } = shell(`counterfoil reconcile ${all} --key key.pem --with statement.csv ${flags}`);
    assert.ok(stdout.includes(result.remarks[0]));
  }
});

test("it exposes a transaction that was erased from every trail, which an audit passes", () => {
  const erased = save(exportPeriod(erase(history, 1, "trust-records", "intents", "execution-events")));
  const result = reconcile(CLEAN, PAIRINGS, erased);
  assert.deepEqual([result.status, result.auditVerdict, keysOf(result)], [1, "valid", [[], [], [B], []]]);
});

test("only completed, valid, selected rows match, and the others explain their lines", () => {
  const damaged = save(exportPeriod(DAMAGE["intent for another target"].plant(history, 1)));
  assert.deepEqual(reconcile(CLEAN, PAIRINGS, damaged).onlyInStatement[0].transactions, [
    { businessTransactionId: idOf(1), outcome: "completed", verdict: "invalid", compared: false },
  ]);
  assert.deepEqual(keysOf(reconcile(CLEAN, `${PAIRINGS} --since ${hour(1)}`)), [[], [], [A], []]);
  write("statement.csv", "order\norders/3\n");
  const { stdout } = shell(`counterfoil reconcile ${all} --key key.pem --with statement.csv --on order=target`);
  assert.match(stdout, /^NOT RECONCILED[^]*only in statement +orders\/3 +A2 .*\(refused\)/);
});

test("a statement that agrees does not make a failed audit pass", () => {
  const damaged = save(exportPeriod(DAMAGE["caller's event erased"].plant(history, 1)));
  const { status, reconciled, auditVerdict } = reconcile(CLEAN, PAIRINGS, damaged);
  assert.deepEqual([status, reconciled, auditVerdict], [1, true, "invalid"]);
  const { stdout } = shell(`counterfoil reconcile ${damaged} --key key.pem --with statement.csv ${PAIRINGS}`);
  assert.match(stdout, /^RECONCILED, BUT THE AUDIT DID NOT PASS/);
});

test("the signed value's type decides how a cell is read, and a row with no key is listed", () => {
  const requests = [{ order: 1042, amount: "70.50", code: "007" }, { amount: "1" }];
  write("typed.jsonl", jsonLines(requests.map((parameters, at) => recordOf(`typed ${at}`, { parameters }))));
  const flags =
    "--on order=parameters.order --compare amount=parameters.amount --compare code=parameters.code --compare date=time";
  const differing = (line) => {
    const result = reconcile(`order,amount,code,date\n${line}\n`, flags, "typed.jsonl");
    assert.deepEqual(keysOf(result)[1], [null]);
    return result.differing.flatMap(({ values }) => values.map(({ column }) => column));
  };
  assert.deepEqual(differing("1042.0,70.5,007,2026-11-24"), []);
  assert.deepEqual(differing("1042,70.50,007,2026-11-24 01:00"), []);
  assert.deepEqual(differing("1042,7050,7,2026-11-25"), ["amount", "code", "date"]);
});
