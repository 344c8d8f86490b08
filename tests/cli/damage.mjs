// Faults to plant in a history. Each takes its rows and the step of a finalized transaction, and gives new rows.
import { sealIntent, sealRecord } from "../signer/artifacts.mjs";
import { edited } from "../signer/output.mjs";
import { later } from "../signer/source.mjs";
import { key } from "./support.mjs";

export const rowOf = (rows, step, trail) => rows.find((row) => row.step === step && row.trail === trail);

export const erase = (rows, step, ...trails) => rows.filter((row) => row.step !== step || !trails.includes(row.trail));

export const change = (rows, step, trail, edit) => {
  const target = rowOf(rows, step, trail);
  return rows.map((row) => (row === target ? edited(row, edit) : row));
};

const resolve = (resolution) => (rows, step) =>
  change(erase(rows, step, "trust-records"), step, "intents", ({ statuses }) => {
    statuses.at(-1).status = { state: "RESOLVED", resolution, resolutionNote: "Checked.", resolvedBy: "operator" };
  });

/** Each with the one fault that it must give, as `severity code`. */
export const DAMAGE = {
  "record and intent erased": {
    plant: (rows, step) => erase(rows, step, "trust-records", "intents"),
    gives: "error trust_record_missing",
  },
  "record erased": { plant: (rows, step) => erase(rows, step, "trust-records"), gives: "error trust_record_missing" },
  "all but the start of its session erased": {
    plant: (rows, step) =>
      erase(rows, step, "trust-records", "intents").filter(
        (row) => row.step !== step || row.trail !== "execution-events" || row.item.chainPosition === 1,
      ),
    gives: "error intent_missing",
  },
  "events erased": { plant: (rows, step) => erase(rows, step, "execution-events"), gives: "warning events_missing" },
  "called not executed": { plant: resolve("NOT_EXECUTED"), gives: "error status_contradicted" },
  "called executed": { plant: resolve("EXECUTED"), gives: "warning trust_record_missing" },
  "caller's event erased": { plant: (rows, step) => erase(rows, step, "caller-events"), gives: "error chain_gap" },
  "caller's event altered": {
    plant: (rows, step) => change(rows, step, "caller-events", ({ item }) => (item.event.route = "/elsewhere")),
    gives: "error hash_mismatch",
  },
  "record altered": {
    plant: (rows, step) =>
      change(rows, step, "trust-records", ({ item }) => item.transaction.intent.parameters.amount++),
    gives: "error hash_mismatch",
  },
  "intent for another target": {
    plant: (rows, step) =>
      change(rows, step, "intents", (row) => (row.item = sealIntent({ ...row.item, target: "elsewhere" }, key))),
    gives: "error intent_mismatch",
  },
  "a second record, hours later": {
    plant: (rows, step) => {
      const first = rowOf(rows, step, "trust-records");
      const at = later(first.at, 10_000_000);
      return [...rows, { ...first, at, item: sealRecord({ ...first.item, createdAt: at, updatedAt: at }, [key]) }];
    },
    gives: "error conflicting_records",
  },
};
