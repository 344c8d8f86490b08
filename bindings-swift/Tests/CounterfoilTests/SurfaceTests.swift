import Counterfoil
import XCTest

final class SurfaceTests: XCTestCase {
    let keys = try! Keys.parse(sample("keys.json"))
    let record = try! sample("trust-record.json")
    let amount = "/transaction/intent/parameters/amount"

    func testAValidReportGivesSignedContentOnly() throws {
        let report = try verifyExecutionTrustRecordOffline(record, publicKeys: ["default": sampleText("default.pem")])
        try report.requireValid()
        XCTAssertEqual([report.kind, report.subject?.target], [Kind.trustRecord, "orders/1042"])
        XCTAssertEqual(try [report.get(amount), report.get("/updatedAt")], ["1250.5", nil])
        XCTAssertEqual(report.signers.map(\.fingerprint), [try keyFingerprint(sample("default.pem"))])
        XCTAssertTrue(report.signedContent!.contains("item returned"))
        XCTAssertFalse("\(report) \([report])".contains("item returned"))
    }

    func testATamperedRecordGivesNothing() throws {
        let report = try verifyExecutionTrustRecordOffline(sampleText("trust-record-tampered.json"), publicKeys: keys)
        XCTAssertEqual(report.verdict, .invalid)
        XCTAssertEqual(errorCodes(report.findings), [Code.hashMismatch, Code.signatureInvalid])
        XCTAssertNil(try report.get(amount))
        XCTAssertThrowsError(try report.requireValid()) {
            XCTAssertEqual(($0 as? CounterfoilError)?.code, "not_valid")
            XCTAssertTrue($0.localizedDescription.hasPrefix("the evidence is invalid. hash_mismatch"))
        }
    }

    func testExpectedStringsStayText() throws {
        let verdicts = try ["orders/1042", "orders/1", #"orders\/1042"#, "\""].map {
            let options = Options(expect: Expect(strings: ["/transaction/intent/target": $0]))
            return try Verifier(keys: keys, options: options).verify(record).verdict
        }
        XCTAssertEqual(verdicts, [.valid, .invalid, .invalid, .invalid])
    }

    func testMistakesAreTypedErrors() {
        XCTAssertEqual(mistake { try Verifier(keys: ["default": "not a key"]) }, "invalid_key")
        XCTAssertEqual(mistake { try Keys.fromTrustFile(sample("keys.json")) }, "invalid_key")
        XCTAssertEqual(mistake { try canonicalize("{") }, "invalid_json")
        for options in [
            Options(threads: -1), Options(limits: Limits(maxDepth: -1)), Options(expect: Expect(kind: "x")),
        ] {
            XCTAssertEqual(mistake { try Verifier(keys: keys, options: options) }, "invalid_option")
        }
    }

    func testAPanicIsThrown() {
        XCTAssertThrowsError(try ffiPanic()) {
            XCTAssertEqual($0.localizedDescription, "the tests asked for this panic")
        }
    }

    func testKeysMergeAndPin() throws {
        let (one, trusted) = try (Keys.parse(sample("default.pem")), Keys.fromTrustFile(sample("trust.json")))
        let merged = try one.merged(with: trusted)
        XCTAssertEqual(try merged.list().map(\.keyId), ["default", "default-secondary", nil])
        let pins = try one.list().map(\.fingerprint)
        XCTAssertEqual(
            [one, merged].map { keys in mistake { try keys.requireFingerprints(pins) } }, [nil, "invalid_key"])
    }

    func testManyItemsKeepTheirOrderAcrossThreadsAndTasks() async throws {
        let verifier = try Verifier(keys: keys, options: Options(threads: 2))
        let items = Array(repeating: [record, Data(), (Data("x".utf8) + record).dropFirst()], count: 30).flatMap { $0 }
        async let (first, second) = (verifier.verifyMany(items), verifier.verifyMany(items))
        let reports = try await first + second
        XCTAssertEqual(reports.map(\.valid), (items + items).map { !$0.isEmpty })
    }

    func testAnExportTakesAPem() throws {
        let one = try XCTUnwrap(sharedCases().first { $0["name"].text == "export" })
        let pem = try caseFile(one["keys"].text!)
        let report = try verifyExportOffline(
            caseFile(one["input"].text!), publicKey: pem, applicationId: one["applicationId"].text!,
            orchestrationId: one["orchestrationId"].text!)
        XCTAssertEqual(report.keyId, try keyFingerprint(pem))
    }

    func testAnAuditsLimitsReplaceOnlyThoseGiven() throws {
        let rows = try [sampleText("day/execution-audit-events.jsonl")]
        let options = AuditOptions(limits: Limits(maxDepth: 1))
        let chains = try verifyAuditChainOffline(rows, publicKeys: keys, options: options)
        XCTAssertEqual(Set(chains.findings.map(\.code)), [Code.nothingVerified, Code.limitExceeded])
        let verifier = try Verifier(keys: keys, options: Options(limits: Limits(maxRecordBytes: 9999, maxDepth: 9)))
        let used = try verifier.audit(rows, options: options).options.limits
        let expected = Limits(maxRecordBytes: 9999, maxExportBytes: 512 << 20, maxDepth: 1, maxUnreadableItems: 10_000)
        XCTAssertEqual(used, expected)
    }

    func testSavedHeadsCatchARemovedTail() throws {
        let rows = try sampleText("day/execution-audit-events.jsonl").split(separator: "\n").map(String.init)
        let heads = try XCTUnwrap(verifyAuditChainOffline(rows, publicKeys: keys).heads)
        let options = try AuditOptions(heads: Heads.parse(heads.toJson()), complete: true)
        XCTAssertEqual(options.heads, heads)
        try verifyAuditChainOffline(rows, publicKeys: keys, options: options).requireValid()
        let cut = try verifyAuditChainOffline(Array(rows.dropLast()), publicKeys: keys, options: options)
        XCTAssertEqual(cut.findings.first?.code, Code.headMismatch)
        XCTAssertEqual(mistake { try cut.requireValid() }, "not_valid")
    }

    func testHashesAndAnchors() throws {
        XCTAssertEqual(try canonicalize(#"{"b": 1.0, "10": 1e21, "9": "\u00e9"}"#), #"{"9":"é","10":1e+21,"b":1}"#)
        let policy = try sample("policies/shop-refund/1.2.0/policy.json")
        XCTAssertEqual(try evidenceAnchor(record)?.policyContentHash, try policyContentHash(policy))
        let approvals = try [sample("day/policy-approvals.csv")]
        XCTAssertEqual(try resolveGovernanceAnchor(policy, approvals: approvals, publicKeys: keys).status, .verified)
    }

    func testIntentSteps() throws {
        let errored = try IntentStatus(state: .prepared).fail(reason: "timeout")
        XCTAssertEqual(errored, try IntentStatus.parse(#"{"state": "ERRORED", "failureReason": "timeout"}"#))
        XCTAssertEqual(mistake { try errored.release(at: "now") }, "invalid_transition")
        XCTAssertEqual(nextStep(state: errored.state, hasTrustRecord: false), .checkThenResolve)
        XCTAssertEqual(IntentState.allCases.filter(\.isOpen), [.prepared, .released, .errored])
        XCTAssertEqual(IntentState.allCases.filter(errored.state.canBecome), [.finalized, .resolved])
        XCTAssertTrue(NextStep.finalize.advice.hasPrefix("Finalize"))
        XCTAssertEqual(
            try IntentStatus(state: .prepared).release(at: "1").finalize(
                trustRecordId: "r", at: "2", hasTrustRecord: false),
            IntentStatus(
                state: .finalized, releasedAt: "1", finalizedAt: "2", finalizationMode: .repaired, trustRecordId: "r"))
    }

    func testConstantsAreTheCoresLists() throws {
        let lists = try JSONDecoder().decode([[String]].self, from: read("bindings-swift/build/constants.json"))
        XCTAssertEqual(
            [Code.all, Kind.all, Algorithm.all, ChainKind.all, FaultStatus.all, Trail.all, Outcome.all], lists)
        XCTAssertEqual([Code.unknownKey, Algorithm.mlDsa65], ["unknown_key", "dilithium3"])
    }
}
