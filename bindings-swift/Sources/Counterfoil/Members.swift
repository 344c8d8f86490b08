import Foundation

// Members of generated types that uniffi cannot declare.

extension Report {
    /// The signed value at a JSON Pointer, as canonical JSON. `nil` unless the report is valid and that is signed.
    public func get(_ pointer: String) throws -> String? { try get(pointer: pointer) }
}

extension Heads {
    /// Reads what `toJson` wrote.
    public static func parse(_ json: some DataOrText) throws -> Heads { try ffiParseHeads(json: json.checked()) }
}

extension IntentStatus {
    /// Reads the `status` of an API answer.
    public static func parse(_ json: some DataOrText) throws -> IntentStatus {
        try ffiParseIntentStatus(json: json.checked())
    }
}

extension IntentState {
    /// Whether the intent is neither finalized nor resolved.
    public var isOpen: Bool { ffiIsOpen(state: self) }

    /// Whether the gateway allows this change of state.
    public func canBecome(_ next: IntentState) -> Bool { ffiCanBecome(state: self, next: next) }
}

extension NextStep {
    /// The step in words, for an operator.
    public var advice: String { ffiAdvice(step: self) }
}

extension CounterfoilError: LocalizedError {
    /// A stable name for the kind of mistake, the same in every language.
    public var code: String { parts.code }

    public var errorDescription: String? { parts.message }

    private var parts: (code: String, message: String) {
        switch self {
        case .InvalidKey(let message): ("invalid_key", message)
        case .InvalidOption(let message): ("invalid_option", message)
        case .InvalidJson(let message): ("invalid_json", message)
        case .InvalidTransition(let message): ("invalid_transition", message)
        case .Unreadable(let message): ("unreadable", message)
        case .NotValid(let message): ("not_valid", message)
        }
    }
}
