import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blocksOf, checkout, codesOf, scratch } from "./support.mjs";

const { path, read, shell, write } = scratch();
cpSync(join(checkout, "examples/evidence"), path("ops"), { recursive: true });
const KEY = 'key = "default.pem"\n';

/** Runs a command from the folder above that of its config file. */
function run(line, config, file = "ops/audit.toml") {
  write(file, config);
  return shell(`counterfoil ${line} --config ${file}`);
}
const audit = (flags, config) => JSON.parse(run(`audit ops/trust-record.json --json ${flags}`, config).stdout);

test("the manual's file is taken, and gives what its flags give", () => {
  const { text } = blocksOf("docs/config.md").find(({ language }) => language === "toml");
  const { configSha256, ...configured } = JSON.parse(run("audit ops/day --json", text).stdout);
  const flags =
    "--trust ops/trust.json --policies ops/policies --fail-on events_missing --grace 2h --require-full-coverage";
  assert.deepEqual(configured, JSON.parse(shell(`counterfoil audit ops/day --json ${flags}`).stdout));
  assert.equal(configSha256, createHash("sha256").update(text).digest("hex"));
});

test("a typed flag replaces a single value, adds to a list, and displaces one that it cannot be given with", () => {
  const config = `${KEY}max-depth = 50\nfail-on = ["events_missing"]\ncomplete = true\nallow-unsigned = false`;
  const { limits, failOn, complete, allowUnsigned } = audit(
    "--max-depth 60 --fail-on intent_open --complete",
    config,
  ).options;
  assert.deepEqual(
    [limits.maxDepth, failOn.toSorted(), complete, allowUnsigned],
    [60, ["events_missing", "intent_open"], true, false],
  );
  assert.match(run("refusals ops/refusal.json --csv", `${KEY}json = true`).stdout, /^"createdAt",/);
  assert.match(run("refusals ops/refusal.json --json", `${KEY}csv = true`).stdout, /^\{/);
});

test("paths are relative to the file, after any id, whatever lies beside it", () => {
  write("ops/default=default.pem", read("key.pem"));
  const report = audit("", 'key = ["default=default.pem"]');
  assert.deepEqual([report.counts.valid, report.keys[0].keyId], [1, "default"]);
  const absolute = `key = '${path("ops/default.pem")}'`;
  assert.equal(run("verify ops/trust-record.json", absolute, "day=1/audit.toml").status, 0);
  run("audit ops/trust-record.json", `${KEY}html = "a=b.html"`);
  assert.match(read("ops/a=b.html"), /<html/);
});

test("the file can give a required flag, and a date needs no quotes", () => {
  const { stderr } = run("sample ops/day", `${KEY}size = 1\nseed = "s"\nout = "drawn"\nsince = 2020-01-01`);
  assert.ok(JSON.parse(read("ops/drawn/manifest.json")), stderr);
});

test("a key of another command is ignored, and any other mistake is refused by name", () => {
  assert.equal(run("verify ops/trust-record.json", `${KEY}save-state = "next.state"\npayloads = true`).status, 0);
  for (const [line, message] of [
    ['fial-on = ["warning"]', /"fial-on" is not a flag/],
    ["[audit]\ncomplete = true", /"audit" is not a flag/],
    ["help = true", /"help" is not a flag/],
    ['config = "other.toml"', /cannot name another/],
    ['complete = "yes"', /complete takes true or false/],
    ['grace = ["1h", "2h"]', /grace takes one/],
    ['grace = "soon"', /--grace/],
    ["\ntrust = trust.json", /audit.toml: line 3 is not TOML/],
    [`# ${"x".repeat(1 << 20)}`, /larger than the limit/],
  ]) {
    const { status, stderr } = run("audit ops/trust-record.json", KEY + line);
    assert.equal(status, 2, line);
    assert.match(stderr, message);
  }
});

test("the file is read as Windows saves it", () => {
  const text = `\ufeff${KEY}fail-on = "warning"\n`.replaceAll("\n", "\r\n");
  for (const encoding of ["utf8", "utf16le"]) {
    assert.deepEqual(audit("", Buffer.from(text, encoding)).options.failOn, ["warning"]);
  }
});

test("it is never looked for, read as evidence or written over", () => {
  write("ops/audit.toml", KEY);
  write("ops/counterfoil.toml", KEY);
  const { stdout } = shell("cd ops && counterfoil verify trust-record.json --json");
  assert.deepEqual(codesOf(JSON.parse(stdout)), ["unknown_key"]);
  write("inside/record.json", read("ops/trust-record.json"));
  const config = 'key = "../ops/default.pem"';
  assert.equal(run("verify inside", config, "inside/flags.json").status, 0);
  assert.equal(run("audit inside --html inside/flags.json", config, "inside/flags.json").status, 2);
  assert.equal(read("inside/flags.json"), config);
});

test("every form of a result gives the file's digest", () => {
  const digest = createHash("sha256").update(KEY).digest("hex");
  write("statement.csv", "id\norders/1042\n");
  const reconcile = "reconcile --with statement.csv --on id=target";
  for (const command of ["verify", "audit", "show", "transactions", "refusals", reconcile]) {
    for (const form of ["", "--json"]) {
      const { stdout, stderr } = run(`${command} ops/trust-record.json ${form}`, KEY);
      assert.ok((form ? stdout + stderr : stdout).includes(digest), `${command} ${form}`);
    }
  }
  for (const command of ["audit", "show"]) {
    run(`${command} ops/trust-record.json --html ${command}.html`, KEY);
    assert.ok(read(`${command}.html`).includes(digest), command);
  }
});

test("a typed flag never drops the file's history", () => {
  const { shell } = scratch({ "audit.toml": 'key = "key.pem"\nhistory = "history"', "none.json": "[]" });
  const { status, stderr } = shell("counterfoil audit none.json --config audit.toml --save-state state");
  assert.deepEqual([status, /cannot be used with/.test(stderr)], [2, true]);
});
