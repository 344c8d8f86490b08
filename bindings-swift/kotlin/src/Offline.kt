package counterfoil

import java.nio.ByteBuffer

/** A function for one kind of artifact. It takes bytes or text, and loaded keys or a map of key id to PEM. */
class OfflineCheck internal constructor(private val ffi: (ByteBuffer, FfiKeys, Options) -> Report) {
    operator fun invoke(artifact: ByteArray, publicKeys: Keys, options: Options = Options()): Report =
        artifact.lend { ffi(it, publicKeys.ffi, options) }

    operator fun invoke(artifact: ByteArray, publicKeys: Map<String, String>, options: Options = Options()): Report =
        publicKeys.load { this(artifact, it, options) }

    operator fun invoke(artifact: String, publicKeys: Keys, options: Options = Options()): Report =
        this(artifact.utf8(), publicKeys, options)

    operator fun invoke(artifact: String, publicKeys: Map<String, String>, options: Options = Options()): Report =
        this(artifact.utf8(), publicKeys, options)
}

/** Verifies one bare Execution Trust Record of any generation. */
val verifyExecutionTrustRecordOffline: OfflineCheck = OfflineCheck(::ffiVerifyTrustRecord)

/** Verifies one bare Execution Intent. It shows what was about to be released, not that the action ran. */
val verifyExecutionIntentOffline: OfflineCheck = OfflineCheck(::ffiVerifyIntent)

/** Verifies one bare Refusal Record. */
val verifyRefusalRecordOffline: OfflineCheck = OfflineCheck(::ffiVerifyRefusal)

/** Verifies one `{event, signature}`. Its links are not checked. */
val verifyAuditEventOffline: OfflineCheck = OfflineCheck(::ffiVerifyEvent)

/** Verifies one bare policy change approval record. Its link to the one before is not checked. */
val verifyPolicyApprovalOffline: OfflineCheck = OfflineCheck(::ffiVerifyApproval)

/** Audits chains of audit events. Anything else among them is `expectation_mismatch`. */
fun verifyAuditChainOffline(
    events: List<ByteArray>,
    publicKeys: Keys,
    options: AuditOptions = AuditOptions(),
): AuditReport = events.lend { ffiVerifyAuditChain(it, publicKeys.ffi, options) }

fun verifyAuditChainOffline(
    events: List<ByteArray>,
    publicKeys: Map<String, String>,
    options: AuditOptions = AuditOptions(),
): AuditReport = publicKeys.load { verifyAuditChainOffline(events, it, options) }

@JvmName("verifyAuditChainTextsOffline")
fun verifyAuditChainOffline(
    events: List<String>,
    publicKeys: Keys,
    options: AuditOptions = AuditOptions(),
): AuditReport = verifyAuditChainOffline(events.utf8(), publicKeys, options)

@JvmName("verifyAuditChainTextsOffline")
fun verifyAuditChainOffline(
    events: List<String>,
    publicKeys: Map<String, String>,
    options: AuditOptions = AuditOptions(),
): AuditReport = verifyAuditChainOffline(events.utf8(), publicKeys, options)

/** Verifies one export, which must be of this application and orchestration. */
fun verifyExportOffline(
    export: ByteArray,
    publicKey: Keys,
    applicationId: String,
    orchestrationId: String,
    options: ExportOptions = ExportOptions(),
): ExportReport = export.lend { ffiVerifyExport(it, publicKey.ffi, applicationId, orchestrationId, options) }

fun verifyExportOffline(
    export: ByteArray,
    publicKey: Map<String, String>,
    applicationId: String,
    orchestrationId: String,
    options: ExportOptions = ExportOptions(),
): ExportReport = publicKey.load { verifyExportOffline(export, it, applicationId, orchestrationId, options) }

fun verifyExportOffline(
    export: String,
    publicKey: Keys,
    applicationId: String,
    orchestrationId: String,
    options: ExportOptions = ExportOptions(),
): ExportReport = verifyExportOffline(export.utf8(), publicKey, applicationId, orchestrationId, options)

fun verifyExportOffline(
    export: String,
    publicKey: Map<String, String>,
    applicationId: String,
    orchestrationId: String,
    options: ExportOptions = ExportOptions(),
): ExportReport = verifyExportOffline(export.utf8(), publicKey, applicationId, orchestrationId, options)

fun verifyExportOffline(
    export: ByteArray,
    publicKey: String,
    applicationId: String,
    orchestrationId: String,
    options: ExportOptions = ExportOptions(),
): ExportReport = Keys.parse(publicKey).use { verifyExportOffline(export, it, applicationId, orchestrationId, options) }

fun verifyExportOffline(
    export: String,
    publicKey: String,
    applicationId: String,
    orchestrationId: String,
    options: ExportOptions = ExportOptions(),
): ExportReport = verifyExportOffline(export.utf8(), publicKey, applicationId, orchestrationId, options)
