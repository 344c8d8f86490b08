package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import java.time.Instant
import java.util.Date

class ReleaseCheckTest {
    private val keys = Keys.parse(sample("keys.json"))
    private val body = sampleText("release.json")
    private val signed = json(body)["release"]
    private val audience = "https://payments.shop.example/execute"

    private fun afterExpiry(millis: Long) = Date.from(Instant.parse(signed["expiresAt"].text).plusMillis(millis))

    @Test
    fun aGenuineReleaseGivesWhatWasSigned() {
        val pems = mapOf("default" to sampleText("default.pem"))
        val now = afterExpiry(0)
        val expected =
            ReleaseVerification(true, canonicalize("$signed"), signed["businessTransactionId"].text, listOf())
        assertEquals(expected, verifyParmanaRelease(body, keys, audience, now))
        assertEquals(expected, verifyParmanaRelease(body, pems, audience, now))
        assertEquals(expected, verifyParmanaRelease(sample("release.json"), keys, audience, now))
        assertEquals(expected, verifyParmanaRelease(sample("release.json"), pems, audience, now))
    }

    @Test
    fun everyFailureIsListedInOrder() {
        val altered = body.replace("\"version\": 1", "\"version\": 2")
        val checked = verifyParmanaRelease(altered, keys, "other", afterExpiry(60_000))
        val codes = listOf(
            Code.UNSUPPORTED_VERSION,
            Code.SIGNATURE_INVALID,
            Code.AUDIENCE_MISMATCH,
            Code.RELEASE_EXPIRED,
        )
        assertEquals(ReleaseVerification(false, null, null, checked.errors, codes), checked)
        assertEquals(4, checked.errors.size)
        for ((error, word) in checked.errors.zip(listOf("version", "does not verify", "audience", "expired"))) {
            assertTrue(error, word in error)
        }
    }

    @Test
    fun theLastMillisecondOfTheSkew() {
        for ((late, valid) in listOf(0L to true, 1L to false)) {
            assertEquals(valid, verifyParmanaRelease(body, keys, audience, afterExpiry(30_000 + late)).valid)
            assertEquals(valid, verifyParmanaRelease(body, keys, audience, afterExpiry(late), 0).valid)
        }
    }

    @Test
    fun mistakesThrow() {
        assertEquals("invalid_option", mistake { verifyParmanaRelease(body, keys, audience, Date(), Long.MAX_VALUE) })
        assertEquals("invalid_key", mistake { verifyParmanaRelease(body, mapOf("default" to "?"), audience, Date()) })
    }
}
