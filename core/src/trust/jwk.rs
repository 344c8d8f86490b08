//! JSON Web Keys.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::crypto::public_key::{ED25519_SPKI, ML_DSA_65_SPKI, PublicKey};
use crate::json::value::Value;
use crate::trust::der::PRIVATE_KEY;

const PRIVATE_MEMBERS: &[&str] = &["d", "priv", "seed", "k"];

pub(super) fn is_one(value: Value<'_>) -> bool {
    value.text("kty").is_some()
}

pub(super) fn parse(jwk: Value<'_>) -> Result<PublicKey, String> {
    if PRIVATE_MEMBERS.iter().any(|name| jwk.present(name).is_some()) {
        return Err(PRIVATE_KEY.into());
    }
    let (prefix, member) = match (jwk.text("kty").as_deref(), jwk.text("crv").as_deref(), jwk.text("alg").as_deref()) {
        (Some("OKP"), Some("Ed25519"), _) => (ED25519_SPKI, "x"),
        (Some("AKP"), _, Some("ML-DSA-65")) => (ML_DSA_65_SPKI, "pub"),
        _ => return Err("the JWK is neither OKP with `crv` Ed25519 nor AKP with `alg` ML-DSA-65".into()),
    };
    let bytes = jwk.text(member).and_then(|text| URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok());
    let bytes = bytes.ok_or_else(|| format!("the JWK needs its key in `{member}`, as base64url"))?;
    PublicKey::from_der(&[prefix, &bytes].concat())
}
