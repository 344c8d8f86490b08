package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test

class FaultTest {
    private val keys = Keys.parse(sample("keys.json"))

    @Test
    fun anAuditGivesItsFaultsAndTheTrailsThatItLacked() {
        val events = sample("day-damaged/caller-audit-events.csv")
        val report = verifyAuditChainOffline(listOf(events), keys)
        val gap = report.faults.single { it.code == Code.CHAIN_GAP }
        assertEquals(FaultStatus.NEW to "refund-agent", gap.status to gap.chain?.name)
        assertEquals(Trail.all - Trail.CALLER_EVENTS, report.missingTrails)
        assertTrue(Verifier(keys).audit(listOf(sample("refusal.json"), events)).faults.any { it.id == gap.id })
    }

    @Test
    fun aCallsFailOnAddsToTheVerifiers() {
        val record = sample("approval.json")
        val failOn = listOf(Code.LINKS_UNCHECKED)
        val strict = Verifier(keys, Options(failOn = failOn))
        val failed = listOf(
            strict.verify(record),
            strict.verify(record, CallOptions()),
            Verifier(keys).verify(record, CallOptions(failOn = failOn)),
            verifyPolicyApprovalOffline(record, keys, Options(failOn = failOn)),
        )
        assertEquals(List(4) { false }, failed.map { it.valid })
        val nothingMore = CallOptions(failOn = emptyList())
        assertEquals(listOf(false, true), listOf(strict, Verifier(keys)).map { it.verify(record, nothingMore).valid })
        assertEquals("invalid_option", mistake { Verifier(keys, Options(failOn = listOf("warnings"))) })
    }

    @Test
    fun anAuditFailsOnWhatItIsToldTo() {
        val events = listOf(sample("day/caller-audit-events.csv"))
        val failOn = listOf(Code.NO_SAVED_HEADS)
        val reports = listOf(
            verifyAuditChainOffline(events, keys, AuditOptions(failOn = failOn)),
            Verifier(keys).audit(events, AuditOptions(failOn = failOn)),
            Verifier(keys, Options(failOn = failOn)).audit(events),
        )
        assertEquals(List(3) { false to failOn }, reports.map { it.valid to it.options.failOn })
    }
}
