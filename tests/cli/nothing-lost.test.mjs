// Writers at once, full disks, and outputs that name a file which cannot be made again.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { generateKey } from "../signer/keys.mjs";
import { later } from "../signer/source.mjs";
import { auditor } from "./auditor.mjs";
import { key } from "./support.mjs";

const hour = (count) => later("2026-11-24T00:00:00.000Z", count * 3_600_000);
const steps = Array.from({ length: 24 }, (_, step) => ({ at: hour(step) }));
const honest = buildHistory("lost", () => key, steps);
const hours = (from, to) => exportPeriod(honest, hour(from), hour(to));
const AUDIT = "counterfoil audit --key key.pem";
const isKnown = (report) => report.seenBefore === report.counts.valid;
const idOf = (number) => String(number).padStart(32, "0");
const acceptLine = (file, number) => `counterfoil accept ${file} ${idOf(number)} --by Ops --reason Explained`;

/** Starts every line at once, and gives each one's exit status. */
function atOnce({ shell, read }, lines) {
  shell(`${lines.map((line, at) => `(set +e; ${line}; echo $? > status-${at}) &`).join("\n")}\nwait`);
  return lines.map((_, at) => Number(read(`status-${at}`)));
}

test("acceptances made at once are all kept, through a link too, and no lock stays", () => {
  const folder = auditor();
  folder.shell("mkdir kept; ln -s kept/a.json link.json");
  const numbers = Array.from({ length: 24 }, (_, number) => number);
  const lines = numbers.map((number) => acceptLine(number % 2 ? "kept/a.json" : "link.json", number));
  assert.deepEqual(new Set(atOnce(folder, lines)), new Set([0]));
  const { accepted } = JSON.parse(folder.read("kept/a.json"));
  assert.deepEqual(
    accepted.map(({ id }) => id),
    numbers.map(idOf),
  );
  assert.deepEqual(readdirSync(folder.path("kept")), ["a.json"]);
});

test("of audits that continue one state at once, each is in it or is refused", () => {
  const folder = auditor();
  folder.alone(hours(0, 3), "--save-state s");
  const periods = [3, 6, 9, 12, 15, 18].map((from) => folder.save(hours(from, from + 3)));
  const lines = periods.map((period) => `${AUDIT} ${period} --state s --save-state s`);
  const wasSaved = atOnce(folder, lines).map((status) => status !== 2);
  assert.ok(wasSaved.includes(true));
  assert.deepEqual(
    periods.map((period) => isKnown(folder.run(`${period} --state s`))),
    wasSaved,
  );
});

test("a state that another audit saves while this one reads is not replaced", () => {
  const { alone, save, shell, run } = auditor();
  alone(hours(0, 3), "--save-state s");
  const [quick, slow] = [save(hours(3, 6)), save(hours(6, 9))];
  // Opening the pipe returns only once the slow audit has read the state.
  const { status, stderr } = shell(`mkfifo pipe
    { ${AUDIT} ${quick} --state s --save-state s > /dev/null; cat ${slow}/*.jsonl; } > pipe &
    ${AUDIT} pipe --state s --save-state s`);
  assert.equal(status, 2);
  assert.match(stderr, /holds what the new state lacks/);
  assert.ok(isKnown(run(`${quick} --state s`)));
});

test("no other output replaces a state, heads, acceptances or keys", () => {
  const { alone, save, shell, write, read, path } = auditor();
  alone(hours(0, 3), "--save-state state --save-heads heads");
  shell(acceptLine("accepted", 1));
  write("keys", generateKey("other").pem);
  write("damaged-state", readFileSync(path("state")).subarray(0, 50));
  write("edited-acceptances", Buffer.from(`\ufeff${read("accepted").replace("}", "},")}`, "utf16le"));
  const other = `${save(hours(3, 6))} --key key.pem --accept-starts`;
  const writers = {
    html: `audit ${other} --html`,
    xlsx: `transactions ${other} --xlsx`,
    state: `audit ${other} --save-state`,
    heads: `audit ${other} --save-heads`,
  };
  for (const file of ["state", "heads", "accepted", "keys", "damaged-state", "edited-acceptances"]) {
    const before = readFileSync(path(file));
    const lines = Object.entries(writers).filter(([writer]) => writer !== "heads" || file !== "heads");
    const accepts = file === "accepted" ? [] : [acceptLine(file, 2)];
    for (const line of [...lines.map(([, words]) => `counterfoil ${words} ${file}`), ...accepts]) {
      assert.deepEqual([shell(line).status, readFileSync(path(file))], [2, before], line);
    }
  }
});

test("an audit in which nothing is valid saves nothing", () => {
  const { save, shell, write, path } = auditor();
  write("wrong.pem", generateKey("default").pem);
  const { status, stderr } = shell(`counterfoil audit ${save(hours(0, 3))} --key wrong.pem --save-state s`);
  assert.deepEqual([status, existsSync(path("s"))], [1, false]);
  assert.match(stderr, /nothing was valid, so s was not written/);
});

test("a file that could not be read back is not written", () => {
  const { save, shell, write, read, path } = auditor();
  const period = save(hours(0, 3));
  for (const kind of ["state", "heads"]) {
    const { status, stderr } = shell(`${AUDIT} ${period} --save-${kind} out --max-${kind}-bytes 100`);
    assert.deepEqual([status, existsSync(path("out"))], [2, false]);
    assert.match(stderr, new RegExp(`Raise --max-${kind}-bytes`));
  }
  const ids = Array.from({ length: 700 }, (_, number) => idOf(number)).join(" ");
  write("a.json", "");
  const { status, stderr } = shell(`counterfoil accept a.json ${ids} --by Ops --reason ${"x".repeat(100_000)}`);
  assert.deepEqual([status, read("a.json")], [2, ""]);
  assert.match(stderr, /larger than the limit/);
});

test("a closed pipe is said only when it keeps a file from being saved", () => {
  const { save, shell, path } = auditor();
  const period = `${save(hours(0, 3))} --key key.pem`;
  const intoClosedPipe = (words) => shell(`exec 3> >(true); wait $!; counterfoil ${words} >&3`);
  for (const command of ["audit", "audit --json", "transactions --csv"]) {
    const { status, stderr } = intoClosedPipe(`${command} ${period} --save-state s`);
    assert.deepEqual([status, existsSync(path("s"))], [2, false]);
    assert.match(stderr, /pipe was closed.* s was not written/);
  }
  assert.equal(intoClosedPipe(`audit ${period}`).stderr, "");
});

test("accept records the time, and keeps that of an earlier acceptance or its lack of one", () => {
  const { shell, write, read } = auditor();
  const earlier = [
    { id: idOf(1), by: "Ops", reason: "Explained" },
    { id: idOf(2), by: "Ops", reason: "Explained", at: "2026-01-02T03:04:05Z" },
  ];
  write("a.json", JSON.stringify({ format: "counterfoil-accepted/1", accepted: earlier }));
  const start = Date.now() - 1000;
  assert.equal(shell([1, 2, 3].map((number) => acceptLine("a.json", number)).join("; ")).status, 0);
  const { accepted } = JSON.parse(read("a.json"));
  assert.deepEqual(accepted.slice(0, 2), earlier);
  assert.ok(start <= Date.parse(accepted[2].at) && Date.parse(accepted[2].at) <= Date.now(), accepted[2].at);
});

const canMount = spawnSync("unshare", ["-m", "mount", "-t", "tmpfs", "tmpfs", "/mnt"]).status === 0;
const SHORTAGES = [
  { name: "a limit on a file's size", cause: /too large/, within: "bash", begin: "ulimit -f 1" },
  {
    name: "a full disk",
    cause: /No space left/,
    within: "unshare -m bash",
    prepare: "mount -t tmpfs -o size=256k tmpfs disk",
    begin: "head -c 8192 /dev/zero > disk/room; cat /dev/zero > disk/rest 2> /dev/null; truncate -s 4096 disk/room",
    skip: !canMount && "no right to mount a small disk",
  },
];

for (const { name, cause, within, prepare = "", begin, skip } of SHORTAGES) {
  test(`${name} gives exit status 2 and its cause, and leaves no part of a file`, { skip }, () => {
    const { save, shell, write } = auditor();
    const [first, rest] = [save(hours(0, 2)), `${save(hours(2, 24))} --key key.pem --state disk/out/s`];
    for (const line of [
      `counterfoil audit ${rest} --save-state disk/out/s`,
      `counterfoil audit ${rest} --html disk/out/page.html`,
      `counterfoil transactions ${rest} --xlsx disk/out/rows.xlsx`,
      `TMPDIR=disk counterfoil transactions ${rest} --xlsx disk/out/rows.xlsx`,
      `counterfoil sample ${rest} --size 3 --seed x --out disk/out/new/sample`,
      "counterfoil bundle create disk/out/empty --key key.pem",
      `counterfoil accept disk/out/a.json ${idOf(2)} --by Ops --reason ${"x".repeat(9000)}`,
    ]) {
      write(
        "script",
        `rm -rf disk; mkdir disk; ${prepare}
        mkdir -p disk/out/empty; ${AUDIT} ${first} --save-state disk/out/s > /dev/null; ${acceptLine("disk/out/a.json", 1)} > /dev/null
        contents() { find disk/out -type f -exec sha256sum {} + -o -print | sort; }
        before=$(contents); ${begin}
        ${line} > /dev/null; echo $?; [ "$before" = "$(contents)" ] && echo unchanged`,
      );
      const { stdout, stderr } = shell(`${within} script`);
      assert.equal(stdout, "2\nunchanged\n", `${line}: ${stderr}`);
      assert.match(stderr, /^counterfoil: cannot (write|copy) [^\n]*\n$/);
      assert.match(stderr, cause);
    }
  });
}
