package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Test
import java.util.concurrent.FutureTask

/** Each default limit, just inside and just outside. scripts/test caps the heap, and the whole process too. */
class LimitTest {
    private val keys = Keys.parse(caseFile("keys/keys.json"))
    private val insideThenOutside = listOf(emptyList(), listOf(Code.LIMIT_EXCEEDED))
    private val mebibyte = 1 shl 20

    /** The same JSON, with spaces before its last brace. */
    private fun padded(json: ByteArray, size: Int) = json.copyOf(size).apply {
        val end = json.lastIndexOf('}'.code.toByte())
        fill(' '.code.toByte(), end)
        this[size - 1] = json[end]
    }

    @Test
    fun recordSize() {
        val records = (0..1).map { padded(caseFile("records/generation-a.json"), 16 * mebibyte + it) }
        val verifier = Verifier(keys)
        val ways = listOf(
            records.map(verifier::verify),
            records.map { verifier.verify(it.decodeToString()) },
            verifier.verifyMany(records),
            records.flatMap { verifier.verifyAll(it) },
        )
        ways.forEach { reports -> assertEquals(insideThenOutside, reports.map { errorCodes(it.findings) }) }
        Verifier(keys, Options(limits = Limits(maxRecordBytes = 16L * mebibyte + 1))).verify(records[1]).requireValid()
    }

    @Test
    fun exportSize() {
        val case = sharedCases.first { it["name"].text == "export" }
        val key = Keys.parse(caseFile(case["keys"].text))
        val verify = { size: Int ->
            val export = padded(caseFile(case["input"].text), size)
            verifyExportOffline(export, key, case["applicationId"].text, case["orchestrationId"].text)
        }
        val reports = (0..1).map { verify(512 * mebibyte + it) }
        assertEquals(insideThenOutside, reports.map { errorCodes(it.findings) })
        assertEquals(listOf(null, "not_valid"), reports.map { mistake(it::requireValid) })
    }

    @Test
    fun keyFileSize() = assertEquals(
        listOf(null, "invalid_key"),
        (0..1).map { mistake { Keys.parse(padded(sample("keys.json"), 16 * mebibyte + it)) } },
    )

    @Test
    fun noteLength() {
        val errored = IntentStatus(IntentState.ERRORED)
        val results = (2000..2001).map {
            mistake { errored.resolve(Resolution.EXECUTED, "é".repeat(it), null, "now", false) }
        }
        assertEquals(listOf(null, "invalid_option"), results)
    }

    @Test
    fun depthOnAStackOf512KiB() {
        val records = listOf("deepest-accepted", "one-level-too-deep").map { caseFile("json/$it.json") }
        val task = FutureTask {
            val verifier = Verifier(Keys.parse(caseFile("keys/keys.json")))
            assertEquals(insideThenOutside, records.map { errorCodes(verifier.verify(it).findings) })
            assertEquals('{', verifier.verify(records[0]).get("")?.first())
            assertEquals(1, verifier.audit(records).counts.unverifiable)
        }
        Thread(null, task, "small stack", 512L * 1024).start()
        task.get()
    }
}
