// Writes what the package really exports and returns as TypeScript, and has tsc hold the declarations against it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { AUDIENCE } from "../../tests/signer/artifacts/release.mjs";
import { trustEntry } from "../../tests/signer/keys.mjs";
import { cases, inCheckout, key, ledgerAnswers, runCase, sample } from "./support.mjs";

const api = createRequire(import.meta.url)("counterfoil");

// Only the command gives `configSha256`, and only approvers' keys have `capabilities`.
const PRELUDE = `
import * as api from "counterfoil";
type Api = typeof api;
type StateGetter<T> = T extends api.AuditReport ? "state" : never;
type Data<T> = Omit<T, "configSha256" | "signedContent" | StateGetter<T> | "get" | "requireValid" | "isOpen" | "canBecome" | "release" | "fail" | "finalize" | "resolve">;
/** The path of every member at every depth, not looking into maps, nor into \`cleared\`, which has the type of \`faults\`. */
type Paths<T> = T extends readonly (infer E)[] ? Paths<E> : T extends object ? string extends keyof T ? never :
  { [K in keyof T & string]-?: K | (K extends "countsByKind" | "cleared" ? never : \`\${K}.\${Paths<T[K]>}\`) }[keyof T & string] : never;
`;

function paths(value) {
  if (Array.isArray(value)) return value.flatMap(paths);
  if (typeof value !== "object" || value === null) return [];
  const isMap = (name) => ["countsByKind", "approverKeys", "expectValues"].includes(name);
  const below = (name) => (isMap(name) ? [] : paths(value[name]).map((path) => `${name}.${path}`));
  return Object.keys(value).flatMap((name) => [name, ...below(name)]);
}

function inherited(prototype) {
  if (prototype === Object.prototype) return [];
  const names = Object.getOwnPropertyNames(prototype).filter((name) => name !== "constructor");
  return [...names, ...inherited(Object.getPrototypeOf(prototype))];
}

/** Compiles only if the union `type` is exactly these names. */
const exactly = (type, names) =>
  `(${JSON.stringify(Object.fromEntries(names.map((name) => [name, 1])))}) satisfies Record<${type}, 1>;`;

/** An audit with the members that only witnesses, stamps and approvers' capabilities give. */
function auditAfterLeak() {
  const read = (name) => readFileSync(inCheckout(`examples/${name}`));
  const trust = { keys: [trustEntry(key, { compromisedFrom: "2030-01-01" })] };
  const { state } = new api.Verifier(sample("keys.json")).audit([sample("refusal.json")], { saveState: true });
  return new api.Verifier(trust).audit([read("timestamp/export.txt")], {
    witnesses: [state],
    stamps: [read("timestamp/export.txt.tsr")],
    timestampRoots: read("timestamp/root.pem"),
    approverKeys: [{ approverId: "ann", keyId: "k", publicKeyPem: key.pem, capabilities: ["refund"] }],
  });
}

function results() {
  const at = "2026-10-05T09:00:00.000Z";
  const trust = { keys: [trustEntry(key, { validUntil: "2030-01-01" })] };
  const reports = cases.filter(({ expect }) => !expect.error).flatMap((shared) => runCase(shared));
  const day = ["day/intents.jsonl", "day/policy-approvals.csv"].map(sample);
  const keys = new api.Keys(sample("keys.json"), trust);
  reports.push(
    new api.Verifier(keys).audit([
      day[0]
        .toString()
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ]),
  );
  const events = [sample("day-damaged/caller-audit-events.csv")];
  const faultIds = api.verifyAuditChainOffline(events, keys).faults.map(({ id }) => id);
  const accepted = api.acceptFaults(faultIds, { by: "b", reason: "r" });
  reports.push(api.verifyAuditChainOffline(events, keys, { accepted, saveState: true }));
  const afterLeak = auditAfterLeak();
  reports.push(afterLeak);
  const ofClass = (name) => [name, reports.filter((report) => report instanceof api[name])];
  const resolution = { resolution: "EXECUTED", note: "n", by: "b", at, hasTrustRecord: false };
  const statuses = [
    new api.IntentStatus().release({ at }).finalize({ trustRecordId: "r", at, hasTrustRecord: true }),
    new api.IntentStatus().fail({ reason: "r" }).resolve(resolution),
  ];
  const policy = sample("policies/shop-refund/1.2.0/policy.json");
  return {
    ...Object.fromEntries(["Report", "AuditReport", "ExportReport"].map(ofClass)),
    IntentStatus: statuses,
    KeyInfo: [...keys.merge(key.pem).list(), ...afterLeak.keys, ...afterLeak.approverKeys.ann],
    EvidenceAnchor: [api.evidenceAnchor(sample("trust-record.json"))],
    GovernanceAnchor: [api.resolveGovernanceAnchor(policy, [day[1]], keys)],
  };
}

/** The names that a call lists when it is given one that it does not know. */
function acceptedBy(call) {
  try {
    call({ "?": 1 });
  } catch (error) {
    return error.message.split("It takes ")[1].split(", ");
  }
}

/** A result of each shape. */
const releases = await Promise.all(
  ["release.json", "refusal.json"].map((name) => {
    const endpoint = { audience: AUDIENCE, isAlreadyExecuted: () => false, now: new Date(0) };
    return api.verifyParmanaRelease(sample(name), { publicKeys: sample("keys.json"), ...endpoint });
  }),
);

function facts() {
  const lines = [exactly("Exclude<keyof Api, 'default' | 'module.exports'>", Object.keys(api))];
  for (const [name, value] of Object.entries(api)) {
    if (typeof value === "object") lines.push(`(${JSON.stringify(value)}) satisfies Api["${name}"];`);
  }
  const returned = results();
  for (const [type, values] of Object.entries(returned)) {
    for (const json of new Set(values.map((value) => JSON.stringify(value))))
      lines.push(`(${json}) satisfies Data<api.${type}>;`);
    lines.push(exactly(`Exclude<Paths<Data<api.${type}>>, "keys.capabilities">`, values.flatMap(paths)));
  }
  for (const [type, answers] of Object.entries(ledgerAnswers())) {
    for (const answer of answers) lines.push(`(${JSON.stringify(answer)}) satisfies api.${type};`);
  }
  for (const name of ["Verifier", "Keys", "Ledger", "Report", "AuditReport", "ExportReport", "IntentStatus"]) {
    lines.push(
      exactly(`Exclude<keyof api.${name}, "configSha256">`, [
        ...inherited(api[name].prototype),
        ...(returned[name] ?? []).flatMap(Object.keys),
      ]),
    );
    const statics = Object.getOwnPropertyNames(api[name]).filter((member) => !["length", "name"].includes(member));
    lines.push(exactly(`keyof Api["${name}"]`, statics));
  }
  const ledger = new api.Verifier(sample("keys.json")).ledger([]);
  const optionReaders = {
    Options: (options) => new api.Verifier({}, options),
    Expect: (expect) => new api.Verifier({}, { expect }),
    AuditOptions: (options) => api.verifyAuditChainOffline([], {}, options),
    ExportOptions: (options) => api.verifyExportOffline("", {}, "", "", options),
    Limits: (limits) => api.canonicalize({}, limits),
    Selection: (options) => ledger.rows(options),
    TotalsOptions: (options) => ledger.totals(options),
    QuestionOptions: (options) => ledger.show("", options),
    ReconcileOptions: (options) => ledger.reconcile("", options),
    SampleOptions: (options) => ledger.sample(options),
  };
  for (const [type, call] of Object.entries(optionReaders)) lines.push(exactly(`keyof api.${type}`, acceptedBy(call)));
  for (const checked of releases) lines.push(`(${JSON.stringify(checked)}) satisfies api.ParmanaReleaseVerification;`);
  return lines.join("\n");
}

test("the declarations are exact, from ESM and from CommonJS", (t) => {
  const project = mkdtempSync(join(tmpdir(), "counterfoil-types-"));
  t.after(() => rmSync(project, { recursive: true }));
  mkdirSync(join(project, "node_modules"));
  symlinkSync(inCheckout("bindings-node"), join(project, "node_modules/counterfoil"), "junction");
  const [files, source] = [["facts.mts", "facts.cts"], PRELUDE + facts()];
  for (const file of files) writeFileSync(join(project, file), source);

  const flags = ["--noEmit", "--strict", "--exactOptionalPropertyTypes", "--module", "nodenext", "--lib", "es2020"];
  const tsc = inCheckout("node_modules/typescript/bin/tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, ...flags, ...files], {
    cwd: project,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
});
