// An export is read in 4 times its size of memory, or refused before it has taken that much.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, codesOf, scratch, unless } from "./support.mjs";

const SIZE = 10 << 20;
const sample = (name) => readFileSync(join(checkout, "examples/export", name), "utf8");
const genuine = JSON.parse(sample("export.json"));
const { shell, write, read } = scratch({ "key.pem": sample("key.pem") });
const withGnuTime = { skip: unless(shell("command time -f %M true").status === 0, "GNU time") };

function verify(file) {
  write("export.json", file);
  const scope = `${genuine.application_id} ${genuine.orchestration_id}`;
  const { stdout } = shell(`command time -qf %M -o kib counterfoil export verify export.json key.pem ${scope}`);
  return { codes: codesOf(JSON.parse(stdout)), peak: 1024 * Number(read("kib")) };
}

const list = (value, bytes) => `[${`${value},`.repeat(bytes / (value.length + 1))}0]`;
const members = (bytes) => Array.from({ length: bytes / 9 }, (_, index) => `"${index.toString(36)}_":0`).join();
const withMembers = (text) => `{${text},${JSON.stringify(genuine).slice(1)}`;

function withSource(source) {
  const edited = structuredClone(genuine);
  edited.chain.entries[0].source = source;
  return JSON.stringify(edited);
}

/** Each makes an export with about this many bytes of tiny values. */
const SHAPES = {
  "one array": (bytes) => withMembers(`"a":${list("0", bytes)}`),
  "many arrays": (bytes) => withMembers(`"a":${list("[0,[]]", bytes)}`),
  "many objects": (bytes) => withMembers(`"a":${list('{"":0}', bytes)}`),
  "one object": (bytes) => withMembers(members(bytes)),
  "numbers that grow when they are spelled out": (bytes) => withMembers(`"a":${list("1e20", bytes)}`),
  "the source of an entry": (bytes) => withSource(list("0", bytes)),
};

for (const [name, make] of Object.entries(SHAPES)) {
  test(`tiny values in ${name}`, withGnuTime, () => {
    const idle = verify(sample("export.json")).peak;
    const refusals = [1, 0.3, 0.15, 0.05].map((share) => {
      const { codes, peak } = verify(make(SIZE * share).padEnd(SIZE));
      assert.ok(peak - idle < 4 * SIZE, `${(peak - idle) / SIZE} times its size, with a share of ${share}`);
      assert.notDeepEqual(codes, []);
      return codes.includes("limit_exceeded");
    });
    assert.deepEqual([refusals[0], refusals.at(-1)], [true, false]);
  });
}

test("the decoded copy of an export in UTF-16 counts", withGnuTime, () => {
  const idle = verify(sample("export.json")).peak;
  const { codes, peak } = verify(Buffer.from(`\ufeff${SHAPES["many arrays"](SIZE / 2)}`, "utf16le"));
  assert.deepEqual(codes, ["limit_exceeded"]);
  assert.ok(peak - idle < 4 * SIZE, `${(peak - idle) / SIZE} times its size`);
});
