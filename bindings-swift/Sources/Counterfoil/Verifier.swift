/// Keys and options loaded once, for evidence of any kind: bare, in one of the API's wrappers or as a table row.
public struct Verifier: Sendable {
    private let ffi: FfiVerifier

    public init(keys: some PublicKeys, options: Options = Options()) throws {
        ffi = try FfiVerifier(keys: keys.loadedKeys().ffi, options: options)
    }

    /// Verifies one item.
    public func verify(_ evidence: some DataOrText) throws -> Report {
        try ffi.verify(evidence: evidence.checked())
    }

    /// Gives one report for each item, in order.
    public func verifyMany(_ items: [some DataOrText]) throws -> [Report] {
        try ffi.verifyMany(items: .of(items))
    }

    /// Verifies every item in a whole file. A file without items gives one report, `nothing_verified`.
    public func verifyAll(_ file: some DataOrText) throws -> [Report] {
        try ffi.verifyAll(file: file.checked())
    }

    /// Verifies each item deeply, then checks what holds between them. An item is one artifact or a whole file.
    public func audit(_ items: [some DataOrText], options: AuditOptions = AuditOptions()) throws -> AuditReport {
        try ffiAudit(verifier: ffi, items: .of(items), options: options)
    }

    /// Audits the items, and tells the story of the one transaction that has this id or target, or of the only one.
    public func show(
        _ items: [some DataOrText], id: String? = nil, options: AuditOptions = AuditOptions()
    ) throws -> TransactionStory {
        try ffiShow(verifier: ffi, items: .of(items), id: id, options: options)
    }
}

// The same calls with options of their own, which are laid over the verifier's member by member.
extension Verifier {
    public func verify(_ evidence: some DataOrText, options: CallOptions) throws -> Report {
        try ffi.forCall(options: options).verify(evidence: evidence.checked())
    }

    public func verifyMany(_ items: [some DataOrText], options: CallOptions) throws -> [Report] {
        try ffi.forCall(options: options).verifyMany(items: .of(items))
    }

    public func verifyAll(_ file: some DataOrText, options: CallOptions) throws -> [Report] {
        try ffi.forCall(options: options).verifyAll(file: file.checked())
    }

    public func audit(
        _ items: [some DataOrText], options: AuditOptions = AuditOptions(), verifying: CallOptions
    ) throws -> AuditReport {
        try ffiAudit(verifier: ffi.forCall(options: verifying), items: .of(items), options: options)
    }

    public func show(
        _ items: [some DataOrText], id: String? = nil, options: AuditOptions = AuditOptions(), verifying: CallOptions
    ) throws -> TransactionStory {
        try ffiShow(verifier: ffi.forCall(options: verifying), items: .of(items), id: id, options: options)
    }
}
