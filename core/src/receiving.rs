//! The check that an endpoint makes before it acts on a release.

use std::time::{Duration, SystemTime};

use jiff::{SignedDuration, Timestamp};

use crate::check::signature::Signature;
use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::json::string::quoted;
use crate::json::text::decode_text;
use crate::json::value::{Document, Value};
use crate::kinds::release::shape_faults;
use crate::limits::Limits;
use crate::time;
use crate::trust::keys::Keys;

/// How long after its expiry a release is still taken, since clocks differ: 30 seconds.
pub const DEFAULT_RELEASE_CLOCK_SKEW: Duration = Duration::from_secs(30);

/// The endpoint that has received a release.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Receiver {
    /// Its URL, exactly as it is registered with the gateway.
    pub audience: String,
    /// The time by its clock.
    pub now: SystemTime,
    /// [`DEFAULT_RELEASE_CLOCK_SKEW`], unless it is changed.
    pub clock_skew: Duration,
    /// Bounds on the body's size and depth.
    pub limits: Limits,
    /// How long before its expiry a release is refused, which the SDKs' callers ask for with a negative skew.
    pub(crate) head_start: Duration,
}

impl Receiver {
    /// The endpoint at this URL, at this time.
    pub fn new(audience: impl Into<String>, now: SystemTime) -> Self {
        Self {
            audience: audience.into(),
            now,
            clock_skew: DEFAULT_RELEASE_CLOCK_SKEW,
            limits: Limits::default(),
            head_start: Duration::ZERO,
        }
    }
}

/// Whether an endpoint may act on a release. It must also make sure that it acts only once for each transaction.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[must_use = "the release may not be valid"]
pub struct ReleaseVerification {
    /// The release is well formed, signed, for this endpoint and in date.
    pub valid: bool,
    /// What was signed, as canonical JSON, if it is valid. Act on this, and not on another parse of the body.
    pub release: Option<String>,
    /// The id by which to tell a repeat, if it is valid.
    pub business_transaction_id: Option<String>,
    /// Every failure: of shape, then of the signature, the audience and the expiry.
    pub errors: Vec<String>,
    /// The code of each of `errors`.
    pub codes: Vec<Code>,
}

type Failure = (Code, String);

impl ReleaseVerification {
    fn failed(failures: Vec<Failure>) -> Self {
        let (codes, errors) = failures.into_iter().unzip();
        Self { valid: false, release: None, business_transaction_id: None, errors, codes }
    }
}

/// Checks the body of a request from the gateway, `{release, signature}`, as Parmana's SDKs do. Other members are ignored.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let endpoint = Receiver::new("https://elsewhere.example/execute", std::time::SystemTime::now());
/// let checked = verify_parmana_release(read("release.json"), &Keys::parse(read("keys.json"))?, &endpoint);
/// assert!(!checked.valid && checked.codes[0] == Code::AudienceMismatch);
/// # Ok::<(), Error>(())
/// ```
pub fn verify_parmana_release(body: impl AsRef<[u8]>, public_keys: &Keys, receiver: &Receiver) -> ReleaseVerification {
    check_release(body.as_ref(), Ok(public_keys), receiver)
}

/// `keys` may be the reason why none could be loaded.
pub(crate) fn check_release(body: &[u8], keys: Result<&Keys, &str>, receiver: &Receiver) -> ReleaseVerification {
    let checked = decode_text(body, receiver.limits.max_record_bytes).and_then(|text| {
        Document::parse(&text, receiver.limits.max_depth).map(|body| check_body(body.root(), keys, receiver))
    });
    checked.unwrap_or_else(|fault| {
        ReleaseVerification::failed(vec![(fault.code, format!("the body cannot be read: {}", fault.message))])
    })
}

fn check_body(body: Value<'_>, keys: Result<&Keys, &str>, receiver: &Receiver) -> ReleaseVerification {
    let object = |name| body.get(name).filter(|member| member.is_object());
    let (Some(release), Some(signature)) = (object("release"), object("signature")) else {
        return ReleaseVerification::failed(vec![malformed("the body needs the objects `release` and `signature`.")]);
    };
    let mut failures = Vec::new();
    if release.get("version").and_then(Value::as_u64) != Some(1) {
        failures.push((Code::UnsupportedVersion, "release.version must be 1.".to_owned()));
    }
    let misshapen = shape_faults(release).into_iter();
    failures.extend(misshapen.map(|(name, wanted)| malformed(&format!("release.{name} must be {wanted}."))));
    let (message, now) = (release.to_text(), Timestamp::try_from(receiver.now).ok());
    let keys = keys.map_err(|fault| (Code::UnknownKey, format!("the public keys cannot be used: {fault}")));
    failures.extend(keys.and_then(|keys| check_signature(signature, &message, release, keys, now)).err());
    if release.text("audience").as_deref() != Some(&receiver.audience) {
        let message = format!("release.audience is not this endpoint, {}.", quoted(&receiver.audience));
        failures.push((Code::AudienceMismatch, message));
    }
    failures.extend(check_expiry(release, now, receiver).err());
    if !failures.is_empty() {
        return ReleaseVerification::failed(failures);
    }
    ReleaseVerification {
        valid: true,
        release: Some(message),
        business_transaction_id: release.string_at("/businessTransactionId"),
        errors: Vec::new(),
        codes: Vec::new(),
    }
}

fn malformed(message: &str) -> Failure {
    (Code::MalformedRecord, message.to_owned())
}

fn check_signature(
    carrier: Value<'_>,
    message: &str,
    release: Value<'_>,
    keys: &Keys,
    now: Option<Timestamp>,
) -> Result<(), Failure> {
    if carrier.text("algorithm").as_deref() != Some(Algorithm::Ed25519.as_str()) {
        return Err((Code::UnsupportedAlgorithm, "signature.algorithm must be ed25519.".to_owned()));
    }
    let (Some(key_id), Some(text)) = (carrier.text("keyId"), carrier.text("value")) else {
        return Err(malformed("signature.keyId and signature.value must be strings."));
    };
    let signature = Signature { algorithm: Algorithm::Ed25519, key_id, text };
    let key = signature.verify(keys, message, release.text("issuedAt").as_deref(), None);
    let key = key.map_err(|fault| (fault.code, fault.message))?;
    // Whoever holds a retired key can sign an old `issuedAt` beside a fresh expiry.
    if !keys.is_in_window(key, now) {
        let message = format!("the key {} is not trusted now. Check its window in the trust file.", key.fingerprint);
        return Err((Code::KeyOutsideWindow, message));
    }
    Ok(())
}

fn check_expiry(release: Value<'_>, now: Option<Timestamp>, receiver: &Receiver) -> Result<(), Failure> {
    let expiry = release.text("expiresAt").and_then(|text| time::parse_expiry(&text));
    let expiry = expiry.ok_or_else(|| malformed("release.expiresAt is not a time."))?;
    let now = now.ok_or_else(|| (Code::ReleaseExpired, "the time given as now is out of range.".to_owned()))?;
    let signed = |length| SignedDuration::try_from(length).unwrap_or(SignedDuration::MAX);
    if now.duration_since(expiry) > signed(receiver.clock_skew) - signed(receiver.head_start) {
        return Err((Code::ReleaseExpired, format!("the release expired at {}.", time::spell(expiry))));
    }
    Ok(())
}
