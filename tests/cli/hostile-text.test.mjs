// Text from evidence stays text: on the terminal, in a spreadsheet and in the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildDay, callerEvent, chainEvents, sealIntent } from "../signer/artifacts.mjs";
import { jsonLines } from "../signer/output.mjs";
import { Source } from "../signer/source.mjs";
import { isInstalled, key, scratch, unless } from "./support.mjs";

const HOSTILE = `=1+1"'></td></pre><script>alert(1)</script><img src=x>\u001b[2J\u009b31m\u202e\r\n$(id) ../`;
const source = new Source("hostile");
const [{ intent }] = buildDay(source, key, [{ ends: "ERRORED" }]).intents;
const hostileIntent = (suffix, status) => ({
  intent: sealIntent({ ...intent, businessTransactionId: HOSTILE + suffix, target: HOSTILE }, key),
  status: { ...status, [HOSTILE]: 1 },
  [HOSTILE]: 1,
});
const rejected = (reason) => callerEvent(source, "capability_denied", { callerId: HOSTILE, reason });
const items = [
  ...chainEvents([HOSTILE, HOSTILE, "+1", "-1", "@a", " \t=1"].map(rejected), key).toSpliced(1, 1),
  // Enough for some to be folded away.
  ...Array.from({ length: 210 }, (_, index) => hostileIntent(index, { state: "ERRORED", failureReason: HOSTILE })),
  hostileIntent("", { state: "RESOLVED", resolution: "EXECUTED", resolutionNote: HOSTILE, resolvedBy: HOSTILE }),
  { ...intent, signature: { ...intent.signature, keyId: HOSTILE, algorithm: HOSTILE } },
];
const name = HOSTILE.replaceAll("/", "");
const { shell, read } = scratch({
  [`in/${name}.jsonl`]: jsonLines(items),
  [`in/${name}.txt`]: "",
  "one.json": JSON.stringify(items[6]),
});
const run = (line) => shell(`counterfoil ${line} --key key.pem`).stdout;

test("no output steers a terminal", () => {
  const commands = ["verify one.json", "verify in", "audit in", "rejections in", "intents in"];
  for (const line of [...commands, ...commands.map((command) => `${command} --json`), "intents in --csv"]) {
    const output = run(line);
    assert.match(output, /<script>/, line);
    assert.doesNotMatch(output.replaceAll("\n", ""), /[\p{Cc}\u202e]/u, line);
  }
  assert.equal(JSON.parse(run("verify one.json --json")).subject.target, HOSTILE);
  assert.match(JSON.parse(run("intents one.json --json")).request, /^POST \/execution-intents\/[\w%-]+\/resolve$/);
});

test("every character that would not be seen is spelled out, in every form", () => {
  const HIDDEN = /[\p{Cf}\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]/u;
  const characters = Array.from({ length: 0x110000 }, (_, point) => String.fromCodePoint(point));
  const target = `${characters.filter((character) => HIDDEN.test(character)).join("")}é😀`;
  const { shell, read } = scratch({
    "in/a.json": JSON.stringify({ intent: sealIntent({ ...intent, target }, key), status: { state: "ERRORED" } }),
    "in/\u200b\u{e0041}.txt": "",
  });
  const forms = ["verify in", "intents in", "intents in --csv", "intents in --json", "audit in --json"];
  const runs = [...forms, "audit in --html page.html"].map((form) => shell(`counterfoil ${form} --key key.pem`));
  for (const output of [...runs.map(({ stdout, stderr }) => stdout + stderr), read("page.html")]) {
    assert.doesNotMatch(output, HIDDEN);
    assert.match(output, /\\u\{e0041\}|\\udb40\\udc41/);
  }
  assert.match(runs[0].stdout, /é😀/);
  assert.equal(JSON.parse(runs[3].stdout).target, target);
});

test("no cell is a formula", () => {
  const cells = [...run("rejections in --csv").matchAll(/"((?:[^"]|"")*)"/g)].map(([, cell]) => cell);
  assert.equal(cells.length, 6 * 9);
  assert.deepEqual(
    cells.filter((cell) => /^\s*[=+\-@]/.test(cell)),
    [],
  );
  assert.ok(["'+1", "'-1", "'@a"].every((cell) => cells.includes(cell)));
});

test(
  "in a browser the page holds no markup from the evidence, loads nothing, and prints",
  { skip: unless(isInstalled("chromium"), "Chromium") },
  () => {
    run("audit in --html page.html");
    const quiet =
      "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    const chromium = `chromium --headless --disable-gpu ${quiet} --user-data-dir=profile ${process.getuid?.() === 0 ? "--no-sandbox" : ""}`;
    const dom = shell(`${chromium} --dump-dom page.html`).stdout;
    assert.match(dom, /<h1>The audit failed<\/h1>[^]*&lt;script&gt;[^]*class="break"[^]*<details>[^]*does not prove/);
    assert.doesNotMatch(dom, /<(script|img|iframe|object)|@import|url\(/);
    assert.deepEqual(dom.match(/<[^>]* (src|href)="(?!#|data:,")/g), null);
    assert.equal(shell(`${chromium} --print-to-pdf=page.pdf page.html`).status, 0);
    assert.match(read("page.pdf"), /^%PDF/);
  },
);
