import Counterfoil
import XCTest

final class StoryTests: XCTestCase {
    let verifier = try! Verifier(keys: Keys.parse(sample("keys.json")))

    /// scripts/test has saved what the command prints.
    func testAStoryIsTheCommands() throws {
        for name in ["trust-record", "trust-record-tampered", "refusal", "intent"] {
            let told = try verifier.show([sample("\(name).json")])
            let printed = try Json(parsing: read("bindings-swift/build/stories/\(name).json"))
            XCTAssertEqual(try Json(parsing: Data(told.toJson().utf8)), printed, name)
            XCTAssertEqual([told.story, told.row.outcome], [printed["story"].text, printed["outcome"].text])
        }
    }

    func testAFailedAuditShowsInTheStoryOfAGenuineTransaction() throws {
        let items = try ["day/trust-records/orders-1060.json", "trust-record-tampered.json"].map(sample)
        try verifier.show([items[0]]).requireValid()
        let told = try verifier.show(items, id: "orders/1060")
        XCTAssertEqual([told.row.verdict, told.auditVerdict], [.valid, .invalid])
        XCTAssertTrue(told.story.contains("did not pass"))
        XCTAssertEqual(mistake { try told.requireValid() }, "not_valid")
        XCTAssertEqual(mistake { try verifier.show(items) }, "invalid_option")
        XCTAssertEqual(mistake { try verifier.show(items, id: "orders/0") }, "invalid_option")
    }

    func testAStoryTakesTheOptionsOfAnAudit() throws {
        let record = try [sampleText("trust-record.json")]
        XCTAssertEqual(try verifier.show(record).row.outcome, Outcome.completed)
        let strict = try verifier.show(record, verifying: CallOptions(requireHybrid: true))
        XCTAssertEqual(strict.row.faults.map(\.code), [Code.hybridRequired])
        XCTAssertNil(strict.row.parameters)
        XCTAssertEqual(mistake { try verifier.show(record, options: AuditOptions(failOn: ["no"])) }, "invalid_option")
    }
}
