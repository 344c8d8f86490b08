// The sample year, with the starter file of controls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkout, scratch } from "./support.mjs";

const { shell } = scratch();
const EVIDENCE = "2025.tar.gz --key gateway.pem --approver-key approvers.json --policies policies --json";
const run = (line) => shell(`counterfoil ${line} ${EVIDENCE}`, { cwd: `${checkout}/examples/year` }).stdout;

test("one run finds every planted exception, and nothing else", () => {
  const rows = run("transactions").trim().split("\n").map(JSON.parse);
  const orderOf = (id) => rows.find((row) => row.businessTransactionId === id).parameters.orderId;
  const ordersIn = (entries) => entries.map((entry) => entry.businessTransactionIds.map(orderOf).join(" "));
  const { controls } = JSON.parse(run("controls --controls controls.toml"));
  assert.deepEqual(Object.fromEntries(controls.map(({ id, exceptions }) => [id, ordersIn(exceptions)])), {
    // A self-approval, an amount written as text, and four large refunds with no approval.
    R1: ["B2001", "B2003", "B2004", "B2005", "B2006", "B2007"],
    R2: ["B2002 B2002 B2002 B2002 B2002"],
    R3: ["B2008"],
    // A policy that its proposer approved.
    P1: ["B2004", "B2005", "B2006"],
    P2: ["B2007"],
  });
  assert.match(controls[0].exceptions[0].message, /its own request/);
  assert.match(controls[3].exceptions[0].message, /only by its proposer/);
  // Its record fails the audit, and so passes no control.
  assert.deepEqual(new Set(controls.flatMap(({ untested }) => ordersIn(untested))), new Set(["B2007"]));
});

test("a story names a self-approval and a decision against its policy", () => {
  const storyOf = (order) => JSON.parse(run(`show --id orders/${order}`)).story;
  assert.match(storyOf("B2001"), /take care: it was approved by the same caller/);
  assert.match(storyOf("B2007"), /^Do not rely on this evidence: the gateway's decision does not follow/);
});
