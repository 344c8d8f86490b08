// The canonical form's edges, the limits, and files as people save them.
import { minimalBody, sealRecord } from "../artifacts.mjs";
import { edited, jsonLines, pretty, replaced } from "../output.mjs";
import { Source } from "../source.mjs";
import { allValid, ALTERED, invalid, unverifiable, valid } from "./suite.mjs";

/** @import { Suite } from "./suite.mjs" */

const TOO_LARGE = unverifiable(["limit_exceeded"]);
const NOT_JSON = unverifiable(["malformed_json"]);

/** @param {string[]} names */
const numbered = (names) => Object.fromEntries(names.map((name, index) => [name, index]));
/** @param {string} text */
const escapeNonAscii = (text) =>
  text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`);

/** @param {Suite} suite */
function canonicalEdges(suite) {
  const [add, source] = [suite.group("json"), new Source("canonical")];
  /** @param {object} signals */
  const signed = (signals) => sealRecord(minimalBody(source, signals), [suite.key]);
  /** @param {object} record @param {string | RegExp} from @param {string} to */
  const respelled = (record, from, to) => Buffer.from(replaced(jsonLines([record]), from, to));

  const indexes = ["b", "4294967295", "10", "01", "", "9", "-1", "4294967294", "1.5", "A", "0"];
  add("keys-like-array-indexes", signed(numbered(indexes)), valid());
  add("index-keys-out-of-order", respelled(signed({ 9: 1, 10: 2 }), '"9":1,"10":2', '"10":2,"\\u0039":1'), valid());
  add("keys-in-utf-16-order", signed(numbered(["\uff5e", "\u{1f600}", "é", "z", "\ue000", "e\u0301"])), valid());
  add("keys-that-need-escapes", signed(numbered(["a\n", "a!", 'a"', "a#", "a\\", "a]", "a"])), valid());
  add("text-escapes", signed({ note: '"\\/\b\t\n\f\r\u0000\u001f\u007f\u2028₹' }), valid());
  const lone = signed({ cut: "gift \ud83c", reversed: "\udf81\ud83c", "\udc00": 1, "\ud800": 2 });
  add("lone-surrogates", lone, valid());
  add("lone-surrogate-replaced", respelled(lone, "gift \\ud83c", "gift \ufffd"), invalid(ALTERED));
  add("text-normalized", respelled(signed({ shop: "cafe\u0301" }), "e\u0301", "\u00e9"), invalid(ALTERED));
  add("member-named-proto", signed({ ["__proto__"]: { admin: true }, toJSON: 1, constructor: 2 }), valid());

  const plain = signed({ amount: 100, fee: 0 });
  add("member-named-proto-added", respelled(plain, '"fee"', '"__proto__":{"admin":true},"fee"'), invalid(ALTERED));
  const repeated = invalid(["duplicate_key"]);
  add("repeated-key", respelled(plain, '"amount"', '"amount":99999,"amount"'), repeated);
  add("repeated-key-escaped", respelled(plain, '"amount"', '"\\u0061mount":99999,"amount"'), repeated);
  const twice = '"verifications":[{"status":"FAILED","status":"VERIFIED"}]';
  add("repeated-key-in-unsigned-content", respelled(plain, '"verifications":[]', twice), repeated);

  const edges = [1e21, 1e20, 1e-6, 1e-7, 0.1 + 0.2, 5e-324, Number.MAX_VALUE, -1.5e-9, 2 ** 53, 2 ** 64, 1e23];
  add("numbers-at-the-edges", signed({ edges }), valid());
  const spellings = "[1.0,1e2,-0,1000000000000000000000,0.0000001,12.50,1.5E+3]";
  const numbers = signed({ list: [1, 100, 0, 1e21, 1e-7, 12.5, 1500] });
  add("numbers-respelled", respelled(numbers, /\[1,.*?\]/, spellings), valid());
  const ambiguous = invalid(["ambiguous_number"]);
  const large = signed({ account: 2 ** 53, rate: 0.1, cap: null, fee: 0 });
  add("integer-beyond-a-double", respelled(large, "9007199254740992", "9007199254740993"), ambiguous);
  add("fraction-beyond-a-double", respelled(large, ":0.1,", ":0.10000000000000000001,"), ambiguous);
  add("number-that-overflows", respelled(large, '"cap":null', '"cap":1e999'), ambiguous);
  add("number-that-underflows", respelled(large, '"fee":0', '"fee":1e-999'), ambiguous);
}

/** @param {Suite} suite */
function limits(suite) {
  const [add, source] = [suite.group("json"), new Source("limits")];
  /** @param {number} levels the record, its transaction and the signals are the first three */
  const nested = (levels) => {
    /** @type {object} */
    let inner = [];
    for (let level = levels - 1; level > 3; level--) inner = level % 2 ? { in: inner } : [inner];
    return sealRecord(minimalBody(source, { inner }), suite.hybrid);
  };
  const deepest = add("deepest-accepted", nested(256), valid({ report: { postQuantum: true } }));
  const deeper = add("one-level-too-deep", nested(257), TOO_LARGE);
  add("depth-limit-lowered", deepest, TOO_LARGE, { options: { maxDepth: 255 } });
  add("depth-limit-raised", deeper, valid(), { options: { maxDepth: 257 } });
  const bytes = Buffer.from(JSON.stringify(sealRecord(minimalBody(source), [suite.key])));
  const exact = add("size-at-the-limit", bytes, valid(), { options: { maxRecordBytes: bytes.length } });
  add("size-past-the-limit", exact, TOO_LARGE, { options: { maxRecordBytes: bytes.length - 1 } });
}

/** @param {Suite} suite */
function savedFiles(suite) {
  const [add, source] = [suite.group("saved"), new Source("saved")];
  const records = [1, 2, 3].map((amount) => {
    return sealRecord(minimalBody(source, { amount, note: "₹ for a café 🎁", coupon: null }), [suite.key]);
  });
  const [record] = records;
  const text = pretty(record);
  const windows = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const reversed = Object.fromEntries(Object.entries(record).reverse());

  add("saved-with-a-byte-order-mark", Buffer.from(`\ufeff${text}`), valid());
  add("saved-as-utf-16", windows, valid());
  add("saved-as-utf-16-big-endian", Buffer.from(windows).swap16(), valid());
  add("saved-with-escaped-text", Buffer.from(escapeNonAscii(text)), valid());
  add("saved-reordered-with-tabs", Buffer.from(JSON.stringify(reversed, null, "\t")), valid());
  const respelled = Buffer.from(replaced(text, /(\.\d{3})Z/g, "$1000+00:00"));
  add("timestamps-respelled", respelled, invalid(ALTERED, { mentions: ["imestamp"] }));
  const thinned = edited(record, (copy) => delete copy.transaction.signals.coupon);
  add("null-dropped", thinned, invalid(ALTERED));
  add("download-cut-short", Buffer.from(text.slice(0, 500)), NOT_JSON);
  add("text-after-the-record", Buffer.from(`${text}done\n`), NOT_JSON);
  const unknown = unverifiable(["unknown_format"], { report: { kind: "unknown" } });
  add("error-body-saved-as-a-record", { error: "No such transaction" }, unknown);
  add("null-saved-as-a-record", Buffer.from("null\n"), unknown);

  const lines = records.map((each) => JSON.stringify(each));
  /** @param {string} verdict @param {string[]} codes */
  const middle = (verdict, codes) => ({ verdicts: ["valid", verdict, "valid"], codes });
  suite.wholeFile("saved/lines-with-crlf-and-blanks.jsonl", `\r\n${lines.join("\r\n\r\n")}`, allValid(3));
  suite.wholeFile(
    "saved/lines-in-utf-16.jsonl",
    Buffer.from(`\ufeff${lines.join("\r\n")}\r\n`, "utf16le"),
    allValid(3),
  );
  suite.wholeFile("saved/values-concatenated.json", records.map((each) => pretty(each).trim()).join(""), allValid(3));
  suite.wholeFile("saved/array-of-records.json", pretty(records), allValid(3));
  const nothing = { verdicts: ["unverifiable"], codes: ["nothing_verified"] };
  suite.wholeFile("saved/empty-array.json", "[]\n", nothing);
  suite.wholeFile("saved/empty-file.json", "", nothing);
  suite.wholeFile(
    "saved/array-with-an-altered-record.json",
    pretty([record, thinned, records[2]]),
    middle("invalid", ALTERED),
  );
  const [inText, afterColon] = [lines[1].slice(0, 30), lines[1].slice(0, lines[1].indexOf(":") + 1)];
  const torn = middle("unverifiable", ["malformed_json"]);
  suite.wholeFile("saved/line-torn-inside-text.jsonl", lines.with(1, inText).join("\n"), torn);
  suite.wholeFile("saved/line-torn-before-a-value.jsonl", lines.with(1, afterColon).join("\n"), torn);
  const long = sealRecord(minimalBody(source, { note: "x".repeat(1500) }), [suite.key]);
  const skipped = middle("unverifiable", ["limit_exceeded"]);
  suite.wholeFile("saved/line-past-the-size-limit.jsonl", jsonLines(records.with(1, long)), skipped, {
    options: { maxRecordBytes: 1500 },
  });
}

/** @param {Suite} suite */
export function jsonCases(suite) {
  canonicalEdges(suite);
  limits(suite);
  savedFiles(suite);
}
