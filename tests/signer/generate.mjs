// Rewrites tests/cases under fresh keys, and with --examples also the samples in examples/. Needs Node 24.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { auditCases } from "./cases/audits.mjs";
import { decisionCases } from "./cases/decisions.mjs";
import { deepCases } from "./cases/deep.mjs";
import { exportCases } from "./cases/exports.mjs";
import { generationCases } from "./cases/generations.mjs";
import { headCases } from "./cases/heads.mjs";
import { intakeCases } from "./cases/intake.mjs";
import { intentCases } from "./cases/intents.mjs";
import { jsonCases } from "./cases/json.mjs";
import { keyCases } from "./cases/keys.mjs";
import { kindCases } from "./cases/kinds.mjs";
import { rowCases } from "./cases/rows.mjs";
import { Suite } from "./cases/suite.mjs";
import { termCases } from "./cases/terms.mjs";
import { trailCases } from "./cases/trails.mjs";
import { exampleFiles } from "./examples.mjs";
import { quarterFiles } from "./quarters.mjs";

/**
 * @param {string} folder relative to the checkout
 * @param {import("./output.mjs").Files} files
 */
function save(folder, files) {
  for (const [name, content] of files) {
    const path = join(import.meta.dirname, "../..", folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  console.log(`${folder}: ${files.size} files`);
}

const { values: flags } = parseArgs({ options: { examples: { type: "boolean" } } });
const suite = new Suite();
// A group may reuse the files of those before it.
const groups = [
  generationCases,
  jsonCases,
  keyCases,
  intentCases,
  trailCases,
  deepCases,
  rowCases,
  exportCases,
  auditCases,
  headCases,
  intakeCases,
  kindCases,
  termCases,
  decisionCases,
];
for (const addCases of groups) addCases(suite);
suite.file("cases.json", `[\n${suite.cases.map((each) => JSON.stringify(each)).join(",\n")}\n]\n`);
save("tests/cases", suite.files);
if (flags.examples) {
  save("examples/evidence", exampleFiles());
  save("examples/quarters", quarterFiles());
}
