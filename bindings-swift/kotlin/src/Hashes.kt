package counterfoil

/** The text that Parmana's signer would sign for this JSON. It is not RFC 8785. */
fun canonicalize(json: ByteArray, limits: Limits = Limits()): String = json.lend { ffiCanonicalize(it, limits) }

fun canonicalize(json: String, limits: Limits = Limits()): String = canonicalize(json.utf8(), limits)

/** `sha256:` and the SHA-256 of the key's SPKI DER. */
fun keyFingerprint(pem: ByteArray): String = pem.lend(::ffiKeyFingerprint)

fun keyFingerprint(pem: String): String = keyFingerprint(pem.utf8())

/** The hash by which approvals and Trust Records name a policy's content. */
fun policyContentHash(policy: ByteArray): String = policy.lend(::ffiPolicyContentHash)

fun policyContentHash(policy: String): String = policyContentHash(policy.utf8())

/** The Evidence Anchor that a Trust Record's content gives, if any. It verifies nothing. */
fun evidenceAnchor(record: ByteArray): EvidenceAnchor? = record.lend(::ffiEvidenceAnchor)

fun evidenceAnchor(record: String): EvidenceAnchor? = evidenceAnchor(record.utf8())

/** How a policy stands against the newest approval of its id and version. */
fun resolveGovernanceAnchor(policy: ByteArray, approvals: List<ByteArray>, publicKeys: Keys): GovernanceAnchor =
    approvals.lend { items -> policy.lend { ffiResolveGovernanceAnchor(it, items, publicKeys.ffi) } }

fun resolveGovernanceAnchor(
    policy: ByteArray,
    approvals: List<ByteArray>,
    publicKeys: Map<String, String>,
): GovernanceAnchor = publicKeys.load { resolveGovernanceAnchor(policy, approvals, it) }

fun resolveGovernanceAnchor(policy: String, approvals: List<String>, publicKeys: Keys): GovernanceAnchor =
    resolveGovernanceAnchor(policy.utf8(), approvals.utf8(), publicKeys)

fun resolveGovernanceAnchor(
    policy: String,
    approvals: List<String>,
    publicKeys: Map<String, String>,
): GovernanceAnchor = resolveGovernanceAnchor(policy.utf8(), approvals.utf8(), publicKeys)
