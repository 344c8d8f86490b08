// The records, enums and constants of release 39659cf. This file is only ever added to.
package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Test

// Each function compiles only while a record keeps these members, and a constructor that takes just these.
// Kotlin allows an argument without a name only after named ones that stand in their own positions, so a list of
// names that ends in a bare argument pins the order as well.

fun rebuilt(old: AuditOptions) = AuditOptions(
    heads = typed<Heads?>(old.heads),
    complete = typed<Boolean>(old.complete),
    acceptStarts = typed<Boolean>(old.acceptStarts),
    allowUnsigned = typed<Boolean>(old.allowUnsigned),
    policies = typed<List<Policy>>(old.policies),
    typed<Limits>(old.limits),
).copy(limits = old.limits)

fun rebuilt(old: Policy) = Policy(
    name = typed<String>(old.name),
    version = typed<String>(old.version),
    typed<ByteArray>(old.json),
).copy(json = old.json)

fun rebuilt(old: AuditReport) = AuditReport(
    format = typed<String>(old.format),
    toolVersion = typed<String>(old.toolVersion),
    valid = typed<Boolean>(old.valid),
    verdict = typed<Verdict>(old.verdict),
    counts = typed<Counts>(old.counts),
    countsByKind = typed<Map<String, Counts>>(old.countsByKind),
    copies = typed<Long>(old.copies),
    chainsChecked = typed<Long>(old.chainsChecked),
    chainsCarriedForward = typed<Long>(old.chainsCarriedForward),
    signedTimes = typed<TimeRange?>(old.signedTimes),
    findings = typed<List<AuditFinding>>(old.findings),
    openIntents = typed<List<OpenIntent>>(old.openIntents),
    resolvedIntents = typed<List<ResolvedIntent>>(old.resolvedIntents),
    policies = typed<List<PolicyResult>>(old.policies),
    heads = typed<Heads?>(old.heads),
    inputs = typed<List<InputDigest>>(old.inputs),
    skipped = typed<List<String>>(old.skipped),
    keys = typed<List<KeyInfo>>(old.keys),
    approverKeys = typed<Map<String, List<KeyInfo>>>(old.approverKeys),
    signers = typed<List<Signer>>(old.signers),
    options = typed<OptionsUsed>(old.options),
    typed<String?>(old.failure),
).copy(failure = old.failure)

fun rebuilt(old: Counts) = Counts(
    valid = typed<Long>(old.valid),
    invalid = typed<Long>(old.invalid),
    typed<Long>(old.unverifiable),
).copy(unverifiable = old.unverifiable)

fun rebuilt(old: TimeRange) = TimeRange(
    first = typed<String>(old.first),
    typed<String>(old.last),
).copy(last = old.last)

fun rebuilt(old: AuditFinding) = AuditFinding(
    code = typed<String>(old.code),
    severity = typed<Severity>(old.severity),
    path = typed<String>(old.path),
    message = typed<String>(old.message),
    typed<List<Source>>(old.sources),
).copy(sources = old.sources)

fun rebuilt(old: OpenIntent) = OpenIntent(
    businessTransactionId = typed<String>(old.businessTransactionId),
    state = typed<IntentState?>(old.state),
    nextStep = typed<NextStep>(old.nextStep),
    request = typed<String>(old.request),
    action = typed<String?>(old.action),
    target = typed<String?>(old.target),
    createdAt = typed<String?>(old.createdAt),
    failureReason = typed<String?>(old.failureReason),
    verdict = typed<Verdict>(old.verdict),
    typed<Source>(old.source),
).copy(source = old.source)

fun rebuilt(old: ResolvedIntent) = ResolvedIntent(
    businessTransactionId = typed<String>(old.businessTransactionId),
    action = typed<String?>(old.action),
    target = typed<String?>(old.target),
    resolution = typed<Resolution?>(old.resolution),
    resolutionNote = typed<String?>(old.resolutionNote),
    resolvedBy = typed<String?>(old.resolvedBy),
    resolvedAt = typed<String?>(old.resolvedAt),
    typed<Source>(old.source),
).copy(source = old.source)

fun rebuilt(old: PolicyResult) = PolicyResult(
    name = typed<String>(old.name),
    version = typed<String>(old.version),
    contentHash = typed<String>(old.contentHash),
    status = typed<AnchorStatus>(old.status),
    typed<String?>(old.approvalRecordId),
).copy(approvalRecordId = old.approvalRecordId)

fun rebuilt(old: InputDigest) = InputDigest(
    file = typed<String>(old.file),
    sha256 = typed<String>(old.sha256),
    bytes = typed<Long>(old.bytes),
    typed<Long>(old.items),
).copy(items = old.items)

fun rebuilt(old: OptionsUsed) = OptionsUsed(
    requireHybrid = typed<Boolean>(old.requireHybrid),
    hybridRequiredFrom = typed<String?>(old.hybridRequiredFrom),
    requireFullCoverage = typed<Boolean>(old.requireFullCoverage),
    refuseLegacyOnly = typed<Boolean>(old.refuseLegacyOnly),
    expectKind = typed<String?>(old.expectKind),
    expectValues = typed<Map<String, String>>(old.expectValues),
    headsSha256 = typed<String?>(old.headsSha256),
    complete = typed<Boolean>(old.complete),
    acceptStarts = typed<Boolean>(old.acceptStarts),
    allowUnsigned = typed<Boolean>(old.allowUnsigned),
    typed<Limits>(old.limits),
).copy(limits = old.limits)

fun rebuilt(old: Heads) = Heads(
    format = typed<String>(old.format),
    typed<List<Head>>(old.chains),
).copy(chains = old.chains)

fun rebuilt(old: Head) = Head(
    kind = typed<String>(old.kind),
    name = typed<String>(old.name),
    version = typed<String?>(old.version),
    position = typed<Long>(old.position),
    typed<String>(old.hash),
).copy(hash = old.hash)

fun rebuilt(old: ExportOptions) = ExportOptions(
    fingerprint = typed<String?>(old.fingerprint),
    earlierRoot = typed<EarlierRoot?>(old.earlierRoot),
    typed<Limits>(old.limits),
).copy(limits = old.limits)

fun rebuilt(old: EarlierRoot) = EarlierRoot(
    revision = typed<Long>(old.revision),
    typed<String>(old.hash),
).copy(hash = old.hash)

fun rebuilt(old: ExportReport) = ExportReport(
    verified = typed<Boolean>(old.verified),
    valid = typed<Boolean>(old.valid),
    verdict = typed<Verdict>(old.verdict),
    applicationId = typed<String?>(old.applicationId),
    orchestrationId = typed<String?>(old.orchestrationId),
    throughRevision = typed<Long?>(old.throughRevision),
    eventCount = typed<Long?>(old.eventCount),
    chainRoot = typed<String?>(old.chainRoot),
    contentDigest = typed<String?>(old.contentDigest),
    keyId = typed<String?>(old.keyId),
    legacyBackfillCount = typed<Long?>(old.legacyBackfillCount),
    findings = typed<List<Finding>>(old.findings),
    typed<String?>(old.failure),
).copy(failure = old.failure)

fun rebuilt(old: IntentStatus) = IntentStatus(
    state = typed<IntentState>(old.state),
    releasedAt = typed<String?>(old.releasedAt),
    finalizedAt = typed<String?>(old.finalizedAt),
    finalizationMode = typed<FinalizationMode?>(old.finalizationMode),
    trustRecordId = typed<String?>(old.trustRecordId),
    failureReason = typed<String?>(old.failureReason),
    resolution = typed<Resolution?>(old.resolution),
    resolutionNote = typed<String?>(old.resolutionNote),
    resolvedAt = typed<String?>(old.resolvedAt),
    typed<String?>(old.resolvedBy),
).copy(resolvedBy = old.resolvedBy)

fun rebuilt(old: KeyInfo) = KeyInfo(
    keyId = typed<String?>(old.keyId),
    algorithm = typed<String>(old.algorithm),
    fingerprint = typed<String>(old.fingerprint),
    validFrom = typed<String?>(old.validFrom),
    validUntil = typed<String?>(old.validUntil),
    typed<Boolean>(old.compromised),
).copy(compromised = old.compromised)

fun rebuilt(old: Options) = Options(
    deep = typed<Boolean>(old.deep),
    requireHybrid = typed<Boolean>(old.requireHybrid),
    hybridRequiredFrom = typed<String?>(old.hybridRequiredFrom),
    requireFullCoverage = typed<Boolean>(old.requireFullCoverage),
    expect = typed<Expect>(old.expect),
    approverKeys = typed<Map<String, Keys>>(old.approverKeys),
    limits = typed<Limits>(old.limits),
    typed<Int>(old.threads),
).copy(threads = old.threads)

fun rebuilt(old: Expect) = Expect(
    kind = typed<String?>(old.kind),
    strings = typed<Map<String, String>>(old.strings),
    typed<Map<String, String>>(old.values),
).copy(values = old.values)

fun rebuilt(old: Limits) = Limits(
    maxRecordBytes = typed<Long?>(old.maxRecordBytes),
    maxExportBytes = typed<Long?>(old.maxExportBytes),
    typed<Long?>(old.maxDepth),
).copy(maxDepth = old.maxDepth)

fun rebuilt(old: Report) = Report(
    valid = typed<Boolean>(old.valid),
    hashValid = typed<Boolean>(old.hashValid),
    legacySignatureValid = typed<Boolean?>(old.legacySignatureValid),
    hybridSignaturesValid = typed<Boolean?>(old.hybridSignaturesValid),
    algorithmsChecked = typed<List<String>>(old.algorithmsChecked),
    errors = typed<List<String>>(old.errors),
    verdict = typed<Verdict>(old.verdict),
    kind = typed<String>(old.kind),
    id = typed<String?>(old.id),
    findings = typed<List<Finding>>(old.findings),
    unsigned = typed<List<String>>(old.unsigned),
    signers = typed<List<Signer>>(old.signers),
    postQuantum = typed<Boolean>(old.postQuantum),
    subject = typed<Subject?>(old.subject),
    source = typed<Source?>(old.source),
    signedContent = typed<String?>(old.signedContent),
    signedRoot = typed<String>(old.signedRoot),
    typed<String?>(old.failure),
).copy(failure = old.failure)

fun rebuilt(old: Finding) = Finding(
    code = typed<String>(old.code),
    severity = typed<Severity>(old.severity),
    path = typed<String>(old.path),
    typed<String>(old.message),
).copy(message = old.message)

fun rebuilt(old: Signer) = Signer(
    keyId = typed<String>(old.keyId),
    algorithm = typed<String>(old.algorithm),
    typed<String>(old.fingerprint),
).copy(fingerprint = old.fingerprint)

fun rebuilt(old: Subject) = Subject(
    businessTransactionId = typed<String?>(old.businessTransactionId),
    action = typed<String?>(old.action),
    target = typed<String?>(old.target),
    outcome = typed<String?>(old.outcome),
    typed<String?>(old.time),
).copy(time = old.time)

fun rebuilt(old: Source) = Source(
    file = typed<String>(old.file),
    line = typed<Long>(old.line),
    typed<Long?>(old.index),
).copy(index = old.index)

fun rebuilt(old: EvidenceAnchor) = EvidenceAnchor(
    policyContentHash = typed<String?>(old.policyContentHash),
    governanceAnchorStatus = typed<String?>(old.governanceAnchorStatus),
    connectorEvidenceHash = typed<String?>(old.connectorEvidenceHash),
    typed<String>(old.anchorHash),
).copy(anchorHash = old.anchorHash)

fun rebuilt(old: GovernanceAnchor) = GovernanceAnchor(
    status = typed<AnchorStatus>(old.status),
    typed<String?>(old.approvalRecordId),
).copy(approvalRecordId = old.approvalRecordId)

private fun <T> typed(value: T): T = value

class ReleasedTypeTest {
    // A caller may use `when` on an enum with no `else`, so none can grow.
    @Test fun enumsKeepTheirEntries() {
        assertEquals("VALID UNVERIFIABLE INVALID", namesOf(Verdict.entries))
        assertEquals("ERROR WARNING NOTE", namesOf(Severity.entries))
        assertEquals("NO_APPROVAL_RECORD SIGNATURE_INVALID CONTENT_MISMATCH VERIFIED", namesOf(AnchorStatus.entries))
        assertEquals("PREPARED RELEASED FINALIZED ERRORED RESOLVED", namesOf(IntentState.entries))
        assertEquals("NOT_EXECUTED EXECUTED", namesOf(Resolution.entries))
        assertEquals("INLINE REPAIRED", namesOf(FinalizationMode.entries))
        assertEquals("FINALIZE CHECK_THEN_RESOLVE", namesOf(NextStep.entries))
    }

    @Test fun constantsKeepTheirValues() {
        assertEquals("hash_mismatch", Code.HASH_MISMATCH)
        assertEquals("signature_invalid", Code.SIGNATURE_INVALID)
        assertEquals("signature_encoding", Code.SIGNATURE_ENCODING)
        assertEquals("duplicate_key", Code.DUPLICATE_KEY)
        assertEquals("ambiguous_number", Code.AMBIGUOUS_NUMBER)
        assertEquals("key_compromised", Code.KEY_COMPROMISED)
        assertEquals("key_outside_window", Code.KEY_OUTSIDE_WINDOW)
        assertEquals("key_algorithm_mismatch", Code.KEY_ALGORITHM_MISMATCH)
        assertEquals("hybrid_required", Code.HYBRID_REQUIRED)
        assertEquals("legacy_refused", Code.LEGACY_REFUSED)
        assertEquals("anchor_mismatch", Code.ANCHOR_MISMATCH)
        assertEquals("binding_mismatch", Code.BINDING_MISMATCH)
        assertEquals("chain_broken", Code.CHAIN_BROKEN)
        assertEquals("chain_gap", Code.CHAIN_GAP)
        assertEquals("chain_fork", Code.CHAIN_FORK)
        assertEquals("chain_start_missing", Code.CHAIN_START_MISSING)
        assertEquals("head_mismatch", Code.HEAD_MISMATCH)
        assertEquals("nonce_reused", Code.NONCE_REUSED)
        assertEquals("intent_mismatch", Code.INTENT_MISMATCH)
        assertEquals("conflicting_records", Code.CONFLICTING_RECORDS)
        assertEquals("policy_not_approved", Code.POLICY_NOT_APPROVED)
        assertEquals("policy_content_mismatch", Code.POLICY_CONTENT_MISMATCH)
        assertEquals("trust_record_missing", Code.TRUST_RECORD_MISSING)
        assertEquals("scope_mismatch", Code.SCOPE_MISMATCH)
        assertEquals("projection_mismatch", Code.PROJECTION_MISMATCH)
        assertEquals("expectation_mismatch", Code.EXPECTATION_MISMATCH)
        assertEquals("unknown_key", Code.UNKNOWN_KEY)
        assertEquals("unsigned", Code.UNSIGNED)
        assertEquals("unsupported_algorithm", Code.UNSUPPORTED_ALGORITHM)
        assertEquals("unsupported_version", Code.UNSUPPORTED_VERSION)
        assertEquals("unknown_format", Code.UNKNOWN_FORMAT)
        assertEquals("malformed_json", Code.MALFORMED_JSON)
        assertEquals("malformed_record", Code.MALFORMED_RECORD)
        assertEquals("limit_exceeded", Code.LIMIT_EXCEEDED)
        assertEquals("nothing_verified", Code.NOTHING_VERIFIED)
        assertEquals("scope_required", Code.SCOPE_REQUIRED)
        assertEquals("status_unsigned", Code.STATUS_UNSIGNED)
        assertEquals("status_irregular", Code.STATUS_IRREGULAR)
        assertEquals("no_hybrid_form", Code.NO_HYBRID_FORM)
        assertEquals("hash_not_reproduced", Code.HASH_NOT_REPRODUCED)
        assertEquals("not_checked", Code.NOT_CHECKED)
        assertEquals("links_unchecked", Code.LINKS_UNCHECKED)
        assertEquals("intent_open", Code.INTENT_OPEN)
        assertEquals("empty_input", Code.EMPTY_INPUT)
        assertEquals("no_saved_heads", Code.NO_SAVED_HEADS)
        assertEquals("legacy_backfill", Code.LEGACY_BACKFILL)
        assertEquals("request_unmatched", Code.REQUEST_UNMATCHED)
        assertEquals("tool_outcome_missing", Code.TOOL_OUTCOME_MISSING)
        assertEquals("tool_intent_missing", Code.TOOL_INTENT_MISSING)
        assertEquals("outcome_uncertain", Code.OUTCOME_UNCERTAIN)
        assertEquals("observation_partial", Code.OBSERVATION_PARTIAL)
        assertEquals("reference_missing", Code.REFERENCE_MISSING)
        assertEquals("context_missing", Code.CONTEXT_MISSING)
        assertEquals("context_unexpected", Code.CONTEXT_UNEXPECTED)
        assertEquals("trust_record", Kind.TRUST_RECORD)
        assertEquals("execution_intent", Kind.EXECUTION_INTENT)
        assertEquals("refusal_record", Kind.REFUSAL_RECORD)
        assertEquals("audit_event", Kind.AUDIT_EVENT)
        assertEquals("policy_approval", Kind.POLICY_APPROVAL)
        assertEquals("orchestration_export", Kind.ORCHESTRATION_EXPORT)
        assertEquals("unknown", Kind.UNKNOWN)
        assertEquals("ed25519", Algorithm.ED25519)
        assertEquals("dilithium3", Algorithm.ML_DSA65)
        assertEquals("caller", ChainKind.CALLER)
        assertEquals("authorization", ChainKind.AUTHORIZATION)
        assertEquals("policy", ChainKind.POLICY)
        assertEquals("approval_log", ChainKind.APPROVAL_LOG)
    }

    private fun namesOf(entries: List<Enum<*>>) = entries.joinToString(" ") { it.name }
}
