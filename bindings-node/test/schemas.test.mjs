// Holds the published JSON Schemas against the reports of every shared case, and against a ledger's answers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { AuditReport, ExportReport, Report } from "counterfoil";
import { cases, inCheckout, ledgerAnswers, printed, runCase } from "./support.mjs";

const Ajv = createRequire(inCheckout("package.json"))("ajv");

const results = cases.filter(({ expect }) => !expect.error).flatMap((shared) => runCase(shared));
const ofClass = (type) => results.filter((result) => result instanceof type).map(printed);
const answers = ledgerAnswers();
const documents = {
  report: ofClass(Report),
  audit: ofClass(AuditReport),
  export: ofClass(ExportReport),
  heads: ofClass(AuditReport).flatMap(({ heads }) => heads ?? []),
  transaction: answers.Rows[0].rows,
  total: answers.Totals[0].totals,
  story: answers.Shown.map((shown) => shown.transaction),
  reconciliation: answers.Reconciliation,
  controls: answers.ControlsReport,
  sample: answers.Sample.map(({ manifest }) => manifest),
};
const spoilers = {
  report: { findings: [{ code: "no_such_code", severity: "error", path: "", message: "" }] },
  audit: { counts: { valid: 1 } },
  export: { verdict: "fine" },
  heads: { chains: [{ kind: "caller", name: "agent", position: "1", hash: "" }] },
  transaction: { outcome: "done" },
  total: { sums: { amount: 1 } },
  story: { faults: ["an id"] },
  reconciliation: { differing: ["a key"] },
  controls: { held: "yes" },
  sample: { population: -1 },
};

for (const [name, real] of Object.entries(documents)) {
  const schema = JSON.parse(readFileSync(inCheckout(`schemas/${name}.schema.json`)));
  const validate = new Ajv({ strictKeywords: true }).compile(schema);

  test(`the ${name} schema accepts every real one, and not a spoiled one`, () => {
    for (const document of real) assert.ok(validate(document), JSON.stringify(validate.errors));
    assert.ok(real.length > 0);
    assert.equal(validate({ ...real[0], ...spoilers[name] }), false);
  });
}
