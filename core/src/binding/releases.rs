//! The check of a release, from the plain values that every language has.

use std::time::{Duration, SystemTime};

use crate::error::Error;
use crate::receiving::{Receiver, ReleaseVerification, check_release};
use crate::trust::keys::Keys;

/// The endpoint at `audience`, `now` seconds after 1970. A negative skew refuses a release that long before it expires.
pub fn receiver(audience: String, now: f64, clock_skew_seconds: f64) -> Result<Receiver, Error> {
    let unusable = |what: &str, value: f64| Error::InvalidOption(format!("{what} cannot be {value:?} seconds"));
    let skew = magnitude(clock_skew_seconds).ok_or_else(|| unusable("the clock skew", clock_skew_seconds))?;
    let (clock_skew, head_start) =
        if clock_skew_seconds < 0.0 { (Duration::ZERO, skew) } else { (skew, Duration::ZERO) };
    let time = after_1970(now).ok_or_else(|| unusable("the time since 1970", now))?;
    Ok(Receiver { clock_skew, head_start, ..Receiver::new(audience, time) })
}

/// [`verify_parmana_release`](crate::verify_parmana_release) for the SDKs' callers, who expect no exception for keys
/// that could not be loaded. Why they could not takes the place of the signature's error.
pub fn verify_release(body: &[u8], keys: Result<&Keys, &str>, receiver: &Receiver) -> ReleaseVerification {
    check_release(body, keys, receiver)
}

fn after_1970(seconds: f64) -> Option<SystemTime> {
    let (epoch, distance) = (SystemTime::UNIX_EPOCH, magnitude(seconds)?);
    if seconds < 0.0 { epoch.checked_sub(distance) } else { epoch.checked_add(distance) }
}

/// To the nearest microsecond: a float holds today's time no better, and its error must not cross an expiry.
fn magnitude(seconds: f64) -> Option<Duration> {
    let exact = Duration::try_from_secs_f64(seconds.abs()).ok()?;
    u64::try_from((exact.as_nanos() + 500) / 1000).ok().map(Duration::from_micros)
}
