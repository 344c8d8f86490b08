import counterfoil.*
import java.io.File
import java.io.IOException
import kotlin.system.exitProcess

fun stop(message: String?, status: Int): Nothing {
    System.err.println(message)
    exitProcess(status)
}

/** Verifies that a Trust Record is genuine and is of the expected order, then shows what was signed. */
fun main(arguments: Array<String>) {
    if (arguments.size != 3) stop("usage: CheckRefundKt RECORD KEYS ORDER", 2)
    val (recordPath, keysPath, order) = arguments
    try {
        val keys = Keys.parse(File(keysPath).readBytes())

        // A genuine record of another order is valid too, unless the call says which one it expects.
        val strings = mapOf("/transaction/intent/action" to "payments.refund", "/transaction/intent/target" to order)
        val options = Options(expect = Expect(strings = strings))
        val report = verifyExecutionTrustRecordOffline(File(recordPath).readBytes(), keys, options)
        report.requireValid()

        val amount = report.get("/transaction/intent/parameters/amount")
        println("$order: amount ${amount ?: "not stated"}, outcome ${report.subject?.outcome ?: "not stated"}")
    } catch (error: CounterfoilException) {
        stop(error.message, if (error is CounterfoilException.NotValid) 1 else 2)
    } catch (error: IOException) {
        stop(error.message, 2)
    }
}
