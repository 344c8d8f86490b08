// Runs the auditor's guide in one shell, and holds each command to the text block that follows it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blocksOf, checkout, isInstalled, patternOf, scratch, unless } from "./support.mjs";

const SEPARATOR = "=== next block ===";

test("the auditor's guide", { skip: unless(isInstalled("ssh-keygen"), "ssh-keygen") }, () => {
  const blocks = blocksOf("docs/auditors-guide.md");
  const commands = blocks.filter(({ language }) => language === "sh");
  const { folder, shell } = scratch();
  const script = commands.map(({ text }) => text).join(`echo '${SEPARATOR}'\n`);
  const { status, stdout, stderr } = shell(script, { cwd: checkout, env: { TMPDIR: folder } });
  assert.equal(status, 0, stdout + stderr);
  const printed = stdout.split(SEPARATOR);
  const promises = blocks.filter(({ comment }) => comment === "prints");
  assert.equal(promises.length, 7);
  for (const promise of promises) {
    assert.match(printed[commands.indexOf(blocks[blocks.indexOf(promise) - 1])], patternOf(promise.text));
  }
});
