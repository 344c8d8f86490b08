// One browser for a file of tests, and the command beside it.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { checkout, scratch } from "../../tests/cli/support.mjs";
import { launch, openPage } from "./reader.mjs";

const browser = await launch();
after(() => browser.close());

/** The examples, beside `key.pem` and whatever a test writes. The page and the command both take paths from here. */
export const files = scratch();
cpSync(join(checkout, "examples/evidence"), files.folder, { recursive: true });
for (const name of ["export", "quarters", "year"]) {
  cpSync(join(checkout, "examples", name), files.path(name), { recursive: true });
}

export const SCOPE = ["0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30", "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352"];

/** What the command prints. */
export function command(line) {
  const { status, stdout, stderr } = files.shell(`counterfoil ${line}`);
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/** A test with a fresh page, which must make no request, log nothing and store nothing. */
export function pageTest(name, work, options) {
  test(name, async () => {
    const reader = await openPage(browser, files.folder, options);
    try {
      await work(reader);
      assert.deepEqual(reader.complaints, []);
      const stored = await reader.page.evaluate(async () => {
        const { localStorage, sessionStorage, indexedDB, document, location } = globalThis;
        return [
          localStorage.length,
          sessionStorage.length,
          await indexedDB.databases(),
          document.cookie,
          location.hash,
        ];
      });
      assert.deepEqual(stored, [0, 0, [], "", ""]);
    } finally {
      await reader.page.context().close();
    }
  });
}

/** Starts again with this evidence and these keys. */
export async function check(reader, evidence, keys = "keys.json") {
  const agree = (dialog) => dialog.accept();
  reader.page?.once("dialog", agree);
  if (await reader.has("Start again")) await reader.press("Start again");
  reader.page?.off("dialog", agree);
  await reader.give("Evidence", ...[evidence].flat());
  await reader.give("Public keys", keys);
}

/** Begins a check that would take many seconds, and awaits its progress. */
export async function beginLongCheck(reader) {
  files.write("long.jsonl", `${JSON.stringify(JSON.parse(files.read("trust-record.json")))}\n`.repeat(3000));
  await check(reader, Array(50).fill("long.jsonl"));
  await reader.page.locator("progress[value]").waitFor();
}

export async function review(reader, [application, orchestration] = SCOPE) {
  await reader.type("Application id", application);
  await reader.type("Orchestration id", orchestration);
  await reader.press("Review the export");
}

export async function reconcile(reader, idColumn = "transfer_id", amountColumn = "amount") {
  await reader.choose("The statement's column that identifies a line", idColumn);
  await reader.choose("The field that holds the same id", "response.transferId");
  await reader.choose("A column to compare", amountColumn);
  await reader.choose("The field that it must equal", "parameters.amount");
  await reader.press("Reconcile");
}

/** Accepts the first fault or exception that is open. */
export async function accept(reader, by, reason) {
  await reader.press("Accept");
  await reader.type("Accepted by", by);
  await reader.type("Reason", reason);
  await reader.press("Accept and check again");
}
