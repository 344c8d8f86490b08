import assert from "node:assert/strict";
import { test } from "node:test";
import { buildDay, callerEvent, signEvent } from "../signer/artifacts.mjs";
import { jsonLines } from "../signer/output.mjs";
import { rowLines, toRows } from "../signer/rows.mjs";
import { Source } from "../signer/source.mjs";
import { key, scratch } from "./support.mjs";

const source = new Source("queries");
const steps = [{ ends: "refused" }, { ends: "ERRORED" }, { ends: "refused", kind: "payout" }, { ends: "RELEASED" }];
const day = buildDay(source, key, [
  ...steps,
  { ends: "refused" },
  { ends: "RESOLVED" },
  { ends: "unauthenticated" },
  {},
]);
const denied = signEvent(callerEvent(source, "capability_denied", { callerId: "intern-agent", reason: "no" }), key);
const everything = jsonLines([...Object.values(day).flat(), denied]);
const { json, shell, write } = scratch({ "day/a.jsonl": everything, "day/copy.jsonl": everything });
const column = (line, member) => json(line).printed.map((row) => row[member]);

test("refusals: newest first, each once, and filtered", () => {
  const [first, second, third] = day.refusals.map((refusal) => refusal.createdAt);
  assert.deepEqual(column("refusals day", "createdAt"), [third, second, first]);
  assert.deepEqual(column("refusals day --limit 1", "reason"), [day.refusals[2].decision.reason]);
  assert.deepEqual(column(`refusals day --since ${second} --until ${third}`, "createdAt"), [second]);
  assert.deepEqual(column("refusals day --policy shop-refund", "createdAt"), [third, first]);
  assert.deepEqual([json("refusals day --policy none").status, json("refusals day --since soon").status], [0, 2]);
});

test("an empty period is a mistake, not an answer", () => {
  assert.equal(json("refusals day --since 2026-11-24 --until 2026-11-24").status, 2);
});

test("rejections", () => {
  assert.deepEqual(column("rejections day", "type"), ["caller.capability_denied", "caller.rejected"]);
  assert.deepEqual(column("rejections day --caller intern-agent", "reason"), ["no"]);
});

test("identical rows with different ids are each listed, with a note", () => {
  write("burst.jsonl", rowLines(toRows("callerEvents", [denied, denied, denied])));
  const { printed, stderr } = json("rejections burst.jsonl");
  assert.equal(printed.length, 3);
  assert.match(stderr, /rests on unsigned ids/);
  assert.match(shell("counterfoil rejections burst.jsonl --key key.pem").stdout, /rests on unsigned ids/);
  assert.doesNotMatch(json("rejections day").stderr, /unsigned ids/);
});

test("intents: open ones, oldest first, with the request that closes each", () => {
  const [errored, released] = day.intents.map(
    ({ intent }) => `POST /execution-intents/${intent.businessTransactionId}`,
  );
  assert.deepEqual(column("intents day", "request"), [`${errored}/resolve`, `${released}/finalize`]);
  assert.match(shell("counterfoil intents day --key key.pem").stdout, /ERRORED[^]*RELEASED[^]*Never send it again/);
  write("lagging.jsonl", jsonLines([day.records[0], { ...day.intents[3], status: { state: "PREPARED" } }]));
  assert.deepEqual(column("intents lagging.jsonl", "nextStep"), ["finalize"]);
});

test("a row that is not valid is listed with its verdict, and fails the query", () => {
  write("altered.jsonl", jsonLines([day.refusals[0], { ...day.refusals[1], submittedBy: "someone" }]));
  const { status, printed, stderr } = json("refusals altered.jsonl");
  assert.deepEqual([status, printed.map((row) => row.verdict)], [1, ["invalid", "valid"]]);
  assert.match(stderr, /1 not valid/);
  assert.equal(json("refusals /dev/null").status, 1);
});

test("a query names the trail that it had none of, and an unread file after any amount of junk", () => {
  write("records.jsonl", jsonLines(day.records));
  for (const [query, trail] of [
    ["intents", "intents"],
    ["refusals", "refusals"],
    ["rejections", "caller events"],
  ]) {
    assert.match(json(`${query} records.jsonl`).stderr, new RegExp(`Not supplied: the input holds no ${trail}`));
    assert.doesNotMatch(json(`${query} day`).stderr, /Not supplied/);
  }
  write("junk/a.jsonl", "{}\n".repeat(30));
  write("junk/b.xz", "");
  assert.match(json("intents junk").stderr, /Not read: junk.b\.xz/);
});

test("evidence beside a wrapped item is not passed over", () => {
  write("beside.json", JSON.stringify({ ...day.intents[0], older: [day.records[0]] }));
  const { status, printed } = json("verify beside.json");
  assert.deepEqual([status, printed.map(({ verdict }) => verdict)], [1, ["valid", "unverifiable"]]);
  assert.equal(printed[1].findings[0].path, "/older");
});
