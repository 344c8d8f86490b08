import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as signer from "../signer/artifacts.mjs";
import { hashOf, sha256 } from "../signer/canonical.mjs";
import { jsonLines } from "../signer/output.mjs";
import { Source } from "../signer/source.mjs";
import { checkout, codesOf, key, scratch } from "./support.mjs";

const source = new Source("audit");
const events = (callerId, count) =>
  Array.from({ length: count }, () => signer.callerEvent(source, "authenticated", { callerId }));
const [busy, quiet] = [signer.chainEvents(events("busy", 9), key), signer.chainEvents(events("quiet", 3), key)];
const approvals = [];
for (let count = 0; count < 4; count++)
  approvals.push(signer.buildApproval(source, key, signer.POLICIES.refund, approvals.at(-1)));
const log = signer.approvalLog(approvals);
const anchored = (approval) => signer.buildTrustRecord(source, [key], { approval });
const quarters = [
  [...busy.slice(0, 3), ...quiet.slice(0, 2), ...log.slice(0, 2)],
  [...busy.slice(3, 6), log[2], anchored(approvals[1])],
  [...busy.slice(6), quiet[2], log[3], anchored(approvals[3])],
];

function auditor() {
  const folder = scratch();
  const audit = (items, flags = "") => {
    folder.write("items.jsonl", jsonLines(items));
    const { status, printed } = folder.json(`audit items.jsonl ${flags}`);
    assert.equal(status, printed[0].valid ? 0 : 1);
    return printed[0];
  };
  return { ...folder, audit };
}

test("three quarters in a row, each starting after the last one's heads", () => {
  const { audit, read } = auditor();
  const first = audit(quarters[0], "--save-heads heads.json");
  assert.deepEqual([first.valid, codesOf(first, "note")], [true, ["no_saved_heads"]]);
  assert.deepEqual(codesOf(audit(quarters[1])), ["chain_start_missing", "policy_not_approved"]);
  assert.deepEqual(codesOf(audit(quarters[2], "--heads heads.json")), ["chain_start_missing", "head_mismatch"]);

  const second = audit(quarters[1], "--heads heads.json --save-heads heads.json");
  assert.deepEqual([second.valid, second.chainsCarriedForward, codesOf(second, "note")], [true, 1, ["not_checked"]]);
  const third = audit(quarters[2].toReversed(), "--heads heads.json --save-heads heads.json");
  assert.equal(third.options.headsSha256.length, 64);
  assert.deepEqual(JSON.parse(read("heads.json")), {
    format: "counterfoil-heads/1",
    chains: [
      { kind: "caller", name: "busy", position: 9, hash: busy[8].chainHash },
      { kind: "caller", name: "quiet", position: 3, hash: quiet[2].chainHash },
      {
        kind: "policy",
        name: approvals[0].policyName,
        version: approvals[0].policyVersion,
        position: 4,
        hash: hashOf(approvals[3]),
      },
      { kind: "approval_log", name: "", position: 4, hash: log[3].entryHash },
    ],
  });
  const chained = [...busy, ...quiet, ...log];
  assert.deepEqual(audit(chained, "--heads heads.json --complete").heads, third.heads);
});

test("saved heads catch what signatures cannot", () => {
  const { audit } = auditor();
  const all = [...busy.slice(0, 6), ...quiet, ...approvals];
  audit(all, "--save-heads heads.json");
  const rewritten = signer.chainEvents(events("busy", 7), key);
  for (const [items, flags, codes] of [
    [[...all, ...busy], "--complete", []],
    [busy.slice(0, 5), "", ["head_mismatch"]],
    [approvals.slice(0, 3), "", ["head_mismatch"]],
    [rewritten, "", ["head_mismatch"]],
    [rewritten.slice(6), "--accept-starts", ["head_mismatch"]],
    [busy.slice(7), "--accept-starts", ["head_mismatch"]],
    [busy.slice(4), "", ["chain_start_missing"]],
    [busy.slice(4), "--accept-starts", []],
    [[...busy.slice(4), ...quiet, ...approvals], "--accept-starts --complete", ["chain_start_missing"]],
    [
      [...approvals, anchored({ ...approvals[3], policyChangeApprovalRecordId: "removed" })],
      "--accept-starts",
      ["policy_not_approved"],
    ],
    [
      [signer.logLine(approvals[0], { seq: 1e19, entryHash: log[0].entryHash })],
      "--accept-starts",
      ["malformed_record", "nothing_verified"],
    ],
    [quiet, "", []],
    [quiet, "--complete", ["head_mismatch"]],
    [[...busy.slice(6), ...quiet, ...approvals], "--complete", ["chain_start_missing"]],
  ]) {
    assert.deepEqual(codesOf(audit(items, `--heads heads.json ${flags}`)), codes, `${items.length} items ${flags}`);
  }
});

test("heads are written whole, and only after a passing audit", () => {
  const { audit, shell, read, write, folder, path } = auditor();
  assert.equal(audit(busy.slice(1), "--save-heads heads.json").heads, null);
  assert.ok(!existsSync(path("heads.json")));
  audit(busy, "--save-heads heads.json");
  const saved = read("heads.json");
  assert.equal(statSync(path("heads.json")).mode, statSync(path("items.jsonl")).mode);
  for (const flag of ["--save-heads", "--html"]) {
    const full = shell(`trap '' XFSZ; ulimit -f 0; counterfoil audit items.jsonl --key key.pem ${flag} heads.json`);
    assert.deepEqual([full.status, read("heads.json")], [2, saved]);
    for (const input of ["items.jsonl", "key.pem"]) {
      assert.match(shell(`counterfoil audit items.jsonl --key key.pem ${flag} ${input}`).stderr, /not be overwritten/);
    }
  }
  assert.equal(shell("counterfoil audit items.jsonl --key key.pem --heads heads.json --html heads.json").status, 2);
  assert.deepEqual(readdirSync(folder).sort(), ["heads.json", "items.jsonl", "key.pem"]);
  assert.equal(shell("counterfoil audit . --key key.pem --heads heads.json --save-heads heads.json").status, 0);
  for (const damaged of [saved.replace("/1", "/2"), saved.slice(0, -9), saved.replace('":9', '":0'), "{}"]) {
    write("heads.json", damaged);
    assert.equal(shell("counterfoil audit items.jsonl --key key.pem --heads heads.json").status, 2, damaged);
  }
});

test("approvals: forks, ties in time, and those from before links existed", () => {
  const { audit } = auditor();
  const next = (previous, members) =>
    signer.sealApproval({ ...signer.buildApproval(source, key, signer.POLICIES.refund, previous), ...members }, key);
  assert.deepEqual(codesOf(audit([...approvals, next(approvals[1])])), ["chain_fork"]);
  assert.deepEqual(codesOf(audit([...approvals, next()])), ["chain_broken"]);
  const tied = [approvals[0]];
  for (const id of "cba")
    tied.push(next(tied.at(-1), { approvedAt: approvals[0].approvedAt, policyChangeApprovalRecordId: id }));
  assert.equal(audit(tied).heads.chains[0].hash, hashOf(tied[3]));
  const old = ["2026-08-01T00:00:00.000Z", "2026-08-02T00:00:00.000Z"].map((approvedAt) =>
    next(undefined, { approvedAt }),
  );
  assert.deepEqual(codesOf(audit([...old, next(old[1])])), []);
  assert.deepEqual(codesOf(audit([...old, next(old[0])])), ["chain_broken"]);
  audit(old, "--save-heads heads.json");
  assert.deepEqual(codesOf(audit(old.slice(1), "--heads heads.json")), ["head_mismatch"]);
});

test("copies count once, and the furthest status is believed in any order", () => {
  const { audit } = auditor();
  const { records, intents } = signer.buildDay(source, key, [{}]);
  const items = [...records, ...intents, { ...intents[0], status: { state: "PREPARED" } }, intents[0].intent];
  for (const report of [audit(items), audit(items.toReversed())]) {
    assert.deepEqual([report.valid, report.counts.valid, report.copies, report.openIntents], [true, 2, 2, []]);
  }
  const [bare] = audit([intents[0].intent]).openIntents;
  assert.deepEqual([bare.state, bare.nextStep], [null, "check_then_resolve"]);
  const misdirected = { ...intents[0], status: { ...intents[0].status, trustRecordId: "another" } };
  assert.deepEqual(codesOf(audit([...records, misdirected])), ["intent_mismatch"]);
});

test("the result names its inputs, keys and options", () => {
  const utf16 = Buffer.from(`\ufeff${jsonLines(quiet)}`, "utf16le");
  const { json } = scratch({ "in/a.jsonl": utf16, "in/b.csv": "", "in/notes.txt": "" });
  const [report] = json("audit in --accept-starts").printed;
  assert.deepEqual(report.inputs, [
    { file: "in/a.jsonl", sha256: sha256(utf16), bytes: utf16.length, items: 3 },
    { file: "in/b.csv", sha256: sha256(""), bytes: 0, items: 0 },
  ]);
  assert.deepEqual([report.skipped, codesOf(report, "warning")], [["in/notes.txt"], ["empty_input"]]);
  assert.deepEqual([report.keys[0].fingerprint, report.options.acceptStarts], [key.fingerprint, true]);
  assert.deepEqual(report.signedTimes, { first: quiet[0].event.occurredAt, last: quiet[2].event.occurredAt });
});

test("the damaged sample day has each listed fault, and no other", () => {
  const { json } = scratch();
  const evidence = join(checkout, "examples/evidence");
  const [report] = json(
    `audit ${evidence}/day-damaged --key ${evidence}/keys.json --policies ${evidence}/policies`,
  ).printed;
  const errors = report.findings.filter(({ severity }) => severity === "error").map(({ code }) => code);
  const listed =
    "chain_fork chain_gap hash_mismatch intent_mismatch nonce_reused signature_invalid trust_record_missing";
  assert.equal(errors.sort().join(" "), listed);
});

test("a completed execution shows a Trust Record that was removed", () => {
  const { audit } = auditor();
  const { records, intents, executionEvents } = signer.buildDay(source, key, [{}, {}]);
  const rest = [records[0], intents[0], ...executionEvents];
  const denied = { ...intents[1], status: { state: "RESOLVED", resolution: "NOT_EXECUTED", resolutionNote: "no" } };
  assert.deepEqual(codesOf(audit([...rest, records[1]]), "warning"), []);
  assert.deepEqual(codesOf(audit(rest), "warning"), ["trust_record_missing"]);
  assert.deepEqual(codesOf(audit([...rest, denied])), ["status_contradicted"]);
});
