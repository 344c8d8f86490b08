package counterfoil.test

import com.google.gson.JsonElement
import com.google.gson.JsonParser
import counterfoil.*
import java.io.File

fun sample(name: String) = File("examples/evidence/$name").readBytes()

fun sampleText(name: String) = sample(name).decodeToString()

fun caseFile(name: String) = File("tests/cases/$name").readBytes()

fun errorCodes(findings: List<Finding>) = findings.filter { it.severity == Severity.ERROR }.map { it.code }

/** The code of the exception that [call] throws. */
fun mistake(call: () -> Any?): String? = try {
    call()
    null
} catch (error: CounterfoilException) {
    error.code
}

fun json(text: String): JsonElement = JsonParser.parseString(text)

operator fun JsonElement?.get(name: String): JsonElement? = this?.asJsonObject?.get(name)

val JsonElement?.text get() = this!!.asString
val JsonElement?.isTrue get() = this?.asBoolean == true
val JsonElement?.items get() = this?.asJsonArray?.toList().orEmpty()
val JsonElement?.members get() = this?.asJsonObject?.asMap().orEmpty()

val sharedCases = json(caseFile("cases.json").decodeToString()).items
