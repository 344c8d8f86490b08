import Counterfoil
import XCTest

final class FaultTests: XCTestCase {
    let keys = try! Keys.parse(sample("keys.json"))

    func testAnAuditGivesItsFaultsAndTheTrailsThatItLacked() throws {
        let events = try sample("day-damaged/caller-audit-events.csv")
        let report = try verifyAuditChainOffline([events], publicKeys: keys)
        let gap = try XCTUnwrap(report.faults.first { $0.code == Code.chainGap })
        XCTAssertEqual([gap.status, gap.chain?.name], [FaultStatus.new, "refund-agent"])
        XCTAssertEqual(report.missingTrails, Trail.all.filter { $0 != Trail.callerEvents })
        let withMore = try Verifier(keys: keys).audit([sample("refusal.json"), events])
        XCTAssertTrue(withMore.faults.map(\.id).contains(gap.id))
    }

    func testACallsFailOnAddsToTheVerifiers() throws {
        let (record, lenient) = try (sample("approval.json"), Verifier(keys: keys))
        let failOn = [Code.linksUnchecked]
        let strict = try Verifier(keys: keys, options: Options(failOn: failOn))
        let failed = try [
            strict.verify(record), strict.verify(record, options: CallOptions()),
            lenient.verify(record, options: CallOptions(failOn: failOn)),
            verifyPolicyApprovalOffline(record, publicKeys: keys, options: Options(failOn: failOn)),
        ]
        XCTAssertEqual(failed.map(\.valid), [false, false, false, false])
        XCTAssertFalse(try strict.verify(record, options: CallOptions(failOn: [])).valid)
        XCTAssertTrue(try lenient.verify(record, options: CallOptions(failOn: [])).valid)
        XCTAssertEqual(mistake { try Verifier(keys: keys, options: Options(failOn: ["warnings"])) }, "invalid_option")
    }

    func testAnAuditFailsOnWhatItIsToldTo() throws {
        let (events, failOn) = try ([sample("day/caller-audit-events.csv")], [Code.noSavedHeads])
        let reports = try [
            verifyAuditChainOffline(events, publicKeys: keys, options: AuditOptions(failOn: failOn)),
            Verifier(keys: keys).audit(events, options: AuditOptions(failOn: failOn)),
            Verifier(keys: keys, options: Options(failOn: failOn)).audit(events),
        ]
        for report in reports {
            XCTAssertFalse(report.valid)
            XCTAssertEqual(report.options.failOn, failOn)
        }
    }
}
