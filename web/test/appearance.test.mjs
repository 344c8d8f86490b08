// The page as a file, and as each kind of reader meets it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { buildDay, sealIntent } from "../../tests/signer/artifacts.mjs";
import { jsonLines } from "../../tests/signer/output.mjs";
import { Source } from "../../tests/signer/source.mjs";
import { recordOf } from "../../tests/cli/shop.mjs";
import { key } from "../../tests/cli/support.mjs";
import { PAGE } from "./reader.mjs";
import { STATES } from "./states.mjs";
import { check, files, pageTest } from "./support.mjs";

test("it is one file under 3.5 MiB, whose policy allows no connection", () => {
  assert.deepEqual(readdirSync(dirname(PAGE)), ["counterfoil.html"]);
  const page = readFileSync(PAGE);
  assert.ok(page.length < 3.5 * 2 ** 20);
  const [, policy] = /^[^]{0,100}<meta http-equiv="Content-Security-Policy" content="([^"]+)"/.exec(page);
  assert.equal(
    policy.replaceAll(/sha256-[^']+/g, "HASH"),
    "default-src 'none'; script-src 'HASH' 'wasm-unsafe-eval'; style-src 'HASH'; worker-src blob:; " +
      "base-uri 'none'; form-action 'none'",
  );
});

const isTooWide = (page) => page.locator("html").evaluate((root) => root.scrollWidth > root.clientWidth);

const SCREENS = {
  "a light desktop": { colorScheme: "light" },
  "a dark phone": { colorScheme: "dark", viewport: { width: 360, height: 740 } },
};
for (const [screen, options] of Object.entries(SCREENS)) {
  const inEveryState = async (reader) => {
    for (const [state, reach] of Object.entries(STATES)) {
      await reach(reader);
      await reader.page.evaluate(`globalThis.axe || ${axe.source}`);
      const { violations, passes } = await reader.page.evaluate(() => globalThis.axe.run({ preload: false }));
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
      assert.deepEqual(found, [], state);
      assert.ok(passes.length > 10, state);
      assert.equal(await isTooWide(reader.page), false, state);
    }
  };
  pageTest(`on ${screen}, every state fits and axe finds no violation`, inEveryState, options);
}

pageTest("the keyboard alone reaches a story, and comes back", async (reader) => {
  const { keyboard } = reader.page;
  const focused = () => reader.page.evaluate(() => globalThis.document.activeElement.textContent);
  async function activate(label) {
    for (let presses = 0; (await focused()) !== label; presses++) {
      assert.ok(presses < 60, `Tab never reaches ${label}`);
      await keyboard.press("Tab");
    }
    await keyboard.press("Enter");
  }
  await activate("Audit a day");
  await reader.rows();
  assert.equal(await reader.page.getByRole("status").first().textContent(), "The audit passed, with warnings");
  await activate("Transactions");
  await activate("Story");
  await reader.page.getByRole("dialog").waitFor();
  await keyboard.press("Escape");
  await reader.page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await focused(), "Story");
});

pageTest("paper has the verdict with its files and keys, and no controls", async (reader) => {
  await check(reader, "day-damaged");
  await reader.rows();
  await reader.page.emulateMedia({ media: "print" });
  const text = await reader.page.locator("body").innerText();
  for (const wanted of ["day-damaged", "keys.json", "sha256:", "The audit failed", "chain_gap", "does not prove"]) {
    assert.ok(text.includes(wanted), wanted);
  }
  assert.doesNotMatch(text, /Save the report|Choose files|Remove|Start again/);
});

pageTest("text from evidence stays text", async (reader) => {
  const HOSTILE = `=1+1"'></td><script>alert(1)</script><img src=x><a href=x>\`\u001b[2J\u202e\u200b\r\n`;
  const SHOWN = "<script>alert(1)</script><img src=x><a href=x>`\\u{1b}[2J\\u{202e}\\u{200b}\\r\\n";
  const [{ intent }] = buildDay(new Source("hostile"), key, [{ ends: "ERRORED" }]).intents;
  const record = recordOf("hostile", { action: HOSTILE, target: HOSTILE, parameters: { [HOSTILE]: "x".repeat(500) } });
  const hostile = (id) => ({
    intent: sealIntent({ ...intent, businessTransactionId: id, target: HOSTILE }, key),
    status: { state: "ERRORED", failureReason: HOSTILE },
  });
  const name = HOSTILE.replaceAll("/", "");
  const misnamed = { ...intent, signature: { ...intent.signature, keyId: HOSTILE, algorithm: HOSTILE } };
  files.write(`${name}.json`, JSON.stringify(record));
  files.write(`hostile/${name}.jsonl`, jsonLines([record, hostile(HOSTILE), hostile("x".repeat(500)), misnamed]));
  files.write(`hostile/${name}.txt`, "");
  files.write("hostile-keys.json", JSON.stringify({ default: key.pem, [HOSTILE]: key.pem }));
  async function assertPlain(within) {
    assert.ok((await within.textContent()).includes(SHOWN));
    assert.doesNotMatch(await reader.page.locator("main").textContent(), /[\p{Cc}\p{Cf}]/u);
    assert.equal(await reader.page.locator("main :is(script, img, a)").count(), 0);
    assert.equal(await isTooWide(reader.page), false);
  }

  await check(reader, `${name}.json`, "hostile-keys.json");
  await assertPlain(reader.part("What happened"));
  await assertPlain(reader.part("Public keys"));
  await check(reader, "hostile", "key.pem");
  await reader.rows();
  await assertPlain(reader.part("Transactions"));
  assert.match(String(await reader.saved("Save the rows as CSV")), /"'=1\+1/);
  await reader.part("Faults").locator("li", { hasText: `transaction =1+1` }).getByRole("button").first().click();
  await assertPlain(reader.page.getByRole("dialog"));
});
