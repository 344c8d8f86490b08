//! The check that an endpoint makes before it acts on a release.

use crate::Result;
use crate::convert::to_record;
use crate::keys::FfiKeys;
use crate::records::ReleaseVerification;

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
    to_record(&counterfoil::verify_parmana_release(body, keys.0.keys(), &receiver))
}
