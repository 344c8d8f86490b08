// A program against the declarations of release 39659cf. It is compiled and not run, and is only ever added to.
import * as api from "counterfoil";

declare const bytes: Uint8Array;
declare const input: string | Uint8Array | object;
declare const evidence: unknown;

/** Names every released member of `Given`, and compiles only while each still has the released type. */
type Keeps<Given extends Released & Record<Exclude<keyof Released, keyof Given>, never>, Released> = Given;
/** Compiles only while every released value is still one of `All`. */
type Includes<All, Released extends All> = Released;

type Maybe = string | null;
type Source = { file: string; line: number; index?: number };
type Finding = { code: api.Code; severity: api.Severity; path: string; message: string };
type Signer = { keyId: string; algorithm: api.Algorithm; fingerprint: string };
type Counts = { valid: number; invalid: number; unverifiable: number };
type Limits = { maxRecordBytes: number; maxExportBytes: number; maxDepth: number };
type Intent = { businessTransactionId: string; action: Maybe; target: Maybe; source: api.Source };

export type Results = [
  Keeps<api.Source, Source>,
  Keeps<api.Finding, Finding>,
  Keeps<api.AuditFinding, Finding & { sources: api.Source[] }>,
  Keeps<api.Signer, Signer>,
  Keeps<api.Counts, Counts>,
  Keeps<api.LimitsInForce, Limits>,
  Keeps<
    api.Subject,
    { businessTransactionId?: string; action?: string; target?: string; outcome?: string; time?: string }
  >,
  Keeps<
    api.KeyInfo,
    {
      keyId?: string;
      algorithm: api.Algorithm;
      fingerprint: string;
      validFrom?: string;
      validUntil?: string;
      compromised: boolean;
    }
  >,
  Keeps<
    api.EvidenceAnchor,
    { policyContentHash?: string; governanceAnchorStatus?: string; connectorEvidenceHash?: string; anchorHash: string }
  >,
  Keeps<api.GovernanceAnchor, { status: api.AnchorStatus; approvalRecordId?: string }>,
  Keeps<
    api.PolicyResult,
    { name: string; version: string; contentHash: string; status: api.AnchorStatus; approvalRecordId?: string }
  >,
  Keeps<
    api.Heads,
    {
      format: string;
      chains: { kind: api.ChainKind; name: string; version?: string; position: number; hash: string }[];
    }
  >,
  Keeps<
    api.OpenIntent,
    Intent & {
      state: api.IntentState | null;
      nextStep: api.NextStep;
      request: string;
      createdAt: Maybe;
      failureReason: Maybe;
      verdict: api.Verdict;
    }
  >,
  Keeps<
    api.ResolvedIntent,
    Intent & { resolution: api.Resolution | null; resolutionNote: Maybe; resolvedBy: Maybe; resolvedAt: Maybe }
  >,
  Keeps<
    api.OptionsUsed,
    {
      requireHybrid: boolean;
      hybridRequiredFrom: Maybe;
      requireFullCoverage: boolean;
      refuseLegacyOnly: boolean;
      expectKind: api.Kind | null;
      expectValues: Record<string, string>;
      headsSha256: Maybe;
      complete: boolean;
      acceptStarts: boolean;
      allowUnsigned: boolean;
      limits: Limits;
    }
  >,
  Keeps<
    api.Report,
    {
      valid: boolean;
      hashValid: boolean;
      legacySignatureValid?: boolean;
      hybridSignaturesValid?: boolean;
      algorithmsChecked: api.Algorithm[];
      errors: string[];
      verdict: api.Verdict;
      kind: api.Kind;
      id?: string;
      findings: api.Finding[];
      unsigned: string[];
      signers: api.Signer[];
      postQuantum: boolean;
      subject?: api.Subject;
      source?: api.Source;
      signedContent: string | undefined;
      get(pointer: string): api.Json | undefined;
      requireValid(): api.Report;
    }
  >,
  Keeps<
    api.AuditReport,
    {
      format: string;
      toolVersion: string;
      valid: boolean;
      verdict: api.Verdict;
      counts: api.Counts;
      countsByKind: Partial<Record<api.Kind, api.Counts>>;
      copies: number;
      chainsChecked: number;
      chainsCarriedForward: number;
      signedTimes: { first: string; last: string } | null;
      findings: api.AuditFinding[];
      openIntents: api.OpenIntent[];
      resolvedIntents: api.ResolvedIntent[];
      policies: api.PolicyResult[];
      heads: api.Heads | null;
      inputs: { file: string; sha256: string; bytes: number; items: number }[];
      skipped: string[];
      keys: api.KeyInfo[];
      approverKeys: Record<string, api.KeyInfo[]>;
      signers: api.Signer[];
      options: api.OptionsUsed;
      requireValid(): api.AuditReport;
    }
  >,
  Keeps<
    api.ExportReport,
    {
      verified: boolean;
      valid: boolean;
      verdict: api.Verdict;
      application_id?: string;
      orchestration_id?: string;
      through_revision?: number;
      event_count?: number;
      chain_root?: string;
      content_digest?: string;
      key_id?: string;
      legacy_backfill_count?: number;
      findings: api.Finding[];
      requireValid(): api.ExportReport;
    }
  >,
  Keeps<
    api.IntentStatus,
    {
      state: api.IntentState;
      releasedAt?: string;
      finalizedAt?: string;
      finalizationMode?: api.FinalizationMode;
      trustRecordId?: string;
      failureReason?: string;
      resolution?: api.Resolution;
      resolutionNote?: string;
      resolvedAt?: string;
      resolvedBy?: string;
      isOpen: boolean;
    }
  >,
  Keeps<
    api.CounterfoilError,
    {
      code: api.ErrorCode;
      message: string;
      findingCode?: api.Code;
      report?: api.Report | api.AuditReport | api.ExportReport;
    }
  >,
];

export type Names = [
  Includes<
    api.ErrorCode,
    "invalid_key" | "invalid_option" | "invalid_json" | "invalid_transition" | "not_valid" | "internal"
  >,
  Includes<api.JsonInput | api.KeyFile, typeof input>,
  Includes<api.Evidence, unknown>,
  Includes<api.Pem, string | Uint8Array>,
  Includes<api.Pems, Record<string, string | readonly Uint8Array[] | undefined> | ReadonlyMap<string, string>>,
  Includes<api.PublicKeys, api.Keys | api.Pems | api.KeyFile>,
];

const limits: api.Limits = { maxRecordBytes: 1, maxExportBytes: undefined, maxDepth: api.DEFAULT_LIMITS.maxDepth };
const keys: api.Keys = new api.Keys(input, api.Keys.parse(input), api.Keys.fromPems({ default: bytes }))
  .merge(api.Keys.fromTrustFile(input))
  .requireFingerprints(["sha256:"] as const);
const expect: api.Expect = { kind: api.Kind.TRUST_RECORD, values: new Map([["/amount", 1]]) };
const options: api.Options = {
  deep: true,
  requireHybrid: undefined,
  hybridRequiredFrom: new Date(),
  requireFullCoverage: true,
  expect,
  approverKeys: { someone: input },
  threads: 2,
  ...limits,
};
const auditOptions: api.AuditOptions = {
  heads: input,
  complete: true,
  acceptStarts: true,
  allowUnsigned: undefined,
  policies: [{ name: "", version: "", content: input }] as const,
  ...limits,
};
const exportOptions: api.ExportOptions = { fingerprint: "", earlierRoot: { revision: 1, hash: "" }, ...limits };
const verifier = new api.Verifier(keys, options);
const items: readonly unknown[] = [evidence];

export const reports: api.Report[] = [
  api.verifyExecutionTrustRecordOffline(evidence, keys, options),
  api.verifyExecutionIntentOffline(evidence, input, { hybridRequiredFrom: "", expect: { values: { "/a": null } } }),
  api.verifyRefusalRecordOffline(evidence, keys, { approverKeys: new Map([["someone", keys]]) }),
  api.verifyAuditEventOffline(evidence, keys),
  api.verifyPolicyApprovalOffline(evidence, keys, undefined),
  new api.Verifier(input).verify(evidence),
  await verifier.verifyAsync(evidence),
  ...verifier.verifyMany(items),
  ...(await verifier.verifyManyAsync(items)),
  ...verifier.verifyAll(evidence),
  ...(await verifier.verifyAllAsync(evidence)),
  ...items.map(verifier.verify, verifier),
  ...(await Promise.all(items.map(verifier.verifyAsync, verifier))),
];
export const audits: api.AuditReport[] = [
  verifier.audit(items),
  await verifier.auditAsync(items, auditOptions),
  api.verifyAuditChainOffline(items, keys, auditOptions),
  await api.verifyAuditChainOfflineAsync(items, keys),
];
export const exported: api.ExportReport[] = [
  api.verifyExportOffline(evidence, keys, "", "", exportOptions),
  await api.verifyExportOfflineAsync(evidence, input, "", ""),
];
export const statuses: api.IntentStatus[] = [
  new api.IntentStatus().release({ at: new Date() }).finalize({ trustRecordId: "", at: "", hasTrustRecord: true }),
  new api.IntentStatus(input).fail({ reason: "" }),
  api.IntentStatus.parse(input).resolve({ resolution: "EXECUTED", note: "", by: "", at: "", hasTrustRecord: false }),
];
export const texts: string[] = [
  api.canonicalize(input),
  api.canonicalize(null, limits),
  api.keyFingerprint(bytes),
  api.policyContentHash(input),
  api.stepAdvice("finalize"),
];
export const listed: api.KeyInfo[] = keys.list();
export const anchor: api.EvidenceAnchor | undefined = api.evidenceAnchor(input);
export const governance: api.GovernanceAnchor = api.resolveGovernanceAnchor(input, items, keys);
export const step: api.NextStep | undefined = api.nextStep("RELEASED", new api.IntentStatus().canBecome("ERRORED"));
export const error: Error = new api.CounterfoilError("internal", "");

// Each constant has the type of its own value, and is one of the type of the same name.
api.Algorithm satisfies { ED25519: "ed25519"; DILITHIUM3: "dilithium3" };
Object.values(api.Algorithm) satisfies api.Algorithm[];
api.AnchorStatus satisfies {
  NO_APPROVAL_RECORD: "NO_APPROVAL_RECORD";
  SIGNATURE_INVALID: "SIGNATURE_INVALID";
  CONTENT_MISMATCH: "CONTENT_MISMATCH";
  VERIFIED: "VERIFIED";
};
Object.values(api.AnchorStatus) satisfies api.AnchorStatus[];
api.ChainKind satisfies {
  CALLER: "caller";
  AUTHORIZATION: "authorization";
  POLICY: "policy";
  APPROVAL_LOG: "approval_log";
};
Object.values(api.ChainKind) satisfies api.ChainKind[];
api.Code satisfies {
  HASH_MISMATCH: "hash_mismatch";
  SIGNATURE_INVALID: "signature_invalid";
  SIGNATURE_ENCODING: "signature_encoding";
  DUPLICATE_KEY: "duplicate_key";
  AMBIGUOUS_NUMBER: "ambiguous_number";
  KEY_COMPROMISED: "key_compromised";
  KEY_OUTSIDE_WINDOW: "key_outside_window";
  KEY_ALGORITHM_MISMATCH: "key_algorithm_mismatch";
  HYBRID_REQUIRED: "hybrid_required";
  LEGACY_REFUSED: "legacy_refused";
  ANCHOR_MISMATCH: "anchor_mismatch";
  BINDING_MISMATCH: "binding_mismatch";
  CHAIN_BROKEN: "chain_broken";
  CHAIN_GAP: "chain_gap";
  CHAIN_FORK: "chain_fork";
  CHAIN_START_MISSING: "chain_start_missing";
  HEAD_MISMATCH: "head_mismatch";
  NONCE_REUSED: "nonce_reused";
  INTENT_MISMATCH: "intent_mismatch";
  CONFLICTING_RECORDS: "conflicting_records";
  POLICY_NOT_APPROVED: "policy_not_approved";
  POLICY_CONTENT_MISMATCH: "policy_content_mismatch";
  TRUST_RECORD_MISSING: "trust_record_missing";
  SCOPE_MISMATCH: "scope_mismatch";
  PROJECTION_MISMATCH: "projection_mismatch";
  EXPECTATION_MISMATCH: "expectation_mismatch";
  UNKNOWN_KEY: "unknown_key";
  UNSIGNED: "unsigned";
  UNSUPPORTED_ALGORITHM: "unsupported_algorithm";
  UNSUPPORTED_VERSION: "unsupported_version";
  UNKNOWN_FORMAT: "unknown_format";
  MALFORMED_JSON: "malformed_json";
  MALFORMED_RECORD: "malformed_record";
  LIMIT_EXCEEDED: "limit_exceeded";
  NOTHING_VERIFIED: "nothing_verified";
  SCOPE_REQUIRED: "scope_required";
  STATUS_UNSIGNED: "status_unsigned";
  STATUS_IRREGULAR: "status_irregular";
  NO_HYBRID_FORM: "no_hybrid_form";
  HASH_NOT_REPRODUCED: "hash_not_reproduced";
  NOT_CHECKED: "not_checked";
  LINKS_UNCHECKED: "links_unchecked";
  INTENT_OPEN: "intent_open";
  EMPTY_INPUT: "empty_input";
  NO_SAVED_HEADS: "no_saved_heads";
  LEGACY_BACKFILL: "legacy_backfill";
  REQUEST_UNMATCHED: "request_unmatched";
  TOOL_OUTCOME_MISSING: "tool_outcome_missing";
  TOOL_INTENT_MISSING: "tool_intent_missing";
  OUTCOME_UNCERTAIN: "outcome_uncertain";
  OBSERVATION_PARTIAL: "observation_partial";
  REFERENCE_MISSING: "reference_missing";
  CONTEXT_MISSING: "context_missing";
  CONTEXT_UNEXPECTED: "context_unexpected";
};
Object.values(api.Code) satisfies api.Code[];
api.FinalizationMode satisfies { INLINE: "INLINE"; REPAIRED: "REPAIRED" };
Object.values(api.FinalizationMode) satisfies api.FinalizationMode[];
api.IntentState satisfies {
  PREPARED: "PREPARED";
  RELEASED: "RELEASED";
  FINALIZED: "FINALIZED";
  ERRORED: "ERRORED";
  RESOLVED: "RESOLVED";
};
Object.values(api.IntentState) satisfies api.IntentState[];
api.Kind satisfies {
  TRUST_RECORD: "trust_record";
  EXECUTION_INTENT: "execution_intent";
  REFUSAL_RECORD: "refusal_record";
  AUDIT_EVENT: "audit_event";
  POLICY_APPROVAL: "policy_approval";
  ORCHESTRATION_EXPORT: "orchestration_export";
  UNKNOWN: "unknown";
};
Object.values(api.Kind) satisfies api.Kind[];
api.NextStep satisfies { FINALIZE: "finalize"; CHECK_THEN_RESOLVE: "check_then_resolve" };
Object.values(api.NextStep) satisfies api.NextStep[];
api.Resolution satisfies { NOT_EXECUTED: "NOT_EXECUTED"; EXECUTED: "EXECUTED" };
Object.values(api.Resolution) satisfies api.Resolution[];
api.Severity satisfies { ERROR: "error"; WARNING: "warning"; NOTE: "note" };
Object.values(api.Severity) satisfies api.Severity[];
api.Verdict satisfies { VALID: "valid"; UNVERIFIABLE: "unverifiable"; INVALID: "invalid" };
Object.values(api.Verdict) satisfies api.Verdict[];
