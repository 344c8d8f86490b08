// `sample`: a draw that anyone can redo, in a folder that names nothing else.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { exportPeriod } from "../signer/history.mjs";
import { DAMAGE } from "./damage.mjs";
import { history, idOf, shop } from "./shop.mjs";
import { checkout } from "./support.mjs";

const { all, json, shell, save, read, path } = shop();
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const ids = [0, 1, 2, 3, 4, 5, 6].map(idOf);
const sample = (line) => shell(`counterfoil sample ${line} --key key.pem`);

test("the draw and the population's digest follow from the seed and the ids alone", () => {
  assert.equal(sample(`${all} --size 3 --seed 'é 7' --where outcome!=refused --out drawn`).status, 0);
  const population = ids.filter((id) => id !== idOf(3)).sort();
  const manifest = JSON.parse(read("drawn/manifest.json"));
  const rank = (id) => sha256(`é 7\0${id}`);
  assert.deepEqual(manifest, {
    format: "counterfoil-sample/1",
    seed: "é 7",
    transactions: population.toSorted((one, other) => (rank(one) < rank(other) ? -1 : 1)).slice(0, 3),
    population: 6,
    populationDigest: sha256(population.map((id) => `${id}\0`).join("")),
    filter: { since: null, until: null, where: ["outcome!=refused"] },
    leftOut: 0,
    unrecorded: 0,
    seenBefore: 0,
  });
  assert.deepEqual(readdirSync(path("drawn"), { recursive: true }).sort(), [
    "evidence",
    "evidence/1.jsonl",
    "evidence/2.jsonl",
    "evidence/3.jsonl",
    "evidence/policy-approvals.jsonl",
    "manifest.json",
    "sample.xlsx",
  ]);
});

test("each transaction's evidence passes by itself, gives the same row and names no other", () => {
  const rows = json(`transactions ${all}`).printed;
  ids.forEach((id, step) => {
    assert.equal(sample(`${all} ${save(exportPeriod(history))} --id ${id} --out one-${step}`).status, 0);
    const { status, printed } = json(`transactions one-${step}/evidence`);
    assert.deepEqual([status, printed], [0, [rows[step]]]);
    const written = read(`one-${step}/evidence/1.jsonl`) + read(`one-${step}/manifest.json`);
    assert.deepEqual(
      ids.filter((other) => written.includes(other)),
      [id],
    );
    assert.deepEqual(
      [written.includes("caller.authenticated"), json(`audit one-${step}/evidence`).printed[0].copies],
      [false, 0],
    );
  });
});

test("a sample passes with the policies that the whole passed with", () => {
  assert.equal(sample(`${all} --policies policies --size 2 --seed 1 --out governed`).status, 0);
  const { status, printed } = json("audit governed/evidence --policies policies");
  assert.deepEqual([status, printed[0].policies.map((policy) => policy.status)], [0, ["VERIFIED"]]);
});

test("table rows and archives give evidence that passes", () => {
  const examples = `${checkout}/examples/evidence`;
  for (const name of ["day", "months"]) {
    const keys = `--key ${examples}/keys.json`;
    assert.equal(shell(`counterfoil sample ${examples}/${name} ${keys} --size 20 --seed 1 --out ${name}`).status, 0);
    const { status, printed } = json(`transactions ${name}/evidence ${keys}`);
    assert.deepEqual([status, printed.length], [0, name === "day" ? 12 : 20]);
  }
});

test("a drawn transaction keeps its fault", () => {
  const damaged = save(exportPeriod(DAMAGE["record altered"].plant(history, 1)));
  assert.equal(sample(`${damaged} --id ${idOf(1)} ${idOf(2)} --out faulty`).status, 1);
  assert.deepEqual(
    json("transactions faulty/evidence").printed.map(({ verdict }) => verdict),
    ["invalid", "valid"],
  );
});

test("what could not give a whole sample is refused, and writes nothing", () => {
  for (const [line, cause] of [
    [`${all} --id none --out refused`, /"none"/],
    [`${all} --id ${idOf(3)} --where outcome=completed --out refused`, /passes the filter/],
    [`${all} --size 0 --seed 1 --out refused`, /empty/],
    [`${all} --size 2 --out refused`, /--seed/],
    [`- --size 1 --seed 1 --out refused < ${all}/refusals.jsonl`, /twice/],
    [`${all} --size 1 --seed 1 --out ${all}`, /not an empty folder/],
  ]) {
    const { status, stderr } = sample(line);
    assert.deepEqual([status, readdirSync(path(".")).includes("refused")], [2, false], line);
    assert.match(stderr, cause);
  }
});

test("nothing about the whole audit may be written into the sample's folder", () => {
  shell("mkdir handed-over");
  for (const flag of ["--html", "--save-state", "--save-heads"]) {
    const { status, stderr } = sample(`${all} --size 1 --seed a --out handed-over ${flag} handed-over/whole`);
    assert.deepEqual([status, readdirSync(path("handed-over"))], [2, []], flag);
    assert.match(stderr, /covers every transaction/);
  }
});
