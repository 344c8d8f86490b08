import type { Ledger } from "./ledger.js";
import type { Code, IntentState, Kind, NextStep, Resolution } from "./names.js";
import type { AuditOptions, ExportOptions, FileForms, Options } from "./options.js";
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
  TimestampReport,
} from "./reports.js";

export * from "./ledger.js";
export * from "./names.js";
export type { AuditOptions, ExportOptions, Options } from "./options.js";
export * from "./releases.js";
export * from "./reports.js";

/** JSON as text, as bytes or parsed. A string is always read as JSON text. */
export type JsonInput = string | Uint8Array | object;

/** Best the bytes received, since parsing loses repeated keys. Whatever a JSON parser gives gets a report. */
export type Evidence = unknown;

/** Evidence under a name, which reports give as its source. Wherever evidence is taken, so is this. */
export interface NamedInput {
  name: string;
  data: Uint8Array;
}

export type Pem = string | Uint8Array;
export type Pems =
  Readonly<Record<string, Pem | readonly Pem[] | undefined>> | ReadonlyMap<string, Pem | readonly Pem[]>;
/** One key, which answers to any id; or a trust file, key answer, key list, JWK Set or JSON map of id to PEM. */
export type KeyFile = JsonInput;
export type PublicKeys = Keys | Pems | KeyFile;

/** What runs the core: the native addon, or WebAssembly. */
export const ENGINE: "addon" | "wasm";

export const DEFAULT_LIMITS: LimitsInForce;

/** Options, in which approvers' keys and policies may also be the content of a file of them. */
export type OrFiles<Given> = {
  [Name in keyof Given]: Given[Name] | (Name extends keyof FileForms ? FileForms[Name] : never);
};

/** What the evidence must be about. A genuine record of anything else is `expectation_mismatch`. */
export interface Expect {
  kind?: Kind | undefined;
  /** The values that must be signed, by JSON Pointer. Here a string is a value, not JSON text. */
  values?: Readonly<Record<string, {} | null>> | ReadonlyMap<string, {} | null> | undefined;
}

/** Verifies one bare Execution Trust Record of any generation. */
export function verifyExecutionTrustRecordOffline(
  record: Evidence,
  publicKeys: PublicKeys,
  options?: OrFiles<Options>,
): Report;
/** Verifies one bare Execution Intent. It shows what was about to be released, not that the action ran. */
export function verifyExecutionIntentOffline(
  intent: Evidence,
  publicKeys: PublicKeys,
  options?: OrFiles<Options>,
): Report;
/** Verifies one bare Refusal Record. */
export function verifyRefusalRecordOffline(
  record: Evidence,
  publicKeys: PublicKeys,
  options?: OrFiles<Options>,
): Report;
/** Verifies one `{event, signature}`. Its links are not checked. */
export function verifyAuditEventOffline(event: Evidence, publicKeys: PublicKeys, options?: OrFiles<Options>): Report;
/** Verifies one bare policy approval. Its link to the one before is not checked. */
export function verifyPolicyApprovalOffline(
  approval: Evidence,
  publicKeys: PublicKeys,
  options?: OrFiles<Options>,
): Report;

/** Audits chains of audit events. Each element is one event or a whole file of them. */
export function verifyAuditChainOffline(
  events: readonly Evidence[],
  publicKeys: PublicKeys,
  options?: OrFiles<AuditOptions>,
): AuditReport;
export function verifyAuditChainOfflineAsync(
  ...parameters: Parameters<typeof verifyAuditChainOffline>
): Promise<AuditReport>;

/** The text of a file of acceptances: those already in `accepted`, and one for each of these faults. */
export function acceptFaults(
  faultIds: readonly string[],
  acceptance: { by: string; reason: string; accepted?: JsonInput | undefined },
): string;

/** Verifies an orchestration export. The ids are those that you expect, never ones copied from the export. */
export function verifyExportOffline(
  exported: Evidence,
  publicKey: PublicKeys,
  applicationId: string,
  orchestrationId: string,
  options?: ExportOptions,
): ExportReport;
export function verifyExportOfflineAsync(...parameters: Parameters<typeof verifyExportOffline>): Promise<ExportReport>;

/**
 * Keys and options loaded once. A call's options are laid over the verifier's own, member by member.
 * Each `Async` method copies its input, then works off the event loop.
 */
export class Verifier {
  constructor(publicKeys: PublicKeys, options?: OrFiles<Options>);
  // The forms without options come last, so that an array's `map` can take each method.
  /** Verifies one item of any kind: bare, in one of the API's wrappers, or a table row. */
  verify(item: Evidence, options: OrFiles<Options> | undefined): Report;
  verify(item: Evidence): Report;
  verifyAsync(item: Evidence, options: OrFiles<Options> | undefined): Promise<Report>;
  verifyAsync(item: Evidence): Promise<Report>;
  /** One report for each item, in order. */
  verifyMany(items: readonly Evidence[], options: OrFiles<Options> | undefined): Report[];
  verifyMany(items: readonly Evidence[]): Report[];
  verifyManyAsync(items: readonly Evidence[], options: OrFiles<Options> | undefined): Promise<Report[]>;
  verifyManyAsync(items: readonly Evidence[]): Promise<Report[]>;
  /** Verifies every item in a file of JSON, JSON Lines or CSV. An empty file gives one report, `nothing_verified`. */
  verifyAll(file: Evidence, options: FileOptions | undefined): Report[];
  verifyAll(file: Evidence): Report[];
  verifyAllAsync(file: Evidence, options: FileOptions | undefined): Promise<Report[]>;
  verifyAllAsync(file: Evidence): Promise<Report[]>;
  /** Verifies deeply, then checks what holds between the items. Each is one artifact or a whole file. */
  audit(items: readonly Evidence[], options?: OrFiles<AuditOptions & Options>): AuditReport;
  auditAsync(items: readonly Evidence[], options?: OrFiles<AuditOptions & Options>): Promise<AuditReport>;
  /** Verifies some of an audit's inputs, and gives their facts for the option `parts`. */
  auditPart(items: readonly Evidence[], options?: OrFiles<AuditOptions & Options>): Uint8Array;
  auditPartAsync(items: readonly Evidence[], options?: OrFiles<AuditOptions & Options>): Promise<Uint8Array>;
  /** An audit that also keeps what each transaction was, and answers questions about them. */
  ledger(items: readonly Evidence[], options?: OrFiles<AuditOptions & Options>): Ledger;
  ledgerAsync(items: readonly Evidence[], options?: OrFiles<AuditOptions & Options>): Promise<Ledger>;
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

/** The RFC 3161 request that asks an authority to stamp this data. */
export function timestampRequest(data: Uint8Array): Uint8Array;
/** Checks that a stamp is of this data, and by an authority that a certificate in `roots` vouches for. */
export function verifyTimestamp(stamp: Uint8Array, data: Uint8Array, roots: string | Uint8Array): TimestampReport;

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

/** The options of `verifyAll`. `stamp` is the file's timestamp, which needs `timestampRoots`. */
export type FileOptions = OrFiles<Options> & { stamp?: Uint8Array | undefined };
