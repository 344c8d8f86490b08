// Runs the manual's shell blocks from the root of the checkout, and holds each to the text block that follows it.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { blocksOf, checkout, patternOf, scratch } from "./support.mjs";

/** Pages whose own tests run their commands. */
const RUN_ELSEWHERE = ["docs/python.md", "docs/node.md", "docs/mobile.md", "docs/tables.md", "docs/auditors-guide.md"];
const inDocs = readdirSync(join(checkout, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CONTRIBUTING.md", ...inDocs.map((name) => `docs/${name}`)];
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

test("every link leads to a file", () => {
  for (const page of pages) {
    for (const [, target] of readFileSync(join(checkout, page), "utf8").matchAll(/\]\((?!https:)([^)#]+)[^)]*\)/g)) {
      assert.ok(existsSync(join(checkout, dirname(page), target)), `${page}: ${target}`);
    }
  }
});

test("the manual names every flag", () => {
  const manual = ["command-line", "exports"].map((page) => readFileSync(join(checkout, `docs/${page}.md`))).join();
  const commands = [
    "verify",
    "audit",
    "accept",
    "show",
    "transactions",
    "reconcile",
    "sample",
    "refusals",
    "rejections",
    "intents",
    "export verify",
    "export review",
    "bundle create",
    "bundle verify",
  ];
  const flags = commands.flatMap((command) => shell(`counterfoil ${command} --help`).stdout.match(/--[a-z-]+/g));
  assert.deepEqual(
    flags.filter((flag) => !manual.includes(flag)),
    [],
  );
});
