// Audits one period after another, each with the state of the one before.
import assert from "node:assert/strict";
import { filesOf } from "../signer/history.mjs";
import { scratch } from "./support.mjs";

export function auditor() {
  const folder = scratch();
  let [exports, periods] = [0, 0];
  /** Writes exported rows into a new folder, and gives its name. */
  const save = (rows) => {
    const name = `export-${++exports}`;
    Object.entries(filesOf(rows)).forEach(([file, text]) => folder.write(`${name}/${file}`, text));
    return name;
  };
  const run = (line) => {
    const { status, stderr, printed } = folder.json(`audit ${line}`);
    assert.equal(status, printed[0]?.valid ? 0 : 1, stderr);
    return printed[0];
  };
  const alone = (rows, flags = "") => run(`${save(rows)} ${flags}`);
  const next = (rows, flags = "") => {
    const state = periods > 0 ? `--state ${periods}.state` : "";
    return alone(rows, `${state} --save-state ${++periods}.state ${flags}`);
  };
  /** The same, with a history in place of the states. */
  const night = (rows, flags = "") => alone(rows, `--history history ${flags}`);
  /** Gives the flag that supplies the acceptances. */
  const accept = (faults, file = "accepted.json") => {
    const ids = faults.map(({ id }) => id).join(" ");
    const { status, stderr } = folder.shell(
      `counterfoil accept ${file} ${ids} --by 'Internal audit' --reason Explained`,
    );
    assert.equal(status, 0, stderr);
    return `--accepted ${file}`;
  };
  return { ...folder, save, run, alone, next, night, accept };
}

/** Each fault as `status severity code`, sorted. */
export const standings = (faults) => faults.map((fault) => `${fault.status} ${fault.severity} ${fault.code}`).sort();
export const idsOf = (faults) => faults.map(({ id }) => id).sort();
export const errorsOf = (report) => report.faults.filter(({ severity }) => severity === "error");
