/// Verifies one bare Execution Trust Record of any generation.
public func verifyExecutionTrustRecordOffline(
    _ trustRecord: some DataOrText, publicKeys: some PublicKeys, options: Options = Options()
) throws -> Report {
    try ffiVerifyTrustRecord(artifact: trustRecord.checked(), keys: publicKeys.loadedKeys().ffi, options: options)
}

/// Verifies one bare Execution Intent. It shows what was about to be released, not that the action ran.
public func verifyExecutionIntentOffline(
    _ intent: some DataOrText, publicKeys: some PublicKeys, options: Options = Options()
) throws -> Report {
    try ffiVerifyIntent(artifact: intent.checked(), keys: publicKeys.loadedKeys().ffi, options: options)
}

/// Verifies one bare Refusal Record.
public func verifyRefusalRecordOffline(
    _ refusalRecord: some DataOrText, publicKeys: some PublicKeys, options: Options = Options()
) throws -> Report {
    try ffiVerifyRefusal(artifact: refusalRecord.checked(), keys: publicKeys.loadedKeys().ffi, options: options)
}

/// Verifies one `{event, signature}`. Its links are not checked.
public func verifyAuditEventOffline(
    _ event: some DataOrText, publicKeys: some PublicKeys, options: Options = Options()
) throws -> Report {
    try ffiVerifyEvent(artifact: event.checked(), keys: publicKeys.loadedKeys().ffi, options: options)
}

/// Verifies one bare policy change approval record. Its link to the one before is not checked.
public func verifyPolicyApprovalOffline(
    _ approval: some DataOrText, publicKeys: some PublicKeys, options: Options = Options()
) throws -> Report {
    try ffiVerifyApproval(artifact: approval.checked(), keys: publicKeys.loadedKeys().ffi, options: options)
}

/// Audits chains of audit events. Anything else among them is `expectation_mismatch`.
public func verifyAuditChainOffline(
    _ events: [some DataOrText], publicKeys: some PublicKeys, options: AuditOptions = AuditOptions()
) throws -> AuditReport {
    try ffiVerifyAuditChain(events: .of(events), keys: publicKeys.loadedKeys().ffi, options: options)
}

/// Verifies one export, which must be of this application and orchestration.
public func verifyExportOffline(
    _ export: some DataOrText, publicKey: some PublicKeys, applicationId: String, orchestrationId: String,
    options: ExportOptions = ExportOptions()
) throws -> ExportReport {
    try ffiVerifyExport(
        export: export.checked(), keys: publicKey.loadedKeys().ffi, applicationId: applicationId,
        orchestrationId: orchestrationId, options: options)
}

/// The same, with the key as a PEM.
public func verifyExportOffline(
    _ export: some DataOrText, publicKey: some DataOrText, applicationId: String, orchestrationId: String,
    options: ExportOptions = ExportOptions()
) throws -> ExportReport {
    try verifyExportOffline(
        export, publicKey: Keys.parse(publicKey), applicationId: applicationId, orchestrationId: orchestrationId,
        options: options)
}

/// The text that Parmana's signer would sign for this JSON. It is not RFC 8785.
public func canonicalize(_ json: some DataOrText, limits: Limits = Limits()) throws -> String {
    try ffiCanonicalize(json: json.checked(), limits: limits)
}

/// `sha256:` and the SHA-256 of the key's SPKI DER.
public func keyFingerprint(_ pem: some DataOrText) throws -> String {
    try ffiKeyFingerprint(pem: pem.checked())
}

/// The hash by which approvals and Trust Records name a policy's content.
public func policyContentHash(_ policy: some DataOrText) throws -> String {
    try ffiPolicyContentHash(policy: policy.checked())
}

/// The Evidence Anchor that a Trust Record's content gives, if any. It verifies nothing.
public func evidenceAnchor(_ record: some DataOrText) throws -> EvidenceAnchor? {
    try ffiEvidenceAnchor(record: record.checked())
}

/// How a policy stands against the newest approval of its id and version.
public func resolveGovernanceAnchor(
    _ policy: some DataOrText, approvals: [some DataOrText], publicKeys: some PublicKeys
) throws -> GovernanceAnchor {
    try ffiResolveGovernanceAnchor(
        policy: policy.checked(), approvals: .of(approvals), keys: publicKeys.loadedKeys().ffi)
}
