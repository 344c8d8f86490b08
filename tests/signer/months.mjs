// Two months of the sample shop, and its payment provider's statement of the second.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildHistory, exportPeriod, filesOf } from "./history.mjs";
import { later, Source } from "./source.mjs";

/** @import { Key } from "./keys.mjs" */
/** @import { Row, Step } from "./history.mjs" */
/** @typedef {{approverId: string, key: Key}} Approver */

const [OCTOBER, NOVEMBER, DECEMBER] = ["10", "11", "12"].map((month) => `2026-${month}-01T00:00:00.000Z`);
const [MINUTE, DAY] = [60_000, 86_400_000];
/** The line of the statement whose amount is changed. */
const PLANTED_LINE = 41;

/**
 * @param {Source} source
 * @param {number} number
 * @param {Approver} approver
 * @returns {Omit<Step, "at">}
 */
function anyRequest(source, number, approver) {
  const roll = source.integer(0, 99);
  if (roll < 15) {
    const request = { target: `sellers/${source.integer(100, 140)}`, amount: source.integer(8000, 90_000) / 2 };
    return { callerId: "payout-agent", request: { ...request, kind: "payout" } };
  }
  const target = `orders/${2000 + number}`;
  const [small, large] = [source.integer(400, 19_000) / 4, source.integer(51, 300) * 100];
  if (roll < 24) return { ends: "refused", request: { target, amount: large } };
  if (roll < 33) return { request: { target, amount: large, approver } };
  return { ends: roll < 35 ? "RESOLVED" : "FINALIZED", request: { target, amount: small } };
}

/** @param {Approver} approver @returns {Step[]} */
function steps(approver) {
  const source = new Source("months");
  /** @type {Step[]} */
  const all = [];
  for (let day = OCTOBER; day < DECEMBER; day = later(day, DAY)) {
    const isWeekend = [0, 6].includes(new Date(day).getUTCDay());
    const count = isWeekend ? source.integer(0, 3) : source.integer(3, 9);
    for (let turn = 0; turn < count; turn++) {
      const at = later(day, (210 + turn * 70 + source.integer(0, 60)) * MINUTE);
      all.push({ at, ...anyRequest(source, all.length, approver) });
    }
  }
  return [...all, { at: "2026-11-30T16:20:00.000Z", ends: "ERRORED", request: { target: "orders/2999", amount: 640 } }];
}

/** @param {Record<string, string>} files @returns {Buffer} */
export function archive(files) {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-"));
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
  const anonymous = ["--owner=0", "--group=0", "--numeric-owner", `--mtime=${DECEMBER}`];
  const bytes = execFileSync("tar", [...anonymous, "-czf", "-", "-C", folder, ...Object.keys(files)]);
  rmSync(folder, { recursive: true });
  return bytes;
}

/** @param {Row[]} rows @returns {string} */
function statement(rows) {
  const records = rows.filter(({ trail }) => trail === "trust-records").map(({ item }) => item);
  const lines = records.map(({ transaction, executions: [{ evidence }] }, index) => {
    const { amount, currency } = transaction.intent.parameters;
    const paid = index + 2 === PLANTED_LINE ? amount + 900 : amount;
    const { transferId } = evidence.attributes.connector.responseSummary.metadata;
    return [evidence.executedAt.slice(0, 10), transferId, paid.toFixed(2), currency].join(",");
  });
  return `date,transfer_id,amount,currency\n${lines.join("\n")}\n`;
}

/** @param {Key} key @param {Approver} approver @returns {[string, string | Buffer][]} */
export function monthFiles(key, approver) {
  const rows = buildHistory("months", () => key, steps(approver));
  const [october, november] = [exportPeriod(rows, "0", NOVEMBER), exportPeriod(rows, NOVEMBER, DECEMBER)];
  return [
    ["months/2026-10.tar.gz", archive(filesOf(october))],
    ["months/2026-11.tar.gz", archive(filesOf(november))],
    ["statement-2026-11.csv", statement(november)],
  ];
}
