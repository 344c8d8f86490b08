// Rewrites tests/cases and examples/evidence under fresh keys. Needs Node 24: node tests/signer/generate.mjs
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generationCases } from "./cases/generations.mjs";
import { intentCases } from "./cases/intents.mjs";
import { jsonCases } from "./cases/json.mjs";
import { keyCases } from "./cases/keys.mjs";
import { Suite } from "./cases/suite.mjs";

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

const suite = new Suite();
const groups = [generationCases, jsonCases, keyCases, intentCases];
for (const addCases of groups) addCases(suite);
suite.file("cases.json", `[\n${suite.cases.map((each) => JSON.stringify(each)).join(",\n")}\n]\n`);
save("tests/cases", suite.files);
