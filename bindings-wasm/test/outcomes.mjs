// What the library makes of every shared case, as plain data, on any host.
import { caseRunner } from "../../bindings-node/test/case-runner.mjs";

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
const describe = (report) => ({ report, signed: report.signedContent, state: report.state?.join() });

/** `files` has the base64 of each file in tests/cases. */
export function outcomes(counterfoil, files) {
  const fixture = (name) => bytesOf(files[name]);
  const runCase = caseRunner(counterfoil, fixture);
  const results = {};
  for (const shared of JSON.parse(new TextDecoder().decode(fixture("cases.json")))) {
    try {
      const saving = shared.call === "audit" && { auditOptions: { ...shared.auditOptions, saveState: true } };
      results[shared.name] = [runCase({ ...shared, ...saving })].flat().map(describe);
    } catch (error) {
      if (!(error instanceof counterfoil.CounterfoilError)) throw error;
      results[shared.name] = { code: error.code, message: error.message };
    }
  }
  // Parsed values take the paths that differ between hosts.
  const parsed = counterfoil.canonicalize({ at: new Date(0), lone: "\ud800" });
  const audited = new counterfoil.Verifier(new Map()).audit([{ é: 1 }, new ArrayBuffer(2), '"\ud800"']);
  return JSON.stringify({ engine: counterfoil.ENGINE, results, parsed, audited });
}
