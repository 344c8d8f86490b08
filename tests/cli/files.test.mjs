// Files as they are found: oddly named, beside litter, after zeros, or no text at all.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32, gzipSync } from "node:zlib";
import { buildDay, buildTrustRecord } from "../signer/artifacts.mjs";
import { sha256 } from "../signer/canonical.mjs";
import { csv, toRows } from "../signer/rows.mjs";
import { Source } from "../signer/source.mjs";
import { codesOf, isInstalled, key, scratch, unless } from "./support.mjs";

const source = new Source("files");
const good = `${JSON.stringify(buildTrustRecord(source, [key], { target: "orders/7" }))}\n`;
const bad = good.replace("orders/7", "orders/8");
const withZip = { skip: unless(isInstalled("zip"), "zip") };
const afterZeros = (count, text) => Buffer.concat([Buffer.alloc(count), Buffer.from(text)]);

/** Each report of `verify` as its file and verdict, and the skipped files. */
function verified(folder, paths) {
  const { printed, stderr } = folder.json(`verify ${paths}`, { timeout: 60_000 });
  const skipped = [...stderr.matchAll(/Skipped: (.*)/g)].map(([, name]) => name);
  return { reports: printed.map((report) => `${report.source?.file} ${report.verdict}`), skipped, printed };
}

test("a file of any other name is read if it holds evidence, in a folder and in an archive", () => {
  const evidence = {
    "a.csv.bak": csv(toRows("refusals", buildDay(source, key, [{ ends: "refused" }]).refusals)),
    "events.log": afterZeros(2 << 20, good),
    export: bad,
    torn: good.slice(0, 900),
    wide: Buffer.from(`\ufeff${good}`, "utf16le"),
  };
  const others = { "README.md": "Each line has a `trustRecordHash`.", "app.log": '{"level":"info"}\n', empty: "" };
  const folder = scratch(Object.fromEntries(Object.entries({ ...evidence, ...others }).map(([n, c]) => [`d/${n}`, c])));
  folder.shell("tar --sort=name -cf q.tar d");
  const verdicts = ["valid", "valid", "invalid", "unverifiable", "valid"];
  for (const [path, prefix] of [
    ["d", "d/"],
    ["q.tar", "q.tar!d/"],
  ]) {
    const { reports, skipped } = verified(folder, path);
    assert.deepEqual(
      reports,
      Object.keys(evidence).map((name, at) => `${prefix}${name} ${verdicts[at]}`),
    );
    assert.deepEqual(
      skipped,
      Object.keys(others).map((name) => prefix + name),
    );
  }
});

test("an archive of any other name is read, and a workbook is not taken for one", withZip, () => {
  const folder = scratch({
    "a.json": bad,
    "d/day.gzip": gzipSync(bad),
    "d/packed": Buffer.from("\xfd7zXZ\0", "latin1"),
  });
  folder.shell("tar -czf d/backup a.json; zip -q - a.json > d/download; cp d/download d/book.xlsx");
  const { reports, skipped } = verified(folder, "d");
  const read = ["d/backup!a.json", "d/day.gzip", "d/download!a.json"].map((name) => `${name} invalid`);
  assert.deepEqual([reports, skipped], [[...read, "d/packed unverifiable"], ["d/book.xlsx"]]);
  assert.deepEqual(verified(folder, "d/backup d/day.gzip d/download").reports, read);
});

test("what editors, copiers and signers leave fails a run only if it holds evidence that fails", () => {
  const endings = [":Zone.Identifier", ".crc", ".sha256", ".md5", ".sig", ".asc", ".tsq"];
  const litter = ["~$a.csv", ".~lock.a.csv#", ".a.json.swp", ...endings.map((ending) => `a.json${ending}`)];
  const folderOf = (content) =>
    scratch({ "d/a.json": good, ...Object.fromEntries(litter.map((name) => [`d/${name}`, content])) });
  const swap = Buffer.concat([Buffer.from("b0VIM 9.0"), afterZeros(4096, `\n${bad}`)]);
  for (const content of ["[ZoneTransfer]\r\nZoneId=3\r\n", swap]) {
    const { reports, skipped } = verified(folderOf(content), "d");
    assert.deepEqual([reports, skipped.length], [["d/a.json valid"], litter.length]);
  }
  const { reports } = verified(folderOf(bad), "d");
  assert.equal(reports.filter((report) => report.endsWith(" invalid")).length, litter.length);
});

test("zeros before the first item are ignored with a note: any number in a file, and 64 MiB in a stream", () => {
  const folder = scratch({ "a.jsonl": good + good, "zeros.jsonl": Buffer.alloc(5000) });
  folder.shell(`truncate -s ${(64 << 20) + 1} long.jsonl; cat a.jsonl >> long.jsonl`);
  for (const paths of ["long.jsonl", "- < long.jsonl", "<(tail -c +2 long.jsonl)"]) {
    const { printed } = verified(folder, paths);
    const said = printed.map(({ valid, findings }) => [valid, findings.some((it) => /zero bytes/.test(it.message))]);
    assert.deepEqual(said.flat(), [true, true, true, false], paths);
  }
  assert.deepEqual(
    verified(folder, "<(cat long.jsonl)").printed.map((it) => codesOf(it)),
    [["limit_exceeded"]],
  );
  assert.match(verified(folder, "zeros.jsonl").printed[0].errors[0], /nothing but zero bytes/);
});

test("what is no text gets one finding that says what it is, even if it never ends", () => {
  const noise = Buffer.from(Array.from({ length: 100_000 }, (_, at) => (at * 37) % 251));
  const marked = (mark) => Buffer.concat([Buffer.from(mark, "latin1"), noise]);
  const folder = scratch({ "a.png": marked("\x89PNG\r\n"), "a.pdf": marked("%PDF-1.7\n"), noise: marked("x") });
  for (const [path, what] of [
    ["a.png", /a PNG image/],
    ["a.pdf", /a PDF document/],
    ["noise", /binary data/],
    ["<(while cat noise; do :; done)", /binary data/],
    ["/dev/zero", /zero bytes/],
  ]) {
    const { printed } = verified(folder, path);
    assert.deepEqual([printed.length, printed[0].verdict], [1, "unverifiable"], path);
    assert.match(printed[0].errors[0], what);
  }
  assert.equal(folder.json("audit /dev/zero", { timeout: 60_000 }).status, 1);
  assert.equal(folder.json("audit a.png").printed[0].inputs[0].sha256, sha256(marked("\x89PNG\r\n")));
});

test("past the limit on what is no evidence, later files are read, and an acceptance covers that file as it is", () => {
  const junk = "{}\n".repeat(200_000);
  const folder = scratch({ "d/a.jsonl": junk + good, "d/b.json": good });
  const audit = (flags = "") => folder.json(`audit d --max-unreadable-items 1 ${flags}`).printed[0];
  const { faults, counts, inputs } = audit();
  assert.deepEqual([counts.valid, inputs[0].sha256], [1, sha256(readFileSync(folder.path("d/a.jsonl")))]);
  folder.shell(`counterfoil accept ok.json ${faults.map(({ id }) => id).join(" ")} --by Ops --reason Junk`);
  assert.equal(audit("--accepted ok.json").valid, true);
  folder.write("d/b.json", good + bad);
  assert.ok(codesOf(audit("--accepted ok.json")).includes("hash_mismatch"));
  folder.write("d/b.json", good);
  folder.write("d/a.jsonl", junk + bad);
  assert.deepEqual(codesOf(audit("--accepted ok.json")), ["limit_exceeded"]);
  assert.equal(verified(folder, "<(yes {}) d/b.json --max-unreadable-items 1").reports.at(-1), "d/b.json valid");
});

test("a zip made with Deflate64 is read, and its checksum is checked", withZip, () => {
  // One stored block, which Deflate and Deflate64 share, and then a match of over 258 bytes, which only Deflate64 has.
  const text = Buffer.from(`${good} `);
  const length = Buffer.alloc(4);
  length.writeUInt16LE(text.length, 0);
  length.writeUInt16LE(text.length ^ 0xffff, 2);
  // The last block, with fixed codes: the length code 285, 997 in its 16 extra bits, the distance 1 and the end.
  const bits = `110${"11000101"}${[...(997).toString(2).padStart(16, "0")].reverse().join("")}${"0".repeat(14)}`;
  const match = bits.match(/.{1,8}/g).map((byte) => parseInt([...byte].reverse().join(""), 2));
  const packed = Buffer.concat([Buffer.of(0), length, text, Buffer.from(match)]);
  const content = Buffer.from(good + " ".repeat(1001));
  const folder = scratch({ "a.json": packed });
  folder.shell("zip -q0X q.zip a.json");
  const zip = readFileSync(folder.path("q.zip"));
  for (const [checksum, verdict] of [
    [crc32(content), "valid"],
    [0, "unverifiable"],
  ]) {
    for (const method of [8, zip.lastIndexOf("PK\x01\x02") + 10]) {
      zip.writeUInt16LE(9, method);
      zip.writeUInt32LE(checksum, method + 6);
      zip.writeUInt32LE(content.length, method + 14);
    }
    folder.write("q.zip", zip);
    assert.equal(verified(folder, "q.zip").reports.at(-1), `q.zip!a.json ${verdict}`);
  }
});
