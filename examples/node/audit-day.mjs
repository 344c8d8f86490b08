// Audits a folder of evidence off the event loop, and lists the intents that someone must close.
// Build bindings-node, then in this folder: npm install && node audit-day.mjs ../evidence/day ../evidence/trust.json
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Keys, Severity, Verifier } from "counterfoil";

const [folder, trustFile] = process.argv.slice(2);
if (!trustFile) {
  console.error("usage: node audit-day.mjs FOLDER TRUST_FILE");
  process.exit(2);
}

const names = (await readdir(folder, { recursive: true })).filter((name) => /\.(jsonl?|csv)$/.test(name)).sort();
const files = [];
for (const name of names) files.push({ name, data: await readFile(join(folder, name)) });

const report = await new Verifier(Keys.fromTrustFile(await readFile(trustFile))).auditAsync(files);

// Names and targets are others' text, so they are quoted before they reach the terminal.
console.log(`The audit is ${report.verdict}.`);
for (const { code, sources } of report.findings.filter((finding) => finding.severity === Severity.ERROR)) {
  const places = sources.map(({ file, line }) => `${file}:${line}`);
  console.log(`${code} at ${JSON.stringify(places)}`);
}
for (const { target, nextStep } of report.openIntents) console.log(`open: ${JSON.stringify(target)}, ${nextStep}`);
process.exitCode = report.valid ? 0 : 1;
