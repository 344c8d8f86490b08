// Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.

import type * as api from "./index.js";

// prettier-ignore
export interface Options extends api.Limits {
  /** Check the evidence inside a Trust Record. By default a verifier does, and a function for one kind does not. */
  deep?: boolean | undefined;
  /** A Trust Record needs both Ed25519 and ML-DSA-65. */
  requireHybrid?: boolean | undefined;
  /** Trust Records from this time on must be hybrid. */
  hybridRequiredFrom?: string | Date | undefined;
  /** Refuse Trust Records before version 3. */
  requireFullCoverage?: boolean | undefined;
  /** What the evidence must be about. */
  expect?: api.Expect | undefined;
  /** Each approver's keys, by approver id. Any implies `deep`. */
  approverKeys?: Readonly<Record<string, api.PublicKeys>> | ReadonlyMap<string, api.PublicKeys> | undefined;
  /** States that you saved before a key's `compromisedFrom`. */
  witnesses?: readonly Uint8Array[] | undefined;
  /** The certificates that you trust for timestamps. */
  timestampRoots?: string | Uint8Array | undefined;
  /** Threads for calls that take many items. One by default. */
  threads?: number | undefined;
  /** Policies by which to make each decision again and judge its approvals. Any implies `deep`. */
  policies?: readonly { name: string; version: string; content: api.JsonInput }[] | undefined;
  /** `warning`, or codes, whose findings are to be errors. */
  failOn?: readonly string[] | undefined;
}

// prettier-ignore
export interface AuditOptions extends api.Limits {
  /** `warning`, or codes, whose findings are to be errors. */
  failOn?: readonly string[] | undefined;
  /** The state, or the heads, that the period before saved. */
  state?: api.JsonInput | undefined;
  /** What `audit_part` gave for other inputs, to audit with these. */
  parts?: readonly Uint8Array[] | undefined;
  /** The timestamps of the first inputs, in order. */
  stamps?: readonly Uint8Array[] | undefined;
  /** Give the report a `state` for the next period. */
  saveState?: boolean | undefined;
  /** An incomplete transaction this near to the newest item is pending. Ten minutes by default. */
  graceSeconds?: number | undefined;
  /** A file of accepted faults, which are only warnings. */
  accepted?: api.JsonInput | undefined;
  /** Give heads even though a state is read or saved. */
  keepHeads?: boolean | undefined;
  /** The heads of an earlier audit. They catch a removed tail. */
  heads?: api.JsonInput | undefined;
  /** The input is the whole history. */
  complete?: boolean | undefined;
  /** A chain's missing start is only a warning. */
  acceptStarts?: boolean | undefined;
  /** Unsigned audit events from before signing began are only warnings. */
  allowUnsigned?: boolean | undefined;
  /** Policies to compare with their latest approvals, and by which to make each decision again. */
  policies?: readonly { name: string; version: string; content: api.JsonInput }[] | undefined;
}

// prettier-ignore
export interface ExportOptions extends api.Limits {
  /** The fingerprint that the key must have. */
  fingerprint?: string | undefined;
  /** The root of an earlier export, which this one must continue. */
  earlierRoot?: { revision: number; hash: string } | undefined;
}

/** The options that may also be a file's content. */
export interface FileForms {
  approverKeys: string | Uint8Array | readonly object[];
  policies: string | Uint8Array;
}
