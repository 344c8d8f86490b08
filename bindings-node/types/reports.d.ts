// Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.

import type * as methods from "./methods.js";
import type * as names from "./names.js";

export type { Json, LimitsInForce } from "./methods.js";

/** A person's word that one fault has been accounted for. Nobody signs it. */
export interface Acceptance {
  /** The fault's id. */
  id: string;
  /** The person's name. */
  by: string;
  /** Why it was accepted. */
  reason: string;
  /** When, by the clock of whoever accepted it. */
  at?: string;
}

/** Which chain. */
export interface ChainId {
  /** What it belongs to. */
  kind: names.ChainKind;
  /** The caller id, authorization id or policy name. Empty for the approval log. */
  name: string;
  /** A policy's version. */
  version?: string;
}

/** A column's value beside a field's. */
export interface Comparison {
  /** The statement's column. */
  column: string;
  /** The row's field. */
  field: string;
  /** The cell, as it is written. */
  statement: string | null;
  /** The signed value. */
  evidence: string | null;
}

/** An exception, or a row that was not tested. */
export interface ControlEntry {
  /** 32 hex digits, by which it can be accepted as a fault is. */
  id: string;
  /** Its transactions, oldest first. One that has no id goes by its authorization's. */
  businessTransactionIds: string[];
  /** What was found. */
  message: string;
  /** Who accepted it, and why. */
  acceptance?: Acceptance;
}

/** One control's result. */
export interface ControlResult {
  /** The control's id. */
  id: string;
  /** What it promises. */
  title: string;
  /** How it fared. */
  status: names.ControlStatus;
  /** The rows of the period that its `where` does not rule out, but for those that were refused. */
  population: number;
  /** Those of them that passed. */
  passed: number;
  /** What broke it, oldest first. */
  exceptions: ControlEntry[];
  /** The rows that could not be placed or tested, oldest first. */
  untested: ControlEntry[];
  /** What else a reader must know, such as that a span may reach before the oldest row. */
  remarks: string[];
}

/** How a file of controls fared. */
export interface ControlsReport {
  /** Every control held. */
  held: boolean;
  /** The verdict of the audit. Unless it is `valid`, rows may be missing. */
  auditVerdict: names.Verdict;
  /** In the order of their file. */
  controls: ControlResult[];
  /** A SHA-256 that is the same for the same controls, period, evidence and result, wherever the files lie. */
  resultDigest: string;
  /** The acceptances that match no entry, each in a sentence. */
  remarks: string[];
}

/** A row that has a discrepancy's key. */
export interface Counterpart {
  /** Its id. */
  businessTransactionId: string | null;
  /** How it ended. */
  outcome: names.Outcome;
  /** Its verdict. */
  verdict: names.Verdict;
  /** It is completed and valid, and the filter passes it. */
  compared: boolean;
}

/** Items by verdict. */
export interface Counts {
  /** Items that passed every check. */
  valid: number;
  /** Items that were altered, or are against the rules. */
  invalid: number;
  /** Items of which there is no telling. */
  unverifiable: number;
}

/** Decisions, by whether they follow from their policies. */
export interface Decisions {
  /** Those that do. */
  agree: number;
  /** Those that do not, each a `decision_mismatch`. */
  differ: number;
  /** Those of which there is no telling. */
  notChecked: number;
}

/** A key that does not reconcile. */
export interface Discrepancy {
  /** Null for a row that lacks the field. */
  key: string | null;
  /** Every row that has the key, even one that was not compared. */
  transactions: Counterpart[];
  /** The statement's cells that hold it, such as `A7`. */
  cells: string[];
  /** The values that differ. Where one side lacks the key, all those of the other side's first row or line. */
  values: Comparison[];
}

/** What ties a Trust Record's policy, its governance status and its connector evidence together. */
export interface EvidenceAnchor {
  /** The hash of the policy that decided. */
  policyContentHash?: string;
  /** How that policy stood against its approval. */
  governanceAnchorStatus?: string;
  /** The hash of the first execution's connector evidence. */
  connectorEvidenceHash?: string;
  /** The hash of the members above. */
  anchorHash: string;
}

/** One thing that a check found. */
export interface Finding {
  /** The cause. */
  code: names.Code;
  /** Whether it decides the verdict. */
  severity: names.Severity;
  /** A JSON Pointer into the item; empty for the whole item. */
  path: string;
  /** What failed, the likely cause and what to do. */
  message: string;
}

/** The result of verifying one export. What it says of the export is present only when that verified. */
export class ExportReport extends methods.ExportReportMethods {
  private constructor();
  /** The same as `valid`, under the name that CarryFrame's procedure gives it. */
  readonly verified: boolean;
  /** Whether the verdict is `valid`. */
  readonly valid: boolean;
  /** What the findings add up to. */
  readonly verdict: names.Verdict;
  /** The application, as the export spells it. */
  readonly application_id?: string;
  /** The orchestration, as the export spells it. */
  readonly orchestration_id?: string;
  /** The last revision. */
  readonly through_revision?: number;
  /** How many events there are. */
  readonly event_count?: number;
  /** The hash of the last chain entry. Keep it with `through_revision` as the next review's earlier root. */
  readonly chain_root?: string;
  /** `sha256:` and the hash of everything but the seal. */
  readonly content_digest?: string;
  /** The fingerprint of the key that verified. */
  readonly key_id?: string;
  /** How many entries were captured after the fact. */
  readonly legacy_backfill_count?: number;
  /** What was found. Past 20 errors of one code, one more finding counts the rest. */
  readonly findings: Finding[];
}

/** The result of `resolve_governance_anchor`, as a Trust Record holds it. */
export interface GovernanceAnchor {
  /** How the policy stands. */
  status: names.AnchorStatus;
  /** The approval that was consulted. */
  approvalRecordId?: string;
}

/** The newest entry of one chain. */
export interface Head {
  /** What it belongs to. */
  kind: names.ChainKind;
  /** The caller id, authorization id or policy name. Empty for the approval log. */
  name: string;
  /** A policy's version. */
  version?: string;
  /** The entry's position. */
  position: number;
  /** The hash by which its successor links to it. */
  hash: string;
}

/**
 * The heads of all chains, as a passing audit gives them. Keep them where the database's operator cannot
 * write.
 */
export interface Heads {
  format: string;
  /** Sorted, each chain once. */
  chains: Head[];
}

/** An input's timestamp. It repeats what the stamp states only when the stamp is valid. */
export interface InputStamp {
  /** Whether it is of this input, and by an authority that a supplied root vouches for. */
  valid: boolean;
  /** The stamp's own time. */
  time: string | null;
  /** That time plus the stamp's accuracy, which is what is compared with a leak. */
  existedBy: string | null;
  /** The subject of the certificate that signed the stamp. */
  authority: string | null;
}

/** One input, by which a reader can tell that an audit is of their files. */
export interface InputDigest {
  /** Its name. */
  file: string;
  /** The SHA-256 of its bytes in hex, as `sha256sum` prints it. */
  sha256: string;
  /** Its size. */
  bytes: number;
  /** The items in it, copies included. */
  items: number;
  /** Its timestamp, if it has one and roots were supplied. */
  timestamp?: InputStamp;
}

/** An intent's status. Each step gives a new one and clears no member; times are the caller's, as text. */
export interface IntentStatusMembers {
  /** Where the intent stands. */
  readonly state: names.IntentState;
  /** When the connector's answer was saved. */
  readonly releasedAt?: string;
  /** When the Trust Record was stored. */
  readonly finalizedAt?: string;
  /** How it was stored. */
  readonly finalizationMode?: names.FinalizationMode;
  /** Its id. */
  readonly trustRecordId?: string;
  /** The error that the release raised. */
  readonly failureReason?: string;
  /** What a person said had happened. */
  readonly resolution?: names.Resolution;
  /** What they checked. */
  readonly resolutionNote?: string;
  /** When they said so. */
  readonly resolvedAt?: string;
  /** Their caller id. */
  readonly resolvedBy?: string;
}

/** One loaded key. */
export interface KeyInfo {
  /** Absent for a key that answers to any id. */
  keyId?: string;
  /** The key's algorithm. */
  algorithm: names.Algorithm;
  /** `sha256:` and the SHA-256 of the key's SPKI DER. */
  fingerprint: string;
  /** The first instant at which trust files accept the key. */
  validFrom?: string;
  /** The first instant at which they no longer do. */
  validUntil?: string;
  /** Whether a trust file voids the key at every date. */
  compromised: boolean;
  /** The earliest time at which it may have leaked. What is witnessed from before then stands. */
  compromisedFrom?: string;
  /** The only actions that an approver's key may approve, if it is limited. */
  capabilities?: string[];
}

/** The items that a key signed which may have leaked. Copies count once. */
export interface Leak {
  /** Those that are known to have existed before the leak, and so stand. */
  witnessed: number;
  /** Those that are dated before it and have no witness. Each is genuine or backdated, and nothing says which. */
  unwitnessedBefore: number;
  /** Those that are dated from the leak on. */
  signedAfter: number;
}

/** Sizes past which the answer is `limit_exceeded`. A file or stream may hold any number of records. */
export interface Limits {
  /** Bytes of UTF-8 in one record or table row: 16 MiB by default. */
  maxRecordBytes?: number | undefined;
  /** Bytes in one orchestration export: 512 MiB by default. */
  maxExportBytes?: number | undefined;
  /** Levels of nested objects and arrays, the outermost included: 256 by default. */
  maxDepth?: number | undefined;
  /**
   * Items that are not evidence, in one call that reads files: 10,000 by default. Each one past it ends its
   * input.
   */
  maxUnreadableItems?: number | undefined;
}

/** The rules under which an audit ran, from its options and trust files together. */
export interface OptionsUsed {
  /** Every Trust Record had to be hybrid. */
  requireHybrid: boolean;
  /** Those from this time on had to be. */
  hybridRequiredFrom: string | null;
  /** Trust Records before version 3 were refused. */
  requireFullCoverage: boolean;
  /** A trust file refused Trust Records that have no `signatures`. */
  refuseLegacyOnly: boolean;
  /** The kind that every item had to be. */
  expectKind: names.Kind | null;
  /** The JSON that every item had to sign, by pointer. */
  expectValues: Record<string, string>;
  /** The SHA-256 of the saved heads, as `Heads::to_json` writes them. */
  headsSha256: string | null;
  /** The SHA-256 of each state that was taken as a witness. */
  witnesses?: string[];
  /** The fingerprint of each certificate that was trusted for timestamps. */
  timestampRoots?: string[];
  /** See `AuditOptions::complete`. */
  complete: boolean;
  /** See `AuditOptions::accept_starts`. */
  acceptStarts: boolean;
  /** See `AuditOptions::allow_unsigned`. */
  allowUnsigned: boolean;
  /** `warning`, or the codes, whose findings were made errors. */
  failOn: string[];
  /** See `AuditOptions::grace`. Null when no state was read or saved. */
  graceSeconds: number | null;
  /** The limits. */
  limits: methods.LimitsInForce;
}

/** One policy against its latest valid approval. */
export interface PolicyResult {
  /** The policy's name. */
  name: string;
  /** Its version. */
  version: string;
  /** The hash of its content. */
  contentHash: string;
  /** How it stands. */
  status: names.AnchorStatus;
  /** The approval with which it was compared. */
  approvalRecordId?: string;
}

/** The policy that decided. */
export interface PolicyVersion {
  /** Its name. */
  name: string;
  /** Its version. */
  version: string | null;
}

/** How completed, valid rows and the lines of a statement pair up by key. */
export interface Reconciliation {
  /** All four lists are empty. */
  reconciled: boolean;
  /** The verdict of the audit. Unless it is `valid`, rows may be missing. */
  auditVerdict: names.Verdict;
  /** The keys that have one row and one line, which agree. */
  matched: number;
  /** Those that have one of each, which differ. */
  differing: Discrepancy[];
  /** Those that have one row and no line, and each row that has no key. */
  onlyInEvidence: Discrepancy[];
  /** Those that have one line and no completed, valid row among the selected. */
  onlyInStatement: Discrepancy[];
  /** Those that have more than one row, or more than one line. */
  repeated: Discrepancy[];
  /** Sentences on what was not read or not compared, and on a likely cause of the differences. */
  remarks: string[];
  /** Rows left out only because a condition met null or a value of another type. */
  leftOut: number;
  /** Rows of the period, selected or not, that ran and have no valid Trust Record. */
  unrecorded: number;
  /** Selected rows that an earlier period's audit had already. */
  seenBefore: number;
}

/** Which rows an answer is about. A row that has no signed time is never left out by time. */
export interface RowFilter {
  /** From this date or time on. */
  since: string | null;
  /** Before this date or time. */
  until: string | null;
  /** Conditions such as `parameters.amount>5000`, which must all hold. */
  where: string[];
}

/** A sample. Serialized, it is the manifest, `counterfoil-sample/1`. */
export interface SampleManifest {
  /** `counterfoil-sample/1`. */
  format: string;
  /** Null if the transactions were chosen. */
  seed: string | null;
  /** Their ids, in the order drawn. One that has none goes by its authorization's. */
  transactions: string[];
  /** How many rows the filter passed, whatever their verdicts. */
  population: number;
  /** The SHA-256 of their sorted ids, each followed by a zero byte. */
  populationDigest: string;
  /** The filter. */
  filter: RowFilter;
  /** Rows left out only because a condition met null or a value of another type. */
  leftOut: number;
  /** Rows of the period, selected or not, that ran and have no valid Trust Record. */
  unrecorded: number;
  /** Selected rows that an earlier period's audit had already. */
  seenBefore: number;
}

/** An item of a sampled transaction, or a policy approval. */
export interface SampledItem {
  /** Its transaction's position in the sample. Null for a policy approval. */
  transaction: number | null;
  /** The item as one line of JSON. A table's valid row is in the API's form. */
  json: string;
}

/** A key that verified a signature. */
export interface Signer {
  /** The id that the signature names. It is not signed, so rely on the fingerprint. */
  keyId: string;
  /** The key's algorithm. */
  algorithm: names.Algorithm;
  /** `sha256:` and the SHA-256 of the key's SPKI DER. */
  fingerprint: string;
}

/** Where an item was read. */
export interface Source {
  /** The name of the input. */
  file: string;
  /** The line on which the item starts, from 1. */
  line: number;
  /** The item's position in its array or list, from 0. */
  index?: number;
}

/** A `Finding`, whose members it has, with the items that it concerns. */
export interface AuditFinding extends Finding {
  /** Every item concerned; for a note, the first ten. */
  sources: Source[];
  /** How many items it concerns, those beyond `sources` included. It is 0 in a report from before it was counted. */
  sourceCount: number;
}

/** One thing that somebody must explain. */
export interface Fault {
  /** 32 hex digits, the same whatever the files' names, order or framing, and in later periods. */
  id: string;
  /** The cause, as in its first finding. */
  code: names.Code;
  /** An accepted or pending fault is a warning. */
  severity: names.Severity;
  /** Where it stands. */
  status: names.FaultStatus;
  /** What failed, the likely cause and what to do. */
  message: string;
  /** Its transaction. Of an item that is not valid, this is only a claim, as are the chain and the time. */
  businessTransactionId?: string;
  /** Its chain. */
  chain?: ChainId;
  /** The signed time of the item that shows it. */
  time?: string;
  /** The items that it concerns in this input, or else where an earlier period first read them. */
  sources: Source[];
  /** Who accepted it, and why. */
  acceptance?: Acceptance;
}

/** An intent that is neither finalized nor resolved. */
export interface OpenIntent {
  /** The transaction to look for in the target system. */
  businessTransactionId: string;
  /** Its unsigned state. Null when it came with neither a status nor a Trust Record. */
  state: names.IntentState | null;
  /** What closes it. */
  nextStep: names.NextStep;
  /** The request to the gateway that does so. It never sends the action again. */
  request: string;
  /** The action that may have run. */
  action: string | null;
  /** Its target. */
  target: string | null;
  /** When the intent was signed. */
  createdAt: string | null;
  /** The unsigned reason of an error. */
  failureReason: string | null;
  /** The intent's own verdict. An audit lists only valid ones; a query lists all. */
  verdict: names.Verdict;
  /** Where it was read. One that only a state knows has no action or target, and the file `(an earlier period)`. */
  source: Source;
}

/** An intent that a person closed. What they said is unsigned: a trail, not evidence. */
export interface ResolvedIntent {
  /** Its transaction. */
  businessTransactionId: string;
  /** The signed action. */
  action: string | null;
  /** The signed target. */
  target: string | null;
  /** What the person said had happened. */
  resolution: names.Resolution | null;
  /** What they said they had checked. */
  resolutionNote: string | null;
  /** Their caller id. */
  resolvedBy: string | null;
  /** When they said so. */
  resolvedAt: string | null;
  /** Where it was read. */
  source: Source;
}

/** What valid evidence is about, from its signed content alone. A member is absent where the kind has none. */
export interface Subject {
  /** The transaction's id. */
  businessTransactionId?: string;
  /** The action asked for. */
  action?: string;
  /** What the action was aimed at. */
  target?: string;
  /** The last execution's status, a refusal's decision or an audit event's type. */
  outcome?: string;
  /** The signed time, as the signer wrote it. */
  time?: string;
}

/** The result of verifying one item. Serialized, it leaves the signed content out. */
export class Report extends methods.ReportMethods {
  private constructor();
  /** Whether the verdict is `valid`. */
  readonly valid: boolean;
  /** Whether the stated hash equals a fresh one. True for a kind that states none. */
  readonly hashValid: boolean;
  /** Whether the single `signature` member verifies. Absent when a version 3 record has none. */
  readonly legacySignatureValid?: boolean;
  /** Whether the `signatures` array verifies, even with one entry. Absent when there is none. */
  readonly hybridSignaturesValid?: boolean;
  /** Of a Trust Record, valid or not: whether verified signatures cover the whole of it. */
  readonly coverage?: names.Coverage;
  /** The algorithms of the signatures for which a key was found, the single signature first. */
  readonly algorithmsChecked: names.Algorithm[];
  /** The messages of the findings of severity `error`. */
  readonly errors: string[];
  /** What the findings add up to. */
  readonly verdict: names.Verdict;
  /** What the item is. */
  readonly kind: names.Kind;
  /** The artifact's own id. Audit events have none. */
  readonly id?: string;
  /** Everything found: the errors, then the rest, each in the order checked. */
  readonly findings: Finding[];
  /** JSON Pointers to the content that no verified signature covers. The empty pointer is the whole item. */
  readonly unsigned: string[];
  /** The keys that verified the artifact's own signatures. Those of inner evidence are not listed. */
  readonly signers: Signer[];
  /** The ids of the people whose signatures on approvals verified. Findings say whether those approvals fit. */
  readonly approvers: string[];
  /** Whether ML-DSA-65 is among the signers. */
  readonly postQuantum: boolean;
  /** What the evidence is about, on a valid report. */
  readonly subject?: Subject;
  /** Where the item was read, when it came from an `Input`. */
  readonly source?: Source;
}

/** The first and last of some times, in UTC. */
export interface TimeRange {
  /** The earliest. */
  first: string;
  /** The latest. */
  last: string;
}

/** What an audit found, with all that ties it to its inputs. */
export class AuditReport extends methods.AuditReportMethods {
  private constructor();
  /** `counterfoil-audit/1`. */
  readonly format: string;
  /** The version of Counterfoil that made it. */
  readonly toolVersion: string;
  /** Whether the verdict is `valid`. */
  readonly valid: boolean;
  /** What the findings add up to. */
  readonly verdict: names.Verdict;
  /** The items by their own verdicts. Valid items with the same signed content count as one. */
  readonly counts: Counts;
  /** The same, for each kind met. */
  readonly countsByKind: Partial<Record<names.Kind, Counts>>;
  /** Valid items left out of the counts because they repeat another. */
  readonly copies: number;
  /** The decisions of Trust Records and refusals, made again. None is counted unless policies were supplied. */
  readonly decisions: Decisions;
  /** The items of keys that may have leaked. Absent unless a key has a `compromisedFrom`. */
  readonly leak?: Leak;
  /** Valid items that an earlier period had. They are in the counts. */
  readonly seenBefore: number;
  /** The trails of which the input had no item. */
  readonly missingTrails: names.Trail[];
  /** The sessions in which the gateway looked a fact up, by action. They need no intent or Trust Record. */
  readonly lookups: Record<string, number>;
  /** The chains in the input. */
  readonly chainsChecked: number;
  /** The chains that have a saved head and are absent from the input. */
  readonly chainsCarriedForward: number;
  /** The earliest and latest signed times of the valid items. */
  readonly signedTimes: TimeRange | null;
  /** The same, of the Trust Records, intents, refusals and execution events alone: the period audited. */
  readonly transactionTimes: TimeRange | null;
  /** Errors first, then warnings, then notes. */
  readonly findings: AuditFinding[];
  /** What somebody must explain: the new faults, then the known, pending and accepted ones. */
  readonly faults: Fault[];
  /** The faults of earlier periods that this input has put right. */
  readonly cleared: Fault[];
  /** The intents that are neither finalized nor resolved, oldest first. */
  readonly openIntents: OpenIntent[];
  /** The intents that a person closed, in words that nobody signs, oldest first. */
  readonly resolvedIntents: ResolvedIntent[];
  /** How each supplied policy stands. */
  readonly policies: PolicyResult[];
  /** The heads to keep for the next audit. Null unless this one passed, and with a state unless asked for. */
  readonly heads: Heads | null;
  /** The SHA-256 of the state that was read, as `sha256sum` prints it. */
  readonly previousStateSha256: string | null;
  /** The SHA-256 of the state to save. */
  readonly stateSha256: string | null;
  /** What was read, in order. */
  readonly inputs: InputDigest[];
  /** Files that the caller found and chose not to read. */
  readonly skipped: string[];
  /** The keys supplied. */
  readonly keys: KeyInfo[];
  /** The approvers' keys supplied, by approver. */
  readonly approverKeys: Record<string, KeyInfo[]>;
  /** The keys that verified the valid items. */
  readonly signers: Signer[];
  /** The ids of the people whose signatures on approvals verified, in valid items. */
  readonly approvers: string[];
  /** The rules in force. */
  readonly options: OptionsUsed;
  /** The SHA-256 of the file that gave the command its flags. */
  readonly configSha256?: string;
}

/** One valid item of a transaction. */
export interface TimelineEntry {
  /** Its signed time, in UTC. */
  time: string | null;
  /** What it is. */
  kind: names.Kind;
  /** What it shows, in a few words. */
  shows: string;
  /** Where it was read. */
  source: Source;
}

/** The result of checking a timestamp. It repeats what the stamp states only when the stamp is valid. */
export class TimestampReport extends methods.TimestampReportMethods {
  private constructor();
  /** Whether the verdict is `valid`. */
  readonly valid: boolean;
  /** What the findings add up to. */
  readonly verdict: names.Verdict;
  /** The stamp's own time. */
  readonly time: string | null;
  /** The time to rely on: the stamp's own plus its accuracy, or plus a minute if it states none. */
  readonly existedBy: string | null;
  /** Whether the stamp states its accuracy. */
  readonly accuracyStated: boolean;
  /** The subject of the certificate that signed the stamp. */
  readonly authority: string | null;
  /** The object identifier of the authority's policy. */
  readonly policy: string | null;
  /** `sha256:` and the SHA-256 of the trusted certificate that vouches for the authority. */
  readonly root: string | null;
  /** Why the stamp is not valid, or what was not checked. */
  readonly findings: Finding[];
}

/** The rows that agree in every grouping field. */
export interface Total {
  /** Their value in each of those fields. */
  group: Record<string, methods.Json>;
  /** How many they are. */
  count: number;
  /** Each summed field's sum, as exact decimal text. */
  sums: Record<string, string>;
  /** For each summed field, the rows whose value is not a number, and so is not in the sum. */
  notNumbers: Record<string, number>;
  /** The rows whose outcome rests on an unsigned status. */
  outcomesUnsigned: number;
  /** The rows that name an approver whose signature was not verified. */
  approvalsUnchecked: number;
}

/** Counts and exact sums by group. */
export interface Totals {
  /** The grouping fields: those asked for, then those that a sum needs. */
  groupedBy: string[];
  /** The summed fields. */
  summed: string[];
  /** One for each group, in the order of their values' JSON. */
  totals: Total[];
  /** The verdict of the audit. Unless it is `valid`, rows may be missing. */
  auditVerdict: names.Verdict;
  /** Rows left out only because a condition met null or a value of another type. */
  leftOut: number;
  /** Rows of the period, selected or not, that ran and have no valid Trust Record. */
  unrecorded: number;
  /** Selected rows that an earlier period's audit had already. */
  seenBefore: number;
}

/** One transaction. A member is `None` where nothing valid and signed says. */
export interface TransactionRow {
  /** Its id. It is only a claim if no item of it is valid, and early execution events name none. */
  businessTransactionId: string | null;
  /** The time of the decision, else of the intent, else of the earliest event, in UTC. */
  time: string | null;
  /** Who asked. */
  caller: string | null;
  /** What they asked for. A refusal does not say. */
  action: string | null;
  /** What the action was aimed at. */
  target: string | null;
  /** The request's parameters. */
  parameters: methods.Json;
  /** The policy that decided. */
  policy: PolicyVersion | null;
  /** The reason that it gave. */
  reason: string | null;
  /** Whether the decision follows from its policy and signed signals. Null if it could not be made again. */
  reperformed: boolean | null;
  /** How it ended. */
  outcome: names.Outcome;
  /** The outcome is `open` or `resolved`, and so rests on a status that nobody signs. */
  outcomeUnsigned: boolean;
  /** Those whose approvals the policy reads, or without the policy, whose `approvalArtifact` fits the request. */
  approvedBy: string[];
  /** There is an approver, and every approver's signature verified. */
  approvalChecked: boolean;
  /** The metadata of the other system's answer. */
  response: methods.Json;
  /** The gateway's authorization of it. */
  authorizationId: string | null;
  /** An earlier period's audit had it already. */
  seenBefore: boolean;
  /** `valid` unless an error touches it, accepted or not. */
  verdict: names.Verdict;
  /** The faults that touch it. */
  faults: string[];
}

/** The rows that a filter passes. */
export interface Rows {
  /** Oldest first. Those with no signed time come last. */
  rows: TransactionRow[];
  /** The verdict of the audit. Unless it is `valid`, rows may be missing. */
  auditVerdict: names.Verdict;
  /** Rows left out only because a condition met null or a value of another type. */
  leftOut: number;
  /** Rows of the period, selected or not, that ran and have no valid Trust Record. */
  unrecorded: number;
  /** Selected rows that an earlier period's audit had already. */
  seenBefore: number;
}

/** Some transactions, drawn or chosen. The counts are of the population. */
export interface Sample {
  /** What lets anyone redo the draw. */
  manifest: SampleManifest;
  /** Their rows, in the manifest's order. */
  rows: TransactionRow[];
  /** Their items, valid or not. Null unless the call was given the evidence. */
  items: SampledItem[] | null;
  /** The verdict of the audit. Unless it is `valid`, rows may be missing. */
  auditVerdict: names.Verdict;
  /** Rows left out only because a condition met null or a value of another type. */
  leftOut: number;
  /** Rows of the period, selected or not, that ran and have no valid Trust Record. */
  unrecorded: number;
  /** Selected rows that an earlier period's audit had already. */
  seenBefore: number;
}

/** A transaction's row, with its faults in full, its story and its timeline. */
export interface TransactionStory {
  /** Its id. It is only a claim if no item of it is valid, and early execution events name none. */
  businessTransactionId: string | null;
  /** The time of the decision, else of the intent, else of the earliest event, in UTC. */
  time: string | null;
  /** Who asked. */
  caller: string | null;
  /** What they asked for. A refusal does not say. */
  action: string | null;
  /** What the action was aimed at. */
  target: string | null;
  /** The request's parameters. */
  parameters: methods.Json;
  /** The policy that decided. */
  policy: PolicyVersion | null;
  /** The reason that it gave. */
  reason: string | null;
  /** Whether the decision follows from its policy and signed signals. Null if it could not be made again. */
  reperformed: boolean | null;
  /** How it ended. */
  outcome: names.Outcome;
  /** The outcome is `open` or `resolved`, and so rests on a status that nobody signs. */
  outcomeUnsigned: boolean;
  /** Those whose approvals the policy reads, or without the policy, whose `approvalArtifact` fits the request. */
  approvedBy: string[];
  /** There is an approver, and every approver's signature verified. */
  approvalChecked: boolean;
  /** The metadata of the other system's answer. */
  response: methods.Json;
  /** The gateway's authorization of it. */
  authorizationId: string | null;
  /** An earlier period's audit had it already. */
  seenBefore: boolean;
  /** `valid` unless an error touches it, accepted or not. */
  verdict: names.Verdict;
  /** The faults that touch it. */
  faults: Fault[];
  /**
   * Plain sentences, a paragraph on each line. Text from the evidence is in quotes, with hidden characters
   * spelled out.
   */
  story: string;
  /** Its valid items, by signed time. */
  timeline: TimelineEntry[];
}

/** One transaction in full. The counts are of it alone. */
export interface Shown {
  /** Its row, story, timeline and faults. */
  transaction: TransactionStory;
  /** The verdict of the audit. Unless it is `valid`, rows may be missing. */
  auditVerdict: names.Verdict;
  /** Rows left out only because a condition met null or a value of another type. */
  leftOut: number;
  /** Rows of the period, selected or not, that ran and have no valid Trust Record. */
  unrecorded: number;
  /** Selected rows that an earlier period's audit had already. */
  seenBefore: number;
}
