//! Releases and people's approvals, which are signed whole and then wrapped.

use crate::crypto::algorithm::Algorithm;
use crate::error::Error;
use crate::json::write::Object;
use crate::kinds::{person_approval, release};
use crate::sign::body::{malformed, read_within, signed_time};
use crate::sign::key::SigningKey;

/// What the gateway sends to an external connector: `{release, signature}`.
pub fn seal_release(release: impl AsRef<[u8]>, key: &SigningKey) -> Result<String, Error> {
    read_within(release.as_ref(), 1, |release| {
        if let Some((name, wanted)) = release::shape_faults(release).first() {
            return Err(malformed(name, &format!("expected {wanted}")));
        }
        let signature = key.labels().with_string("value", &key.sign(&release.to_text())?);
        Ok(Object::default().with("release", release).with_canonical("signature", signature.to_text()).to_text())
    })
}

/// A person's approval, `{payload, signature}`, under that approver's Ed25519 key.
pub fn seal_person_approval(payload: impl AsRef<[u8]>, key: &SigningKey) -> Result<String, Error> {
    if key.algorithm() != Algorithm::Ed25519 {
        return Err(Error::InvalidKey("an approver's key is Ed25519".into()));
    }
    read_within(payload.as_ref(), 1, |payload| {
        let signature = key.single(&payload.to_text(), &signed_time(&person_approval::LAYOUT, payload)?)?;
        Ok(Object::default().with("payload", payload).with_canonical("signature", signature).to_text())
    })
}
