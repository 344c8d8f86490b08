// Audits that are given the heads which an earlier one saved.
import { callerEvent, chainEvents } from "../artifacts.mjs";
import { jsonLines } from "../output.mjs";
import { Source } from "../source.mjs";
import { BAD_OPTION, invalid, valid } from "./suite.mjs";

/** @import { JsonObject } from "../canonical.mjs" */

const MISMATCH = invalid(["head_mismatch"], { report: { heads: null } });

/** @param {JsonObject[]} newest the last link of each caller's chain, by the caller's name */
function headsAt(...newest) {
  const chains = newest.map(({ event, chainPosition, chainHash }) => {
    return { kind: "caller", name: event.callerId, position: chainPosition, hash: chainHash };
  });
  return { format: "counterfoil-heads/1", chains };
}

/** @param {import("./suite.mjs").Suite} suite */
export function headCases(suite) {
  const source = new Source("heads");
  /** @param {string} callerId @param {number} length */
  const chainOf = (callerId, length) => {
    const events = Array.from({ length }, () => callerEvent(source, "authenticated", { callerId }));
    return chainEvents(events, suite.key);
  };
  const [links, rewritten, [idle]] = [chainOf("agent", 4), chainOf("agent", 4), chainOf("idle-agent", 1)];
  const [, second, , fourth] = links;
  /** @param {string} name @param {JsonObject[]} items */
  const file = (name, items) => suite.file(`heads/${name}.jsonl`, jsonLines(items));
  const [early, late] = [file("early", links.slice(0, 2)), file("late", links.slice(2))];
  const [otherEarly, otherLate] = [
    file("rewritten-early", rewritten.slice(0, 2)),
    file("rewritten-late", rewritten.slice(2)),
  ];

  /** @param {string} name @param {string[]} inputs @param {JsonObject} auditOptions @param {JsonObject} expect */
  const audit = (name, inputs, auditOptions, expect, call = "audit") =>
    suite.add(name, { call, inputs, auditOptions, expect });
  /** @param {JsonObject} heads */
  const saves = (heads, chainsCarriedForward = 0) => valid({ report: { heads, chainsCarriedForward } });
  const [before, after] = [headsAt(second), headsAt(fourth)];

  audit("heads-of-a-first-audit", [early], {}, saves(before));
  audit("heads-continued", [late], { heads: before }, saves(after));
  audit("heads-continued-by-the-chain-call", [late], { heads: before }, saves(after), "audit_chain");
  audit("heads-contained", [early, late], { heads: before }, saves(after));
  audit("heads-with-nothing-new", [early], { heads: before }, saves(before));
  audit("heads-and-a-removed-tail", [early], { heads: after }, MISMATCH);
  audit("heads-and-a-removed-tail-by-the-chain-call", [early], { heads: after }, MISMATCH, "audit_chain");
  audit("heads-and-a-rewritten-chain", [otherEarly, otherLate], { heads: before }, MISMATCH);
  audit("heads-continued-from-a-rewritten-chain", [otherLate], { heads: before }, MISMATCH);
  audit("heads-outrank-accepted-starts", [otherLate], { heads: before, acceptStarts: true }, MISMATCH);

  const [both, bothAfter] = [headsAt(second, idle), headsAt(fourth, idle)];
  const everything = [early, late, file("idle", [idle])];
  audit("heads-of-an-absent-chain-are-carried-forward", [late], { heads: both }, saves(bothAfter, 1));
  audit("heads-of-an-absent-chain-in-a-complete-history", [early, late], { heads: both, complete: true }, MISMATCH);
  audit("heads-in-a-complete-history", everything, { heads: both, complete: true }, saves(bothAfter));
  audit("heads-of-an-unknown-format", [late], { heads: { ...before, format: "counterfoil-heads/0" } }, BAD_OPTION);
}
