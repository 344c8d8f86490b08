// An auditor's work after the verdict. What is saved is what is shown, and what the command gives.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ISSUING, STAMPING, authorityIn, privateKey } from "../../tests/cli/authority.mjs";
import { accept, check, command, files, pageTest, reconcile, review } from "./support.mjs";

const saved = async (reader, label) => String(await reader.saved(label));
const cellsOf = (csv) =>
  csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(`[${line}]`));
const totalsShown = (reader) =>
  reader.page
    .locator(".totals tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

pageTest("conditions, totals and the order by amount are those of the saved files", async (reader) => {
  const flags = "transactions months --key keys.json --where 'parameters.amount>5000'";
  await check(reader, "months");
  await reader.type("Search", "parameters.amount > 5000");
  const rows = command(`${flags} --json`).trim().split("\n").map(JSON.parse);
  const amounts = async () => (await reader.rows()).map((cells) => cells[6]);
  const amountOf = ({ parameters }) => `${parameters.amount} ${parameters.currency}`;
  assert.ok(rows.length > 3);
  assert.deepEqual(await amounts(), rows.slice(0, 25).map(amountOf));
  assert.match(await reader.textOf(".totals h3"), RegExp(`${rows.length} transactions where parameters.amount>5000`));
  assert.deepEqual(await totalsShown(reader), cellsOf(command(`${flags} --sum parameters.amount --csv`)));

  await reader.choose("Also total by", "caller");
  await reader.type("Since", "2026-11-01");
  await reader.rows();
  const totals = command(`${flags} --since 2026-11-01 --group-by caller --sum parameters.amount --csv`);
  assert.deepEqual(await totalsShown(reader), cellsOf(totals));
  assert.equal(await saved(reader, "Save the totals as CSV"), totals);

  await reader.type("Since", "");
  await reader.press("Amount");
  await reader.press("Amount");
  const largestFirst = rows.toSorted((one, other) => one.parameters.amount - other.parameters.amount).reverse();
  assert.deepEqual(await amounts(), largestFirst.slice(0, 25).map(amountOf));
  const savedIds = async () =>
    (await saved(reader, "Save the rows as CSV"))
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split('","')[1]);
  assert.deepEqual(
    await savedIds(),
    largestFirst.map((row) => row.businessTransactionId),
  );

  const [{ businessTransactionId, parameters }] = rows;
  await reader.type("Search", `${businessTransactionId} and parameters.amount>5000`);
  await reader.rows();
  assert.deepEqual(await savedIds(), [businessTransactionId]);
  assert.deepEqual(
    (await totalsShown(reader)).map((cells) => cells.slice(-3, -1)),
    [["1", String(parameters.amount)]],
  );
});

pageTest("a mistyped condition gives no rows and nothing to save", async (reader) => {
  await check(reader, "day");
  const mistakes = {
    "parameters.amount>5,000": /not a plain number/,
    "parameters.amout>5": /amout/,
    "outcome=refused or outcome=failed": /there is no "or"/,
    "not refused": /there is no "not"/,
    "parameters.amount≥5 000": /amount>=5 000 has a space/,
  };
  for (const [search, problem] of Object.entries(mistakes)) {
    await reader.type("Search", search);
    assert.deepEqual(await reader.rows(), []);
    assert.match(await reader.problem(), problem);
    assert.equal(await reader.has("Save the rows as CSV"), false);
  }
});

pageTest("a fault is accepted with a name and a reason, and the work on screen stays", async (reader) => {
  await check(reader, "day-damaged");
  await reader.type("Search", "outcome=refused");
  const rows = await reader.rows();
  const [first, second] = await reader.page.locator(".fault-id").allTextContents();
  command(`accept earlier.json ${first} --by Ravi --reason Earlier`);
  await reader.give("Acceptances", "earlier.json");
  await accept(reader, "Asha", "<b>A test row</b>");
  await reader.verdict();
  assert.match(await reader.part("Faults").textContent(), /accepted by Asha: <b>A test row<\/b>/);
  assert.deepEqual(await reader.rows(), rows);
  assert.equal(await reader.page.locator(":focus").textContent(), "Faults");

  const file = await saved(reader, "Save the acceptances");
  files.write("later.json", files.read("earlier.json"));
  command(`accept later.json ${second} --by Asha --reason '<b>A test row</b>'`);
  const timeless = (text) => text.replaceAll(/"\d{4}-\d\d-\d\dT[\d:]{8}Z"/g, "TIME");
  assert.equal(timeless(file), timeless(files.read("later.json")));
  files.write("both.json", file);
  const flags = "audit day-damaged --key keys.json --json --accepted";
  assert.equal(await saved(reader, "Save the report"), command(`${flags} both.json`));

  await reader.press("Withdraw", reader.part("Faults"));
  await reader.verdict();
  assert.doesNotMatch(await reader.part("Faults").textContent(), /accepted by Asha/);
});

pageTest("a year's controls, decisions and workpaper", async (reader) => {
  files.shell("cp year/*.* .");
  await check(reader, "2025.tar.gz", "gateway.pem");
  await reader.give("Approvers' keys", "approvers.json");
  await reader.give("Policies", "year/policies");
  await reader.give("Controls", "controls.toml");
  await reader.type("Since", "2025-04-01");
  const flags = "2025.tar.gz --key gateway.pem --approver-key approvers.json --policies year/policies";
  const printed = command(`controls ${flags} --controls controls.toml --since 2025-04-01 --json --workpaper paper`);
  const { controls } = JSON.parse(printed);
  assert.equal((await reader.verdict("Result of the controls")).verdict, "invalid");
  assert.deepEqual(
    await reader.page.locator(".entry-id").allTextContents(),
    controls.flatMap(({ exceptions, untested }) => [...exceptions, ...untested].map(({ id }) => id)),
  );
  const { agree, differ } = JSON.parse(command(`audit ${flags} --json`)).decisions;
  assert.ok((await reader.verdict()).text.includes(`Decisions made again: ${agree} agree, ${differ} differ`));

  assert.equal(await saved(reader, "Save the result as JSON"), printed);
  const butTheCommand = (text) => text.replace(/counterfoil controls 2025[^<]*|none: the controls were[^<]*/, "");
  assert.equal(
    butTheCommand(await saved(reader, "Save the workpaper")),
    butTheCommand(files.read("paper/workpaper.html")),
  );
  files.write("page.xlsx", await reader.saved("Save its workbook"));
  const [ours, theirs] = ["page.xlsx", "paper/workpaper.xlsx"].map(sheetsOf);
  assert.equal(ours.length, 5);
  assert.deepEqual(
    ours.map((cells) => cells.map(butTheCommand)),
    theirs.map((cells) => cells.map(butTheCommand)),
  );

  const [transaction] = controls.flatMap(({ exceptions }) => exceptions)[0].businessTransactionIds;
  await reader.press(`Story of ${transaction}`, reader.part("Controls"));
  assert.ok((await reader.textOf("dialog")).includes(transaction));
});

/** The cells of each sheet, whether its texts are shared or inline. */
function sheetsOf(workbook) {
  const script = `
import json, sys, zipfile, xml.etree.ElementTree as tree
book = zipfile.ZipFile(sys.argv[1])
read = lambda name: tree.fromstring(book.read(name))
shared = ["".join(it.itertext()) for name in book.namelist() if "sharedStrings" in name for it in read(name)]
text = lambda cell: shared[int(cell[0].text)] if cell.get("t") == "s" else "".join(cell.itertext())
sheets = sorted(name for name in book.namelist() if name.startswith("xl/worksheets/sheet"))
print(json.dumps([[text(cell) for cell in read(name).findall(".//{*}c")] for name in sheets]))`;
  return JSON.parse(files.shell(`python3 - ${workbook}`, { input: script }).stdout);
}

pageTest("statements as they come, and a result that is saved when it agrees", async (reader) => {
  const paid = command("transactions day --key keys.json --where outcome=completed --json")
    .trim()
    .split("\n")
    .map(JSON.parse);
  const line = ({ response, parameters }) => `${response.transferId};refund;${Math.round(parameters.amount * 100)}`;
  const statement = (lines) => Buffer.from(["Relevé de compte", "Réf;Type;Paise", ...lines, ""].join("\r\n"), "latin1");
  files.write("first.csv", statement([...paid.slice(0, 3).map(line), "fee_1;fee;900"]));
  files.write("second.csv", statement(paid.slice(3).map(line)));
  await check(reader, "day");
  await reader.give("Statement", "first.csv", "second.csv");
  assert.match(await reader.problem(), /not UTF-8. Name its encoding under Encoding/);
  await reader.page.getByText("How to read the statement", { exact: true }).click();
  await reader.type("Encoding", "windows-1252");
  await reader.type("Only lines with", "Type=refund");
  await reconcile(reader, "Réf", "Paise");
  const headings = reader.page.getByLabel("A column to compare").locator("option");
  assert.deepEqual(await headings.allTextContents(), ["Choose a column", "Réf", "Type", "Paise"]);
  assert.match((await reader.verdict("Result of reconciling")).text, /does not agree.*factor under Multiply by/);
  await reader.type("Multiply by", "0.01");
  await reader.press("Reconcile");
  assert.equal((await reader.verdict("Result of reconciling")).verdict, "valid");

  const printed = command(`reconcile day --key keys.json --with first.csv --with second.csv --encoding windows-1252 \
    --on Réf=response.transferId --compare Paise=parameters.amount --scale Paise=0.01 --only Type=refund \
    --json --html agreed.html`);
  assert.equal(await saved(reader, "Save it as JSON"), printed);
  assert.equal(await saved(reader, "Save the reconciliation"), files.read("agreed.html"));

  await reader.tick("every warning as an error");
  assert.match((await reader.verdict("Result of reconciling")).headline, /agrees, but the audit did not pass/);
});

pageTest("after a leak, a witness or a timestamp lets what came before stand", async (reader) => {
  const trust = JSON.parse(files.read("quarters/trust.json"));
  const leakedAt = (compromisedFrom) => {
    files.write(
      "leaked.json",
      JSON.stringify({ ...trust, keys: trust.keys.map((key) => ({ ...key, compromisedFrom })) }),
    );
  };
  files.shell("cp -r quarters/q1 before && tar czf before.tar.gz before");
  command("audit before --trust quarters/trust.json --save-state before.state");
  async function assertStands(flags) {
    const printed = command(`audit ${flags} --trust leaked.json --json`);
    const { verdict, text } = await reader.verdict();
    assert.equal(verdict, "valid");
    assert.ok(text.includes(`${JSON.parse(printed).leak.witnessed} are witnessed`));
    assert.equal(await saved(reader, "Save the report"), printed);
  }

  leakedAt("2026-04-01");
  await check(reader, "before", "leaked.json");
  assert.match((await reader.verdict()).text, /The audit failed.*under Witnesses/);
  await reader.give("Witnesses", "before.state");
  await assertStands("before --witness before.state");

  // A stamp has today's time.
  leakedAt(new Date(Date.now() + 86_400_000).toISOString());
  const authority = authorityIn(files.folder);
  authority.certify("root", { key: privateKey("P-256"), extensions: ISSUING });
  authority.certify("signer", { key: privateKey("P-256"), issuer: "root", extensions: STAMPING });
  const request = authority.openssl("ts -query -sha256 -cert -data before.tar.gz");
  files.write("before.tar.gz.tsr", authority.answer(request, { signer: "signer" }));
  const stamped = ["before.tar.gz", "before.tar.gz.tsr"];
  await check(reader, stamped, "leaked.json");
  assert.equal((await reader.verdict()).verdict, "invalid");
  await reader.give("Timestamp roots", "root.pem");
  await assertStands("before.tar.gz --timestamp-root root.pem");
  assert.match(await reader.part("Basis").textContent(), /existed by .* as stamped by/);

  files.write("before.tar.gz", Buffer.concat([readFileSync(files.path("before.tar.gz")), Buffer.alloc(512)]));
  await check(reader, stamped, "leaked.json");
  await reader.give("Timestamp roots", "root.pem");
  assert.equal((await reader.verdict()).verdict, "invalid");
  assert.match(await reader.part("Faults").textContent(), /timestamp_invalid/);
});

pageTest("the table goes back to its first page when the evidence shrinks", async (reader) => {
  await check(reader, "months");
  await reader.press("Next");
  await reader.press("Remove months");
  await reader.give("Evidence", "day");
  await reader.page.getByText("1 to 12 of 12").waitFor();
});

pageTest("starting again asks before it loses an acceptance", async (reader) => {
  await check(reader, "day-damaged");
  await accept(reader, "Internal audit", "Explained");
  const asked = reader.page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await reader.press("Start again");
  assert.match(await asked, /acceptances made here are lost/);
  await reader.page.getByRole("button", { name: "Withdraw" }).waitFor();
});

pageTest("an export does not ignore the controls that came with it", async (reader) => {
  await check(reader, "export/export.json", "export/key.pem");
  await reader.give("Controls", "year/controls.toml");
  await review(reader);
  assert.match(await reader.problem(), /would not be applied/);
});

pageTest("a rule that was set beside the example holds for the reader's own files", async (reader) => {
  await reader.press("Check one refund");
  await reader.tick("Require both Ed25519 and ML-DSA-65");
  await reader.give("Evidence", "trust-record.json");
  await reader.give("Public keys", "keys.json");
  assert.equal((await reader.verdict()).verdict, "invalid");
});
