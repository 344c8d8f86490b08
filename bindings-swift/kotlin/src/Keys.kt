package counterfoil

/**
 * Public keys by id, with the rules of any trust files. They only ever come from the caller, never from the evidence.
 * Closing is optional: it frees the native memory sooner than the garbage collector would.
 */
class Keys internal constructor(internal val ffi: FfiKeys) : AutoCloseable by ffi {
    /** Both sets as one. Where the rules of two trust files differ, the stricter wins. */
    fun mergedWith(other: Keys): Keys = Keys(ffi.merge(other.ffi))

    /** Throws unless every key has one of these fingerprints. */
    fun requireFingerprints(fingerprints: List<String>): Unit = ffi.requireFingerprints(fingerprints)

    /** Every key, in order of id. */
    fun list(): List<KeyInfo> = ffi.list()

    companion object {
        /** Reads a PEM, which then answers to any id; a map of id to PEM; a key answer or list; or a trust file. */
        fun parse(text: ByteArray): Keys = Keys(text.lend(FfiKeys::parse))

        fun parse(text: String): Keys = parse(text.utf8())

        /** Reads one PEM for each key id. */
        fun fromPems(pems: Map<String, String>): Keys = Keys(FfiKeys.fromPems(pems))

        /** Reads a trust file, and refuses every other form, so that its rules cannot go missing unnoticed. */
        fun fromTrustFile(text: ByteArray): Keys = Keys(text.lend(FfiKeys::fromTrustFile))

        fun fromTrustFile(text: String): Keys = fromTrustFile(text.utf8())
    }
}
