package counterfoil

// Members of generated types that uniffi cannot declare.

/** Reads what `toJson` wrote. */
fun Heads.Companion.parse(json: ByteArray): Heads = json.lend(::ffiParseHeads)

fun Heads.Companion.parse(json: String): Heads = parse(json.utf8())

/** Reads the `status` of an API answer. */
fun IntentStatus.Companion.parse(json: ByteArray): IntentStatus = json.lend(::ffiParseIntentStatus)

fun IntentStatus.Companion.parse(json: String): IntentStatus = parse(json.utf8())

/** Whether the intent is neither finalized nor resolved. */
val IntentState.isOpen: Boolean get() = ffiIsOpen(this)

/** Whether the gateway allows this change of state. */
fun IntentState.canBecome(next: IntentState): Boolean = ffiCanBecome(this, next)

/** The step in words, for an operator. */
val NextStep.advice: String get() = ffiAdvice(this)

/** A stable name for the kind of mistake, the same in every language. */
val CounterfoilException.code: String
    get() = when (this) {
        is CounterfoilException.InvalidKey -> "invalid_key"
        is CounterfoilException.InvalidOption -> "invalid_option"
        is CounterfoilException.InvalidJson -> "invalid_json"
        is CounterfoilException.InvalidTransition -> "invalid_transition"
        is CounterfoilException.Unreadable -> "unreadable"
        is CounterfoilException.NotValid -> "not_valid"
    }
