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
}
