// The commands, flags, output and stored files of release 39659cf.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, scratch } from "./support.mjs";

const { folder, shell, read } = scratch();
cpSync(join(checkout, "tests/released/39659cf"), folder, { recursive: true });

const exported = JSON.parse(read("printed/export-verify.json"));
const fingerprints = JSON.parse(read("stored/audit.json")).keys.map((key) => key.fingerprint);
const KEY = "--key evidence/keys.json";
const LIMITS = "--max-record-bytes 100000 --max-export-bytes 100000 --max-depth 64";
const SCOPE = `stored/export.json evidence/export-key.pem ${exported.application_id} ${exported.orchestration_id}`;
const SHARED_FLAGS = [
  "--trust evidence/trust.json --approver-key someone=evidence/default.pem --hybrid-required-from 2030-01-01",
  ...fingerprints.map((fingerprint) => `--fingerprint ${fingerprint}`),
  `--threads 2 ${LIMITS}`,
].join(" ");

/** Members that hold words for people or the version. Only their type is pinned. */
const MAY_CHANGE = ["message", "not_shown", "toolVersion"];

function run(line, expectedStatus = 0) {
  const { status, stdout, stderr } = shell(`counterfoil ${line}`);
  assert.equal(status, expectedStatus, `${line}\n${stdout}${stderr}`);
  return stdout;
}

const lines = (text) => text.trim().split(/\r?\n/);
const jsonLines = (text) => lines(text).map((line) => JSON.parse(line));

/** Every released member is still there with its value. Objects may gain members, and findings may be added. */
function assertKeeps(today, released, path = "") {
  if (typeof released !== "object" || released === null) return assert.equal(today, released, path);
  assert.ok(typeof today === "object" && today !== null, path);
  if (Array.isArray(released)) assert.equal(today.length, released.length, path);
  for (const [name, value] of Object.entries(released)) {
    const below = `${path}/${name}`;
    if (MAY_CHANGE.includes(name)) {
      assert.equal(typeof today[name], typeof value, below);
    } else if (name === "findings") {
      const isReleased = (finding) => value.some(({ code, path }) => code === finding.code && path === finding.path);
      assertKeeps(today.findings.filter(isReleased), value, below);
    } else {
      assertKeeps(today[name], value, below);
    }
  }
}

test("verify prints the released members", () => {
  const released = jsonLines(read("printed/verify.jsonl"));
  const files = released.map((report) => report.source.file).join(" ");
  assertKeeps(jsonLines(run(`verify ${files} ${KEY} --deep --json`)), released);
});

test("verify takes the released flags, and keeps its exit statuses", () => {
  const expect = `--expect-kind trust_record --expect /transaction/intent/target='"orders/1042"'`;
  run(`verify evidence/trust-record.json ${SHARED_FLAGS} ${expect}`);
  run("verify - --key default=evidence/default.pem < evidence/intent.json");
  run("verify evidence/intent.json default=evidence/default.pem");
  run(`verify evidence/trust-record-hybrid.json ${KEY} --require-hybrid --require-full-coverage`);
  run(`verify evidence/trust-record.json ${KEY} --require-hybrid`, 1);
  run(`verify evidence/absent.json ${KEY}`, 2);
});

test("an audit prints what the stored one holds, and saves the same heads", () => {
  const printed = run(`audit evidence/day ${KEY} --policies evidence/policies --save-heads new-heads.json --json`);
  const { heads, ...released } = JSON.parse(read("stored/audit.json"));
  assertKeeps(JSON.parse(printed), released);
  assertKeeps(JSON.parse(printed).heads.chains, heads.chains);
  assertKeeps(JSON.parse(read("new-heads.json")).chains, heads.chains);
});

test("stored heads pass the same day, and catch a missing chain", () => {
  const flags = `${KEY} --heads stored/heads.json --complete`;
  run(`audit evidence/day ${KEY} --heads stored/heads.json --accept-starts --allow-unsigned --html audit.html`);
  assert.match(read("audit.html"), /^<!doctype html>/i);
  const partial = JSON.parse(run(`audit evidence/day/policy-approvals.csv ${flags} --json`, 1));
  assert.ok(partial.findings.some(({ code }) => code === "head_mismatch"));
});

for (const command of ["audit", "refusals", "rejections", "intents"]) {
  test(`${command} takes the released flags for keys, rules and limits`, () => {
    run(`${command} evidence/refusal.json ${SHARED_FLAGS} --require-hybrid --require-full-coverage`);
  });
}

for (const [command, filter, count] of [
  ["refusals", "--policy shop-refund", 1],
  ["rejections", "--caller nobody", 0],
  ["intents", "--limit 1", 1],
]) {
  test(`${command} prints the released members and columns`, () => {
    const query = `${command} evidence/day ${KEY}`;
    assertKeeps(jsonLines(run(`${query} --json`)), jsonLines(read(`printed/${command}.jsonl`)));
    const released = lines(read(`printed/${command}.csv`));
    const releasedColumns = (line, index) => line.slice(0, released[index].length);
    assert.deepEqual(lines(run(`${query} --csv`)).map(releasedColumns), released);
    run(`${query} --limit 5`);
    const filtered = run(`${query} ${filter} --since 2026-11-24 --until 2026-11-25 --json`);
    assert.equal(filtered.split("\n").filter(Boolean).length, count);
  });
}

test("the stored export verifies, and is reviewed", () => {
  const root = `${exported.through_revision}:${exported.chain_root}`;
  const flags = `--fingerprint ${exported.key_id} --earlier-root ${root} ${LIMITS}`;
  assertKeeps(JSON.parse(run(`export verify ${SCOPE} ${flags}`)), exported);
  const review = run(`export review ${SCOPE} ${flags} --json --payloads --html review.html`);
  assertKeeps(JSON.parse(review), JSON.parse(read("printed/export-review.json")));
  assert.match(read("review.html"), /^<!doctype html>/i);
});

test("the stored bundle verifies, and a new one has the same files", () => {
  const digest = "sha256:d5df161779de0f3c33e4cb088c15b5069bb463119db13af58826804ee4203285";
  run(`bundle verify stored/bundle --manifest-digest ${digest} --fingerprint ${exported.key_id}`);
  run("bundle create new-bundle --key evidence/export-key.pem");
  const manifest = JSON.parse(read("new-bundle/manifest.json"));
  const released = JSON.parse(read("stored/bundle/manifest.json"));
  for (const name of Object.keys(released)) assert.ok(name in manifest, name);
  for (const name of Object.keys(released.files)) assert.ok(name in manifest.files, name);
});

test("the small commands", () => {
  assert.equal(run("fingerprint evidence/default.pem").trim(), fingerprints[0]);
  assert.equal(run(`canonical - ${LIMITS} <<< '{"b": 1.0, "a": []}'`), '{"a":[],"b":1}');
  for (const name of ["bash", "elvish", "fish", "powershell", "zsh"]) assert.match(run(`completions ${name}`), /audit/);
  for (const flag of ["-V", "--version"]) assert.match(run(flag), /^counterfoil \d+\.\d+\.\d+/);
  for (const flag of ["-h", "--help", "help"]) assert.match(run(flag), /verify/);
});
