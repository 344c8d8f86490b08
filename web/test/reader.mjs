// Uses the built page as a reader does: in Chromium, from disk, with the network off.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { checkout } from "../../tests/cli/support.mjs";

export const PAGE = join(checkout, "web/dist/counterfoil.html");

export const pathOf = (program) => spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout.trim();
export const launch = (...args) => chromium.launch({ executablePath: pathOf("chromium"), args });

/** Opens the page. Paths are taken from `folder`, and `complaints` gets every request, error and console message. */
export async function openPage(browser, folder, options = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const [url, complaints] = [pathToFileURL(PAGE).href, []];
  const isOwn = (address) => address === url || address.startsWith("blob:");
  context.on("request", (request) => isOwn(request.url()) || complaints.push(request.url()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(url);

  const part = (name) => page.locator(`section[aria-label="${name}"]`);
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const unfold = () => page.locator("details.more").evaluate((details) => (details.open = true));
  return {
    page,
    complaints,
    part,
    button,
    unfold,
    press: (name, within) => button(name, within).first().click(),
    has: (name) => button(name).first().isVisible(),
    choose: (label, value) => page.getByLabel(label).first().selectOption(value),
    textOf: (selector) => page.locator(selector).first().textContent(),
    gone: (selector) => page.locator(selector).waitFor({ state: "detached" }),
    back: () => page.evaluate(() => globalThis.history.back()),
    type: (label, text) => page.getByLabel(label).first().fill(text),

    /** Picks files, or one folder. */
    async give(box, ...names) {
      const paths = names.map((name) => resolve(folder, name));
      const picker = statSync(paths[0]).isDirectory() ? "[webkitdirectory]" : ":not([webkitdirectory])";
      await part(box).locator(`input[type=file]${picker}`).setInputFiles(paths);
    },

    /** A drag from the desktop, which no script in a page can imitate. */
    async drop(box, ...names) {
      await part(box).scrollIntoViewIfNeeded();
      const { x, y, width, height } = await part(box).boundingBox();
      const data = { items: [], files: names.map((name) => resolve(folder, name)), dragOperationsMask: 1 };
      const devtools = await context.newCDPSession(page);
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await devtools.send("Input.dispatchDragEvent", { type, x: x + width / 2, y: y + height / 2, data });
      }
    },

    async paste(box, text) {
      await button("Paste", part(box)).click();
      await part(box).getByLabel("Text to add").fill(text);
      await button("Add", part(box)).click();
    },

    async tick(rule) {
      await unfold();
      await page.getByLabel(rule).check();
    },

    /** Awaits a verdict. */
    async verdict(name = "Verdict") {
      const [classes, headline] = [await part(name).getAttribute("class"), part(name).locator("h2")];
      const text = await part(name).textContent();
      return { verdict: classes.replace("banner ", ""), headline: (await headline.textContent()).trim(), text };
    },

    /** Awaits a refusal. */
    problem: () => page.getByRole("alert").textContent(),

    /** The cells of the table of transactions, once it has caught up. */
    async rows() {
      await page.locator('table.transactions[aria-busy="false"]').waitFor({ state: "attached" });
      const cellsOf = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent));
      return page.locator("table.transactions tbody tr").evaluateAll(cellsOf);
    },

    /** The bytes that a button saves. */
    async saved(label) {
      const [download] = await Promise.all([page.waitForEvent("download"), button(label).click()]);
      return readFileSync(await download.path());
    },
  };
}
