import type {
  Algorithm,
  AnchorStatus,
  ChainKind,
  Code,
  IntentState,
  Kind,
  NextStep,
  Resolution,
  Severity,
  Verdict,
} from "./names.js";

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };

/** Sizes past which the answer is `limit_exceeded`. */
export interface Limits {
  /** Bytes of UTF-8 in one record or table row: 16 MiB by default. */
  maxRecordBytes?: number | undefined;
  /** Bytes in one orchestration export, or in the input of `canonicalize`: 512 MiB by default. */
  maxExportBytes?: number | undefined;
  /** Levels of nested objects and arrays: 256 by default. */
  maxDepth?: number | undefined;
}

export type LimitsInForce = { readonly [Name in keyof Limits]-?: number };

export interface Finding {
  code: Code;
  severity: Severity;
  /** A JSON Pointer into the item; empty for the whole item. */
  path: string;
  message: string;
}

/** A key that verified a signature. */
export interface Signer {
  /** Not signed, so rely on the fingerprint. */
  keyId: string;
  algorithm: Algorithm;
  fingerprint: string;
}

/** One loaded key. */
export interface KeyInfo {
  /** Absent for a key that answers to any id. */
  keyId?: string;
  algorithm: Algorithm;
  /** `sha256:` and the SHA-256 of the key's SPKI DER. */
  fingerprint: string;
  validFrom?: string;
  validUntil?: string;
  compromised: boolean;
}

/** What valid evidence is about, from its signed content alone. */
export interface Subject {
  businessTransactionId?: string;
  action?: string;
  target?: string;
  /** The last execution's status, a refusal's decision or an audit event's type. */
  outcome?: string;
  time?: string;
}

/** Where an item was read. */
export interface Source {
  /** In an audit, the input's position in `items`, from "0". */
  file: string;
  line: number;
  /** The item's position in its array or list. */
  index?: number;
}

/** The result of verifying one item. Its own properties are its printed form. */
export class Report {
  private constructor();
  readonly valid: boolean;
  /** Whether the stated hash equals a fresh one. True for a kind that states none. */
  readonly hashValid: boolean;
  /** Whether the single `signature` member verifies. Absent when a version 3 record has none. */
  readonly legacySignatureValid?: boolean;
  /** Whether the `signatures` array verifies, even with one entry. Absent when there is none. */
  readonly hybridSignaturesValid?: boolean;
  readonly algorithmsChecked: Algorithm[];
  /** The messages of the findings of severity `error`. */
  readonly errors: string[];
  readonly verdict: Verdict;
  readonly kind: Kind;
  /** The artifact's own id. Audit events have none. */
  readonly id?: string;
  readonly findings: Finding[];
  /** JSON Pointers to the content that no verified signature covers. */
  readonly unsigned: string[];
  readonly signers: Signer[];
  /** Whether ML-DSA-65 is among the signers. */
  readonly postQuantum: boolean;
  /** On a valid report. */
  readonly subject?: Subject;
  /** On a report from `verifyAll`. */
  readonly source?: Source;

  /** What was signed, as canonical JSON, on a valid report. */
  get signedContent(): string | undefined;
  /** The signed value at a JSON Pointer; undefined when the report is not valid or nothing signed is there. */
  get(pointer: string): Json | undefined;
  /** Throws a `CounterfoilError` with the code `not_valid` unless the verdict is `valid`. */
  requireValid(): this;
}

/** Items by their own verdicts. */
export interface Counts {
  valid: number;
  invalid: number;
  unverifiable: number;
}

export interface AuditFinding extends Finding {
  sources: Source[];
}

/** An intent that is neither finalized nor resolved. */
export interface OpenIntent {
  businessTransactionId: string;
  /** Unsigned. Null when the intent came with neither a status nor a Trust Record. */
  state: IntentState | null;
  nextStep: NextStep;
  /** The request to the gateway that takes that step. */
  request: string;
  action: string | null;
  target: string | null;
  createdAt: string | null;
  failureReason: string | null;
  verdict: Verdict;
  source: Source;
}

/** An intent that a person closed. What they said is unsigned. */
export interface ResolvedIntent {
  businessTransactionId: string;
  action: string | null;
  target: string | null;
  resolution: Resolution | null;
  resolutionNote: string | null;
  resolvedBy: string | null;
  resolvedAt: string | null;
  source: Source;
}

export interface PolicyResult {
  name: string;
  version: string;
  contentHash: string;
  status: AnchorStatus;
  approvalRecordId?: string;
}

/** The newest entry of each chain. Save it as JSON where the database's operator cannot write. */
export interface Heads {
  format: string;
  chains: { kind: ChainKind; name: string; version?: string; position: number; hash: string }[];
}

/** The rules under which an audit ran, from its options and trust files together. */
export interface OptionsUsed {
  requireHybrid: boolean;
  hybridRequiredFrom: string | null;
  requireFullCoverage: boolean;
  refuseLegacyOnly: boolean;
  expectKind: Kind | null;
  /** JSON text by pointer. */
  expectValues: Record<string, string>;
  headsSha256: string | null;
  complete: boolean;
  acceptStarts: boolean;
  allowUnsigned: boolean;
  limits: LimitsInForce;
}

/** What an audit found, with all that ties it to its inputs. */
export class AuditReport {
  private constructor();
  readonly format: string;
  readonly toolVersion: string;
  readonly valid: boolean;
  readonly verdict: Verdict;
  /** Valid items with the same signed content count as one. */
  readonly counts: Counts;
  readonly countsByKind: Partial<Record<Kind, Counts>>;
  /** Valid items that repeat another. */
  readonly copies: number;
  readonly chainsChecked: number;
  /** Chains that have a saved head and are absent from the input. */
  readonly chainsCarriedForward: number;
  readonly signedTimes: { first: string; last: string } | null;
  readonly findings: AuditFinding[];
  readonly openIntents: OpenIntent[];
  readonly resolvedIntents: ResolvedIntent[];
  readonly policies: PolicyResult[];
  /** For the next audit's `heads` option. Null unless this one passed. */
  readonly heads: Heads | null;
  readonly inputs: { file: string; sha256: string; bytes: number; items: number }[];
  /** Only the command line skips files. */
  readonly skipped: string[];
  readonly keys: KeyInfo[];
  readonly approverKeys: Record<string, KeyInfo[]>;
  readonly signers: Signer[];
  readonly options: OptionsUsed;

  /** Throws a `CounterfoilError` with the code `not_valid` unless the verdict is `valid`. */
  requireValid(): this;
}

/** The result of verifying an export. The snake_case members follow the export's own, and need a valid one. */
export class ExportReport {
  private constructor();
  /** The same as `valid`. */
  readonly verified: boolean;
  readonly valid: boolean;
  readonly verdict: Verdict;
  readonly application_id?: string;
  readonly orchestration_id?: string;
  readonly through_revision?: number;
  readonly event_count?: number;
  /** Keep it with `through_revision` as the next review's `earlierRoot`. */
  readonly chain_root?: string;
  readonly content_digest?: string;
  /** The fingerprint of the key that verified. */
  readonly key_id?: string;
  readonly legacy_backfill_count?: number;
  readonly findings: Finding[];

  /** Throws a `CounterfoilError` with the code `not_valid` unless the verdict is `valid`. */
  requireValid(): this;
}
