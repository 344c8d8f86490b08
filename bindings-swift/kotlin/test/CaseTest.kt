package counterfoil.test

import com.google.gson.JsonArray
import com.google.gson.JsonElement
import com.google.gson.JsonObject
import com.google.gson.JsonPrimitive
import counterfoil.*
import org.junit.Assert.assertEquals
import org.junit.Test
import org.junit.runner.RunWith
import org.junit.runners.Parameterized

@RunWith(Parameterized::class)
class CaseTest(private val name: String, private val case: JsonElement) {
    companion object {
        val reports = json(caseFile("reports.json").decodeToString())

        @JvmStatic
        @Parameterized.Parameters(name = "{0}")
        fun cases() = sharedCases.map { arrayOf<Any>(it["name"].text, it) }.also { check(it.size > 300) }
    }

    @Test
    fun givesTheCoresWholeReport() = when (val error = case["expect"]["error"]) {
        null -> assertEquals(reports[name], asRecorded(json(run()), reports[name]))
        else -> assertEquals(error.text, mistake(::run))
    }

    /** [value] with the placeholder for each text that the record leaves open. */
    private fun asRecorded(value: JsonElement, recorded: JsonElement?): JsonElement {
        if (value is JsonObject && recorded is JsonObject) {
            val copy = JsonObject()
            for ((key, member) in value.members) copy.add(key, asRecorded(member, recorded.members[key]))
            return copy
        }
        if (value is JsonArray && recorded is JsonArray) {
            val copy = JsonArray()
            for ((index, item) in value.items.withIndex()) copy.add(asRecorded(item, recorded.items.getOrNull(index)))
            return copy
        }
        val anyText = JsonPrimitive("<any text>")
        val isText = value is JsonPrimitive && value.isString && value.text.isNotEmpty()
        return if (isText && recorded == anyText) anyText else value
    }

    private fun file(path: JsonElement?) = caseFile(path.text)

    private fun policies(listed: JsonElement?) =
        listed.items.map { Policy(it["name"].text, it["version"].text, file(it["file"])) }

    /** `toJson` reads the Kotlin object, so every member has crossed the boundary both ways. */
    private fun run(): String {
        val given = case["options"]
        val rules = case["auditOptions"]
        val keys = Keys.parse(file(case["keys"]))
        val limits = Limits(given["maxRecordBytes"]?.asLong, given["maxExportBytes"]?.asLong, given["maxDepth"]?.asLong)
        val options = Options(
            deep = given["deep"]?.isTrue,
            requireHybrid = given["requireHybrid"].isTrue,
            hybridRequiredFrom = given["hybridRequiredFrom"]?.text,
            requireFullCoverage = given["requireFullCoverage"].isTrue,
            expect = Expect(
                given["expect"]["kind"]?.text,
                values = given["expect"]["values"].members.mapValues {
                    "${it.value}"
                },
            ),
            approverKeys = given["approverKeys"].members.mapValues { Keys.parse(file(it.value)) },
            limits = limits,
            policies = policies(given["policies"]),
        )
        val audit = AuditOptions(
            heads = rules["heads"]?.let { Heads.parse("$it".encodeToByteArray()) },
            complete = rules["complete"].isTrue,
            acceptStarts = rules["acceptStarts"].isTrue,
            allowUnsigned = rules["allowUnsigned"].isTrue,
            policies = policies(rules["policies"]),
        )
        val input by lazy { file(case["input"]) }
        val inputs = case["inputs"].items.map(::file)
        return when (val call = case["call"].text) {
            "verify" -> Verifier(keys, options).verify(input).toJson()

            "verify_all" -> Verifier(keys, options).verifyAll(input).map { it.toJson() }.toString()

            "trust_record" -> verifyExecutionTrustRecordOffline(input, keys, options).toJson()

            "execution_intent" -> verifyExecutionIntentOffline(input, keys, options).toJson()

            "refusal_record" -> verifyRefusalRecordOffline(input, keys, options).toJson()

            "audit_event" -> verifyAuditEventOffline(input, keys, options).toJson()

            "policy_approval" -> verifyPolicyApprovalOffline(input, keys, options).toJson()

            "audit" -> Verifier(keys, options).audit(inputs, audit).toJson()

            "audit_chain" -> verifyAuditChainOffline(inputs, keys, audit).toJson()

            "export" -> {
                val root = given["earlierRoot"]?.let { EarlierRoot(it["revision"]!!.asLong, it["hash"].text) }
                val export = ExportOptions(given["fingerprint"]?.text, root, limits)
                verifyExportOffline(
                    input,
                    keys,
                    case["applicationId"].text,
                    case["orchestrationId"].text,
                    export,
                ).toJson()
            }

            else -> error("unknown call $call")
        }
    }
}
