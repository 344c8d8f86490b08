// The calls and stored files of release 39659cf. This file is only ever added to.
import Counterfoil
import Foundation
import XCTest

private func released(_ path: String) throws -> Data { try read("tests/released/39659cf/\(path)") }
private func evidence(_ path: String) throws -> Data { try released("evidence/\(path)") }
private func text(_ data: Data) -> String { String(decoding: data, as: UTF8.self) }

private let fingerprint = "sha256:7f3d28c11a12e6024e3b8314b1e4bb19c1e2dfe351a327e660af39c3770cacb2"
private let policyPath = "policies/shop-refund/1.2.0/policy.json"
private let target = "/transaction/intent/target"

/// A caller's own types may conform to the two protocols.
private struct OwnFile: DataOrText, PublicKeys {
    let receivedBytes: Data
    func loadedKeys() throws -> Keys { try .parse(self) }
}

final class ReleasedCallTests: XCTestCase {
    func testEachKindVerifies() throws {
        let keys = try Keys.parse(evidence("keys.json"))
        let pems = try ["default": text(evidence("default.pem"))]
        let ownKeys = try OwnFile(receivedBytes: evidence("keys.json"))
        let reports: [Report] = try [
            verifyExecutionTrustRecordOffline(evidence("trust-record.json"), publicKeys: keys, options: Options()),
            verifyExecutionIntentOffline(text(evidence("intent.json")), publicKeys: pems, options: Options()),
            verifyRefusalRecordOffline(evidence("refusal.json"), publicKeys: ownKeys, options: Options()),
            verifyAuditEventOffline(evidence("audit-event.json"), publicKeys: keys, options: Options()),
            verifyPolicyApprovalOffline(evidence("approval.json"), publicKeys: keys, options: Options()),
            verifyExecutionTrustRecordOffline(evidence("trust-record.json"), publicKeys: keys),
            verifyExecutionIntentOffline(evidence("intent.json"), publicKeys: keys),
            verifyRefusalRecordOffline(evidence("refusal.json"), publicKeys: keys),
            verifyAuditEventOffline(evidence("audit-event.json"), publicKeys: keys),
            verifyPolicyApprovalOffline(evidence("approval.json"), publicKeys: keys),
        ]
        XCTAssertEqual(Set(reports.map(\.verdict)), [.valid])
    }

    func testAVerifierTakesEveryOption() throws {
        let keys = try Keys.fromTrustFile(evidence("trust.json"))
        var options = Options()
        (options.deep, options.requireHybrid, options.requireFullCoverage) = (true, true, true)
        options.hybridRequiredFrom = "2026-01-01"
        options.expect = Expect(kind: Kind.trustRecord)
        options.expect.strings[target] = "sellers/118"
        options.approverKeys = ["someone": keys]
        options.limits.maxDepth = 64
        options.threads = 2
        let verifier = try Verifier(keys: keys, options: rebuilt(options))

        let hybrid = try evidence("trust-record-hybrid.json")
        let report = try rebuilt(verifier.verify(hybrid))
        try report.requireValid()
        XCTAssertEqual(try [report.get(target), report.get(pointer: target)], [#""sellers/118""#, #""sellers/118""#])
        XCTAssertEqual(try report.toJson(), report.description)
        XCTAssertEqual(try verifier.verifyMany([hybrid, evidence("trust-record.json")]).map(\.valid), [true, false])
        XCTAssertEqual(try verifier.verifyAll(hybrid).map(\.valid), [true])
        XCTAssertEqual(try [hybrid].map(verifier.verify).map(\.valid), [true])
    }

    func testAuditsTakeStoredHeads() throws {
        let keys = try Keys.parse(evidence("keys.json"))
        let heads = try Heads.parse(released("stored/heads.json"))
        XCTAssertEqual(try Heads.parse(rebuilt(heads).toJson()).chains, heads.chains)
        let inputs = try Json(parsing: released("stored/audit.json"))["inputs"].items
        let day = try inputs.compactMap { $0["file"].text }.map(released)
        var options = AuditOptions(heads: heads, complete: true)
        options.policies = try [Policy(name: "shop-refund", version: "1.2.0", json: evidence(policyPath))]

        let report = try rebuilt(Verifier(keys: keys).audit(day, options: options))
        try report.requireValid()
        XCTAssertEqual(report.counts, Counts(valid: 77, invalid: 0, unverifiable: 0))
        XCTAssertEqual(try Json(parsing: Data(report.toJson().utf8))["chainsChecked"].integer, 14)
        let events = try [evidence("day/caller-audit-events.csv")]
        try Verifier(keys: keys).audit(events).requireValid()
        try verifyAuditChainOffline(events, publicKeys: keys).requireValid()
        try verifyAuditChainOffline(events, publicKeys: keys, options: AuditOptions()).requireValid()
    }

    func testTheStoredExportVerifies() throws {
        let (export, pem) = try (released("stored/export.json"), evidence("export-key.pem"))
        let application = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30"
        let orchestration = "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352"
        let first = try verifyExportOffline(
            export, publicKey: pem, applicationId: application, orchestrationId: orchestration)
        var options = ExportOptions(fingerprint: first.keyId)
        options.earlierRoot = try EarlierRoot(revision: 20, hash: XCTUnwrap(first.chainRoot))
        let second = try verifyExportOffline(
            export, publicKey: Keys.parse(pem), applicationId: application, orchestrationId: orchestration,
            options: options)
        try second.requireValid()
        XCTAssertEqual(try Json(parsing: Data(second.toJson().utf8))["event_count"].integer, 20)
    }

    func testKeysAndHashes() throws {
        let (pem, policy) = try (evidence("default.pem"), evidence(policyPath))
        let keys = try Keys.fromPems(["default": text(pem)]).merged(with: .parse(pem))
        try keys.requireFingerprints([fingerprint])
        XCTAssertEqual(try keys.list().first?.fingerprint, fingerprint)
        XCTAssertEqual(try keyFingerprint(pem), fingerprint)
        XCTAssertEqual(try canonicalize(#"{"b": 1.0, "a": []}"#), #"{"a":[],"b":1}"#)
        XCTAssertEqual(try canonicalize("[ ]", limits: Limits(maxDepth: 2)), "[]")
        XCTAssertEqual(try policyContentHash(policy).prefix(16), "8a919b47524de6b1")
        XCTAssertEqual(try evidenceAnchor(evidence("trust-record.json"))?.anchorHash.prefix(16), "8a0622ece1f16e55")
        let anchor = try resolveGovernanceAnchor(policy, approvals: [evidence("approval.json")], publicKeys: keys)
        XCTAssertEqual(anchor.status, .verified)
    }

    func testIntentStates() throws {
        let sent = try IntentStatus(state: .prepared).release(at: "t1")
        XCTAssertEqual(sent, try IntentStatus.parse(#"{"state": "RELEASED", "releasedAt": "t1"}"#))
        XCTAssertEqual(try sent.finalize(trustRecordId: "r1", at: "t2", hasTrustRecord: false).state, .finalized)
        let resolved = try IntentStatus(state: .prepared).fail(reason: "late")
            .resolve(resolution: .executed, note: "seen", by: "ops", at: "t2", hasTrustRecord: false)
        XCTAssertFalse(resolved.state.isOpen)
        XCTAssertTrue(IntentState.prepared.canBecome(.released))
        XCTAssertEqual(nextStep(state: .released, hasTrustRecord: false), .finalize)
        XCTAssertNotEqual(NextStep.finalize.advice, "")
    }

    func testErrorsKeepTheirCodes() {
        let errors: [String: CounterfoilError] = [
            "invalid_key": .InvalidKey(message: "m"), "invalid_option": .InvalidOption(message: "m"),
            "invalid_json": .InvalidJson(message: "m"), "invalid_transition": .InvalidTransition(message: "m"),
            "unreadable": .Unreadable(message: "m"), "not_valid": .NotValid(message: "m"),
        ]
        for (code, error) in errors {
            XCTAssertEqual([error.code, error.errorDescription], [code, "m"])
        }
        XCTAssertEqual(mistake { try Keys.parse("not a key") }, "invalid_key")
    }
}
