// A history's folder: what it keeps, what it costs, and what damage, a crash or a second run does to it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as signer from "../signer/artifacts.mjs";
import { sha256 } from "../signer/canonical.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { later, Source } from "../signer/source.mjs";
import { auditor, idsOf, standings } from "./auditor.mjs";
import { erase, rowOf } from "./damage.mjs";
import { binary, key } from "./support.mjs";

const hour = (count) => later("2026-11-24T00:00:00.000Z", count * 3_600_000);
const history = (changes = {}) =>
  buildHistory(
    "history",
    () => key,
    Array.from({ length: 40 }, (_, step) => ({ at: hour(step), ...changes[step] })),
  );
const honest = history();
const hours = (rows, from, to) => exportPeriod(rows, hour(from), hour(to));
const AUDIT = "counterfoil audit --key key.pem --history history";

function historian() {
  const tools = auditor();
  const list = () => {
    const { status, stdout, stderr } = tools.shell("counterfoil history list history --json");
    assert.equal(status, 0, stderr);
    return stdout.split("\n").filter(Boolean).map(JSON.parse);
  };
  const files = () =>
    Object.fromEntries(
      readdirSync(tools.path("history")).map((name) => [name, readFileSync(tools.path(`history/${name}`))]),
    );
  const start = (folder) =>
    spawn(binary, ["audit", folder, "--key", "key.pem", "--history", "history"], {
      cwd: tools.folder,
      stdio: "ignore",
    });
  return { ...tools, list, files, start };
}

test("files are merged and never changed, and the first period is still known after forty", () => {
  const { nonce } = rowOf(honest, 0, "trust-records").item.authorization.payload;
  const rows = history({ 39: { payload: { nonce } } });
  const { night, files, list, shell } = historian();
  let before = {};
  for (let step = 0; step < 39; step++) {
    assert.deepEqual(night(hours(rows, step, step + 1)).faults, []);
    const now = files();
    for (const name of Object.keys(before).filter((name) => name in now && name !== "manifest"))
      assert.deepEqual(now[name], before[name]);
    before = now;
  }
  assert.ok(Object.keys(before).length <= 2 + 7 + 4, Object.keys(before).join());
  assert.deepEqual(standings(night(hours(rows, 39, 40)).faults), ["new error nonce_reused"]);
  const whole = night(exportPeriod(rows), "--complete");
  assert.deepEqual([standings(whole.faults), whole.seenBefore], [["known error nonce_reused"], rows.length]);

  for (let undone = 0; undone < 7; undone++) assert.equal(shell("counterfoil history undo history").status, 0);
  assert.equal(list().length, 34);
  const refused = shell("counterfoil history undo history");
  assert.deepEqual([refused.status, list().length], [2, 34]);
  assert.match(refused.stderr, /period 34 is merged/);
  assert.deepEqual(night(hours(rows, 34, 39)).faults, []);
});

test("list gives each period, and undo leaves the files as they were", () => {
  const { night, list, files, shell, path } = historian();
  const began = Date.now();
  night(hours(honest, 0, 3));
  const before = files();
  const bad = night(hours(erase(honest, 4, "caller-events"), 3, 6));
  const [first, second] = list();
  assert.deepEqual([first.period, first.verdict, second.period, second.verdict], [1, "valid", 2, "invalid"]);
  for (const member of ["counts", "transactionTimes", "inputs"]) assert.deepEqual(second[member], bad[member]);
  assert.ok(began <= Date.parse(second.auditedAt) && Date.parse(second.auditedAt) <= Date.now());
  assert.equal(second.inputs[0].sha256, sha256(readFileSync(path(second.inputs[0].file.replace("\\", "/")))));
  assert.match(shell("counterfoil history list history").stdout, /Period 1 {2}VALID[^]*Period 2 {2}INVALID/);
  assert.match(shell("counterfoil history undo history").stdout, /Period 2 was taken back/);
  assert.deepEqual(files(), before);
});

test("a state starts an empty history, and an exported one goes on from it", () => {
  const rows = erase(honest, 1, "caller-events");
  const { next, night, alone, shell, save, list } = historian();
  const { faults } = next(hours(rows, 0, 3));
  assert.deepEqual(idsOf(night(hours(rows, 3, 6), "--state 1.state").faults), idsOf(faults));
  assert.deepEqual(
    list().map(({ period }) => period),
    [2],
  );
  const again = shell(`${AUDIT} ${save(hours(rows, 6, 9))} --state 1.state`);
  assert.deepEqual([again.status, again.stdout], [2, ""]);

  assert.equal(shell("counterfoil history export history exported").status, 0);
  const continued = alone(hours(rows, 5, 9), "--state exported");
  assert.deepEqual([standings(continued.faults), continued.seenBefore > 1], [["known error chain_gap"], true]);
  night(hours(rows, 6, 9));
  assert.equal(shell("counterfoil history export history exported").status, 0, "it holds all that the last one held");
  shell("counterfoil history undo history");
  for (const target of ["exported", "key.pem", "history/manifest", "history/new"])
    assert.equal(shell(`counterfoil history export history ${target}`).status, 2, target);
});

test("other commands only read a history, and its files are never evidence or an output", () => {
  const { night, files, json, shell, save, run } = historian();
  assert.equal(json(`transactions ${save(hours(honest, 0, 3))} --history history`).status, 2);
  night(hours(honest, 0, 3));
  const before = files();
  const { printed } = json(`transactions ${save(hours(honest, 2, 5))} --history history`);
  assert.deepEqual(
    printed.map(({ seenBefore }) => seenBefore),
    [true, false, false],
  );
  for (const name of Object.keys(before).filter((name) => name !== "lock"))
    assert.equal(shell(`counterfoil audit export-1 --key key.pem --html history/${name}`).status, 2, name);
  assert.deepEqual(files(), before);
  run("export-1 --history export-1/kept");
  assert.ok(run("export-1 --history export-1/kept").valid);
});

test("the loss of any file, a changed byte or a cut is refused, and never read as a new item", () => {
  const { night, files, save, shell, path } = historian();
  for (let step = 0; step < 10; step++) night(hours(honest, step, step + 1));
  const [sound, whole] = [files(), save(hours(honest, 0, 10))];
  const names = Object.keys(sound).filter((name) => name !== "lock");
  for (const name of names) {
    const bytes = sound[name];
    const flipped = (at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
    const sameSize = names.find((other) => other !== name && sound[other].length === bytes.length);
    const damages = [null, bytes.subarray(0, -1), flipped(bytes.length >> 1), flipped(bytes.length - 1)];
    for (const damaged of sameSize ? [...damages, sound[sameSize]] : damages) {
      if (damaged) writeFileSync(path(`history/${name}`), damaged);
      else rmSync(path(`history/${name}`));
      for (const line of [`${AUDIT} ${whole} --complete`, "counterfoil history export history exported"]) {
        const { status, stdout, stderr } = shell(line);
        assert.deepEqual([status, stdout], [2, ""], `${name}: ${line}`);
        assert.ok(stderr.includes(name), stderr);
      }
      writeFileSync(path(`history/${name}`), bytes);
    }
  }
  assert.deepEqual(files(), sound);
});

test("an audit that is killed at any moment leaves the history whole", async () => {
  const { night, save, list, start, path, files, shell } = historian();
  // The eighth and ninth periods bring a merge.
  for (let step = 0; step < 8; step++) night(hours(honest, step, step + 1));
  cpSync(path("history"), path("before"), { recursive: true });
  const [tonight, whole] = [save(hours(honest, 8, 12)), hours(honest, 0, 12)];
  const began = performance.now();
  await once(start(tonight), "exit");
  const [lasts, random, periods] = [performance.now() - began, new Source("kill"), new Set()];
  // Later and later, until some runs finish.
  for (let attempt = 0; attempt < 30 || !periods.has(9); attempt++) {
    rmSync(path("history"), { recursive: true });
    cpSync(path("before"), path("history"), { recursive: true });
    const audit = start(tonight);
    const exited = once(audit, "exit");
    await sleep((lasts * random.integer(0, 100) * attempt) / 1500);
    audit.kill("SIGKILL");
    await exited;
    const kept = list().length;
    periods.add(kept);
    const report = night(whole, "--complete");
    assert.deepEqual([report.faults, report.seenBefore], [[], hours(honest, 0, kept === 9 ? 12 : 8).length]);
    assert.deepEqual(
      Object.keys(files()).filter((name) => !/^(manifest|lock|.*\.segment)$/.test(name)),
      [],
    );
  }
  assert.deepEqual([...periods].sort(), [8, 9]);
  assert.equal(shell("counterfoil history export history exported").status, 0);
});

test("audits that run at once take turns, and each adds its period", async () => {
  const { save, start, list, night } = historian();
  const rows = honest.filter(({ trail }) => trail !== "caller-events");
  const runs = [0, 2, 4, 6].map((from) => save(hours(rows, from, from + 2))).map(start);
  const statuses = await Promise.all(runs.map(async (run) => (await once(run, "exit"))[0]));
  assert.deepEqual([statuses, list().length], [[0, 0, 0, 0], 4]);
  const whole = night(hours(rows, 0, 8), "--complete");
  assert.deepEqual([whole.faults, whole.seenBefore], [[], whole.counts.valid]);
});

test("an older manifest beside newer periods is refused, and none of them is lost", () => {
  const { night, files, save, shell } = historian();
  night(hours(honest, 0, 3));
  shell("cp history/manifest backup");
  night(hours(honest, 3, 6));
  shell("cp backup history/manifest");
  const before = files();
  const { status, stderr } = shell(`${AUDIT} ${save(hours(honest, 6, 9))}`);
  assert.deepEqual([status, files()], [2, before]);
  assert.match(stderr, /manifest is older/);
});

/** Runs tonight's audit in a line of bash that makes it fail, and finds the history as it was. */
function assertNothingIsAdded(lineAround, cause) {
  const { night, files, save, shell } = historian();
  night(hours(honest, 0, 3));
  const before = files();
  const { status, stderr } = shell(lineAround(`${AUDIT} ${save(hours(honest, 3, 30))}`));
  assert.deepEqual([status, files()], [2, before]);
  assert.match(stderr, cause);
}

test("a period is added only after its result is printed", () => {
  assertNothingIsAdded((audit) => `${audit} > /dev/full`, /space|Disk full/);
});

test("a period is not added if the disk is full", { skip: binary.includes("under-wine") && "no ulimit" }, () => {
  assertNothingIsAdded((audit) => `ulimit -f 2; ${audit}`, /the history was not changed.*too large/);
});

test("--alert-on new fails for a new error or for nothing new, and leaves the verdict alone", () => {
  const rows = erase(erase(honest, 1, "caller-events"), 10, "execution-events");
  const { save, json } = historian();
  const alert = (from, to, flags = "") => {
    const { status, printed } = json(`audit ${save(hours(rows, from, to))} --history history --alert-on new ${flags}`);
    return [status, printed[0].valid];
  };
  assert.deepEqual(alert(0, 3), [1, false]);
  assert.deepEqual(alert(3, 6), [0, false]);
  assert.deepEqual(alert(3, 6), [1, false]);
  assert.deepEqual(alert(6, 13), [0, false], "a new warning");
  assert.deepEqual(alert(6, 14, "--fail-on events_missing"), [1, false], "a known warning that is now an error");
  assert.deepEqual(alert(6, 15, "--fail-on events_missing"), [0, false]);
});

test("a long chain keeps its faults while most of it is left unread", () => {
  const source = new Source("long");
  const events = (count) =>
    Array.from({ length: count }, () => signer.callerEvent(source, "authenticated", { callerId: "agent" }));
  const start = events(1500);
  const links = (all) => signer.chainEvents(all, key).map((item) => ({ trail: "caller-events", item }));
  const [original, rewritten] = [links([...start, ...events(300)]), links([...start.slice(0, 1023), ...events(800)])];
  const { night, accept } = historian();
  const gap = night([...original.slice(0, 511), ...original.slice(512, 1400)]).faults;
  assert.deepEqual(standings(gap), ["new error chain_gap"]);
  for (const from of [1400, 1600]) assert.deepEqual(idsOf(night(original.slice(from, from + 200)).faults), idsOf(gap));
  assert.deepEqual(idsOf(night([original[511]]).cleared), idsOf(gap));
  const overlapping = night(original.slice(255, 257));
  assert.deepEqual([overlapping.faults, overlapping.seenBefore], [[], 2]);

  const { faults } = night(rewritten.slice(1023, 1030));
  assert.deepEqual(standings(faults), ["new error head_mismatch"]);
  const accepted = accept(faults);
  assert.ok(night(rewritten.slice(1030, 1040), accepted).valid);
  const whole = night(rewritten, `${accepted} --complete`);
  assert.deepEqual([whole.valid, whole.seenBefore], [true, 1040]);
  const hole = night([...rewritten.slice(700, 767), ...rewritten.slice(769, 800)], accepted);
  assert.match(hole.faults[0].message, /no longer has positions 768 to 769/);
  assert.match(night(rewritten.slice(-1), accepted).faults[0].message, /768 to 769.*It clears when/);
});
