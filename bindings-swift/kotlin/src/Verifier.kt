package counterfoil

/**
 * Keys and options loaded once, for evidence of any kind: bare, in one of the API's wrappers or as a table row.
 * Threads may share one. Closing is optional.
 */
class Verifier private constructor(private val ffi: FfiVerifier) : AutoCloseable by ffi {
    constructor(keys: Keys, options: Options = Options()) : this(FfiVerifier(keys.ffi, options))

    constructor(keys: Map<String, String>, options: Options = Options()) :
        this(keys.load { FfiVerifier(it.ffi, options) })

    /** Verifies one item. */
    fun verify(evidence: ByteArray): Report = evidence.lend(ffi::verify)

    fun verify(evidence: String): Report = verify(evidence.utf8())

    /** Gives one report for each item, in order. */
    fun verifyMany(items: List<ByteArray>): List<Report> = items.lend(ffi::verifyMany)

    @JvmName("verifyManyTexts")
    fun verifyMany(items: List<String>): List<Report> = verifyMany(items.utf8())

    /** Verifies every item in a whole file. A file without items gives one report, `nothing_verified`. */
    fun verifyAll(file: ByteArray): List<Report> = file.lend(ffi::verifyAll)

    fun verifyAll(file: String): List<Report> = verifyAll(file.utf8())

    /** Verifies each item deeply, then checks what holds between them. An item is one artifact or a whole file. */
    fun audit(items: List<ByteArray>, options: AuditOptions = AuditOptions()): AuditReport =
        items.lend { ffiAudit(ffi, it, options) }

    @JvmName("auditTexts")
    fun audit(items: List<String>, options: AuditOptions = AuditOptions()): AuditReport = audit(items.utf8(), options)

    /** Audits the items, and tells the story of the one transaction that has this id or target, or of the only one. */
    fun show(items: List<ByteArray>, id: String? = null, options: AuditOptions = AuditOptions()): TransactionStory =
        items.lend { ffiShow(ffi, it, id, options) }

    @JvmName("showTexts")
    fun show(items: List<String>, id: String? = null, options: AuditOptions = AuditOptions()): TransactionStory =
        show(items.utf8(), id, options)

    // The same calls with options of their own, which are laid over the verifier's member by member.

    fun verify(evidence: ByteArray, options: CallOptions): Report = forCall(options).use { it.verify(evidence) }

    fun verify(evidence: String, options: CallOptions): Report = verify(evidence.utf8(), options)

    fun verifyMany(items: List<ByteArray>, options: CallOptions): List<Report> =
        forCall(options).use { it.verifyMany(items) }

    @JvmName("verifyManyTexts")
    fun verifyMany(items: List<String>, options: CallOptions): List<Report> = verifyMany(items.utf8(), options)

    fun verifyAll(file: ByteArray, options: CallOptions): List<Report> = forCall(options).use { it.verifyAll(file) }

    fun verifyAll(file: String, options: CallOptions): List<Report> = verifyAll(file.utf8(), options)

    fun audit(items: List<ByteArray>, options: AuditOptions = AuditOptions(), verifying: CallOptions): AuditReport =
        forCall(verifying).use { it.audit(items, options) }

    @JvmName("auditTexts")
    fun audit(items: List<String>, options: AuditOptions = AuditOptions(), verifying: CallOptions): AuditReport =
        audit(items.utf8(), options, verifying)

    fun show(
        items: List<ByteArray>,
        id: String? = null,
        options: AuditOptions = AuditOptions(),
        verifying: CallOptions,
    ): TransactionStory = forCall(verifying).use { it.show(items, id, options) }

    @JvmName("showTexts")
    fun show(
        items: List<String>,
        id: String? = null,
        options: AuditOptions = AuditOptions(),
        verifying: CallOptions,
    ): TransactionStory = show(items.utf8(), id, options, verifying)

    private fun forCall(options: CallOptions) = Verifier(ffi.forCall(options))
}
