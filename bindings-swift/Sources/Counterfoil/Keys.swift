/// Public keys by id, with the rules of any trust files. They only ever come from the caller, never from the evidence.
public struct Keys: Sendable {
    let ffi: FfiKeys

    /// Reads a PEM, which then answers to any id; a JSON map of id to PEM; a key answer or key list; or a trust file.
    public static func parse(_ text: some DataOrText) throws -> Keys {
        try Keys(ffi: .parse(text: text.checked()))
    }

    /// Reads one PEM for each key id.
    public static func fromPems(_ pems: [String: String]) throws -> Keys {
        try Keys(ffi: .fromPems(pems: pems))
    }

    /// Reads a trust file, and refuses every other form, so that its rules cannot go missing unnoticed.
    public static func fromTrustFile(_ text: some DataOrText) throws -> Keys {
        try Keys(ffi: .fromTrustFile(text: text.checked()))
    }

    /// Both sets as one. Where the rules of two trust files differ, the stricter wins.
    public func merged(with other: Keys) throws -> Keys {
        try Keys(ffi: ffi.merge(other: other.ffi))
    }

    /// Throws unless every key has one of these fingerprints.
    public func requireFingerprints(_ fingerprints: [String]) throws {
        try ffi.requireFingerprints(fingerprints: fingerprints)
    }

    /// Every key, in order of id.
    public func list() throws -> [KeyInfo] {
        try ffi.list()
    }
}
