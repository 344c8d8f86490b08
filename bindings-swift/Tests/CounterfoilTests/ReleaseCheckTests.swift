import Counterfoil
import XCTest

final class ReleaseCheckTests: XCTestCase {
    let keys = try! Keys.parse(sample("keys.json"))
    let body = try! sampleText("release.json")
    let signed = try! Json(parsing: sample("release.json"))["release"]
    let audience = "https://payments.shop.example/execute"

    private func afterExpiry(_ seconds: TimeInterval) throws -> Date {
        let format = ISO8601DateFormatter()
        format.formatOptions.insert(.withFractionalSeconds)
        return try XCTUnwrap(format.date(from: XCTUnwrap(signed["expiresAt"].text))) + seconds
    }

    func testAGenuineReleaseGivesWhatWasSigned() throws {
        let (pems, now) = try (["default": sampleText("default.pem")], afterExpiry(0))
        let checked = try verifyParmanaRelease(body, publicKeys: keys, audience: audience, now: now)
        XCTAssertTrue(checked.valid)
        XCTAssertEqual(try Json(parsing: Data(XCTUnwrap(checked.release).utf8)), signed)
        XCTAssertEqual(checked.businessTransactionId, signed["businessTransactionId"].text)
        XCTAssertEqual(checked.errors, [])
        XCTAssertEqual(
            try verifyParmanaRelease(Data(body.utf8), publicKeys: pems, audience: audience, now: now), checked)
    }

    func testEveryFailureIsListedInOrder() throws {
        let altered = body.replacingOccurrences(of: #""version": 1"#, with: #""version": 2"#)
        let checked = try verifyParmanaRelease(altered, publicKeys: keys, audience: "other", now: afterExpiry(60))
        XCTAssertFalse(checked.valid)
        XCTAssertNil(checked.release ?? checked.businessTransactionId)
        XCTAssertEqual(checked.errors.count, 4)
        for (error, word) in zip(checked.errors, ["version", "does not verify", "audience", "expired"]) {
            XCTAssertTrue(error.contains(word), error)
        }
    }

    func testTheLastMillisecondOfTheSkew() throws {
        for (late, valid) in [(0, true), (0.001, false)] {
            let usual = try verifyParmanaRelease(
                body, publicKeys: keys, audience: audience, now: afterExpiry(30 + late))
            let strict = try verifyParmanaRelease(
                body, publicKeys: keys, audience: audience, now: afterExpiry(late), clockSkewSeconds: 0)
            XCTAssertEqual([usual.valid, strict.valid], [valid, valid])
        }
    }

    func testMistakesThrow() {
        let noTime = Date(timeIntervalSince1970: .nan)
        XCTAssertEqual(
            mistake { try verifyParmanaRelease(body, publicKeys: keys, audience: audience, now: noTime) },
            "invalid_option")
        XCTAssertEqual(
            mistake { try verifyParmanaRelease(body, publicKeys: ["default": "?"], audience: audience, now: Date()) },
            "invalid_key")
    }
}
