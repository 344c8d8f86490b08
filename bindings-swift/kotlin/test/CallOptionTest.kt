package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Test

class CallOptionTest {
    private val keys = Keys.parse(sample("keys.json"))
    private val record = sampleText("trust-record.json")

    private fun target(order: String) = Expect(strings = mapOf("/transaction/intent/target" to order))

    @Test
    fun optionsAreLaidOverTheVerifiers() {
        val verifier = Verifier(keys, Options(requireHybrid = true, expect = target("orders/1")))
        val amount = Expect(values = mapOf("/transaction/intent/parameters/amount" to "1250.5"))
        val calls = listOf(
            CallOptions(requireHybrid = false, expect = target("orders/1042")) to true,
            CallOptions(expect = target("orders/1042")) to false,
            CallOptions(requireHybrid = false, expect = amount) to false,
            CallOptions() to false,
        )
        for ((options, valid) in calls) {
            val outcomes = listOf(
                verifier.verify(record, options).valid,
                verifier.verifyMany(listOf(record), options).single().valid,
                verifier.verifyAll(record, options).single().valid,
                verifier.audit(listOf(record), verifying = options).valid,
            )
            assertEquals(List(4) { valid }, outcomes)
        }
    }

    @Test
    fun aCallsPoliciesJudgeApprovals() {
        val verifier = Verifier(Keys.parse(caseFile("keys/keys.json")))
        val policy = Policy("shop-refund", "1.2.0", caseFile("terms/policy.json"))
        val tooSmall = caseFile("terms/approval-too-small.json")
        assertEquals(true, verifier.verify(tooSmall).valid)
        val report = verifier.verify(tooSmall, CallOptions(policies = listOf(policy)))
        assertEquals(listOf(Code.APPROVAL_MISMATCH), errorCodes(report.findings))
    }

    @Test
    fun itemsThatAreNotEvidenceEndAtTheLimit() {
        val verifier = Verifier(keys)
        val zeros = "[" + "0,".repeat(20_000) + "0]"
        assertEquals(10_001, verifier.verifyAll(zeros).size)
        val reports = verifier.verifyAll(zeros, CallOptions(limits = Limits(maxUnreadableItems = 3)))
        assertEquals(4 to listOf(Code.LIMIT_EXCEEDED), reports.size to errorCodes(reports.last().findings))
    }
}
