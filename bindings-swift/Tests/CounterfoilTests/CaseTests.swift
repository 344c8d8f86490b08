import Counterfoil
import XCTest

final class CaseTests: XCTestCase {
    func testEveryCaseGivesTheCoresWholeReport() throws {
        let (cases, reports) = try (sharedCases(), Json(parsing: caseFile("reports.json")))
        XCTAssertGreaterThan(cases.count, 300)
        for one in cases {
            let name = try XCTUnwrap(one["name"].text)
            if let code = one["expect"]["error"].text {
                XCTAssertEqual(mistake { try run(one) }, code, name)
            } else {
                let printed = try Json(parsing: Data(run(one).utf8))
                XCTAssertEqual(asRecorded(printed, reports[name]), reports[name], name)
            }
        }
    }

    /// `value` with the placeholder for each text that the record leaves open.
    private func asRecorded(_ value: Json, _ recorded: Json) -> Json {
        switch value {
        case .object(let members):
            let pairs = members.map { ($0.key, asRecorded($0.value, recorded[$0.key])) }
            return .object(Dictionary(uniqueKeysWithValues: pairs))
        case .array(let items) where items.count == recorded.items.count:
            return .array(zip(items, recorded.items).map { asRecorded($0.0, $0.1) })
        case .string(let text) where !text.isEmpty && recorded.text == "<any text>":
            return recorded
        default:
            return value
        }
    }

    private func file(_ path: Json) throws -> Data { try caseFile(XCTUnwrap(path.text)) }

    private func policies(_ listed: Json) throws -> [Policy] {
        try listed.items.map {
            try Policy(name: $0["name"].text!, version: $0["version"].text!, json: file($0["file"]))
        }
    }

    /// `toJson` reads the Swift struct, so every member has crossed the boundary both ways.
    private func run(_ one: Json) throws -> String {
        let (given, rules, keys) = try (one["options"], one["auditOptions"], Keys.parse(file(one["keys"])))
        let limits = Limits(
            maxRecordBytes: given["maxRecordBytes"].integer, maxExportBytes: given["maxExportBytes"].integer,
            maxDepth: given["maxDepth"].integer)
        let values = try given["expect"]["values"].members.mapValues { try canonicalize(JSONEncoder().encode($0)) }
        let options = try Options(
            deep: given.members["deep"]?.isTrue, requireHybrid: given["requireHybrid"].isTrue,
            hybridRequiredFrom: given["hybridRequiredFrom"].text,
            requireFullCoverage: given["requireFullCoverage"].isTrue,
            expect: Expect(kind: given["expect"]["kind"].text, values: values),
            approverKeys: given["approverKeys"].members.mapValues { try Keys.parse(file($0)) }, limits: limits,
            policies: policies(given["policies"]))
        let heads = try rules.members["heads"].map { try Heads.parse(JSONEncoder().encode($0)) }
        let audit = try AuditOptions(
            heads: heads, complete: rules["complete"].isTrue, acceptStarts: rules["acceptStarts"].isTrue,
            allowUnsigned: rules["allowUnsigned"].isTrue,
            policies: policies(rules["policies"]))
        let (input, inputs) = try (one["input"].text.map(caseFile) ?? Data(), one["inputs"].items.map(file))
        let verifier = { try Verifier(keys: keys, options: options) }

        switch one["call"].text {
        case "verify": return try verifier().verify(input).toJson()
        case "verify_all": return try "[\(verifier().verifyAll(input).map { try $0.toJson() }.joined(separator: ","))]"
        case "audit": return try verifier().audit(inputs, options: audit).toJson()
        case "audit_chain": return try verifyAuditChainOffline(inputs, publicKeys: keys, options: audit).toJson()
        case "export":
            let root = given["earlierRoot"]["hash"].text.map {
                EarlierRoot(revision: given["earlierRoot"]["revision"].integer!, hash: $0)
            }
            return try verifyExportOffline(
                input, publicKey: keys, applicationId: one["applicationId"].text!,
                orchestrationId: one["orchestrationId"].text!,
                options: ExportOptions(fingerprint: given["fingerprint"].text, earlierRoot: root, limits: limits)
            ).toJson()
        case let call:
            let byKind: [String?: (Data, Keys, Options) throws -> Report] = [
                "trust_record": verifyExecutionTrustRecordOffline, "execution_intent": verifyExecutionIntentOffline,
                "refusal_record": verifyRefusalRecordOffline, "audit_event": verifyAuditEventOffline,
                "policy_approval": verifyPolicyApprovalOffline,
            ]
            return try XCTUnwrap(byKind[call])(input, keys, options).toJson()
        }
    }
}
