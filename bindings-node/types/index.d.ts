import type { Code, IntentState, Kind, NextStep, Resolution } from "./names.js";
import type {
  AuditReport,
  EvidenceAnchor,
  ExportReport,
  GovernanceAnchor,
  IntentStatusMembers,
  KeyInfo,
  Limits,
  LimitsInForce,
  Report,
} from "./reports.js";

export * from "./names.js";
export * from "./reports.js";

/** JSON as text, as bytes or parsed. A string is always read as JSON text. */
export type JsonInput = string | Uint8Array | object;

/** Best the bytes received, since parsing loses repeated keys. Whatever a JSON parser gives gets a report. */
export type Evidence = unknown;

export type Pem = string | Uint8Array;
export type Pems =
  Readonly<Record<string, Pem | readonly Pem[] | undefined>> | ReadonlyMap<string, Pem | readonly Pem[]>;
/** A PEM, which answers to any id; or a trust file, key answer, key list or JSON map of id to PEM. */
export type KeyFile = JsonInput;
export type PublicKeys = Keys | Pems | KeyFile;

export const DEFAULT_LIMITS: LimitsInForce;

export interface Options extends Limits {
  /** Also check the evidence inside a Trust Record. */
  deep?: boolean | undefined;
  /** Refuse a Trust Record unless both Ed25519 and ML-DSA-65 verify. */
  requireHybrid?: boolean | undefined;
  /** The same, for Trust Records created at or after this time. */
  hybridRequiredFrom?: string | Date | undefined;
  /** Refuse Trust Records before version 3, whose signatures leave members open. */
  requireFullCoverage?: boolean | undefined;
  expect?: Expect | undefined;
  /** For `deep`: each approver's keys, by approver id. */
  approverKeys?: Readonly<Record<string, PublicKeys>> | ReadonlyMap<string, PublicKeys> | undefined;
  /** Threads for calls that take many items. One by default. */
  threads?: number | undefined;
}

/** What the evidence must be about. A genuine record of anything else is `expectation_mismatch`. */
export interface Expect {
  kind?: Kind | undefined;
  /** The values that must be signed, by JSON Pointer. Here a string is a value, not JSON text. */
  values?: Readonly<Record<string, {} | null>> | ReadonlyMap<string, {} | null> | undefined;
}

export interface AuditOptions extends Limits {
  /** The `heads` of an earlier audit. They catch a removed tail. */
  heads?: JsonInput | undefined;
  /** The input is the whole history. */
  complete?: boolean | undefined;
  /** A chain's missing start is only a warning. */
  acceptStarts?: boolean | undefined;
  /** Unsigned audit events are only warnings, except a caller's row with a higher `id` than a signed one. */
  allowUnsigned?: boolean | undefined;
  /** Policies to compare with their latest approvals. */
  policies?: readonly { name: string; version: string; content: JsonInput }[] | undefined;
}

export interface ExportOptions extends Limits {
  /** The fingerprint that the key must have. */
  fingerprint?: string | undefined;
  /** The `through_revision` and `chain_root` of an earlier export, which this one must continue. */
  earlierRoot?: { revision: number; hash: string } | undefined;
}

/** Verifies one bare Execution Trust Record of any generation. */
export function verifyExecutionTrustRecordOffline(record: Evidence, publicKeys: PublicKeys, options?: Options): Report;
/** Verifies one bare Execution Intent. It shows what was about to be released, not that the action ran. */
export function verifyExecutionIntentOffline(intent: Evidence, publicKeys: PublicKeys, options?: Options): Report;
/** Verifies one bare Refusal Record. */
export function verifyRefusalRecordOffline(record: Evidence, publicKeys: PublicKeys, options?: Options): Report;
/** Verifies one `{event, signature}`. Its links are not checked. */
export function verifyAuditEventOffline(event: Evidence, publicKeys: PublicKeys, options?: Options): Report;
/** Verifies one bare policy approval. Its link to the one before is not checked. */
export function verifyPolicyApprovalOffline(approval: Evidence, publicKeys: PublicKeys, options?: Options): Report;

/** Audits chains of audit events. Each element is one event or a whole file of them. */
export function verifyAuditChainOffline(
  events: readonly Evidence[],
  publicKeys: PublicKeys,
  options?: AuditOptions,
): AuditReport;
export function verifyAuditChainOfflineAsync(
  ...parameters: Parameters<typeof verifyAuditChainOffline>
): Promise<AuditReport>;

/** Verifies an orchestration export. The ids are those that you expect, never ones copied from the export. */
export function verifyExportOffline(
  exported: Evidence,
  publicKey: PublicKeys,
  applicationId: string,
  orchestrationId: string,
  options?: ExportOptions,
): ExportReport;
export function verifyExportOfflineAsync(...parameters: Parameters<typeof verifyExportOffline>): Promise<ExportReport>;

/** Keys and options loaded once. Each `Async` method copies its input, then works off the event loop. */
export class Verifier {
  constructor(publicKeys: PublicKeys, options?: Options);
  /** Verifies one item of any kind: bare, in one of the API's wrappers, or a table row. */
  verify(item: Evidence): Report;
  verifyAsync(item: Evidence): Promise<Report>;
  /** One report for each item, in order. */
  verifyMany(items: readonly Evidence[]): Report[];
  verifyManyAsync(items: readonly Evidence[]): Promise<Report[]>;
  /** Verifies every item in a file of JSON, JSON Lines or CSV. An empty file gives one report, `nothing_verified`. */
  verifyAll(file: Evidence): Report[];
  verifyAllAsync(file: Evidence): Promise<Report[]>;
  /** Verifies deeply, then checks what holds between the items. Each is one artifact or a whole file. */
  audit(items: readonly Evidence[], options?: AuditOptions): AuditReport;
  auditAsync(items: readonly Evidence[], options?: AuditOptions): Promise<AuditReport>;
}

/** An immutable set of public keys, with the rules of any trust files among them. */
export class Keys {
  /** The union of the sets. Where the rules of two trust files differ, the stricter wins. */
  constructor(...sets: PublicKeys[]);
  static parse(file: KeyFile): Keys;
  static fromPems(pems: Pems): Keys;
  /** Refuses every other form, so that the rules cannot go missing unnoticed. */
  static fromTrustFile(file: KeyFile): Keys;
  /** A new set that holds both. */
  merge(other: PublicKeys): Keys;
  /** Throws unless every key has one of these fingerprints. */
  requireFingerprints(fingerprints: readonly string[]): this;
  list(): KeyInfo[];
}

/** The text that Parmana's signer would sign for this JSON. It is not RFC 8785. */
export function canonicalize(value: JsonInput | number | boolean | null, limits?: Limits): string;
/** `sha256:` and the SHA-256 of a public key's SPKI DER. */
export function keyFingerprint(pem: Pem): string;
/** The hash by which approvals and records name a policy. */
export function policyContentHash(policy: JsonInput): string;

/** Derives a Trust Record's anchor, and checks no signature. Undefined when there is nothing to anchor. */
export function evidenceAnchor(record: JsonInput): EvidenceAnchor | undefined;

/** How a policy stands against its newest approval. Each of `approvals` is one approval or a whole file. */
export function resolveGovernanceAnchor(
  policy: JsonInput,
  approvals: readonly Evidence[],
  publicKeys: PublicKeys,
): GovernanceAnchor;

/** What closes an intent in this state; undefined if it is closed. */
export function nextStep(state: IntentState, hasTrustRecord: boolean): NextStep | undefined;
/** The step in words, for an operator. */
export function stepAdvice(step: NextStep): string;

export interface IntentStatus extends IntentStatusMembers {}
/** An intent's unsigned status. Each step gives a new one, or throws `invalid_transition`. */
export class IntentStatus {
  /** Without an argument, the status of an intent that has just been stored. */
  constructor(status?: JsonInput);
  /** Reads the `status` of an API answer. */
  static parse(status: JsonInput): IntentStatus;

  /** Whether the intent is neither finalized nor resolved. */
  get isOpen(): boolean;
  canBecome(state: IntentState): boolean;
  /** The connector answered. */
  release(step: { at: string | Date }): IntentStatus;
  /** The release raised an error. */
  fail(step: { reason: string }): IntentStatus;
  /** Closes the intent with a Trust Record that exists, or one rebuilt from a released intent's saved answer. */
  finalize(step: { trustRecordId: string; at: string | Date; hasTrustRecord: boolean }): IntentStatus;
  /** Closes the intent with what a person found. */
  resolve(step: {
    resolution: Resolution;
    note: string;
    by?: string | undefined;
    at: string | Date;
    hasTrustRecord: boolean;
  }): IntentStatus;
}

/** `internal` is a bug in Counterfoil. */
export type ErrorCode =
  "invalid_key" | "invalid_option" | "invalid_json" | "invalid_transition" | "not_valid" | "internal";

/** A caller's mistake. An argument of the wrong type is a `TypeError` instead, with the code `invalid_argument`. */
export class CounterfoilError extends Error {
  constructor(code: ErrorCode, message: string);
  readonly code: ErrorCode;
  /** With `invalid_json`: the finding that a report would have held. */
  readonly findingCode?: Code;
  /** With `not_valid`. */
  readonly report?: Report | AuditReport | ExportReport;
}
