import Foundation

/// JSON, CSV or a PEM as it was received: `Data` or `String`.
public protocol DataOrText {
    var receivedBytes: Data { get }
}

extension Data: DataOrText {
    public var receivedBytes: Data { self }
}

extension String: DataOrText {
    public var receivedBytes: Data { Data(utf8) }
}

extension DataOrText {
    /// The generated code would trap on a length that does not fit 32 bits.
    func checked() throws -> Data {
        let bytes = receivedBytes
        guard bytes.count <= Int32.max else {
            throw CounterfoilError.InvalidOption(message: "one input must be under 2 GiB. Split the file.")
        }
        return bytes
    }
}

extension FfiItems {
    static func of(_ inputs: [some DataOrText]) throws -> FfiItems {
        let items = try FfiItems()
        for input in inputs {
            try items.push(item: input.checked())
        }
        return items
    }
}

/// Loaded `Keys`, or a dictionary of key id to PEM.
public protocol PublicKeys {
    func loadedKeys() throws -> Keys
}

extension [String: String]: PublicKeys {
    public func loadedKeys() throws -> Counterfoil.Keys { try .fromPems(self) }
}

extension Keys: PublicKeys {
    public func loadedKeys() -> Keys { self }
}
