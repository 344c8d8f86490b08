// The five tables, as psql exports them.
import { buildDay, callerEvent, sealRefusal, signEvent } from "../artifacts.mjs";
import { omit } from "../canonical.mjs";
import { edited, replaced } from "../output.mjs";
import { csv, jsonAgg, rowLines, rowToJson, toRows } from "../rows.mjs";
import { Source } from "../source.mjs";
import { allValid, ALTERED, FORGED, invalid, unverifiable, valid } from "./suite.mjs";

const [INDIA, PACIFIC] = [330, -480];

/** @param {import("./suite.mjs").Suite} suite */
export function rowCases(suite) {
  const { key } = suite;
  const [add, source] = [suite.group("rows"), new Source("rows")];
  const day = buildDay(source, key, [
    {},
    { ends: "unauthenticated" },
    { ends: "refused", declaredAmount: 740 },
    { ends: "RESOLVED", kind: "payout" },
  ]);
  const awkward = { 10: 1e21, 9: 1.5e-7, note: 'a "gift",\n₹', at: "2026-11-24 10:00:00+00", none: null };
  day.refusals.push(
    sealRefusal(
      edited(day.refusals[0], (copy) => (copy.evaluatedIntent.parameters = awkward)),
      key,
    ),
  );

  for (const table of /** @type {const} */ (["intents", "refusals", "callerEvents", "executionEvents", "approvals"])) {
    const [rows, name] = [toRows(table, day[table]), table.replace("Events", "-events")];
    suite.wholeFile(`rows/${name}-as-csv.csv`, csv(rows), allValid(rows.length));
    suite.wholeFile(`rows/${name}-as-row-to-json.jsonl`, rowLines(rows, INDIA), allValid(rows.length));
    suite.wholeFile(`rows/${name}-as-json-agg.json`, jsonAgg(rows, PACIFIC), allValid(rows.length));
  }

  const unusual = [
    { reason: "", occurredAt: "2026-11-24T23:59:59.000Z" },
    { reason: 'Bad header: "x",\n\nsee logs', occurredAt: "2026-11-25T00:00:00.800Z" },
    { reason: "null", businessTransactionId: "1042", route: "/execute?a=1,2" },
  ];
  const events = unusual.map((members) => signEvent(callerEvent(source, "structural_rejected", members), key));
  const rows = toRows("callerEvents", events);
  const reversed = rows.map((row) => Object.fromEntries(Object.entries(row).reverse()));
  suite.wholeFile("rows/csv-with-empty-and-quoted-text.csv", csv(rows, INDIA), allValid(3));
  suite.wholeFile("rows/csv-with-columns-reversed.csv", csv(reversed, PACIFIC), allValid(3));
  const approvals = csv(toRows("approvals", day.approvals));
  const windows = `\ufeff${approvals.replaceAll("\n", "\r\n")}`;
  suite.wholeFile("rows/csv-with-crlf-and-a-byte-order-mark.csv", windows, allValid(3));
  suite.wholeFile("rows/csv-in-utf-16.csv", Buffer.from(windows, "utf16le"), allValid(3));
  const firstFails = { verdicts: ["invalid", "valid", "valid"], codes: ["signature_invalid"] };
  suite.wholeFile("rows/csv-with-empty-text-made-null.csv", replaced(csv(rows), ',"",', ",,"), firstFails);
  suite.wholeFile("rows/csv-with-a-cell-edited.csv", replaced(approvals, "risk-reviewer", "policy-author"), firstFails);

  /** @param {string} name @param {Record<string, unknown>} row @param {object} expect */
  const oneRow = (name, row, expect) => add(name, Buffer.from(rowToJson(row)), expect);
  const [intent] = toRows("intents", day.intents);
  const [link] = toRows("callerEvents", day.callerEvents);
  oneRow("row-of-an-intent", intent, valid({ report: { kind: "execution_intent", id: intent.intent_id } }));
  oneRow("row-with-its-target-changed", { ...intent, target: "orders/7" }, invalid(ALTERED));
  const lacking = unverifiable(["malformed_record"], { mentions: ["policy_version"] });
  oneRow("row-without-a-needed-column", omit(intent, ["policy_version"]), lacking);
  oneRow("row-with-bigints-as-text", { ...link, id: "1", chain_position: "1" }, valid());
  const blank = { chain_hash: null, chain_position: null };
  oneRow("row-with-its-chain-blanked", { ...link, ...blank }, FORGED);
  oneRow("row-without-a-signature", { ...link, ...blank, signature_json: null }, unverifiable(["unsigned"]));
  oneRow("row-with-microseconds-added", { ...rows[1], occurred_at: "2026-11-25T00:00:00.800001Z" }, FORGED);
  const [older] = toRows("refusals", [sealRefusal(omit(day.refusals[0], ["policyContentHash"]), key)]);
  oneRow("row-of-an-older-refusal-table", omit(older, ["policy_content_hash"]), valid());
}
