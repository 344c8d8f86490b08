// The records, enums and constants of release 39659cf. This file is only ever added to.
import Counterfoil
import Foundation
import XCTest

// Each function compiles only while a record keeps these members, and a constructor that takes just these.

func rebuilt(_ old: AuditOptions) -> AuditOptions {
    AuditOptions(
        heads: old.heads as Heads?,
        complete: old.complete as Bool,
        acceptStarts: old.acceptStarts as Bool,
        allowUnsigned: old.allowUnsigned as Bool,
        policies: old.policies as [Policy],
        limits: old.limits as Limits
    )
}

func rebuilt(_ old: Policy) -> Policy {
    Policy(
        name: old.name as String,
        version: old.version as String,
        json: old.json as Data
    )
}

func rebuilt(_ old: AuditReport) -> AuditReport {
    AuditReport(
        format: old.format as String,
        toolVersion: old.toolVersion as String,
        valid: old.valid as Bool,
        verdict: old.verdict as Verdict,
        counts: old.counts as Counts,
        countsByKind: old.countsByKind as [String: Counts],
        copies: old.copies as Int64,
        chainsChecked: old.chainsChecked as Int64,
        chainsCarriedForward: old.chainsCarriedForward as Int64,
        signedTimes: old.signedTimes as TimeRange?,
        findings: old.findings as [AuditFinding],
        openIntents: old.openIntents as [OpenIntent],
        resolvedIntents: old.resolvedIntents as [ResolvedIntent],
        policies: old.policies as [PolicyResult],
        heads: old.heads as Heads?,
        inputs: old.inputs as [InputDigest],
        skipped: old.skipped as [String],
        keys: old.keys as [KeyInfo],
        approverKeys: old.approverKeys as [String: [KeyInfo]],
        signers: old.signers as [Signer],
        options: old.options as OptionsUsed,
        failure: old.failure as String?
    )
}

func rebuilt(_ old: Counts) -> Counts {
    Counts(
        valid: old.valid as Int64,
        invalid: old.invalid as Int64,
        unverifiable: old.unverifiable as Int64
    )
}

func rebuilt(_ old: TimeRange) -> TimeRange {
    TimeRange(
        first: old.first as String,
        last: old.last as String
    )
}

func rebuilt(_ old: AuditFinding) -> AuditFinding {
    AuditFinding(
        code: old.code as String,
        severity: old.severity as Severity,
        path: old.path as String,
        message: old.message as String,
        sources: old.sources as [Source]
    )
}

func rebuilt(_ old: OpenIntent) -> OpenIntent {
    OpenIntent(
        businessTransactionId: old.businessTransactionId as String,
        state: old.state as IntentState?,
        nextStep: old.nextStep as NextStep,
        request: old.request as String,
        action: old.action as String?,
        target: old.target as String?,
        createdAt: old.createdAt as String?,
        failureReason: old.failureReason as String?,
        verdict: old.verdict as Verdict,
        source: old.source as Source
    )
}

func rebuilt(_ old: ResolvedIntent) -> ResolvedIntent {
    ResolvedIntent(
        businessTransactionId: old.businessTransactionId as String,
        action: old.action as String?,
        target: old.target as String?,
        resolution: old.resolution as Resolution?,
        resolutionNote: old.resolutionNote as String?,
        resolvedBy: old.resolvedBy as String?,
        resolvedAt: old.resolvedAt as String?,
        source: old.source as Source
    )
}

func rebuilt(_ old: PolicyResult) -> PolicyResult {
    PolicyResult(
        name: old.name as String,
        version: old.version as String,
        contentHash: old.contentHash as String,
        status: old.status as AnchorStatus,
        approvalRecordId: old.approvalRecordId as String?
    )
}

func rebuilt(_ old: InputDigest) -> InputDigest {
    InputDigest(
        file: old.file as String,
        sha256: old.sha256 as String,
        bytes: old.bytes as Int64,
        items: old.items as Int64
    )
}

func rebuilt(_ old: OptionsUsed) -> OptionsUsed {
    OptionsUsed(
        requireHybrid: old.requireHybrid as Bool,
        hybridRequiredFrom: old.hybridRequiredFrom as String?,
        requireFullCoverage: old.requireFullCoverage as Bool,
        refuseLegacyOnly: old.refuseLegacyOnly as Bool,
        expectKind: old.expectKind as String?,
        expectValues: old.expectValues as [String: String],
        headsSha256: old.headsSha256 as String?,
        complete: old.complete as Bool,
        acceptStarts: old.acceptStarts as Bool,
        allowUnsigned: old.allowUnsigned as Bool,
        limits: old.limits as Limits
    )
}

func rebuilt(_ old: Heads) -> Heads {
    Heads(
        format: old.format as String,
        chains: old.chains as [Head]
    )
}

func rebuilt(_ old: Head) -> Head {
    Head(
        kind: old.kind as String,
        name: old.name as String,
        version: old.version as String?,
        position: old.position as Int64,
        hash: old.hash as String
    )
}

func rebuilt(_ old: ExportOptions) -> ExportOptions {
    ExportOptions(
        fingerprint: old.fingerprint as String?,
        earlierRoot: old.earlierRoot as EarlierRoot?,
        limits: old.limits as Limits
    )
}

func rebuilt(_ old: EarlierRoot) -> EarlierRoot {
    EarlierRoot(
        revision: old.revision as Int64,
        hash: old.hash as String
    )
}

func rebuilt(_ old: ExportReport) -> ExportReport {
    ExportReport(
        verified: old.verified as Bool,
        valid: old.valid as Bool,
        verdict: old.verdict as Verdict,
        applicationId: old.applicationId as String?,
        orchestrationId: old.orchestrationId as String?,
        throughRevision: old.throughRevision as Int64?,
        eventCount: old.eventCount as Int64?,
        chainRoot: old.chainRoot as String?,
        contentDigest: old.contentDigest as String?,
        keyId: old.keyId as String?,
        legacyBackfillCount: old.legacyBackfillCount as Int64?,
        findings: old.findings as [Finding],
        failure: old.failure as String?
    )
}

func rebuilt(_ old: IntentStatus) -> IntentStatus {
    IntentStatus(
        state: old.state as IntentState,
        releasedAt: old.releasedAt as String?,
        finalizedAt: old.finalizedAt as String?,
        finalizationMode: old.finalizationMode as FinalizationMode?,
        trustRecordId: old.trustRecordId as String?,
        failureReason: old.failureReason as String?,
        resolution: old.resolution as Resolution?,
        resolutionNote: old.resolutionNote as String?,
        resolvedAt: old.resolvedAt as String?,
        resolvedBy: old.resolvedBy as String?
    )
}

func rebuilt(_ old: KeyInfo) -> KeyInfo {
    KeyInfo(
        keyId: old.keyId as String?,
        algorithm: old.algorithm as String,
        fingerprint: old.fingerprint as String,
        validFrom: old.validFrom as String?,
        validUntil: old.validUntil as String?,
        compromised: old.compromised as Bool
    )
}

func rebuilt(_ old: Options) -> Options {
    Options(
        deep: old.deep as Bool,
        requireHybrid: old.requireHybrid as Bool,
        hybridRequiredFrom: old.hybridRequiredFrom as String?,
        requireFullCoverage: old.requireFullCoverage as Bool,
        expect: old.expect as Expect,
        approverKeys: old.approverKeys as [String: Keys],
        limits: old.limits as Limits,
        threads: old.threads as Int32
    )
}

func rebuilt(_ old: Expect) -> Expect {
    Expect(
        kind: old.kind as String?,
        strings: old.strings as [String: String],
        values: old.values as [String: String]
    )
}

func rebuilt(_ old: Limits) -> Limits {
    Limits(
        maxRecordBytes: old.maxRecordBytes as Int64?,
        maxExportBytes: old.maxExportBytes as Int64?,
        maxDepth: old.maxDepth as Int64?
    )
}

func rebuilt(_ old: Report) -> Report {
    Report(
        valid: old.valid as Bool,
        hashValid: old.hashValid as Bool,
        legacySignatureValid: old.legacySignatureValid as Bool?,
        hybridSignaturesValid: old.hybridSignaturesValid as Bool?,
        algorithmsChecked: old.algorithmsChecked as [String],
        errors: old.errors as [String],
        verdict: old.verdict as Verdict,
        kind: old.kind as String,
        id: old.id as String?,
        findings: old.findings as [Finding],
        unsigned: old.unsigned as [String],
        signers: old.signers as [Signer],
        postQuantum: old.postQuantum as Bool,
        subject: old.subject as Subject?,
        source: old.source as Source?,
        signedContent: old.signedContent as String?,
        signedRoot: old.signedRoot as String,
        failure: old.failure as String?
    )
}

func rebuilt(_ old: Finding) -> Finding {
    Finding(
        code: old.code as String,
        severity: old.severity as Severity,
        path: old.path as String,
        message: old.message as String
    )
}

func rebuilt(_ old: Signer) -> Signer {
    Signer(
        keyId: old.keyId as String,
        algorithm: old.algorithm as String,
        fingerprint: old.fingerprint as String
    )
}

func rebuilt(_ old: Subject) -> Subject {
    Subject(
        businessTransactionId: old.businessTransactionId as String?,
        action: old.action as String?,
        target: old.target as String?,
        outcome: old.outcome as String?,
        time: old.time as String?
    )
}

func rebuilt(_ old: Source) -> Source {
    Source(
        file: old.file as String,
        line: old.line as Int64,
        index: old.index as Int64?
    )
}

func rebuilt(_ old: EvidenceAnchor) -> EvidenceAnchor {
    EvidenceAnchor(
        policyContentHash: old.policyContentHash as String?,
        governanceAnchorStatus: old.governanceAnchorStatus as String?,
        connectorEvidenceHash: old.connectorEvidenceHash as String?,
        anchorHash: old.anchorHash as String
    )
}

func rebuilt(_ old: GovernanceAnchor) -> GovernanceAnchor {
    GovernanceAnchor(
        status: old.status as AnchorStatus,
        approvalRecordId: old.approvalRecordId as String?
    )
}

final class ReleasedTypeTests: XCTestCase {
    // A caller may switch over an enum with no default, so none can grow.
    func testEnumsKeepTheirCases() {
        XCTAssertEqual(Verdict.allCases, [.valid, .unverifiable, .invalid])
        XCTAssertEqual(Severity.allCases, [.error, .warning, .note])
        XCTAssertEqual(AnchorStatus.allCases, [.noApprovalRecord, .signatureInvalid, .contentMismatch, .verified])
        XCTAssertEqual(IntentState.allCases, [.prepared, .released, .finalized, .errored, .resolved])
        XCTAssertEqual(Resolution.allCases, [.notExecuted, .executed])
        XCTAssertEqual(FinalizationMode.allCases, [.inline, .repaired])
        XCTAssertEqual(NextStep.allCases, [.finalize, .checkThenResolve])
    }

    func testConstantsKeepTheirValues() {
        XCTAssertEqual(Code.hashMismatch, "hash_mismatch")
        XCTAssertEqual(Code.signatureInvalid, "signature_invalid")
        XCTAssertEqual(Code.signatureEncoding, "signature_encoding")
        XCTAssertEqual(Code.duplicateKey, "duplicate_key")
        XCTAssertEqual(Code.ambiguousNumber, "ambiguous_number")
        XCTAssertEqual(Code.keyCompromised, "key_compromised")
        XCTAssertEqual(Code.keyOutsideWindow, "key_outside_window")
        XCTAssertEqual(Code.keyAlgorithmMismatch, "key_algorithm_mismatch")
        XCTAssertEqual(Code.hybridRequired, "hybrid_required")
        XCTAssertEqual(Code.legacyRefused, "legacy_refused")
        XCTAssertEqual(Code.anchorMismatch, "anchor_mismatch")
        XCTAssertEqual(Code.bindingMismatch, "binding_mismatch")
        XCTAssertEqual(Code.chainBroken, "chain_broken")
        XCTAssertEqual(Code.chainGap, "chain_gap")
        XCTAssertEqual(Code.chainFork, "chain_fork")
        XCTAssertEqual(Code.chainStartMissing, "chain_start_missing")
        XCTAssertEqual(Code.headMismatch, "head_mismatch")
        XCTAssertEqual(Code.nonceReused, "nonce_reused")
        XCTAssertEqual(Code.intentMismatch, "intent_mismatch")
        XCTAssertEqual(Code.conflictingRecords, "conflicting_records")
        XCTAssertEqual(Code.policyNotApproved, "policy_not_approved")
        XCTAssertEqual(Code.policyContentMismatch, "policy_content_mismatch")
        XCTAssertEqual(Code.trustRecordMissing, "trust_record_missing")
        XCTAssertEqual(Code.scopeMismatch, "scope_mismatch")
        XCTAssertEqual(Code.projectionMismatch, "projection_mismatch")
        XCTAssertEqual(Code.expectationMismatch, "expectation_mismatch")
        XCTAssertEqual(Code.unknownKey, "unknown_key")
        XCTAssertEqual(Code.unsigned, "unsigned")
        XCTAssertEqual(Code.unsupportedAlgorithm, "unsupported_algorithm")
        XCTAssertEqual(Code.unsupportedVersion, "unsupported_version")
        XCTAssertEqual(Code.unknownFormat, "unknown_format")
        XCTAssertEqual(Code.malformedJson, "malformed_json")
        XCTAssertEqual(Code.malformedRecord, "malformed_record")
        XCTAssertEqual(Code.limitExceeded, "limit_exceeded")
        XCTAssertEqual(Code.nothingVerified, "nothing_verified")
        XCTAssertEqual(Code.scopeRequired, "scope_required")
        XCTAssertEqual(Code.statusUnsigned, "status_unsigned")
        XCTAssertEqual(Code.statusIrregular, "status_irregular")
        XCTAssertEqual(Code.noHybridForm, "no_hybrid_form")
        XCTAssertEqual(Code.hashNotReproduced, "hash_not_reproduced")
        XCTAssertEqual(Code.notChecked, "not_checked")
        XCTAssertEqual(Code.linksUnchecked, "links_unchecked")
        XCTAssertEqual(Code.intentOpen, "intent_open")
        XCTAssertEqual(Code.emptyInput, "empty_input")
        XCTAssertEqual(Code.noSavedHeads, "no_saved_heads")
        XCTAssertEqual(Code.legacyBackfill, "legacy_backfill")
        XCTAssertEqual(Code.requestUnmatched, "request_unmatched")
        XCTAssertEqual(Code.toolOutcomeMissing, "tool_outcome_missing")
        XCTAssertEqual(Code.toolIntentMissing, "tool_intent_missing")
        XCTAssertEqual(Code.outcomeUncertain, "outcome_uncertain")
        XCTAssertEqual(Code.observationPartial, "observation_partial")
        XCTAssertEqual(Code.referenceMissing, "reference_missing")
        XCTAssertEqual(Code.contextMissing, "context_missing")
        XCTAssertEqual(Code.contextUnexpected, "context_unexpected")
        XCTAssertEqual(Kind.trustRecord, "trust_record")
        XCTAssertEqual(Kind.executionIntent, "execution_intent")
        XCTAssertEqual(Kind.refusalRecord, "refusal_record")
        XCTAssertEqual(Kind.auditEvent, "audit_event")
        XCTAssertEqual(Kind.policyApproval, "policy_approval")
        XCTAssertEqual(Kind.orchestrationExport, "orchestration_export")
        XCTAssertEqual(Kind.unknown, "unknown")
        XCTAssertEqual(Algorithm.ed25519, "ed25519")
        XCTAssertEqual(Algorithm.mlDsa65, "dilithium3")
        XCTAssertEqual(ChainKind.caller, "caller")
        XCTAssertEqual(ChainKind.authorization, "authorization")
        XCTAssertEqual(ChainKind.policy, "policy")
        XCTAssertEqual(ChainKind.approvalLog, "approval_log")
    }
}
