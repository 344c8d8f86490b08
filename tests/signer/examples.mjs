// The sample evidence: a shop whose agents issue refunds and pay sellers.
import {
  buildDay,
  buildRelease,
  buildTrustRecord,
  callerEvent,
  flattenLink,
  linkEvent,
  POLICIES,
  sealIntent,
} from "./artifacts.mjs";
import { generateKey, keyMap, trustEntry } from "./keys.mjs";
import { monthFiles } from "./months.mjs";
import { edited, jsonLines, pretty } from "./output.mjs";
import { csv, rowLines, toRows } from "./rows.mjs";
import { Source } from "./source.mjs";

/** @import { Day } from "./artifacts.mjs" */

const approver = { approverId: "finance-lead", key: generateKey("approvals-2026") };

/** @returns {import("./artifacts.mjs").Step[]} */
function requests() {
  return [
    { target: "orders/1051", amount: 899 },
    { target: "orders/1038", amount: 2340.75 },
    { target: "sellers/204", amount: 41_200, kind: "payout" },
    { target: "orders/1060", amount: 18_500, ends: "refused" },
    { target: "orders/1060", amount: 18_500, approver },
    { ends: "unauthenticated" },
    { target: "orders/1064", amount: 1499, ends: "RESOLVED" },
    { target: "orders/1047", amount: 349 },
    { target: "sellers/311", amount: 96_000, declaredAmount: 9600, kind: "payout", ends: "refused" },
    { target: "sellers/187", amount: 27_650.5, kind: "payout" },
    { target: "orders/1072", amount: 4120, ends: "RELEASED" },
    { target: "orders/1075", amount: 760 },
    { target: "sellers/256", amount: 33_080, kind: "payout", ends: "ERRORED" },
  ];
}

/** @param {Day} day @returns {Record<string, string>} */
function dayFiles(day) {
  const records = day.records.map((record) => {
    return [`trust-records/${record.transaction.intent.target.replace("/", "-")}.json`, pretty(record)];
  });
  return {
    ...Object.fromEntries(records),
    "intents.jsonl": jsonLines(day.intents),
    "refusals.json": pretty(day.refusals),
    "caller-audit-events.csv": csv(toRows("callerEvents", day.callerEvents).filter((row) => row.type !== null)),
    "execution-audit-events.jsonl": rowLines(toRows("executionEvents", day.executionEvents)),
    "policy-approvals.csv": csv(toRows("approvals", day.approvals)),
  };
}

/**
 * The README of the examples lists these faults.
 * @param {Source} source
 * @param {import("./keys.mjs").Key} key
 * @param {Day} day changed in place
 */
function damage(source, key, day) {
  day.refusals[0].evaluatedIntent.parameters.amount = 1850;

  // An empty item keeps the ids of the later rows, as deleting a row does.
  const removed = day.callerEvents.findIndex(
    (link) => link.event.callerId === "refund-agent" && link.chainPosition === 5,
  );
  day.callerEvents[removed] = {};

  const payouts = day.callerEvents.filter((link) => link.event?.callerId === "payout-agent");
  const rival = callerEvent(source, "capability_granted", { callerId: "payout-agent", capability: "payments.refund" });
  day.callerEvents.push(linkEvent(rival, key, payouts.at(-2)));

  const { nonce } = day.records[0].authorization.payload;
  day.records.push(
    buildTrustRecord(source, [key], { target: "orders/1090", amount: 899, nonce, approval: day.approvals[1] }),
  );

  const redirected = day.intents.filter(({ intent }) => intent.target === "sellers/204")[0];
  redirected.intent = sealIntent({ ...redirected.intent, target: "sellers/402" }, key);

  day.records = day.records.filter((record) => record.transaction.intent.target !== "orders/1047");
}

/** @returns {import("./output.mjs").Files} */
export function exampleFiles() {
  const [key, secondary] = [generateKey("default"), generateKey("default-secondary", "dilithium3")];
  const source = new Source("shop", "2026-11-24T03:30:00.000Z");
  const day = buildDay(source, key, requests());
  const damaged = edited(day, (copy) => damage(source, key, copy));
  const approval = day.approvals[1];
  const record = buildTrustRecord(source, [key], { generation: "A", target: "orders/1042", amount: 1250.5, approval });
  const hybrid = buildTrustRecord(source, [key, secondary], {
    kind: "payout",
    target: "sellers/118",
    amount: 15_400,
    approval: day.approvals[2],
  });

  const approved = day.records.filter((each) => each.transaction.signals.managerApproved)[0];

  const files = new Map(
    Object.entries({
      "keys.json": pretty(keyMap([key, secondary])),
      "default.pem": key.pem,
      "trust.json": pretty({
        keys: [trustEntry(key), trustEntry(secondary)],
        allowLegacyOnly: true,
        allowLegacyV2: true,
      }),
      "trust-record.json": pretty(record),
      "trust-record-tampered.json": pretty(
        edited(record, (copy) => (copy.transaction.intent.parameters.amount = 12505)),
      ),
      "trust-record-hybrid.json": pretty(hybrid),
      "intent.json": pretty(day.intents[0].intent),
      "approval.json": pretty(approval),
      "refusal.json": pretty(day.refusals[0]),
      "release.json": pretty(buildRelease(key, approved)),
      "receipt.json": pretty(approved.receipts[0]),
      "authorization.json": pretty(approved.authorization),
      "person-approval.json": pretty(approved.transaction.signals.approvalArtifact),
      "approver-key.json": pretty({
        approverId: approver.approverId,
        keyId: approver.key.keyId,
        publicKeyPem: approver.key.pem,
      }),
      "audit-event.json": pretty(flattenLink(day.callerEvents[1])),
    }),
  );
  for (const policy of Object.values(POLICIES)) {
    files.set(`policies/${policy.policyId}/${policy.policyVersion}/policy.json`, pretty(policy));
  }
  for (const [folder, content] of Object.entries({ day, "day-damaged": damaged })) {
    for (const [name, text] of Object.entries(dayFiles(content))) files.set(`${folder}/${name}`, text);
  }
  return new Map([...files, ...monthFiles(key, approver)]);
}
