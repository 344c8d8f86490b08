// Runs the manual's shell blocks from the root of the checkout, and holds each to the text block that follows it.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { blocksOf, checkout, patternOf, scratch } from "./support.mjs";

/** Pages whose own tests run their commands. */
const RUN_ELSEWHERE = ["docs/python.md", "docs/node.md", "docs/mobile.md", "docs/tables.md", "docs/auditors-guide.md"];
const inDocs = readdirSync(join(checkout, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...inDocs.map((name) => `docs/${name}`)];
const { shell } = scratch();

for (const page of pages.filter((name) => !RUN_ELSEWHERE.includes(name))) {
  const blocks = blocksOf(page);
  blocks.forEach(({ comment, language, text }, index) => {
    if (language !== "sh") return;
    test(`${page}: ${text.split("\n")[0]}`, () => {
      const original = /^as in (\S+)$/.exec(comment)?.[1];
      if (original) {
        const lines = blocksOf(original).flatMap((block) => block.text.split("\n"));
        return text.split("\n").forEach((line) => assert.ok(lines.includes(line), line));
      }
      const { status, stdout, stderr } = shell(text, { cwd: checkout });
      assert.equal(status, 0, stdout + stderr);
      if (blocks[index + 1]?.comment === "prints") assert.match(stdout, patternOf(blocks[index + 1].text));
    });
  });
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(path) {
  const headings = [...readFileSync(path, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

test("every link leads to a file, and to its heading", () => {
  const broken = pages.flatMap((page) => {
    const links = readFileSync(join(checkout, page), "utf8").matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g);
    const isBroken = ([, file, anchor]) => {
      const path = file ? join(checkout, dirname(page), file) : join(checkout, page);
      return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
    };
    return [...links].filter(isBroken).map(([link]) => `${page}: ${link}`);
  });
  assert.deepEqual(broken, []);
});

test("the manual names every flag", () => {
  const manual = ["command-line", "exports", "timestamps"]
    .map((page) => readFileSync(join(checkout, `docs/${page}.md`)))
    .join();
  const commands = [
    "verify",
    "audit",
    "accept",
    "show",
    "transactions",
    "reconcile",
    "sample",
    "controls",
    "refusals",
    "rejections",
    "intents",
    "export verify",
    "export review",
    "bundle create",
    "bundle verify",
    "timestamp verify",
  ];
  const flags = commands.flatMap((command) => shell(`counterfoil ${command} --help`).stdout.match(/--[a-z-]+/g));
  assert.deepEqual(
    flags.filter((flag) => !manual.includes(flag)),
    [],
  );
});
