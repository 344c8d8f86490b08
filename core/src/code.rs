//! The stable codes of findings.

use crate::spelling::spelled_enum;

spelled_enum! {
    /// The cause of a finding. Codes are stable, and more may be added.
    #[non_exhaustive]
    pub enum Code {
        /// A stated hash differs from a fresh one.
        HashMismatch = "hash_mismatch",
        /// A signature does not verify.
        SignatureInvalid = "signature_invalid",
        /// A signature is not standard, padded, canonical base64.
        SignatureEncoding = "signature_encoding",
        /// An object names a member twice.
        DuplicateKey = "duplicate_key",
        /// A number is one that the signer cannot have written.
        AmbiguousNumber = "ambiguous_number",
        /// A trust file marks the signing key compromised.
        KeyCompromised = "key_compromised",
        /// A timestamp fails its checks, or is of other bytes.
        TimestampInvalid = "timestamp_invalid",
        /// The signed time is outside the key's window.
        KeyOutsideWindow = "key_outside_window",
        /// The key under that id is for another algorithm.
        KeyAlgorithmMismatch = "key_algorithm_mismatch",
        /// A Trust Record that must carry both algorithms does not.
        HybridRequired = "hybrid_required",
        /// The caller's rules refuse this old generation of Trust Record.
        LegacyRefused = "legacy_refused",
        /// The Evidence Anchor differs from the one derived from the signed content.
        AnchorMismatch = "anchor_mismatch",
        /// Two parts of one item contradict each other.
        BindingMismatch = "binding_mismatch",
        /// A link is not its predecessor's hash.
        ChainBroken = "chain_broken",
        /// A position is missing from a chain.
        ChainGap = "chain_gap",
        /// Two entries share a position in a chain.
        ChainFork = "chain_fork",
        /// A chain starts neither at its first position nor after a saved head.
        ChainStartMissing = "chain_start_missing",
        /// A chain disagrees with a head saved earlier.
        HeadMismatch = "head_mismatch",
        /// Two transactions used one authorization nonce.
        NonceReused = "nonce_reused",
        /// An intent differs from the Trust Record of its transaction.
        IntentMismatch = "intent_mismatch",
        /// One transaction has two different records.
        ConflictingRecords = "conflicting_records",
        /// A policy has no valid approval.
        PolicyNotApproved = "policy_not_approved",
        /// A policy's content differs from what was approved.
        PolicyContentMismatch = "policy_content_mismatch",
        /// A finalized intent has no Trust Record.
        TrustRecordMissing = "trust_record_missing",
        /// An export is of another application or orchestration.
        ScopeMismatch = "scope_mismatch",
        /// An exported event differs from the source that its chain entry holds.
        ProjectionMismatch = "projection_mismatch",
        /// The evidence is genuine, but not what the caller expected.
        ExpectationMismatch = "expectation_mismatch",

        /// No key was supplied for a signature.
        UnknownKey = "unknown_key",
        /// A signature is absent.
        Unsigned = "unsigned",
        /// A signature names an algorithm that is not supported.
        UnsupportedAlgorithm = "unsupported_algorithm",
        /// An artifact states a version that is not supported.
        UnsupportedVersion = "unsupported_version",
        /// The JSON is not evidence of a kind that the call takes.
        UnknownFormat = "unknown_format",
        /// The input is not JSON.
        MalformedJson = "malformed_json",
        /// An artifact or row lacks something that it needs.
        MalformedRecord = "malformed_record",
        /// The input is past a limit.
        LimitExceeded = "limit_exceeded",
        /// No valid evidence was found.
        NothingVerified = "nothing_verified",
        /// An orchestration export was met where no scope can be given.
        ScopeRequired = "scope_required",
        /// A file that may hold evidence was not read, or not to its end.
        FileNotRead = "file_not_read",

        /// An intent's status is covered by no signature.
        StatusUnsigned = "status_unsigned",
        /// An intent's status is unreadable or abnormal.
        StatusIrregular = "status_irregular",
        /// Hybrid signatures were required, and this kind has no hybrid form.
        NoHybridForm = "no_hybrid_form",
        /// A hash that genuine records may also fail could not be reproduced.
        HashNotReproduced = "hash_not_reproduced",
        /// Something was left unchecked for want of what checking it needs.
        NotChecked = "not_checked",
        /// The item is part of a chain, whose links only an audit checks.
        LinksUnchecked = "links_unchecked",
        /// An intent is neither finalized nor resolved.
        IntentOpen = "intent_open",
        /// An input held no item.
        EmptyInput = "empty_input",
        /// Without saved heads, removal of the newest rows cannot be seen.
        NoSavedHeads = "no_saved_heads",
        /// A Trust Record rebuilt from its tables verifies with members restored that the database lost.
        RecordRestored = "record_restored",

        /// Entries of an export were captured after the fact.
        LegacyBackfill = "legacy_backfill",
        /// An operator's request lacks its started or its completed receipt.
        RequestUnmatched = "request_unmatched",
        /// A tool intent has no outcome.
        ToolOutcomeMissing = "tool_outcome_missing",
        /// A tool outcome has no intent.
        ToolIntentMissing = "tool_intent_missing",
        /// No response to a tool call was observed.
        OutcomeUncertain = "outcome_uncertain",
        /// A tool's response was recorded in part, or as a digest.
        ObservationPartial = "observation_partial",
        /// An identifier names nothing in its collection.
        ReferenceMissing = "reference_missing",
        /// A model or tool event lacks its role or context.
        ContextMissing = "context_missing",
        /// A system event claims a model context.
        ContextUnexpected = "context_unexpected",

        /// A session began, and its transaction has neither an intent nor a Trust Record.
        IntentMissing = "intent_missing",
        /// An intent was resolved as not executed, and signed events show that it ran.
        StatusContradicted = "status_contradicted",
        /// A Trust Record's authorization has no execution event.
        EventsMissing = "events_missing",
        /// One authorization served two transactions, or was completed in two sessions.
        AuthorizationReused = "authorization_reused",
        /// The whole history lacks something that an earlier period had.
        EvidenceRemoved = "evidence_removed",
        /// Every valid item was seen in an earlier period.
        NothingNew = "nothing_new",
        /// An acceptance matches no fault.
        AcceptanceUnused = "acceptance_unused",

        /// A person's approval had expired when the policy decided.
        ApprovalExpired = "approval_expired",
        /// A person's approval does not fit the request, or its key may not approve the action.
        ApprovalMismatch = "approval_mismatch",
        /// The policy relied on a person's approval that the record lacks.
        ApprovalMissing = "approval_missing",
        /// An authorization outlived its grant or a condition, or an execution began well after it had expired.
        AuthorizationExpired = "authorization_expired",

        /// A transaction appeared inside a span that an earlier period had already audited.
        Backdated = "backdated",
        /// Trust Records with one algorithm follow a hybrid one.
        HybridDowngraded = "hybrid_downgraded",
        /// The whole history lacks a trail that its Trust Records call for.
        TrailMissing = "trail_missing",

        /// A release is for another endpoint.
        AudienceMismatch = "audience_mismatch",
        /// A release arrived after its expiry.
        ReleaseExpired = "release_expired",
        /// A signed decision does not follow from its policy and its signed signals.
        DecisionMismatch = "decision_mismatch",
        /// A policy was approved by its proposer, or a request by its caller.
        SelfApproved = "self_approved",
        /// The item's key may have leaked, and something shows that the item existed before that.
        Witnessed = "witnessed",
    }
}
