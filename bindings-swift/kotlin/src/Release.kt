package counterfoil

import java.util.Date

/**
 * Checks a request from the gateway, `{release, signature}`, for the endpoint whose registered URL is [audience].
 * The caller must also make sure that it acts only once for each `businessTransactionId`.
 */
fun verifyParmanaRelease(
    body: ByteArray,
    publicKeys: Keys,
    audience: String,
    now: Date,
    clockSkewSeconds: Long = DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
): ReleaseVerification = body.lend {
    ffiVerifyRelease(it, publicKeys.ffi, audience, now.time / 1000.0, clockSkewSeconds.toDouble())
}

fun verifyParmanaRelease(
    body: ByteArray,
    publicKeys: Map<String, String>,
    audience: String,
    now: Date,
    clockSkewSeconds: Long = DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
): ReleaseVerification = publicKeys.load { verifyParmanaRelease(body, it, audience, now, clockSkewSeconds) }

fun verifyParmanaRelease(
    body: String,
    publicKeys: Keys,
    audience: String,
    now: Date,
    clockSkewSeconds: Long = DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
): ReleaseVerification = verifyParmanaRelease(body.utf8(), publicKeys, audience, now, clockSkewSeconds)

fun verifyParmanaRelease(
    body: String,
    publicKeys: Map<String, String>,
    audience: String,
    now: Date,
    clockSkewSeconds: Long = DEFAULT_RELEASE_CLOCK_SKEW_SECONDS,
): ReleaseVerification = verifyParmanaRelease(body.utf8(), publicKeys, audience, now, clockSkewSeconds)
