import Counterfoil
import XCTest

final class CallOptionTests: XCTestCase {
    let keys = try! Keys.parse(sample("keys.json"))
    let record = try! sample("trust-record.json")

    private func target(_ order: String) -> Expect { Expect(strings: ["/transaction/intent/target": order]) }

    func testOptionsAreLaidOverTheVerifiers() throws {
        let verifier = try Verifier(keys: keys, options: Options(requireHybrid: true, expect: target("orders/1")))
        let amount = Expect(values: ["/transaction/intent/parameters/amount": "1250.5"])
        let calls = [
            (CallOptions(requireHybrid: false, expect: target("orders/1042")), true),
            (CallOptions(expect: target("orders/1042")), false),
            (CallOptions(requireHybrid: false, expect: amount), false),
            (CallOptions(), false),
        ]
        for (options, valid) in calls {
            XCTAssertEqual(try verifier.verify(record, options: options).valid, valid)
            XCTAssertEqual(try verifier.verifyMany([record], options: options).map(\.valid), [valid])
            XCTAssertEqual(try verifier.verifyAll(record, options: options).map(\.valid), [valid])
            XCTAssertEqual(try verifier.audit([record], verifying: options).valid, valid)
        }
    }

    func testACallsPoliciesJudgeApprovals() throws {
        let verifier = try Verifier(keys: Keys.parse(caseFile("keys/keys.json")))
        let policy = try Policy(name: "shop-refund", version: "1.2.0", json: caseFile("terms/policy.json"))
        let tooSmall = try caseFile("terms/approval-too-small.json")
        XCTAssertTrue(try verifier.verify(tooSmall).valid)
        let report = try verifier.verify(tooSmall, options: CallOptions(policies: [policy]))
        XCTAssertEqual(errorCodes(report.findings), [Code.approvalMismatch])
    }

    func testItemsThatAreNotEvidenceEndAtTheLimit() throws {
        let verifier = try Verifier(keys: keys)
        let zeros = "[" + String(repeating: "0,", count: 20_000) + "0]"
        XCTAssertEqual(try verifier.verifyAll(zeros).count, 10_001)
        let reports = try verifier.verifyAll(zeros, options: CallOptions(limits: Limits(maxUnreadableItems: 3)))
        XCTAssertEqual(reports.count, 4)
        XCTAssertEqual(errorCodes(reports[3].findings), [Code.limitExceeded])
    }
}
