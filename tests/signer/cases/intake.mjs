// Rows as tools other than psql save them, and rows that a caller made odd.
import { buildDay, callerEvent, signEvent } from "../artifacts.mjs";
import { jsonLines, replaced } from "../output.mjs";
import { csv, jsonAgg, rowLines, rowToJson, toRows } from "../rows.mjs";
import { Source } from "../source.mjs";
import { allValid, FORGED, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */
/** @import { JsonObject } from "../canonical.mjs" */

const INDIA = 330;
const NULL_WORDS = { capitals: "NULL", "lower-case": "null", brackets: "(null)", "copy-text": "\\N" };
/** Quoted fields are matched too, so that commas inside them are passed over. */
const QUOTED_OR_EMPTY_FIELD = /"[^"]*"|(?<=,)(?=[,\n])/g;

/** @param {Suite} suite @param {Source} source */
function otherTools(suite, source) {
  const day = buildDay(source, suite.key, [{}, { ends: "RESOLVED" }]);
  const [intents, events] = [toRows("intents", day.intents), toRows("callerEvents", day.callerEvents)];
  for (const [name, word] of Object.entries(NULL_WORDS)) {
    const spelled = csv(intents).replace(QUOTED_OR_EMPTY_FIELD, (quoted) => quoted || word);
    suite.wholeFile(`intake/csv-with-null-in-${name}.csv`, spelled, allValid(intents.length));
  }

  const everyEvent = allValid(events.length);
  const spaced = replaced(csv(events, INDIA), /\+05:30,/g, " +0530,");
  suite.wholeFile("intake/zone-after-a-space.csv", spaced, everyEvent);
  suite.wholeFile("intake/zone-named-utc.csv", replaced(csv(events), /\+00,/g, " UTC,"), everyEvent);
  const mislabelled = replaced(csv(events.slice(0, 1), INDIA), /\+05:30,/g, " UTC,");
  const altered = { verdicts: ["invalid"], codes: ["hash_mismatch", "signature_invalid"] };
  suite.wholeFile("intake/zone-wrongly-named-utc.csv", mislabelled, altered);

  /** @param {JsonObject[]} rows */
  const labelled = (rows) => `{"caller_audit_events": ${jsonAgg(rows)}}\n`;
  suite.wholeFile("intake/rows-inside-one-member.json", labelled(events), everyEvent);
  suite.wholeFile("intake/rows-inside-one-member-altered.json", labelled([events[0], { ...events[1], route: "/" }]), {
    ...altered,
    verdicts: ["valid", "invalid"],
  });
}

/** @param {Suite} suite @param {Source} source */
function oddCallers(suite, source) {
  const add = suite.group("intake");
  for (const [member, column] of [
    ["principalId", "principal_id"],
    ["capability", "capability"],
  ]) {
    /** @param {unknown} signed @param {string | null} stored in a column of text */
    const row = (signed, stored) => {
      const event = signEvent(callerEvent(source, "rejected", { [member]: signed }), suite.key);
      return Buffer.from(rowToJson({ ...toRows("callerEvents", [event])[0], [column]: stored }));
    };
    const name = column.replace("_", "-");
    add(`${name}-signed-as-null`, row(null, null), valid());
    add(`${name}-signed-as-a-number`, row(42, "42"), valid());
    add(`${name}-stored-as-another-number`, row(42, "43"), FORGED);
    add(`${name}-signed-as-a-number-and-blanked`, row(42, null), FORGED);
  }
}

/** @param {Suite} suite @param {Source} source */
function namedCauses(suite, source) {
  const rows = toRows("callerEvents", [signEvent(callerEvent(source, "rejected"), suite.key)]);
  /** @param {string} file @param {string} content @param {string} code @param {string} cause */
  const refused = (file, content, code, cause) =>
    suite.wholeFile(`intake/${file}`, content, { verdicts: ["unverifiable"], codes: [code], mentions: [cause] });

  const milliseconds = Date.parse(rows[0].occurred_at);
  const inSeconds = Buffer.from(jsonLines([{ ...rows[0], occurred_at: String(milliseconds / 1000) }]));
  suite.group("intake")("epoch-seconds", inSeconds, unverifiable(["malformed_record"], { mentions: ["epoch"] }));
  refused("epoch-times.jsonl", jsonLines([{ ...rows[0], occurred_at: milliseconds }]), "malformed_record", "epoch");
  refused("csv-without-a-header.csv", replaced(csv(rows), /^.*\n/, ""), "malformed_json", "no header");
  refused("log-line-with-a-prefix.jsonl", `INFO audit: ${rowLines(rows)}`, "malformed_json", "prefix");
}

/** @param {Suite} suite */
export function intakeCases(suite) {
  const source = new Source("intake");
  otherTools(suite, source);
  oddCallers(suite, source);
  namedCauses(suite, source);
}
