// How files and keys reach the page, and that a verdict belongs to those on screen.
import assert from "node:assert/strict";
import { createPublicKey } from "node:crypto";
import { truncateSync } from "node:fs";
import { test } from "node:test";
import { launch, openPage } from "./reader.mjs";
import { beginLongCheck, check, command, files, pageTest } from "./support.mjs";

const fingerprintsOf = (keys) => command(`fingerprint ${keys}`).match(/sha256:\w+/g);
const assertNoVerdict = async (reader) => assert.equal(await reader.part("Verdict").count(), 0);

pageTest("files and folders can be dropped, whatever the names in them", async (reader) => {
  for (const name of ["10:30.json", "a?.json", ".hidden/b.json"]) files.write(`odd/${name}`, files.read("intent.json"));
  await reader.drop("Public keys", "keys.json");
  await reader.drop("Evidence", "odd", "trust-record.json");
  assert.match(await reader.problem(), /drop one folder at a time/);
  await reader.drop("Evidence", "odd");
  await reader.verdict();
  await reader.drop("Evidence", "trust-record.json", "refusal.json");
  const printed = command("audit odd trust-record.json refusal.json --key keys.json --json");
  assert.equal(String(await reader.saved("Save the report")), printed);
});

pageTest("evidence and keys can be pasted", async (reader) => {
  await reader.paste("Evidence", files.read("trust-record.json"));
  await reader.paste("Public keys", files.read("default.pem"));
  assert.equal((await reader.verdict()).verdict, "valid");
});

pageTest("each form of a key shows its fingerprint, and verifies", async (reader) => {
  const key = createPublicKey(files.read("default.pem"));
  const der = key.export({ type: "spki", format: "der" });
  files.write("key.der", der);
  files.write("key.jwk", JSON.stringify(key.export({ format: "jwk" })));
  files.write("kms.json", JSON.stringify({ KeyId: "arn", PublicKey: der.toString("base64") }));
  for (const keys of ["key.der", "key.jwk", "kms.json", "trust.json"]) {
    await check(reader, "trust-record.json", keys);
    assert.equal((await reader.verdict()).verdict, "valid", keys);
    assert.deepEqual(await reader.page.locator(".fingerprint").allTextContents(), fingerprintsOf(keys));
  }
});

pageTest("a key must have one of the fingerprints that were typed", async (reader) => {
  const compare = (text) => reader.type("Compare with fingerprints", text);
  await check(reader, "trust-record.json", "default.pem");
  await compare(fingerprintsOf("key.pem")[0]);
  assert.match(await reader.problem(), /a key has none of the fingerprints/);
  assert.match(await reader.part("Public keys").textContent(), /does not match/);
  await assertNoVerdict(reader);
  await compare("sha256:12");
  assert.match(await reader.problem(), /sha256:12/);
  await compare(` ${fingerprintsOf("key.pem")}, ${fingerprintsOf("default.pem")}`);
  assert.equal((await reader.verdict()).verdict, "valid");
  assert.equal(await reader.part("Public keys").locator(".mark").textContent(), "matches");
});

pageTest("keys never come from the evidence", async (reader) => {
  files.write("forged/record.json", files.read("trust-record.json"));
  files.write("forged/keys.json", files.read("keys.json"));
  files.write("forged/default.pem", files.read("default.pem"));
  await reader.give("Evidence", "forged");
  await reader.page.getByText("Nothing is checked without them").waitFor();
  await reader.give("Public keys", "key.pem");
  assert.equal((await reader.verdict()).verdict, "invalid");
  assert.deepEqual(await reader.page.locator(".fingerprint").allTextContents(), fingerprintsOf("key.pem"));

  await check(reader, ["trust-record.json", "keys.json"], "key.pem");
  assert.match(await reader.problem(), /keys\.json holds keys\. Remove it/);
  await assertNoVerdict(reader);

  await check(reader, "forged", "forged/keys.json");
  await reader.part("Public keys").getByText("is also among the evidence").waitFor();
});

pageTest("keys never come from a sample", async (reader) => {
  command("sample months --key keys.json --size 3 --seed any --out drawn");
  files.write("drawn/default.pem", files.read("default.pem"));
  await reader.drop("Public keys", "drawn");
  assert.match(await reader.problem(), /keys are never taken from a folder/);
  await check(reader, "drawn/evidence", "drawn/manifest.json");
  assert.match(await reader.problem(), /cannot use the keys in manifest\.json/);
  await check(reader, "drawn/evidence");
  assert.equal((await reader.verdict()).verdict, "valid");
});

pageTest("a file that is not what its box takes gives no verdict", async (reader) => {
  for (const box of ["State", "Acceptances", "Policies"]) {
    await check(reader, "day");
    await reader.give(box, "statement-2026-11.csv");
    assert.match(await reader.problem(), /^Nothing was checked: statement-2026-11\.csv/, box);
    await assertNoVerdict(reader);
  }
});

pageTest("no verdict is ever on screen beside other files or keys", async (reader) => {
  await reader.page.evaluate(() => {
    const { document, MutationObserver } = globalThis;
    globalThis.seen = new Set();
    new MutationObserver(() => {
      const names = [...document.querySelectorAll(".entries .name")].map((name) => name.firstChild.textContent);
      const verdict = document.querySelector(".banner")?.classList[1];
      if (verdict) globalThis.seen.add(`${names.join(" ")}: ${verdict}`);
    }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  });
  const steps = [
    () => check(reader, "trust-record.json"),
    () => reader.give("Evidence", "trust-record-tampered.json"),
    () => reader.press("Remove trust-record-tampered.json"),
    () => reader.press("Remove keys.json").then(() => reader.give("Public keys", "key.pem")),
  ];
  for (const step of steps) await step().then(() => reader.verdict());
  assert.deepEqual(await reader.page.evaluate(() => [...globalThis.seen]), [
    "trust-record.json keys.json: valid",
    "trust-record.json trust-record-tampered.json keys.json: invalid",
    "trust-record.json key.pem: invalid",
  ]);
});

pageTest("the example is marked, shows tampering caught, and lends its key to nothing else", async (reader) => {
  const examples = [
    ["Check one refund", "This record is genuine Example", "This record was altered Example"],
    ["Audit a day", "The audit passed, with warnings Example", "The audit failed Example"],
  ];
  for (const [example, before, after] of examples) {
    await reader.press(example);
    assert.equal((await reader.verdict()).headline, before);
    await reader.press("Tamper with it");
    await reader.button("Undo the tampering").waitFor();
    assert.equal((await reader.verdict()).headline, after);
    await reader.press("Leave the example");
  }
  await reader.press("Check one refund");
  await reader.verdict();
  await reader.give("Evidence", "trust-record.json");
  await reader.page.getByText("Nothing is checked without them").waitFor();
  assert.equal(await reader.page.locator(".fingerprint, .example, .banner").count(), 0);
});

pageTest("a long check shows progress, and can be cancelled or replaced", async (reader) => {
  await beginLongCheck(reader);
  const [worker] = reader.page.workers().slice(-1);
  await Promise.all([new Promise((resolve) => worker.once("close", resolve)), reader.press("Cancel")]);
  await reader.page.getByText("You cancelled the check").waitFor();
  await assertNoVerdict(reader);

  await reader.press("Check again");
  await reader.page.locator("progress[value]").waitFor();
  await check(reader, "trust-record-tampered.json");
  assert.equal((await reader.verdict()).headline, "This record was altered");
});

pageTest("past its size, the page refuses and points to the command line", async (reader) => {
  files.write("huge.jsonl", "");
  truncateSync(files.path("huge.jsonl"), 2 ** 30 + 1);
  await check(reader, "huge.jsonl");
  assert.match(await reader.problem(), /at most 1 GiB.*counterfoil audit/);
  assert.equal(await reader.page.locator("progress, .banner").count(), 0);

  await reader.press("Remove huge.jsonl");
  await reader.part("Evidence").evaluate((box) => {
    const value = Array(20_001).fill(new File([], "a.json"));
    Object.defineProperty(box.querySelector("input"), "files", { value }).dispatchEvent(new Event("change"));
  });
  assert.match(await reader.problem(), /at most 20,000 files.*counterfoil audit/);
});

test("a lack of memory gives no verdict, and points to the command line", async (context) => {
  const browser = await launch("--js-flags=--wasm-max-mem-pages=256");
  context.after(() => browser.close());
  const reader = await openPage(browser, files.folder);
  files.write("wide.json", JSON.stringify({ text: "x".repeat(15 << 20) }));
  await check(reader, "wide.json");
  assert.match(await reader.problem(), /more than the browser has memory for.*counterfoil audit/);
  await check(reader, "trust-record.json");
  assert.equal((await reader.verdict()).verdict, "valid");
});
