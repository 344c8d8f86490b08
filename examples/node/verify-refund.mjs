// Checks that a refund really was made for one order, then shows its tampered twin failing.
// Build bindings-node, then in this folder: npm install && node verify-refund.mjs
import { readFileSync } from "node:fs";
import { verifyExecutionTrustRecordOffline } from "counterfoil";

/** @param {string} name */
const read = (name) => readFileSync(new URL(`../evidence/${name}`, import.meta.url));

const publicKeys = { default: read("default.pem") };
// A genuine record of another order, or of a failed refund, is valid too unless we say what we expect.
const expect = { values: { "/transaction/intent/target": "orders/1042", "/executions/0/status": "COMPLETED" } };

for (const name of ["trust-record.json", "trust-record-tampered.json"]) {
  const report = verifyExecutionTrustRecordOffline(read(name), publicKeys, { expect });
  const detail = report.valid
    ? `refunded ${report.get("/transaction/intent/parameters/amount")}`
    : report.findings.map((finding) => finding.code).join(", ");
  console.log(`${name}: ${report.verdict} (${detail})`);
}
