import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { inCheckout } from "./support.mjs";

const examples = inCheckout("examples/node");
const run = (parameters, options) =>
  spawnSync(process.execPath, parameters, { cwd: examples, encoding: "utf8", ...options });

before(() => execFileSync("npm", ["install", "--no-audit", "--no-fund", "--ignore-scripts"], { cwd: examples }));

const page = readFileSync(inCheckout("docs/node.md"), "utf8");
const snippets = [...page.matchAll(/^```js\n(.*?)^```$/gms)].map(([, code]) => code);

test("the page has snippets, and only the three shell blocks that scripts/test-install runs", () => {
  assert.notEqual(snippets.length, 0);
  assert.deepEqual(page.match(/^```(?!js$)\w+$/gm), ["```sh", "```sh", "```sh"]);
});

snippets.forEach((code, index) => {
  test(`snippet ${index + 1} prints what its comments say`, () => {
    const type = code.includes("require(") ? "commonjs" : "module";
    // Started beside the installed package, which `require` looks for from there even after the move.
    const input = `process.chdir("../evidence");\n${code}`;
    const { stdout, stderr } = run([`--input-type=${type}`], { input });
    assert.equal(stderr, "");
    assert.equal(stdout, [...code.matchAll(/^console\.log.*; \/\/ (.*\n)/gm)].map(([, line]) => line).join(""));
  });
});

test("a Git URL, which installs the root of the checkout, gives the same package", () => {
  const [root, own] = ["package.json", "bindings-node/package.json"].map((file) =>
    readFileSync(inCheckout(file), "utf8"),
  );
  const described = ({ name, version, main, types, exports, files }) => [name, version, main, types, exports, files];
  const { files, ...rest } = JSON.parse(own);
  const moved = JSON.parse(root.replaceAll("bindings-node/", ""));
  assert.deepEqual(described(moved), described({ ...rest, files: [...files, "package.json"] }));
});

test("the endpoint's own tests pass", () => {
  // Without this variable, they are not taken for part of the present run.
  const { status, stdout } = run(["--test"], { env: { ...process.env, NODE_TEST_CONTEXT: undefined } });
  assert.equal(status, 0, stdout);
  assert.match(stdout, /pass 4/);
});

test("verify-refund.mjs passes a record and fails its tampered twin", () => {
  assert.deepEqual(run(["verify-refund.mjs"]).stdout.trim().split("\n"), [
    "trust-record.json: valid (refunded 1250.5)",
    "trust-record-tampered.json: invalid (hash_mismatch, signature_invalid)",
  ]);
});

test("audit-day.mjs passes the clean day and fails the damaged one", () => {
  const clean = run(["audit-day.mjs", "../evidence/day", "../evidence/trust.json"]);
  assert.equal(clean.status, 0, clean.stderr);
  assert.match(clean.stdout, /open: "sellers\/256", check_then_resolve/);
  const damaged = run(["audit-day.mjs", "../evidence/day-damaged", "../evidence/trust.json"]);
  assert.equal(damaged.status, 1);
  assert.match(damaged.stdout, /chain_gap at \["caller-audit-events.csv:\d+"/);
});
