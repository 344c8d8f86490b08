// The ledger's answers, held against the command's.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { Outcome, Verifier } from "counterfoil";
import { assertMistake, CONTROLS, filesIn, inCheckout, printed, sample } from "./support.mjs";

const verifier = new Verifier(sample("keys.json"));
const [day, damaged] = [filesIn("day"), filesIn("day-damaged")];
const [ledger, failed] = [verifier.ledger(day), verifier.ledger(damaged)];
const allowFailedAudit = true;
const targets = (rows) => rows.map((row) => row.target).sort();

const STATEMENT = "order;amount\norders/1038;2.340,75\norders/1047;350\norders/9;1\norders/1051;899\norders/1051;899\n";
const PAIRINGS = { on: "order=target", compare: ["amount=parameters.amount"] };

const scratch = mkdtempSync(join(tmpdir(), "counterfoil-ledger-"));
after(() => rmSync(scratch, { recursive: true }));

function run(command, files, ...flags) {
  const binary = resolve(inCheckout(""), process.env.CARGO_TARGET_DIR ?? "target", "debug/counterfoil");
  const given = [command, ...files.map(({ name }) => name), "--key", "keys.json", ...flags];
  const { status, stdout, stderr } = spawnSync(binary, given, {
    cwd: inCheckout("examples/evidence"),
    encoding: "utf8",
  });
  assert.ok([0, 1].includes(status), stderr);
  return stdout;
}
const valuesOf = (...given) =>
  run(...given, "--json")
    .split(/^(?=\{)/m)
    .map((value) => JSON.parse(value));

for (const [suffix, files] of [
  ["", day],
  ["Async", damaged],
]) {
  test(`the answers of ledger${suffix} are the command's`, async () => {
    const made = await verifier[`ledger${suffix}`](files);
    const ask = (question, ...given) => made[question + suffix](...given);
    assert.deepEqual(printed(made.audit), printed(verifier.audit(files)));

    const { rows } = await ask("rows", { allowFailedAudit });
    assert.ok(rows.length >= 12);
    assert.deepEqual(rows, valuesOf("transactions", files));
    for (const { businessTransactionId: id } of rows) {
      assert.deepEqual(
        [(await ask("show", id, { allowFailedAudit })).transaction],
        valuesOf("show", files, "--id", id),
      );
    }
    const { totals } = await ask("totals", { groupBy: ["action"], sum: ["parameters.amount"], allowFailedAudit });
    assert.deepEqual(totals, valuesOf("transactions", files, "--group-by", "action", "--sum", "parameters.amount"));

    const [statement, out] = [join(scratch, "statement.csv"), join(scratch, `sample${suffix}`)];
    writeFileSync(statement, STATEMENT);
    assert.deepEqual(
      [await ask("reconcile", STATEMENT, { ...PAIRINGS, allowFailedAudit })],
      valuesOf("reconcile", files, "--with", statement, "--on", PAIRINGS.on, "--compare", ...PAIRINGS.compare),
    );
    const controls = join(scratch, "controls.toml");
    writeFileSync(controls, CONTROLS);
    assert.deepEqual(
      [await ask("controls", Buffer.from(CONTROLS), { since: "2026-01-01", allowFailedAudit })],
      valuesOf("controls", files, "--controls", controls, "--since", "2026-01-01"),
    );
    run("sample", files, "--size", "3", "--seed", "s", "--out", out);
    const { manifest } = await ask("sample", { size: 3, seed: "s", allowFailedAudit });
    assert.deepEqual(manifest, JSON.parse(readFileSync(join(out, "manifest.json"))));
  });
}

test("rows are selected, and those left out are counted", () => {
  const large = ledger.rows({ where: ["parameters.amount>20000", `outcome=${Outcome.COMPLETED}`] });
  assert.deepEqual(targets(large.rows), ["sellers/187", "sellers/204"]);
  assert.equal(ledger.rows({ where: ["action=payments.refund"] }).leftOut, 2);
  const { rows } = ledger.rows();
  assert.deepEqual(ledger.rows({ until: new Date(rows[5].time) }).rows, rows.slice(0, 5));
  assert.deepEqual(ledger.rows({ since: rows[5].time }).rows, rows.slice(5));
  assert.deepEqual(ledger.rows({ since: "2030-01-01" }).rows, []);
});

test("a ledger takes the options of an audit", () => {
  const approved = JSON.parse(sample("day/trust-records/orders-1060.json")).businessTransactionId;
  assert.equal(ledger.show(approved).transaction.approvalChecked, false);
  const first = verifier.ledger(day, { approverKeys: sample("approver-key.json"), saveState: true });
  assert.equal(first.show(approved).transaction.approvalChecked, true);
  assert.equal(verifier.ledger(day, { state: first.audit.state }).rows().seenBefore, 12);
});

test("a statement is text or bytes, and each kind of discrepancy is listed", () => {
  for (const statement of [STATEMENT, Buffer.from(`\ufeff${STATEMENT}`, "utf16le")]) {
    const result = ledger.reconcile(statement, { ...PAIRINGS, where: ["parameters.amount<5000"] });
    const lists = [result.differing, result.onlyInEvidence, result.onlyInStatement, result.repeated];
    const keys = lists.map((list) => list.map(({ key }) => key));
    assert.deepEqual([result.reconciled, result.matched], [false, 1]);
    assert.deepEqual(keys, [["orders/1047"], ["orders/1075"], ["orders/9"], ["orders/1051"]]);
  }
});

test("a statement may be several files and workbooks, and takes the command's flags", () => {
  const parts = ["orders/1038;-234075;Rückzahlung", "fee;5;Gebühr"];
  const files = parts.map((line) => Buffer.from(`order;amount;type\n${line}\n`, "latin1"));
  const reading = { only: ["type=rückzahlung"], scale: ["amount=-0.01"], encoding: "windows-1252" };
  const dating = { timezone: "Asia/Kolkata", lag: "2d", dateOrder: "dmy" };
  const result = ledger.reconcile(files, { ...PAIRINGS, ...reading, ...dating, where: ["target=orders/1038"] });
  assert.deepEqual([result.reconciled, result.matched, result.remarks.length], [true, 1, 6]);
  const workbook = readFileSync(inCheckout("cli/tests/statements/paid.xls"));
  assert.deepEqual(ledger.reconcile(workbook, { on: "id=target" }).onlyInStatement[0].cells, ["Paid!B3"]);
});

test("a sample's items pass an audit by themselves", () => {
  const drawn = ledger.sample({ size: 3, seed: "s", where: ["outcome=completed"], evidence: day });
  const alone = verifier.ledger(drawn.items.map((item) => item.json));
  assert.deepEqual(targets(alone.rows().rows), targets(drawn.rows));
  const chosen = ledger.sample({ ids: drawn.manifest.transactions });
  assert.deepEqual([chosen.rows, chosen.items], [drawn.rows, null]);
  assertMistake(() => ledger.sample({ size: 3, seed: "s", evidence: [] }), "invalid_option", /evidence changed/);
});

const QUESTIONS = {
  controls: (more) => [CONTROLS, more],
  rows: (more) => [more],
  totals: (more) => [{ sum: ["parameters.amount"], ...more }],
  show: (more) => ["orders/1038", more],
  reconcile: (more) => [STATEMENT, { ...PAIRINGS, ...more }],
  sample: (more) => [{ size: 2, seed: "s", ...more }],
};

for (const [name, given] of Object.entries(QUESTIONS)) {
  test(`${name} gives no answer after a failed audit, unless one is allowed`, async () => {
    const isRefusal = (error) => error.code === "not_valid" && error.report === failed.audit;
    assert.throws(() => failed[name](...given({})), isRefusal);
    await assert.rejects(failed[`${name}Async`](...given({ allowFailedAudit: false })), isRefusal);
    assert.equal(failed[name](...given({ allowFailedAudit })).auditVerdict, "invalid");
    assert.equal(ledger[name](...given({})).auditVerdict, "valid");
    assertMistake(() => verifier.ledger([])[name](...given({})), "not_valid", /allowFailedAudit/);
  });

  test(`${name} refuses what it does not take`, async () => {
    assertMistake(() => ledger[name](...given({ were: [] })), "invalid_option", /"were"/);
    assertMistake(() => failed[name](...given({ allowFailedAudit: "no" })), "invalid_option", /true or false/);
    assertMistake(() => ledger[name](...given({}), {}), "invalid_argument", /at most/);
    await assert.rejects(ledger[`${name}Async`](...given({ were: [] })), { code: "invalid_option" });
  });
}

test("a mistake is named", () => {
  for (const [call, code, cause] of [
    [() => ledger.rows({ where: "outcome=completed" }), "invalid_option", /array/],
    [() => ledger.rows({ where: ["parameters.amont>1"] }), "invalid_option", /amont/],
    [() => ledger.rows({ since: "soon" }), "invalid_option", /soon/],
    [() => ledger.show(), "invalid_option", /12 transactions/],
    [() => ledger.show(1060), "invalid_argument", /string/],
    [() => ledger.reconcile("statement.csv", PAIRINGS), "invalid_option", /not its name/],
    [() => ledger.reconcile([{ amount: 1 }], PAIRINGS), "invalid_argument", /CSV/],
    [() => ledger.reconcile(STATEMENT, {}), "invalid_option", /options.on/],
    [() => ledger.sample({ size: 1 }), "invalid_option", /seed/],
    [() => ledger.sample({ size: -1, seed: "s" }), "invalid_option", /whole number/],
    [() => verifier.ledger(day, { since: "2026-11-01" }), "invalid_option", /"since"/],
  ]) {
    assertMistake(call, code, cause);
  }
});

test("closing a ledger ends only the questions that come later", async () => {
  const closing = verifier.ledger(day);
  const asked = closing.rowsAsync();
  closing.close();
  closing.close();
  assert.deepEqual([await asked, closing.audit.valid], [ledger.rows(), true]);
  assertMistake(() => closing.rows(), "invalid_option", /closed/);
});
