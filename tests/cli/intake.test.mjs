// Archives, folders and the command's own files: a pass never covers what was not seen.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { buildDay, buildTrustRecord, callerEvent, chainEvents } from "../signer/artifacts.mjs";
import { keyMap } from "../signer/keys.mjs";
import { jsonLines } from "../signer/output.mjs";
import { Source } from "../signer/source.mjs";
import { codesOf, isInstalled, key, scratch, unless } from "./support.mjs";

const source = new Source("intake");
const record = () => `${JSON.stringify(buildTrustRecord(source, [key], { target: "orders/7" }))}\n`;
const [good, other] = [record(), record()];
const bad = good.replace("orders/7", "orders/8");
const events = (count) => Array.from({ length: count }, () => callerEvent(source, "authenticated", { callerId: "a" }));
const withTools = { skip: unless(["zip", "zstd", "python3"].every(isInstalled), "zip, zstd or Python") };

/** A scratch folder in which `setup` has run. */
function prepared(files, setup = "") {
  const folder = scratch(files);
  const made = folder.shell(setup);
  assert.equal(made.status, 0, made.stderr);
  /** Each report of `verify` as its file, followed by its errors. */
  const verified = (line) => {
    const { status, printed, stderr } = folder.json(`verify ${line}`);
    assert.equal(status, printed.length > 0 && printed.every((report) => report.valid) ? 0 : 1, `${line}: ${stderr}`);
    return printed.map((report) => [report.source?.file, ...codesOf(report)].join(" "));
  };
  const edit = (name, change) => {
    const bytes = readFileSync(folder.path(name));
    folder.write(name, change(bytes) ?? bytes);
  };
  return { ...folder, verified, edit };
}
const day = { "d/a.jsonl": good, "d/b/c.json": other, "d/README.md": "notes", "d/._a.jsonl": "\0", "d/.DS_Store": "" };
const python = (program) => `python3 -W ignore - <<'END'\nimport io, sys, tarfile, zipfile\n${program}\nEND\n`;

test("archives as real tools make them are read, and digested as given", withTools, () => {
  const tar = "tar --sort=name";
  const names = "d/a.jsonl d/b d/b/c.json d/README.md d/._a.jsonl";
  const makers = {
    "plain.zip": `zip -q plain.zip ${names}`,
    "stored.ZIP": `zip -q0 stored.ZIP ${names}`,
    "descriptors.zip": `zip -q - ${names} | cat > descriptors.zip`,
    "large.zip": `zip -q -fz large.zip ${names}`,
    "comment.zip": `echo hello | zip -qz comment.zip ${names}`,
    "gnu.tar": `${tar} -cf gnu.tar -V label ./d`,
    "pax.tar.gz": `${tar} --format=pax --pax-option=comment=all -czf pax.tar.gz d`,
    "old.TGZ": `${tar} --format=v7 -czf old.TGZ d`,
    "q.tar.zst": `${tar} -c d | zstd -q > q.tar.zst`,
  };
  const { verified, json, path } = prepared(day, Object.values(makers).join("\n"));
  for (const name of Object.keys(makers)) {
    assert.deepEqual(verified(name), [`${name}!d/a.jsonl`, `${name}!d/b/c.json`]);
    const [report] = json(`audit ${name}`).printed;
    const bytes = readFileSync(path(name));
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    assert.deepEqual(report.inputs, [{ file: name, sha256, bytes: bytes.length, items: 2 }]);
    assert.deepEqual([report.valid, report.skipped], [true, [`${name}!d/README.md`]]);
  }
});

test("long names in a tar", () => {
  const long = `${"folder/".repeat(30)}é.json`;
  const { verified } = prepared({ [long]: good }, "tar -cf gnu.tar folder; tar --format=pax -cf pax.tar folder");
  assert.deepEqual(verified("gnu.tar pax.tar"), [`gnu.tar!${long}`, `pax.tar!${long}`]);
});

test("every member of a gzip file and every frame of a Zstandard file is read", withTools, () => {
  const { verified } = prepared(
    { good, bad },
    String.raw`(gzip < good; gzip < /dev/null; gzip < bad; head -c 512 /dev/zero) > a.gz
      (zstd -c good; printf '\x50\x2a\x4d\x18\2\0\0\0xx'; zstd --no-check < bad) > a.zst`,
  );
  for (const name of ["a.gz", "a.zst"]) {
    assert.match(verified(name).join(), new RegExp(`^${name},${name} .*hash_mismatch`));
  }
});

test("an archive that is cut short keeps its earlier reports", withTools, () => {
  const { verified, edit } = prepared(
    { "a.jsonl": good.repeat(100) + Array.from({ length: 20 }, record).join(""), "b.json": good, "c.json": bad },
    "gzip -k a.jsonl; zstd -q a.jsonl; tar -cf whole.tar b.json c.json; zip -q q.zip b.json",
  );
  for (const name of ["a.jsonl.gz", "a.jsonl.zst"]) {
    edit(name, (bytes) => bytes.subarray(0, -200));
    const reports = verified(name);
    assert.ok(reports.length > 50, name);
    assert.deepEqual([...new Set(reports)], [name, `${name} file_not_read`]);
  }
  edit("whole.tar", (bytes) => bytes.subarray(0, bytes.indexOf("c.json")));
  assert.deepEqual(verified("whole.tar"), ["whole.tar!b.json", "whole.tar file_not_read"]);
  edit("q.zip", (bytes) => bytes.subarray(0, -30));
  assert.deepEqual(verified("q.zip"), ["q.zip file_not_read"]);
});

test("a failed checksum is a finding, even in a member that is skipped", withTools, () => {
  const { verified, edit } = prepared(
    { "a.json": good, "notes.txt": "remark" },
    "gzip -k a.json; zstd -q a.json; tar -czf q.tgz a.json; tar -cf q.tar a.json; zip -q0 q.zip notes.txt a.json",
  );
  const flip = (name, find) => edit(name, (bytes) => void (bytes[find(bytes)] ^= 1));
  for (const name of ["a.json.gz", "q.tgz"]) flip(name, (bytes) => bytes.length - 6);
  flip("a.json.zst", (bytes) => bytes.length - 1);
  flip("q.tar", () => 0);
  for (const name of ["a.json.gz", "a.json.zst", "q.tgz", "q.tar"]) {
    assert.equal(verified(name).at(-1), `${name} file_not_read`);
  }
  flip("q.zip", (bytes) => bytes.indexOf("remark"));
  assert.deepEqual(verified("q.zip"), ["q.zip!notes.txt file_not_read", "q.zip!a.json"]);
});

test("data after an archive's end, or before its start, is a finding", withTools, () => {
  const { verified, shell } = prepared(
    { "a.json": good, "b.json": bad },
    "for n in a b; do gzip < $n.json > $n.gz; zstd < $n.json > $n.zst; zip -q $n.zip $n.json; tar -cf $n.tar $n.json; done",
  );
  for (const [name, parts] of Object.entries({
    "1.gz": "a.gz b.json",
    "2.zst": "a.zst b.json",
    "3.zip": "a.zip b.json",
    "4.zip": "b.zip a.zip",
    "5.tar": "a.tar b.tar",
    "6.tgz": "<(gzip < a.tar) <(gzip < b.tar)",
    "7.gz": "a.gz <(head -c 9 /dev/zero) b.gz",
  })) {
    shell(`cat ${parts} > ${name}`);
    assert.deepEqual(verified(name).slice(1), [`${name} file_not_read`]);
  }
});

test("members that are encrypted, nested or packed otherwise are findings, unless excluded", withTools, () => {
  const { verified, json } = prepared(
    { "a.json": good, "b.json": bad, "c.jsonl.xz": "x" },
    `gzip -k b.json; zip -q q.zip a.json b.json.gz c.jsonl.xz; zip -q -P secret q.zip b.json
     ${python('with zipfile.ZipFile("q.zip", "a", zipfile.ZIP_BZIP2) as z: z.write("b.json", "d.json")')}`,
  );
  const unread = ["b.json.gz", "c.jsonl.xz", "b.json", "d.json"].map((name) => `q.zip!${name}`);
  assert.deepEqual(verified("q.zip"), ["q.zip!a.json", ...unread.map((name) => `${name} file_not_read`)]);
  const [report] = json("audit q.zip --exclude '[bc].*' --exclude 'q.zip!d.json'").printed;
  assert.deepEqual([report.valid, report.skipped], [true, unread]);
});

test("a zip's members that share a name, overlap, are unlisted or have two names", withTools, () => {
  const { verified, edit } = prepared(
    { good, bad },
    python(`
def make(name, members, change=lambda entries: None):
    with zipfile.ZipFile(name, "w") as z:
        for path, file in members: z.write(file, path)
        change(z.filelist)
make("shared.zip", [("a.json", "bad"), ("a.json", "good")])
make("overlap.zip", [("a.json", "good"), ("b.json", "good")], lambda e: setattr(e[1], "header_offset", 0))
make("unlisted.zip", [("a.json", "good"), ("b.json", "bad")], lambda e: e.pop())
make("renamed.zip", [("a.json", "good"), ("._b.json", "bad")])`),
  );
  for (const name of ["shared.zip", "unlisted.zip"]) {
    assert.deepEqual(verified(name), [`${name}!a.json`, `${name} file_not_read`]);
  }
  assert.deepEqual(verified("overlap.zip"), ["overlap.zip file_not_read"]);
  edit("renamed.zip", (bytes) => void bytes.write("bb", bytes.indexOf("._b.json")));
  assert.deepEqual(verified("renamed.zip"), ["renamed.zip!a.json", "renamed.zip!._b.json file_not_read"]);
});

test("a link in an archive passes only as another name for a member that was read", withTools, () => {
  const { verified } = prepared(
    { "mount/..2026/a.json": good, "in/a.txt": "notes" },
    `cd mount; ln -s ..2026 ..data; ln -s ..data/a.json a.json; ln ..2026/a.json b.json; cd ..
     cd in; ln a.txt b.json; ln -s /elsewhere c.json; ln -s d.json d.json; ln -s ../../a.json e.json; cd ..
     tar --sort=name -cf mount.tar mount; tar --sort=name -cf in.tar in
     zip -qry mount.zip mount -x '*b.json'; zip -qy in.zip in/c.json`,
  );
  assert.deepEqual(verified("mount.tar mount.zip"), ["mount.tar!mount/..2026/a.json", "mount.zip!mount/..2026/a.json"]);
  assert.deepEqual(
    verified("in.tar").sort(),
    [..."bcde"].map((name) => `in.tar!in/${name}.json file_not_read`),
  );
  assert.deepEqual(verified("in.zip"), ["in.zip!in/c.json file_not_read"]);
});

test("expansion is counted over the whole archive, skipped members and headers too", withTools, () => {
  const spaces = (count) => gzipSync(good + " ".repeat(count - good.length));
  const { verified } = prepared(
    { "a.json": good, "at.gz": spaces(16 << 20), "past.gz": spaces((16 << 20) + 1) },
    `for n in 1 2 3; do head -c 6M /dev/zero > $n.bin; done
     zip -q q.zip a.json ?.bin; tar -czf q.tgz a.json ?.bin; mkdir empty; tar -cf folder.tar empty
     ${python('open("headers.tar", "wb").write(open("folder.tar", "rb").read(512) * 40000 + bytes(1024))')}
     zstd -q headers.tar; zstd --long=28 < a.json > window.zst`,
  );
  assert.deepEqual(verified("at.gz"), ["at.gz"]);
  assert.deepEqual(verified("past.gz"), ["past.gz", "past.gz limit_exceeded"]);
  for (const name of ["q.zip", "q.tgz"]) {
    assert.deepEqual(verified(name), [`${name}!a.json`, `${name}!3.bin limit_exceeded`]);
  }
  for (const name of ["headers.tar.zst", "window.zst"]) assert.deepEqual(verified(name), [`${name} limit_exceeded`]);
});

const FORMS = ["verify", "verify --json", "refusals", "rejections --json", "intents --csv", "intents"];

test("every form of a result names what was skipped, excluded or empty", () => {
  const { shell, json } = prepared(
    { ...day, "d/e.jsonl.1": good, "d/none.json": "[]", "d/f.csv.bak": "", "d/old/g.json": bad },
    "ln -s nowhere d/latest; tar -cf d/notes.tar d/README.md",
  );
  const skipped = ["d/README.md", "d/f.csv.bak", "d/latest", "d/notes.tar!d/README.md", "d/old"];
  const flags = "d --exclude '*.bak' --exclude old/";
  for (const form of FORMS) {
    const { status, stdout, stderr } = shell(`counterfoil ${form} ${flags} --key key.pem`);
    const said = (form.includes("--") ? stderr : stdout).match(/(Skipped|No items): [^:\n]*/g);
    const expected = ["No items: d/none.json", "No items: d/notes.tar", ...skipped.map((name) => `Skipped: ${name}`)];
    assert.deepEqual([status, said], [0, expected], form);
  }
  assert.deepEqual(json(`audit ${flags}`).printed[0].skipped, skipped);
});

test("a file that cannot be read fails every command, by name", () => {
  const { shell, json } = prepared({ "d/a.jsonl": bad.repeat(25), "d/b.jsonl.xz": "xz" });
  for (const form of [...FORMS, "audit --json"]) {
    const { status, stdout, stderr } = shell(`counterfoil ${form} d --key key.pem`);
    assert.equal(status, 1, form);
    assert.match(stdout + stderr, /(?=[^]*file_not_read)[^]*d\/b.jsonl.xz/, form);
  }
  assert.equal(json("audit d").printed[0].inputs[1].sha256, createHash("sha256").update("xz").digest("hex"));
});

test("the open intents in a compressed file are listed", () => {
  const { intents } = buildDay(source, key, [{ ends: "ERRORED" }]);
  assert.equal(prepared({ "d/a.jsonl.gz": gzipSync(jsonLines(intents)) }).json("intents d").printed.length, 1);
});

test("what is skipped or is not evidence has a limit", () => {
  const { verified } = prepared(
    { "d/a.json": good, "d/b": "", "d/c": "", "zeros.json": "[0,0,0,0,0,0]" },
    "tar -cf q.tar d",
  );
  for (const path of ["d", "q.tar"]) {
    assert.equal(verified(`${path} --max-skipped-files 2`).length, 1);
    assert.match(verified(`${path} --max-skipped-files 1`).join(), /limit_exceeded/);
  }
  assert.match(verified("zeros.json --max-unreadable-items 2").slice(2).join(), /^zeros.json limit_exceeded$/);
});

test("one file under several names is read once, and a key under none", () => {
  const { verified, json } = prepared(
    { "m/..2026/a.json": good, "m/..2026/keys.json": JSON.stringify(keyMap([key])) },
    "cd m; ln -s ..2026 ..data; ln -s ..data/a.json ..data/keys.json .; ln ..2026/a.json a.json.bak; ln -s . loop",
  );
  assert.deepEqual(verified("m m/a.json - --key m/keys.json < m/a.json"), ["m/..2026/a.json"]);
  assert.deepEqual(json("audit m --key m/keys.json").printed[0].skipped, ["m/..2026/keys.json"]);
});

test("a dangling link that would be read is an error, unless it is excluded", () => {
  const { json } = prepared({ "d/a.json": good }, "ln -s nowhere d/b.json");
  assert.deepEqual([json("verify d").status, json("verify d --exclude b.json").status], [2, 0]);
});

test("a folder without files is named", () => {
  const { json } = prepared({ "d/a.json": good }, "mkdir unmounted");
  assert.equal(json("verify d d unmounted").stderr, "counterfoil: Skipped: unmounted\n");
  assert.deepEqual(json("audit d unmounted").printed[0].skipped, ["unmounted"]);
});

test("a query says that there are no rows only if it saw and verified everything", () => {
  const { shell } = prepared({ "a.json": good, "b.jsonl.xz": "xz", "c.json": bad, "d.json": "[]" });
  const answer = (paths) => shell(`counterfoil intents ${paths} --key key.pem`).stdout;
  assert.match(answer("a.json"), /^No rows\.\n/);
  for (const paths of ["a.json b.jsonl.xz", "a.json c.json", "d.json"]) assert.match(answer(paths), /^No answer/);
});

test("a Zstandard file's damage is told in words", () => {
  const { json } = prepared({ "empty.zst": "", "plain.zst": good });
  const [empty, plain] = json("verify empty.zst plain.zst").printed.map((report) => report.errors[0]);
  assert.match(empty, /cut short, so some of it is missing$/);
  assert.match(plain, /a frame's header is not valid$/);
});

test("the command's own outputs are never evidence", () => {
  const { shell, read } = prepared({ "d/a.jsonl": good.repeat(300), "d/b.txt": "" });
  const run = (line) => assert.equal(shell(`cd d; counterfoil ${line} --key ../key.pem`).status, 0, line);
  for (const paths of [".", "*"]) {
    run(`verify ${paths} --exclude b.txt --json > report.jsonl 2> errors.json`);
    assert.equal(read("d/report.jsonl").trim().split("\n").length, 300);
    assert.match(read("d/errors.json"), /Skipped: .*report.jsonl/);
  }
  shell("rm d/report.jsonl d/errors.json");
  for (const paths of [".", ".", "*"]) run(`audit ${paths} --html page.json --save-heads heads.json`);
});

test("no output overwrites an input or another output, under any name", () => {
  const { shell, read, path } = prepared({ "a.json": good }, "ln a.json hard; ln -s x link; mkdir d");
  for (const flags of [
    "a.json --html x --save-heads ./x",
    "a.json --html x --save-heads d/../link",
    "a.json --html hard",
    "- --html a.json < a.json",
    "- --save-heads hard < a.json",
    "a.json --html out > ./out",
  ]) {
    const { status, stderr } = shell(`counterfoil audit --key key.pem ${flags}`);
    assert.equal(status, 2, flags);
    assert.match(stderr, /name the same file|will not be overwritten/, flags);
  }
  const ids = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30 ".repeat(2);
  for (const flags of ["--html hard < a.json", "--html out < a.json > out"]) {
    assert.match(shell(`counterfoil export review - key.pem ${ids} ${flags}`).stderr, /same file|not be overwritten/);
  }
  assert.deepEqual([read("a.json"), existsSync(path("x"))], [good, false]);
});

test("heads are saved last, and never move back", () => {
  const chain = chainEvents(events(4), key);
  const { shell, read, path } = prepared({
    "older.jsonl": jsonLines(chain.slice(0, 2)),
    "saved.jsonl": jsonLines(chain.slice(0, 3)),
    "newer.jsonl": jsonLines(chain),
    "rewritten.jsonl": jsonLines(chainEvents(events(3), key)),
  });
  const audit = (flags) => shell(`counterfoil audit --key key.pem --save-heads h ${flags}`);
  audit("saved.jsonl");
  const saved = read("h");
  for (const [flags, message] of [
    ["newer.jsonl --heads h --json > /dev/full", /No space left/],
    ["older.jsonl", /would move back from position 3 to 2/],
    ["rewritten.jsonl", /another entry at position 3/],
    ["newer.jsonl --heads /dev/zero --max-heads-bytes 9999", /larger than the limit/],
  ]) {
    const { status, stderr } = audit(flags);
    assert.deepEqual([status, read("h")], [2, saved], flags);
    assert.match(stderr, message);
  }
  assert.equal(audit("newer.jsonl").status, 0);
  assert.equal(JSON.parse(read("h")).chains[0].position, 4);

  assert.equal(shell("counterfoil bundle create b --key key.pem > /dev/full").status, 2);
  assert.ok(!existsSync(path("b/manifest.json")));
});
