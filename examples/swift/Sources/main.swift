// Verifies that a Trust Record is genuine and is of the expected order, then shows what was signed.
import Counterfoil
import Foundation

func stop(_ message: String, status: Int32) -> Never {
    FileHandle.standardError.write(Data("\(message)\n".utf8))
    exit(status)
}

let arguments = CommandLine.arguments
guard arguments.count == 4 else { stop("usage: check-refund RECORD KEYS ORDER", status: 2) }
let order = arguments[3]

do {
    let record = try Data(contentsOf: URL(fileURLWithPath: arguments[1]))
    let keys = try Keys.parse(Data(contentsOf: URL(fileURLWithPath: arguments[2])))

    // A genuine record of another order is valid too, unless the call says which one it expects.
    let expect = Expect(strings: ["/transaction/intent/action": "payments.refund", "/transaction/intent/target": order])
    let report = try verifyExecutionTrustRecordOffline(record, publicKeys: keys, options: Options(expect: expect))
    try report.requireValid()

    let amount = try report.get("/transaction/intent/parameters/amount")
    print("\(order): amount \(amount ?? "not stated"), outcome \(report.subject?.outcome ?? "not stated")")
} catch CounterfoilError.NotValid(let message) {
    stop(message, status: 1)
} catch {
    stop(error.localizedDescription, status: 2)
}
