// The calls and stored files of release 39659cf. This file is only ever added to.
package counterfoil.test

import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File

class ReleasedCallTest {
    private fun bytesOf(path: String) = File("tests/released/39659cf/$path").readBytes()

    private fun textOf(path: String) = bytesOf(path).decodeToString()

    private val keys = Keys.parse(text = bytesOf("evidence/keys.json"))
    private val pem = textOf("evidence/default.pem")
    private val pems = mapOf("default" to pem)
    private val policy = "evidence/policies/shop-refund/1.2.0/policy.json"
    private val target = "/transaction/intent/target"

    @Test fun eachKindVerifiesInEachForm() {
        val checks: Map<String, OfflineCheck> = mapOf(
            "trust-record" to verifyExecutionTrustRecordOffline,
            "intent" to verifyExecutionIntentOffline,
            "refusal" to verifyRefusalRecordOffline,
            "audit-event" to verifyAuditEventOffline,
            "approval" to verifyPolicyApprovalOffline,
        )
        for ((name, verify) in checks) {
            val path = "evidence/$name.json"
            assertTrue(verify(artifact = bytesOf(path), publicKeys = keys, options = Options()).valid)
            assertTrue(verify(bytesOf(path), pems).valid)
            assertTrue(verify(textOf(path), keys).valid)
            assertTrue(verify(textOf(path), pems, Options()).valid)
        }
    }

    @Test fun aVerifierTakesEveryOption() {
        val expect = Expect(Kind.TRUST_RECORD, mapOf(target to "sellers/118"))
        val options = Options(true, true, "2026-01-01", true, expect, mapOf("someone" to keys), Limits(), 2)
        val hybrid = "evidence/trust-record-hybrid.json"
        Verifier(keys = keys, options = options).use { verifier ->
            val report = rebuilt(verifier.verify(evidence = bytesOf(hybrid)))
            report.requireValid()
            assertEquals("\"sellers/118\"", report.get(pointer = target))
            assertEquals(report.toJson(), report.toString())
            val both = listOf(hybrid, "evidence/trust-record.json")
            assertEquals(listOf(true, false), verifier.verifyMany(items = both.map(::bytesOf)).map { it.valid })
            assertEquals(listOf(true, false), verifier.verifyMany(both.map(::textOf)).map { it.valid })
            assertTrue(verifier.verifyAll(file = bytesOf(hybrid)).single().valid)
            assertTrue(verifier.verifyAll(textOf(hybrid)).single().valid)
        }
        assertTrue(listOf(textOf("evidence/intent.json")).map(Verifier(pems)::verify).single().valid)
    }

    @Test fun auditsTakeStoredHeads() {
        val heads = Heads.parse(json = bytesOf("stored/heads.json"))
        assertEquals(heads.chains, Heads.parse(rebuilt(heads).toJson()).chains)
        val day = json(textOf("stored/audit.json"))["inputs"].items.map { it["file"].text }
        val options = AuditOptions(heads, true, policies = listOf(Policy("shop-refund", "1.2.0", bytesOf(policy))))
        val report = rebuilt(Verifier(keys).audit(items = day.map(::bytesOf), options = options))
        report.requireValid()
        assertEquals(Counts(77, 0, 0), report.counts)
        assertEquals("14", json(report.toJson())["chainsChecked"].text)
        assertTrue(Verifier(keys).audit(day.map(::textOf)).valid)

        val events = "evidence/day/caller-audit-events.csv"
        val (bytes, texts) = listOf(bytesOf(events)) to listOf(textOf(events))
        assertTrue(verifyAuditChainOffline(events = bytes, publicKeys = keys, options = AuditOptions()).valid)
        assertTrue(verifyAuditChainOffline(bytes, pems).valid)
        assertTrue(verifyAuditChainOffline(texts, keys).valid)
        assertTrue(verifyAuditChainOffline(texts, pems).valid)
    }

    @Test fun theStoredExportVerifies() {
        val printed = json(textOf("printed/export-verify.json"))
        val (application, orchestration) = printed["application_id"].text to printed["orchestration_id"].text
        val (bytes, text) = bytesOf("stored/export.json") to textOf("stored/export.json")
        val key = textOf("evidence/export-key.pem")
        val options = ExportOptions(printed["key_id"].text, EarlierRoot(20, printed["chain_root"].text))
        val reports = listOf(
            verifyExportOffline(
                export = bytes,
                publicKey = Keys.parse(key),
                applicationId = application,
                orchestrationId = orchestration,
                options = options,
            ),
            verifyExportOffline(bytes, mapOf("exports" to key), application, orchestration),
            verifyExportOffline(bytes, key, application, orchestration),
            verifyExportOffline(text, Keys.parse(key), application, orchestration),
            verifyExportOffline(text, mapOf("exports" to key), application, orchestration),
            verifyExportOffline(text, key, application, orchestration, options),
        )
        for (report in reports) {
            report.requireValid()
            assertEquals(printed["content_digest"], json(report.toJson())["content_digest"])
        }
    }

    @Test fun keysAndHashes() {
        val fingerprint = "sha256:7f3d28c11a12e6024e3b8314b1e4bb19c1e2dfe351a327e660af39c3770cacb2"
        Keys.fromPems(pems = pems).mergedWith(other = Keys.parse(pem)).use {
            it.requireFingerprints(fingerprints = listOf(fingerprint))
            assertEquals(fingerprint, it.list().first().fingerprint)
        }
        assertEquals(2, Keys.fromTrustFile(text = bytesOf("evidence/trust.json")).list().size)
        assertEquals(2, Keys.fromTrustFile(textOf("evidence/trust.json")).list().size)
        assertEquals(fingerprint, keyFingerprint(pem = pem))
        assertEquals(fingerprint, keyFingerprint(pem.toByteArray()))
        assertEquals("[1]", canonicalize(json = "[1.0]", limits = Limits(maxDepth = 2)))
        assertEquals("[1]", canonicalize("[1.0]".toByteArray()))
        assertEquals("8a919b47524de6b1", policyContentHash(policy = bytesOf(policy)).take(16))
        assertEquals("8a919b47524de6b1", policyContentHash(textOf(policy)).take(16))

        val record = "evidence/trust-record.json"
        assertEquals("8a0622ece1f16e55", evidenceAnchor(record = bytesOf(record))?.anchorHash?.take(16))
        assertEquals("8a0622ece1f16e55", evidenceAnchor(textOf(record))?.anchorHash?.take(16))
        val (bytes, texts) = listOf(bytesOf("evidence/approval.json")) to listOf(textOf("evidence/approval.json"))
        val anchors = listOf(
            resolveGovernanceAnchor(policy = bytesOf(policy), approvals = bytes, publicKeys = keys),
            resolveGovernanceAnchor(bytesOf(policy), bytes, pems),
            resolveGovernanceAnchor(textOf(policy), texts, keys),
            resolveGovernanceAnchor(textOf(policy), texts, pems),
        )
        assertEquals(setOf(AnchorStatus.VERIFIED), anchors.map { it.status }.toSet())
    }

    @Test fun intentStates() {
        val prepared = IntentStatus(IntentState.PREPARED)
        val released = prepared.release(at = "t1")
        val status = """{"state": "RELEASED", "releasedAt": "t1"}"""
        assertEquals(released, IntentStatus.parse(json = status))
        assertEquals(released, IntentStatus.parse(status.toByteArray()))
        assertFalse(released.finalize(trustRecordId = "r1", at = "t2", hasTrustRecord = false).state.isOpen)
        val resolved = prepared.fail(reason = "late")
            .resolve(resolution = Resolution.EXECUTED, note = "seen", by = "ops", at = "t2", hasTrustRecord = false)
        assertEquals(IntentState.RESOLVED, resolved.state)
        assertTrue(IntentState.PREPARED.canBecome(next = IntentState.RELEASED))
        assertEquals(NextStep.FINALIZE, nextStep(state = IntentState.RELEASED, hasTrustRecord = false))
        assertTrue(NextStep.FINALIZE.advice.isNotEmpty())
    }

    @Test fun errorsKeepTheirCodes() {
        assertEquals("invalid_key", CounterfoilException.InvalidKey("").code)
        assertEquals("invalid_option", CounterfoilException.InvalidOption("").code)
        assertEquals("invalid_json", CounterfoilException.InvalidJson("").code)
        assertEquals("invalid_transition", CounterfoilException.InvalidTransition("").code)
        assertEquals("unreadable", CounterfoilException.Unreadable("").code)
        assertEquals("not_valid", CounterfoilException.NotValid("").code)
        assertEquals("invalid_key", mistake { Keys.parse("not a key") })
    }
}
