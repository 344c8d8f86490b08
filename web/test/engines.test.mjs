// The main tasks, from disk, in each of the three engines.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { isInstalled, unless } from "../../tests/cli/support.mjs";
import { DRIVEN, openDriven } from "./driven-reader.mjs";
import { SCOPE, accept, check, command, files, pageTest, reconcile, review } from "./support.mjs";

const assertSaves = async (reader, label, line) => assert.equal(String(await reader.saved(label)), command(line));

const TASKS = {
  async "the example, tampered with"(reader) {
    await reader.press("Check one refund");
    assert.equal((await reader.verdict()).verdict, "valid");
    await reader.press("Tamper with it");
    await reader.gone(".banner.valid");
    assert.equal((await reader.verdict()).headline, "This record was altered Example");
  },

  async "a hybrid record and an altered one"(reader) {
    for (const [record, verdict] of Object.entries({ hybrid: "valid", tampered: "invalid" })) {
      await check(reader, `trust-record-${record}.json`);
      assert.equal((await reader.verdict()).verdict, verdict);
      await assertSaves(reader, "Save the report", `verify trust-record-${record}.json --key keys.json --json`);
    }
  },

  async "an audit, its state, its chosen rows, and Back from a story"(reader) {
    const flags = "2026-10.tar.gz 2026-11.tar.gz --key keys.json";
    files.shell("cp months/*.tar.gz . && rm -f months.state");
    await check(reader, ["2026-10.tar.gz", "2026-11.tar.gz"]);
    assert.equal((await reader.verdict()).verdict, "valid");
    await reader.type("Search", "parameters.amount>5000");
    const shown = await reader.rows();
    command(`audit ${flags} --save-state months.state`);
    assert.deepEqual(await reader.saved("Save the state"), readFileSync(files.path("months.state")));
    assert.deepEqual(await reader.rows(), shown);
    await assertSaves(reader, "Save the report", `audit ${flags} --json`);
    await assertSaves(reader, "Save the rows as CSV", `transactions ${flags} --where 'parameters.amount>5000' --csv`);

    await reader.press("Story");
    assert.match(await reader.textOf("dialog .story"), /asked for/);
    await reader.back();
    await reader.gone("dialog");
    assert.deepEqual(await reader.rows(), shown);
  },

  async "controls, an accepted exception and the workpaper"(reader) {
    const control = `id = "R1"\ntitle = "Small"\ntest = "require"\nrequire = ["parameters.amount<1000"]`;
    files.write("small.toml", `[[control]]\n${control}`);
    await check(reader, "trust-record.json");
    await reader.give("Controls", "small.toml");
    assert.equal((await reader.verdict("Result of the controls")).headline, "Not every control held");
    await accept(reader, "Asha", "Agreed by phone");
    assert.equal((await reader.verdict("Result of the controls")).headline, "Every control held");
    files.write("small-accepted.json", await reader.saved("Save the acceptances"));
    const line =
      "controls trust-record.json --key keys.json --controls small.toml --accepted small-accepted.json --json";
    await assertSaves(reader, "Save the result as JSON", line);
    assert.ok(String(await reader.saved("Save the workpaper")).includes(JSON.parse(command(line)).resultDigest));
  },

  async "a statement that changes on disk gives the new result or none"(reader) {
    const paid = command("transactions trust-record.json --key keys.json --csv");
    const edits = [(text) => text.replace("1250.5", "1250.9"), (text) => text + text.split("\n")[1] + "\n"];
    for (const edit of edits) {
      files.write("paid.csv", paid);
      await check(reader, "trust-record.json");
      await reader.give("Statement", "paid.csv");
      await reconcile(reader, "response.transferId", "parameters.amount");
      assert.equal((await reader.verdict("Result of reconciling")).verdict, "valid");
      files.write("paid.csv", edit(paid));
      files.shell("touch -d tomorrow paid.csv");
      await reader.press("Reconcile");
      const shown = await reader.textOf('[role=alert], [aria-label="Result of reconciling"]');
      assert.match(shown, /Choose it again|does not agree/);
    }
  },

  async "evidence that changed after it was chosen gives no pass"(reader) {
    files.write("changing.json", files.read("trust-record.json"));
    await reader.give("Evidence", "changing.json");
    files.shell("cp trust-record-tampered.json changing.json && touch -d tomorrow changing.json");
    await reader.give("Public keys", "keys.json");
    assert.match(await reader.textOf("[role=alert], .banner"), /changed or moved|was altered/);
  },

  async "an export in a zip"(reader) {
    files.shell("python3 -m zipfile -c export.zip export");
    await check(reader, "export.zip", "export/key.pem");
    await review(reader);
    assert.equal((await reader.verdict()).headline, "This export is genuine");
    await assertSaves(
      reader,
      "Save the review",
      `export review export/export.json export/key.pem ${SCOPE.join(" ")} --json`,
    );
  },
};

describe("Chromium", () => Object.entries(TASKS).forEach(([name, task]) => pageTest(name, task)));

for (const [engine, { programs, start }] of Object.entries(DRIVEN)) {
  describe(engine, { skip: unless(programs.every(isInstalled), programs.join(" or ")) }, () => {
    let browser;
    before(async () => (browser = await start()));
    after(() => browser?.stop());
    for (const [name, task] of Object.entries(TASKS)) {
      test(name, async () => task(await openDriven(browser.driver, files.folder)));
    }
  });
}
