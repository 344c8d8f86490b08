package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File

class StoryTest {
    private val verifier = Verifier(Keys.parse(sample("keys.json")))

    /** scripts/test has saved what the command prints. */
    @Test
    fun aStoryIsTheCommands() {
        for (name in listOf("trust-record", "trust-record-tampered", "refusal", "intent")) {
            val told = verifier.show(listOf(sample("$name.json")))
            val printed = json(File("bindings-swift/build/stories/$name.json").readText())
            assertEquals(name, printed, json(told.toJson()))
            assertEquals(printed["story"].text to printed["outcome"].text, told.story to told.row.outcome)
        }
    }

    @Test
    fun aFailedAuditShowsInTheStoryOfAGenuineTransaction() {
        val items = listOf("day/trust-records/orders-1060.json", "trust-record-tampered.json").map(::sample)
        verifier.show(items.take(1)).requireValid()
        val told = verifier.show(items, "orders/1060")
        assertEquals(Verdict.VALID to Verdict.INVALID, told.row.verdict to told.auditVerdict)
        assertTrue("did not pass" in told.story)
        assertEquals("not_valid", mistake { told.requireValid() })
        assertEquals("invalid_option", mistake { verifier.show(items) })
        assertEquals("invalid_option", mistake { verifier.show(items, "orders/0") })
    }

    @Test
    fun aStoryTakesTheOptionsOfAnAudit() {
        val record = listOf(sampleText("trust-record.json"))
        assertEquals(Outcome.COMPLETED, verifier.show(record).row.outcome)
        val strict = verifier.show(record, verifying = CallOptions(requireHybrid = true))
        assertEquals(listOf(Code.HYBRID_REQUIRED), strict.row.faults.map { it.code })
        assertNull(strict.row.parameters)
        assertEquals("invalid_option", mistake { verifier.show(record, options = AuditOptions(failOn = listOf("no"))) })
    }
}
