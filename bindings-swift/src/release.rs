//! The check that an endpoint makes before it acts on a release.

use crate::Result;
use crate::keys::FfiKeys;
use crate::mirror::{Mirror, mirror};

mirror! {
    /// Whether an endpoint may act on a release. It must also make sure that it acts only once for each transaction.
    struct ReleaseVerification from counterfoil::ReleaseVerification {
        /// The release is well formed, signed, for this endpoint and in date.
        valid: bool,
        /// What was signed, as canonical JSON, if it is valid. Act on this, and not on another parse of the body.
        release: Option<String>,
        /// The id by which to tell a repeat, if it is valid.
        business_transaction_id: Option<String>,
        /// Every failure: of shape, then of the signature, the audience and the expiry.
        errors: Vec<String>,
        /// The constant of `Code` for each of `errors`.
        #[uniffi(default)]
        codes: Vec<String>,
    }
}

/// `now` is in seconds since 1970. uniffi's own times need `java.time`, which Android lacks before API level 26.
#[uniffi::export]
fn ffi_verify_release(
    body: &[u8],
    keys: &FfiKeys,
    audience: String,
    now: f64,
    clock_skew_seconds: f64,
) -> Result<ReleaseVerification> {
    let receiver = counterfoil::binding::receiver(audience, now, clock_skew_seconds)?;
    Ok(counterfoil::verify_parmana_release(body, keys.0.keys(), &receiver).mirror())
}
