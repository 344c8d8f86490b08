import Foundation

/// Checks a request from the gateway, `{release, signature}`, for the endpoint whose registered URL is `audience`.
/// The caller must also make sure that it acts only once for each `businessTransactionId`.
public func verifyParmanaRelease(
    _ body: some DataOrText, publicKeys: some PublicKeys, audience: String, now: Date,
    clockSkewSeconds: TimeInterval = defaultReleaseClockSkewSeconds
) throws -> ReleaseVerification {
    try ffiVerifyRelease(
        body: body.checked(), keys: publicKeys.loadedKeys().ffi, audience: audience, now: now.timeIntervalSince1970,
        clockSkewSeconds: clockSkewSeconds)
}
