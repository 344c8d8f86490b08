import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { buildTrustRecord, minimalBody, sealRecord } from "../signer/artifacts.mjs";
import { hashOf } from "../signer/canonical.mjs";
import { generateKey, keyMap } from "../signer/keys.mjs";
import { Source } from "../signer/source.mjs";
import { binary, codesOf, key, scratch } from "./support.mjs";

const source = new Source("verify");
const record = buildTrustRecord(source, [key], { target: "orders/7" });
const good = `${JSON.stringify(record)}\n`;
const bad = good.replace("orders/7", "orders/8");
const signed = (signals) => JSON.stringify(sealRecord(minimalBody(source, signals), [key]));

test("a folder is read in name order, without its keys or other files", () => {
  const { json, shell } = scratch({ "b/2.JSON": bad, "b/1.ndjson": good + good, "a.json": `[${good}]`, "c.txt": "-" });
  shell(`echo '${JSON.stringify(keyMap([key]))}' > keys.json`);
  const { status, printed } = json("verify . --key keys.json");
  assert.equal(status, 1);
  assert.deepEqual(
    printed.map((report) => [report.source, report.valid]),
    [
      [{ file: "./a.json", line: 1, index: 0 }, true],
      [{ file: "./b/1.ndjson", line: 1 }, true],
      [{ file: "./b/1.ndjson", line: 2 }, true],
      [{ file: "./b/2.JSON", line: 1 }, false],
    ],
  );
});

test("exit statuses", () => {
  const { shell } = scratch({ "good.json": good, "bad.json": bad, "empty/.keep": "", "day=1/a.json": good });
  for (const [line, status, text] of [
    ["good.json --key key.pem", 0, /^VALID/],
    ["- default=key.pem < good.json", 0, /^VALID/],
    ["day=1 --key default=key.pem", 0, /^VALID/],
    [
      `good.json --key key.pem --expect-kind trust_record --expect '/transaction/intent/target="orders/7"'`,
      0,
      /^VALID/,
    ],
    ["good.json bad.json --key key.pem", 1, /^INVALID {2}2 items: 1 valid, 1 invalid\n[^]*bad.json:1\n.*hash_mismatch/],
    ["good.json", 1, /^UNVERIFIABLE[^]*unknown_key/],
    ["empty --key key.pem", 1, /nothing_verified/],
    ["good.json --key key.pem --expect-kind refusal_record", 1, /expectation_mismatch/],
    ["good.json absent.json --key key.pem", 2, /cannot read absent.json/],
    ["good.json /proc/self/mem --key key.pem", 2, /^UNVERIFIABLE[^]*cannot read/],
    ["good.json --key good.json", 2, /cannot use the keys in good.json/],
    ["good.json --trust key.pem", 2, /not a trust file/],
    ["good.json --key key.pem --expect /a=text", 2, /needs its quotes/],
    ["good.json --key key.pem --hybrid-required-from soon", 2, /not a date/],
    ["default=key.pem", 2, /no evidence was named/],
  ]) {
    const run = shell(`counterfoil verify ${line}`);
    assert.equal(run.status, status, line);
    assert.match(run.stdout + run.stderr, text, line);
  }
});

test("an approver's key checks an approval, and never a record", () => {
  const approver = { approverId: "finance", key: generateKey("approvals") };
  const approved = JSON.stringify(buildTrustRecord(source, [key], { approver }));
  const { json, shell } = scratch({ "a.json": approved, "approver.pem": approver.key.pem });
  const [report] = json("verify a.json --deep --approver-key finance=approver.pem").printed;
  assert.deepEqual([report.approvers, report.findings.map(({ path }) => path)], [["finance"], ["/transaction/policy"]]);
  assert.deepEqual(codesOf(json("verify a.json --deep --approver-key finance=key.pem").printed[0]), [
    "signature_invalid",
  ]);
  assert.match(shell("counterfoil verify a.json --approver-key finance=key.pem").stdout, /unknown_key/);
});

test("a summary of many items counts what was left unchecked", () => {
  const approver = { approverId: "finance", key: generateKey("approvals") };
  const approved = `${JSON.stringify(buildTrustRecord(source, [key], { approver }))}\n`;
  const { stdout } = scratch({ "a.jsonl": approved.repeat(37) + good }).shell(
    "counterfoil verify a.jsonl --deep --key key.pem",
  );
  assert.match(stdout, /^VALID {2}38 items[^]*\nnot_checked in 37 items: the approver's signature was not checked/);
  assert.match(stdout, /does not prove:[^]*the facts the agent declared were true/);
});

test("a summary counts the findings of an item that it does not show", () => {
  const lacking = { ...record.executions[0], businessTransactionId: "another" };
  const body = { ...minimalBody(source, {}), executions: Array.from({ length: 25 }, () => lacking) };
  const { json, shell } = scratch({ "a.json": JSON.stringify(sealRecord(body, [key])) });
  const count = json("verify a.json --deep").printed[0].findings.filter(({ severity }) => severity !== "note").length;
  assert.match(shell("counterfoil verify a.json --deep --key key.pem").stdout, new RegExp(`and ${count - 20} more`));
});

test("each line of a pipe is answered before the next is sent", async () => {
  const child = spawn(binary, ["verify", "-", "--json", "--key", scratch().path("key.pem")]);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const line of [good, bad, good]) {
    child.stdin.write(line);
    assert.equal(JSON.parse((await answers.next()).value).valid, line === good);
  }
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [1, null]);
});

test("a person sees a pipe's failures as they come", async () => {
  const child = spawn(binary, ["verify", "-", "--key", scratch().path("key.pem")]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.write(good + bad);
  assert.match((await lines.next()).value, /^INVALID .* in -:2$/);
  child.stdin.end();
  let rest = "";
  for await (const line of lines) rest += `${line}\n`;
  assert.deepEqual(rest.match(/^INVALID.*/gm), ["INVALID  2 items: 1 valid, 1 invalid"]);
});

test("a closed pipe and a full disk end cleanly, and not in success", () => {
  const { shell } = scratch({ "many.jsonl": good.repeat(1000) });
  const closed = shell("counterfoil verify many.jsonl --key key.pem --json | head -c 1");
  assert.deepEqual([closed.status, closed.stderr], [2, ""]);
  for (const line of [
    "verify many.jsonl --key key.pem",
    "audit many.jsonl --key key.pem --json",
    "fingerprint key.pem",
  ]) {
    const full = shell(`counterfoil ${line} > /dev/full`);
    assert.equal(full.status, 2);
    assert.match(full.stderr, /^counterfoil: No space left.*\n$/);
  }
});

test("fingerprint and canonical", () => {
  const { shell } = scratch({ "a.json": JSON.stringify(record, null, 2), "twice.json": '{"a":1,"\\u0061":2}' });
  assert.equal(shell("counterfoil fingerprint - < key.pem").stdout, `${key.fingerprint}\n`);
  assert.equal(shell("counterfoil canonical a.json | sha256sum").stdout, `${hashOf(record)}  -\n`);
  const refused = shell("counterfoil canonical twice.json");
  assert.deepEqual([refused.status, refused.stdout], [1, ""]);
  assert.match(refused.stderr, /duplicate_key/);
  assert.match(shell("counterfoil completions bash").stdout, /--require-hybrid/);
});

const MEMORY_CAP = "ulimit -d 400000;";

test("each limit holds exactly, under a memory cap", () => {
  const ofSize = (size) => signed({ pad: "x".repeat(size - signed({ pad: "" }).length) });
  const nested = (depth) => signed({ deep: Array.from({ length: depth - 4 }).reduce((inner) => [inner], []) });
  const lines = [ofSize(16 << 20), ofSize((16 << 20) + 1), nested(256), nested(257), good];
  const { shell } = scratch({ "a.jsonl": lines.join("\n") });
  const outcomes = (line) =>
    shell(`${MEMORY_CAP} ${line} --key key.pem --json`)
      .stdout.trim()
      .split("\n")
      .map((report) => codesOf(JSON.parse(report)).join());
  assert.deepEqual(outcomes("counterfoil verify a.jsonl"), ["", "limit_exceeded", "", "limit_exceeded", ""]);
  assert.deepEqual(outcomes("counterfoil verify a.jsonl --max-depth 257 --max-record-bytes 16777217"), [
    "",
    "",
    "",
    "",
    "",
  ]);
  const endless = `(printf '{"a":"'; head -c 600000000 /dev/zero | tr '\\0' x; echo; tail -n 1 a.jsonl)`;
  assert.deepEqual(outcomes(`${endless} | counterfoil verify -`), ["limit_exceeded", ""]);
});

// Anything quadratic in these would run for hours, so finishing at all is the test.
test("extreme shapes below the limits finish, under a memory cap", () => {
  const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const entry = record.signatures[0];
  const files = {
    "wide.json": [signed(Object.fromEntries(range(400_000, (index) => [`é\n${index}`, index]))), "valid"],
    "escaped.json": [signed({ text: "\u0001".repeat(2_000_000) }), "valid"],
    "long-number.json": [signed({ amount: 7 }).replace(":7}", `:7.${"0".repeat(8_000_000)}}`), "valid"],
    "many-signatures.json": [JSON.stringify({ ...record, signatures: range(100_000, () => entry) }), "unverifiable"],
    "many-receipts.json": [JSON.stringify({ ...record, receipts: range(5000, () => record.receipts[0]) }), "valid"],
    "padded-receipts.json": [JSON.stringify({ ...record, receipts: range(3_000_000, () => 0) }), "unverifiable"],
    "padded-list.json": [JSON.stringify({ intents: range(3_000_000, () => 0) }), "unverifiable"],
    "failing-list.json": [
      JSON.stringify({ intents: range(40_000, () => ({ intentId: "i".repeat(300), intentHash: "" })) }),
      "invalid",
    ],
    "long-name.csv": [`type,route,occurred_at,${"n".repeat(60_000)}\n${"a,b,c,d\n".repeat(50_000)}`, "unverifiable"],
    "open-objects.jsonl": ['{"a":\n'.repeat(100_000), "unverifiable"],
    "open-quotes.csv": [`type,route,occurred_at\n${'x","y\n'.repeat(100_000)}`, "unverifiable"],
  };
  const { write, shell } = scratch();
  for (const [name, [content, verdict]] of Object.entries(files)) {
    write(name, content);
    const { stdout } = shell(`${MEMORY_CAP} counterfoil verify ${name} --deep --key key.pem`);
    assert.ok(stdout.startsWith(`${verdict.toUpperCase()} `), `${name}: ${stdout.slice(0, 300)}`);
  }
});

test("a file name in the evidence cannot choose the key", () => {
  const forger = generateKey("default");
  const forged = JSON.stringify(buildTrustRecord(source, [forger]));
  const { shell } = scratch({ "in/a.json": forged, "in/default=../key.pem": forger.pem, "in/.k": forger.pem });
  for (const line of [
    "verify . --key default=../key.pem",
    "verify a.json default=../key.pem",
    "verify a.json *k --key ../key.pem",
  ]) {
    const { status, stderr } = shell(`cd in; ln -sf nowhere default=.k; counterfoil ${line}`);
    assert.equal(status, 2, line);
    assert.match(stderr, /both a path and ID=FILE/);
  }
});
