package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Assert.assertThrows
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File
import java.nio.charset.CharacterCodingException

class SurfaceTest {
    private val keys = Keys.parse(sampleText("keys.json"))
    private val pems = mapOf("default" to sampleText("default.pem"))
    private val record = sampleText("trust-record.json")
    private val amount = "/transaction/intent/parameters/amount"

    @Test
    fun aValidReportGivesSignedContentOnly() {
        val report = verifyExecutionTrustRecordOffline(record, pems)
        report.requireValid()
        assertEquals(Kind.TRUST_RECORD to "orders/1042", report.kind to report.subject?.target)
        assertEquals("1250.5" to null, report.get(amount) to report.get("/updatedAt"))
        assertEquals(keyFingerprint(pems.getValue("default")), report.signers.single().fingerprint)
        assertTrue("item returned" in report.signedContent!!)
        assertFalse("item returned" in report.toString())
    }

    @Test
    fun aTamperedRecordGivesNothing() {
        val report = Verifier(pems).verifyAll(sampleText("trust-record-tampered.json")).single()
        assertEquals(Verdict.INVALID, report.verdict)
        assertEquals(listOf(Code.HASH_MISMATCH, Code.SIGNATURE_INVALID), errorCodes(report.findings))
        assertNull(report.get(amount))
        val error = assertThrows(CounterfoilException.NotValid::class.java, report::requireValid)
        assertTrue(error.message!!.startsWith("the evidence is invalid. hash_mismatch"))
    }

    @Test
    fun aLoneSurrogateIsNeverReplaced() {
        val escaped = caseFile("json/lone-surrogates.json").decodeToString()
        val raw = Regex("""\\u(d[89a-f]..)""").replace(escaped) { "${it.groupValues[1].toInt(16).toChar()}" }
        val verifier = Verifier(Keys.parse(caseFile("keys/keys.json")))
        assertTrue(verifier.verify(raw).valid)
        assertFalse(verifier.verify(raw.toByteArray()).valid)
        assertEquals(""""\ud800?😀"""", canonicalize("\"\uD800?😀\""))
        assertThrows(CharacterCodingException::class.java) {
            Verifier(keys, Options(expect = Expect(strings = mapOf(amount to "\uD800"))))
        }
    }

    @Test
    fun expectedStringsStayText() {
        val valid = listOf("orders/1042", "orders/1", """orders\/1042""", "\"").map {
            val options = Options(expect = Expect(strings = mapOf("/transaction/intent/target" to it)))
            verifyExecutionTrustRecordOffline(record, keys, options).valid
        }
        assertEquals(listOf(true, false, false, false), valid)
    }

    @Test
    fun mistakesAreTypedExceptions() {
        assertEquals("invalid_key", mistake { Verifier(mapOf("default" to "not a key")) })
        assertEquals("invalid_key", mistake { Keys.fromTrustFile(sample("keys.json")) })
        assertEquals("invalid_json", mistake { canonicalize("{") })
        for (options in listOf(Options(threads = -1), Options(limits = Limits(-1)), Options(expect = Expect("x")))) {
            assertEquals("invalid_option", mistake { Verifier(keys, options) })
        }
        assertThrows(IllegalStateException::class.java) { Verifier(keys).apply { close() }.verify(record) }
    }

    @Test
    fun aPanicIsThrown() =
        assertEquals("the tests asked for this panic", assertThrows(InternalException::class.java, ::ffiPanic).message)

    @Test
    fun keysMergeAndPin() {
        val one = Keys.parse(sample("default.pem"))
        val merged = one.mergedWith(Keys.fromTrustFile(sampleText("trust.json")))
        assertEquals(listOf("default", "default-secondary", null), merged.list().map { it.keyId })
        val pins = one.list().map { it.fingerprint }
        assertEquals(listOf(null, "invalid_key"), listOf(one, merged).map { mistake { it.requireFingerprints(pins) } })
    }

    @Test
    fun manyItemsKeepTheirOrderAcrossThreads() {
        val verifier = Verifier(keys, Options(threads = 2))
        val items = List(90) { if (it % 3 == 1) "" else record }
        listOf(items, items.drop(1)).parallelStream().forEach { batch ->
            assertEquals(batch.map { it.isNotEmpty() }, verifier.verifyMany(batch).map { it.valid })
        }
    }

    @Test
    fun savedHeadsCatchARemovedTail() {
        val rows = sampleText("day/execution-audit-events.jsonl").trim().lines()
        val heads = verifyAuditChainOffline(rows, pems).heads!!
        val options = AuditOptions(Heads.parse(heads.toJson()), complete = true)
        assertEquals(heads, options.heads)
        verifyAuditChainOffline(rows, keys, options).requireValid()
        val cut = verifyAuditChainOffline(rows.dropLast(1), keys, options)
        assertEquals(Code.HEAD_MISMATCH to "not_valid", cut.findings.first().code to mistake(cut::requireValid))
    }

    @Test
    fun anExportAsTextWithAMapOfKeysOrAPem() {
        val case = sharedCases.first { it["name"].text == "export" }
        val (export, pem) = listOf("input", "keys").map { caseFile(case[it].text).decodeToString() }
        val (application, orchestration) = listOf("applicationId", "orchestrationId").map { case[it].text }
        assertEquals(
            keyFingerprint(pem),
            verifyExportOffline(export, mapOf("any" to pem), application, orchestration).keyId,
        )
        assertEquals(keyFingerprint(pem), verifyExportOffline(export, pem, application, orchestration).keyId)
    }

    @Test
    fun anAuditsLimitsReplaceOnlyThoseGiven() {
        val rows = listOf(sampleText("day/execution-audit-events.jsonl"))
        val options = AuditOptions(limits = Limits(maxDepth = 1))
        val findings = verifyAuditChainOffline(rows, keys, options).findings
        assertEquals(setOf(Code.NOTHING_VERIFIED, Code.LIMIT_EXCEEDED), findings.map { it.code }.toSet())
        val verifier = Verifier(keys, Options(limits = Limits(maxRecordBytes = 9999, maxDepth = 9)))
        assertEquals(Limits(9999, 512L shl 20, 1, 10_000), verifier.audit(rows, options).options.limits)
    }

    @Test
    fun hashesAndAnchors() {
        assertEquals("""{"9":"é","10":1e+21,"b":1}""", canonicalize("""{"b": 1.0, "10": 1e21, "9": "\u00e9"}"""))
        val policy = sampleText("policies/shop-refund/1.2.0/policy.json")
        assertEquals(policyContentHash(policy), evidenceAnchor(record)?.policyContentHash)
        val anchor = resolveGovernanceAnchor(policy, listOf(sampleText("day/policy-approvals.csv")), pems)
        assertEquals(AnchorStatus.VERIFIED, anchor.status)
    }

    @Test
    fun intentSteps() {
        val errored = IntentStatus(IntentState.PREPARED).fail("timeout")
        assertEquals(IntentStatus.parse("""{"state": "ERRORED", "failureReason": "timeout"}"""), errored)
        assertEquals("invalid_transition", mistake { errored.release("now") })
        assertEquals(NextStep.CHECK_THEN_RESOLVE, nextStep(errored.state, hasTrustRecord = false))
        assertEquals("[PREPARED, RELEASED, ERRORED]", IntentState.entries.filter { it.isOpen }.toString())
        assertEquals("[FINALIZED, RESOLVED]", IntentState.entries.filter(errored.state::canBecome).toString())
        assertTrue(NextStep.FINALIZE.advice.startsWith("Finalize"))
        assertEquals(
            IntentStatus(IntentState.FINALIZED, "1", "2", FinalizationMode.REPAIRED, "r"),
            IntentStatus(IntentState.PREPARED).release("1").finalize("r", "2", hasTrustRecord = false),
        )
    }

    @Test
    fun constantsAreTheCoresLists() {
        val lists = json(File("bindings-swift/build/constants.json").readText()).items
        assertEquals(
            lists.map { list ->
                list.items.map { it.text }
            },
            listOf(Code.all, Kind.all, Algorithm.all, ChainKind.all, FaultStatus.all, Trail.all, Outcome.all),
        )
        assertEquals("unknown_key" to "dilithium3", Code.UNKNOWN_KEY to Algorithm.ML_DSA65)
    }
}
