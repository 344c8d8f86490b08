// node page-audit.mjs FOLDER: the page audits FOLDER/evidence once in Chromium. Prints what that took, as JSON.
import assert from "node:assert/strict";
import { launch, openPage } from "../../web/test/reader.mjs";

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Runs in the page, and keeps the longest time for which it could not have answered a click. */
function watchForStalls() {
  let last = performance.now();
  globalThis.longestStall = 0;
  setInterval(() => {
    globalThis.longestStall = Math.max(globalThis.longestStall, (performance.now() - last) / 1000);
    last = performance.now();
  }, 20);
}

const browser = await launch();
try {
  const reader = await openPage(browser, process.argv[2]);
  reader.page.setDefaultTimeout(0);
  await reader.give("Evidence", "evidence");
  await reader.page.evaluate(watchForStalls);
  // From the last input to the verdict on screen, which includes starting the worker and compiling the module.
  const audit = await secondsFor(async () => {
    await reader.give("Public keys", "key.pem");
    await reader.page.waitForFunction(() => globalThis.document.querySelector(".banner, [role=alert]"), null, {
      polling: 20,
    });
  });
  assert.equal(await reader.page.getByRole("alert").count(), 0);
  assert.equal((await reader.verdict()).verdict, "valid");
  await reader.rows();
  const untilRows = (act) => secondsFor(() => act().then(reader.rows));
  const sort = await untilRows(() => reader.press("Target"));
  const search = await untilRows(() => reader.type("Search", "completed 7"));
  const stall = await reader.page.evaluate(() => globalThis.longestStall);
  assert.deepEqual(reader.complaints, []);
  console.log(JSON.stringify({ audit, sort, search, stall }));
} finally {
  await browser.close();
}
