import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as counterfoil from "counterfoil";
import { minimalBody, sealRecord } from "../../tests/signer/artifacts.mjs";
import { generateKey } from "../../tests/signer/keys.mjs";
import { Source } from "../../tests/signer/source.mjs";
import { caseRunner } from "./case-runner.mjs";

export const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const sample = (name) => readFileSync(inCheckout(`examples/evidence/${name}`));
/** The files of a folder of samples, as named inputs. */
export const filesIn = (folder) =>
  readdirSync(inCheckout(`examples/evidence/${folder}`), { recursive: true })
    .filter((name) => name.includes("."))
    .sort()
    .map((name) => ({ name: `${folder}/${name}`, data: sample(`${folder}/${name}`) }));
export const fixture = (name) => readFileSync(inCheckout(`tests/cases/${name}`));
export const cases = JSON.parse(fixture("cases.json"));

export const key = generateKey("default");
export const publicKeys = { default: key.pem };
/** A genuine Trust Record with these values at /transaction/signals. */
export const signed = (signals) => sealRecord(minimalBody(new Source("node"), signals), [key], "E");
export const verify = (record, options) => counterfoil.verifyExecutionTrustRecordOffline(record, publicKeys, options);

export const printed = (value) => JSON.parse(JSON.stringify(value));
export const codes = (report) => report.findings.filter((f) => f.severity === "error").map((f) => f.code);

export function assertMistake(call, code, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof (code === "invalid_argument" ? TypeError : counterfoil.CounterfoilError), error);
    assert.equal(error.code, code);
    assert.match(error.message, message);
    return true;
  });
}

export const CONTROLS = `[[control]]
id = "C"
title = "Refunds are small"
where = ["action=payments.refund"]
test = "require"
require = ["parameters.amount<5000"]
`;

/** An answer to each question, with every list filled, about evidence that has faults. */
export function ledgerAnswers() {
  const evidence = filesIn("day-damaged");
  const ledger = new counterfoil.Verifier(sample("keys.json")).ledger(evidence);
  const allowed = { allowFailedAudit: true };
  const statement = "order,amount\norders/1038,1\norders/9,1\norders/1060,1\norders/1060,1\n";
  const pairings = { on: "order=target", compare: ["amount=parameters.amount"] };
  const rows = ledger.rows(allowed);
  return {
    Rows: [rows],
    Totals: [ledger.totals({ groupBy: ["policy"], sum: ["parameters.amount"], ...allowed })],
    Shown: rows.rows.map((row) => ledger.show(row.businessTransactionId, allowed)),
    Reconciliation: [ledger.reconcile(statement, { ...pairings, ...allowed })],
    ControlsReport: [ledger.controls(CONTROLS, allowed)],
    Sample: [ledger.sample({ size: 2, seed: "s", evidence, ...allowed })],
  };
}

export const runCase = caseRunner(counterfoil, fixture);
