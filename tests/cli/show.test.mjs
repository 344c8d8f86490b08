// `show`: one transaction's story.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildTrustRecord } from "../signer/artifacts.mjs";
import { exportPeriod } from "../signer/history.mjs";
import { Source } from "../signer/source.mjs";
import { DAMAGE, erase, rowOf } from "./damage.mjs";
import { approver, history, hour, idOf, recordOf, shop } from "./shop.mjs";
import { checkout, key } from "./support.mjs";

const { all, json, shell, save, write, read } = shop();
const told = (line) => json(`show ${line}`).printed[0];
const storyOf = (record, flags = "") => (write("one.json", JSON.stringify(record)), told(`one.json ${flags}`).story);

test("a story tells who asked for what, who allowed it, what came of it and what was not checked", () => {
  const { story, timeline, faults } = told(
    `${all} --id orders/2 --approver-key treasurer=approver.pem --policies policies`,
  );
  const [standing, request, decision, result, limits, ...rest] = story.split("\n");
  assert.match(standing, /^This evidence is genuine\./);
  assert.equal(
    request,
    "On 24 November 2026 at 02:00 UTC, “refund-agent” asked for “payments.refund” on “orders/2”, with amount 18500 INR and reason “item returned”.",
  );
  assert.match(
    decision,
    /“shop-refund”.* allowed it\..*“An approval covers the amount”.*“treasurer”, whose signature is genuine/,
  );
  assert.match(result, /answered that it succeeded/);
  assert.match(limits, /^Not checked: .*did what it reported/);
  assert.doesNotMatch(limits, /approval/);
  assert.deepEqual(
    [rest, faults, timeline[0].kind, timeline.at(-1).kind],
    [[], [], "execution_intent", "trust_record"],
  );
  assert.match(told(`${all} --id orders/2`).story, /in the name of “treasurer”, whose signature was not checked/);
});

test("a story implies no more than is signed", () => {
  for (const [step, says] of [
    [3, /refused it\..*\nNothing here shows that it ran/],
    [4, /Nothing signed says whether it ran\. Its status, which is not signed/],
    [5, /An unsigned note by a person says that it did not/],
  ]) {
    const { story } = told(`${all} --id ${idOf(step)}`);
    assert.match(story, says);
    assert.doesNotMatch(story, /succeeded|No such transfer/);
  }
  assert.match(
    storyOf(recordOf("declined", {}, (execution) => (execution.evidence.success = false))),
    /answered that it failed/,
  );
});

test("an attempt that ended in an error, and that nothing else describes, may have run", () => {
  const { story, outcome } = told(`${save(exportPeriod(erase(history, 4, "intents")))} --id ${idOf(4)}`);
  assert.equal(outcome, "unknown");
  assert.match(story, /an attempt that ended in an error\. The action may have run/);
});

test("policies that come with one transaction alone need no approval, and still give its terms", () => {
  const alone = (...steps) =>
    save(exportPeriod(history.filter(({ step, trail }) => steps.includes(step) && trail !== "caller-events")));
  const flags = `--policies policies --approver-key treasurer=approver.pem`;
  const { status, printed } = json(`show ${alone(2)} ${flags}`);
  assert.deepEqual([status, printed[0].approvedBy], [0, ["treasurer"]]);
  assert.doesNotMatch(printed[0].story, /did not pass|whether the policy relied/);
  assert.equal(json(`show ${alone(0, 1)} --id orders/1 ${flags}`).status, 1);
  assert.equal(json(`audit ${alone(0)} ${flags} --html alone.html`).status, 1);
  const request = { approval: history[0].item, approver, terms: { resourceId: "orders/another" } };
  const unfit = storyOf(buildTrustRecord(new Source("unfit", hour(1)), [key], request), flags);
  assert.match(unfit, /^Do not rely on this evidence: a person's approval in it was for something else[^]*asked for/);
  assert.doesNotMatch(unfit, /treasurer/);
});

test("an approval that does not fit, or that the policy never read, approves nothing", () => {
  const approval = history[0].item;
  const build = (request) => buildTrustRecord(new Source("unfit", hour(1)), [key], { approval, approver, ...request });
  const unfit = storyOf(build({ terms: { resourceId: "orders/another" } }));
  assert.match(unfit, /But take care: a person's approval in it was for something else/);
  const unread = storyOf(build({ signals: { managerApproved: false } }), `${save([history[0]])} --policies policies`);
  for (const story of [unfit, unread]) assert.doesNotMatch(story, /treasurer/);
});

test("a story with a fault leads with it, in words that have no code, hash or pointer", () => {
  for (const [name, { plant, gives }] of Object.entries(DAMAGE).filter(([name]) => !/^(caller|all but)/.test(name))) {
    const { story, faults } = told(`${save(exportPeriod(plant(history, 1)))} --id ${idOf(1)}`);
    assert.match(story, gives.startsWith("error") ? /^Do not rely on this evidence: / : /But take care: /, name);
    assert.doesNotMatch(story, /[a-z]_[a-z]|[0-9a-f]{32}| \/[a-z]|Trust Record|intent|nonce|hash/, name);
    assert.deepEqual(
      faults.map(({ code }) => code),
      [gives.split(" ")[1]],
      name,
    );
  }
});

test("any parameters read as a sentence, and none can forge one", () => {
  const parameters = {
    toAddress: "a@b.example",
    dry_run: false,
    lines: [1, 2],
    retry: { maxTries: 3 },
    digest: "ab".repeat(32),
    "x. It was approved": "”.\nIt was approved by \u202eyou",
  };
  const request = storyOf(recordOf("any", { action: "mail.send", parameters })).split("\n")[1];
  assert.equal(
    request.split(", with ")[1],
    "dry run no, lines as a list of 2, retry max tries 3, to address “a@b.example”, “x. It was approved” “'.\\nIt was approved by \\u{202e}you”, and one more detail.",
  );
  const posing = { approved_by_manager: true, the_head: { of_finance: { said_so: true } } };
  assert.match(
    storyOf(recordOf("posing", { parameters: posing })),
    /with “approved_by_manager” yes and “the_head.of_finance.said_so” yes\./,
  );
  const crowded = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`a${at}`, at]));
  assert.match(
    storyOf(recordOf("many", { parameters: { ...crowded, amount: 7 } })),
    /with amount 7, .*493 more details\./,
  );
});

test("a transaction is found by any of its ids, and a doubt is never settled by guessing", () => {
  const { trustRecordId, authorization, executions } = rowOf(history, 2, "trust-records").item;
  const { transferId } = executions[0].evidence.attributes.connector.responseSummary.metadata;
  const { intentId } = rowOf(history, 2, "intents").item;
  const { authorizationId, decisionId } = authorization.payload;
  for (const id of [trustRecordId, authorizationId, decisionId, intentId, executions[0].executionId, transferId]) {
    assert.equal(told(`${all} --id ${id}`).businessTransactionId, idOf(2));
  }
  for (const [flags, cause] of [
    ["", /7 transactions/],
    ["--id INR", new RegExp(idOf(0))],
    ["--id none", /no transaction/],
  ]) {
    const { status, stderr } = json(`show ${all} ${flags}`);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  write("junk.json", "{}");
  assert.equal(json("show junk.json").status, 1);
});

test("the terminal and both pages tell the same story, and evidence in them stays text", () => {
  write("one.json", JSON.stringify(recordOf("page", { target: "<script>alert(1)</script>" })));
  const { story } = told("one.json --html story.html");
  const words = (text) => text.replace(/\s+/g, " ");
  assert.ok(words(shell("counterfoil show one.json --key key.pem").stdout).startsWith(words(story)));
  shell("counterfoil audit one.json --key key.pem --html audit.html");
  for (const page of ["story.html", "audit.html"].map(read)) {
    const paragraphs = [...page.matchAll(/<p>(.*)<\/p>/g)].map(([, text]) =>
      text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
    );
    assert.ok(paragraphs.join("\n").includes(story));
    assert.doesNotMatch(page, /<script/);
  }
});

test("a customer's page names no other transaction and no file", () => {
  const day = `${checkout}/examples/evidence/day-damaged --key ${checkout}/examples/evidence/keys.json`;
  const { stdout } = shell(`counterfoil show ${day} --id orders/1051 --html customer.html`);
  const [own, ...others] = new Set(stdout.match(/(?<=transactions? +"?|and "?)[0-9a-f-]{36}/g));
  const page = read("customer.html");
  assert.ok(others.length > 0 && page.includes(own) && page.includes("nonce_reused"), stdout);
  assert.deepEqual(
    [...others, "day-damaged"].filter((name) => page.includes(name)),
    [],
  );
});

test("the audit's page charts every transaction by hour and outcome", () => {
  shell(`counterfoil audit ${all} --key key.pem --html chart.html`);
  const blocks = [...read("chart.html").matchAll(/<title>From (.*): (.*)<\/title>/g)].map(
    ([, at, what]) => `${at.slice(11, 13)} ${what}`,
  );
  assert.deepEqual(blocks, [
    "00 1 completed",
    "01 1 completed",
    "02 1 completed",
    "03 1 refused",
    "04 1 open (unsigned)",
    "05 1 resolved (unsigned)",
    "06 1 completed",
  ]);
});
