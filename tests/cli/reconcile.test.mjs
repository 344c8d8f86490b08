// `reconcile`, with statements as people save them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exportPeriod } from "../signer/history.mjs";
import { jsonLines } from "../signer/output.mjs";
import { DAMAGE, erase, rowOf } from "./damage.mjs";
import { history, hour, idOf, recordOf, shop } from "./shop.mjs";

const { all, json, read, shell, save, write } = shop();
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
    "a repeated header": `id,amount,name\n${A},0.1,é\nid,amount,name\n${CLEAN.split("\n").slice(2).join("\n")}`,
    "a delimiter after every line": CLEAN.replace(/\d\n/g, (end) => `${end[0]},\n`),
    "a total with no label, and notes": `${CLEAN},"19,750.80"\nPrinted on,24/11/2026\nEND\n`,
    "a total below each page": `id,amount\n${A},0.1\n${B},0.2\nTotal,0.3\nid,amount\n${C},18500\n${D},1250.5\nSubtotal,19750.5\nTotal (4),19750.8\n`,
  })) {
    const result = reconcile(statement);
    assert.deepEqual([result.status, result.reconciled, result.matched], [0, true, 4], `${name}: ${result.stderr}`);
  }
});

test("where a statement is ambiguous, a message names the cell", () => {
  for (const [statement, cause] of [
    [`id\tamount\n${C}\t18,500\n`, /cell B2 .* could be 18500 or 18.5/],
    [`id;amount\n${A};0.10\n\n${C};18.500\n`, /cell B4 .* could be/],
    [`Title\r\n\r\nid,amount\r\n${D},1,250.50\r\n`, /row 4 .* 3 cells, and its header has 2/],
    [`id,amount,note\n${A},0.1,\n${D},1,250.50,\n`, /row 3 .* 4 cells/],
    [`id,amount,\n${A},0.1,\n${D},1,250.50\n`, /row 3 .* 3 cells/],
    [`${CLEAN},900\n`, /cell B6 .* not the total .* 19750.8/],
    [`${CLEAN}Total,19750.81\n`, /cell B6 .* not the total/],
    [`${CLEAN}Total,#REF!\n`, /cell B6 .* not the total/],
    [CLEAN.replace(`${B},`, `,900\n${B},`), /cell A3 .* identifies no transaction/],
    [CLEAN.replace(`${B},`, `Carried forward\n${B},`), /cell A3 .* identifies no transaction/],
    [`id,amount\n${A},n/a\n`, /cell B2 .* not a number/],
    ["id,amount\n1.23457E+17,5\n", /cell A2 .* rounded/],
    [`id,amount,amount\n${A},1,2\n`, /cell C1 .* repeats/],
    [`id,amount,note\n${A},0.1,"open\nunseen,5,\n`, /line 2 .* never closed/],
    [Buffer.from("id,amount\né,5\n", "latin1"), /line 2 .* not UTF-8.* --encoding/],
    [Buffer.from(CLEAN, "utf16le"), /--encoding/],
    ["%PDF-1.7", /is a PDF document/],
    ["<html><table>", /is HTML/],
    [`id,payout\nunseen,5\n\n${CLEAN}`, /cell A1 .* lacks a compared column/],
    [`id,amount,note\n${A},0.1,"gift\nunseen,5,27" screen\n`, /cell C2 .* stray quotes/],
    [`id,note,amount\n${A},"gift,9\nunseen,27" screen,0.1\n`, /cell B2 .* stray quotes/],
    ["Shop Ltd\nRef;Net;Amount\nr1;2;3\n", /headings "id" and "amount".* "Ref", "Net", "Amount"$/m],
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
  const { stdout } = shell(`counterfoil reconcile ${all} --key key.pem --with statement.csv ${PAIRINGS}`);
  assert.match(stdout, /\$18500 +18500 INR/);
});

test("the result says what was not read or compared, and gives a likely cause", () => {
  assert.deepEqual(reconcile(CLEAN).remarks, []);
  for (const [statement, flags, status, remark] of [
    [`Shop Ltd\n\nNovember\n${CLEAN}`, PAIRINGS, 0, /^Not read: 2 rows above/],
    [CLEAN, "--on id=response.transferId", 0, /^Only ids were paired/],
    ["id,amount\n", `${PAIRINGS} --since 2030-01-01`, 0, /nothing was compared/],
    [CLEAN.replace(/,(\d)/g, ",-$1"), PAIRINGS, 1, /factor of -1 .* --scale "amount=-1"/],
    [`id,amount\n${A},10\n${B},20\n${C},1850000\n${D},125050\n`, PAIRINGS, 1, /factor of 0.01 /],
    [`${CLEAN}Total,19750.8\nEND`, PAIRINGS, 0, /^Skipped .* row 6 \("Total"\), row 7 \("END"\)/],
    [`${CLEAN}fee,-5\n`, `${PAIRINGS} --only 'amount>0'`, 0, /amount>0.* left out 1 of 5/],
    [CLEAN, "--on id=target --compare amount=parameters.amount", 1, /--on "id=response.transferId"/],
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

test("the last row is a line if it has a transaction's id, or what may be an amount", () => {
  assert.deepEqual(keysOf(reconcile(CLEAN.replace("1250.50", ""))), [[D], [], [], []]);
  assert.deepEqual(keysOf(reconcile(`${CLEAN}unseen,900 shells\n`)), [[], [], ["unseen"], []]);
});

test("a currency or a status is a difference even if nobody asked to compare it", () => {
  const statement = `id,Currency,State\n${A},inr,paid\n${B},USD,paid\n${C},,Reverted\n${D},₹,\n`;
  const { differing } = reconcile(statement, "--on id=response.transferId");
  assert.deepEqual(
    differing.flatMap(({ values }) => values),
    [
      { column: "Currency", field: "currency", statement: "USD", evidence: "INR" },
      { column: "State", field: "outcome", statement: "Reverted", evidence: "completed" },
    ],
  );
  assert.equal(reconcile(statement, "--on id=response.transferId --compare currency=parameters.currency").matched, 2);
});

test("a date is read by its column's order, its zone and the lag, and never guessed", () => {
  // The first payment is at midnight UTC on 24 November.
  const dated = (date, flags = "", other = date) => {
    const statement = `id,date\n${A},${date}\nother,${other}\n`;
    const result = reconcile(statement, `--on id=response.transferId --compare date=time ${flags}`);
    return result.status === 2 ? result.stderr : result.matched;
  };
  assert.match(dated("01/12/2026", "--lag 7d"), /cell B2 .* --date-order/);
  assert.match(dated("11/24/2026", "--date-order dmy"), /cell B2 .* no date with the day first/);
  assert.match(dated("2026-11-24 05:30 IST"), /cell B2 .* --timezone/);
  assert.deepEqual(
    [
      dated("01/12/2026", "--lag 7d", "13/12/2026"),
      dated("01/12/2026", "--lag 7d", "12/13/2026"),
      dated("01/12/2026", "--lag 6d --date-order dmy"),
      dated("2026-11-23", "--lag 7d"),
      dated("2026-11-23", "--timezone -08:00"),
      dated("2026-11-24", "--timezone America/Los_Angeles"),
    ],
    [1, 0, 0, 0, 1, 0],
  );
});

test("a flag that makes no sense is refused", () => {
  for (const [flags, cause] of [
    ["--only type", /COLUMN OP VALUE/],
    ["--only 'amount>5,000'", /COLUMN OP VALUE/],
    ["--only type=refund", /headings .* "type"/],
    ["--only 'id>0'", /cell A2 .* cannot be compared/],
    ["--scale amount=0", /COLUMN=FACTOR/],
    ["--scale fee=0.01", /"fee", which must be a compared column/],
    ["--timezone India", /time zone/],
    ["--lag 2", /length of time/],
    ["--date-order ymd", /dmy or mdy/],
    ["--encoding ansi", /encoding's label/],
  ]) {
    const { status, stderr } = reconcile(CLEAN, `${PAIRINGS} ${flags}`);
    assert.deepEqual([status, cause.test(stderr)], [2, true], stderr);
  }
});

test("ids that lie deeper in a response are found for the caller", () => {
  const answer = { result: { body: { refundId: "rfnd_1" } } };
  const deepen = (execution) => void (execution.evidence.attributes.connector.responseSummary.metadata = answer);
  write("deep.json", JSON.stringify(recordOf("deep", {}, deepen)));
  const { status, stderr } = reconcile("id\nrfnd_1\n", "--on id=response.refundId", "deep.json");
  assert.equal(status, 2);
  assert.match(stderr, /try --on "id=response.result.body.refundId"/);
});

test("several files are one statement, and the page names each of them and each flag", () => {
  write("first.csv", Buffer.from(`id,Größe,type\n${A},-10,refund\n${B},-20,refund\nch_1,5,charge\n`, "latin1"));
  write("second.csv", `\ufefftype,id,Größe\nrefund,${C},-1850000\nrefund,${D},-125050\nrefund,<b>,-1\n`);
  const flags = [
    "--only type=refund",
    "--scale Größe=-0.01",
    "--timezone Asia/Kolkata",
    "--lag 2d",
    "--date-order dmy",
    "--encoding latin1",
  ];
  const pairings = "--on id=response.transferId --compare Größe=parameters.amount";
  const line = `reconcile ${all} --with first.csv --with second.csv ${pairings} ${flags.join(" ")}`;
  const [result] = json(`${line} --html page.html`).printed;
  assert.deepEqual([result.matched, result.onlyInStatement[0].cells], [4, ["second.csv!B4"]]);
  const page = read("page.html");
  assert.match(page, /<h1>NOT RECONCILED<.*second.csv!B4/s);
  assert.doesNotMatch(page, /<b>/);
  for (const value of ["first.csv", "second.csv", ...flags.map((flag) => flag.split(" ")[1])]) {
    assert.ok(page.split("<h2>Basis")[1].includes(`${value}</code>`), value);
  }
  assert.match(json(`${line} --html second.csv`).stderr, /is an input/);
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
