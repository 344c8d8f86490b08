// What a newcomer is told after a mistake, and that no step loses their work or their place.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout } from "../../tests/cli/support.mjs";
import { SCOPE, beginLongCheck, check, command, files, pageTest, review } from "./support.mjs";

const FLAG = /(?<![\w-])--[a-z]{2}/;
const PHONE = { viewport: { width: 390, height: 720 } };
const APPROVED = "day/trust-records/orders-1060.json";
const focused = (reader) => reader.page.locator(":focus").textContent();
const status = (reader) => reader.page.getByRole("status").first().textContent();

test("the page has its own words for each flag that a message of the core names", () => {
  const table = readFileSync(join(checkout, "bindings-wasm/src/page/page_wording.rs"), "utf8");
  const phrases = [...table.matchAll(/\(\s*"([^"]+)",\s*"/g)].map(([, phrase]) => phrase);
  const sources = ["core", "intake", "presentation"].flatMap((crate) =>
    readdirSync(join(checkout, crate, "src"), { recursive: true }).map((path) => join(checkout, crate, "src", path)),
  );
  const lines = sources
    .filter((path) => path.endsWith(".rs"))
    .flatMap((path) => readFileSync(path, "utf8").split("\n"));
  const messages = lines.filter((line) => FLAG.test(line) && !line.trim().startsWith("//"));
  assert.ok(messages.length > 10);
  assert.deepEqual(
    messages.filter((line) => FLAG.test(phrases.reduce((rest, it) => rest.replace(it, ""), line))),
    [],
  );
});

pageTest("a genuine record agrees with its own policy, as a folder or as a file", async (reader) => {
  for (const policy of ["policies", "policies/shop-refund", "policies/shop-refund/1.2.0/policy.json"]) {
    await check(reader, "trust-record.json");
    await reader.give("Policies", policy);
    const { headline, text } = await reader.verdict();
    assert.equal(headline, "This record is genuine");
    assert.match(text, /policy that you supplied agrees/);
    assert.doesNotMatch(await reader.textOf("main"), /did not pass|does not pass/);
  }
});

pageTest("a wrong or missing approver's key is not blamed on the record", async (reader) => {
  const published = JSON.parse(files.read("approver-key.json"));
  files.write("wrong-approver.json", JSON.stringify({ ...published, publicKeyPem: files.read("key.pem") }));
  for (const evidence of [APPROVED, "person-approval.json"]) {
    await check(reader, evidence);
    await reader.give("Approvers' keys", "wrong-approver.json");
    const { verdict, headline } = await reader.verdict();
    assert.deepEqual([verdict, headline], ["invalid", "The approval does not fit the approver's key"]);
  }
  await check(reader, "day");
  await reader.give("Approvers' keys", "wrong-approver.json");
  assert.match((await reader.verdict()).text, /The audit failed.*fingerprint of the key under Approvers' keys/);

  files.write("both-wrong.json", files.read(APPROVED).replaceAll("orders/1060", "orders/1061"));
  await check(reader, "both-wrong.json");
  await reader.give("Approvers' keys", "wrong-approver.json");
  assert.equal((await reader.verdict()).headline, "This record was altered");

  await check(reader, "person-approval.json");
  assert.match((await reader.verdict()).text, /add it under Approvers' keys/);
  assert.doesNotMatch(await reader.textOf(".result"), /under Public keys/);
  assert.doesNotMatch(await reader.textOf(".result"), FLAG);
});

pageTest("an altered export is called altered, whatever ids are typed", async (reader) => {
  files.write("moved-export.json", files.read("export/export.json").replaceAll(SCOPE[0], SCOPE[1]));
  await check(reader, "moved-export.json", "export/key.pem");
  await review(reader);
  const { headline, text } = await reader.verdict();
  assert.equal(headline, "This export was altered");
  assert.doesNotMatch(text, /two ids/);
});

pageTest("an export is reviewed in a folder, and from among other evidence", async (reader) => {
  await check(reader, "export", "export/key.pem");
  await review(reader);
  assert.equal((await reader.verdict()).headline, "This export is genuine");

  await check(reader, ["trust-record.json", "export/export.json"], "export/key.pem");
  await reader.press("Review it");
  await review(reader);
  assert.equal((await reader.verdict()).headline, "This export is genuine");
  await reader.press("Back to the audit");
  assert.equal((await reader.verdict()).verdict === "valid", false);
});

pageTest("a file in the wrong box is named, and sent to its own", async (reader) => {
  command("audit day --key keys.json --save-state day.state");
  command(`accept some.json ${"a".repeat(32)} --by Asha --reason Known`);
  command("transactions day --key keys.json --xlsx book.xlsx");
  const boxes = ["Evidence", "Public keys", "State", "Statement"];
  const homes = [
    ["day.state", "State", boxes],
    ["statement-2026-11.csv", "Statement", boxes],
    ["default.pem", "Public keys", [...boxes, "Policies", "Controls", "Acceptances"]],
    ["intent.json", "Evidence", [...boxes, "Approvers' keys", "Witnesses", "Timestamp roots"]],
    ["book.xlsx", "Statement", ["Evidence"]],
    ["some.json", "Acceptances", ["Evidence"]],
    ["year/controls.toml", "Controls", ["Evidence"]],
    ["policies/shop-refund/1.2.0/policy.json", "Policies", ["Evidence"]],
    ["approver-key.json", "Approvers' keys", ["Public keys"]],
  ];
  await check(reader, "trust-record.json");
  await reader.unfold();
  for (const [file, home, others] of homes) {
    const name = file.split("/").at(-1);
    for (const box of others.filter((box) => box !== home)) {
      await reader.give(box, file);
      assert.match(await reader.problem(), RegExp(`^Nothing was checked: ${name} .*put it under ${home}`), box);
      await reader.press(`Remove ${name}`);
    }
  }
});

pageTest("a PDF, a screenshot, a note or an empty file is not a record", async (reader) => {
  files.write("receipt.pdf", "%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj\n");
  files.write("screen.png", await reader.page.screenshot());
  files.write(
    "screen.webp",
    Buffer.concat([Buffer.from("RIFF\x01\x02\x03\x04WEBP"), readFileSync(files.path("screen.png"))]),
  );
  files.write("note.txt", "Dear customer\nYour refund was paid\n");
  files.write("empty.json", "");
  files.write("letters/receipt.pdf", files.read("receipt.pdf"));
  for (const name of ["receipt.pdf", "screen.png", "screen.webp", "note.txt", "empty.json", "letters"]) {
    await check(reader, name);
    const { verdict, headline } = await reader.verdict();
    assert.deepEqual([verdict, headline], ["unverifiable", "This is not a record"], name);
    assert.doesNotMatch(await reader.textOf(".result"), /psql|fault/i);
  }
  await check(reader, ["trust-record.json", "receipt.pdf"]);
  assert.equal((await reader.verdict()).headline, "Cannot tell whether all is genuine");
});

pageTest("a fingerprint may have spaces or colons", async (reader) => {
  const [[own], [other]] = ["default.pem", "key.pem"].map((key) => command(`fingerprint ${key}`).match(/\w{64}/));
  const grouped = (digits, size, mark) => digits.match(RegExp(`.{${size}}`, "g")).join(mark);
  await check(reader, "trust-record.json", "default.pem");
  const spellings = [
    grouped(own, 4, " "),
    `SHA256: ${grouped(own, 2, ":").toUpperCase()}`,
    `${other} ${grouped(own, 8, " ")}`,
  ];
  for (const spelling of spellings) {
    await reader.type("Compare with fingerprints", spelling);
    assert.equal((await reader.verdict()).verdict, "valid", spelling);
    assert.equal(await reader.part("Public keys").locator(".mark").textContent(), "matches");
  }
  await reader.type("Compare with fingerprints", grouped(other, 2, ":"));
  assert.match(await reader.problem(), /none of the fingerprints/);
});

pageTest(
  "on a phone, the example's button, its verdict and a refusal are in view",
  async (reader) => {
    async function assertInView(locator) {
      const { y, height } = await locator.boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${locator} is at ${y}`);
    }
    for (const example of ["Check one refund", "Audit a day"]) {
      for (const [button, next] of [
        [example, "Tamper with it"],
        ["Tamper with it", "Undo the tampering"],
      ]) {
        await reader.press(button);
        await reader.button(next).waitFor();
        await reader.verdict();
        await assertInView(reader.button(next));
        await assertInView(reader.part("Verdict").locator("h2"));
      }
      await reader.press("Leave the example");
    }
    await reader.unfold();
    await check(reader, "default.pem");
    await reader.problem();
    await assertInView(reader.page.getByRole("alert"));
  },
  PHONE,
);

pageTest("a fault of an earlier period offers a story only if there is one", async (reader) => {
  command("audit day-damaged --key keys.json --save-state damaged.state");
  await check(reader, "refusal.json");
  await reader.give("State", "damaged.state");
  await reader.verdict();
  const known = reader.part("Faults").locator("li", { hasText: "intent_mismatch" }).first();
  assert.match(await known.textContent(), /transaction \w/);
  assert.equal(await reader.button("Story", known).count(), 0);
});

pageTest("cancelling a file keeps the result, and saves nothing", async (reader) => {
  await check(reader, "day-damaged");
  await reader.type("Search", "outcome=refused");
  const rows = await reader.rows();
  const downloads = [];
  reader.page.on("download", (download) => downloads.push(download.suggestedFilename()));
  for (const label of ["Save the report", "Save the state"]) {
    // In one task of the page, so that no answer can come in between.
    await reader.button(label).evaluate(async (button) => {
      button.click();
      const working = () => button.closest(".saves").querySelector(".working button");
      for (let turn = 0; turn < 100 && !working(); turn++) await Promise.resolve();
      working().click();
    });
    await reader.gone(".working");
    assert.equal((await reader.verdict()).verdict, "invalid");
  }
  assert.deepEqual(await reader.rows(), rows);
  await reader.saved("Save the rows as CSV");
  assert.deepEqual(downloads, ["transactions.csv"]);
});

pageTest("Back leaves the page only when nothing is open, and then asks first", async (reader) => {
  await check(reader, "day");
  for (const close of [() => reader.press("Close"), () => reader.page.keyboard.press("Escape"), reader.back]) {
    await reader.press("Story");
    await reader.textOf("dialog");
    await close();
    await reader.gone("dialog");
  }
  const asked = reader.page.waitForEvent("dialog");
  await reader.back();
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
  assert.equal((await reader.verdict()).verdict, "valid");
});

pageTest("the audit of one record has ways back, and the status follows what is shown", async (reader) => {
  files.write("later-link.json", files.read("quarters/q2/caller-events.jsonl").split("\n")[0]);
  await check(reader, "later-link.json", "quarters/trust.json");
  for (const goBack of [() => reader.press("Back to the record"), reader.back]) {
    await reader.press("Show the audit");
    await reader.rows();
    assert.equal(await status(reader), "The audit failed");
    assert.doesNotMatch(await reader.textOf(".result"), FLAG);
    await goBack();
    await reader.part("The record").waitFor();
    assert.equal(await status(reader), "This record is genuine");
  }
  await check(reader, "export/export.json", "export/key.pem");
  await review(reader);
  await reader.verdict();
  assert.equal(await status(reader), "This export is genuine");
});

pageTest("the focus stays near after Remove, Cancel and Start again, which clears pasted text", async (reader) => {
  await beginLongCheck(reader);
  await reader.press("Cancel");
  assert.equal(await focused(reader), "Check again");
  await reader.press("Remove keys.json");
  assert.equal(await reader.part("Public keys").locator(":focus").textContent(), "Choose files");
  await reader.press("Paste");
  await reader.type("Text to add", "A secret");
  await reader.press("Start again");
  assert.equal(await focused(reader), "Choose files");
  await reader.press("Paste");
  assert.equal(await reader.page.getByLabel("Text to add").inputValue(), "");
});

pageTest("paper has no raw JSON", async (reader) => {
  async function assertNoJson(wanted) {
    await reader.page.evaluate(() =>
      globalThis.document.querySelectorAll(".result details").forEach((it) => (it.open = true)),
    );
    await reader.page.emulateMedia({ media: "print" });
    const text = await reader.page.locator("body").innerText();
    assert.match(text, wanted);
    assert.doesNotMatch(text, /[{[]"|":/);
    await reader.page.emulateMedia({ media: "screen" });
  }
  await check(reader, "trust-record.json");
  await reader.verdict();
  await assertNoJson(/amount: 1250\.5, currency: "INR"/);
  await check(reader, "day-damaged");
  await reader.rows();
  await assertNoJson(/Max depth\s+256/);
  await check(reader, "export/export.json", "export/key.pem");
  await reader.page.getByLabel("Show prompts").check();
  await review(reader);
  await reader.verdict();
  await assertNoJson(/payload/);
});
