package counterfoil

import com.sun.jna.Memory
import java.nio.ByteBuffer
import java.nio.ByteOrder

/** Native memory, freed as soon as the call returns. A direct buffer would wait for the garbage collector. */
private inline fun <T> withBuffer(size: Long, call: (ByteBuffer) -> T): T =
    Memory(size.coerceAtLeast(1)).use { call(it.getByteBuffer(0, size)) }

internal fun <T> ByteArray.lend(call: (ByteBuffer) -> T): T = withBuffer(size.toLong()) {
    it.duplicate().put(this)
    call(it)
}

/** Not `toByteArray`, which writes `?` for a lone surrogate and so could turn altered text into the signed text. */
internal fun String.utf8(): ByteArray = withBuffer(length * 2L) {
    it.order(ByteOrder.BIG_ENDIAN).asCharBuffer().put(this)
    ffiUtf8FromUtf16(it)
}

internal fun List<String>.utf8(): List<ByteArray> = map { it.utf8() }

internal fun <T> List<ByteArray>.lend(call: (FfiItems) -> T): T = FfiItems().use { items ->
    forEach { it.lend(items::push) }
    call(items)
}

internal fun <T> Map<String, String>.load(call: (Keys) -> T): T = Keys.fromPems(this).use(call)
