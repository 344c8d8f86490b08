import Counterfoil
import XCTest

/// Each default limit, just inside and just outside. scripts/test caps the memory of the whole run.
final class LimitTests: XCTestCase {
    let keys = try! Keys.parse(caseFile("keys/keys.json"))
    let insideThenOutside = [[], [Code.limitExceeded]]

    /// The same JSON, with spaces before its last brace.
    private func padded(_ json: Data, to size: Int) -> Data {
        var bytes = Data(repeating: UInt8(ascii: " "), count: size)
        let end = json.lastIndex(of: UInt8(ascii: "}"))!
        bytes.replaceSubrange(..<end, with: json[..<end])
        bytes[size - 1] = json[end]
        return bytes
    }

    func testRecordSize() throws {
        let records = try [0, 1].map { try padded(caseFile("records/generation-a.json"), to: 16 << 20 + $0) }
        let verifier = try Verifier(keys: keys)
        XCTAssertEqual(try records.map { try errorCodes(verifier.verify($0).findings) }, insideThenOutside)
        XCTAssertEqual(try verifier.verifyMany(records).map { errorCodes($0.findings) }, insideThenOutside)
        XCTAssertEqual(try records.flatMap(verifier.verifyAll).map { errorCodes($0.findings) }, insideThenOutside)
        let raised = Options(limits: Limits(maxRecordBytes: 16 << 20 + 1))
        XCTAssertTrue(try Verifier(keys: keys, options: raised).verify(records[1]).valid)
    }

    func testExportSize() throws {
        let scope = try XCTUnwrap(sharedCases().first { $0["name"].text == "export" })
        let reports = try [0, 1].map {
            try verifyExportOffline(
                padded(caseFile(scope["input"].text!), to: 512 << 20 + $0),
                publicKey: Keys.parse(caseFile(scope["keys"].text!)), applicationId: scope["applicationId"].text!,
                orchestrationId: scope["orchestrationId"].text!)
        }
        XCTAssertEqual(reports.map { errorCodes($0.findings) }, insideThenOutside)
        XCTAssertEqual(reports.map { report in mistake(report.requireValid) }, [nil, "not_valid"])
    }

    func testKeyFileSize() {
        let results = [0, 1].map { extra in
            mistake { try Keys.parse(padded(sample("keys.json"), to: 16 << 20 + extra)) }
        }
        XCTAssertEqual(results, [nil, "invalid_key"])
    }

    func testNoteLength() {
        let results = [2000, 2001].map { length in
            mistake {
                try IntentStatus(state: .errored).resolve(
                    resolution: .executed, note: String(repeating: "é", count: length), by: nil, at: "now",
                    hasTrustRecord: false)
            }
        }
        XCTAssertEqual(results, [nil, "invalid_option"])
    }

    func testInputOfTwoGibibytes() throws {
        let sparse = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data().write(to: sparse)
        defer { try? FileManager.default.removeItem(at: sparse) }
        try FileHandle(forWritingTo: sparse).truncate(atOffset: 2 << 30)
        let pages = mmap(nil, 2 << 30, PROT_READ, MAP_SHARED, open(sparse.path, O_RDONLY), 0)!
        defer { munmap(pages, 2 << 30) }
        let verify = { try Verifier(keys: self.keys).verify(Data(bytesNoCopy: pages, count: $0, deallocator: .none)) }
        XCTAssertEqual(try errorCodes(verify(2 << 30 - 1).findings), [Code.limitExceeded])
        XCTAssertEqual(mistake { try verify(2 << 30) }, "invalid_option")
    }

    func testDepthOnAStackOf512KiB() throws {
        let records = try ["deepest-accepted", "one-level-too-deep"].map { try caseFile("json/\($0).json") }
        let done = expectation(description: "the thread ends")
        let thread = Thread { [insideThenOutside] in
            let failure = mistake {
                let verifier = try Verifier(keys: Keys.parse(caseFile("keys/keys.json")))
                let reports = try records.map(verifier.verify)
                XCTAssertEqual(reports.map { errorCodes($0.findings) }, insideThenOutside)
                XCTAssertEqual(try reports[0].get("")?.first, "{")
                return XCTAssertEqual(try verifier.audit(records).counts.unverifiable, 1)
            }
            XCTAssertNil(failure)
            done.fulfill()
        }
        thread.stackSize = 512 << 10
        thread.start()
        wait(for: [done], timeout: 600)
    }
}
