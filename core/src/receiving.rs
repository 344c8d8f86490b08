//! The check that an endpoint makes before it acts on a release.

use std::time::{Duration, SystemTime};

use jiff::{SignedDuration, Timestamp};

use crate::check::signature::Signature;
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
}

impl Receiver {
    /// The endpoint at this URL, at this time.
    pub fn new(audience: impl Into<String>, now: SystemTime) -> Self {
        Self { audience: audience.into(), now, clock_skew: DEFAULT_RELEASE_CLOCK_SKEW, limits: Limits::default() }
    }
}

/// Whether an endpoint may act on a release. It must also make sure that it acts only once for each transaction.
#[derive(Debug, Clone, PartialEq, Eq)]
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
}

impl ReleaseVerification {
    fn failed(errors: Vec<String>) -> Self {
        Self { valid: false, release: None, business_transaction_id: None, errors }
    }
}

/// Checks the body of a request from the gateway, `{release, signature}`, as Parmana's SDKs do. Other members are ignored.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let endpoint = Receiver::new("https://elsewhere.example/execute", std::time::SystemTime::now());
/// let checked = verify_parmana_release(read("release.json"), &Keys::parse(read("keys.json"))?, &endpoint);
/// assert!(!checked.valid && checked.errors[0].contains("audience"));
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
        ReleaseVerification::failed(vec![format!("the body cannot be read: {}", fault.message)])
    })
}

fn check_body(body: Value<'_>, keys: Result<&Keys, &str>, receiver: &Receiver) -> ReleaseVerification {
    let object = |name| body.get(name).filter(|member| member.is_object());
    let (Some(release), Some(signature)) = (object("release"), object("signature")) else {
        return ReleaseVerification::failed(vec!["the body needs the objects `release` and `signature`.".to_owned()]);
    };
    let mut errors = Vec::new();
    if release.get("version").and_then(Value::as_u64) != Some(1) {
        errors.push("release.version must be 1.".to_owned());
    }
    errors.extend(shape_faults(release).into_iter().map(|(name, wanted)| format!("release.{name} must be {wanted}.")));
    let message = release.to_text();
    let keys = keys.map_err(|fault| format!("the public keys cannot be used: {fault}"));
    errors.extend(keys.and_then(|keys| check_signature(signature, &message, release, keys)).err());
    if release.text("audience").as_deref() != Some(&receiver.audience) {
        errors.push(format!("release.audience is not this endpoint, {}.", quoted(&receiver.audience)));
    }
    errors.extend(check_expiry(release, receiver).err());
    if !errors.is_empty() {
        return ReleaseVerification::failed(errors);
    }
    let business_transaction_id = release.string_at("/businessTransactionId");
    ReleaseVerification { valid: true, release: Some(message), business_transaction_id, errors }
}

fn check_signature(carrier: Value<'_>, message: &str, release: Value<'_>, keys: &Keys) -> Result<(), String> {
    if carrier.text("algorithm").as_deref() != Some(Algorithm::Ed25519.as_str()) {
        return Err("signature.algorithm must be ed25519.".to_owned());
    }
    let (Some(key_id), Some(text)) = (carrier.text("keyId"), carrier.text("value")) else {
        return Err("signature.keyId and signature.value must be strings.".to_owned());
    };
    let signature = Signature { algorithm: Algorithm::Ed25519, key_id, text };
    signature.verify(keys, message, release.text("issuedAt").as_deref(), None).map(drop).map_err(|fault| fault.message)
}

fn check_expiry(release: Value<'_>, receiver: &Receiver) -> Result<(), String> {
    let text = release.text("expiresAt").unwrap_or_default();
    // The Python SDK reads a time with no offset as UTC.
    let expiry =
        time::parse(&text).or_else(|| time::parse(&format!("{text}Z"))).ok_or("release.expiresAt is not a time.")?;
    let now = Timestamp::try_from(receiver.now).map_err(|_| "the time given as now is out of range.")?;
    if now.duration_since(expiry) > SignedDuration::try_from(receiver.clock_skew).unwrap_or(SignedDuration::MAX) {
        return Err(format!("the release expired at {}.", time::spell(expiry)));
    }
    Ok(())
}
