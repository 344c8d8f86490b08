// What holds between items: chains, joins and policies.
import {
  approvalLog,
  buildApproval,
  buildDay,
  buildPolicy,
  buildTrustRecord,
  callerEvent,
  chainEvents,
  flattenLink,
  linkEvent,
  logLine,
  POLICIES,
  sealIntent,
  sealRecord,
} from "../artifacts.mjs";
import { hashOf } from "../canonical.mjs";
import { edited, jsonLines, pretty } from "../output.mjs";
import { csv, rowLines, toRows } from "../rows.mjs";
import { Source } from "../source.mjs";
import { ALTERED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */
/** @import { JsonObject } from "../canonical.mjs" */
/** @import { Day } from "../artifacts.mjs" */

const OTHER_HASH = hashOf("something else");
const [GAP, FORK, BROKEN] = ["chain_gap", "chain_fork", "chain_broken"].map((code) => invalid([code]));
const NO_START = invalid(["chain_start_missing"]);
const START_ACCEPTED = valid({ warnings: ["chain_start_missing"] });
const ACCEPT_STARTS = { auditOptions: { acceptStarts: true } };

/**
 * @param {Suite} suite
 * @param {string} [call]
 * @returns {(name: string, inputs: (string | JsonObject)[], expect: object, more?: object) => string[]} adds a case
 *   over earlier files and new items, the latter saved as one file of lines; gives the paths
 */
function auditing(suite, call = "audit") {
  return (name, given, expect, more) => {
    const inputs = given.filter((input) => typeof input === "string");
    const items = given.filter((input) => typeof input !== "string");
    if (items.length > 0) inputs.push(suite.file(`audits/${name}.jsonl`, jsonLines(items)));
    suite.add(name, { call, inputs, ...more, expect });
    return inputs;
  };
}

/** @param {Suite} suite @param {Source} source @param {Day} day */
function eventChains(suite, source, day) {
  const { key } = suite;
  const [chain, audit] = [auditing(suite, "audit_chain"), auditing(suite)];
  const event = () => callerEvent(source, "authenticated", { callerId: "refund-agent" });
  const links = chainEvents(Array.from({ length: 4 }, event), key);
  const [first, second, third, fourth] = links;

  const whole = chain("chain-whole", links, valid());
  chain("chain-shuffled", [third, first, fourth, second], valid());
  chain("chain-with-copies-in-another-shape", [...whole, ...links.map(flattenLink)], valid());
  const early = chain("chain-newest-removed-goes-unseen", [first, second], valid());
  const late = chain("chain-oldest-removed", [third, fourth], NO_START);
  chain("chain-split-over-files", [...late, ...early], valid());
  audit("chain-oldest-removed-and-accepted", late, START_ACCEPTED, ACCEPT_STARTS);
  const gapped = chain("chain-row-removed", [first, third, fourth], GAP);
  audit("chain-gap-is-not-a-start", gapped, GAP, ACCEPT_STARTS);
  chain("chain-forked", [...whole, linkEvent(event(), key, third)], FORK);
  chain("chain-link-broken", [...whole, linkEvent(event(), key, { ...fourth, chainHash: OTHER_HASH })], BROKEN);
  chain("chain-newest-altered", [...early, { ...third, event: { ...third.event, route: "/" } }], invalid(ALTERED));
  chain("chains-per-authorization", day.executionEvents, valid());
  const [opened, , closed] = day.executionEvents;
  chain("execution-chain-row-removed", [opened, closed], GAP);

  const [unsigned, allow] = [unverifiable(["unsigned"]), { auditOptions: { allowUnsigned: true } }];
  const allowed = valid({ warnings: ["unsigned"] });
  /** @param {string} name @param {"callerEvents" | "executionEvents"} table @param {JsonObject[]} items */
  const exported = (name, table, items) => [suite.file(`audits/${name}.csv`, csv(toRows(table, items)))];
  const legacy = exported("unsigned-oldest", "callerEvents", [{ event: first.event }, first, second]);
  audit("unsigned-row", legacy, unsigned);
  audit("unsigned-row-allowed", legacy, allowed, allow);
  const blanked = exported("unsigned-newest", "callerEvents", [first, second, { event: third.event }]);
  audit("unsigned-row-after-a-signed-one", blanked, unsigned, allow);
  const foreign = { event: { ...opened.event, type: "authorization.verified", authorizationId: source.id() } };
  audit(
    "unsigned-row-of-a-second-writer",
    exported("second-writer", "executionEvents", [opened, foreign]),
    allowed,
    allow,
  );
  audit("unsigned-record-is-never-allowed", [...whole, "records/old-record-without-signature.json"], unsigned, allow);
}

/** @param {Suite} suite @param {Source} source */
function approvalChains(suite, source) {
  const { key } = suite;
  const audit = auditing(suite);
  const first = buildApproval(source, key, POLICIES.refund);
  const second = buildApproval(source, key, POLICIES.refund, first);
  const third = buildApproval(source, key, POLICIES.refund, second);
  audit("approvals-newest-first", [third, second, first], valid());
  audit("approval-removed", [first, third], BROKEN);
  const later = audit("approval-oldest-removed", [second, third], NO_START);
  audit("approval-oldest-removed-and-accepted", later, START_ACCEPTED, ACCEPT_STARTS);
  const restamped = edited(second, (copy) => (copy.signature.signedAt = source.tick()));
  audit("approval-link-covers-signed-at", [first, restamped, third], BROKEN);

  const versions = ["1.0.0", "1.1.0", "1.2.0"].map((version) => buildPolicy("gift-card", version, 500));
  const lines = approvalLog(versions.map((policy) => buildApproval(source, key, policy)));
  audit("approval-log", lines, valid());
  audit("approval-log-line-removed", [lines[0], lines[2]], GAP);
  audit("approval-log-start-removed", lines.slice(1), NO_START);
  audit("approval-log-link-broken", lines.with(2, logLine(lines[2].record, { seq: 2, entryHash: OTHER_HASH })), BROKEN);
}

/** @param {Suite} suite @param {Source} source @param {Day} day @param {Record<string, string>} files */
function joins(suite, source, day, files) {
  const { key } = suite;
  const audit = auditing(suite);
  const [record] = day.records;
  const [{ intent }] = day.intents;
  const everything = Object.values(files);
  const items = Object.values(day).flat().length;

  const counts = { valid: items, invalid: 0, unverifiable: 0 };
  audit("clean-day", everything, valid({ report: { counts, openIntents: [] } }));
  audit("clean-day-complete", everything, valid(), { auditOptions: { complete: true } });
  audit("clean-day-twice-over", [...everything, ...everything.toReversed()], valid());
  audit("copy-without-its-receipt", [files.first, { ...record, receipts: [], verifications: [] }], valid());
  audit("trust-record-deleted", [files.first, files.intents], invalid(["trust_record_missing"]));
  audit("intents-without-any-trust-record", [files.intents], valid({ warnings: ["trust_record_missing"] }));
  for (const [name, members] of Object.entries({
    target: { target: "orders/7" },
    submitter: { submittedBy: undefined },
  })) {
    audit(
      `intent-with-another-${name}`,
      [files.first, sealIntent({ ...intent, ...members }, key)],
      invalid(["intent_mismatch"]),
    );
  }
  const replay = buildTrustRecord(source, [key], { nonce: record.authorization.payload.nonce });
  // Built with no approval, so its own anchor says that the policy had none.
  audit("nonce-used-twice", [files.first, replay], invalid(["nonce_reused"], { warnings: ["policy_not_approved"] }));
  const rival = sealRecord({ ...record, trustRecordId: source.id(), verifications: [], receipts: [] }, [key]);
  audit("two-records-of-one-transaction", [files.first, rival], invalid(["conflicting_records"]));
  const misanchored = buildTrustRecord(source, [key], { approval: day.approvals[0] });
  audit(
    "anchor-names-an-approval-of-other-content",
    [files.approvals, misanchored],
    invalid(["policy_content_mismatch"]),
  );
  audit("anchor-names-an-approval-not-supplied", [files.first, day.approvals[0]], invalid(["policy_not_approved"]));

  audit(
    "audit-is-always-deep",
    [files.first, "deep/deep-anchor-rewritten.json"],
    invalid(["anchor_mismatch"], { warnings: ["policy_not_approved"] }),
  );
  const [altered, cut] = ["records/generation-a-amount-changed.json", "saved/download-cut-short.json"];
  const mixed = { counts: { valid: 1, invalid: 1, unverifiable: 1 } };
  audit(
    "invalid-outranks-unverifiable",
    [cut, altered, files.first],
    invalid([...ALTERED, "malformed_json"], { report: mixed }),
  );
  audit(
    "audit-of-nothing",
    ["saved/empty-file.json"],
    unverifiable(["nothing_verified"], { warnings: ["empty_input"] }),
  );
  audit("audit-of-nothing-valid", [altered], invalid([...ALTERED, "nothing_verified"]));
  audit("export-given-to-an-audit", [files.first, "exports/export.json"], unverifiable(["scope_required"]));
}

/** @param {Suite} suite @param {Source} source @param {Day} day @param {Record<string, string>} files */
function openIntents(suite, source, day, files) {
  const audit = auditing(suite);
  /** @param {JsonObject} wrapped @param {string} [nextStep] none when the intent is closed */
  const open = ({ intent: { businessTransactionId }, status: { state } }, nextStep) =>
    nextStep
      ? valid({ warnings: ["intent_open"], report: { openIntents: [{ businessTransactionId, state, nextStep }] } })
      : valid({ report: { openIntents: [] } });
  const steps = /** @type {const} */ ([
    ["PREPARED", "check_then_resolve"],
    ["RELEASED", "finalize"],
    ["ERRORED", "check_then_resolve"],
    ["RESOLVED", undefined],
  ]);
  for (const [ends, nextStep] of steps) {
    const [wrapped] = buildDay(source, suite.key, [{ ends }]).intents;
    audit(`intent-${ends.toLowerCase()}`, [wrapped], open(wrapped, nextStep));
  }
  const lagging = { ...day.intents[0], status: { state: "PREPARED" } };
  audit("intent-prepared-beside-its-record", [files.first, lagging], open(lagging, "finalize"));
}

/** @param {Suite} suite @param {string} approvals */
function policies(suite, approvals) {
  const audit = auditing(suite);
  const { policyId: name, policyVersion: approved } = POLICIES.refund;
  /** @param {string} file @param {string} version @param {number} limit */
  const holding = (file, version, limit) => {
    const saved = suite.file(`policies/${file}.json`, pretty(buildPolicy(name, version, limit)));
    return { auditOptions: { policies: [{ name, version, file: saved }] } };
  };
  const differs = invalid(["policy_content_mismatch"]);
  audit("policy-as-approved", [approvals], valid(), holding("approved", approved, 5000));
  audit("policy-edited-after-approval", [approvals], differs, holding("edited", approved, 500_000));
  audit("policy-rolled-back-to-an-earlier-approval", [approvals], differs, holding("earlier", approved, 2000));
  audit("policy-never-approved", [approvals], invalid(["policy_not_approved"]), holding("unapproved", "1.3.0", 5000));
}

/** @param {Suite} suite */
export function auditCases(suite) {
  const source = new Source("audits");
  const day = buildDay(source, suite.key, [{}, { ends: "refused" }, { ends: "unauthenticated" }, { kind: "payout" }]);
  const files = {
    first: suite.file("audits/day/first-record.json", day.records[0]),
    second: suite.file("audits/day/second-record.json", day.records[1]),
    intents: suite.file("audits/day/intents.json", { intents: day.intents }),
    refusals: suite.file("audits/day/refusals.json", day.refusals),
    approvals: suite.file("audits/day/approvals.csv", csv(toRows("approvals", day.approvals))),
    callers: suite.file("audits/day/caller-events.csv", csv(toRows("callerEvents", day.callerEvents))),
    executions: suite.file(
      "audits/day/execution-events.jsonl",
      rowLines(toRows("executionEvents", day.executionEvents)),
    ),
  };
  joins(suite, source, day, files);
  openIntents(suite, source, day, files);
  eventChains(suite, source, day);
  approvalChains(suite, source);
  policies(suite, files.approvals);
}
