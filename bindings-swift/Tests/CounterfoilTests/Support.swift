import Counterfoil
import Foundation
import XCTest

let checkout = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../..").standardized

func read(_ path: String) throws -> Data { try Data(contentsOf: checkout.appendingPathComponent(path)) }
func sample(_ name: String) throws -> Data { try read("examples/evidence/\(name)") }
func sampleText(_ name: String) throws -> String { try String(decoding: sample(name), as: UTF8.self) }
func caseFile(_ name: String) throws -> Data { try read("tests/cases/\(name)") }

func errorCodes(_ findings: [Finding]) -> [String] { findings.filter { $0.severity == .error }.map(\.code) }

/// The code of the error that `call` throws.
func mistake(_ call: () throws -> Any?) -> String? {
    do {
        _ = try call()
        return nil
    } catch {
        return (error as? CounterfoilError)?.code ?? "\(error)"
    }
}

/// Any JSON. Foundation's own objects would call `true` equal to `1`.
enum Json: Codable, Equatable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([Json])
    case object([String: Json])

    init(parsing data: Data) throws { self = try JSONDecoder().decode(Json.self, from: data) }

    init(from decoder: Decoder) throws {
        let one = try decoder.singleValueContainer()
        if one.decodeNil() {
            self = .null
        } else {
            self =
                try (try? .string(one.decode(String.self))) ?? (try? .bool(one.decode(Bool.self)))
                ?? (try? .number(one.decode(Double.self))) ?? (try? .array(one.decode([Json].self)))
                ?? .object(one.decode([String: Json].self))
        }
    }

    func encode(to encoder: Encoder) throws {
        var one = encoder.singleValueContainer()
        switch self {
        case .null: try one.encodeNil()
        case .bool(let value as Encodable), .number(let value as Encodable), .string(let value as Encodable),
            .array(let value as Encodable), .object(let value as Encodable):
            try one.encode(value)
        }
    }

    subscript(name: String) -> Json { members[name] ?? .null }
    var members: [String: Json] { if case .object(let members) = self { members } else { [:] } }
    var items: [Json] { if case .array(let items) = self { items } else { [] } }
    var text: String? { if case .string(let text) = self { text } else { nil } }
    var integer: Int64? { if case .number(let number) = self { Int64(number) } else { nil } }
    var isTrue: Bool { self == .bool(true) }
}

func sharedCases() throws -> [Json] { try Json(parsing: caseFile("cases.json")).items }
