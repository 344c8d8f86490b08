package counterfoil.test

import counterfoil.CounterfoilException
import counterfoil.Keys
import counterfoil.Verifier
import counterfoil.verifyExportOffline
import org.junit.Assert.assertThrows
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File

/** Run against the verify-only build alone. */
class VerifyOnly {
    private val keys = Keys.parse(File("examples/evidence/keys.json").readBytes())
    private val record = File("examples/evidence/trust-record.json").readBytes()

    @Test fun allButVerifyingThrows() {
        val verifier = Verifier(keys)
        assertTrue(verifier.verify(record).valid)
        val calls = listOf(
            { verifier.audit(listOf(record)) },
            { verifier.show(listOf(record)) },
            { verifyExportOffline(record, keys, "", "") },
        )
        for (call in calls) {
            val thrown = assertThrows(CounterfoilException.InvalidOption::class.java) { call() }
            assertTrue("only verifies" in thrown.message.orEmpty())
        }
    }
}
