// What the page shows and saves is what the command prints.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { readFileSync } from "node:fs";
import { SCOPE, check, command, files, pageTest, reconcile, review } from "./support.mjs";

const texts = (locator) => locator.allTextContents();
const linesOf = (printed) => printed.trim().split("\n").map(JSON.parse);

async function assertRecord(reader, flags) {
  const printed = command(`verify ${flags} --deep --json`);
  const [report, shown] = [JSON.parse(printed), await reader.verdict()];
  assert.equal(shown.verdict, report.verdict, flags);
  const findings = reader.part("Findings");
  assert.deepEqual(
    await texts(findings.locator(".message")),
    report.findings.map(({ message }) => message),
  );
  assert.equal(String(await reader.saved("Save the report")), printed);
  return shown;
}

async function assertAudit(reader, flags) {
  const printed = command(`audit ${flags} --json`);
  const report = JSON.parse(printed);
  assert.equal((await reader.verdict()).verdict, report.verdict, flags);
  assert.equal(String(await reader.saved("Save the report")), printed);

  const { valid, invalid, unverifiable } = report.counts;
  const figures = (await texts(reader.page.locator(".figures dd"))).map((text) => Number(text.replaceAll(",", "")));
  assert.deepEqual(figures.slice(1), [valid, invalid, unverifiable, report.faults.length, report.openIntents.length]);
  const faults = reader.part("Faults");
  while (await reader.button("Show more", faults).first().isVisible()) await reader.press("Show more", faults);
  const [ids, messages] = [await texts(faults.locator(".fault-id")), await texts(faults.locator(".message"))];
  const inPage = (message) => message.replace("use --accept-starts", "accept the missing starts");
  assert.deepEqual(
    ids.map((id, at) => `${id} ${messages[at]}`).sort(),
    [...report.faults, ...report.cleared].map(({ id, message }) => `${id} ${inPage(message)}`).sort(),
  );
  const basis = await reader.part("Basis").textContent();
  for (const name of report.skipped) assert.ok(basis.includes(name), name);
  return report;
}

pageTest("one item of each kind", async (reader) => {
  const kinds = "trust-record trust-record-hybrid intent refusal approval audit-event release receipt authorization";
  for (const name of kinds.split(" ")) {
    await check(reader, `${name}.json`);
    assert.equal((await assertRecord(reader, `${name}.json --key keys.json`)).verdict, "valid", name);
  }
});

pageTest("a record's story", async (reader) => {
  await check(reader, "trust-record.json");
  await reader.verdict();
  const { story, timeline } = JSON.parse(command("show trust-record.json --key keys.json --json"));
  assert.deepEqual(await texts(reader.page.locator(".story p")), story.split("\n"));
  assert.equal(await reader.part("What happened").locator("tbody tr").count(), timeline.length);
});

pageTest("a failure tells altered from cannot tell, and says what to do", async (reader) => {
  files.write("other-id.json", JSON.stringify({ other: files.read("default.pem") }));
  files.write("cut.json", files.read("trust-record.json").slice(0, 500));
  const failures = [
    ["trust-record-tampered.json", "keys.json", "This record was altered"],
    ["trust-record.json", "key.pem", "This record was altered, or another key signed it"],
    ["trust-record.json", "other-id.json", "Cannot tell whether this is genuine"],
    ["cut.json", "keys.json", "Cannot tell whether this is genuine"],
  ];
  for (const [evidence, keys, headline] of failures) {
    await check(reader, evidence, keys);
    const shown = await assertRecord(reader, `${evidence} --key ${keys}`);
    assert.equal(shown.headline, headline);
    assert.match(shown.text, /What to do\. \w/);
    assert.equal(await reader.part("What happened").count(), 0);
  }
});

pageTest("folders, archives and several files", async (reader) => {
  files.write("mixed/README.md", "Not evidence");
  files.write("mixed/.DS_Store", "");
  files.write("mixed/empty.jsonl", "");
  files.shell(`cp -r day mixed/ && cp keys.json mixed/ && python3 -m zipfile -c day.zip day-damaged
    gzip -k day/intents.jsonl -c > intents.jsonl.gz && head -c 3000 months/2026-10.tar.gz > cut.tar.gz`);
  const sets = [
    [["day"], "valid"],
    [["day-damaged"], "invalid"],
    [["months"], "valid"],
    [["day.zip"], "invalid"],
    [["trust-record.json", "intents.jsonl.gz", "refusal.json"]],
    [["cut.tar.gz"]],
  ];
  for (const [evidence, verdict] of sets) {
    await check(reader, evidence);
    const report = await assertAudit(reader, `${evidence.join(" ")} --key keys.json`);
    if (verdict) assert.equal(report.verdict, verdict);
  }
  await check(reader, "mixed", "mixed/keys.json");
  const { skipped } = await assertAudit(reader, "mixed --key mixed/keys.json");
  assert.deepEqual(skipped, ["mixed/README.md", "mixed/keys.json"]);
});

pageTest("files with no item do not pass", async (reader) => {
  files.write("nothing.jsonl", "");
  await check(reader, "nothing.jsonl");
  const { verdict } = JSON.parse(command("audit nothing.jsonl --key keys.json --json"));
  assert.deepEqual([(await reader.verdict()).verdict, verdict], ["unverifiable", "unverifiable"]);
});

pageTest("a genuine record does not hide an unread file beside it, until that is left out by name", async (reader) => {
  files.write("partly/record.json", files.read("trust-record.json"));
  files.write("partly/more.jsonl.xz", "unread");
  await check(reader, "partly");
  assert.equal((await assertAudit(reader, "partly --key keys.json")).verdict, "unverifiable");
  await reader.press("Leave it out");
  const shown = await assertRecord(reader, "partly --key keys.json --exclude more.jsonl.xz");
  assert.equal(shown.verdict, "valid");
  assert.match(shown.text, /1 other file was not read/);
  assert.match(await reader.part("Files not read as evidence").textContent(), /partly\/more\.jsonl\.xz/);
});

pageTest("leaving a file out does not leave out another of its name", async (reader) => {
  files.write("second/more.gz", gzipSync(files.read("trust-record-tampered.json")));
  files.write("first/more.gz", gzipSync(files.read("trust-record.json")).subarray(0, 12));
  await check(reader, "day");
  await reader.give("Evidence", "first/more.gz");
  await reader.press("Leave it out");
  assert.equal((await reader.verdict()).verdict, "valid");
  await reader.give("Evidence", "second/more.gz");
  assert.equal((await reader.verdict()).verdict, "invalid");
  assert.match(await reader.textOf("main"), /more \(2\)\.gz/);
});

pageTest("the table, its search and order, its stories and its CSV", async (reader) => {
  const flags = "months --key keys.json";
  await check(reader, "months");
  const all = linesOf(command(`transactions ${flags} --json`));
  const shown = async () =>
    (await reader.rows()).map(([time, verdict, , caller, action]) => [time, verdict, caller, action]);
  const cells = (row) => [row.time.slice(0, 19).replace("T", " "), row.verdict, row.caller ?? "", row.action ?? ""];
  assert.deepEqual(await shown(), all.slice(0, 25).map(cells));
  await reader.press("Next");
  assert.deepEqual(await shown(), all.slice(25, 50).map(cells));
  await reader.press("Time (UTC)");
  assert.deepEqual(await shown(), all.toReversed().slice(0, 25).map(cells));
  await reader.press("Caller");
  const byCaller = all.filter((row) => row.caller).toSorted((one, other) => one.caller.localeCompare(other.caller));
  assert.deepEqual(await shown(), byCaller.slice(0, 25).map(cells));

  const wanted = all[77];
  await reader.type("Search", wanted.businessTransactionId.toUpperCase());
  assert.deepEqual(await shown(), [cells(wanted)]);
  await reader.press(`Story of ${wanted.businessTransactionId}`);
  await reader.page.getByRole("dialog").waitFor();
  const { story } = JSON.parse(command(`show ${flags} --id ${wanted.businessTransactionId} --json`));
  assert.deepEqual(await texts(reader.page.locator("dialog .story p")), story.split("\n"));
  await reader.press("Close");
  await reader.type("Search", "");
  await reader.press("Time (UTC)");
  await reader.rows();
  assert.equal(String(await reader.saved("Save the rows as CSV")), command(`transactions ${flags} --csv`));
});

pageTest("a damaged day's chains, open intents, chart and stories of faults", async (reader) => {
  await check(reader, "day-damaged");
  const report = await assertAudit(reader, "day-damaged --key keys.json");
  const chains = await texts(reader.part("Chains").locator(".mark.invalid"));
  assert.deepEqual(chains.sort(), ["chain_fork at 8", "chain_gap at 5"]);
  const intents = await reader.part("Open intents").textContent();
  for (const intent of report.openIntents) assert.ok(intents.includes(intent.businessTransactionId));

  const rows = linesOf(command("transactions day-damaged --key keys.json --json"));
  const drawn = await reader.page
    .locator(".activity rect")
    .evaluateAll((all) => all.map((it) => it.height.baseVal.value));
  assert.equal(
    drawn.reduce((sum, count) => sum + count),
    rows.filter((row) => row.time).length,
  );
  await reader.type("Search", "valid");
  assert.equal((await reader.rows()).length, rows.filter((row) => row.verdict === "valid").length);

  const fault = report.faults.find(({ code }) => code === "intent_mismatch");
  await reader.part("Faults").locator("li", { hasText: fault.id }).getByRole("button", { name: "Story" }).click();
  assert.ok((await reader.page.getByRole("dialog").textContent()).includes(fault.businessTransactionId));
});

pageTest("periods: a saved state, a known fault and its acceptance", async (reader) => {
  files.shell("cp -r quarters/q? .");
  const audit = async (quarter, flags) => {
    const report = await assertAudit(
      reader,
      `${quarter} --key quarters/trust.json ${flags} --save-state ${quarter}.expected`,
    );
    files.write(`${quarter}.state`, await reader.saved("Save the state"));
    assert.deepEqual(readFileSync(files.path(`${quarter}.state`)), readFileSync(files.path(`${quarter}.expected`)));
    return report;
  };
  const begin = async (quarter, state) => {
    await check(reader, quarter, "quarters/trust.json");
    if (state) await reader.give("State", state);
    await reader.tick("Another period follows");
  };
  await begin("q1");
  assert.equal((await audit("q1", "")).verdict, "valid");
  await begin("q2", "q1.state");
  const errors = (await audit("q2", "--state q1.state")).faults.filter(({ severity }) => severity === "error");
  await begin("q3", "q2.state");
  assert.equal((await audit("q3", "--state q2.state")).verdict, "invalid");
  assert.match(await reader.part("Faults").textContent(), /Known:/);

  command(`accept accepted.json ${errors.map(({ id }) => id).join(" ")} --by 'Internal audit' --reason Explained`);
  await reader.give("Acceptances", "accepted.json");
  assert.equal((await audit("q3", "--state q2.state --accepted accepted.json")).verdict, "valid");
  assert.match(await reader.part("Faults").textContent(), /accepted by Internal audit: Explained/);
});

pageTest("policies, approvers' keys and each rule", async (reader) => {
  await check(reader, "day");
  await reader.give("Policies", "policies");
  await reader.give("Approvers' keys", "approver-key.json");
  let flags = "day --key keys.json --policies policies --approver-key approver-key.json";
  const report = await assertAudit(reader, flags);
  assert.deepEqual([report.policies.length, report.approvers.length], [2, 1]);
  const rules = {
    "--complete": "This is the whole history",
    "--accept-starts": "a chain that lacks its start",
    "--allow-unsigned": "unsigned audit events",
    "--fail-on warning": "every warning as an error",
    "--require-hybrid": "Require both",
  };
  for (const [flag, label] of Object.entries(rules)) {
    await reader.tick(label);
    await assertAudit(reader, (flags += ` ${flag}`));
  }
});

pageTest("a person's approval, under a key that does not name its approver", async (reader) => {
  const { approverId, publicKeyPem } = JSON.parse(files.read("approver-key.json"));
  files.write("approver.pem", publicKeyPem);
  await check(reader, "person-approval.json");
  await reader.unfold();
  await reader.give("Approvers' keys", "approver.pem");
  assert.match(await reader.problem(), /type the approver's id/);
  await reader.type("The approver's id", approverId);
  const flags = `person-approval.json --key keys.json --approver-key ${approverId}=approver.pem`;
  assert.equal((await assertRecord(reader, flags)).verdict, "valid");
});

pageTest("a statement", async (reader) => {
  await check(reader, "months/2026-11.tar.gz");
  assert.match((await reader.verdict()).text, /Nothing was shown to be altered, but the oldest entries/);
  await reader.page.getByRole("button", { name: "Accept missing starts" }).first().click();
  await reader.give("Statement", "statement-2026-11.csv");
  assert.match((await reader.verdict()).text, /passed.*says nothing of the statement/);
  await reconcile(reader);
  const shown = await reader.verdict("Result of reconciling");
  const result = JSON.parse(
    command(`reconcile months/2026-11.tar.gz --key keys.json --accept-starts --with statement-2026-11.csv \
      --on transfer_id=response.transferId --compare amount=parameters.amount --json`),
  );
  assert.deepEqual([shown.verdict, result.reconciled], ["invalid", false]);
  assert.ok(shown.text.includes(`${result.matched} matched, 1 differing.`), shown.text);
  assert.ok((await reader.part("Reconciliation").locator("tbody").textContent()).includes(result.differing[0].key));
  assert.ok(String(await reader.saved("Save the discrepancies as CSV")).includes(result.differing[0].key));

  await reader.page.getByText("How to read the statement").click();
  await reader.page.getByLabel("Type the headings myself").check();
  await reader.type("A column to compare", "currency");
  assert.equal(await reader.part("Result of reconciling").count(), 0);
  await reader.page.getByLabel("The field that it must equal").selectOption("parameters.currency");
  await reader.press("Reconcile");
  assert.equal((await reader.verdict("Result of reconciling")).verdict, "valid");
});

pageTest("a statement in a workbook", async (reader) => {
  command("transactions day --key keys.json --where outcome=completed --xlsx paid.xlsx");
  await check(reader, "day");
  await reader.give("Statement", "paid.xlsx");
  await reconcile(reader, "response.transferId", "parameters.amount");
  assert.match((await reader.verdict("Result of reconciling")).text, /agrees with the evidence ?7 matched\./);
});

pageTest("a genuine record that fails an audit by itself says so", async (reader) => {
  files.write("later-link.json", files.read("quarters/q2/caller-events.jsonl").split("\n")[0]);
  await check(reader, "later-link.json", "quarters/trust.json");
  assert.equal((await assertRecord(reader, "later-link.json --key quarters/trust.json")).verdict, "valid");
  await reader.press("Show the audit");
  await reader.part("Faults").waitFor();
  assert.equal((await assertAudit(reader, "later-link.json --key quarters/trust.json")).verdict, "invalid");
});

pageTest("an export that is larger than any record can still be reviewed", async (reader) => {
  files.write("large-export.json", files.read("export/export.json").replace("{", "{".padEnd(17 << 20)));
  await check(reader, "large-export.json", "export/key.pem");
  await reader.press("Review it as an export");
  await review(reader);
  assert.equal((await reader.verdict()).headline, "This export is genuine");
});

pageTest("an export asks for its scope, and then shows its review", async (reader) => {
  const assertReview = async (file, scope, flags = "") => {
    await review(reader, scope);
    const printed = command(`export review ${file} export/key.pem ${scope.join(" ")} --json ${flags}`);
    const shown = await reader.verdict();
    assert.equal(String(await reader.saved("Save the review")), printed);
    assert.equal(await reader.page.locator(".steps > li").count(), JSON.parse(printed).timeline.length);
    return shown.headline;
  };
  await check(reader, "export/export.json", "export/key.pem");
  await reader.button("Review the export").waitFor();
  assert.equal(await reader.part("Verdict").count(), 0);
  assert.ok(!(await reader.page.locator("main").textContent()).includes(SCOPE[0]), "the export suggests no scope");
  assert.equal(await assertReview("export/export.json", SCOPE), "This export is genuine");
  await reader.page.getByLabel("Show prompts").check();
  assert.equal(await reader.part("Verdict").count(), 0);
  await assertReview("export/export.json", SCOPE, "--payloads");
  const otherScope = await assertReview("export/export.json", SCOPE.toReversed(), "--payloads");
  assert.equal(otherScope, "This is not the export that you expect");

  files.write("altered-export.json", files.read("export/export.json").replace("support", "supp0rt"));
  await check(reader, "altered-export.json", "export/key.pem");
  assert.equal(await assertReview("altered-export.json", SCOPE), "This export was altered");
});
