/** Each name under its own capitals: `Code.HASH_MISMATCH` is `"hash_mismatch"`. */
type Named<Name extends string> = { readonly [N in Name as Uppercase<N>]: N };

/** A signature algorithm, under its name on the wire: `dilithium3` is ML-DSA-65. */
export type Algorithm = "ed25519" | "dilithium3";
export const Algorithm: Named<Algorithm>;

/** How a policy stands against its newest approval. */
export type AnchorStatus = "NO_APPROVAL_RECORD" | "SIGNATURE_INVALID" | "CONTENT_MISMATCH" | "VERIFIED";
export const AnchorStatus: Named<AnchorStatus>;

/** What a chain belongs to. */
export type ChainKind = "caller" | "authorization" | "policy" | "approval_log";
export const ChainKind: Named<ChainKind>;

/** The cause of a finding. Codes are stable, and more may be added. */
export type Code =
  | "hash_mismatch"
  | "signature_invalid"
  | "signature_encoding"
  | "duplicate_key"
  | "ambiguous_number"
  | "key_compromised"
  | "key_outside_window"
  | "key_algorithm_mismatch"
  | "hybrid_required"
  | "legacy_refused"
  | "anchor_mismatch"
  | "binding_mismatch"
  | "chain_broken"
  | "chain_gap"
  | "chain_fork"
  | "chain_start_missing"
  | "head_mismatch"
  | "nonce_reused"
  | "intent_mismatch"
  | "conflicting_records"
  | "policy_not_approved"
  | "policy_content_mismatch"
  | "trust_record_missing"
  | "scope_mismatch"
  | "projection_mismatch"
  | "expectation_mismatch"
  | "unknown_key"
  | "unsigned"
  | "unsupported_algorithm"
  | "unsupported_version"
  | "unknown_format"
  | "malformed_json"
  | "malformed_record"
  | "limit_exceeded"
  | "nothing_verified"
  | "scope_required"
  | "status_unsigned"
  | "status_irregular"
  | "no_hybrid_form"
  | "hash_not_reproduced"
  | "not_checked"
  | "links_unchecked"
  | "intent_open"
  | "empty_input"
  | "no_saved_heads"
  | "legacy_backfill"
  | "request_unmatched"
  | "tool_outcome_missing"
  | "tool_intent_missing"
  | "outcome_uncertain"
  | "observation_partial"
  | "reference_missing"
  | "context_missing"
  | "context_unexpected";
export const Code: Named<Code>;

/** How an intent's Trust Record came to be stored. */
export type FinalizationMode = "INLINE" | "REPAIRED";
export const FinalizationMode: Named<FinalizationMode>;

/** Where an intent stands. No signature covers it. */
export type IntentState = "PREPARED" | "RELEASED" | "FINALIZED" | "ERRORED" | "RESOLVED";
export const IntentState: Named<IntentState>;

/** What a piece of evidence is. More kinds may be added. */
export type Kind =
  | "trust_record"
  | "execution_intent"
  | "refusal_record"
  | "audit_event"
  | "policy_approval"
  | "orchestration_export"
  | "unknown";
export const Kind: Named<Kind>;

/** What closes an open intent. Neither step sends the action again. */
export type NextStep = "finalize" | "check_then_resolve";
export const NextStep: Named<NextStep>;

/** What a person found in the target system. */
export type Resolution = "NOT_EXECUTED" | "EXECUTED";
export const Resolution: Named<Resolution>;

/** How much a finding matters. Only an error changes the verdict. */
export type Severity = "error" | "warning" | "note";
export const Severity: Named<Severity>;

/** `invalid` is altered or against the caller's rules; `unverifiable` means that there is no telling. */
export type Verdict = "valid" | "unverifiable" | "invalid";
export const Verdict: Named<Verdict>;

// Keeps `Named` private.
export {};
