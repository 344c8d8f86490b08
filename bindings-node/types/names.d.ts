// Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.

/** Each name under its own capitals: `Code.HASH_MISMATCH` is `"hash_mismatch"`. */
type Named<Name extends string> = { readonly [N in Name as Uppercase<N>]: N };

// prettier-ignore
/** A signature algorithm, under the name that it has on the wire. */
export type Algorithm =
  /** RFC 8032 Ed25519. */
  | "ed25519"
  /** FIPS 204 ML-DSA-65, which Parmana calls `dilithium3`. */
  | "dilithium3";
export const Algorithm: Named<Algorithm>;

// prettier-ignore
/** How a policy stands against its newest approval. The first that applies is given. */
export type AnchorStatus =
  /** No approval names the policy and version. */
  | "NO_APPROVAL_RECORD"
  /** The newest approval does not verify. */
  | "SIGNATURE_INVALID"
  /** The newest approval is of other content. */
  | "CONTENT_MISMATCH"
  /** The newest approval verifies, and is of this content. */
  | "VERIFIED";
export const AnchorStatus: Named<AnchorStatus>;

// prettier-ignore
/** What a chain belongs to. */
export type ChainKind =
  /** One caller's audit events. */
  | "caller"
  /** The execution audit events of one authorization. */
  | "authorization"
  /** The approvals of one version of a policy. */
  | "policy"
  /** The public approval log. */
  | "approval_log";
export const ChainKind: Named<ChainKind>;

// prettier-ignore
/** The cause of a finding. Codes are stable, and more may be added. */
export type Code =
  /** A stated hash differs from a fresh one. */
  | "hash_mismatch"
  /** A signature does not verify. */
  | "signature_invalid"
  /** A signature is not standard, padded, canonical base64. */
  | "signature_encoding"
  /** An object names a member twice. */
  | "duplicate_key"
  /** A number is one that the signer cannot have written. */
  | "ambiguous_number"
  /** A trust file marks the signing key compromised. */
  | "key_compromised"
  /** A timestamp fails its checks, or is of other bytes. */
  | "timestamp_invalid"
  /** The signed time is outside the key's window. */
  | "key_outside_window"
  /** The key under that id is for another algorithm. */
  | "key_algorithm_mismatch"
  /** A Trust Record that must carry both algorithms does not. */
  | "hybrid_required"
  /** The caller's rules refuse this old generation of Trust Record. */
  | "legacy_refused"
  /** The Evidence Anchor differs from the one derived from the signed content. */
  | "anchor_mismatch"
  /** Two parts of one item contradict each other. */
  | "binding_mismatch"
  /** A link is not its predecessor's hash. */
  | "chain_broken"
  /** A position is missing from a chain. */
  | "chain_gap"
  /** Two entries share a position in a chain. */
  | "chain_fork"
  /** A chain starts neither at its first position nor after a saved head. */
  | "chain_start_missing"
  /** A chain disagrees with a head saved earlier. */
  | "head_mismatch"
  /** Two transactions used one authorization nonce. */
  | "nonce_reused"
  /** An intent differs from the Trust Record of its transaction. */
  | "intent_mismatch"
  /** One transaction has two different records. */
  | "conflicting_records"
  /** A policy has no valid approval. */
  | "policy_not_approved"
  /** A policy's content differs from what was approved. */
  | "policy_content_mismatch"
  /** A finalized intent has no Trust Record. */
  | "trust_record_missing"
  /** An export is of another application or orchestration. */
  | "scope_mismatch"
  /** An exported event differs from the source that its chain entry holds. */
  | "projection_mismatch"
  /** The evidence is genuine, but not what the caller expected. */
  | "expectation_mismatch"
  /** No key was supplied for a signature. */
  | "unknown_key"
  /** A signature is absent. */
  | "unsigned"
  /** A signature names an algorithm that is not supported. */
  | "unsupported_algorithm"
  /** An artifact states a version that is not supported. */
  | "unsupported_version"
  /** The JSON is not evidence of a kind that the call takes. */
  | "unknown_format"
  /** The input is not JSON. */
  | "malformed_json"
  /** An artifact or row lacks something that it needs. */
  | "malformed_record"
  /** The input is past a limit. */
  | "limit_exceeded"
  /** No valid evidence was found. */
  | "nothing_verified"
  /** An orchestration export was met where no scope can be given. */
  | "scope_required"
  /** A file that may hold evidence was not read, or not to its end. */
  | "file_not_read"
  /** An intent's status is covered by no signature. */
  | "status_unsigned"
  /** An intent's status is unreadable or abnormal. */
  | "status_irregular"
  /** Hybrid signatures were required, and this kind has no hybrid form. */
  | "no_hybrid_form"
  /** A hash that genuine records may also fail could not be reproduced. */
  | "hash_not_reproduced"
  /** Something was left unchecked for want of what checking it needs. */
  | "not_checked"
  /** The item is part of a chain, whose links only an audit checks. */
  | "links_unchecked"
  /** An intent is neither finalized nor resolved. */
  | "intent_open"
  /** An input held no item. */
  | "empty_input"
  /** Without saved heads, removal of the newest rows cannot be seen. */
  | "no_saved_heads"
  /** A Trust Record rebuilt from its tables verifies with members restored that the database lost. */
  | "record_restored"
  /** Entries of an export were captured after the fact. */
  | "legacy_backfill"
  /** An operator's request lacks its started or its completed receipt. */
  | "request_unmatched"
  /** A tool intent has no outcome. */
  | "tool_outcome_missing"
  /** A tool outcome has no intent. */
  | "tool_intent_missing"
  /** No response to a tool call was observed. */
  | "outcome_uncertain"
  /** A tool's response was recorded in part, or as a digest. */
  | "observation_partial"
  /** An identifier names nothing in its collection. */
  | "reference_missing"
  /** A model or tool event lacks its role or context. */
  | "context_missing"
  /** A system event claims a model context. */
  | "context_unexpected"
  /** A session began, and its transaction has neither an intent nor a Trust Record. */
  | "intent_missing"
  /** An intent was resolved as not executed, and signed events show that it ran. */
  | "status_contradicted"
  /** A Trust Record's authorization has no execution event. */
  | "events_missing"
  /** One authorization served two transactions, or was completed in two sessions. */
  | "authorization_reused"
  /** The whole history lacks something that an earlier period had. */
  | "evidence_removed"
  /** Every valid item was seen in an earlier period. */
  | "nothing_new"
  /** An acceptance matches no fault. */
  | "acceptance_unused"
  /** A person's approval had expired when the policy decided. */
  | "approval_expired"
  /** A person's approval does not fit the request, or its key may not approve the action. */
  | "approval_mismatch"
  /** The policy relied on a person's approval that the record lacks. */
  | "approval_missing"
  /** An authorization outlived its grant or a condition, or an execution began well after it had expired. */
  | "authorization_expired"
  /** A transaction appeared inside a span that an earlier period had already audited. */
  | "backdated"
  /** Trust Records with one algorithm follow a hybrid one. */
  | "hybrid_downgraded"
  /** The whole history lacks a trail that its Trust Records call for. */
  | "trail_missing"
  /** A release is for another endpoint. */
  | "audience_mismatch"
  /** A release arrived after its expiry. */
  | "release_expired"
  /** A signed decision does not follow from its policy and its signed signals. */
  | "decision_mismatch"
  /** A policy was approved by its proposer, or a request by its caller. */
  | "self_approved"
  /** The item's key may have leaked, and something shows that the item existed before that. */
  | "witnessed";
export const Code: Named<Code>;

// prettier-ignore
/** How one control fared. Accepted entries do not count. */
export type ControlStatus =
  /** It has an exception. */
  | "failed"
  /** It has no exception, and either an untested row or no row at all. */
  | "incomplete"
  /** Every row passed. */
  | "held";
export const ControlStatus: Named<ControlStatus>;

// prettier-ignore
/** How much of a Trust Record its verified signatures cover, in the words of Parmana's SDKs. */
export type Coverage =
  /** It is of version 3, and its `signatures` verify. */
  | "full"
  /** Anything less. */
  | "legacy";
export const Coverage: Named<Coverage>;

// prettier-ignore
/** Where a fault stands. Earlier variants need attention sooner. */
export type FaultStatus =
  /** No earlier period had it. */
  | "new"
  /** An earlier period had it. */
  | "known"
  /** The rest of its transaction may come in the next period. */
  | "pending"
  /** A supplied acceptance covers it. */
  | "accepted";
export const FaultStatus: Named<FaultStatus>;

// prettier-ignore
/** How an intent's Trust Record came to be stored. */
export type FinalizationMode =
  /** By the original request. */
  | "INLINE"
  /** Rebuilt later from the connector's saved answer. */
  | "REPAIRED";
export const FinalizationMode: Named<FinalizationMode>;

// prettier-ignore
/** Where an intent stands. No signature covers it. */
export type IntentState =
  /** Stored. The action may or may not have been released. */
  | "PREPARED"
  /** The connector answered, but no Trust Record was stored. */
  | "RELEASED"
  /** The Trust Record was stored. */
  | "FINALIZED"
  /** The release raised an error. The action may still have run. */
  | "ERRORED"
  /** A person checked the target system and said what happened. */
  | "RESOLVED";
export const IntentState: Named<IntentState>;

// prettier-ignore
/** What a piece of evidence is. More kinds may be added. */
export type Kind =
  /** An Execution Trust Record of any generation. */
  | "trust_record"
  /** An Execution Intent. */
  | "execution_intent"
  /** A Refusal Record. */
  | "refusal_record"
  /** A caller or execution audit event. */
  | "audit_event"
  /** A policy change approval record. */
  | "policy_approval"
  /** An orchestration export. */
  | "orchestration_export"
  /** Of no known kind. */
  | "unknown"
  /** What the gateway sent to an external connector. */
  | "release"
  /** A receipt for a Trust Record. */
  | "receipt"
  /** A signed execution authorization. */
  | "authorization"
  /** A person's approval of one action. */
  | "person_approval";
export const Kind: Named<Kind>;

// prettier-ignore
/** What closes an open intent. Neither step sends the action again. */
export type NextStep =
  /** Ask the gateway to finalize it. */
  | "finalize"
  /** Check the target system, then resolve it with a note. */
  | "check_then_resolve";
export const NextStep: Named<NextStep>;

// prettier-ignore
/** How a transaction ended. */
export type Outcome =
  /** Its Trust Record says that it ran and succeeded. */
  | "completed"
  /** Its Trust Record says that it failed, or that the other system declined it. */
  | "failed"
  /** A policy refused it. */
  | "refused"
  /** Signed events show that it ran, and no valid Trust Record says how it ended. */
  | "unrecorded"
  /** Its intent is open, by an unsigned status. */
  | "open"
  /** A person closed its intent, by an unsigned status. */
  | "resolved"
  /** Nothing here says. */
  | "unknown";
export const Outcome: Named<Outcome>;

// prettier-ignore
/** What a person found in the target system. */
export type Resolution =
  /** The action did not run. */
  | "NOT_EXECUTED"
  /** The action ran. */
  | "EXECUTED";
export const Resolution: Named<Resolution>;

// prettier-ignore
/** How much a finding matters. Only an error changes the verdict. */
export type Severity =
  /** The evidence is not valid. */
  | "error"
  /** Worth a look. */
  | "warning"
  /** A limit of what the result shows. */
  | "note";
export const Severity: Named<Severity>;

// prettier-ignore
/** One of the records that a gateway keeps. */
export type Trail =
  /** Trust Records. */
  | "trust_records"
  /** Execution Intents. */
  | "intents"
  /** Refusal Records. */
  | "refusals"
  /** Callers' audit events. */
  | "caller_events"
  /** Execution audit events. */
  | "execution_events"
  /** Policy approvals. */
  | "policy_approvals";
export const Trail: Named<Trail>;

// prettier-ignore
/** What a check concluded. Later variants outrank earlier ones. */
export type Verdict =
  /** Every check passed. */
  | "valid"
  /** There is no telling. */
  | "unverifiable"
  /** Altered, or against the caller's rules. */
  | "invalid";
export const Verdict: Named<Verdict>;

// Keeps `Named` private.
export {};
