// After a key leaks, what is known to have existed before stands, and nothing else that the key signed does.
import assert from "node:assert/strict";
import { appendFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { generateKey, trustEntry } from "../signer/keys.mjs";
import { later } from "../signer/source.mjs";
import { auditor, errorsOf } from "./auditor.mjs";
import { authorityIn, ISSUING, privateKey, STAMPING } from "./authority.mjs";
import { codesOf, key } from "./support.mjs";

// Stamps and periods have today's time, so the evidence lies around it.
const start = new Date().toISOString();
const day = (count) => later(start, count * 86_400_000);
const history = (seed, days, keyAt = () => key) =>
  buildHistory(
    seed,
    keyAt,
    days.map((count) => ({ at: day(count) })),
  );
const genuine = history("genuine", [-9, -8, -7, -3, -2]);
const early = exportPeriod(genuine, "0", day(-5));
const forgedAt = (count) => history(`forged ${count}`, [count]).filter(({ trail }) => trail === "trust-records");
const total = (counts) => counts.valid + counts.invalid + counts.unverifiable;

function responder() {
  const folder = auditor();
  /** Gives the flag for a trust file with these entries. */
  const trust = (...keys) => {
    folder.write("trust.json", JSON.stringify({ allowLegacyV2: true, allowLegacyOnly: true, keys }));
    return "--trust trust.json";
  };
  const entry = (members, of = key) => trustEntry(of, { validFrom: "2020-01-01", ...members });
  const leakedOn = (count) => trust(entry({ compromised: true, compromisedFrom: day(count) }));
  let authority;
  const stamp = (file) => {
    if (!authority) {
      authority = authorityIn(folder.folder);
      authority.certify("root", { key: privateKey("P-256"), extensions: ISSUING });
      authority.certify("signer", { key: privateKey("P-256"), issuer: "root", extensions: STAMPING });
    }
    const request = authority.openssl(`ts -query -sha256 -cert -data ${file}`);
    folder.write(`${file}.tsq`, request);
    folder.write(`${file}.tsr`, authority.answer(request, { signer: "signer" }));
    return "--timestamp-root root.pem";
  };
  const packed = (rows) => {
    const name = folder.save(rows);
    folder.shell(`tar czf ${name}.tar.gz ${name}`);
    return `${name}.tar.gz`;
  };
  return { ...folder, trust, entry, leakedOn, stamp, packed };
}

test("a state vouches for what it saw, and for no forgery however it is dated", () => {
  const { next, alone, leakedOn, json, save } = responder();
  const seen = next(early).counts.valid;
  const flags = `${leakedOn(-5)} --witness 1.state`;
  const kept = alone(early, flags);
  assert.ok(kept.valid);
  assert.deepEqual(kept.leak, { witnessed: seen, unwitnessedBefore: 0, signedAfter: 0 });
  assert.match(kept.findings.find(({ code }) => code === "witnessed").message, /rests on your word/);
  assert.deepEqual(kept.options.witnesses.length, 1);

  const all = [...early, ...exportPeriod([...forgedAt(-8), ...forgedAt(-4), ...forgedAt(-1)])];
  const report = alone(all, flags);
  assert.deepEqual(report.leak, { witnessed: seen, unwitnessedBefore: 1, signedAfter: 2 });
  assert.deepEqual(
    errorsOf(report).map(({ code }) => code),
    Array(3).fill("key_compromised"),
  );
  const verdicts = json(`verify ${save(all)} ${flags}`).printed.map(({ valid }) => valid);
  assert.deepEqual([verdicts.filter(Boolean).length, verdicts.length], [seen, seen + 3]);

  const rows = json(`transactions ${save(all)} ${flags}`).printed;
  const standing = rows.filter(({ verdict }) => verdict === "valid");
  assert.deepEqual([standing.length, standing.every(({ parameters }) => parameters)], [3, true]);
  assert.ok(rows.every(({ verdict, parameters }) => verdict === "valid" || !parameters));
});

test("a witness that cannot be from before the leak, or can vouch for nothing, is refused", () => {
  const { next, alone, leakedOn, trust, entry, json, save, shell } = responder();
  next(exportPeriod(genuine));
  alone(early, "--save-heads heads.json");
  const refusal = (flags) => {
    const { status, stderr } = json(`audit ${save(early)} ${flags}`);
    assert.equal(status, 2);
    return stderr;
  };
  assert.match(refusal(`${leakedOn(-5)} --witness 1.state`), /was not saved before the leak/);
  assert.match(refusal(`${leakedOn(1)} --witness heads.json`), /cannot be a witness/);
  assert.match(refusal(`${leakedOn(1)} --witness 1.state --state 1.state --save-state 1.state`), /replace a witness/);
  alone(early, "--history history");
  shell("counterfoil history export history exported.state");
  assert.match(refusal(`${leakedOn(-5)} --witness exported.state`), /was not saved before the leak/);
  assert.match(refusal(`${trust(entry({ compromised: true }))} --witness 1.state`), /compromisedFrom/);
});

test("the stricter of two entries wins, and a witness does not widen a key's window", () => {
  const { next, alone, trust, entry } = responder();
  next(early);
  const leaked = entry({ compromisedFrom: day(-5), validFrom: day(-7.5) });
  assert.ok(codesOf(alone(early, `${trust(leaked)} --witness 1.state`)).includes("key_outside_window"));
  const both = trust(entry({ compromisedFrom: day(1) }), entry({ compromised: true, keyId: "alias" }));
  assert.equal(alone(early, `${both} --history history`).counts.valid, 0);
});

test("a witness counts only for the leaks that came after it", () => {
  const second = generateKey("second");
  const { alone, trust, entry } = responder();
  const rows = exportPeriod(history("rotated", [-9, -6], (time) => (time < day(-7) ? key : second)));
  const before = alone(rows, `${trust(entry({}), entry({}, second))} --save-state both.state`);
  const leaks = trust(entry({ compromisedFrom: day(-8) }), entry({ compromisedFrom: day(-2) }, second));
  const { leak, signers } = alone(rows, `${leaks} --witness both.state`);
  assert.deepEqual([leak.witnessed + leak.unwitnessedBefore, leak.signedAfter], [before.counts.valid, 0]);
  assert.deepEqual(
    signers.map(({ keyId }) => keyId),
    ["second"],
  );
});

test("a history vouches for the periods that were audited before the leak", () => {
  const { night, trust, entry, shell, save, path } = responder();
  const seen = night(early).counts.valid;
  const leak = later(JSON.parse(shell("counterfoil history list history --json").stdout).auditedAt, 1);
  const all = [...exportPeriod(genuine), ...exportPeriod(forgedAt(-1))];
  night(all);
  const flags = trust(entry({ compromisedFrom: leak }));
  const report = night(all, `${flags} --complete`);
  assert.deepEqual([report.leak.witnessed, report.counts.valid], [seen, seen]);
  assert.equal(report.leak.unwitnessedBefore, total(report.counts) - seen);
  assert.ok(!report.findings.some(({ code }) => ["evidence_removed", "head_mismatch"].includes(code)));

  const sample = shell(`counterfoil sample ${save(early)} ${flags} --history history --size 1 --seed s --out drawn`);
  assert.ok(sample.status < 2, sample.stderr);
  assert.ok(readdirSync(path("drawn")).length > 1);
});

test("what fails for its key is not also called removed, until it is", () => {
  const second = generateKey("second");
  const { night, alone, trust, entry, accept } = responder();
  const rows = exportPeriod(history("rotated", [-9, -8, -6], (time) => (time < day(-7) ? key : second)));
  night(rows, `${trust(entry({}), entry({}, second))} --save-heads heads.json`);
  const flags = `${trust(entry({ compromised: true }), entry({}, second))} --complete`;
  const report = night(rows, flags);
  assert.deepEqual(codesOf(report), ["key_compromised"]);
  assert.ok(!alone(rows, `${flags} --heads heads.json`).findings.some(({ message }) => /vanished/.test(message)));
  const accepted = accept(report.faults);
  assert.ok(night(rows, `${flags} ${accepted}`).valid);
  const fewer = rows.filter((row) => row !== rows.find(({ trail }) => trail === "trust-records"));
  assert.ok(codesOf(night(fewer, `${flags} ${accepted}`)).includes("evidence_removed"));
});

test("a stamp vouches for the items in its archive, and in an audit for their copies", () => {
  const { packed, stamp, leakedOn, run, save, json, alone } = responder();
  const archive = packed(early);
  const roots = stamp(archive);
  const seen = alone(early).counts.valid;
  const database = save(exportPeriod(genuine));
  for (const paths of [`${database} ${archive}`, `${archive}* ${database}`]) {
    const report = run(`${paths} ${leakedOn(1)} ${roots}`);
    assert.deepEqual([report.leak.witnessed, report.counts.valid, report.copies], [seen, seen, seen]);
    assert.equal(report.leak.unwitnessedBefore, report.counts.invalid);
    assert.ok(!report.skipped.includes(`${archive}.tsr`));
  }
  assert.equal(json(`verify ${archive} ${leakedOn(1)} ${roots}`).status, 0);
  // With no accuracy stated, it shows only that the file existed a minute after its time.
  assert.equal(run(`${archive} ${leakedOn(0.0005)} ${roots}`).counts.valid, 0);
  const withoutRoot = run(`${archive}* ${leakedOn(1)}`);
  assert.deepEqual([withoutRoot.counts.valid, withoutRoot.skipped], [0, [`${archive}.tsq`, `${archive}.tsr`]]);
});

test("a stamp is listed and checked whether or not a key leaked", () => {
  const { packed, stamp, run, path, accept, shell } = responder();
  const archive = packed(early);
  const roots = stamp(archive);
  const report = run(`${archive} ${roots}`);
  assert.deepEqual([report.valid, report.leak, report.inputs[0].timestamp.authority], [true, undefined, "CN=signer"]);
  assert.match(shell(`counterfoil audit ${archive} ${roots} --key key.pem`).stdout, /existed by .* CN=signer/);

  appendFileSync(path(archive), Buffer.alloc(512));
  const changed = run(`${archive} ${roots}`);
  const faults = changed.faults.filter(({ code }) => code === "timestamp_invalid");
  assert.deepEqual([faults.length, changed.inputs[0].timestamp.valid], [1, false]);
  const accepted = accept(changed.faults);
  appendFileSync(path(archive), Buffer.alloc(512));
  assert.ok(codesOf(run(`${archive} ${roots} ${accepted}`)).includes("timestamp_invalid"));
});

test("a stamped file fails when its evidence has been replaced by something that would be skipped", () => {
  const { save, stamp, run, write, shell } = responder();
  const folder = save(early);
  shell(`mv ${folder}/approvals.jsonl ${folder}/export`);
  write(`${folder}/notes`, "Not evidence");
  const roots = (stamp(`${folder}/notes`), stamp(`${folder}/export`));
  assert.ok(run(`${folder} ${roots}`).valid);
  write(`${folder}/export`, "Nothing");
  assert.ok(codesOf(run(`${folder} ${roots}`)).includes("timestamp_invalid"));
  assert.ok(run(`${folder} ${roots} --exclude export`).valid);
});

test("a mark of compromise that would be ignored is refused", () => {
  const { write, json, save, entry } = responder();
  write("approvers.json", JSON.stringify({ approverId: "a", keyId: "k", publicKeyPem: key.pem, compromised: true }));
  write("trust.json", JSON.stringify({ revoked: ["default"], keys: [entry({})] }));
  for (const flag of ["--approver-key approvers.json", "--trust trust.json"]) {
    assert.match(json(`verify ${save(early)} ${flag}`).stderr, /would be ignored here/);
  }
});

test("accepting what has no witness does not make it reconcile", () => {
  const { next, alone, leakedOn, accept, write, json, save } = responder();
  next(early);
  const [rows, flags] = [exportPeriod(genuine), `${leakedOn(-5)} --witness 1.state`];
  const accepted = accept(alone(rows, flags).faults);
  const records = rows.filter(({ trail }) => trail === "trust-records");
  write("paid.csv", ["id", ...records.map(({ item }) => item.businessTransactionId)].join("\n"));
  const line = `reconcile ${save(rows)} ${flags} ${accepted} --with paid.csv --on id=businessTransactionId`;
  const [{ reconciled, matched, differing }] = json(line).printed;
  assert.deepEqual([reconciled, matched, differing.length], [false, 3, 2]);
});
